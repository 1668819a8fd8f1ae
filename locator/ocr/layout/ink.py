"""How a line of text looks: its exact box, and the size, weight and colour of its type."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.model.geometry import Box
from locator.model.image import Image

Colour = tuple[int, int, int]  # blue, green, red
Ink = NDArray[np.float32]  # for each pixel, from 0 (paper) to 1 (a full stroke)

REACH = 1.0  # how far letters stand out from the line's spine, in heights of the spine
MIN_CONTRAST = 24  # gray levels between ink and paper
STROKE = 0.5  # a pixel with this much ink is part of a letter
RULE = 0.85  # a row with ink along this share of its length is an underline or a border
HANGING = 0.2  # unless the rows from it down to the spine all have this much
COLUMN_GAP = 1.25  # a gap of this many line heights is wider than any space between words
ASCENT = 0.74  # the height of capitals and of letters such as "d", as a share of the font size
LONG = 6  # line heights
PLAIN_PAPER = 14  # gray levels by which a plain background varies in a JPEG
LUMA = (0.11, 0.59, 0.3)  # what blue, green and red add to brightness, which a JPEG keeps better than colour


class Look(NamedTuple):
    box: Box  # round the ink
    baseline: float  # the y on which the letters stand
    size: float  # the font size, in pixels
    body: float  # the height of the densest band, as a share of the size: about 0.5 for small letters, 0.7 for capitals
    stroke: float  # the width of a stroke, in pixels
    colour: Colour
    paper: Colour
    plain: float  # the share of the surroundings that has the paper's colour: low on a photo
    underlined: bool

    @property
    def is_long(self) -> bool:
        """Whether it has a few words, unlike an icon or a scrap of a photo that was taken for text."""
        return self.box.width > LONG * self.box.height

    def is_like(self, other: Look, tolerance: float = 0.2) -> bool:
        """Whether the two have about the same size and weight."""
        return max(abs(math.log(self.size / other.size)), abs(math.log(self.stroke / other.stroke))) < tolerance


def looks(image: Image, spine: Box) -> list[Look]:
    """Measure the text along a spine that the detector marked. A wide gap in it, as between columns, splits it."""
    margin = REACH * spine.height + 2
    window = clipped(spine.x - margin, spine.y - margin, spine.right + margin, spine.bottom + margin, image)
    ink = _ink(crop(image, window), spine.moved(-window.x, -window.y))
    if ink is None:
        return []
    middle = int(spine.centre[1] - window.y)
    inked = (ink > STROKE / 2).mean(axis=1)
    is_rule = inked > RULE
    is_rule &= window.width > 3 * window.height  # one big letter may fill a row too
    for row in np.flatnonzero(is_rule[:middle]):  # Devanagari's letters hang from a bar
        is_rule[row] = inked[row:middle].min() < HANGING
    ink[is_rule] = 0
    top, bottom = _rows(ink, middle)
    underlined = bool(is_rule[middle : bottom + 3].any())
    _erase_neighbours(ink, top, bottom, int(margin))
    found = []
    for left, right in _runs(ink, top, bottom):
        first, last = _rows(ink[:, left:right], middle)
        if last - first >= 4 and right - left >= 4:
            box = Box.from_edges(left, first, right, last)
            found.append(_look(image, crop(ink, box), box.moved(window.x, window.y), underlined))
    return found


def colour_of(image: Image, box: Box, paper: Colour) -> Colour:
    """The colour of the strokes in `box`: that of the pixels which differ most from the paper."""
    pixels = crop(image, box).reshape(-1, 3)
    distances = np.abs(pixels - np.array(paper, np.float32)).sum(axis=1)
    return _as_colour(pixels[distances >= np.percentile(distances, 92)].mean(axis=0))


def contrast(first: Colour, second: Colour) -> float:
    """How far two colours are apart, from 0 to 255."""
    return max(abs(a - b) for a, b in zip(first, second, strict=True))


def hue_contrast(first: Colour, second: Colour) -> float:
    """The same, leaving brightness aside: thin strokes come out paler than thick ones of the same colour."""
    differences = [a - b for a, b in zip(first, second, strict=True)]
    return max(differences) - min(differences)


def crop(array: NDArray[np.generic], box: Box) -> NDArray:  # type: ignore[type-arg]
    """The part of an image that lies in `box`."""
    left, top, right, bottom = (max(0, round(edge)) for edge in box.edges)
    return array[top:bottom, left:right]


def clipped(left: float, top: float, right: float, bottom: float, image: Image) -> Box:
    """The box with these edges, in whole pixels and cut to the image."""
    height, width = image.shape[:2]
    return Box.from_edges(max(0, left), max(0, top), min(width, right), min(height, bottom)).rounded()


def _ink(window: Image, spine: Box) -> Ink | None:
    gray = cv2.cvtColor(window, cv2.COLOR_BGR2GRAY).astype(np.float32)
    around = Box(spine.x, spine.y - spine.height / 2, spine.width, 2 * spine.height)
    rim = np.concatenate([gray[0], gray[-1], crop(gray, around).ravel()[::3]])
    paper = float(np.median(rim))
    darkest, lightest = np.percentile(crop(gray, spine), [3, 97])
    stroke = darkest if paper - darkest > lightest - paper else lightest
    if abs(stroke - paper) < MIN_CONTRAST:
        return None
    return np.asarray(np.clip((gray - paper) / (stroke - paper), 0, 1), np.float32)


def _rows(ink: Ink, middle: int) -> tuple[int, int]:
    """The first row of the line and the row after its last: from the middle out to where the ink ends."""
    counts = (ink > STROKE).sum(axis=1)

    def reach(outwards: NDArray[np.int64]) -> int:
        # Tight lines touch their neighbours, so the emptiest row is the border.
        return int(np.argmin(outwards)) if len(outwards) and outwards.min() < counts.max() / 3 else len(outwards)

    return middle - reach(counts[:middle][::-1]), middle + 1 + reach(counts[middle + 1 :])


def _erase_neighbours(ink: Ink, top: int, bottom: int, margin: int) -> None:
    """Erase what reaches into the window from either side, such as the edge of a photo."""
    for side in (ink, ink[:, ::-1]):
        is_empty = side[top:bottom, :margin].max(axis=0, initial=0) < STROKE
        if is_empty.any() and (side[:, 0] > STROKE).mean() > 0.5:
            side[:, : is_empty.argmax()] = 0


def _runs(ink: Ink, top: int, bottom: int) -> list[tuple[int, int]]:
    """The stretches of columns that hold text."""
    is_stroke = ink > STROKE
    is_border = is_stroke.mean(axis=0) > 0.95  # of a picture or a column: it passes through the whole window
    columns = np.flatnonzero(is_stroke[top:bottom].any(axis=0) & ~is_border)
    runs = np.split(columns, np.flatnonzero(np.diff(columns) > COLUMN_GAP * (bottom - top)) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _look(image: Image, ink: Ink, box: Box, underlined: bool) -> Look:
    per_row = ink.sum(axis=1)
    dense = np.flatnonzero(per_row >= 0.45 * np.percentile(per_row, 80))
    ascent = float(dense[-1] + 1)
    size = max(ascent, 0.65 * box.height) / ASCENT
    edges = np.abs(np.diff(ink, axis=1, prepend=0, append=0)).sum()
    around = crop(image, clipped(box.x - 3, box.y - 3, box.right + 3, box.bottom + 3, image))
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    paper = _as_colour(np.median(rim, axis=0))
    return Look(
        box=box,
        baseline=box.y + ascent,
        size=round(size, 1),
        body=round(float(dense[-1] + 1 - dense[0]) / size, 2),
        stroke=round(max(0.5, 2 * float(ink.sum()) / max(float(edges), 1)), 2),
        colour=colour_of(image, box, paper),
        paper=paper,
        plain=round(float((np.abs((rim - np.array(paper)) @ LUMA) < PLAIN_PAPER).mean()), 2),
        underlined=underlined,
    )


def _as_colour(values: NDArray[np.floating]) -> Colour:
    return round(float(values[0])), round(float(values[1])), round(float(values[2]))
