"""Joining articles into groups, with regard to how many others are near them.

In a week of election news, any two headlines on the election are somewhat alike, though they report different events.
Two headlines on a stranded whale are one story even if they share little else. So the likeness that an article needs
is a margin above its likeness with its neighbours.

An event that dozens of outlets report is a crowd too, and must hold together. So once a group has grown large, it
needs less, and takes in the side pieces that were left out.
"""

import math

import numpy as np

from locator.stories.linkage import ROWS_AT_ONCE, Floats, Indices, Vectors, compare, link

NEIGHBOURS = slice(4, 9)  # the fifth to the ninth most alike: the first four may well be on the article's own event
SAMPLE_SIZE = 2000  # neighbours are looked for among so many articles, so that the time is linear in their number
LARGE_GROUP = 4  # articles
# Likenesses, on the scale on which 1 is usually enough.
MARGIN = 0.4
LEAST_NEEDED, MOST_NEEDED = 0.9, 1.15
NEEDED_BY_LARGE_GROUP = 0.8


def group_numbers(articles: Vectors) -> Indices:
    """A number for each article, which is the same for those of one story."""
    needed = np.clip(_crowding(articles) + MARGIN, LEAST_NEEDED, MOST_NEEDED)
    groups = link(articles.divided(needed), threshold=1)
    group_sizes = np.bincount(groups)[groups]
    needed[group_sizes >= LARGE_GROUP] = NEEDED_BY_LARGE_GROUP
    return link(articles.divided(needed), threshold=1, groups=groups)


def _crowding(articles: Vectors) -> Floats:
    """Each article's mean likeness with its NEIGHBOURS. One that it lacks counts as 0."""
    rows = np.arange(len(articles.days))
    sampled = rows[:: math.ceil(len(rows) / SAMPLE_SIZE)]
    sample = articles.take(sampled)
    crowding = np.zeros(len(rows), np.float32)
    for block in np.array_split(rows, math.ceil(len(rows) / ROWS_AT_ONCE)):
        likeness = compare(articles.take(block), sample)
        likeness[block[:, None] == sampled] = 0  # an article is not its own neighbour
        falling = np.sort(likeness, axis=1)[:, ::-1]
        crowding[block] = falling[:, NEIGHBOURS].sum(axis=1) / (NEIGHBOURS.stop - NEIGHBOURS.start)
    return crowding
