"""Find the lines of text in a screenshot, without reading them."""

from collections import defaultdict

import cv2
import numpy as np

from locator.model.geometry import Box
from locator.model.image import Image
from locator.ocr.engines import networks
from locator.ocr.engines.memory import Memory
from locator.ocr.engines.pieces import pieces
from locator.ocr.layout.ink import Look, contrast, looks
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.progress import Progress, in_parallel

DETECTION_WIDTH = 800  # narrow images are detected at this width, or at their own if that is less
DETECTION_SCALE = 0.58  # type of 12 px is still found at this scale, in a third of the time
ON_SPINE = 0.3  # PP-OCR's own thresholds: for a pixel, and for the mean of a line
SURE_SPINE = 0.5
MAX_SPINE = 80  # pixels, that of type of 200 px; anything thicker is a photo
WIDE_SPACE = 1.5  # font sizes; a space of a typewriter face, or a Japanese one, is narrower than this
WORD_SPACE = 1.5  # the widest gap between the spines of two words, in spine heights

_maps = Memory[Image](size=200)


def find_lines(image: Image, progress: Progress | None = None) -> list[Look]:
    """The text lines of an image at about the size of a web page, from the top down."""
    scale = min(1, max(DETECTION_SCALE, DETECTION_WIDTH / image.shape[1]))
    chances = np.zeros(image.shape[:2], np.uint8)

    def detect(piece: tuple[Box, Box]) -> Image:
        part, window = piece
        (marked,) = _maps.recall([image[window.slices]], scale, lambda new: [networks.text_map(new[0], scale)])
        return marked[part.moved(-window.x, -window.y).slices]

    largest_first = sorted(pieces(image), key=lambda piece: -piece[0].area)
    maps = in_parallel(detect, largest_first, "Finding text", progress)
    for (part, _), marked in zip(largest_first, maps, strict=True):
        chances[part.slices] = np.maximum(chances[part.slices], marked)
    found = [look for spine in _mended(_spines(chances)) for look in looks(image, spine)]
    return _whole_lines(_distinct(sorted(found, key=lambda look: (look.box.y, look.box.x))))


def _spines(chances: Image) -> list[Box]:
    marked = (chances > 255 * ON_SPINE).astype(np.uint8)
    spines = []
    for outline in cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        inside = marked[y : y + height, x : x + width] > 0
        if min(width, height) < 3 or chances[y : y + height, x : x + width][inside].mean() < 255 * SURE_SPINE:
            continue
        # A spine wavers, and two may touch, so its rows are those that are marked for most of its length.
        filled = inside.mean(axis=1)
        rows = np.flatnonzero(filled >= filled.max() / 2)
        for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1):
            columns = np.flatnonzero(inside[run].any(axis=0))
            spines.append(Box(x + int(columns[0]), y + int(run[0]), int(np.ptp(columns)) + 1, len(run)))
    return [spine for spine in spines if spine.height <= MAX_SPINE]


def _mended(spines: list[Box]) -> list[Box]:
    """Join the spines that the detector broke at a space between words."""
    rows: dict[int, list[int]] = defaultdict(list)  # for each y, the mended spines whose centre is there
    mended: list[Box] = []
    for spine in sorted(spines):
        middle, slack = round(spine.centre[1]), round(spine.height / 3)
        beside = (index for y in range(middle - slack, middle + slack + 1) for index in rows[y])
        index = next((index for index in beside if _continues(mended[index], spine)), None)
        if index is None:
            rows[middle].append(len(mended))
            mended.append(spine)
        else:
            longer = max(mended[index], spine, key=lambda box: box.width)
            mended[index] = Box.from_edges(mended[index].x, longer.y, spine.right, longer.bottom)
    return mended


def _continues(left: Box, right: Box) -> bool:
    shorter, taller = sorted((left.height, right.height))
    return taller < 1.5 * shorter and -2 < right.x - left.right < WORD_SPACE * shorter


def _distinct(lines: list[Look]) -> list[Look]:
    """Drop the scraps that a spine's window caught of its neighbours. `lines` run from the top down."""
    scraps = set()
    for index, line in enumerate(lines):
        for later in range(index + 1, len(lines)):
            other = lines[later].box
            if other.y >= line.box.bottom:
                break
            if line.box.overlap(other) > 0.6 * min(line.box.area, other.area):
                smaller, larger = sorted((index, later), key=lambda each: lines[each].box.area)
                scraps.add(larger if _is_blot(lines[larger].box, lines[smaller].box) else smaller)
    return [line for index, line in enumerate(lines) if index not in scraps]


def _is_blot(box: Box, inner: Box) -> bool:
    """Whether `box` is a part of a photo that was taken for text, as it has a proper line within it."""
    return box.height > 2.5 * inner.height and inner.width > 3 * inner.height


def _whole_lines(lines: list[Look]) -> list[Look]:
    """Join pieces of a row that a wide space parts. Between columns the gap goes on above or below; here it doesn't."""
    index = BoxIndex([line.box for line in lines])
    whole = dict(enumerate(lines))
    for position in sorted(whole, key=lambda position: -lines[position].box.x):
        left = lines[position]
        row = index.within(
            left.box.right, left.box.centre[1], left.box.right + WIDE_SPACE * left.size, left.box.centre[1]
        )
        after = next((each for each in row if each in whole and lines[each].box.x > left.box.centre[0]), None)
        if after is None or not left.is_like(right := whole[after]) or contrast(left.colour, right.colour) > 40:
            continue
        gap = Box.from_edges(left.box.right - left.size, left.box.y, right.box.x + left.size, left.box.bottom)
        others = (lines[each] for each in index.near(gap, left.size))
        if any(other.box.x < gap.x and other.box.right > gap.right and other.is_like(left) for other in others):
            longer = max(left, whole.pop(after), key=lambda look: look.box.width)
            whole[position] = longer._replace(box=Box.around([left.box, right.box]))
    return list(whole.values())
