"""From pairs of like points to places: every pair votes for the shift that would explain it.

Headlines repeat their letters, so most pairs are wrong and a ratio test would throw the right ones away with them.
Wrong pairs scatter; the right ones agree.
"""

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from locator.vision.arrays import Gray, Points

Position = tuple[int, int]  # x, y of a template's top-left pixel on the page

MOST_PLACES = 24  # proposals for one template; each costs a comparison
RIVAL_SHARE = 0.4  # of the winner's votes, for another place to be worth a look
_ROW = 1 << 20  # packs a shift into one integer


class Index(Protocol):
    """One screenshot, prepared for many searches."""

    slack: int  # pixels by which a proposal may be off

    def propose(self, template: Gray) -> list[Position]:
        """Where `template` may stand, likeliest first. These are proposals: `comparison` judges them."""


class PointIndex(ABC):
    """An index that matches keypoints."""

    slack = 0
    quorum = 2  # votes; chance brings fewer together

    @abstractmethod
    def pairs(self, template: Gray) -> tuple[Points, Points]:
        """Points of the template, and for each a point of the page that looks like it. A point may recur."""

    def propose(self, template: Gray) -> list[Position]:
        """The shifts on which most pairs of points agree."""
        ours, theirs = self.pairs(template)
        return vote(theirs - ours, self.slack, self.quorum)


def vote(shifts: Points, slack: int, quorum: int) -> list[Position]:
    """The shifts that most of `shifts` agree on to within `slack` pixels, best first.

    A shift needs at least `quorum` votes.

    >>> vote(np.array([(40, 7), (3, 90), (41, 7), (40, 7)]), slack=1, quorum=2)
    [(40, 7)]
    """
    if not len(shifts):
        return []
    packed = shifts[:, 1].astype(np.int64) * _ROW + shifts[:, 0]
    places, first, exact = np.unique(packed, return_index=True, return_counts=True)
    votes = _votes_near(places, exact, slack) if slack else exact
    rivals = np.flatnonzero(votes >= max(quorum, RIVAL_SHARE * votes.max()))
    best_first = rivals[np.lexsort((-exact[rivals], -votes[rivals]))]
    return distinct_places(shifts[first[best_first]], slack, MOST_PLACES)


def _votes_near(places: NDArray[np.int64], exact: NDArray[np.intp], slack: int) -> NDArray[np.intp]:
    """For each of the sorted, packed `places`, the sum of the `exact` votes within `slack` of it."""
    running = np.concatenate([[0], np.cumsum(exact)])
    rows = places + _ROW * np.arange(-slack, slack + 1)[:, None]
    starts, stops = np.searchsorted(places, rows - slack), np.searchsorted(places, rows + slack, "right")
    return np.asarray((running[stops] - running[starts]).sum(axis=0), np.intp)


def distinct_places(places: Points, slack: int, most: int) -> list[Position]:
    """The first `most` of `places`, without those that may be an earlier one, since each is off by up to `slack`.

    >>> distinct_places(np.array([(40, 7), (42, 8), (3, 90)]), slack=1, most=5)
    [(40, 7), (3, 90)]
    """
    kept: list[Position] = []
    for x, y in places.tolist():
        if all(max(abs(x - other_x), abs(y - other_y)) > 2 * slack for other_x, other_y in kept):
            kept.append((x, y))
            if len(kept) == most:
                break
    return kept
