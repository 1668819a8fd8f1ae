"""How many of a screenshot's pixels make one pixel of its web page, as told by the size of its letters."""

from __future__ import annotations

import cv2
import numpy as np

from locator.model.image import Image

USUAL_LETTER = 8  # the height of a small letter on a page at its own size; Chinese characters reach 15
USUAL_WIDTH = 1366
DENSE_SCREEN = 2000  # an image this wide comes from a dense screen, unless its letters are of the usual size
PHONE_LETTER = 17  # a narrower one with letters this high comes from a phone
PHONE_WIDTH = 360
THUMBNAIL_WIDTH = 1100  # a narrower one with letters under the usual size was shrunk
IN_A_ROW = 8  # this many blots of one height on one baseline are letters
ENOUGH_LETTERS = 200


def zoom_of(image: Image) -> float:
    """1 for an ordinary screenshot, about 2 or 3 for one from a dense screen, and less than 1 for a shrunken one."""
    width = image.shape[1]
    letter = _letter_height(image)
    if width >= DENSE_SCREEN and letter >= 1.5 * USUAL_LETTER:
        return min(width / USUAL_WIDTH, letter / (USUAL_LETTER - 1))
    if letter >= PHONE_LETTER:
        return max(1, min(width / PHONE_WIDTH, letter / (USUAL_LETTER + 1)))
    if width < THUMBNAIL_WIDTH and letter < USUAL_LETTER - 1:
        return max(width / USUAL_WIDTH, letter / USUAL_LETTER)
    return 1


def at_page_size(image: Image, zoom: float) -> Image:
    """The image as it would be with a zoom of 1."""
    if zoom == 1:
        return image
    size = [max(1, round(side / zoom)) for side in image.shape[1::-1]]
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA if zoom > 1 else cv2.INTER_CUBIC), np.uint8)


def _letter_height(image: Image) -> float:
    """The usual height of the first letters on the page. Its top may have nothing but photos and large headlines."""
    rows = 3 * image.shape[1] // 2
    heights: list[int] = []
    for top in range(0, len(image), rows):
        heights += _letter_heights(image[top : top + rows])
        if len(heights) >= ENOUGH_LETTERS:
            break
    return float(np.median(heights)) if heights else USUAL_LETTER


def _letter_heights(image: Image) -> list[int]:
    is_dark = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) < 128
    letters: list[int] = []
    for strokes in (is_dark, ~is_dark):
        _, top, width, height, _ = np.asarray(cv2.connectedComponentsWithStats(strokes.view(np.uint8))[2][1:]).T
        blots = np.column_stack([top, height])[(height >= 4) & (width < 2 * height)]
        rows, counts = np.unique(blots, axis=0, return_counts=True)
        letters += np.repeat(rows[counts >= IN_A_ROW, 1], counts[counts >= IN_A_ROW]).tolist()
    return letters
