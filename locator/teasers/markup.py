"""A page that came without its style sheets, set in one plain column so that the teaser rules can read it.

What a browser draws of such a page misleads: icons fill the screen, links that should cover their cards have no size,
and a kicker runs into its headline. Here each block takes one line, and whatever has a class of its own is set apart.
So boxes tell only the order of the markup, and a card reads the same wherever it stands.
"""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from locator.model.capture import FrameSurvey
from locator.model.geometry import Box
from locator.teasers.headlines.text_kinds import count_words
from locator.teasers.survey import HEADING_TAGS, ElementRow, PictureRow, TextRow

LINE_HEIGHT, LETTER_WIDTH = 20, 8  # px
PICTURE_SIDE = 100  # px; a larger picture is shrunk to this
TITLE_SIZE = 20  # px; a browser's own h5 and h6 are smaller than its paragraphs
LABELLED_SIZE = 2  # times the size of the link's other texts, so that a title of two words beats a long kicker
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-?reader", re.IGNORECASE)
_EVERYWHERE = Box(0, 0, 10**9, 10**9)


def in_one_column(frame: FrameSurvey) -> FrameSurvey:
    """The same elements, texts and pictures at the same positions in the survey, with new boxes and styles."""
    column = _Column(frame)
    found = frame.found | {"elements": column.elements, "texts": column.texts, "pictures": column.pictures}
    return FrameSurvey(frame.url, (0, 0), _EVERYWHERE if frame.clip else None, found)


def _are_glued(before: str, after: str) -> bool:
    """Whether two texts meet with no space, though they are no one word. Only a style sheet can have parted them.

    >>> _are_glued("EXCLUSIVE", "Ferry returns"), _are_glued("F", "ERRY RETURNS"), _are_glued("Ferry", " Returns")
    (True, False, False)
    """
    return len(before) > 2 and before[-2:].isalpha() and after[0].isupper()


def _ends_label(line: str, label: str) -> bool:
    """Whether a line is all of a label, or what follows a kicker in it.

    >>> [_ends_label(line, "Sea travel: Ferry returns") for line in ("Ferry returns", "Sea travel", "returns")]
    [True, False, False]
    """
    line, label = " ".join(line.split()), " ".join(label.split())
    return count_words(line) >= 2 and (label == line or label.endswith(f": {line}"))


class _Column:
    """The rows of one frame's survey, rewritten."""

    def __init__(self, frame: FrameSurvey) -> None:
        self.elements = [ElementRow(*row) for row in frame.found["elements"]]
        self.texts = [TextRow(*row) for row in frame.found["texts"]]
        self.pictures = [PictureRow(*row) for row in frame.found["pictures"]]
        self._set_slots_apart()
        self._enlarge_titles()
        self._place_content()
        self._hide_spoken_texts()
        self._place_elements()

    def _set_slots_apart(self) -> None:
        """Give each span with a class a colour of its own and, unless bare text stands beside it, a line of its own."""
        with_bare_text = {text.element for text in self.texts}
        neighbours = [(a, b) for a, b in pairwise(self.texts) if self._block_of(a) == self._block_of(b)]
        glued = {max(a.element, b.element) for a, b in neighbours if _are_glued(a.text, b.text)}
        colours: list[str] = []
        for index, element in enumerate(self.elements):
            is_slot = element.tag == "time" or (element.tag == "span" and bool(element.hints.strip()))
            inherited = colours[element.parent] if index else ""
            colours.append(f"{element.tag} {element.hints}" if is_slot or index in glued else inherited)
            if index in glued or (is_slot and element.parent not in with_bare_text):
                self.elements[index] = element._replace(is_inline=False)
        self.texts = [text._replace(colour=colours[text.element]) for text in self.texts]

    def _enlarge_titles(self) -> None:
        """A title stands in a heading. Where its link's label is or ends with one of its lines, that is the title."""
        for element in self.elements:
            if element.tag in HEADING_TAGS:
                for index in range(element.first_text, element.end_text):
                    self.texts[index] = self.texts[index]._replace(size=max(self.texts[index].size, TITLE_SIZE))
        for link in self.elements:
            if link.url and link.label:
                for line in self._lines_in(link):
                    if _ends_label("".join(self.texts[index].text for index in line), link.label):
                        for index in line:
                            self.texts[index] = self.texts[index]._replace(size=self.texts[index].size * LABELLED_SIZE)

    def _lines_in(self, element: ElementRow) -> list[list[int]]:
        """The positions of an element's texts, block by block."""
        indices = range(element.first_text, element.end_text)
        return [list(line) for _, line in groupby(indices, key=lambda index: self._block_of(self.texts[index]))]

    def _place_content(self) -> None:
        """Stack the lines and the images. Any other picture, such as a drawing, gets no room."""
        images_before = defaultdict(list)
        for index, picture in enumerate(self.pictures):
            self.pictures[index] = picture._replace(rect=[0, 0, 0, 0])
            element = self.elements[picture.element]
            if element.tag == "img":
                images_before[element.first_text].append(index)
        after_break = {element.first_text for element in self.elements if element.tag == "br"}
        right, bottom, block = 0, 0.0, None
        for index in range(len(self.texts) + 1):
            for number in images_before[index]:
                width, height = (min(side, PICTURE_SIDE) for side in self.pictures[number].whole)
                self.pictures[number] = self.pictures[number]._replace(rect=[0, bottom, width, bottom + height])
                bottom, block = bottom + height, None
            for text in self.texts[index : index + 1]:
                if index in after_break or self._block_of(text) != block:
                    right, bottom, block = 0, bottom + LINE_HEIGHT, self._block_of(text)
                left, right = right, right + LETTER_WIDTH * len(text.text)
                self.texts[index] = text._replace(rect=[left, bottom - LINE_HEIGHT, right, bottom], outer_lines=None)

    def _hide_spoken_texts(self) -> None:
        """What is meant for screen readers repeats the headline, or adds "Video, 3 minutes" to it."""
        for element in self.elements:
            if element.tag == "span" and _FOR_SCREEN_READERS.search(element.hints):
                for index in range(element.first_text, element.end_text):
                    self.texts[index] = self.texts[index]._replace(rect=[0, 0, 0, 0])

    def _block_of(self, text: TextRow) -> int:
        index = text.element
        while index and self.elements[index].is_inline:
            index = self.elements[index].parent
        return index

    def _place_elements(self) -> None:
        """Each element is as large as its content. An empty link covers its parent, as it is mostly meant to."""
        contents = defaultdict(list)
        rows: list[TextRow | PictureRow] = [*self.texts, *self.pictures]
        for row in rows:
            if any(row.rect):
                contents[row.element].append(Box.from_edges(*row.rect))
        boxes = {}
        for index in reversed(range(len(self.elements))):
            if contents[index]:
                boxes[index] = Box.around(contents[index])
                contents[self.elements[index].parent].append(boxes[index])
        for index, element in enumerate(self.elements):
            is_empty_link = element.url is not None
            box = boxes.get(index) or (boxes.get(element.parent) if is_empty_link else None)
            self.elements[index] = element._replace(rect=list(box.edges) if box else None)
