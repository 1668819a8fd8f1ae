"""FAST corners (Rosten and Drummond, 2006): the one detector behind every search."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

Gray = NDArray[np.uint8]  # height x width
Points = NDArray[np.int32]  # n x 2: x, y


def corners(image: Gray, threshold: int) -> tuple[Points, NDArray[np.float32]]:
    """The FAST corners of `image` in raster order, and the contrast of each in gray levels."""
    found = cv2.FastFeatureDetector.create(threshold).detect(image)
    if not found:
        return np.empty((0, 2), np.int32), np.empty(0, np.float32)
    strengths = np.fromiter((point.response for point in found), np.float32, len(found))
    return np.asarray(cv2.KeyPoint.convert(found), np.int32), strengths
