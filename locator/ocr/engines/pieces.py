"""Cut a screenshot along its gutters, so that bare paper costs nothing and an unchanged column is known again."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.model.geometry import Box
from locator.model.image import Image

EDGE = 18  # gray levels between neighbouring pixels, at the edge of the palest letter
ROW_GUTTER, COLUMN_GUTTER = 9, 16  # pixels without detail
WIDE_GUTTER = 80  # is worth a cut wherever it is
SMALL_HEIGHT, SMALL_WIDTH = 200, 420  # such a piece is not cut at a narrower one
MAX_ROWS = 900  # a higher piece is cut anyway, which bounds the memory
MARGIN = 7  # pixels of paper round a piece
OVERLAP = 64  # rows that a piece sees past a cut where there was no gutter, so that no line is judged by its half


def pieces(image: Image) -> list[tuple[Box, Box]]:
    """The parts that may hold text, each with the window round it that the detector is to see.

    >>> page = np.full((400, 900, 3), 255, np.uint8)
    >>> page[40:60, 40:200:4] = page[300:320, 600:800:4] = 0
    >>> [tuple(part) for part, _ in pieces(page)]
    [(33, 33, 171, 35), (593, 293, 211, 35)]
    """
    gray = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    padded = np.pad(gray, (1, 0), "edge")
    across, down = (cv2.absdiff(gray, before) > EDGE for before in (padded[1:, :-1], padded[:-1, 1:]))
    near = np.ones((2, 2), np.uint8)
    has_detail = (cv2.dilate(across.view(np.uint8), near) > 0) & down  # as a rule or the edge of a card has not
    whole, found = Box(0, 0, *gray.shape[::-1]), []
    for box in _cut(has_detail, whole):
        piece = box.grown(MARGIN, MARGIN).intersection(whole) or box
        rows = np.linspace(piece.y, piece.bottom, 2 + int(piece.height) // MAX_ROWS).astype(int).tolist()
        parts = (Box.from_edges(piece.x, top, piece.right, bottom) for top, bottom in pairwise(rows))
        found += [(part, part.grown(0, OVERLAP).intersection(piece) or part) for part in parts]
    return found


def _cut(has_detail: NDArray[np.bool_], box: Box) -> Iterator[Box]:
    area = has_detail[box.slices]
    rows = _stretches(area.any(axis=1), ROW_GUTTER, SMALL_HEIGHT)
    is_low = sum(bottom - top for top, bottom in rows) < SMALL_HEIGHT / 2  # then a gap may be a space between words
    columns = _stretches(area.any(axis=0), WIDE_GUTTER if is_low else COLUMN_GUTTER, SMALL_WIDTH)
    if len(rows) > 1:
        parts = [Box(box.x, box.y + top, box.width, bottom - top) for top, bottom in rows]
    else:
        parts = [Box.from_edges(a, c, b, d).moved(box.x, box.y) for a, b in columns for c, d in rows]
    for part in parts:
        yield from _cut(has_detail, part) if len(parts) > 1 else [part]


def _stretches(has_detail: NDArray[np.bool_], gutter: int, small: int) -> list[tuple[int, int]]:
    places = np.flatnonzero(has_detail)
    found: list[tuple[int, int]] = []
    for run in np.split(places, np.flatnonzero(np.diff(places) > gutter) + 1) if len(places) else ():
        start = int(run[0])
        if found and run[-1] - found[-1][0] < small and start - found[-1][1] < WIDE_GUTTER:
            start, _ = found.pop()
        found.append((start, int(run[-1]) + 1))
    return found
