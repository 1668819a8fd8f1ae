"""Grouping articles by the event that they report.

Two articles are alike by their wording, by what their headlines mean, and by a shared picture, and less so the
further apart they appeared. Groups are joined for as long as their articles are alike on average.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from scipy import sparse

from locator.errors import InputError
from locator.stories import features
from locator.stories.linkage import Floats, Vectors, link
from locator.stories.meaning import sentence_model

MAX_ARTICLES = 100_000  # time grows with the square of their number
MAX_LETTERS = 300  # of a headline
# The mean likeness at which groups join, chosen on labelled headlines with more regard for precision than for recall.
ALIKE_IN_ENGLISH = 0.33  # half by wording, half by meaning
ALIKE_BY_WORDING = 0.22  # in other languages, which the sentence model does not know
PICTURE_BONUS = 0.5  # of the likeness needed. Not all of it: a stock picture serves many events


class Item(NamedTuple):
    """An article, as far as grouping needs it."""

    site: str
    url: str
    headline: str
    summary: str = ""  # with the kicker
    appeared: datetime | None = None
    picture: int | None = None  # equal for articles that show the same picture


def group(items: Sequence[Item]) -> list[list[int]]:
    """The stories among `items`, each as a list of indices. Every item is in just one, which may hold no other.

    Raises NoModelError when there are English headlines and the sentence model is not to be had.

    >>> headlines = ["Sturm legt Häfen an der Küste lahm", "Zinsen bleiben hoch", "Häfen nach Sturm lahmgelegt"]
    >>> group([Item("", f"/{number}", headline) for number, headline in enumerate(headlines)])
    [[0, 2], [1]]
    """
    if len(items) > MAX_ARTICLES:
        raise InputError(f"{len(items):,} articles are too many to group at once; the limit is {MAX_ARTICLES:,}")
    items = [item._replace(headline=item.headline[:MAX_LETTERS]) for item in items]
    english = features.in_english([item.site for item in items], [item.headline for item in items])
    stories: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for is_english in set(english):
        chosen = [index for index in range(len(items)) if english[index] == is_english]
        for index, number in zip(chosen, _link([items[index] for index in chosen], is_english), strict=True):
            stories[is_english, number].append(index)
    return sorted(stories.values())


def _link(items: Sequence[Item], is_english: bool) -> list[int]:
    wording = features.wording([item.headline for item in items], [item.summary for item in items])
    if is_english:
        half = np.float32(0.5**0.5)  # on both sides of a dot product, this halves it
        wording, meanings, threshold = wording * half, _meanings(items) * half, ALIKE_IN_ENGLISH
    else:
        meanings, threshold = np.zeros((len(items), 0), np.float32), ALIKE_BY_WORDING
    shared = features.matrix(_shared_parts(item, threshold) for item in items)
    vectors = Vectors(sparse.hstack([wording, shared], format="csr"), meanings, _days(items))
    return list(link(vectors, threshold))


def _meanings(items: Sequence[Item]) -> Floats:
    """With their mean taken away, which is what all news has in common."""
    vectors = sentence_model().vectors([item.headline for item in items])
    vectors -= vectors.sum(axis=0) / (len(items) + features.UNSEEN_ARTICLES)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _shared_parts(item: Item, threshold: float) -> dict[Hashable, float]:
    """The link, which is enough by itself where an aggregator shows another outlet's article, and the picture."""
    parts: dict[Hashable, float] = {item.url: 1.0} if "://" in item.url else {}
    if item.picture is not None:
        parts[item.picture] = (PICTURE_BONUS * threshold) ** 0.5
    return parts


def _days(items: Sequence[Item]) -> Floats:
    seconds = np.array([item.appeared.timestamp() if item.appeared else 0 for item in items])
    days: Floats = ((seconds - seconds.min()) / 86400).astype(np.float32)
    return days
