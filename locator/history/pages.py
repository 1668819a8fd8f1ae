"""Captures with all that stood on them, read a few at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from locator.derive.articles.misreadings import is_part_of
from locator.history.traces import has_trace
from locator.model.reading import Traces
from locator.store.base import BaseStore
from locator.store.news.identity import batches
from locator.store.pages.captures import Sighting, StoredCapture, sightings, unlocated_articles
from locator.store.pages.traces import traces_of

CAPTURES_PER_BATCH = 25


class StoredPage(NamedTuple):
    capture: StoredCapture
    teasers: dict[int, list[Sighting]]  # of each article, the most prominent first
    unlocated: set[int]  # the articles that were linked, but had no sure box
    traces: Traces

    @property
    def lead(self) -> Sighting | None:
        return next((each for each, *_ in self.teasers.values() if each.lead), None)

    def may_have(self, story: Sighting) -> bool:
        """Whether a story that another capture showed may be on this page, with a teaser or without."""
        if story.article_id in self.teasers or story.article_id in self.unlocated:
            return True
        return has_trace(story, self.capture, self.traces)

    def hides(self, story: Sighting) -> bool:
        """Whether it may be there, but has no teaser with a box."""
        return story.article_id not in self.teasers and self.may_have(story)


def pages(store: BaseStore, series: Sequence[StoredCapture]) -> Iterator[StoredPage]:
    """The page of each capture, in the order given."""
    for batch in batches(series, CAPTURES_PER_BATCH):
        with store.reading() as connection:
            traces = traces_of(connection, [capture.id for capture in batch])
        found = {capture.id: StoredPage(capture, {}, set(), traces[capture.id]) for capture in batch}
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
