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
        (own("/graphql", is_post=True), set(), LIKELY),
        (own("/js/main.3f2a.js", "script", 404), set(), LIKELY),
        (own("/v2/save", is_post=True), set(), POSSIBLE),
        (own("/v2/save", is_post=True), {Mark.HOLE}, LIKELY),
        (own("/wp-content/plugins/old/js/zoom.js", "script", 404), set(), POSSIBLE),
        (own("/v2/profile", status=401), set(), POSSIBLE),
        (own("/js/analytics.js", "script"), {Mark.SLOT}, POSSIBLE),
        (own("/api/collect"), {Mark.EMPTY_MAIN}, LIKELY),
        (own("/longpoll", status=None, cause=Cause.NO_ANSWER), set(), POSSIBLE),
        (own("/js/main.js", "script", cause=Cause.NEVER_SAVED), set(), NONE),
        (own("/js/main.js", "script", cause=Cause.NEVER_SAVED), {Mark.EMPTY_MAIN}, SURE),
        (own("/a1.png", "picture", cause=Cause.LOST_BY_ARCHIVE), set(), SURE),
        (elsewhere("/api/stories", "data", Party.SITE_CODE), set(), LIKELY),
        (elsewhere("/js/812.3f2a9c0d.js", "script"), set(), POSSIBLE),
        (elsewhere("/site.css", "style sheet"), set(), POSSIBLE),
        (elsewhere("/site.css", "style sheet"), {Mark.UNSTYLED}, SURE),
        (elsewhere("/t/main.js", "script"), {Mark.SLOT}, NONE),
        (elsewhere("/fonts/css", "style sheet"), set(), NONE),
    ],
)
def test_a_loss_weighs_by_whose_it_is_and_by_the_marks_on_the_page(loss, marks, expected):
    assert weight_of(loss, marks) == expected
