"""Find the advertising banners that run across a page. Their slogans look just like headlines."""

import cv2
import numpy as np

from locator.model.geometry import Box
from locator.model.image import Image

SIZES = ((970, 250), (970, 90), (728, 90))  # the industry's standard billboard and leaderboards
SLACK = 8  # pixels; JPEG smears an edge over this many
NOISE = 24  # levels by which plain paper varies in a JPEG
SOLID = 0.8  # of a banner's pixels differ from the paper. A row of teasers leaves more of it bare
SCROLL_BAR = 20  # pixels at either side, which are not part of the page


def find_banners(image: Image) -> list[Box]:
    """The solid rectangles of a standard size that have only plain paper above, below and beside them."""
    if image.shape[1] < min(width for width, _ in SIZES) + 2 * SCROLL_BAR:
        return []
    page = cv2.cvtColor(image[:, SCROLL_BAR:-SCROLL_BAR], cv2.COLOR_BGR2GRAY)
    has_content = np.ptp(page, axis=1) > NOISE
    tops_and_bottoms = np.flatnonzero(np.diff(has_content, prepend=False, append=False)).reshape(-1, 2)
    banners = []
    for top, bottom in tops_and_bottoms.tolist():
        widths = [width for width, height in SIZES if abs(bottom - top - height) <= SLACK]
        if not widths:
            continue
        band = page[top:bottom].astype(np.int16)
        differs = np.abs(band - band[:, :1]) > NOISE
        x, _, found_width, _ = cv2.boundingRect(differs.view(np.uint8))
        has_standard_size = any(abs(found_width - width) <= SLACK for width in widths)
        if has_standard_size and differs[:, x : x + found_width].mean() >= SOLID:
            banners.append(Box(x + SCROLL_BAR, top, found_width, bottom - top))
    return banners
