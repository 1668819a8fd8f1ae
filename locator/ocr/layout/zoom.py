"""How many of a screenshot's pixels make one pixel of its web page, as told by the size of its letters."""

import cv2
import numpy as np

from locator.model.image import Image
from locator.ocr.engines.detection import find_lines
from locator.ocr.layout.picture_boxes import PLAIN

USUAL_LETTER = 8  # the height of a small letter on a page at its own size; Chinese characters reach 15
USUAL_WIDTH = 1366
DENSE_SCREEN = 2000  # an image this wide comes from a dense screen, unless its letters are of the usual size
UPRIGHT = 1.3  # a narrower one that is this many times as high as wide may come from a phone
LARGE_LETTER = 24  # and so may one with letters this high
PHONE_TYPE = 26  # it does if even its small type has this size
PHONE_PRINT = 20  # and its small print this
SMALL_TYPE = 16  # the size of small type on a page at its own size
ENOUGH_LINES = 24  # to tell these sizes
MAX_GLANCES = 3
MIN_ROWS = 50  # of a part of the image that is worth a glance
PHONE_WIDTH = 360
THUMBNAIL_WIDTH = 1100  # a narrower one with letters under the usual size was shrunk
IN_A_ROW = 8  # this many blots of one height on one baseline are letters


def zoom_of(image: Image) -> float:
    """1 for an ordinary screenshot, about 2 or 3 for one from a dense screen, and less than 1 for a shrunken one."""
    height, width = image.shape[:2]
    letter = _letter_height(image[: 3 * width // 2])
    if width >= DENSE_SCREEN and letter >= 1.5 * USUAL_LETTER:
        return min(width / USUAL_WIDTH, letter / (USUAL_LETTER - 1))
    may_be_from_phone = height >= UPRIGHT * width or letter >= LARGE_LETTER
    if may_be_from_phone and (sizes := _font_sizes(image)):
        small_print, small_type = np.percentile(sizes, [10, 25]).tolist()
        if small_print >= PHONE_PRINT and small_type >= PHONE_TYPE:
            return max(1, min(width / PHONE_WIDTH, float(small_type) / SMALL_TYPE))
    if width < THUMBNAIL_WIDTH and letter < USUAL_LETTER - 1:
        return max(width / USUAL_WIDTH, letter / USUAL_LETTER)
    return 1


def at_page_size(image: Image, zoom: float) -> Image:
    """The image as it would be with a zoom of 1."""
    if zoom == 1:
        return image
    size = [max(1, round(side / zoom)) for side in image.shape[1::-1]]
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA if zoom > 1 else cv2.INTER_CUBIC), np.uint8)


def _font_sizes(image: Image) -> list[float]:
    """Those of the first lines. They take longer to measure than `_letter_height`, but hold in every script."""
    rows = image.shape[1]
    sizes: list[float] = []
    for top in range(0, min(len(image) - MIN_ROWS, MAX_GLANCES * rows), rows):
        sizes += [look.size for look in find_lines(image[top : top + rows]) if look.is_long and look.plain >= PLAIN]
        if len(sizes) >= ENOUGH_LINES:
            break
    return sizes


def _letter_height(image: Image) -> float:
    is_dark = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) < 128
    letters: list[int] = []
    for strokes in (is_dark, ~is_dark):
        _, top, width, height, _ = np.asarray(cv2.connectedComponentsWithStats(strokes.view(np.uint8))[2][1:]).T
        blots = np.column_stack([top, height])[(height >= 4) & (width < 2 * height)]
        rows, counts = np.unique(blots, axis=0, return_counts=True)
        letters += np.repeat(rows[counts >= IN_A_ROW, 1], counts[counts >= IN_A_ROW]).tolist()
    return float(np.median(letters)) if letters else USUAL_LETTER
