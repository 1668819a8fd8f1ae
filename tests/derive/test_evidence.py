"""What a capture proves, and reading it again."""

import json
from dataclasses import replace

import pytest
import sqlalchemy as sa

from eval.tracking_rig import count
from locator import CaptureOptions
from locator.derive import recording, rereading
from locator.history.latest import new_lead
from locator.model.results import RULES_VERSION
from locator.pipeline import search
from locator.store import schema
from locator.store.pages import captures
from tests.derive.surveyed import TITLES, USUAL, url
from tests.stored_pages import HOME, at, on_both_databases, page


def told(store, since="2020-01-01"):
    names = {url(name): name for name in TITLES}
    return [(each.kind, names[each.sighting.url]) for each in store.changes(since=since) if each.kind != "demoted"]


@pytest.fixture
def read_badly(monkeypatch, surveyed):
    """Results of older rules, which miss the ferry, and take a badge into the tram's headline."""
    read_teasers = search.read_teasers

    def worse(*arguments):
        catalogue = read_teasers(*arguments)
        news = [each for each in catalogue.news if each.url != url("ferry")]
        news = [replace(each, headline=f"Live {each.headline}") if each.url == url("tram") else each for each in news]
        return replace(catalogue, news=news)

    monkeypatch.setattr("locator.pipeline.homepage.read_teasers", worse)
    return lambda step: replace(surveyed(step), rules=RULES_VERSION - 1)


@on_both_databases
def test_a_reread_brings_better_rules_to_the_past_and_keeps_the_ids(store, record, read_badly, track):
    record(replace(page(-1, "ab"), partial="cut"), read_badly(0), read_badly(1))
    before = {row["url"]: row["article_id"] for row in store.placements().to_pylist()}
    assert url("ferry") not in before

    outcome = json.loads(track("reread", "--json").out)
    assert {name: number for name, number in outcome.items() if number} == {
        **{"total": 2, "done": 2, "changed": 2, "without_survey": 1},
        **{"teasers_added": 2, "headlines": 2},
    }
    rows = store.placements().to_pylist()
    assert before.items() < {row["url"]: row["article_id"] for row in rows}.items()
    assert {row["headline"] for row in rows if row["url"] == url("tram")} == {TITLES["tram"]}
    assert store.changes(since=at(1)) == [] and count(store, "outbox") == 0
    assert "2 of 2 captures again; 0 changed" in track("reread").out


def test_a_reread_that_is_stopped_keeps_what_it_did(store, home, record, read_badly, monkeypatch):
    monkeypatch.setattr(rereading, "CAPTURES_PER_TRANSACTION", 1)
    monkeypatch.setattr(rereading, "WORTH_PROCESSES", 1)
    record(*map(read_badly, range(3)))
    steps = rereading.reread(store, [home.id])
    next(steps), next(steps), steps.close()
    assert [each.article_count for each in captures.captures_between(store, home.id)] == [5, 4, 4]
    assert told(store) == [] and store.reread().changed == 2


def test_a_page_like_the_last_takes_little_room_and_deleting_frees_it(store, record, surveyed):
    capture_ids = record(surveyed(0), surveyed(1))
    with store.reading() as connection:
        (base,) = connection.scalars(sa.select(sa.func.length(schema.evidence_bases.c.content)))
        assert max(connection.scalars(sa.select(sa.func.length(schema.evidence.c.survey)))) < base / 5
    recording.delete_capture(store, capture_ids[0])
    assert store.reread().done == 1
    recording.delete_capture(store, capture_ids[1])
    assert [count(store, table) for table in ("evidence", "evidence_bases", "teasers", "aliases")] == [0, 0, 0, 0]


def test_markup_proves_presence_and_wording_but_no_place(store, record, surveyed):
    ids = record(
        surveyed(0, has_layout=False), surveyed(1, "tram bridge ferry roof quake", has_layout=False), surveyed(2)
    )
    assert told(store) == [("entered", "quake"), ("left", "choir"), ("entered", "choir"), ("left", "quake")]
    (life,) = store.history(url("bridge"))
    assert [(each.first, each.last) for each in life.on_page] == [(at(0), at(2))]
    assert [(each.after, each.first) for each in life.lead] == [(None, at(2))]
    unknown = life.points[1].sighting.to_dict()
    assert [unknown[name] for name in ("rank", "box", "lead", "above_fold", "prominence")] == [
        2,
        None,
        None,
        None,
        None,
    ]
    assert [bool(captures.tile_digests(store, each)) for each in ids] == [False, False, True]


def test_a_story_that_is_linked_but_hidden_leaves_only_when_its_link_goes(store, record, surveyed):
    hidden = [surveyed(step, hidden="quake") for step in (1, 3, 4, 5, 6, 7)]
    record(surveyed(0, f"{USUAL} quake"), surveyed(2, f"{USUAL} quake"), *hidden)
    assert told(store) == []
    record(surveyed(8))
    assert told(store) == told(store, at(8)) == [("left", "quake")]
    assert [(each.last, each.before) for each in store.history(url("quake"))[0].on_page] == [(at(2), at(8))]


def test_a_story_that_was_linked_just_before_it_is_shown_has_entered(store, record, surveyed):
    record(surveyed(0), surveyed(1, hidden="quake"), surveyed(2, f"{USUAL} quake"))
    assert [(each.kind, each.since, each.at) for each in store.changes()] == [("entered", at(0), at(2))]


def test_two_layouts_by_turns_are_a_possible_test_and_one_new_lead(store, record):
    pages = ["abcd", "bacd", "abcd", "bacd", "abdc", "badc", "xabc"]
    leads = [new_lead(store, captures.get_capture(store, *record(page(*each)))) for each in enumerate(pages)]
    assert [bool(each) for each in leads] == [False, True, False, False, False, False, True]
    assert {(each.at == at(6), each.possible_test) for each in store.changes()} == {(False, True), (True, False)}


def test_other_settings_are_no_change_of_the_page(store, home, surveyed):
    plain, hiding = (recording.settings_digest(CaptureOptions(hide=hide), None) for hide in ((), (".promotion",)))
    pages = [(USUAL, plain), ("tram ferry roof choir", hiding), ("tram ferry roof choir quake", hiding)]
    ids = [
        recording.record(store, home.id, surveyed(step, names), settings=own) for step, (names, own) in enumerate(pages)
    ]
    assert told(store) == [("entered", "quake")]
    assert not new_lead(store, captures.get_capture(store, ids[1]))


def test_a_live_capture_from_the_future_is_not_the_latest(store, home, track):
    future = replace(page(0, "ba"), captured_at=at(0).replace(year=2999))
    for result in (future, page(1, "ab")):
        recording.record(store, home.id, result, slot=result.captured_at)
    assert captures.captures_before(store, home.id)[0].captured_at == at(1)
    assert store.changes(HOME) == [] and "2999" in track("captures", "list").out
