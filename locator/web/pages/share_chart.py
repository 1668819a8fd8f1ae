"""The shape of a subject's chart: each outlet's share over time. Coordinates are percentages, as in `charts`."""

from datetime import datetime, tzinfo
from typing import NamedTuple

from locator.history.outlets.subjects import Subject
from locator.web.pages.charts import round_numbers, time_ticks

HEADROOM = 1.1
LEAST_TOP = 5  # percent: a subject that hardly showed should look so


class Line(NamedTuple):
    site_id: int
    points: list[tuple[float, float]]


class ShareChart(NamedTuple):
    lines: list[Line]
    shares: list[tuple[float, int]]  # the ticks, with their percent
    times: list[tuple[float, str]]


def share_chart(subject: Subject, zone: tzinfo) -> ShareChart | None:
    """None when there is no course to draw: no outlet has shares at two times."""
    plotted = subject.plotted
    if not any(len(outlet.shares) > 1 for outlet in plotted):
        return None
    steps = [step for outlet in plotted for step in outlet.shares]
    start, end = min(steps), max(steps)
    top = max(LEAST_TOP, HEADROOM * 100 * max(share for outlet in plotted for share in outlet.shares.values()))

    def across(moment: datetime) -> float:
        return round(100 * (moment - start) / (end - start), 2)

    def down(percent: float) -> float:
        return round(100 - 100 * percent / top, 2)

    return ShareChart(
        [
            Line(each.site.id, [(across(at), down(100 * share)) for at, share in each.shares.items()])
            for each in plotted
        ],
        [(down(percent), percent) for percent in round_numbers(int(top))],
        [(across(moment), label) for moment, label in time_ticks(start, end, zone)],
    )
