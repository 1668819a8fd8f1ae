"""The upright SURF descriptor (Bay, Ess, Tuytelaars and Van Gool, 2008), which OpenCV's wheels leave out."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from locator.vision.arrays import Gray, Points

CELLS = 4  # along each side of the window
SAMPLES = 5  # along each side of a cell, one pixel apart: the paper's scale s is 1
SIDE = CELLS * SAMPLES
SIGMA = 5.0  # of the Gaussian weight. The paper's 3.3 would see a single letter


def _pooling() -> NDArray[np.float32]:
    """The matrix that takes a window's SIDE x SIDE responses to its cells' weighted sums."""
    weights = np.exp(-((np.arange(SIDE) - (SIDE - 1) / 2) ** 2) / (2 * SIGMA**2))
    along = np.repeat(np.eye(CELLS), SAMPLES, axis=0) * weights[:, None]
    return np.kron(along, along).astype(np.float32)


def haar_responses(image: Gray) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Right minus left half, and lower minus upper half, of the 2 x 2 box whose top left is each pixel."""
    sums = cv2.integral(image)  # wraps round on a large image, which the differences undo
    columns, rows = sums[2:] - sums[:-2], sums[:, 2:] - sums[:, :-2]
    dx = columns[:, 2:] - 2 * columns[:, 1:-1] + columns[:, :-2]
    dy = rows[2:] - 2 * rows[1:-1] + rows[:-2]
    return dx.astype(np.int16), dy.astype(np.int16)


def describe(image: Gray, points: Points) -> NDArray[np.float32]:
    """n x 64 values of unit length: for each of 4 x 4 cells, the sums of dx, dy, |dx| and |dy|.

    The points must stand 11 pixels inside the image. A flat window gives zeros.
    """
    tops, lefts = points[:, 1] - SIDE // 2, points[:, 0] - SIDE // 2
    dx, dy = (
        sliding_window_view(response, (SIDE, SIDE))[tops, lefts].reshape(-1, SIDE**2).astype(np.float32)
        for response in haar_responses(image)
    )
    pooling = _pooling()
    values = np.stack([each @ pooling for each in (dx, dy, np.abs(dx), np.abs(dy))], axis=2).reshape(-1, 4 * CELLS**2)
    unit: NDArray[np.float32] = values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-6)
    return unit
