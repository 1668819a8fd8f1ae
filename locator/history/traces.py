"""Whether a story may be on a page that has no teaser of it. History then does not tell that it left or entered.

It may be linked but hidden, as on another slide of a carousel. On a screenshot, reading takes a headline for other text
now and then, or cannot make it out.
"""

from collections.abc import Sequence

from locator.derive.articles.misreadings import stands_in
from locator.model.reading import Traces
from locator.model.results import TextPlace
from locator.store.base import BaseStore
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.pages.fingerprints import same_picture
from locator.store.pages.traces import link_numbers, traces_of

SAME_TYPE = 1.25  # the factor by which two measures of one font size may differ
CAPTURES_AT_ONCE = 32
BATCHES_KEPT = 64


def has_trace(teaser: Sighting, capture: StoredCapture, traces: Traces) -> bool:
    """`teaser` is the story as another capture showed it."""
    if traces.links is not None:
        return bool(teaser.url and traces.links & link_numbers(teaser.url))
    if stands_in(teaser.headline, traces.text, is_unsure=teaser.unsure_words):
        return True
    if teaser.url and capture.has_link_list:
        return False  # the list tells whether it is there
    if any(same_picture(teaser.fingerprint, picture) for picture in traces.loose_pictures):
        return True
    return any(_may_be_line_of(line, teaser) for line in traces.unread_lines)


class SeriesTraces:
    """The traces of consecutive captures, which are read a few at a time when they are asked for."""

    def __init__(self, store: BaseStore, series: Sequence[StoredCapture]) -> None:
        self._store, self._series = store, series
        self._batches: dict[int, dict[int, Traces]] = {}

    def has_trace(self, teaser: Sighting, position: int) -> bool:
        capture, number = self._series[position], position // CAPTURES_AT_ONCE
        if number not in self._batches:
            if len(self._batches) == BATCHES_KEPT:
                del self._batches[next(iter(self._batches))]
            batch = self._series[number * CAPTURES_AT_ONCE : (number + 1) * CAPTURES_AT_ONCE]
            with self._store.reading() as connection:
                self._batches[number] = traces_of(connection, [each.id for each in batch])
        return has_trace(teaser, capture, self._batches[number][capture.id])


def _may_be_line_of(line: TextPlace, teaser: Sighting) -> bool:
    """Whether it lies mostly in the teaser's place, or that in it, and is in type of that size."""
    if 2 * teaser.box.overlap(line.box) <= min(teaser.box.area, line.box.area):
        return False
    one, other = line.font_size, teaser.font_size
    return not (one and other) or max(one, other) <= SAME_TYPE * min(one, other)
