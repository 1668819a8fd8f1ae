"""Draw boxes and their labels on a screenshot, so that no label covers any text."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from locator.model.geometry import Box
from locator.model.image import Image

RED, BLUE, WHITE = (60, 20, 220), (200, 80, 0), (255, 255, 255)  # BGR
FONT, TYPE_SIZE = cv2.FONT_HERSHEY_SIMPLEX, 0.42
PADDING = 3  # px round a label's text
OUTLINE_GAP = 3  # px between a box and its label, which the outline takes
ONE_LINE = 28  # px; a lower box is a line of a list, and gets a thin outline that spares its neighbours
PAST_LINE = 20  # px by which a label may stand off a line's end, to get past an ellipsis or an icon
INK_CONTRAST = 32  # grey levels between neighbouring pixels; less is JPEG noise or a gradient
RULE_LENGTH = 40  # px; a straight edge this long is a rule or a border, which a label may cover
DASH = 12  # px


class BoxMark(NamedTuple):
    """One box to draw, in the screenshot's pixels."""

    box: Box
    labels: Sequence[str]  # wordings, the fullest first: the first for which there is room is drawn
    highlighted: bool = False  # blue in place of red
    picture_box: Box | None = None  # a label that has no blank place may stand on the picture


def teaser_mark(box: Box, place: int | None, prominence: float, lead: bool, picture_box: Box | None = None) -> BoxMark:
    """The usual mark of a teaser.

    >>> teaser_mark(Box(0, 0, 300, 200), place=1, prominence=41.3, lead=True).labels
    ('#1 LEAD p41', '#1 LEAD', '1')
    """
    if place is None:
        return BoxMark(box, ("not news",), lead, picture_box)
    name = f"#{place} LEAD" if lead else f"#{place}"
    return BoxMark(box, (f"{name} p{prominence:.0f}", name, str(place)), lead, picture_box)


def draw_marks(screenshot: Image, marks: Sequence[BoxMark], fold: int | None = None) -> Image:
    """A copy of a BGR screenshot with the marks on it, and a dashed line at the height `fold`.

    To keep to the top of a page, pass `screenshot[:rows]`: marks outside it are left out.
    A label stands on blank ground in or next to its box. Where there is none, the box has no label.
    """
    image = screenshot.copy()
    page = Box(0, 0, image.shape[1], image.shape[0])
    shown = sorted((mark for mark in marks if mark.box.overlap(page)), key=lambda mark: not mark.highlighted)
    if fold is not None and 0 < fold < page.height:
        _draw_fold(image, fold)
    for mark in reversed(shown):
        _draw_outline(image, mark)
    room = _Room(screenshot, [mark.box for mark in shown])
    for mark in shown:
        if found := room.take(mark):
            _draw_label(image, *found, _colour(mark))
    return image


def with_note(image: Image, note: str) -> Image:
    """`image` with one line of text in a strip added below it."""
    size = _label_size(note)
    extended = np.asarray(
        cv2.copyMakeBorder(image, 0, int(size.height), 0, 0, cv2.BORDER_CONSTANT, value=RED), np.uint8
    )
    _draw_label(extended, note, size.moved(0, len(image)), RED)
    return extended


