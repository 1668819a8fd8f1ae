import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

from locator.derive import sketching
from locator.derive.corrections import correcting
from locator.errors import InputError
from locator.model.geometry import Box
from locator.reports.tables import stories as story_table
from locator.store.news.sketches import vectors_between
from tests.rival_pages import HEADLINES, OURS, POST, REST, STAR, morning, show
from tests.stored_pages import at, on_both_databases


def name(story):
    (only,) = {article.url.rpartition("-")[2] for article in story.articles}
    return only


@on_both_databases
def test_stories_join_outlets_and_know_who_was_surely_first(store):
    assert store.stories().all == []
    morning(store)
    show(store, OURS, 4, ["storm", "bank"], device="mobile")
    firsts = {
        name(story): story.first and story.first.site.url for story in store.stories().all if len(story.plays) > 1
    }
    assert firsts == {"storm": POST, "reef": OURS, "bank": None, "yard": None, "minister": None}
    late = next(story for story in store.stories(since=at(4)).all if name(story) == "storm")
    assert [(play.site.url, play.first_seen) for play in late.plays] == [(POST, at(1)), (OURS, at(2))]


def test_nobody_is_first_when_the_other_was_not_captured_in_between(store):
    for home, before, after in ((OURS, 0, 2), (POST, 1, 3)):
        show(store, home, before, ["bank"])
        show(store, home, after, ["storm", "bank"])
    found = store.rivals(OURS)
    assert (found.ahead, found.behind, found.undecided) == ([], [], 2)


def test_rivals_show_what_we_lack_or_bury_and_what_we_have_alone(store):
    morning(store)
    found = store.rivals("news.example")
    assert [(name(gap.story), gap.verdict) for gap in found.gaps] == [("minister", "missing"), ("yard", "buried"), ("llama", "missing")]  # fmt: skip
    assert {name(story)[:6] for story in found.exclusives} == {"filler"}
    assert (list(map(name, found.ahead)), list(map(name, found.behind))) == (["reef"], ["storm"])
    assert "reef" in map(name, store.rivals(OURS, against=POST).exclusives)


def test_a_story_is_not_called_missing_from_a_page_that_was_cut(store):
    show(store, OURS, 0, ["storm"], cut=True)
    show(store, STAR, 0, ["minister"])
    assert [gap.verdict for gap in store.rivals(OURS).gaps] == ["unknown"]
    assert store.digest(OURS).gaps == []


def test_nor_when_it_broke_after_our_last_capture(store):
    show(store, OURS, 0, ["storm"])
    show(store, STAR, 0.2, ["llama"])
    show(store, STAR, 4, ["minister", "llama"])
    assert {name(gap.story): gap.verdict for gap in store.rivals(OURS).gaps} == {
        "llama": "missing",
        "minister": "unknown",
    }
    assert list(map(name, store.rivals(STAR).exclusives)) == ["llama"]


def test_nor_when_we_have_an_article_much_like_it(store, monkeypatch):
    monkeypatch.setattr("locator.stories.linkage.NEEDED", 9)
    show(store, OURS, 0, ["storm", "reef"])
    show(store, POST, 0, ["storm"])
    found = store.rivals(OURS)
    assert [(gap.verdict, gap.ours.site.url) for gap in found.gaps] == [("related", OURS)]
    assert list(map(name, found.exclusives)) == ["reef"]


def test_an_outlet_in_another_language_is_no_rival(store):
    morning(store)
    show(store, "https://gazeta.example/", 4, ["port"], headlines={"port": "Шторм закрыл порты на побережье"})
    found = store.rivals(OURS)
    assert [site.host for site in found.in_other_languages] == ["gazeta.example"]
    assert len(found.gaps) == 3


