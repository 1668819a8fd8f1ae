"""Telling a page's prefetches from a reader's clicks by their timing, where a log has no header that does."""

from bisect import bisect_right
from collections.abc import Sequence

BURST_LINKS = 3  # nobody opens this many links in a burst, the moment that a page has loaded
BURST_GAP = 1  # seconds, at most, between the requests of one burst
AFTER_LOAD = 5  # seconds after the homepage's own request, by which its scripts have started
CROWD_LOADS = 10  # more loads of the homepage in a minute come from many readers behind one address


def prefetched(requests: Sequence[tuple[int, str]], loads: Sequence[int]) -> set[int]:
    """Which of one reader's requests, as (time, URL), are prefetches. `loads` are when they loaded the homepage.

    Both are in order of time. A burst of links with the page's load is prefetched. So are that reader's later bursts,
    which come as they scroll.

    >>> prefetched([(100, "/a"), (100, "/b"), (101, "/c"), (120, "/b")], loads=[100])
    {0, 1, 2}
    >>> prefetched([(100, "/a"), (100, "/b"), (101, "/c")], loads=[40])
    set()
    """
    if any(later - load < 60 for load, later in zip(loads, loads[CROWD_LOADS:], strict=False)):
        return set()
    found: set[int] = set()
    for run in _runs([time for time, _ in requests]):
        start = requests[run[0]][0]
        comes_with_load = bisect_right(loads, start + BURST_GAP) > bisect_right(loads, start - AFTER_LOAD - 1)
        if (comes_with_load or found) and len({requests[each][1] for each in run}) >= BURST_LINKS:
            found.update(run)
    return found


def _runs(times: Sequence[int]) -> list[list[int]]:
    """The indexes of the times, parted at each pause."""
    runs: list[list[int]] = []
    for index, time in enumerate(times):
        if not index or time - times[index - 1] > BURST_GAP:
            runs.append([])
        runs[-1].append(index)
    return runs
