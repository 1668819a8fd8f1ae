"""The kinds of array that the search passes round, and plain operations on them."""

import cv2
import numpy as np
from numpy.typing import NDArray

Gray = NDArray[np.uint8]  # height x width
Floats = NDArray[np.float32]
Points = NDArray[np.int32]  # n x 2: x, y


def gray(image: NDArray[np.uint8]) -> Gray:
    """A BGR image without its colours."""
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)


def shrunk(image: Gray, across: int, down: int) -> Gray:
    """The means of blocks of `across` x `down` pixels. Leftover columns and rows are dropped.

    >>> shrunk(np.array([[0, 10, 20, 40, 99]], np.uint8), across=2, down=1).tolist()
    [[5, 30]]
    """
    width, height = max(1, image.shape[1] // across), max(1, image.shape[0] // down)
    whole = image[: height * down, : width * across]
    return np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def at_page_scale(image: Gray, scale: float) -> Gray:
    """`image`, which has `scale` pixels for each of the page's, with one for each."""
    if scale == 1:
        return image
    if min(image.shape) < scale:
        return image[:1, :1]
    method = cv2.INTER_AREA if scale > 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(image, None, fx=1 / scale, fy=1 / scale, interpolation=method), np.uint8)
