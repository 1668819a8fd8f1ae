"""The quickest index: the binarised pixels round each corner are its key in a sorted table.

Keys are exact, so they serve only where page and template come from one renderer, without loss.
"""

import numpy as np
from numpy.typing import NDArray

from locator.vision.arrays import Gray, Points
from locator.vision.keypoints import corners, spread, windows
from locator.vision.votes import PointIndex

CONTRAST = 30  # gray levels; print has more, and most of a photograph less
SIDE = 7  # pixels; the largest odd square whose bits fit in one 64-bit key
LOOKED_UP = 100  # corners of a template
VOTES = 300  # the rarest keys vote until there are this many votes
KEYS_FOR_A_VOTE = 200  # on a very long page even a rare key recurs, so more votes are taken


class KeyIndex(PointIndex):
    """The page's corners, sorted by their keys."""

    def __init__(self, page: Gray) -> None:
        points = corners(page, CONTRAST)
        keys = _keys(page, points)
        order = np.argsort(keys)
        self._keys, self._points = keys[order], points[order]

    def pairs(self, template: Gray) -> tuple[Points, Points]:
        """The template's corners with the rarest keys, each with every corner of the page that has its key."""
        points = spread(corners(template, CONTRAST), LOOKED_UP)
        keys = _keys(template, points)
        starts = np.searchsorted(self._keys, keys)
        counts = np.searchsorted(self._keys, keys, "right") - starts
        rarest = np.argsort(counts)
        rarest = rarest[np.cumsum(counts[rarest]) <= max(VOTES, len(self._keys) // KEYS_FOR_A_VOTE)]
        starts, counts = starts[rarest], counts[rarest]
        # The ranges of `counts` rows from `starts` on, end to end.
        rows = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        return np.repeat(points[rarest], counts, axis=0), self._points[rows]


def _keys(image: Gray, points: Points) -> NDArray[np.uint64]:
    """One bit for each pixel round a point: is it lighter than the mean of them all?"""
    if not len(points):
        return np.empty(0, np.uint64)
    pixels = windows(image, points, SIDE).reshape(len(points), -1)
    means = (pixels.sum(axis=1, dtype=np.uint16) // SIDE**2).astype(np.uint8)
    bits = np.zeros((len(points), 64), bool)
    np.greater(pixels, means[:, None], out=bits[:, : SIDE**2])
    return np.packbits(bits).view(np.uint64)
