"""Joining articles into groups, for as long as the chances between two groups are high on average.

Each round joins all pairs of groups that are each other's best, which is far quicker than one pair at a time.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from locator.stories.neighbours import Floats, Indices

NEEDED = 0.58  # the mean chance at which two groups join
# Many middling chances say more than one. So a mean counts for more, by this power of the number of pairs in it.
STRENGTH_IN_NUMBERS, MOST_PAIRS = 0.3, 8
MOST_COMPARED = 32  # an article has a chance with only so many of a large group
NEGLIGIBLE = 0.01  # a chance
TIE = 0.02  # means this close count as equal, so that a hundred copies of a headline join in one round


def link(ones: Indices, others: Indices, chances: Floats, groups: Indices) -> Indices:
    """A group number for each article, starting from `groups`. Pairs that are not given have no chance."""
    count, ones, others = len(groups), groups[ones], groups[others]
    can_join = chances * MOST_PAIRS**STRENGTH_IN_NUMBERS >= NEEDED
    islands = components(ones[can_join], others[can_join], count)  # no mean is higher than its best chance
    kept = (abs(chances) > NEGLIGIBLE) & (islands[ones] == islands[others])
    ones, others = ones[kept], others[kept]
    sums = np.tile(chances[kept].astype(np.float64), 2)
    ones, others = np.concatenate([ones, others]), np.concatenate([others, ones])
    while True:
        apart = ones != others
        table = sparse.csr_array((sums[apart], (ones[apart], others[apart])), shape=(count, count)).tocoo()
        (ones, others), sums = table.coords, table.data
        sizes = np.bincount(groups)
        smaller, larger = np.minimum(sizes[ones], sizes[others]), np.maximum(sizes[ones], sizes[others])
        pairs = smaller * np.minimum(larger, MOST_COMPARED)
        means = sums / pairs * np.minimum(pairs, MOST_PAIRS) ** STRENGTH_IN_NUMBERS
        best = np.zeros(count)
        np.maximum.at(best, ones, means)
        joining = (means >= NEEDED) & (means == best[ones]) & (means >= best[others] - TIE)
        if not joining.any():
            return groups
        joined = components(ones[joining], others[joining], count)
        groups, ones, others = joined[groups], joined[ones], joined[others]


def components(ones: Indices, others: Indices, count: int) -> Indices:
    """A number for each of `count` things, which is the same for those that the given pairs connect."""
    pairs = sparse.csr_array((np.ones(len(ones)), (ones, others)), shape=(count, count))
    numbers: Indices = connected_components(pairs, directed=False)[1]
    return numbers
