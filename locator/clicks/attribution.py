"""Giving each click to the capture nearest in time, and so to where its article stood."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from locator.clicks.batch import DAY, HOUR
from locator.clicks.overlap import Counts, Floats, Ints

NEAR = 35 * 60  # seconds; hourly captures leave no gap, even when one runs a little late


class Stretches(NamedTuple):
    """Time, cut wherever the nearest capture or the hour changes. Each stretch runs from one edge to the next."""

    edges: Ints
    capture: Ints  # the index of the nearest capture; -1 where none is near
    hour: Ints  # from 0
    offset: int  # the seconds past UTC's full hour at which the hours start


def in_rows(counts: Counts, rows: dict[int, int]) -> Counts:
    """The counts of the articles that have a row in the caller's matrices, with that row in place of the article's id.

    Those of whole days belong to no moment, and are left out.
    """
    starts = np.flatnonzero(np.diff(counts.article, prepend=0))  # an article's counts come in long runs
    row_of_run = np.array([rows.get(each, -1) for each in counts.article[starts].tolist()], np.int64)
    row = np.repeat(row_of_run, np.diff(starts, append=len(counts.article)))
    return counts._replace(article=row).where((row >= 0) & (counts.span < DAY))


def stretches(captured: Ints, counts: Counts) -> Stretches:
    """For captures at these times, in order. The hours are those of the hourly counts, which may start at half past."""
    offset = int(np.bincount(counts.start[counts.span == HOUR] % HOUR, minlength=1).argmax())
    middles = (captured[:-1] + captured[1:] + 1) // 2
    starts = np.maximum(captured - NEAR, np.r_[0, middles])
    ends = np.minimum(captured + NEAR, np.r_[middles, captured[-1] + NEAR])
    hours = ((captured - offset) // HOUR + np.arange(-1, 3)[:, None]) * HOUR + offset
    edges = np.unique(np.r_[starts, ends, hours.ravel()])
    nearest = np.searchsorted(starts, edges[:-1], "right") - 1
    capture = np.where((nearest >= 0) & (edges[:-1] < ends[nearest]), nearest, -1)
    return Stretches(edges, capture, np.unique((edges[:-1] - offset) // HOUR, return_inverse=True)[1], offset)


def attribute(counts: Counts, time: Stretches, pull: Floats) -> Floats:
    """The clicks of each article (row) in each stretch (column) in which it stood on the page.

    `pull` has a column for each capture: how many clicks the article's position draws, in any unit; 0 off the page.
    An hour's count is shared out by time and pull, and the share of a time that no capture is near goes nowhere.
    """
    pull = np.where(time.capture >= 0, pull[:, time.capture], 0)
    stretch = np.searchsorted(time.edges, counts.start, "right") - 1
    inside = (stretch >= 0) & (stretch < len(time.capture))

    def summed(chosen: NDArray[np.bool_], columns: Ints, width: int) -> Floats:
        cells = counts.article[chosen] * width + columns
        return np.bincount(cells, counts.clicks[chosen], len(pull) * width).reshape(len(pull), width).astype(np.float64)

    exact, hourly = inside & (counts.span < HOUR), inside & (counts.span == HOUR)
    placed = summed(exact, stretch[exact], len(time.capture)) * (pull > 0)
    if hourly.any():
        seconds = np.diff(time.edges)
        firsts = np.flatnonzero(np.diff(time.hour, prepend=-1))
        drawn, shown = (np.add.reduceat(each * seconds, firsts, axis=1) for each in (pull, pull > 0))
        unseen = np.add.reduceat((time.capture < 0) * seconds, firsts)
        share = np.divide(shown, (shown + unseen) * drawn, out=np.zeros_like(drawn), where=drawn > 0)
        by_hour = summed(hourly, time.hour[stretch[hourly]], len(firsts))
        placed += (by_hour * share)[:, time.hour] * pull * seconds
    return placed


def clicks_between(counts: Counts, start: int, end: int) -> float:
    """The clicks from `start` up to `end`, with or without a position. An hour's count is shared out by time."""
    length = np.where(counts.span == HOUR, HOUR, 1)
    inside = np.minimum(counts.start + length, end) - np.maximum(counts.start, start)
    return float(counts.clicks @ (inside.clip(0) / length))
