"""The user has the last word, about the past and the future."""

import json
from dataclasses import replace

import pytest

from locator import InputError, Store
from locator.derive.corrections import correcting
from locator.history.latest import new_lead
from locator.store.pages import captures
from tests.derive.surveyed import TITLES, USUAL, url
from tests.stored_pages import HOME, at, link, on_both_databases, page


def rows(store, *columns):
    return [tuple(row[name] for name in columns) for row in store.placements().to_pylist()]


def leads(store):
    return [address for address, is_lead in rows(store, "url", "lead") if is_lead]


def kinds(store):
    return sorted(each.kind for each in store.changes())


@on_both_databases
def test_a_promotion_in_the_lead_goes_and_the_true_change_of_lead_shows(store, record, track, monkeypatch):
    monkeypatch.setattr(correcting, "CAPTURES_PER_TRANSACTION", 1)
    record(page(0, "pabc"), page(1, "pbac"))
    before = store.placements()
    assert "Correction 1" in track("correct", HOME, "--not-news", link("p")).out
    assert leads(store) == [link("a"), link("b")]
    assert rows(store, "rank") == [(1,), (2,), (3,)] * 2
    assert sum(share for (share,) in rows(store, "share")) == pytest.approx(2, abs=0.001)

    (latest,) = record(page(2, "pcba"))
    assert [each.url for each in new_lead(store, captures.get_capture(store, latest))] == [link("b"), link("c")]
    (listed,) = json.loads(track("correct", "--json").out)["corrections"]
    assert (listed["kind"], listed["url"]) == ("not_news", link("p"))

    track("correct", "--undo", 1)
    assert store.placements(until=at(1)) == before and store.corrections() == []


def test_a_block_stays_out_when_its_links_change_and_after_a_reread(store, record, surveyed):
    record(surveyed(0, aside="quake potato"))
    store.correct(HOME, not_news=url("quake"), whole_block=True)
    record(surveyed(1, aside="cinema quake"))
    store.reread()
    assert {address for (address,) in rows(store, "url")} == set(map(url, USUAL.split()))
    assert kinds(store) == []


def test_a_copy_has_the_evidence_and_the_corrections(store, record, surveyed, track, postgres):
    record(surveyed(0, aside="quake potato"))
    whole = store.placements()
    (correction,) = store.correct(HOME, not_news=url("quake"), whole_block=True)
    track("copy", postgres)
    with Store(postgres) as copy:
        assert (copy.reread().done, copy.corrections(), copy.placements()) == (1, [correction], store.placements())
        copy.undo(correction)
        assert copy.placements() == whole


def test_a_link_that_the_rules_left_out_becomes_news_wherever_it_stands(store, home, record, surveyed):
    footer = f'<footer><a href="{HOME}tides" style="font-size:12px">Tides</a></footer>'
    (first,) = record(surveyed(0, tail=footer))
    assert [each[:2] for each in correcting.other_links(store, captures.get_capture(store, first))] == [
        (HOME + "tides", "Tides")
    ]
    (correction,) = store.correct(HOME, news="/tides")
    record(surveyed(1, tail=footer))
    (life,) = store.history("/tides")
    assert [(each.sighting.rank, each.sighting.corrected) for each in life.points] == [(6, True)] * 2
    assert kinds(store) == []
    store.undo(correction)
    assert store.history("/tides") == []


def test_a_slot_that_was_made_the_lead_leads_in_that_layout_alone(store, record):
    def with_banner(result):
        first, *rest = result.articles
        banner = replace(first.placements[0], font_size=60)
        return replace(result, articles=(replace(first, placements=(banner,)), *rest))

    record(page(0, "abc"), page(1, "abc"))
    store.correct(HOME, lead=link("b"))
    assert kinds(store) == []
    record(page(2, "axc", ad=250), with_banner(page(3, "axc")))
    assert leads(store) == [link("b"), link("b"), link("x"), link("a")]


def test_a_better_headline_keeps_the_id_and_lets_a_real_retitling_show(store, record, surveyed):
    record(surveyed(0), surveyed(1))
    ids = rows(store, "article_id")
    store.correct(HOME, headline=(url("tram"), "Tram line is put to the vote"))
    store.correct(HOME, headline=(url("tram"), "Tram vote"))
    assert rows(store, "article_id") == ids and kinds(store) == []
    assert store.search('"tram vote"').article_count == 1
    result = surveyed(2)
    retitled = [
        replace(each, placements=(replace(each.placements[0], headline="Council says no"),))
        if each.url == url("tram")
        else each
        for each in result.articles
    ]
    record(replace(result, articles=tuple(retitled)))
    assert [each.value for each in store.history(url("tram"))[0].headlines] == ["Tram vote", "Council says no"]
    for correction in store.corrections():
        store.undo(correction)
    assert store.history(url("tram"))[0].headlines[0].value == TITLES["tram"]


@on_both_databases
def test_two_articles_are_joined_and_get_their_ids_back(store, record):
    record(page(0, "ab"), page(1, "ax"))
    (correction,) = store.correct(HOME, join=(link("x"), 2))
    record(page(2, "ax", headlines={"x": "Quite other words"}))
    assert rows(store, "article_id") == [(1,), (2,)] * 3 and kinds(store) == ["retitled"] * 2
    assert store.history(link("x"))[0].article.id == 2
    store.undo(correction)
    assert rows(store, "article_id") == [(1,), (2,), (1,), (3,), (1,), (3,)]


def test_an_article_is_split_at_a_time_and_stays_so(store, record):
    slot = f"{HOME}n/4471902"
    record(
        *(page(step, ["a", slot], headlines={slot: words}) for step, words in enumerate(["Bridge shut", "Quake hits"]))
    )
    (correction,) = store.correct(HOME, split=slot, at=at(1))
    record(page(2, ["a", slot], headlines={slot: "Quake toll rises"}))
    assert [each for (each,) in rows(store, "article_id")] == [1, 2, 1, 3, 1, 3]
    assert kinds(store) == ["entered", "left", "retitled"]
    store.undo(correction)
    assert [each for (each,) in rows(store, "article_id")] == [1, 2] * 3


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"not_news": link("z")}, "no capture of .*news.example"),
        ({"not_news": link("a"), "whole_block": True}, "blocks of this capture are not known"),
        ({"lead": link("a")}, "lead already"),
        ({"headline": (link("a"), " ? ")}, "needs some words"),
        ({"join": (1, 1)}, "two different articles"),
        ({"split": 1}, "several addresses"),
        ({}, "just one"),
    ],
)
def test_what_cannot_be_done_is_refused(store, record, wish, cause):
    record(page(0, "ab"))
    with pytest.raises(InputError, match=cause):
        store.correct(HOME, **wish)
    assert store.corrections() == []
