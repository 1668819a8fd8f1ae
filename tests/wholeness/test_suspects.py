"""The weight of a loss, by the page alone."""

import pytest

from locator.model.faults import Cause, Loss, Mark, Party
from locator.wholeness.suspects import Weight, weight_of

NONE, POSSIBLE, LIKELY, SURE = Weight


def own(path, part="data", status=500, cause=Cause.STATUS, **more):
    return Loss(f"https://post.example{path}", part, cause, Party.SITE, status, **more)


def elsewhere(path, part, party=Party.OTHER):
    return Loss(f"https://cdn.example{path}", part, Cause.STATUS, party, 500)


@pytest.mark.parametrize(
    ("loss", "marks", "expected"),
    [
        (own("/v2/top"), set(), LIKELY),
        (own("/api/tag/politics"), set(), LIKELY),
        (own("/api/tracker/election"), set(), LIKELY),
        (own("/v2/comments/top-stories"), set(), LIKELY),
        (own("/api/stats/weather/session"), set(), LIKELY),
        (own("/v2/top", status=None, cause=Cause.NO_ANSWER), set(), LIKELY),
        (own("/v2/top", is_post=True), set(), POSSIBLE),
        (own("/v2/top", is_post=True), {Mark.SLOT}, LIKELY),
        (own("/v2/top", is_post=True, inserts=True), set(), LIKELY),
        (own("/js/a.js", "script", 404), set(), POSSIBLE),
        (own("/js/a.js", "script", 404), {Mark.SLOT}, LIKELY),
        (own("/v2/profile", status=401), set(), POSSIBLE),
        (own("/ads/slot"), {Mark.SLOT}, POSSIBLE),
        (own("/api/collect"), {Mark.EMPTY_MAIN}, SURE),
        (own("/js/main.js", "script", cause=Cause.NEVER_SAVED), set(), NONE),
        (own("/js/main.js", "script", cause=Cause.NEVER_SAVED), {Mark.EMPTY_MAIN}, SURE),
        (own("/a1.png", "picture", cause=Cause.LOST_BY_ARCHIVE), set(), SURE),
        (elsewhere("/v2/top", "data", Party.SITE_CODE), set(), POSSIBLE),
        (elsewhere("/v2/top", "data", Party.SITE_CODE), {Mark.SLOT}, LIKELY),
        (elsewhere("/t/main.js", "script"), {Mark.EMPTY_MAIN}, LIKELY),
        (elsewhere("/site.css", "style sheet"), set(), POSSIBLE),
        (elsewhere("/site.css", "style sheet"), {Mark.UNSTYLED}, SURE),
        (elsewhere("/t/main.js", "script"), {Mark.SLOT}, NONE),
    ],
)
def test_a_loss_weighs_by_whose_it_is_and_by_the_marks_on_the_page(loss, marks, expected):
    assert weight_of(loss, marks) == expected
