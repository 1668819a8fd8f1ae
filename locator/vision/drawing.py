"""A picture of one search, for people who want to see why it came out as it did."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.model.geometry import Box
from locator.vision.arrays import Gray
from locator.vision.patch import Patch
from locator.vision.votes import Index, PointIndex

GREEN, RED, PAPER = (60, 170, 0), (40, 40, 220), 200
MOST_LINES = 24  # for one patch
AROUND = 60  # pixels of the page shown round the box


def draw_matches(page: Gray, index: Index, patches: Sequence[Patch], box: Box, *, found: bool) -> NDArray[np.uint8]:
    """The template above, the page round `box` below, and a line for each match that agrees. BGR.

    The box is green if it was `found`, and red if it is only the best of the refused places.
    """
    left, top = (max(0, round(each) - AROUND) for each in (box.x, box.y))
    crop = page[top : max(0, round(box.bottom) + AROUND), left : max(0, round(box.right) + AROUND)]
    below = round(box.height) + 2 * AROUND
    canvas = np.full((below + len(crop), round(box.width) + 2 * AROUND + 1), PAPER, np.uint8)
    canvas[below:, : crop.shape[1]] = crop
    corners = [(round(patch.x) + AROUND, round(patch.y) + AROUND) for patch in patches]
    for patch, (x, y) in zip(patches, corners, strict=True):
        canvas[y : y + patch.pixels.shape[0], x : x + patch.pixels.shape[1]] = patch.pixels
    drawing = cv2.cvtColor(canvas, cv2.COLOR_GRAY2BGR)
    colour = GREEN if found else RED
    cv2.rectangle(drawing, [round(each) for each in box.moved(-left, below - top)], colour, 2)
    if isinstance(index, PointIndex):
        for patch, corner in zip(patches, corners, strict=True):
            ours, theirs = index.pairs(patch.pixels)
            agree = np.abs(theirs - ours - (box.x + patch.x, box.y + patch.y)).max(axis=1) <= index.slack + 1
            lines = np.stack([ours[agree] + corner, theirs[agree] + (-left, below - top)], axis=1)
            for start, end in lines[:: 1 + len(lines) // MOST_LINES].tolist():
                cv2.line(drawing, start, end, colour, 1, cv2.LINE_AA)
    return np.asarray(drawing, np.uint8)