class _Room:
    """The places on a screenshot that are still free for labels."""

    def __init__(self, screenshot: Image, boxes: Sequence[Box]) -> None:
        self._screenshot, self._boxes = screenshot, boxes
        self._page = Box(0, 0, screenshot.shape[1], screenshot.shape[0])
        self._labels: list[Box] = []

    def take(self, mark: BoxMark) -> tuple[str, Box] | None:
        """A wording and its place: on blank ground if there is any, else on the calmest part of the picture."""
        for on_picture in (False, True):
            for text in mark.labels:
                if place := self._place(mark, _label_size(text), on_picture):
                    self._labels.append(place)
                    return text, place
        return None

    def _place(self, mark: BoxMark, size: Box, on_picture: bool) -> Box | None:
        reach = mark.picture_box if on_picture else _surroundings(mark.box, size)
        area = reach and reach.rounded().intersection(self._page)
        if not area or area.width < size.width or area.height < size.height:
            return None
        taken = np.zeros((int(area.height), int(area.width)), np.uint8)
        for other in [*self._labels, *(box for box in self._boxes if not box.contains(*mark.box.centre))]:
            if shared := other.rounded().intersection(area):
                taken[shared.moved(-area.x, -area.y).slices] = 1
        ink = _sums(_ink(self._screenshot[area.slices]), size)
        is_free = _sums(taken, size) == 0
        most_ink = ink.min() if on_picture else 0
        rows, columns = np.nonzero(is_free & (ink <= most_ink))
        if not len(rows):
            return None
        x, y = _favourite_corner(mark.box, size)
        nearest = np.argmin(np.abs(columns + area.x - x) + 3 * np.abs(rows + area.y - y))
        return size.moved(area.x + int(columns[nearest]), area.y + int(rows[nearest]))


def _surroundings(box: Box, label: Box) -> Box:
    """Where a label may stand. Above or below a line of a list, it would seem to belong to another line."""
    if box.height < ONE_LINE:
        return box.grown(label.width + PAST_LINE, OUTLINE_GAP)
    return box.grown(label.width + OUTLINE_GAP, label.height + OUTLINE_GAP)


def _favourite_corner(box: Box, label: Box) -> tuple[float, float]:
    """After the end of a line of a list, and above the left end of any other box."""
    if box.height < ONE_LINE:
        return box.right + OUTLINE_GAP, box.centre[1] - label.height / 2
    return box.x - OUTLINE_GAP, box.y - label.height


def _ink(pixels: Image) -> MatLike:
    """1 where there is fine detail, such as a letter, and 0 on plain ground and along rules."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    edges = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > INK_CONTRAST).astype(np.uint8)
    # A line of small text is one unbroken edge too, but a thick one.
    thick = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    across, down = (
        cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(shape, np.uint8), borderValue=(0,))
        for shape in ((1, RULE_LENGTH), (RULE_LENGTH, 1))
    )
    return np.asarray(cv2.max(cv2.subtract(edges, cv2.max(across, down)), thick))


def _sums(values: MatLike, window: Box) -> MatLike:
    """The sum of `values` under the window, for each place of its top left corner."""
    width, height = int(window.width), int(window.height)
    total = cv2.integral(values)
    return np.asarray(
        total[height:, width:] - total[:-height, width:] - total[height:, :-width] + total[:-height, :-width]
    )


def _colour(mark: BoxMark) -> tuple[int, int, int]:
    return BLUE if mark.highlighted else RED


def _label_size(text: str) -> Box:
    (width, height), _ = cv2.getTextSize(text, FONT, TYPE_SIZE, 1)
    return Box(0, 0, width + 2 * PADDING, height + PADDING)


def _draw_label(image: Image, text: str, place: Box, colour: tuple[int, int, int]) -> None:
    label = image[place.slices]
    label[:] = colour
    cv2.putText(label, text, (PADDING, int(place.height) - PADDING), FONT, TYPE_SIZE, WHITE, 1, cv2.LINE_AA)


def _draw_outline(image: Image, mark: BoxMark) -> None:
    """Text fills its box to the sides but not to the top, and a kicker may stand close above. So it is wider only."""
    colour = _colour(mark)
    # Margins across and down, from the inside out. The white line shows the outline on a red or a dark ground.
    lines = [(1, -1, WHITE), (2, 0, colour), (3, 1, colour)]
    if mark.box.height < ONE_LINE:
        lines = [(2, 1, colour)]
    for across, down, ink in lines:
        cv2.rectangle(image, [int(each) for each in mark.box.grown(across, down).rounded()], ink, 1)


def _draw_fold(image: Image, fold: int) -> None:
    for x in range(0, image.shape[1], 2 * DASH):
        cv2.line(image, (x, fold), (x + DASH, fold), RED, 1)
