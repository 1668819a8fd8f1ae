"""A frame as a reader sees it: the drawn elements, texts and pictures, with their boxes on the page."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import median_high
from typing import NamedTuple

from locator.model.capture import FrameSurvey
from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.headlines.text_kinds import NOTE_LETTERS
from locator.urls import article_key, original

SMALLEST_LINK = 12  # px; a reader overlooks a link that is narrower or lower
SLOT_REPEATS = 3  # so many numbers in one markup are a template's doing, and not a writer's
HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CARD_TAGS = ("article", "li")
# Persian, Indic scripts and emoji need a joiner or two. A longer run is data that a CMS has hidden in the text.
_MARK = "[\u200b-\u200d\u2060-\u2064\ufe00-\ufe0f\ufeff\U0001d173-\U0001d17a\U000e0100-\U000e01ef]"
_HIDDEN_DATA = re.compile(f"{_MARK}( ?{_MARK}){{3,}}")  # survey.js has made a space of each U+FEFF
_DIGITS = re.compile(r"\d+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class ElementRow(NamedTuple):
    """The columns of survey.js's rows. A rectangle is left, top, right and bottom in the row's frame."""

    parent: int  # -1 for the root
    tag: str
    role: str | None
    hints: str
    is_inline: bool
    url: str | None
    rect: list[float] | None
    label: str | None
    is_painted: bool
    first_text: int
    end_text: int
    end: int


class TextRow(NamedTuple):
    element: int
    rect: list[float]
    text: str
    size: float
    weight: float
    colour: str
    face: str
    outer_lines: list[list[float]] | None  # the first and the last, if it has several


class PictureRow(NamedTuple):
    element: int
    rect: list[float]
    address: str
    alt: str
    is_backdrop: bool
    is_fitted: bool
    whole: tuple[float, float]


@dataclass(slots=True, eq=False)
class Element:
    index: int  # in document order; the descendants are index + 1 to end - 1
    end: int
    parent: Element | None
    tag: str
    role: str | None
    hints: str  # class, id and the like
    is_inline: bool
    texts: slice  # of Survey.texts: all the text inside
    rect: list[float] | None  # in its frame: see `Survey.box_of`
    label: str | None  # aria-label, title or alt
    is_painted: bool  # it has a background colour
    link: Link | None = None  # the link that it is, or stands in
    heading: Element | None = None  # likewise
    in_furniture: bool = False  # it is a menu or a footer, or stands in one, by tags and roles

    def holds(self, other: Element) -> bool:
        return self.index <= other.index < self.end

    def lineage(self) -> Iterator[Element]:
        """This element, then its ancestors."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    @property
    def text_count(self) -> int:
        return int(self.texts.stop - self.texts.start)

    @property
    def is_heading(self) -> bool:
        return self.tag in HEADING_TAGS or self.role == "heading"

    @property
    def in_footer(self) -> bool:
        """Whether it stands in a footer, the page's or a card's."""
        return any(each.tag == "footer" or each.role == "contentinfo" for each in self.lineage())

    @property
    def block(self) -> Element:
        """The element whose lines this one's text runs in."""
        element = self
        while element.is_inline and element.parent:
            element = element.parent
        return element

    @property
    def hint_words(self) -> frozenset[str]:
        return _words_of(self.hints)


def hint_words_in(hints: str) -> list[str]:
    """The words of class names and ids.

    >>> hint_words_in("storyCard card__title-2")
    ['story', 'card', 'card', 'title']
    """
    return re.findall("[a-z]+", _CAMEL_HUMP.sub(" ", hints).lower())


@lru_cache(maxsize=4096)
def _words_of(hints: str) -> frozenset[str]:
    return frozenset(hint_words_in(hints))


@dataclass(slots=True, eq=False)
class Text:
    index: int
    element: Element
    box: Box
    text: str
    size: float
    weight: float
    colour: str
    face: str  # family, slant, capitals and writing mode
    first_line: Box
    last_line: Box

    @property
    def is_reading(self) -> bool:
        """Whether it is a ruby text: the small letters that tell how to read those below them."""
        return self.element.tag in vocabulary.RUBY_TAGS

    @property
    def style(self) -> tuple[float, float, str]:
        return self.size, self.weight, self.colour

    @property
    def markup(self) -> Hashable:
        """What the texts that fill one slot of a site's template have in common."""
        return self.element.tag, self.element.hints, self.style


@dataclass(slots=True, eq=False)
class Picture:
    index: int
    element: Element
    box: Box
    address: str
    alt: str
    is_backdrop: bool  # a CSS background
    is_fitted: bool  # scaled to its slot, as a photo is and a sprite or a pattern is not
    whole: tuple[float, float]  # its width and height before any clipping


