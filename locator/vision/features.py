"""The tolerant index: descriptors on the page's FAST corners, computed once and kept in a k-d tree."""

from collections.abc import Iterator

import cv2
import numpy as np

from locator.vision.arrays import Gray, Points, shrunk
from locator.vision.descriptors import REACH, Describe, Descriptors
from locator.vision.keypoints import corners, spread
from locator.vision.votes import PointIndex

SQUEEZE = 2  # images are narrowed by this, so that a square window holds several letters and only one line
SMOOTHING = 0.8  # pixels of blur, which even out compression and resampling
CONTRAST = 14  # gray levels; low, since narrowing and blurring soften the corners
AXES_SAMPLE = 3000  # corners from which the principal components are learnt
LOOKED_UP = 40  # corners of a template
NEIGHBOURS = 12  # a letter recurs all over a page, so the right corner is seldom the very nearest
STRIP = 512  # rows described at a time, which bounds the memory
AXES = 24  # principal components kept: a k-d tree needs few
CHECKS = 96  # leaves of the tree that are searched for them
_KD_TREE = 1  # FLANN_INDEX_KDTREE, which OpenCV does not export


class FeatureIndex(PointIndex):
    """Forgives compression and resizing, since near descriptors count and not only equal ones."""

    slack = 2
    quorum = 4

    def __init__(self, page: Gray, describe: Describe, neighbours: int = NEIGHBOURS, checks: int = CHECKS) -> None:
        """Each corner that is looked up is paired with so many `neighbours` among the page's."""
        self._describe, self._neighbours, self._checks = describe, neighbours, checks
        image = _prepared(page)
        self._points = _corners(image, CONTRAST)
        self._tree = None
        if len(self._points) <= max(AXES, neighbours):
            return
        sample = np.concatenate(list(self._in_strips(image, spread(self._points, AXES_SAMPLE))))
        self._axes = np.linalg.eigh(np.cov(sample.T))[1][:, -AXES:].astype(np.float32)
        self._vectors = np.concatenate([each @ self._axes for each in self._in_strips(image, self._points)])
        cv2.setRNGSeed(0)  # the same trees, and so the same answers, in every run
        self._tree = cv2.flann.Index(self._vectors, {"algorithm": _KD_TREE, "trees": 2})

    def pairs(self, template: Gray) -> tuple[Points, Points]:
        """Corners of the template, each with the page's corners whose descriptors are nearest."""
        # Corners depend on which columns the squeeze pairs up, so ask with each pairing.
        found = [self.pairs_of(template, LOOKED_UP // SQUEEZE, phase) for phase in range(SQUEEZE)]
        return np.concatenate([ours for ours, _ in found]), np.concatenate([theirs for _, theirs in found])

    def pairs_of(self, template: Gray, count: int, phase: int = 0) -> tuple[Points, Points]:
        """The pairs for at most `count` corners of the template, which is squeezed from its column `phase` on."""
        image = _prepared(template[:, phase:])
        points = _corners(image, 2 * CONTRAST)
        points = spread(points if len(points) >= count else _corners(image, CONTRAST), count)
        if self._tree is None or not len(points):
            return points[:0], points[:0]
        vectors = self._describe(image, points) @ self._axes
        nearest, _ = self._tree.knnSearch(vectors, self._neighbours, params={"checks": self._checks})
        ours, theirs = np.repeat(points, self._neighbours, axis=0), self._points[np.asarray(nearest, np.intp).ravel()]
        stretch = np.array([SQUEEZE, 1], np.int32)
        return (ours - REACH) * stretch + np.array([phase, 0], np.int32), (theirs - REACH) * stretch

    def _in_strips(self, image: Gray, points: Points) -> Iterator[Descriptors]:
        for group in np.split(points, np.flatnonzero(np.diff(points[:, 1] // STRIP)) + 1):
            top, bottom = group[0, 1] - REACH, group[-1, 1] + REACH + 1
            yield self._describe(image[top:bottom], group - np.array([0, top], np.int32))


def _prepared(image: Gray) -> Gray:
    """Narrowed, smoothed, and with a border wide enough to describe any of its pixels."""
    smooth = cv2.GaussianBlur(shrunk(image, SQUEEZE, 1), (5, 5), SMOOTHING)
    return np.asarray(cv2.copyMakeBorder(smooth, REACH, REACH, REACH, REACH, cv2.BORDER_REPLICATE), np.uint8)


def _corners(prepared: Gray, contrast: int) -> Points:
    return corners(prepared[REACH:-REACH, REACH:-REACH], contrast) + REACH
