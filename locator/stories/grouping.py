"""Grouping articles by the event that they report.

Two articles are alike by their wording, by what their headlines mean, and by a shared picture, and less so the
further apart they appeared. Groups are joined for as long as their articles are alike on average, which asks for
more in a crowded subject than in a rare one.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from locator.errors import InputError
from locator.stories import features
from locator.stories.crowding import group_numbers
from locator.stories.linkage import Floats, Indices, Vectors, most_alike
from locator.stories.meaning import DIMENSIONS, sentence_model

MAX_ARTICLES = 100_000  # time grows with the square of their number
MAX_LETTERS = 300  # of a headline
ENOUGH_LETTERS = 40  # with fewer, likeness counts for less: one shared word would be most of "Life in Photos"
FEW_LETTERS = 25  # a headline of no more does not tell its event, so its meaning is taken together with the summary's
# The usual likeness at which groups join, chosen on labelled headlines with more regard for precision than recall.
ALIKE_IN_ENGLISH = 0.33  # half by wording, half by meaning
ALIKE_BY_WORDING = 0.23  # in other languages, which the sentence model does not know
# Vectors are scaled so that a likeness of 1 is usually enough in any language. These are on that scale.
SAME_LINK = 3.0  # an aggregator shows another outlet's article
SAME_PICTURE = 0.5  # not enough by itself: a stock picture serves many events
RELATED = 0.85  # two articles this alike may be on one event, though their groups were not joined


class Item(NamedTuple):
    """An article, as far as grouping needs it."""

    site: str
    url: str
    headline: str
    summary: str = ""  # with the kicker
    appeared: datetime | None = None
    picture: int | None = None  # equal for articles that show the same picture


class Grouping:
    """The stories among some articles. It raises NoModelError when some are English and the model is not to be had.

    >>> headlines = ["Sturm legt Häfen an der Küste lahm", "Zinsen bleiben hoch", "Häfen nach Sturm lahmgelegt"]
    >>> Grouping([Item("", f"/{number}", headline) for number, headline in enumerate(headlines)]).stories
    [[0, 2], [1]]
    """

    def __init__(self, items: Sequence[Item]) -> None:
        if len(items) > MAX_ARTICLES:
            raise InputError(f"{len(items):,} articles are too many to group at once; the limit is {MAX_ARTICLES:,}")
        items = [item._replace(headline=item.headline[:MAX_LETTERS]) for item in items]
        self.english = features.in_english([item.site for item in items], [item.headline for item in items])
        stories = defaultdict(list)
        if items:
            self._vectors = _vectors(items, np.array(self.english))
            for index, number in enumerate(group_numbers(self._vectors)):
                stories[number].append(index)
        self.stories: list[list[int]] = list(stories.values())  # indices of items; each is in just one, perhaps alone

    def related(self, stories: Sequence[Sequence[int]], others: Sequence[int]) -> list[int | None]:
        """For each story, the one of `others` that is most like an article of it, if it may be on the same event."""
        if not others or not stories:
            return [None] * len(stories)
        members = np.array([index for story in stories for index in story])
        best, likeness = most_alike(self._vectors.take(members), self._vectors.take(np.array(others)))
        found: list[int | None] = []
        for own in np.split(np.arange(len(members)), np.cumsum([len(story) for story in stories])[:-1]):
            nearest = own[likeness[own].argmax()]
            found.append(others[best[nearest]] if likeness[nearest] >= RELATED else None)
        return found


def _vectors(items: Sequence[Item], is_english: NDArray[np.bool_]) -> Vectors:
    english, other = np.flatnonzero(is_english), np.flatnonzero(~is_english)
    # A scale counts on both sides of a dot product, hence the roots.
    english_scale, other_scale = (0.5 / ALIKE_IN_ENGLISH) ** 0.5, (1 / ALIKE_BY_WORDING) ** 0.5
    parts = [_wording(items, english) * english_scale, _wording(items, other) * other_scale]
    wording = sparse.block_diag(parts, format="csr")[np.argsort(np.concatenate([english, other]))]
    meanings = np.zeros((len(items), DIMENSIONS if len(english) else 0), np.float32)
    if len(english):
        meanings[english] = _meanings([items[index] for index in english.tolist()]) * english_scale
    counts = np.array([features.letter_count(_telling_text(item)) for item in items], np.float32)
    trust = np.sqrt(np.minimum(1, counts / ENOUGH_LETTERS))[:, None]
    meanings *= trust
    parts = [wording * trust, features.matrix(map(_shared_parts, items))]
    return Vectors(sparse.hstack(parts, format="csr", dtype=np.float32), meanings, _days(items))


def _telling_text(item: Item) -> str:
    if item.summary and features.letter_count(item.headline) <= FEW_LETTERS:
        return f"{item.headline} {item.summary[:MAX_LETTERS]}"
    return item.headline


def _wording(items: Sequence[Item], chosen: Indices) -> sparse.csr_array:
    return features.wording([items[index].headline for index in chosen], [items[index].summary for index in chosen])


def _meanings(items: Sequence[Item]) -> Floats:
    """With their mean taken away, which is what all news has in common."""
    vectors = sentence_model().vectors(list(map(_telling_text, items)))
    vectors -= vectors.sum(axis=0) / (len(items) + features.UNSEEN_ARTICLES)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _shared_parts(item: Item) -> dict[Hashable, float]:
    parts: dict[Hashable, float] = {}
    if "://" in item.url:
        parts[item.url] = SAME_LINK**0.5
    if item.picture is not None:
        parts[item.picture] = SAME_PICTURE**0.5
    return parts


def _days(items: Sequence[Item]) -> Floats:
    seconds = np.array([item.appeared.timestamp() if item.appeared else 0 for item in items])
    days: Floats = ((seconds - seconds.min()) / 86400).astype(np.float32)
    return days
