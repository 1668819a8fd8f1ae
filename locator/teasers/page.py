"""The questions about teasers that need the browser."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from locator.teasers.scripts import page_script
from locator.teasers.survey import Survey
from locator.teasers.teaser import Teaser, by_frame

if TYPE_CHECKING:
    from locator.browser.tab import Tab

_SAMPLES = [(0.5, 0.5), (0.2, 0.25), (0.8, 0.75)]  # where a hit test tries, as shares of width and height


def survey_frames(tab: Tab) -> list[Survey]:
    """A survey of each frame, the main one first."""
    script = page_script(__package__, "survey.js")
    return [Survey(tab.evaluate(script, None, frame), frame) for frame in tab.frames()]


def uncovered(tab: Tab, teasers: Sequence[Teaser]) -> set[Teaser]:
    """The teasers that a hit test shows on top."""
    seen = set()
    for survey, group in by_frame(teasers):
        answers = tab.evaluate(page_script(__package__, "on_top.js"), list(map(_points, group)), survey.frame)
        seen |= {teaser for teaser, on_top in zip(group, answers, strict=True) if on_top}
    return seen


def _points(teaser: Teaser) -> list[tuple[int, float, float]]:
    part = teaser.headline.main if teaser.headline else teaser.picture
    assert part
    x, y = teaser.survey.frame.origin
    box = part.box.moved(-x, -y)
    return [(part.element.index, box.x + across * box.width, box.y + down * box.height) for across, down in _SAMPLES]
