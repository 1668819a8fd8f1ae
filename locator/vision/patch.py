"""What is searched for: the pixels of a teaser's headline and picture, and how the two stand to each other."""

from typing import NamedTuple

import cv2

from locator.model.geometry import Box
from locator.vision.arrays import Gray
from locator.vision.keypoints import FAINT, corners

MARGIN = 4  # pixels kept round the outermost corners


class Patch(NamedTuple):
    """A rendered headline or picture. `x, y` is its top-left pixel, from the top left of the teaser's box."""

    pixels: Gray
    x: float
    y: float
    font: str = ""  # of a headline: equal for headlines in the same typeface
    clear: Box | None = None  # of a headline: the blank after its last word, from the same origin
    hole: Box | None = None  # what the page may show otherwise: an ellipsis, or the headline over a picture


def trim(patch: Patch) -> Patch | None:
    """`patch` without its blank borders: the bounding box of its FAST corners and a margin. None if it is flat."""
    points = corners(patch.pixels, FAINT)
    if not len(points):
        return None
    x, y, width, height = cv2.boundingRect(points)
    left, top = max(x - MARGIN, 0), max(y - MARGIN, 0)
    pixels = patch.pixels[top : y + height + MARGIN, left : x + width + MARGIN]
    return patch._replace(pixels=pixels, x=patch.x + left, y=patch.y + top)