def test_languages_in_latin_letters_are_told_apart(store):
    texts = {
        OURS: "Der Streit um die Brücke und das Geld ist nicht vorbei",
        POST: "Nach der Flut ist das Land mit sich nicht im Reinen",
        STAR: "Le budget est voté après une nuit dans les couloirs",
    }
    for home, text in texts.items():
        show(store, home, 0, ["port"], headlines={"port": text})
    found = store.rivals(OURS)
    assert [site.url for site in (*found.compared, *found.in_other_languages)] == [POST, STAR]
    assert len(found.compared) == 1


def test_a_shared_picture_joins_a_doubtful_pair(store):
    def pictured(seed):
        def change(result):
            pixels = np.random.default_rng(seed).integers(0, 255, (8, 8, 3), np.uint8).repeat(8, 0).repeat(8, 1)
            (article,) = result.articles
            placement = replace(article.placements[0], picture_box=Box(0, 0, 64, 64))
            article = replace(article, url=f"{article.url.partition('news/')[0]}7", placements=(placement,))
            return replace(result, screenshot=pixels, height=64, articles=(article,))

        return change

    other = {"b": "Hochwasser stoppt die Fähren"}
    show(store, OURS, 0, ["flut"], headlines={"flut": "Sturmflut legt den Fährverkehr lahm"}, change=pictured(1))
    show(store, POST, 0, ["b"], headlines=other, change=pictured(1))
    show(store, STAR, 0, ["b"], headlines=other, change=pictured(2))
    assert len(store.stories(sites=[OURS, POST]).all) == 1
    assert len(store.stories(sites=[OURS, STAR]).all) == 2


def test_the_commands_print_every_headline_of_a_group(store, track):
    morning(store)
    for printed in (track("stories").out, track("rivals", OURS).out):
        assert "Health minister quits over hospital contracts scandal" in printed
        assert "Health minister resigns over <b>hospital</b> contracts" in printed
    assert json.loads(track("rivals", OURS, "--json").out)["gaps"][1]["ours"]["best_standing"] == 12
    assert "no capture in this period" in track("rivals", OURS, "--since", "2027-02-01", code=2).err
    assert "No rival" in track("rivals", OURS, "--against", OURS).err


def test_the_export_has_a_row_for_each_article_and_groups_a_long_period_in_parts(store, track, monkeypatch):
    morning(store)
    rows = list(csv.DictReader(io.StringIO(track("export", "--table", "stories").out)))
    storm = [(row["story_id"], row["site"], row["outlet_was_first"]) for row in rows if row["url"].endswith("storm")]
    assert storm == [(storm[0][0], POST, "True"), (storm[0][0], OURS, "False")]
    assert len(rows) == store.story_table().num_rows == 20
    show(store, STAR, 999, ["later"], headlines={"later": "A day of rest for the volcano"})
    monkeypatch.setattr(story_table, "ARTICLES_AT_ONCE", 20)
    assert sorted({row["since"] for row in store.story_table().to_pylist()}) == [at(0), at(999)]


def partition(store):
    return {frozenset(each.article_id for each in story.articles) for story in store.stories().all}


@on_both_databases
def test_a_headline_is_read_once_and_near_pairs_are_noted_as_captures_come(store, monkeypatch):
    read, sketch = [], sketching.sketch
    monkeypatch.setattr(sketching, "sketch", lambda new, **options: read.extend(new) or sketch(new, **options))
    monkeypatch.setattr(sketching, "MANY_OUTLETS", 2)
    new_teasers = sketching.NewTeasers(store)
    for home, headlines in HEADLINES.items():
        show(store, home, 0, headlines)
        list(new_teasers.sketch())
        assert bool(read) == (home != OURS)
    assert len(read) == 20
    from_scratch = partition(store)
    monkeypatch.setattr("locator.derive.stories.CROWD", 0)
    monkeypatch.setattr("locator.stories.neighbours.Points.nearest", lambda *_: pytest.fail("compared again"))
    assert partition(store) == from_scratch
    assert (len(from_scratch), len(read)) == (15, 20)


