"""A capture against the site's earlier ones."""

import json
from dataclasses import replace

import pytest

from locator.model.faults import Cause, Faults, Loss, Mark, Mishap, Party
from locator.model.geometry import Box
from locator.wholeness import LOOK_BACK, Flaw, Page, PageTeaser, Verdict, judge
from tests.stored_pages import HOME, at

STORIES = [f"story-{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
OTHERS = [f"other-{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
DAY = 96  # steps
TOP = Loss(f"{HOME}top", "data", Cause.STATUS, Party.SITE, 500)  # alone, it makes a page partial
SAVE = Loss(f"{HOME}save", "data", Cause.STATUS, Party.SITE, 500, is_post=True)  # and this does not
NOTICE = Faults(mishaps=frozenset({Mishap.MAY_BE_A_NOTICE}))


def page(step, stories, *losses, x=20, pictures=False, **more):
    teasers = [
        PageTeaser(f"{HOME}news/{name}", name, f"{HOME}{name}.jpg" if pictures else None, Box(x, 300 * n, 400, 200), 20)
        for n, name in enumerate(stories)
    ]
    return Page(at(step), teasers, **{"faults": Faults(losses)} | more)


def verdicts(*pages):
    """Each page is judged by no more than the judge asks for, and its verdict goes through JSON."""
    judged = []
    for each in pages:
        whole = [one for one in judged if not one.verdict.flaw][-LOOK_BACK:]
        verdict = judge(each, [one for one in judged if one in whole or one in judged[-LOOK_BACK:]])
        assert Verdict.from_dict(json.loads(json.dumps(verdict.to_dict()))) == verdict
        assert Faults.from_dict(json.loads(json.dumps(each.faults.to_dict()))) == each.faults
        judged.append(replace(each, verdict=verdict))
    return [each.verdict for each in judged]


def told(*pages):
    """A letter for each verdict: whole, Whole in a new stretch, partial, or notice."""
    return "".join(
        "n" if each.is_stand_in else "p" if each.flaw else "W" if each.starts_stretch else "w"
        for each in verdicts(*pages)
    )


def test_a_notice_is_refused_however_long_it_stays():
    notices = [page(step, ["our-apology", "our-cookies"]) for step in (1, 2, 3, 50, 9 * DAY)]
    assert told(page(0, STORIES[:5]), *notices) == "wnnnnn"


def test_a_few_new_links_are_news_only_if_they_are_set_as_news():
    first = page(0, STORIES[:5], pictures=True)
    assert told(first, page(1, OTHERS[:4]), page(2, OTHERS[:3], pictures=True)) == "wpw"


@pytest.mark.parametrize(("count", "expected"), [(4, "wppp" + "w" * 37), (2, "wnnn" + "w" * 37)])
def test_a_small_redesign_is_accepted_when_it_lasts(count, expected):
    days = [page(day * DAY, [f"{name}-of-day-{OTHERS[day % 24]}" for name in "abcd"[:count]]) for day in range(1, 41)]
    assert told(page(0, STORIES), *days) == expected


def test_a_small_page_that_stands_still_for_days_is_accepted_without_a_change():
    assert told(page(0, STORIES), *(page(day * DAY, OTHERS[:4]) for day in range(1, 7))) == "wpppWww"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (STORIES, page(1, STORIES[:8]), "wp"),
        (STORIES, page(1, OTHERS[:6]), "wp"),
        (STORIES, page(1, [*STORIES[:2], "our-apology"]), "wp"),
        (STORIES, page(1, STORIES[:8], x=90, has_layout=False), "wp"),
        (STORIES, page(1, STORIES[:8], cut=True), "ww"),
        (STORIES, page(1, STORIES[:8], from_pixels=True), "ww"),
        (STORIES, page(1, STORIES[:8], x=90), "ww"),
        (STORIES, page(1, OTHERS[:10], x=90), "ww"),
        (STORIES, page(1, OTHERS), "ww"),
        (STORIES[:3], page(1, OTHERS[:2]), "ww"),
        (STORIES[:5], page(1, STORIES[:3]), "ww"),
    ],
)
def test_a_remainder_is_partial_and_a_new_design_is_not(before, after, expected):
    assert told(page(0, before), after) == expected


