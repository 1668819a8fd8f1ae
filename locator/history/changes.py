"""What changed from one capture to the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

from locator.history.coverage import is_partial, would_show
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.captures import (
    Sighting,
    StoredCapture,
    captures_before,
    captures_between,
    sightings,
    unlocated_articles,
    whole_capture,
)
from locator.store.identity import batches

Kind = Literal["entered", "left", "promoted", "demoted", "retitled"]
Page = dict[int, list[Sighting]]  # each article's teasers, the most prominent first

PROMINENCE_STEP = 1.25
PROMINENCE_STEP_RETITLED = 2.0  # a headline of another length changes the box by itself
ORDER_STEP = 0.2  # of the story's place: 5th to 6th counts, 50th to 51st doesn't
RUN_UP = 3  # captures read before the first one asked for, to learn what a partial page hid


class Change(NamedTuple):
    kind: Kind
    at: datetime  # the capture that first showed it
    since: datetime  # the capture that it is compared with: it happened between the two
    before: Sighting | None
    after: Sighting | None

    @property
    def sighting(self) -> Sighting:
        """The story as last seen."""
        latest = self.after or self.before
        assert latest
        return latest

    @property
    def resized(self) -> str | None:
        """How the box changed, for a promotion or demotion that the story's rank does not explain."""
        if self.kind not in ("promoted", "demoted") or not self.before or not self.after:
            return None
        sign = 1 if self.kind == "promoted" else -1
        by_size = sign * (self.after.box.area - self.before.box.area) > 0
        explained = self.before.lead or self.after.lead or _step(self.before.rank, self.after.rank) == sign
        return None if explained or not by_size else "larger" if sign > 0 else "smaller"

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "at": timestamp(self.at),
            "since": timestamp(self.since),
            "url": self.sighting.url,
            "headline": self.sighting.headline,
            "before": self.before and self.before.to_dict(),
            "after": self.after and self.after.to_dict(),
        }


def changes(
    store: BaseStore, site_id: int, since: datetime | None = None, until: datetime | None = None
) -> Iterator[Change]:
    """The changes first shown by the captures from `since` to `until`, both included, oldest first."""
    series = captures_between(store, site_id, since, until)
    if series:
        start = series[0].captured_at
        yield from (change for change in _walk(store, _run_up(store, series[0]) + series) if change.at >= start)


def compare(store: BaseStore, earlier: StoredCapture, later: StoredCapture) -> list[Change]:
    """The changes between any two captures of a site, leaving out what lies between."""
    return list(_walk(store, [earlier, later]))


def new_lead(store: BaseStore, capture: StoredCapture) -> tuple[Sighting, Sighting] | None:
    """The former lead and the new one, if this capture is the first to show another story in the lead."""
    previous = captures_before(store, capture.site_id, capture.captured_at)
    old, new = sightings(store, *(each.id for each in previous)), sightings(store, capture.id)
    if not (old and new and old[0].lead and new[0].lead) or old[0].article_id == new[0].article_id:
        return None
    return None if (capture.id, old[0].article_id) in unlocated_articles(store, capture.id) else (old[0], new[0])


def _run_up(store: BaseStore, first: StoredCapture) -> list[StoredCapture]:
    recent = captures_before(store, first.site_id, first.captured_at, RUN_UP)
    whole = whole_capture(store, recent[0], later=False) if recent and recent[0].cut else None
    return [whole, *recent] if whole else recent


def _walk(store: BaseStore, series: Sequence[StoredCapture]) -> Iterator[Change]:
    # Each story that is on the page as far as we know, with the capture that last showed it.
    standing: dict[int, tuple[StoredCapture, list[Sighting]]] = {}
    previous = fullest = None
    unsure = {pair for batch in batches(series) for pair in unlocated_articles(store, *(each.id for each in batch))}
    for capture, page in _pages(store, series):
        if previous and fullest:
            at = capture.captured_at
            before = {article: standing[article][1] for article in page if article in standing}
            moved = defaultdict(list)
            for article, kind in _moves(before, page):
                moved[article].append(kind)
            for article, (now, *_) in sorted(page.items(), key=lambda item: item[1][0].rank):
                if article in standing:
                    for kind in moved.get(article, ()):
                        yield Change(kind, at, standing[article][0].captured_at, before[article][0], now)
                elif (previous.id, article) not in unsure and would_show(previous, capture, now):
                    yield Change("entered", at, previous.captured_at, None, now)
                elif (fullest.id, article) not in unsure and would_show(fullest, capture, now):
                    yield Change("entered", at, fullest.captured_at, None, now)
            for article in [article for article in standing if article not in page]:
                seen, (last, *_) = standing[article]
                if (capture.id, article) not in unsure and would_show(capture, previous, last):
                    yield Change("left", at, seen.captured_at, last, None)
                    del standing[article]
        standing.update((article, (capture, teasers)) for article, teasers in page.items())
        if not fullest or not is_partial(capture, previous or capture):
            fullest = capture
        previous = capture


def _pages(store: BaseStore, series: Sequence[StoredCapture]) -> Iterator[tuple[StoredCapture, Page]]:
    for batch in batches(series, 25):
        pages: dict[int, Page] = {capture.id: {} for capture in batch}
        for sighting in sightings(store, *pages):
            pages[sighting.capture_id].setdefault(sighting.article_id, []).append(sighting)
        yield from ((capture, pages[capture.id]) for capture in batch)


def _moves(before: Page, after: Page) -> Iterator[tuple[int, Kind]]:
    """What happened to the stories in `before`, all of which are in `after` too."""
    old_places, new_places = (
        {article: place for place, article in enumerate(sorted(before, key=lambda each: page[each][0].rank), 1)}
        for page in (before, after)
    )
    for article, teasers in before.items():
        old, new = teasers[0], after[article][0]
        retitled = old.headline != new.headline and _is_retitled(teasers, after[article])
        if direction := _direction(old, new, old_places[article], new_places[article]):
            yield article, "promoted" if direction > 0 else "demoted"
        if retitled:
            yield article, "retitled"


def _is_retitled(before: list[Sighting], after: list[Sighting]) -> bool:
    """One wording went and another came. A second teaser with its own wording, coming or going, is not that."""
    old, new = ({each.headline for each in teasers if each.headline} for teasers in (before, after))
    return bool(old - new and new - old)


def _direction(old: Sighting, new: Sighting, old_place: int, new_place: int) -> float:
    """Above 0 for a promotion, below for a demotion. Places count only the stories that are on both pages."""
    if old.lead or new.lead:
        return new.lead - old.lead
    rise, gain = old.rank - new.rank, new.prominence - old.prominence
    step = PROMINENCE_STEP if old.headline == new.headline else PROMINENCE_STEP_RETITLED
    if abs(gain) > (step - 1) * min(old.prominence, new.prominence):
        growth = new.box.area - old.box.area
        if gain * rise > 0 or gain * growth > 0:  # not merely because the stories above it changed their size
            return gain
    if new.box.hits(old.box):  # the same slot: only its neighbours have changed
        return 0
    # Either alone misleads: ranks shift as others enter, and places leap when few stories are on both pages.
    step_of_place = _step(old_place, new_place)
    return step_of_place if step_of_place == _step(old.rank, new.rank) else 0


def _step(old: int, new: int) -> int:
    """1 for a clear step forward in an order, -1 for one back, else 0."""
    return 0 if abs(old - new) < ORDER_STEP * min(old, new) else 1 if new < old else -1
