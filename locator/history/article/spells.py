"""How long an article stood on the page, above the fold and as the lead."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from locator.history import coverage
from locator.history.traces import SeriesTraces
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.pages.captures import Failure, Sighting, StoredCapture

MARGIN = 8  # captures tried on either side of a sighting, before the next whole one, for one that surely lacks it


class Spell(NamedTuple):
    """A run of captures with no sign of a break. It began between `after` and `first`, and ended between `last`
    and `before`."""

    after: datetime | None  # None: no capture shows its start
    first: datetime
    last: datetime
    before: datetime | None  # None: no capture shows its end
    unobserved_seconds: int = 0  # between `first` and `last`, in gaps where it may have been broken

    @property
    def min_seconds(self) -> int:
        """The time that was observed."""
        return int((self.last - self.first).total_seconds()) - self.unobserved_seconds

    @property
    def max_seconds(self) -> int | None:
        """The longest that it can have lasted; None when its start or its end was not seen."""
        return int((self.before - self.after).total_seconds()) if self.before and self.after else None

    def to_dict(self) -> dict[str, Any]:
        times = {"after": self.after, "first": self.first, "last": self.last, "before": self.before}
        lengths = {name: getattr(self, name) for name in ("min_seconds", "unobserved_seconds", "max_seconds")}
        return {**{name: moment and timestamp(moment) for name, moment in times.items()}, **lengths}


class Spells(NamedTuple):
    on_page: list[Spell]
    above_fold: list[Spell]
    lead: list[Spell]


class CaptureSeries:
    """Consecutive captures of one site, oldest first, and the failures among them.

    Its methods name a capture by its position in `captures`, which leaves the partial ones out.
    """

    def __init__(self, store: BaseStore, captures: Sequence[StoredCapture], failures: Sequence[Failure] = ()) -> None:
        self.gaps = coverage.gaps(captures, failures)
        self.captures = [each for each in captures if not each.partial]
        self._traces = SeriesTraces(store, self.captures)
        self.position = {capture.id: index for index, capture in enumerate(self.captures)}
        self._times = [capture.captured_at for capture in self.captures]
        self._before_gap = {self.position_at(gap.start) for gap in self.gaps if gap.cause != coverage.OTHER_RULES}
        self._uncut = [index for index, capture in enumerate(self.captures) if not capture.cut]

    def position_at(self, moment: datetime) -> int:
        return bisect_left(self._times, moment)

    def spells(self, shown: Mapping[int, Sequence[Sighting]], unlocated: Collection[int]) -> Spells:
        """One article's spells.

        `shown` has its teasers at each position that shows it, in order of position, the most prominent first.
        `unlocated` has the ids of the captures that linked it without a sure box.
        """

        def is_comparable(index: int, seen: int) -> bool:
            """Reading from pixels misses a teaser now and then, so one such capture between two sightings is not."""
            capture = self.captures[index]
            was_missed = capture.from_pixels and index not in shown and index - 1 in shown and index + 1 in shown
            return coverage.read_alike(capture, self.captures[seen]) and not was_missed

        def lacks_story(index: int, seen: int) -> bool:
            capture, teaser = self.captures[index], shown[seen][0]
            if capture.id in unlocated or not is_comparable(index, seen) or self._traces.has_trace(teaser, index):
                return False
            if index > seen:
                return coverage.shows_that_it_left(capture, self.captures[index - 1], teaser)
            return coverage.would_show(capture, self.captures[index + 1], teaser)

        def lacks_it_on_top(index: int, seen: int) -> bool:
            """Even a page that was cut short shows its first screen."""
            capture = self.captures[index]
            is_unsure = capture.id in unlocated and not capture.from_pixels and index not in shown
            return capture.has_layout and is_comparable(index, seen) and not is_unsure

        above_fold = [index for index, teasers in shown.items() for each in teasers if each.above_fold]
        return Spells(
            on_page=self._runs(list(shown), lacks_story),
            above_fold=self._runs(list(dict.fromkeys(above_fold)), lacks_it_on_top),
            lead=self._runs([index for index, teasers in shown.items() if teasers[0].lead], lacks_it_on_top),
        )

    def _runs(self, held: Sequence[int], refutes: Callable[[int, int], bool]) -> list[Spell]:
        """The spells of something that holds at these positions.

        `refutes(index, seen)` tells whether the capture at `index` proves that what held at `seen` does not hold.
        """
        if not held:
            return []
        spells = []
        after, first, last, unobserved = self._bound(held[0], -1, refutes), held[0], held[0], 0
        for index in held[1:]:
            if index > last + 1 or last in self._before_gap:
                end, start = self._bound(last, index, refutes), self._bound(index, last, refutes)
                if end or start:
                    spells.append(Spell(after, self._times[first], self._times[last], end, unobserved))
                    after, first, unobserved = start, index, 0
                else:
                    unobserved += int((self._times[index] - self._times[last]).total_seconds())
            last = index
        end = self._bound(last, len(self.captures), refutes)
        return [*spells, Spell(after, self._times[first], self._times[last], end, unobserved)]

    def _bound(self, seen: int, limit: int, refutes: Callable[[int, int], bool]) -> datetime | None:
        """The time of the nearest capture that refutes, looking from `seen` towards `limit`, neither included."""
        if limit > seen:
            between, nearest = range(seen + 1, limit), bisect_right(self._uncut, seen + MARGIN)
        else:
            between, nearest = range(seen - 1, limit, -1), bisect_left(self._uncut, seen - MARGIN) - 1
        uncut = self._uncut[nearest : nearest + 1]
        tried = [*between[:MARGIN], *(index for index in uncut if index in between)]
        return next((self._times[index] for index in tried if refutes(index, seen)), None)
