"""Find the pictures in a screenshot: the rectangles that are left when paper and text are taken away."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.model.geometry import Box
from locator.model.image import Image
from locator.ocr.layout.ink import Colour, Look, crop
from locator.ocr.layout.nearby import BoxIndex
from locator.vision.arrays import gray as gray_of
from locator.vision.arrays import shrunk

Mask = NDArray[np.uint8]  # 1 or 0 for each pixel

STEP = 2  # every second pixel is enough
BAND = 1000  # rows whose paper is worked out at a time, so that the time grows in step with the height
SAME_PAPER = 7  # levels by which the brightness of plain paper varies in a JPEG
SAME_HUE = 12  # the same for its hue, which a JPEG keeps less well
MAX_PAPERS = 10  # colours of paper in one band
PLAIN = 0.8  # text with this much of one colour round it stands on paper, not on a photo
MIN_SIDE = 28  # anything smaller is an icon
MONTAGE_GAP = 8  # the widest line between the panels of one picture
MAX_PANELS = 3
MOSTLY_TEXT = 0.55  # a blot with this much text on it is that text, blurred by a JPEG
MAX_BLURRED = 60  # pixels; higher type stays sharp enough
THIN = 7  # steps; rules, borders and stray letters are thinner than this
GUTTER = 0.06  # a row or column with no more picture in it than this lies between two pictures
SEAM = 0.8  # two pictures that touch differ along at least this much of their border
SEAM_CONTRAST = 14
FADE_GAP = 24  # steps; the highest band of a shaded picture that may pass for paper
FADE_CONTRAST = 10  # gray levels; a picture's own edge differs more from what lies beyond it
MIN_SEAM_SIDE = 110  # only pictures of this size are told apart by a seam, since photos have straight edges too


def find_pictures(image: Image, lines: Sequence[Look]) -> list[Box]:
    """The boxes of photos, drawings and empty picture slots, from the top down. `lines` are the image's text."""
    small = np.ascontiguousarray(image[::STEP, ::STEP])
    on_paper = [line for line in lines if line.plain >= PLAIN]
    content = np.vstack([_content(small, on_paper, top) for top in range(0, len(small), BAND // STEP)])
    for line in on_paper:
        area = crop(content, line.box.grown(2, 2).scaled(1 / STEP))
        if area.mean() < 0.9:  # else the line stands inside a picture
            area[:] = 0
    solid = cv2.morphologyEx(content, cv2.MORPH_OPEN, np.ones((THIN, THIN), np.uint8))
    _, parts, bounds, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    # Averaged and not sampled, so that a line of one pixel between two pictures still shows.
    gray = shrunk(gray_of(image), STEP, STEP)
    gray = np.pad(gray, [(0, full - own) for full, own in zip(solid.shape, gray.shape, strict=True)], "edge")
    found: list[Box] = []
    for number, (x, y, width, height, _) in enumerate(bounds.tolist()[1:], 1):
        box = Box(x, y, width, height)
        found += _rectangles(crop(parts, box) == number, crop(gray, box), x, y)
    boxes = [box.scaled(STEP) for box in _rejoined(found, gray)]
    # The detector takes a patch of a photo for a line now and then, but such a patch is high and has no paper round it.
    sure = [line.box for line in lines if line.plain >= PLAIN or line.box.height < MAX_BLURRED]
    texts = BoxIndex(sure)

    def is_picture(box: Box) -> bool:
        written = sum(box.overlap(sure[each]) for each in texts.near(box))
        return min(box.width, box.height) >= MIN_SIDE and written < MOSTLY_TEXT * box.area

    return sorted(filter(is_picture, boxes), key=lambda box: (box.y, box.x))


def composites(pictures: Sequence[Box]) -> list[Box]:
    """The boxes round pictures that touch along a whole side. Each may be one montage, or several teasers' pictures.

    >>> composites([Box(0, 0, 100, 80), Box(102, 0, 100, 80), Box(230, 0, 100, 80)])
    [Box(x=0, y=0, width=202, height=80)]
    """
    index = BoxIndex(pictures)
    found: list[Box] = []
    wholes = list(pictures)
    for _ in range(MAX_PANELS - 1):
        pairs = ((whole, pictures[each]) for whole in wholes for each in index.near(whole, MONTAGE_GAP))
        wholes = [Box.around(pair) for pair in pairs if _follows(*pair)]
        found += wholes
    return found


def _follows(first: Box, second: Box) -> bool:
    """Whether `second` carries on to the right of `first`, or below it."""
    is_beside = abs(first.y - second.y) + abs(first.bottom - second.bottom), second.x - first.right
    is_below = abs(first.x - second.x) + abs(first.right - second.right), second.y - first.bottom
    return any(offset <= MONTAGE_GAP and 0 <= gap <= MONTAGE_GAP for offset, gap in (is_beside, is_below))


def _content(small: Image, lines: Sequence[Look], top: int) -> Mask:
    """What is not paper, in one band. Paper is a stretch of one colour that has text on it, or is the page's margin."""
    context = BAND // STEP // 2
    start = max(0, top - context)
    band = small[start : top + BAND // STEP + context]
    shades = cv2.cvtColor(band, cv2.COLOR_BGR2YCrCb)
    boxes = ((line.paper, line.box.grown(3, 3).scaled(1 / STEP).moved(0, -start)) for line in lines)
    seeds = [(colour, box) for colour, box in boxes if box.y >= 0 and box.bottom <= len(band)]
    for edge in (Box(0, 0, 1, len(band)), Box(band.shape[1] - 1, 0, 1, len(band))):
        blue, green, red = np.median(crop(band, edge), axis=(0, 1))
        seeds.append(((blue, green, red), edge))
    content = np.ones(band.shape[:2], np.uint8)
    for colour, places in _by_colour(seeds)[:MAX_PAPERS]:
        shade = cv2.cvtColor(np.array([[colour]], np.uint8), cv2.COLOR_BGR2YCrCb)[0, 0].astype(float)
        slack = np.array([SAME_PAPER, SAME_HUE, SAME_HUE])
        alike = cv2.inRange(shades, shade - slack, shade + slack)
        content[_paper(np.asarray(alike, np.uint8), places)] = 0
    return content[top - start : top - start + BAND // STEP]


def _paper(alike: Mask, places: Sequence[Box]) -> NDArray[np.bool_]:
    """The stretches of one colour that touch any of `places`."""
    count, stretches = cv2.connectedComponents(alike, connectivity=4)
    is_paper = np.zeros(count, bool)
    for place in places:
        is_paper[crop(stretches, place)] = True
    is_paper[0] = False
    return np.asarray(is_paper[np.asarray(stretches, np.int32)])


def _by_colour(seeds: list[tuple[Colour, Box]]) -> list[tuple[Colour, list[Box]]]:
    """The places of each colour, the commonest colour first."""
    groups: list[tuple[Colour, list[Box]]] = []
    for colour, box in seeds:
        for known, places in groups:
            if max(abs(a - b) for a, b in zip(known, colour, strict=True)) <= SAME_PAPER / 2:
                places.append(box)
                break
        else:
            groups.append((colour, [box]))
    return sorted(groups, key=lambda group: -sum(box.width + box.height for box in group[1]))


def _rectangles(mask: NDArray[np.bool_], gray: Image, x: int, y: int) -> Iterator[Box]:
    """Cut a blob along its gutters and seams. `x` and `y` are where `mask` starts."""
    height, width = mask.shape
    if min(height, width) < THIN:
        return
    for start, end in _stretches(mask, gray):
        if end - start < height:
            yield from _rectangles(mask[start:end], gray[start:end], x, y + start)
            continue
        for left, right in _stretches(mask.T, gray.T):
            if right - left < width:
                yield from _rectangles(mask[:, left:right], gray[:, left:right], x + left, y)
            else:
                yield Box(x, y, width, height)


def _stretches(mask: NDArray[np.bool_], gray: Image) -> list[tuple[int, int]]:
    """The runs of rows between gutters; failing those, on either side of the clearest seam."""
    rows = np.flatnonzero(mask.mean(axis=1) > GUTTER)
    runs = [
        (int(run[0]), int(run[-1]) + 1) for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(run)
    ]
    least = MIN_SEAM_SIDE // STEP
    if runs != [(0, len(mask))] or len(mask) <= 2 * least + 2 or mask.shape[1] < least:
        return runs
    steps = np.abs(gray[2:].astype(np.int16) - gray[:-2]) > SEAM_CONTRAST
    shares = steps.mean(axis=1)
    seam = least + int(shares[least:-least].argmax())
    is_lone = max(shares[seam - 6], shares[seam + 6]) < shares[seam] - 0.3  # unlike the rows of a busy texture
    return [(0, seam + 1), (seam + 1, len(mask))] if shares[seam] >= SEAM and is_lone else runs


def _rejoined(boxes: list[Box], gray: Image) -> list[Box]:
    """Join the halves of a picture that is shaded behind its headline, where one band of the shade passed for paper."""

    def fades(box: Box, y: float) -> bool:
        rows = crop(gray, Box(box.x, y - 2, box.width, 4)).astype(float)
        return len(rows) == 4 and float(np.median(np.abs(rows[0] - rows[-1]))) < FADE_CONTRAST

    index, whole = BoxIndex(boxes), dict(enumerate(boxes))
    for position in sorted(whole, key=lambda each: -boxes[each].y):
        upper = boxes[position]
        below = index.below(upper, FADE_GAP)
        if below is None or below not in whole:
            continue
        lower = whole[below]
        has_same_sides = abs(upper.x - lower.x) + abs(upper.right - lower.right) <= STEP
        is_band = lower.y - upper.bottom > 2  # a thinner gap is a line between two pictures
        if has_same_sides and is_band and fades(upper, upper.bottom) and fades(lower, lower.y):
            whole[position] = Box.around([upper, whole.pop(below)])
    return list(whole.values())
