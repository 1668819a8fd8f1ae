"""What the captures can and cannot tell: gaps in time, and pages that were cut short."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.captures import Failure, Sighting, StoredCapture, captures_before, captures_between, failures_between

SHRUNK = 0.6  # a page that drops below this share of its height has probably not loaded in full
LATE = 1.75  # times the usual interval: at least one capture is missing
AROUND = 4  # intervals on either side tell what is usual


class Gap(NamedTuple):
    """A stretch between two captures that nobody saw. `end` is None while it lasts."""

    start: datetime
    end: datetime | None
    cause: str

    def to_dict(self) -> dict[str, Any]:
        return {"start": timestamp(self.start), "end": self.end and timestamp(self.end), "cause": self.cause}


def gaps(series: Sequence[StoredCapture], failures: Sequence[Failure]) -> list[Gap]:
    """Where, in consecutive captures, one failed or the wait was much longer than those around it."""
    times = [capture.captured_at for capture in series]
    causes = {bisect_left(times, failure.failed_at) - 1: failure.cause for failure in failures}
    waits = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    shortest = LATE * min(waits, default=0)
    for index, wait in enumerate(waits):
        if wait > shortest and index not in causes:
            sides = waits[max(0, index - AROUND) : index], waits[index + 1 : index + 1 + AROUND]
            if sum(map(len, sides)) > 1 and all(
                wait > LATE * sorted(side)[(len(side) - 1) // 2] for side in sides if side
            ):
                causes[index] = "no capture was made"
    ends = [*times[1:], None]
    return [Gap(times[index], ends[index], cause) for index, cause in sorted(causes.items()) if index >= 0]


def gaps_between(store: BaseStore, site_id: int, since: datetime | None, until: datetime | None) -> list[Gap]:
    earlier = captures_before(store, site_id, since, AROUND + 1) if since else []
    series = earlier + captures_between(store, site_id, since, until)
    found = gaps(series, failures_between(store, site_id, series[0].captured_at, until)) if series else []
    return [gap for gap in found if not (since and gap.end and gap.end < since)]


def is_partial(capture: StoredCapture, neighbour: StoredCapture) -> bool:
    """Whether the page was cut short, or is so much shorter than in the capture beside it that it may have been."""
    return capture.cut or capture.height < SHRUNK * neighbour.height


def would_show(capture: StoredCapture, neighbour: StoredCapture, sighting: Sighting) -> bool:
    """Whether a story's absence from `capture` means that it was not on the page, given where it stood at another time.

    A story from the lower half of a partial page may merely have been pushed past the cut.
    """
    return not is_partial(capture, neighbour) or sighting.y + sighting.height <= capture.height / 2
