"""What is searched for: the pixels of a teaser's headline and picture, and how the two stand to each other."""

from __future__ import annotations

from typing import NamedTuple

import cv2

from locator.vision.arrays import Gray
from locator.vision.keypoints import FAINT, corners

MARGIN = 4  # pixels kept round the outermost corners


class Patch(NamedTuple):
    """A rendered headline or picture. `x, y` is its top-left pixel, from the top left of the teaser's box."""

    pixels: Gray
    x: float
    y: float


def trim(patch: Patch) -> Patch | None:
    """`patch` without its blank borders: the bounding box of its FAST corners and a margin. None if it is flat."""
    points = corners(patch.pixels, FAINT)
    if not len(points):
        return None
    x, y, width, height = cv2.boundingRect(points)
    left, top = max(x - MARGIN, 0), max(y - MARGIN, 0)
    return Patch(patch.pixels[top : y + height + MARGIN, left : x + width + MARGIN], patch.x + left, patch.y + top)