def test_a_site_that_has_shrunk_for_good_is_accepted():
    later = [page(10 * n, STORIES[n : n + 8]) for n in range(1, 7)]
    assert told(page(0, STORIES), page(1, STORIES), *later) == "wwpppwww"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (page(1, STORIES[2:], TOP), Flaw(TOP)),
        (page(1, STORIES, TOP, x=90), Flaw(TOP)),
        (page(1, [*STORIES[1:], "new"], TOP), None),
        (page(1, STORIES[2:], SAVE), Flaw(SAVE)),
        (page(1, STORIES, SAVE, x=90), Flaw(SAVE)),
        (page(1, [*STORIES[1:], "new"], SAVE), None),
        (page(1, STORIES, faults=Faults().with_mishap(Mishap.FILE_CUT_OFF)), Flaw(mishap=Mishap.FILE_CUT_OFF)),
        (page(1, STORIES, faults=Faults(remark="no data")), Flaw(remark="no data")),
    ],
)
def test_earlier_captures_tell_whether_a_fault_did_harm(after, expected):
    assert verdicts(page(0, STORIES), after)[1].flaw == expected


def test_a_request_that_always_fails_does_not_stop_the_history():
    assert told(page(0, STORIES, TOP), page(1, STORIES, TOP), page(2, [*STORIES[:-1], "new"], TOP)) == "pww"


def test_a_request_that_failed_at_first_then_works_and_fails_again():
    rest = STORIES[8:]
    assert (
        told(page(0, rest, TOP), page(1, rest, TOP), page(2, STORIES), page(3, rest, TOP), page(4, STORIES)) == "pwWpw"
    )


def test_a_new_site_with_a_hole_is_accepted_only_when_that_lasts():
    hole = Faults((TOP,), frozenset({Mark.HOLE}))
    assert told(*(page(step, STORIES, faults=hole) for step in range(26))) == "p" * 24 + "ww"


def test_a_part_that_is_missing_for_a_day_starts_a_stretch_and_so_does_its_return():
    without = [page(20 * n, STORIES[8:], TOP) for n in range(1, 6)]
    assert told(page(0, STORIES), *without, page(120, STORIES)) == "wpppWwW"


def test_a_failure_that_did_no_harm_before_hides_no_change_and_no_other_failure():
    other = Loss(f"{HOME}app.js", "script", Cause.EMPTY, Party.SITE)
    pages = page(0, STORIES), page(1, STORIES, TOP), page(2, STORIES[:-2], TOP), page(3, STORIES[:-4], TOP, other)
    assert [each.flaw for each in verdicts(*pages)] == [None, None, None, Flaw(other)]


def test_a_page_that_may_be_a_notice_is_a_homepage_once_its_story_changes():
    names = "first", "first", "second", "third"
    assert told(*(page(100 * n, [name], faults=NOTICE) for n, name in enumerate(names))) == "ppww"


@pytest.mark.parametrize(
    ("loss", "after", "expected"),
    [
        (Loss(f"{HOME}custom.css", "style sheet", Cause.EMPTY, Party.SITE), STORIES[::-1], "wW"),
        (
            Loss("https://cdn.example/b7.js", "script", Cause.NO_CONNECTION, Party.ORDERED_SCRIPT),
            [*STORIES, "new"],
            "wW",
        ),
        (Loss(f"{HOME}breaking", "data", Cause.NO_ITEMS, Party.SITE), [*STORIES, "new"], "ww"),
    ],
)
def test_what_a_mended_request_brings_is_no_change_unless_it_had_just_no_news(loss, after, expected):
    assert told(page(0, STORIES, loss), page(1, after)) == expected
