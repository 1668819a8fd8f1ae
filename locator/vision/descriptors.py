"""SIFT, SURF, BRIEF and BRISK, each upright and about 16 pixels across.

A page is never rotated, and the usual 40 to 60 pixels would reach past a one-line headline into neighbours that its
template lacks. Bits come back as 0 and 1, so that squared Euclidean distance is Hamming distance.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from locator.vision.arrays import Gray, Points
from locator.vision.keypoints import windows

Descriptors = NDArray[np.float32]  # one row a point
Describe = Callable[[Gray, Points], Descriptors]

REACH = 16  # points must stand this far inside the image

SIFT_SIZE = 2.4  # a cell is 1.5 times this
BRIEF_SIDE = 15
BRIEF_BITS = 256
BRIEF_NOISE = 6  # gray levels: blank paper gives zeros, not a compressor's noise
BRISK_SCALE = 0.65

SURF_CELLS = 4  # along each side of the window
SURF_SAMPLES = 5  # along each side of a cell, one pixel apart: the paper's scale s is 1
SURF_SIDE = SURF_CELLS * SURF_SAMPLES
SURF_SIGMA = 5.0  # of the Gaussian weight. The paper's 3.3 would see a single letter


def sift() -> Describe:
    """Lowe, 2004: histograms of gradients in 4 x 4 cells."""
    extractor = cv2.SIFT.create(nOctaveLayers=1, sigma=0.6)
    return lambda image, points: np.asarray(extractor.compute(image, _upright(points, SIFT_SIZE))[1], np.float32)


def brief() -> Describe:
    """Calonder and others, 2010: which of two random pixels is lighter. OpenCV's has a fixed window of 48 pixels."""
    offsets = np.random.default_rng(0).normal(BRIEF_SIDE // 2, BRIEF_SIDE / 4, (2, 2, BRIEF_BITS))
    columns, rows = offsets.round().clip(0, BRIEF_SIDE - 1).astype(int)
    first, second = rows * BRIEF_SIDE + columns

    def describe(image: Gray, points: Points) -> Descriptors:
        pixels = np.ascontiguousarray(windows(image, points, BRIEF_SIDE).reshape(len(points), -1).T, np.int16)
        return np.asarray((pixels[first] > pixels[second] + BRIEF_NOISE).T, np.float32)

    return describe


def brisk() -> Describe:
    """Leutenegger, Chli and Siegwart, 2011: comparisons on rings. With no long pairs, it finds no orientation."""
    radii = [BRISK_SCALE * radius for radius in (0, 2.9, 4.9, 7.4, 10.8)]
    extractor = cv2.xfeatures2d.BRISK.create(radii, [1, 10, 14, 15, 20], dMax=6.8 * BRISK_SCALE, dMin=np.inf)

    def describe(image: Gray, points: Points) -> Descriptors:
        packed = np.asarray(extractor.compute(image, _upright(points, 1))[1], np.uint8)
        return np.unpackbits(packed, axis=1).astype(np.float32)

    return describe


def _upright(points: Points, size: float) -> list[cv2.KeyPoint]:
    return [cv2.KeyPoint(x, y, size, 0) for x, y in points.tolist()]


DESCRIPTORS: dict[str, Callable[[], Describe]] = {
    "sift": sift,
    "surf": lambda: surf,
    "brief": brief,
    "brisk": brisk,
}


def _pooling() -> NDArray[np.float32]:
    """The matrix that takes a window's SURF_SIDE x SURF_SIDE responses to its cells' weighted sums."""
    weights = np.exp(-((np.arange(SURF_SIDE) - (SURF_SIDE - 1) / 2) ** 2) / (2 * SURF_SIGMA**2))
    along = np.repeat(np.eye(SURF_CELLS), SURF_SAMPLES, axis=0) * weights[:, None]
    return np.kron(along, along).astype(np.float32)


def haar_responses(image: Gray) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Right minus left half, and lower minus upper half, of the 2 x 2 box whose top left is each pixel."""
    sums = cv2.integral(image)  # wraps round on a large image, which the differences undo
    columns, rows = sums[2:] - sums[:-2], sums[:, 2:] - sums[:, :-2]
    dx = columns[:, 2:] - 2 * columns[:, 1:-1] + columns[:, :-2]
    dy = rows[2:] - 2 * rows[1:-1] + rows[:-2]
    return dx.astype(np.int16), dy.astype(np.int16)


def surf(image: Gray, points: Points) -> NDArray[np.float32]:
    """Bay, Ess, Tuytelaars and Van Gool, 2008, which OpenCV's wheels leave out.

    64 values of unit length: for each of 4 x 4 cells, the sums of dx, dy, |dx| and |dy|. A flat window gives zeros.
    """
    tops, lefts = points[:, 1] - SURF_SIDE // 2, points[:, 0] - SURF_SIDE // 2
    dx, dy = (
        sliding_window_view(response, (SURF_SIDE, SURF_SIDE))[tops, lefts].reshape(-1, SURF_SIDE**2).astype(np.float32)
        for response in haar_responses(image)
    )
    pooling = _pooling()
    values = np.stack([each @ pooling for each in (dx, dy, np.abs(dx), np.abs(dy))], axis=2).reshape(
        -1, 4 * SURF_CELLS**2
    )
    unit: NDArray[np.float32] = values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-6)
    return unit
