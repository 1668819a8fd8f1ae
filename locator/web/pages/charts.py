"""The shapes of an article's two charts. Every coordinate is a percentage, so that a chart fits any screen."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from locator.history.life import History

Floats = NDArray[np.float64]
MAX_TICKS = 5
COLUMNS = 1000  # about as many as a chart is wide in pixels
FIRST_TICK_ROOM = 16  # percent of the height; a label above this would run into that of rank 1
_TIME_STEPS = [timedelta(minutes=minutes) for minutes in (5, 15, 30, 60, 120, 180, 360, 720)]
_TIME_STEPS += [timedelta(days=days) for days in (1, 2, 4, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650)]


class Band(NamedTuple):
    """A stretch of the time axis."""

    start: float
    width: float
    label: str = ""


class Plot(NamedTuple):
    """One chart's line, and the labels of its vertical axis as (y, value)."""

    line: str  # SVG path data
    ticks: list[tuple[float, int]]
    summary: str  # for a reader who cannot see it
    fold: float | None = None
    area: str = ""
    dots: str = ""  # path data for the positions that are too brief to show as a line


class Charts(NamedTuple):
    """Both charts, and what they share: the time axis as (x, label), the gaps, and the marks."""

    rank: Plot
    depth: Plot
    times: list[tuple[float, str]]
    gaps: list[Band]
    leads: list[Band]
    retitled: list[float]


class _Steps(NamedTuple):
    """For each capture that shows the article, where its position starts and ends on the time axis."""

    start: Floats
    end: Floats


def charts(history: History, zone: tzinfo) -> Charts:
    """An article's rank and its depth on the page over time. The time axis is labelled in `zone`."""
    start, end = history.on_page[0].after or history.first_seen, history.on_page[-1].before or history.last_seen
    margin = max((end - start) / 40, timedelta(minutes=2))
    start, end = start - margin, end + margin

    def across(seconds: Floats) -> Floats:
        return np.asarray(np.interp(seconds, [start.timestamp(), end.timestamp()], [0, 100]).round(2))

    def x_of(moment: datetime) -> float:
        return float(across(np.array(moment.timestamp())))

    columns = history.columns
    steps = _Steps(*map(across, _held(history)))
    fold = history.captures[int(columns.capture[-1])].fold
    return Charts(
        _rank_plot(steps, columns.rank),
        _depth_plot(steps, columns.y, columns.y + columns.height, fold),
        [(x_of(moment), label) for moment, label in time_ticks(start, end, zone)],
        [Band(x_of(gap.start), x_of(gap.end or end) - x_of(gap.start), gap.cause) for gap in history.gaps],
        [Band(left, right - left) for left, right, lead in _merged(steps, columns.standing == 1) if lead],
        [x_of(version.first) for version in history.headlines[1:]],
    )


def _rank_plot(steps: _Steps, rank: Floats) -> Plot:
    last = max(3, int(rank.max()))
    ticks = np.array([1, *round_numbers(last)])
    y, tick_y = (np.round(6 + 88 * (each - 1) / (last - 1), 2) for each in (rank, ticks))
    first, *others = zip(tick_y.tolist(), ticks.tolist(), strict=True)
    summary = f"From {rank[0]:.0f} to {rank[-1]:.0f}; {rank.min():.0f} at best."
    runs, labelled = _merged(steps, y), [first, *(tick for tick in others if tick[0] > FIRST_TICK_ROOM)]
    return Plot(_line(runs), labelled, summary, dots=_dots(runs))


def _depth_plot(steps: _Steps, top: Floats, bottom: Floats, fold: int) -> Plot:
    depth = 1.1 * max(fold, float(bottom.max()))
    boxes = _merged(steps, np.round(100 * top / depth, 2), np.round(100 * bottom / depth, 2))
    return Plot(
        _line(boxes),
        [(round(100 * y / depth, 2), y) for y in round_numbers(int(depth))],
        f"From {top[0]:.0f} to {top[-1]:.0f}.",
        round(100 * fold / depth, 2),
        "".join(f"M{left} {upper}H{right}V{lower}H{left}Z" for left, right, upper, lower in boxes),
        _dots(boxes),
    )


