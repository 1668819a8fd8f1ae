"""The shapes of an article's two charts. Every coordinate is a percentage, so that a chart fits any screen."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time, timedelta, tzinfo
from itertools import groupby
from typing import NamedTuple

from locator.history.life import History
from locator.store.captures import Sighting

MAX_TICKS = 5
_TIME_STEPS = [timedelta(minutes=minutes) for minutes in (5, 15, 30, 60, 120, 180, 360, 720)]
_TIME_STEPS += [timedelta(days=days) for days in (1, 2, 4, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650)]


class Band(NamedTuple):
    start: float
    width: float
    label: str = ""


class Plot(NamedTuple):
    line: str  # SVG path data
    ticks: list[tuple[float, int]]
    fold: float | None = None
    area: str = ""


class Charts(NamedTuple):
    rank: Plot
    depth: Plot
    times: list[tuple[float, str]]
    gaps: list[Band]
    leads: list[Band]
    retitled: list[float]


class _Step(NamedTuple):
    start: float
    end: float
    teaser: Sighting


def charts(history: History, zone: tzinfo) -> Charts:
    start, end = history.on_page[0].after or history.first_seen, history.on_page[-1].before or history.last_seen
    margin = max((end - start) / 40, timedelta(minutes=2))
    start, end = start - margin, end + margin

    def across(moment: datetime) -> float:
        return round(100 * min(1, max(0, (moment - start) / (end - start))), 2)

    steps = list(_steps(history, across))
    last_rank = max(3, *(step.teaser.rank for step in steps))
    fold = next(each.fold for each in history.captures if each.id == steps[-1].teaser.capture_id)
    depth = 1.1 * max(fold, *(step.teaser.y + step.teaser.height for step in steps))

    def by_rank(rank: float) -> float:
        return round(6 + 88 * (rank - 1) / (last_rank - 1), 2)

    def by_depth(y: float) -> float:
        return round(100 * y / depth, 2)

    ranks = [1, *(rank for rank in _round_numbers(last_rank) if by_rank(rank) > 16)]
    boxes = _merged(steps, lambda teaser: (by_depth(teaser.y), by_depth(teaser.y + teaser.height)))
    return Charts(
        Plot(_line(_merged(steps, lambda teaser: (by_rank(teaser.rank),))), [(by_rank(each), each) for each in ranks]),
        Plot(
            _line(boxes),
            [(by_depth(y), y) for y in _round_numbers(int(depth))],
            by_depth(fold),
            "".join(f"M{left} {top}H{right}V{bottom}H{left}Z" for left, right, top, bottom in boxes),
        ),
        [(across(moment), label) for moment, label in _time_ticks(start, end, zone)],
        [Band(across(gap.start), across(gap.end or end) - across(gap.start), gap.cause) for gap in history.gaps],
        [Band(left, right - left) for left, right, lead in _merged(steps, lambda teaser: (teaser.lead,)) if lead],
        [across(version.first) for version in history.headlines[1:]],
    )


def _steps(history: History, across: Callable[[datetime], float]) -> Iterator[_Step]:
    """A position holds until halfway to the next capture, but not into a gap."""
    times = [capture.captured_at for capture in history.captures]
    index = {moment: at for at, moment in enumerate(times)}
    gap_starts = {gap.start for gap in history.gaps}
    for moment, teaser in history.points:
        before, after = times[max(0, index[moment] - 1)], times[min(len(times) - 1, index[moment] + 1)]
        start = moment if before in gap_starts else before + (moment - before) / 2
        end = moment if moment in gap_starts else moment + (after - moment) / 2
        yield _Step(across(start), across(end), teaser)


def _merged(steps: Sequence[_Step], values: Callable[[Sighting], tuple[float, ...]]) -> list[tuple[float, ...]]:
    """(start, end, *values), with unbroken runs of the same values joined."""
    merged: list[tuple[float, ...]] = []
    for same, run in groupby(steps, lambda step: values(step.teaser)):
        for step in run:
            joins = bool(merged) and merged[-1][1:] == (step.start, *same)
            merged.append((merged.pop()[0] if joins else step.start, step.end, *same))
    return merged


def _line(runs: Sequence[tuple[float, ...]]) -> str:
    path, reached = [], None
    for start, end, y, *_ in runs:
        path.append(f"V{y}H{end}" if start == reached else f"M{start} {y}H{end}")
        reached = end
    return "".join(path)


def _round_numbers(top: int) -> range:
    power = 10 ** max(0, math.floor(math.log10(top / MAX_TICKS)))
    step = next(power * each for each in (1, 2, 5, 10) if top / (power * each) <= MAX_TICKS)
    return range(0, top + 1, step)


def _time_ticks(start: datetime, end: datetime, zone: tzinfo) -> Iterator[tuple[datetime, str]]:
    step = next((step for step in _TIME_STEPS if (end - start) / step <= MAX_TICKS), _TIME_STEPS[-1])
    moment = datetime.combine(start.astimezone(zone).date(), time.min, zone)
    while moment <= end:
        if moment >= start:
            date = f"{moment:%b %Y}" if step.days > 30 else f"{moment.day} {moment:%b}"
            yield moment, date if moment.time() == time.min else f"{moment:%H:%M}"
        moment += step
