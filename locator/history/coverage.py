"""What the captures can and cannot tell: gaps in time, pages that were cut short, and changes of the rules."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from operator import attrgetter, sub
from statistics import median_low
from typing import Any, NamedTuple

from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.identity import mentions
from locator.store.pages import captures
from locator.store.pages.captures import Failure, Sighting, StoredCapture
from locator.store.pages.traces import link_numbers, traces_of

SHRUNK = 0.6  # a page that drops below this share of its height has probably not loaded in full
FIRST_SCREENS = 2  # a cut page of fewer screens shows so little that any story may have moved below it
LATE = 1.75  # times the usual wait: at least one capture is missing
AROUND = 4  # waits on either side tell what is usual
BATCH = 32  # waits that are checked together for being steady
LONE_WAIT = timedelta(hours=1)  # counts as usual where there is no other wait to compare with
FEW_WAITS = timedelta(minutes=15)  # counts as usual at the least, until AROUND other waits show a faster pace
REPEAT = timedelta(seconds=40)  # no schedule is this fast, so such a wait says nothing of the pace
LONGEST_WAIT = timedelta(days=1)  # at any slower pace, a story can come and go unseen
RETRIED_WITHIN = timedelta(minutes=5)  # a failure that a capture follows this soon leaves no gap
OTHER_RULES = "the two captures were read by different rules"
OTHER_PARTS = "the two captures had other settings, or a part of the page was missing from one"
_reader = attrgetter("rules", "from_pixels", "stretch")


class Gap(NamedTuple):
    """A stretch between two captures of which we know nothing. `end` is None while it lasts."""

    start: datetime
    end: datetime | None
    cause: str

    def to_dict(self) -> dict[str, Any]:
        return {"start": timestamp(self.start), "end": self.end and timestamp(self.end), "cause": self.cause}


def gaps(series: Sequence[StoredCapture], failures: Sequence[Failure]) -> list[Gap]:
    """Where, in consecutive captures, one failed or was partial, the wait was long, or the rules changed."""
    sound = [each for each in series if not each.partial]
    times = [each.captured_at for each in sound]
    partial = [Failure(each.captured_at, f"the page was partial: {each.partial}") for each in series if each.partial]
    causes = gap_causes(times, [*failures, *partial])
    if len(set(map(_reader, sound))) > 1:
        for index, (earlier, later) in enumerate(pairwise(sound)):
            if earlier.stretch != later.stretch:
                causes.setdefault(index, OTHER_PARTS)
            elif not read_alike(earlier, later):
                causes.setdefault(index, OTHER_RULES)
    ends = [*times[1:], None]
    return [Gap(times[index], ends[index], cause) for index, cause in sorted(causes.items()) if index >= 0]


def gap_causes(times: Sequence[datetime], failures: Sequence[Failure]) -> dict[int, str]:
    """Why the wait after a position in `times` was not observed. -1 stands for the time before the first."""
    causes = dict.fromkeys(late_waits(times), "no capture was made")
    for failure in sorted(failures):
        following = bisect_left(times, failure.failed_at)
        was_made_good = following < len(times) and times[following] - failure.failed_at <= RETRIED_WITHIN
        if not was_made_good or following - 1 in causes:
            causes[following - 1] = failure.cause
    return causes


def gaps_between(store: BaseStore, site_id: int, since: datetime | None, until: datetime | None) -> list[Gap]:
    """The gaps that touch a period."""
    start = since
    if since and (earlier := captures.captures_before(store, site_id, since, AROUND + 1, skip_partial=True)):
        start = earlier[0].captured_at
    series = captures.captures_between(store, site_id, start, until)
    found = gaps(series, captures.failures_between(store, site_id, start, until))
    return [gap for gap in found if not (since and gap.end and gap.end < since)]


def late_waits(times: Sequence[datetime]) -> list[int]:
    """The positions in `times` after which the wait was much longer than those before it, and than those after it."""
    waits = list(map(sub, times[1:], times, strict=False))
    if len(waits) <= AROUND:
        return [index for index in range(len(waits)) if _is_late(waits, index)]
    late: list[int] = []
    for start in range(0, len(waits), BATCH):
        end = min(start + BATCH, len(waits))
        shortest = min(LONGEST_WAIT, *waits[max(0, start - AROUND) : end + AROUND])
        if max(waits[start:end]) > LATE * shortest:  # a steady stretch is spared the medians
            late += [index for index in range(start, end) if _is_late(waits, index)]
    return late


def _is_late(waits: Sequence[timedelta], index: int) -> bool:
    before, after = waits[max(0, index - AROUND) : index], waits[index + 1 : index + 1 + AROUND]
    sides = [[wait for wait in side if wait > REPEAT] for side in (before, after)]
    usual = max((median_low(side) for side in sides if side), default=LONE_WAIT)
    if sum(map(len, sides)) < AROUND:
        usual = max(usual, FEW_WAITS)
    return waits[index] > LATE * min(usual, LONGEST_WAIT)


def read_alike(one: StoredCapture, other: StoredCapture) -> bool:
    """Whether the same page would have given the same teasers both times."""
    return _reader(one) == _reader(other)


def is_short(capture: StoredCapture, neighbour: StoredCapture) -> bool:
    """Whether the page was cut short, or is so much shorter than in the capture beside it that it may have been."""
    has_shrunk = capture.has_layout and neighbour.has_layout and capture.height < SHRUNK * neighbour.height
    return capture.cut or has_shrunk


def would_show(capture: StoredCapture, neighbour: StoredCapture, sighting: Sighting) -> bool:
    """Whether `capture` reaches down far enough to show a story that stood at this place at another time.

    A story from the lower half of a short page may merely have been pushed past the cut.
    """
    if capture.has_link_list and sighting.url:
        return True  # the list covers the whole page, and its links are stored even where they were not seen
    is_in_upper_half = sighting.has_box and sighting.y + sighting.height <= capture.height / 2
    return not is_short(capture, neighbour) or is_in_upper_half


def is_in_view(capture: StoredCapture, neighbour: StoredCapture, sighting: Sighting) -> bool:
    """Whether a screenshot reaches the place that a story has on its neighbour. If it lacks it, it came into view."""
    return capture.from_pixels and sighting.y / neighbour.width < capture.height / capture.width


def shows_that_it_left(capture: StoredCapture, previous: StoredCapture, last_seen: Sighting) -> bool:
    """Whether a story that `capture` neither shows nor links has left. Below a first screen, it may stand anywhere."""
    is_first_screen = capture.cut and capture.height < FIRST_SCREENS * capture.fold
    if is_first_screen and not (capture.has_link_list and last_seen.url):
        return False
    return would_show(capture, previous, last_seen)


def has_link_to(store: BaseStore, capture: StoredCapture, article_id: int) -> bool:
    """Whether a capture is known to link an article, be that in sight or not."""
    with store.reading() as connection:
        links = traces_of(connection, [capture.id])[capture.id].links or frozenset()
        return any(links & link_numbers(each.url) for each in mentions(connection, [article_id]).get(article_id, ()))


def surely_absent(store: BaseStore, capture: StoredCapture, article_id: int) -> bool:
    """Whether an article that a capture does not show was not on the page. Pixels alone cannot prove that."""
    if capture.partial or capture.from_pixels:
        return False
    if (capture.id, article_id) in captures.unlocated_articles(store, capture.id):
        return False
    if has_link_to(store, capture, article_id):
        return False
    before = captures.captures_before(store, capture.site_id, capture.captured_at, skip_partial=True)
    return not is_short(capture, before[0] if before else capture)
