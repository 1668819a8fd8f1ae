"""Where a screenshot has text that was not read for sure, or is too blurred or too pale even to be detected."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.results import TextPlace
from locator.ocr.layout.ink import crop
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.layout.page_layout import Layout
from locator.vision.arrays import gray, shrunk

CELL = 4  # pixels; at this coarseness the letters of a word run together
FAINT = 2  # gray levels by which a cell with ink differs from the one before it, as plain paper and rules do not
WORD = (3, 11)  # the least height and width of a smudge, in cells
SPACE = (1, 5)  # the same for the gaps that are bridged


def unread_places(layout: Layout, headlines: Sequence[Box]) -> list[TextPlace]:
    """The places of such text, outside the `headlines` that were found."""
    index = BoxIndex(headlines)
    unsure = (line.look for line in layout.lines if line.is_unsure and line.look.is_long)
    places = [TextPlace(look.box, round(look.size)) for look in unsure if not index.near(Box(*look.box.centre, 0, 0))]
    return places + [TextPlace(box, None) for box in layout.smudges]


def find_smudges(image: Image, known: Iterable[Box]) -> list[Box]:
    """The boxes of word-like ink outside all the `known` boxes.

    >>> page = np.full((200, 400, 3), 255, np.uint8)
    >>> page[40:56, 40:200:8] = page[120:136, 40:200:8] = 230
    >>> find_smudges(page, known=[Box(40, 120, 160, 16)])
    [Box(x=40, y=40, width=160, height=16)]
    """
    cells = shrunk(gray(image), CELL, CELL)
    steps = np.diff(cells.astype(np.int16), axis=1, prepend=cells[:, :1])
    is_inked = (np.abs(steps) >= FAINT).astype(np.uint8)
    for box in known:
        crop(is_inked, box.grown(CELL, CELL).scaled(1 / CELL))[:] = 0
    words = cv2.morphologyEx(is_inked, cv2.MORPH_CLOSE, np.ones(SPACE, np.uint8))
    solid = cv2.morphologyEx(words, cv2.MORPH_OPEN, np.ones(WORD, np.uint8))
    bounds = cv2.connectedComponentsWithStats(solid)[2][1:, :4]
    return [Box(*each).scaled(CELL).rounded() for each in bounds.tolist()]
