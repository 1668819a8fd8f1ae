"""A capture against the site's last whole ones."""

from dataclasses import replace

import pytest

from locator.derive.recording import record
from locator.derive.wholeness import judged
from locator.errors import CaptureError
from locator.history.changes import changes
from locator.history.latest import new_lead
from locator.model.capture import MAY_BE_A_NOTICE
from locator.store import captures, sites
from tests.stored_pages import HOME, page

STORIES = [f"story-{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
OTHERS = [f"other-{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
FAILURE = "its data news.example/top answered HTTP 500"


@pytest.fixture
def track(store):
    site = sites.ensure_site(store, HOME, {})

    def track(result):
        result = judged(store, site.id, result)
        if new_lead(store, captures.get_capture(store, record(store, site.id, result))):
            track.lead_alerts += 1
        return result.partial

    track.lead_alerts = 0
    track.changes = lambda: [each.kind for each in changes(store, site.id)]
    return track


def shifted(result):
    """The same stories in other columns."""
    articles = [
        replace(each, placements=tuple(replace(one, box=one.box.moved(70, 0)) for one in each.placements))
        for each in result.articles
    ]
    return replace(result, articles=tuple(articles))


def test_a_notice_is_refused_however_long_it_stays(track):
    track(page(0, STORIES[:5]))
    for step in (1, 2, 3, 50):
        with pytest.raises(CaptureError, match="not the homepage"):
            track(page(step, ["our-apology", "our-cookies"]))


def test_a_few_new_links_are_news_only_if_they_are_set_as_news(track):
    pictures = {name: f"{HOME}{name}.jpg" for name in STORIES + OTHERS}
    track(page(0, STORIES[:5], pictures=pictures))
    with pytest.raises(CaptureError, match="not the homepage"):
        track(page(1, OTHERS[:4]))
    assert track(page(2, OTHERS[:3], pictures=pictures)) is None


def test_a_notice_is_known_by_later_captures_too(track):
    track(page(5000, STORIES))
    with pytest.raises(CaptureError, match="not the homepage"):
        track(page(0, ["our-apology"]))


@pytest.mark.parametrize(
    ("before", "after", "is_partial"),
    [
        (STORIES, page(1, STORIES[:8]), True),
        (STORIES, page(1, OTHERS[:6]), True),
        (STORIES, page(1, [*STORIES[:2], "our-apology"]), True),
        (STORIES, page(1, STORIES[:8], cut=True), False),
        (STORIES, shifted(page(1, STORIES[:8])), False),
        (STORIES, shifted(page(1, OTHERS[:10])), False),
        (STORIES, page(1, OTHERS), False),
        (STORIES[:3], page(1, OTHERS[:2]), False),
        (STORIES[:5], page(1, STORIES[:3]), False),
    ],
)
def test_a_remainder_is_partial_and_a_new_design_is_not(track, before, after, is_partial):
    track(page(0, before))
    assert bool(track(after)) == is_partial


def test_a_site_that_has_shrunk_for_good_is_accepted(track):
    track(page(0, STORIES))
    track(page(1, STORIES))
    later = [track(page(10 * n, STORIES[n : n + 8])) for n in range(1, 7)]
    assert list(map(bool, later)) == [True, True, True, False, False, False]


@pytest.mark.parametrize(
    ("after", "partial", "expected"),
    [
        (page(1, STORIES[2:]), FAILURE, FAILURE),
        (shifted(page(1, STORIES)), FAILURE, FAILURE),
        (page(1, [*STORIES[1:], "new"]), FAILURE, None),
        (page(1, STORIES[2:]), None, FAILURE),
        (page(1, [*STORIES[1:], "new"]), None, None),
        (page(1, STORIES[8:]), None, FAILURE),
        (shifted(page(1, STORIES)), None, FAILURE),
        (page(1, STORIES), "the file is cut off", "the file is cut off"),
    ],
)
def test_earlier_captures_tell_whether_a_failure_did_harm(track, after, partial, expected):
    track(page(0, STORIES))
    assert track(replace(after, partial=partial, suspects=(FAILURE,))) == expected
    assert bool(track.changes()) == (expected is None)


def test_a_request_that_always_fails_does_not_stop_the_history(track):
    series = [page(0, STORIES), page(1, STORIES), page(2, [*STORIES[:-1], "new"])]
    assert [track(replace(each, partial=FAILURE, suspects=(FAILURE,))) for each in series] == [FAILURE, None, None]
    assert sorted(track.changes()) == ["entered", "left"]


def flawed(result, flaw=FAILURE, **more):
    return replace(result, partial=flaw, suspects=(flaw,), **more)


def test_no_change_comes_of_a_request_that_failed_at_first_then_works_and_fails_again(track):
    rest = STORIES[8:]
    series = [flawed(page(0, rest)), flawed(page(1, rest)), page(2, STORIES), flawed(page(3, rest)), page(4, STORIES)]
    assert list(map(track, series)) == [FAILURE, None, None, FAILURE, None]
    assert (track.changes(), track.lead_alerts) == ([], 0)
    track(page(5, [*STORIES[:-1], "new"]))
    assert sorted(track.changes()) == ["entered", "left"]


def test_a_new_site_with_a_hole_is_accepted_only_when_that_lasts(track):
    partial = [track(flawed(page(step, STORIES), has_hole=True)) for step in (0, 1, 2, 3, 30)]
    assert partial == [FAILURE] * 4 + [None]


def test_no_change_comes_of_a_part_that_is_missing_for_a_day(track):
    track(page(0, STORIES))
    assert [bool(track(flawed(page(20 * n, STORIES[8:])))) for n in range(1, 6)] == [True, True, True, False, False]
    assert track(page(120, STORIES)) is None
    assert (track.changes(), track.lead_alerts) == ([], 0)


def test_a_failure_that_did_no_harm_before_hides_no_change_and_no_other_failure(track):
    track(page(0, STORIES))
    assert track(flawed(page(1, STORIES))) is None
    assert track(flawed(page(2, STORIES[:-2]))) is None
    other = "its script news.example/app.js was empty"
    assert track(replace(page(3, STORIES[:-4]), partial=FAILURE, suspects=(FAILURE, other))) == other
    assert track(page(4, [*STORIES[:-2], "new"])) is None
    assert track.changes() == ["left", "left", "entered"]


def test_a_page_that_may_be_a_notice_is_a_homepage_once_its_story_changes(track):
    series = [page(0, ["first"]), page(100, ["first"]), page(200, ["second"]), page(300, ["third"])]
    assert [bool(track(flawed(each, MAY_BE_A_NOTICE))) for each in series] == [True, True, False, False]
    assert sorted(track.changes()) == ["entered", "left"]


@pytest.mark.parametrize(
    ("flaw", "after", "expected"),
    [
        ("its style sheet news.example/site.css was empty", STORIES[::-1], []),
        ("its script cdn.example/b7.js did not load", [*STORIES, "new"], []),
        ("its data news.example/breaking listed nothing", [*STORIES, "new"], ["entered"]),
    ],
)
def test_what_a_mended_request_brings_is_no_change_unless_it_had_just_no_news(track, flaw, after, expected):
    track(replace(page(0, STORIES), suspects=(flaw,)))
    track(page(1, after))
    assert track.changes() == expected
