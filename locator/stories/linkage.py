"""Average linkage over vectors, in memory that grows with the number of articles and not with its square.

The mean likeness of all pairs between two groups is the dot product of the groups' mean vectors, so no table of
pairs is needed. Each round joins all groups that are each other's nearest, which gives the same groups as joining
the best pair one at a time. SciPy's `linkage` would hold 1.6 GB of distances for 20,000 headlines.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

TIE = 0.005  # likenesses this close count as equal, so that a hundred copies of a headline join in one round
ROWS_AT_ONCE = 256  # compared with all others in one step; 20 MB of likenesses for 20,000 articles
THREADS = min(4, os.cpu_count() or 1)
SAME_TIME_DAYS = 1  # outlets take up to a day to report one event
HALF_LIFE_DAYS = 4  # after that, likeness halves every so many days: next week's storm is another storm


class Vectors(NamedTuple):
    """One row for each article or group. Their likeness is the sum of both dot products, less for time between them."""

    features: sparse.csr_array
    meanings: Floats
    days: Floats  # when it appeared, from any origin

    def take(self, rows: Indices) -> Vectors:
        return Vectors(self.features[rows], self.meanings[rows], self.days[rows])

    def divided(self, divisors: Floats) -> Vectors:
        """The same rows, with the likeness of any two divided by the geometric mean of their `divisors`."""
        factors: Floats = np.reciprocal(np.sqrt(divisors))[:, None]
        return Vectors((self.features * factors).tocsr(), self.meanings * factors, self.days)


def link(articles: Vectors, threshold: float, groups: Indices | None = None) -> Indices:
    """A group number for each article, such that no two groups have a mean likeness of `threshold` or more.

    It starts from single articles, or from the `groups` that an earlier call gave.
    """
    count = len(articles.days)
    group_of = np.arange(count) if groups is None else groups  # a group goes by the number of its first article
    stale = group_of == np.arange(count)  # groups whose nearest must be looked for again
    nearest, likeness = np.arange(count), np.where(stale, np.inf, -np.inf).astype(np.float32)
    # A mean is no higher than its highest part, so a group with nothing near enough now will never be joined.
    while len(candidates := np.flatnonzero(likeness >= threshold)) > 1:
        means, rows = _means(articles, group_of, candidates), np.flatnonzero(stale[candidates])
        found, likeness[stale] = most_alike(means.take(rows), means, own_rows=rows)
        nearest[stale] = candidates[found]
        near_enough = likeness >= threshold
        joining = np.flatnonzero(near_enough & (likeness >= likeness[nearest] - TIE))
        joined_to = _first_of_each_component(joining, nearest[joining], count)
        group_of = joined_to[group_of]
        likeness[joined_to != np.arange(count)] = -np.inf
        changed = np.bincount(joined_to, minlength=count)[joined_to] > 1
        stale = (likeness >= threshold) & (changed | changed[nearest])
    return group_of


def compare(ones: Vectors, others: Vectors) -> Floats:
    """The likeness of each of `ones`, in rows, with each of `others`."""
    likeness: Floats = (ones.features @ others.features.T).toarray()
    likeness += ones.meanings @ others.meanings.T
    if np.ptp(np.concatenate([ones.days, others.days])) > SAME_TIME_DAYS:
        days_late = np.maximum(np.abs(ones.days[:, None] - others.days) - SAME_TIME_DAYS, 0)
        likeness *= np.exp2(-days_late / HALF_LIFE_DAYS)
    return likeness


def _means(articles: Vectors, group_of: Indices, groups: Indices) -> Vectors:
    count = len(group_of)
    weights = (1 / np.bincount(group_of)[group_of]).astype(np.float32)
    averaging = sparse.csr_array((weights, (group_of, np.arange(count))), shape=(count, count))[groups]
    return Vectors(averaging @ articles.features, averaging @ articles.meanings, averaging @ articles.days)


def most_alike(ones: Vectors, others: Vectors, own_rows: Indices | None = None) -> tuple[Indices, Floats]:
    """For each of `ones`, the row of `others` that is most like it, and their likeness.

    Where `ones` are among `others`, `own_rows` says where, so that none finds itself.
    """
    by_column = others._replace(features=others.features.tocsc())  # once, and not in each block's product

    def search(block: Indices) -> tuple[Indices, Floats]:
        likeness, rows = compare(ones.take(block), by_column), np.arange(len(block))
        if own_rows is not None:
            likeness[rows, own_rows[block]] = -np.inf
        best = likeness.argmax(axis=1)
        return best, likeness[rows, best]

    count = len(ones.days)
    with ThreadPoolExecutor(THREADS) as threads:
        blocks = np.array_split(np.arange(count), count // ROWS_AT_ONCE + 1)
        best, likeness = zip(*threads.map(search, blocks), strict=True)
    return np.concatenate(best), np.concatenate(likeness)


def _first_of_each_component(ones: Indices, others: Indices, count: int) -> Indices:
    """For each number below `count`, the lowest number that the given pairs connect it with."""
    pairs = sparse.csr_array((np.ones(len(ones)), (ones, others)), shape=(count, count))
    _, components = connected_components(pairs, directed=False)
    firsts: Indices = np.unique(components, return_index=True)[1][components]
    return firsts
