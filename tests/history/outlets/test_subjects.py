import json
from dataclasses import replace

import pytest

from locator.store.pages.writing import record_failure
from tests.rival_pages import OURS, POST, REST, morning, show
from tests.stored_pages import at, on_both_databases


@on_both_databases
def test_a_search_tells_who_had_it_first_when_how_long_as_the_lead_and_at_what_share(store):
    assert store.search("storm").outlets == []
    morning(store)
    found = store.search("STORM")
    assert [(each.site.url, each.first_seen, each.last_seen, each.lead_seconds) for each in found.outlets] == [
        (POST, at(1), at(4), 45 * 60),
        (OURS, at(2), at(4), 30 * 60),
    ]
    rows = [row for row in store.placements(OURS).to_pylist() if "Storm" in row["headline"]]
    expected = {at(0): 0, at(1): 0} | {row["captured_at"]: row["share"] for row in rows}
    assert found.outlets[1].shares == pytest.approx(expected, abs=1e-5)
    assert [each.site.url for each in found.articles] == [OURS, POST]
    assert [each.site.url for each in store.search("storm", until=at(1)).outlets] == [POST]
    assert [each.first_seen for each in store.search("storm", OURS, since=at(3)).outlets] == [at(3)]
    assert store.search("volcano").to_dict()["sites"] == []


def test_an_article_counts_only_while_its_teaser_holds_the_words(store):
    morning(store)
    (outlet,) = store.search("hints cut").outlets
    assert (outlet.first_seen, outlet.article_count, outlet.lead_captures) == (at(3), 1, 0)


def test_kickers_and_summaries_are_searched(store):
    def worded(result):
        (article,) = result.articles
        placement = replace(article.placements[0], kicker="Łódź", summary="The river rose overnight.")
        return replace(result, articles=(replace(article, placements=(placement,)),))

    show(store, OURS, 0, ["storm"], change=worded)
    assert store.search("lodz river storm").article_count == 1
    for words, shown in (("lodz", "Łódź · The river rose overnight."), ("storm", "")):
        found = store.search(words)
        assert found.matching_text(found.articles[0]) == shown
    assert store.search('"seaboard lodz"').article_count == 0


def test_gaps_and_partial_pages_add_neither_time_nor_share(store):
    for step in (0, 1, 2, 3, 40, 41, 42):
        show(store, OURS, step, ["storm", "bank"])
    show(store, OURS, 43, ["bank"], change=lambda result: replace(result, partial="a style sheet is missing"))
    with store.writing() as connection:
        record_failure(connection, 1, at(1.5), "timed out")
    (outlet,) = store.search("storm").outlets
    (history,) = store.history(f"{OURS}news/the-story-of-storm")
    assert (
        outlet.lead_seconds
        == sum(spell.min_seconds for spell in history.lead)
        == store.digest(since=at(0)).leads[0].lead.seconds
        == 4 * 900
    )
    assert len(set(outlet.shares.values())) == 1


def test_history_takes_words_and_draws_them(store, track, tmp_path):
    morning(store)
    printed = track("history", "western", "ports", "--plot", tmp_path / "share.svg").out
    assert "at least 45 min" in printed
    assert "Western ports shut as storm halts the ferries" in printed
    assert "post.example" in (tmp_path / "share.svg").read_text()
    assert len(json.loads(track("search", "storm", "--limit", 1, "--json").out)["articles"]) == 1
    assert "No capture shows volcano" in track("history", "volcano", code=1).err
    assert "no word" in track("search", "%", code=2).err


@on_both_databases
def test_the_latest_articles_are_listed_also_when_older_pages_were_imported_after_them(store):
    show(store, OURS, 9, ["storm"])
    show(store, POST, 0, ["storm"])
    assert [each.site.url for each in store.search("storm", limit=1).articles] == [OURS]


@on_both_databases
def test_a_first_screen_is_compared_with_the_first_screen_of_a_whole_page(store, track):
    top = {"storm": "Storm", "a": "A", "b": "B"}
    for step in range(10):
        show(store, OURS, step, [*top, *REST], headlines=top)
    show(store, OURS, 10, ["a"], headlines=top, change=lambda result: replace(result, cut=True, height=400))
    whole = store.search("storm")
    assert whole.screens is None and at(10) not in whole.outlets[0].shares  # one short capture is left out instead

    show(store, POST, 0, top, headlines=top, change=lambda result: replace(result, cut=True, height=900))
    ours, theirs = store.search("storm").outlets
    assert ours.share == pytest.approx(theirs.share, abs=0.001) and ours.share > 1.3 * whole.outlets[0].share
    assert "shares are those of the first screen" in track("search", "storm").out