def _held(history: History) -> tuple[Floats, Floats]:
    """From when to when each position holds, in seconds: halfway to the captures beside it, but not into a gap."""
    times, shown = history.columns.seconds, history.columns.capture
    before, moment, after = times[(shown - 1).clip(0)], times[shown], times[(shown + 1).clip(max=len(times) - 1)]
    gap_starts = [gap.start.timestamp() for gap in history.gaps]
    start = np.where(np.isin(before, gap_starts), moment, (before + moment) / 2)
    return start, np.where(np.isin(moment, gap_starts), moment, (moment + after) / 2)


def _merged(steps: _Steps, *values: NDArray[Any]) -> list[list[float]]:
    """[start, end, *values], with unbroken runs of the same values joined."""
    kept = _visible(steps, values[0])
    steps = _Steps(steps.start[kept], steps.end[np.r_[kept[1:], 0] - 1])
    table = np.column_stack(values)[kept]
    goes_on = (steps.start[1:] == steps.end[:-1]) & (table[1:] == table[:-1]).all(axis=1)
    is_first, is_last = np.r_[True, ~goes_on], np.r_[~goes_on, True]
    runs: list[list[float]] = np.column_stack([steps.start[is_first], steps.end[is_last], table[is_first]]).tolist()
    return runs


def _visible(steps: _Steps, value: NDArray[Any]) -> NDArray[np.int64]:
    """The steps worth drawing: the first after each break, and the highest and the lowest in each column of pixels."""
    after_break = np.r_[True, steps.start[1:] != steps.end[:-1]]
    column = np.cumsum(after_break | (np.diff((steps.start * COLUMNS / 100).astype(int), prepend=0) > 0))
    by_value = np.lexsort((value, column))
    lowest = np.flatnonzero(np.diff(column, prepend=0))
    return np.unique(np.r_[np.flatnonzero(after_break), by_value[lowest], by_value[lowest - 1]])


def _line(runs: Sequence[Sequence[float]]) -> str:
    path, reached = [], None
    for start, end, y, *_ in runs:
        path.append(f"V{y}H{end}" if start == reached else f"M{start} {y}H{end}")
        reached = end
    return "".join(path)


def _dots(runs: Sequence[Sequence[float]]) -> str:
    """A dot for each position that one capture alone saw, with a gap on either side.

    >>> _dots([[0, 10, 50], [10, 10, 60], [40, 40, 20]])
    'M40 20h0'
    """
    touched = Counter(x for start, end, *_ in runs for x in {start, end})
    return "".join(f"M{start} {y}h0" for start, end, y, *_ in runs if start == end and touched[start] == 1)


def round_numbers(top: int) -> range:
    """A few round numbers from 0 up to `top`, for an axis."""
    power = 10 ** max(0, math.floor(math.log10(top / MAX_TICKS)))
    step = next(power * each for each in (1, 2, 5, 10) if top / (power * each) <= MAX_TICKS)
    return range(0, top + 1, step)


def time_ticks(start: datetime, end: datetime, zone: tzinfo) -> Iterator[tuple[datetime, str]]:
    """A few round times between two, each with its label."""
    step = next((step for step in _TIME_STEPS if (end - start) / step <= MAX_TICKS), _TIME_STEPS[-1])
    moment = datetime.combine(start.astimezone(zone).date(), time.min, zone)
    while moment <= end:
        if moment >= start:
            date = f"{moment:%b %Y}" if step.days > 30 else f"{moment.day} {moment:%b}"
            yield moment, date if moment.time() == time.min else f"{moment:%H:%M}"
        moment += step