def test_a_read_only_store_is_grouped_alike_and_keeps_nothing(store, monkeypatch):
    morning(store)
    with monkeypatch.context() as patch:
        patch.setattr(store, "read_only", True)
        patch.setattr("locator.derive.stories.CROWD", 0)
        unkept = partition(store)
    assert not vectors_between(store, 0, 99_999)
    assert partition(store) == unkept and vectors_between(store, 0, 99_999)


def test_stories_rivals_digests_and_exports_obey_joins_and_splits(store):
    morning(store)
    before = partition(store)
    ids = {(each.site.url, each.url.rpartition("-")[2]): each.article_id for each in store.stories().articles}
    corrections = [
        correcting.join_stories(store, ids[OURS, "fillera"], ids[STAR, "minister"]),
        correcting.split_story(store, ids[OURS, "storm"], [ids[POST, "storm"]]),
    ]
    joined = {ids[OURS, "fillera"], ids[STAR, "minister"], ids[POST, "minister"]}
    assert partition(store) - before == {frozenset(joined), *(frozenset([ids[home, "storm"]]) for home in (OURS, POST))}
    assert {name(each.story) for each in store.rivals(OURS).gaps if each.verdict == "missing"} == {"storm", "llama"}
    assert {name(each.gap.story) for each in store.digest(OURS).gaps} == {"storm", "llama", "yard"}
    assert len({row["story_id"] for row in store.story_table().to_pylist() if row["article_id"] in joined}) == 1
    for each in corrections:
        correcting.undo(store, each.id)
    assert partition(store) == before


def test_a_name_in_our_slug_is_enough_to_doubt_both_missing_and_exclusive(store):
    show(store, OURS, 0, ["ngozi-okafor", *REST], headlines={"ngozi-okafor": "A brief and shining life"})
    show(store, POST, 0, ["obit"], headlines={"obit": "Ngozi Okafor, heiress and climate writer, is dead at 35"})
    with pytest.MonkeyPatch.context() as patch:  # so that meaning has no say
        patch.setattr("locator.stories.linkage.NEEDED", 9)
        patch.setattr("locator.stories.grouping.RELATED", 9)
        patch.setattr("locator.stories.grouping.POSSIBLE", 9)
        assert [(gap.verdict, gap.ours.headline) for gap in store.rivals(OURS).gaps] == [("related", "A brief and shining life")]  # fmt: skip
        assert store.rivals(POST).exclusives == []


def test_a_page_without_layout_tells_what_it_has_and_not_how_high(store):
    morning(store)
    flat = "https://flat.example/"
    names = ["volcano", *REST, "minister"]
    headlines = HEADLINES[OURS] | HEADLINES[POST] | {"volcano": "A day of rest for the volcano"}
    show(store, flat, 4, names, headlines=headlines, change=lambda result: replace(result, has_layout=False))
    found = store.rivals(flat)
    assert found.exclusives == [] and "minister" not in [name(gap.story) for gap in found.gaps]
    assert "missing" in [gap.verdict for gap in found.gaps]
    assert "volcano" not in [name(gap.story) for gap in store.rivals(OURS).gaps]
    assert {row["best_standing"] for row in store.story_table().to_pylist() if row["site"] == flat} == {None}
    assert store.contact_sheet().frames
    with pytest.raises(InputError, match="has no layout"):
        store.picture(flat)


def test_a_label_does_not_name_an_article_that_has_a_headline(store):
    show(store, OURS, 0, ["bank", "storm"])
    show(store, OURS, 1, ["storm", "bank"], headlines={"storm": "Mt. Baldy"})
    show(store, POST, 1, ["storm"])
    assert {each.headline for each in store.stories().all[0].articles} == {HEADLINES[home]["storm"] for home in (OURS, POST)}  # fmt: skip


def test_a_site_that_was_last_captured_long_ago_is_compared_on_its_own_last_day(store):
    morning(store)
    show(store, STAR, 999, ["llama"])
    assert store.rivals(OURS).scope.until == store.digest(OURS).scope.until == at(4)
    assert store.rivals(STAR).scope.since == at(999)
