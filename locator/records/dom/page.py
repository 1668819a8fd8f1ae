"""A parsed page, in the form that mining and wrappers read.

It has three views of the same content: a tree of *nodes*, a list of *pieces* (its texts and images in order), and a
*tag string* or *shape*, with one symbol for each node. Two parts of a page are alike if their tag strings are.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import urljoin

TEXT, LINK_TEXT = "#text", "#link"
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CELLS = frozenset({"td", "th"})
BLOCKS = HEADINGS.union(
    CELLS,
    "address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset".split(),
    "figcaption figure footer form header hgroup hr legend li main menu nav ol p pre section summary".split(),
    "table tbody tfoot thead tr ul".split(),
)
ITEMS = ("li", "article")  # elements that say that they are one of a list
COLONS = (":", "：")
LONGEST_SHAPE = 600  # tag strings are compared by this many leading symbols, which keeps deep pages linear
_OFTEN = 3  # a text or an image that a page has so often is a label, a button or an icon
_LONGEST_BUTTON = 40  # characters; a longer text is data however often it stands there
_LONGEST_BULLET = 2  # characters
_LONGEST_SPAN = 5  # digits in a `colspan`
_OPENING_PIECES = 8  # a node's first text is looked for among so many
DIGIT = re.compile(r"\d")


@lru_cache(maxsize=4096)
def symbol(name: str) -> str:
    """The character that stands for a tag, or for a kind of text, in a tag string."""
    return chr(0x100 + zlib.crc32(name.encode(errors="replace")) % 0xD000)


_IMAGE, _LINK = symbol("img"), symbol("a") + symbol(LINK_TEXT)
# A row of stars, or a list of linked authors, is one part of a record however long it is.
_MORE_OF_THE_SAME = re.compile(f"(?<={_IMAGE}){_IMAGE}+|(?<={_LINK})(?:{symbol(TEXT)}{_LINK})+")


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """An element, or a run of text. Elements that only format text (`b`, `font`) are not nodes."""

    tag: str
    attributes: dict[str, str | None]
    classes: tuple[str, ...]  # those that name a kind of element, not a state or a position
    parent: Node | None
    link: Node | None  # the link that this node is, or stands in
    start: int  # start:end is its part of `ParsedPage.shape`
    first: int  # first:last is its part of `ParsedPage.pieces`
    end: int = 0
    last: int = 0
    path: int = -1  # equal for elements with the same tags above them
    column: int = 0  # of a table cell
    children: list[Node] = field(default_factory=list)

    @property
    def size(self) -> int:
        """How many pieces it holds."""
        return self.last - self.first

    @property
    def main_class(self) -> tuple[str, ...]:
        """Its first class, if it has one. That usually names what it is, and further ones how it looks."""
        return self.classes[:1]

    def span(self, attribute: str) -> int:
        """A cell's `colspan` or `rowspan`."""
        value = (self.attributes.get(attribute) or "").strip()
        if value.isdecimal() and len(value) <= _LONGEST_SPAN:
            return max(1, int(value))
        return 1

    def lineage(self, limit: int) -> Iterator[Node]:
        """This node and its ancestors, nearest first, `limit` at most."""
        node: Node | None = self
        for _ in range(limit):
            if node is None:
                return
            yield node
            node = node.parent


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    """A run of text, with any emphasis inside it; an image; or, with neither, an empty link."""

    node: Node
    text: str
    gap: str  # what parts it from the piece before: "", " " or "\n"
    style: tuple[str, ...] = ()  # the formatting that covers all of it
    tags: list[tuple[int, str]] = field(default_factory=list)  # where formatting changes inside it, and to what
    image: str = ""

    @property
    def link(self) -> str:
        """The address of the link that it stands in, as written; empty outside links."""
        return (self.node.link.attributes["href"] or "").strip() if self.node.link else ""

    @property
    def bold(self) -> bool:
        """Whether all of it is bold."""
        return "b" in self.style


class UserMark(NamedTuple):
    """A mark that the user put in a page, such as `(((title)))`. It stands at an offset in the text of a piece."""

    name: str
    piece: int
    offset: int


Run = tuple[Node, ...]  # the top nodes of one record, such as a `<dt>` and its `<dd>`: MDR's generalised node


