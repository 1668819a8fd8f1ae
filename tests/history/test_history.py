from dataclasses import replace

import pytest

from locator.history.article.life import history
from locator.history.article.spells import Spell
from locator.store.news.identity import find_articles
from locator.store.pages import writing
from tests.stored_pages import HOME, at, link, on_both_databases, page, unlocated


@pytest.fixture
def life(store, record):
    def of(name, *pages):
        record(*pages)
        (article,) = find_articles(store, link(name))
        return history(store, article)

    return of


@on_both_databases
def test_spells_carry_the_uncertainty_of_the_interval(life):
    found = life("x", *(page(step, each) for step, each in enumerate(["abc", "xab", "xab", "axb", "abcx", "abc"])))
    assert (found.first_seen, found.last_seen) == (at(1), at(4))
    assert found.on_page == [Spell(at(0), at(1), at(4), at(5))]
    assert found.above_fold == [Spell(at(0), at(1), at(3), at(4))]
    assert [(spell.min_seconds, spell.max_seconds) for spell in found.lead] == [(15 * 60, 45 * 60)]
    assert [point.sighting.rank for point in found.points] == [1, 1, 2, 4]


def test_a_story_that_returns_has_two_spells_with_open_ends(life):
    found = life("x", page(2, "ax"), page(1, "a"), page(0, "ax"))
    assert found.on_page == [Spell(None, at(0), at(0), at(1)), Spell(at(1), at(2), at(2), None)]
    assert [spell.max_seconds for spell in found.on_page] == [None, None]


def test_failures_cut_pages_and_unsure_searches_break_no_spell(store, home, life):
    with store.writing() as connection:
        writing.record_failure(connection, home.id, at(1), "HTTP 500")
    pages = page(0, "abcdx"), page(2, "ab", cut=True, height=900), unlocated(page(3, "abcd"), "x"), page(4, "abcdx")
    found = life("x", *pages)
    assert found.on_page == [Spell(None, at(0), at(4), None, unobserved_seconds=3600)]
    assert found.gaps == [(at(0), at(2), "HTTP 500")]


def test_the_end_is_found_after_a_long_run_of_cut_pages(life):
    cut = [page(step, "ab", cut=True, height=900) for step in range(1, 30)]
    assert life("x", page(0, "abcdx"), *cut, page(30, "abcd")).on_page == [Spell(None, at(0), at(0), at(30))]


def test_headline_flips_are_marked_as_a_possible_test(life):
    found = life("x", *(page(step, "x", headlines={"x": text}) for step, text in enumerate("PAABAZ")))
    assert [(each.value, each.first, each.last, each.possible_test) for each in found.headlines] == [
        ("P", at(0), at(0), False),
        ("A", at(1), at(2), True),
        ("B", at(3), at(3), True),
        ("A", at(4), at(4), True),
        ("Z", at(5), at(5), False),
    ]


def test_another_size_of_a_picture_is_not_another_picture(life):
    names = ["one-800x450.jpg?w=800&s=abc", "one-400x225.jpg?w=400&s=def", None, "two.jpg", "one-800x450.jpg"]
    found = life("x", *(page(step, "x", pictures={"x": name}) for step, name in enumerate(names)))
    assert [(each.first, each.possible_test) for each in found.pictures] == [
        (at(0), True),
        (at(3), True),
        (at(4), True),
    ]


@pytest.mark.parametrize(
    "asked",
    ["news.example/old-slug-7654321/", "http://www.news.example/new-slug-7654321?utm_source=x", f"{HOME}7654321"],
)
def test_any_spelling_and_any_slug_finds_the_whole_history(life, asked):
    found = life(asked, page(0, [f"{HOME}old-slug-7654321"]), page(1, [f"{HOME}new-slug-7654321"]))
    assert len(found.points) == 2


def test_a_history_since_some_time_leaves_its_start_open(store, life):
    article = life("x", *(page(step, each) for step, each in enumerate(["a", "ax", "ax", "ax", "a"]))).article
    assert history(store, article, at(2)).on_page == [Spell(None, at(2), at(3), at(4))]
    assert history(store, article, at(4)) is None


@pytest.mark.parametrize(
    ("hours", "observed", "unobserved"),
    [
        ([0, 1, 2, 12, 13], 3, 10),
        ([2, 12], 0, 10),
        ([1, 2, 12], 1, 10),
        ([0, 24, 48], 48, 0),  # a steady pace has no gaps
        ([0, 168, 336], 0, 336),  # unless it is very slow
    ],
)
def test_unobserved_time_is_shown_apart(life, hours, observed, unobserved):
    (spell,) = life("x", *(page(4 * hour, "xa") for hour in hours)).lead
    assert (spell.min_seconds, spell.unobserved_seconds) == (3600 * observed, 3600 * unobserved)


def test_a_picture_that_is_signed_in_its_path_is_no_new_picture(life):
    signed = "kD3v9QxLm2Tz7Rb1YhWc0aPuE5s=/640x0", "Zp8Jn4FgA6oXe1Ut3MiKy7BwS2d=/960x0"
    names = [f"{HOME}{each}/photos/ferry.jpg" for each in signed] + [f"{HOME}{signed[0]}/photos/tram.jpg"]
    found = life("x", *(page(step, "x", pictures={"x": name}) for step, name in enumerate(names)))
    assert [each.first for each in found.pictures] == [at(0), at(2)]


@pytest.mark.parametrize(("stories", "versions"), [("ax", 1), ("xa", 2)])
def test_across_new_rules_another_picture_counts_only_in_a_box_of_the_same_size(life, stories, versions):
    old = replace(page(0, "xa", pictures={"x": f"{HOME}ferry.jpg"}), rules=1)
    assert len(life("x", old, page(1, stories, pictures={"x": f"{HOME}tram.jpg"})).pictures) == versions


@pytest.mark.parametrize(("failed_at", "unobserved"), [(2, 3600), (3.9, 0)])
def test_a_failure_is_unobserved_time_unless_a_retry_made_it_good(store, home, life, failed_at, unobserved):
    with store.writing() as connection:
        writing.record_failure(connection, home.id, at(failed_at), "HTTP 500")
    found = life("x", *(page(step, "x") for step in (-4, 0, 4, 8)))
    assert (found.lead[0].unobserved_seconds, len(found.gaps)) == (unobserved, bool(unobserved))
