"""The slow steps of grouping, done once for each wording as it comes: its sketch, and which others are nearest to it.

What is left for a question is to weigh and join the near pairs of its own sites and period. So no answer is kept, and
none can be stale.
"""

import logging
from collections.abc import Iterator, Sequence
from itertools import batched, groupby

import numpy as np

from locator.store.base import BaseStore
from locator.store.news import sketches
from locator.store.news.sketches import StoredSketch, TeaserText
from locator.store.tracking.sites import all_sites
from locator.stories.model_files import has_model
from locator.stories.neighbours import DAYS_APART, Pairs, Points
from locator.stories.sketches import Wording, sketch

AT_ONCE = 1000  # wordings: a few seconds' work, which an interruption does not lose
MANY_OUTLETS = 5  # with fewer, a question soon makes what it lacks, and a tracker need not hold the model
NEIGHBOUR = np.dtype([("digest", "<i8"), ("cosine", "<f4")])  # `StoredSketch.nearest` is a row of these
log = logging.getLogger(__name__)


class NewTeasers:
    """Follows the teasers that are stored from now on."""

    def __init__(self, store: BaseStore) -> None:
        self._store, self._last_id = store, sketches.last_teaser_id(store)

    def sketch(self) -> Iterator[None]:
        """Catch up with them, and yield after each batch. This never downloads the model."""
        while new := sketches.teasers_after(self._store, self._last_id, AT_ONCE):
            if len({site.key for site in all_sites(self._store)}) < MANY_OUTLETS or not has_model():
                return
            self._last_id = new[-1].id
            sketches_of(self._store, new, list(map(wording_of, new)))
            yield


def wording_of(teaser: TeaserText) -> Wording:
    return Wording(teaser.headline, teaser.url or "", " ".join(filter(None, [teaser.kicker, teaser.summary])))


def sketches_of(
    store: BaseStore, teasers: Sequence[TeaserText], wordings: Sequence[Wording], *, wait: bool = True
) -> list[StoredSketch]:
    """Those that the store lacks are made, and kept unless it is read-only. For `wait`, see `sketch`."""
    digests = [wording.digest for wording in wordings]
    found = sketches.stored_sketches(store, set(digests))
    lacking = {digest: index for index, digest in enumerate(digests) if digest not in found}
    for number, batch in enumerate(batched(lacking.values(), AT_ONCE, strict=False)):
        if number:
            log.info("Reading headlines for grouping: %d of %d", number * AT_ONCE, len(lacking))
        made = zip(batch, sketch([wordings[index] for index in batch], wait=wait), strict=True)
        new = [StoredSketch(digests[index], teasers[index].site_id, teasers[index].day, *each) for index, each in made]
        found |= {each.digest: each for each in new}
        if not store.read_only:
            sketches.add_sketches(store, new)
    # Only now, so that of two processes that add at once, at least one sees what the other has added.
    waiting = [each for each in found.values() if each.nearest is None and not store.read_only]
    for _, of_a_day in groupby(sorted(waiting, key=lambda each: each.day), lambda each: int(each.day)):
        for digest, nearest in _seek_nearest(store, list(of_a_day)).items():
            found[digest] = found[digest]._replace(nearest=nearest)
    return [found[digest] for digest in digests]


def known_pairs(stored: Sequence[StoredSketch]) -> Pairs | None:
    """The near pairs among these sketches, by their indices; None unless the nearest of all have been sought."""
    lists = [each.nearest for each in stored if each.nearest is not None]
    if len(lists) < len(stored):
        return None
    nearest = np.frombuffer(b"".join(lists), NEIGHBOUR)
    ones = np.repeat(np.arange(len(lists)), [len(each) // NEIGHBOUR.itemsize for each in lists])
    digests, indices = np.unique([each.digest for each in stored], return_index=True)
    places = np.searchsorted(digests[:-1], nearest["digest"])
    return Pairs(ones, indices[places], nearest["cosine"]).take(digests[places] == nearest["digest"])


def _seek_nearest(store: BaseStore, waiting: Sequence[StoredSketch]) -> dict[int, bytes]:
    """Among all that the store has of the days round these, which come oldest first."""
    own = {each.digest: (each.digest, each.day, each.vector) for each in waiting}
    others = sketches.vectors_between(store, waiting[0].day - DAYS_APART, waiting[-1].day + DAYS_APART)
    digests, days, vectors = zip(*own.values(), *(each for each in others if each[0] not in own), strict=True)
    pairs = Points(vectors, days).nearest(np.arange(len(own)))
    rows = np.empty(len(pairs.ones), NEIGHBOUR)
    rows["digest"], rows["cosine"] = np.array(digests)[pairs.others], pairs.cosines
    nearest = {digest: row.tobytes() for digest, row in zip(own, rows.reshape(len(own), -1), strict=True)}
    sketches.set_nearest(store, nearest)
    return nearest