@dataclass(slots=True, eq=False)
class Link:
    element: Element
    url: str
    key: str  # see `article_key`
    box: Box | None
    label: str | None  # aria-label or title
    pictures: list[Picture] = field(default_factory=list)


class Survey:
    """The answer of survey.js for one frame."""

    def __init__(self, frame: FrameSurvey, number: int, has_layout: bool = True) -> None:
        found = frame.found
        self.frame, self.number = frame, number  # 0 is the main frame
        self.has_layout = has_layout  # without one, see `markup`
        self._edges = frame.clip.edges if frame.clip else (0, 0, 0, 0)
        self.covered_texts, self.covered_pictures = set(frame.covered_texts), set(frame.covered_pictures)
        self.right_to_left: bool = found["rightToLeft"]
        self.urls = [original(url) for url in found["links"] if _key(url)]  # hidden links too
        self.elements: list[Element] = []
        self.links: list[Link] = []
        self.drawn: set[str] = set()  # the keys of links that have a box, even below a capture's cut
        for row in found["elements"]:
            self._add_element(ElementRow(*row))
        self._texts = [self._text(index, TextRow(*row)) for index, row in enumerate(found["texts"])]
        self.texts = [text for text in self._texts if text]
        self.pictures = [
            Picture(index, self.elements[element], box, address, _HIDDEN_DATA.sub("", alt), *rest)
            for index, (element, rect, address, alt, *rest) in enumerate(found["pictures"])
            if (box := self._box(rect))
        ]
        for picture in self.pictures:
            if picture.element.link:
                picture.element.link.pictures.append(picture)

    def texts_in(self, element: Element) -> list[Text]:
        return self.texts_at(element.texts)

    def texts_at(self, span: slice) -> list[Text]:
        return [text for text in self._texts[span] if text]

    def box_of(self, element: Element) -> Box | None:
        """The seen part of a block, a link or a picture. None for other inline elements."""
        return self._box(element.rect) if element.rect else None

    @cached_property
    def body_size(self) -> float:
        """The font size that most of the text has."""
        return median_high([text.size for text in self.texts] or [16])

    def is_note_slot(self, text: Text) -> bool:
        """Whether several texts that are set like this one differ only in their numbers, as ranks and ages do."""
        return self._notes[text.markup, _DIGITS.sub("0", text.text.strip())] >= SLOT_REPEATS

    @cached_property
    def _notes(self) -> Counter[Hashable]:
        notes = {(text.markup, text.text.strip()) for text in self.texts if len(text.text) <= NOTE_LETTERS}
        return Counter((markup, _DIGITS.sub("0", words)) for markup, words in notes)

    def _add_element(self, row: ElementRow) -> None:
        parent_index, tag, role, hints, is_inline, url, rect, label, is_painted, first_text, end_text, end = row
        parent = self.elements[parent_index] if parent_index >= 0 else None
        is_inline = is_inline or tag == "ruby" or tag in vocabulary.RUBY_TAGS
        texts, label = slice(first_text, end_text), label and _HIDDEN_DATA.sub("", label)
        element = Element(len(self.elements), end, parent, tag, role, hints, is_inline, texts, rect, label, is_painted)
        if url and (key := _key(url)):
            element.link = Link(element, original(url), key, self.box_of(element), label)
            self.links.append(element.link)
            if rect and min(rect[2] - rect[0], rect[3] - rect[1]) >= SMALLEST_LINK:
                self.drawn.add(key)
        elif parent:
            element.link = parent.link
        if element.is_heading:
            element.heading = element
        elif parent:
            element.heading = parent.heading
        is_furniture = tag in vocabulary.FURNITURE_TAGS or role in vocabulary.FURNITURE_ROLES
        element.in_furniture = is_furniture or (parent is not None and parent.in_furniture)
        self.elements.append(element)

    def _text(self, index: int, row: TextRow) -> Text | None:
        parent, rect, words, size, weight, colour, face, outer_lines = row
        box = self._box(rect)
        words = _HIDDEN_DATA.sub("", words)
        if not box or not words.strip():
            return None
        first, last = [self._box(line) or box for line in outer_lines] if outer_lines else (box, box)
        return Text(index, self.elements[parent], box, words, size, weight, colour, face, first, last)

    def _box(self, rect: list[float]) -> Box | None:
        x, y = self.frame.origin
        left, top, right, bottom = self._edges
        left, top = max(left, rect[0] + x), max(top, rect[1] + y)
        width, height = min(right, rect[2] + x) - left, min(bottom, rect[3] + y) - top
        return Box(left, top, width, height) if width > 0 and height > 0 else None


def _key(url: str) -> str | None:
    try:
        return article_key(url)
    except ValueError:  # the browser takes some addresses that Python does not
        return None
