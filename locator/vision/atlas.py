"""All of a page's templates pasted into one indexed image, to ask which of them a screenshot shows."""

from collections.abc import Iterator, Sequence

import numpy as np

from locator.vision.arrays import Gray, Points
from locator.vision.descriptors import brief
from locator.vision.features import FeatureIndex
from locator.vision.patch import Patch, trim

Patches = Sequence[Patch | None]

WIDTH = 2048  # pixels, unless a template is wider
GUTTER = 16  # pixels round each template, so that no descriptor reaches into the next
NEIGHBOURS = 3  # of the atlas's corners, for each corner of the screenshot
CHECKS = 9  # leaves of the tree that are searched for them: few, since there are thousands of corners to spare
CELL = 24  # pixels: at a slightly wrong scale, a template's pairs agree on a shift only this roughly
LEAST_PAIRS = 8  # in one cell; chance brings fewer together
MOST_TEMPLATES = 10  # that are worth checking for one band


class Atlas:
    """Here the roles are swapped: the templates are indexed, and the screenshot is looked up."""

    def __init__(self, patches: Patches) -> None:
        """The patches are laid in rows, the tallest first."""
        trimmed = filter(None, map(trim, filter(None, patches)))
        self._patches = sorted(trimmed, key=lambda patch: -len(patch.pixels))
        padded = [np.pad(patch.pixels, GUTTER, "edge") for patch in self._patches]
        self._width = max([WIDTH, *(each.shape[1] for each in padded)])
        places = []
        x, y, bottom = 0, 0, 1
        for each in padded:
            if x + each.shape[1] > self._width:
                x, y = 0, bottom
            places.append((x, y))
            x, bottom = x + each.shape[1], max(bottom, y + len(each))
        image = np.zeros((bottom, self._width), np.uint8)
        for each, (x, y) in zip(padded, places, strict=True):
            image[y : y + each.shape[0], x : x + each.shape[1]] = each
        self._places = np.array(places)
        self._index = FeatureIndex(image, brief(), NEIGHBOURS, CHECKS)

    def likeliest(self, page: Gray, corners: int) -> Iterator[tuple[Patch, Points, Points]]:
        """The templates with most pairs at about one shift, each with those pairs: its points, and the page's.

        So many of the page's `corners` are looked up.
        """
        theirs, in_atlas = self._index.pairs_of(page, corners)
        if not len(theirs):
            return
        owners = self._owners(in_atlas)
        ours = in_atlas - self._places[owners] - GUTTER
        shifts = theirs - ours
        fullest = _commonest(np.column_stack([owners, shifts // CELL]))
        one_for_each_owner = np.sort(np.unique(fullest[:, 0], return_index=True)[1])
        for owner, *cell in fullest[one_for_each_owner[:MOST_TEMPLATES]]:
            centre = (np.array(cell) + 0.5) * CELL
            near = (owners == owner) & (np.abs(shifts - centre).max(axis=1) <= 1.5 * CELL)
            yield self._patches[owner], ours[near], theirs[near]

    def _owners(self, points: Points) -> Points:
        """The patch that each point lies in. They stand in reading order, so bisection finds it."""
        row_tops = np.unique(self._places[:, 1])
        tops = row_tops[np.searchsorted(row_tops, points[:, 1], "right") - 1]
        after = np.searchsorted(self._places @ (1, self._width), tops * self._width + points[:, 0], "right")
        return np.asarray(after - 1, np.int32)


def _commonest(rows: Points) -> Points:
    """The rows that occur `LEAST_PAIRS` times or more, the commonest first. Packed into numbers, they sort quickly."""
    packed = np.ravel_multi_index(tuple((rows - rows.min(axis=0)).T), np.ptp(rows, axis=0) + 1)
    _, firsts, counts = np.unique(packed, return_index=True, return_counts=True)
    return rows[firsts[np.argsort(-counts)[: np.count_nonzero(counts >= LEAST_PAIRS)]]]
