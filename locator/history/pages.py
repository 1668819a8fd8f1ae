"""Captures with all that stood on them, read a few at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from locator.derive.wording import is_part_of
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


def took_the_place_of(new: Sighting, old: Sighting, later: StoredPage) -> bool:
    """Whether another story stands in the same slot of the `later` page. No change of the rules makes it seem so."""
    if new.article_id == old.article_id or new.font_size != old.font_size or not new.box.hits(old.box):
        return False
    if is_part_of(old.headline, new.headline):
        return False
    if not old.picture or old.picture != new.picture:
        return True
    # A new story may keep its slot's picture. But other rules may also give a picture to another link of its card.
    is_still_there = any(each.box.overlap(old.box) for each in later.teasers.get(old.article_id, ()))
    is_on_card = any(is_part_of(old.headline, text) for text in (new.kicker, new.summary) if text)
    return not (is_still_there or is_on_card)