class ParsedPage:
    """A parsed page, as `parsing.parse` makes it. Every measure of a node takes constant time.

    `<li><a href=/desk>Oak <b>desk</b></a> $90</li>` has the elements `li` and `a`, the pieces `Oak desk` and `$90`, and
    a tag string of four symbols: `li`, `a`, text in a link, and plain text.
    """

    def __init__(self, elements: list[Node], shape: str, pieces: list[Piece], url: str, marks: list[UserMark]) -> None:
        self.elements = elements  # in document order, the body first
        self.shape = shape  # the tag string: one symbol a node
        self.pieces = pieces
        self.url = url
        self.marks = marks
        self.repeats = Counter(piece.text or piece.image for piece in pieces)
        # Running totals over the pieces.
        self._characters = [0, *accumulate(len(piece.text) for piece in pieces)]
        self._content = [0, *accumulate(bool(piece.text) or self.is_field(piece) for piece in pieces)]
        self._fields = [0, *accumulate(map(self.is_field, pieces))]

    def is_field(self, piece: Piece) -> bool:
        """Whether a piece is data, as against a label, a button, a bullet or an icon."""
        text = piece.text
        if not text:
            return bool(piece.image) and self.repeats[piece.image] < _OFTEN
        is_bullet = len(text) <= _LONGEST_BULLET and not any(map(str.isalnum, text))
        if is_bullet or text.endswith(COLONS):
            return False
        return self.repeats[text] < _OFTEN or len(text) > _LONGEST_BUTTON or bool(DIGIT.search(text))

    def has_content(self, node: Node) -> bool:
        """Whether a node holds any text, or a picture that is no icon."""
        return self._content[node.last] > self._content[node.first]

    @property
    def total_characters(self) -> int:
        """The length of the whole page's text."""
        return self._characters[-1]

    def characters(self, first: int, last: int) -> int:
        """The length of the text in the pieces `first:last`."""
        return self._characters[last] - self._characters[first]

    def length(self, run: Iterable[Node]) -> int:
        """The length of the text in some nodes."""
        return sum(self._characters[node.last] - self._characters[node.first] for node in run)

    def fields(self, node: Node) -> int:
        """How many pieces of data a node holds: see `is_field`."""
        return self._fields[node.last] - self._fields[node.first]

    def shape_of(self, first: Node, last: Node) -> str:
        """The tag string of the siblings from `first` to `last`."""
        return _MORE_OF_THE_SAME.sub("", self.shape[first.start : min(last.end, first.start + LONGEST_SHAPE)])

    def opening(self, node: Node) -> str:
        """The tag string of a node as far as its first text, less icons. Records tend to start alike."""
        for piece in self.pieces[node.first : min(node.last, node.first + _OPENING_PIECES)]:
            if piece.text:
                return self.shape_of(node, piece.node).replace(_IMAGE, "")
        return self.shape_of(node, node)

    def pieces_of(self, run: Iterable[Node], limit: int = 10**9) -> list[Piece]:
        """The pieces of some nodes, at most `limit` from each."""
        return [piece for node in run for piece in self.pieces[node.first : min(node.last, node.first + limit)]]

    def text_of(self, run: Iterable[Node]) -> str:
        """The text of some nodes, with a blank between their pieces."""
        return " ".join(piece.text for piece in self.pieces_of(run) if piece.text)

    def absolute(self, address: str) -> str:
        """An address resolved against the page's own. It stays as written if that is unknown."""
        try:
            return urljoin(self.url, address) if self.url and address else address
        except ValueError:
            return address


class Claims:
    """Which pieces of a page belong to a record already."""

    def __init__(self, page: ParsedPage) -> None:
        self._taken = bytearray(len(page.pieces))

    def is_free(self, run: Run) -> bool:
        """Whether no part of a run belongs to a record yet."""
        return all(self._taken.find(1, node.first, node.last) < 0 for node in run)

    def take(self, run: Run) -> None:
        """Note that a run is a record."""
        for node in run:
            self._taken[node.first : node.last] = b"\1" * (node.last - node.first)


def size_of(run: Run) -> int:
    """How many pieces a run holds."""
    return sum(node.size for node in run)


def spread[T](items: list[T], count: int) -> list[T]:
    """An even sample of about `count` items. The step is odd, so that both kinds of alternating rows are in it.

    >>> spread(list(range(10)), 4)
    [0, 3, 6, 9]
    """
    return items[:: (len(items) // count) | 1]
