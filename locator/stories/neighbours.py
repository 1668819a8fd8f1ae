"""Which pairs of articles are worth a closer look: those that are nearest in meaning, and not far apart in time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from locator.stories.sketches import DIMENSIONS

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

DAYS_APART = 3  # at most; next week's storm is another storm
SOUGHT, KEPT = 32, 16  # neighbours of each article. The spare ones serve where some outlets are left out later
FAR, VERY_CLOSE = 0.5, 0.8  # cosines of two vectors. Unrelated headlines come to about 0.55
ROWS_AT_ONCE = 256  # compared with all others in one step; 20 MB of cosines for 20,000 articles


class Pairs(NamedTuple):
    """Of articles, by their indices, with the cosine of their vectors."""

    ones: Indices
    others: Indices
    cosines: Floats

    def take(self, chosen: Indices | NDArray[np.bool_]) -> Pairs:
        return Pairs(self.ones[chosen], self.others[chosen], self.cosines[chosen])


class Points:
    """Articles' vectors and days. A vector holds whole numbers, so a cosine is the same however it is summed."""

    def __init__(self, vectors: Sequence[bytes], days: Sequence[float]) -> None:
        self.vectors = np.frombuffer(b"".join(vectors), np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
        self.lengths = np.maximum(np.sqrt(np.einsum("ij,ij->i", self.vectors, self.vectors)), 1)
        self.days = np.array(days)

    def cosines(self, rows: Indices, among: Indices | slice = slice(None)) -> Floats:
        table: Floats = self.vectors[rows] @ self.vectors[among].T / np.outer(self.lengths[rows], self.lengths[among])
        return table

    def nearest(self, rows: Indices) -> Pairs:
        """For each of `rows` in turn, its SOUGHT nearest. For all articles, time grows with their number's square."""
        found, most = [], min(SOUGHT, len(self.days))
        for block in np.array_split(rows, len(rows) // ROWS_AT_ONCE + 1):
            table = self.cosines(block)
            table[np.arange(len(block)), block] = 0
            if np.ptp(self.days) > DAYS_APART:
                table[abs(self.days[block, None] - self.days) > DAYS_APART] = 0
            best = np.argpartition(table, -most, axis=1)[:, -most:]
            found.append(Pairs(np.repeat(block, most), best.ravel(), np.take_along_axis(table, best, 1).ravel()))
        return joined(found)


def neighbours(found: Pairs, count: int) -> Pairs:
    """Each pair once, if one is among the other's KEPT nearest, or both very close, as on an event that all report."""
    found = found.take(found.cosines >= FAR)
    lower, higher = np.minimum(found.ones, found.others), np.maximum(found.ones, found.others)
    pairs = Pairs(lower, higher, found.cosines).take(np.unique(lower * count + higher, return_index=True)[1])
    is_kept = ranks(np.concatenate(pairs[:2]), np.tile(pairs.cosines, 2)) < KEPT
    return pairs.take(is_kept.reshape(2, -1).any(axis=0) | (pairs.cosines >= VERY_CLOSE))


def ranks(groups: Indices, values: Floats) -> Indices:
    """Each value's place among those of its group, from 0 for the highest. Values lie between -2 and 2.

    >>> ranks(np.array([7, 3, 7, 7]), np.array([0.1, 0.2, 0.9, 0.5])).tolist()
    [2, 0, 0, 1]
    """
    order, sizes = np.argsort(4.0 * groups - values), np.bincount(groups)
    found = np.empty_like(order)
    found[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return found


def joined(parts: Sequence[Pairs]) -> Pairs:
    return Pairs(*(np.concatenate(column) for column in zip(*parts, strict=True)))
