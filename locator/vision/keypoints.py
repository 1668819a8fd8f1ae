"""FAST corners (Rosten and Drummond, 2006): the one detector behind every search."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from locator.vision.arrays import Gray, Points

FAINT = 12  # gray levels: an image with no corner of this contrast is flat


def corners(image: Gray, threshold: int) -> Points:
    """The corners of `image` whose contrast is over `threshold` gray levels, in raster order."""
    found = cv2.FastFeatureDetector.create(threshold).detect(image)
    return np.asarray(cv2.KeyPoint.convert(found), np.int32).reshape(-1, 2)


def spread(points: Points, count: int) -> Points:
    """At most `count` of `points`, evenly taken from the list.

    >>> spread(np.arange(10), 5).tolist()
    [0, 2, 4, 6, 8]
    """
    return points if len(points) <= count else points[np.arange(count) * len(points) // count]


def windows(image: Gray, points: Points, side: int) -> NDArray[np.uint8]:
    """The n x side x side pixels round `points`, which must stand `side / 2` inside the image."""
    return sliding_window_view(image, (side, side))[points[:, 1] - side // 2, points[:, 0] - side // 2]
