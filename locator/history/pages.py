"""Captures with all that stood on them, read a few at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from locator.history.wording import is_part_of
from locator.store.base import BaseStore
from locator.store.captures import Sighting, StoredCapture, sightings, unlocated_articles
from locator.store.identity import batches

CAPTURES_PER_BATCH = 25


class StoredPage(NamedTuple):
    capture: StoredCapture
    teasers: dict[int, list[Sighting]]  # of each article, the most prominent first
    unlocated: set[int]  # the articles that were linked, but had no sure box

    @property
    def lead(self) -> Sighting | None:
        return next((each for each, *_ in self.teasers.values() if each.lead), None)

    def links(self, article_id: int) -> bool:
        """Whether the page links an article, with a box or without."""
        return article_id in self.teasers or article_id in self.unlocated


def pages(store: BaseStore, series: Sequence[StoredCapture]) -> Iterator[StoredPage]:
    """The page of each capture, in the order given."""
    for batch in batches(series, CAPTURES_PER_BATCH):
        found = {capture.id: StoredPage(capture, {}, set()) for capture in batch}
        for sighting in sightings(store, *found):
            found[sighting.capture_id].teasers.setdefault(sighting.article_id, []).append(sighting)
        for capture_id, article_id in unlocated_articles(store, *found):
            found[capture_id].unlocated.add(article_id)
        yield from (found[capture.id] for capture in batch)


def took_the_place_of(new: Sighting, old: Sighting) -> bool:
    """Whether another story stands in the same slot. No change of the rules makes it seem so."""
    return (
        new.article_id != old.article_id
        and new.font_size == old.font_size
        and new.box.hits(old.box)
        and not is_part_of(old.headline, new.headline)
        and not (old.picture and old.picture == new.picture)
    )
