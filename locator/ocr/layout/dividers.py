"""The rules and the edges of cards that part a page's teasers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from locator.model.geometry import Box
from locator.model.image import Image
from locator.ocr.layout.nearby import BoxIndex
from locator.vision.arrays import gray

FAINT = 5  # gray levels between the two sides of the palest edge
MIN_LENGTH = 40  # pixels
MAX_THICKNESS = 6


class Divider(NamedTuple):
    """A straight edge that runs across or down."""

    box: Box
    contrast: int  # gray levels


def find_dividers(image: Image, known: Iterable[Box]) -> list[Divider]:
    """The straight edges outside the `known` boxes, which are those of text and pictures.

    >>> page = np.full((100, 300, 3), 255, np.uint8)
    >>> page[50, 20:220] = 215
    >>> find_dividers(page, known=[])
    [Divider(box=Box(x=20, y=50, width=200, height=2), contrast=40)]
    """
    shades = gray(image)
    is_free = np.ones(shades.shape, np.uint8)
    for box in known:
        is_free[box.grown(2, 2).slices] = 0
    found = []
    for axis, shape in enumerate([(1, MIN_LENGTH + 1), (MIN_LENGTH + 1, 1)]):
        steps = cv2.absdiff(shades, np.roll(shades, 1, axis)) * is_free
        straight = cv2.morphologyEx((steps >= FAINT).astype(np.uint8), cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for outline in cv2.findContours(straight, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            box = Box(*cv2.boundingRect(outline))
            if min(box.width, box.height) <= MAX_THICKNESS < max(box.width, box.height):
                found.append(Divider(box, int(np.median(steps[box.slices].max(axis=axis)))))
    return found


class Dividers:
    """Tells how clearly a gap is crossed by one of a page's dividers."""

    def __init__(self, dividers: Sequence[Divider]) -> None:
        self._dividers = dividers
        self._index = BoxIndex([each.box for each in dividers])

    def across(self, gap: Box) -> int:
        """The contrast of the clearest one that runs along most of the gap's width; 0 if none does."""
        return max((contrast for part, contrast in self._inside(gap) if part.width > gap.width / 2), default=0)

    def down(self, gap: Box) -> int:
        """The same along its height."""
        return max((contrast for part, contrast in self._inside(gap) if part.height > gap.height / 2), default=0)

    def _inside(self, gap: Box) -> list[Divider]:
        near = (self._dividers[each] for each in self._index.near(gap))
        return [Divider(part, contrast) for box, contrast in near if (part := box.intersection(gap))]
