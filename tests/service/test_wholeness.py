"""A capture against the site's last whole ones."""

from dataclasses import replace

import pytest

from locator.errors import CaptureError
from locator.history.changes import changes
from locator.history.recording import record
from locator.service.wholeness import judged
from locator.store import sites
from tests.stored_pages import HOME, page

STORIES = [f"story-{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
OTHERS = [f"other-{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
FAILURE = "its data news.example/top answered HTTP 500"


@pytest.fixture
def track(store):
    site = sites.ensure_site(store, HOME, {})

    def track(result):
        result = judged(store, site.id, result)
        record(store, site.id, result)
        return result.partial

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
        (page(1, STORIES[2:]), None, None),
        (page(1, STORIES[8:]), None, FAILURE),
        (shifted(page(1, STORIES)), None, FAILURE),
        (page(1, STORIES), "the file is cut off", "the file is cut off"),
    ],
)
def test_earlier_captures_tell_whether_a_failure_did_harm(track, after, partial, expected):
    track(page(0, STORIES))
    assert track(replace(after, partial=partial, suspect=FAILURE)) == expected
    assert bool(track.changes()) == (expected is None)


def test_a_request_that_always_fails_does_not_stop_the_history(track):
    series = [page(0, STORIES), page(1, STORIES), page(2, [*STORIES[:-1], "new"])]
    assert [track(replace(each, partial=FAILURE, suspect=FAILURE)) for each in series] == [FAILURE, None, None]
    assert sorted(track.changes()) == ["entered", "left"]
