"""Counting a click once, when a log, an export and the live script may each have seen it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from locator.clicks.batch import HOUR, MINUTE

SLACK = 30  # seconds by which two sources may differ on the time of one click
ARTICLES_APART = 2**34  # seconds: more than any time, so that one sorted axis can hold all articles
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Counts(NamedTuple):
    """Parallel arrays, one item for each count."""

    article: Ints
    start: Ints  # seconds since 1970
    span: Ints  # the seconds that it covers
    clicks: Floats

    @classmethod
    def joined(cls, *parts: Counts) -> Counts:
        """All of these counts; with no parts, none."""
        none = np.zeros(0, np.int64)
        return cls(*map(np.concatenate, zip((none, none, none, np.zeros(0)), *parts, strict=True)))

    def where(self, chosen: Mask | Ints) -> Counts:
        """The counts that a mask or some indexes choose."""
        return Counts(self.article[chosen], self.start[chosen], self.span[chosen], self.clicks[chosen])

    @property
    def places(self) -> Ints:
        """The starts on one axis, on which no count is near another article's."""
        return self.article * ARTICLES_APART + self.start


def counted_once(sources: Iterable[Counts]) -> Counts:
    """The counts of several sources as one. Each source has one span, and at least one count.

    What sources saw at different times adds up. Where they saw clicks on an article at the same time, the one that saw
    more counts. A count of an hour or a day adds only what the finer counts of that time lack.

    >>> def source(span, *counts):
    ...     start, clicks = np.array(counts).T
    ...     return Counts(0 * start, start, 0 * start + span, clicks.astype(float))
    >>> log, live = source(1, (600, 20)), source(1, (601, 18), (1980, 5))
    >>> counted_once([log, live]).clicks.tolist()
    [20.0, 5.0]
    >>> counted_once([log, live, source(HOUR, (0, 28))]).clicks.tolist()
    [20.0, 5.0, 3.0]
    """
    finest_first = sorted(sources, key=lambda source: source.span[0])
    if not finest_first:
        return Counts.joined()
    accepted, *others = finest_first
    for source in others:
        period = _period(source)
        if period > MINUTE:
            accepted = Counts.joined(accepted, _excess(source, period, accepted))
        else:
            accepted = _fuller(accepted, source)
    return accepted


def _period(source: Counts) -> int:
    """The seconds that each count covers. A table whose times are all 15 minutes apart counts quarters of an hour."""
    span = int(source.span[0])
    if span == MINUTE and (steps := np.diff(np.unique(source.start)).tolist()):
        return math.gcd(HOUR, *steps)
    return span


def _excess(coarse: Counts, period: int, finer: Counts) -> Counts:
    """What each coarse count has beyond the finer counts of its time."""
    places, first, which = np.unique(coarse.places, return_index=True, return_inverse=True)
    holder = np.searchsorted(places, finer.places, "right") - 1
    inside = (holder >= 0) & (finer.places < places[holder] + period)
    excess = np.bincount(which, coarse.clicks) - np.bincount(holder[inside], finer.clicks[inside], len(places))
    return coarse.where(first)._replace(clicks=excess.astype(np.float64)).where(excess > 0)


def _fuller(one: Counts, other: Counts) -> Counts:
    """Each run of clicks that both sources saw comes from the one with more, or else the first. The rest adds up."""
    both = Counts.joined(one, other)
    times, reach = both.places + both.span // 2, SLACK + int(both.span.max()) // 2
    is_other = np.arange(len(times)) >= len(one.start)
    ones, others = times[~is_other], times[is_other]
    shared = np.flatnonzero(np.r_[_has_near(ones, others, reach), _has_near(others, ones, reach)])
    shared = shared[np.argsort(times[shared])]
    run = np.cumsum(np.diff(times[shared], prepend=0) > reach)
    other_leads = np.bincount(run, np.where(is_other[shared], 1, -1) * both.clicks[shared]) > 0
    kept = np.ones(len(times), np.bool_)
    kept[shared] = is_other[shared] == other_leads[run]
    return both.where(kept)


def _has_near(times: Ints, others: Ints, reach: int) -> Mask:
    others = np.sort(others)
    return np.asarray(np.searchsorted(others, times + reach, "right") > np.searchsorted(others, times - reach))
