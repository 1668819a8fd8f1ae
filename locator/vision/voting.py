"""From matched points to places: every match votes for the shift that would explain it.

Headlines repeat their letters, so most matches are wrong and a ratio test would throw the right ones away with them.
Wrong matches scatter; the right ones agree.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np

from locator.vision.arrays import Gray, Points

Position = tuple[int, int]  # x, y of a template's top-left pixel on the page

MOST_PLACES = 24
RIVAL_SHARE = 0.4  # of the winner's votes, for another place to be worth a look
_ROW = 1 << 20  # packs a shift into one integer


class Finder(Protocol):
    """One page, prepared for many searches."""

    slack: int  # pixels by which a proposal may be off

    def find(self, template: Gray) -> list[Position]:
        """Where `template` may stand, likeliest first. These are proposals: `verify` judges them."""


class PointFinder(ABC):
    """A finder that matches keypoints."""

    slack = 0
    quorum = 2  # votes; chance brings fewer together

    @abstractmethod
    def match(self, template: Gray) -> tuple[Points, Points]:
        """Points of the template, and for each a point of the page that looks like it. A point may recur."""

    def find(self, template: Gray) -> list[Position]:
        ours, theirs = self.match(template)
        return vote(theirs - ours, self.slack, self.quorum)


def vote(shifts: Points, slack: int, quorum: int) -> list[Position]:
    """The shifts that most of `shifts` agree on to within `slack` pixels, best first."""
    if not len(shifts):
        return []
    packed = shifts[:, 1].astype(np.int64) * _ROW + shifts[:, 0]
    places, first, exact = np.unique(packed, return_index=True, return_counts=True)
    running = np.concatenate([[0], np.cumsum(exact)])
    rows = places + _ROW * np.arange(-slack, slack + 1)[:, None]
    votes = (
        running[np.searchsorted(places, rows + slack, "right")] - running[np.searchsorted(places, rows - slack)]
    ).sum(0)
    rivals = np.flatnonzero(votes >= max(quorum, RIVAL_SHARE * votes.max()))
    winners: list[Position] = []
    for x, y in shifts[first[rivals[np.lexsort((-exact[rivals], -votes[rivals]))]]].tolist():
        if all(max(abs(x - other_x), abs(y - other_y)) > 2 * slack for other_x, other_y in winners):
            winners.append((x, y))
            if len(winners) == MOST_PLACES:
                break
    return winners
