"""Find a value among the pieces of a page, as a reader would type it."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz, process

from locator.records.dom.page import ParsedPage, Piece
from locator.records.dom.tags import IMAGE_SOURCES, STRUCK
from locator.records.wrappers.pattern import ValueSource
from locator.text.words import without_typesetting

_MAX_HITS = 5000
_IN_WORD, _BETWEEN_TOKENS, _AT_TAG, _AT_END_OF_PIECE = range(4)  # how clear an edge of a value is
# A hit in a text gets points for both its edges. It gets one more for exact spelling, and one for lying in one piece.
_PER_EDGE = 2
BEST_QUALITY = 2 * _PER_EDGE * _AT_END_OF_PIECE + 2
_ADDRESS_QUALITY, _ALT_QUALITY = 8, 1
_ADDRESS_ENDING = 12  # characters, which an address must contain before it is resolved and compared
_COMPARED_VALUE, _COMPARED_TEXT = 300, 1000  # characters, in the search for the nearest text
_PART_FACTOR = 0.9  # there, a like part of a text counts this much of a like whole
_FIRST_UNSPACED = "\u0e00"  # scripts from Thai on put no blanks between words


class Hit(NamedTuple):
    """From offset `start` in piece `first` to offset `end` in piece `last`."""

    source: ValueSource
    first: int
    start: int
    last: int
    end: int
    quality: int  # the higher, the more surely this is the value and not a chance part of another

    def overlaps(self, other: Hit) -> bool:
        """Whether both take some of the same text, or the same address."""
        starts = max((self.first, self.start), (other.first, other.start))
        ends = min((self.last, self.end or 1), (other.last, other.end or 1))  # an address has no length
        return self.source == other.source and starts < ends


class PieceIndex:
    """Some pieces, ready to be searched."""

    def __init__(self, page: ParsedPage, pieces: list[Piece]) -> None:
        self.page, self.pieces = page, pieces
        folded = [without_typesetting(piece.text) for piece in pieces]
        self._text = "".join(folded)
        self._starts = [0, *accumulate(map(len, folded))]

    def find(self, value: str) -> list[Hit]:
        """Where a value is, the surest place first."""
        hits = [*self._in_text(value), *self._in_attributes(value.strip())]
        return sorted(hits, key=lambda hit: -hit.quality)

    def nearest(self, value: str) -> str:
        """The text or address that is most like a value."""
        choices = []
        if "/" in value and " " not in value:
            choices = [self.page.absolute(each) for piece in self.pieces for each in (piece.link, piece.image)]
        choices += (piece.text for piece in self.pieces)
        texts = [each[:_COMPARED_TEXT] for each in choices if each]
        best = process.extractOne(value[:_COMPARED_VALUE], texts, scorer=_resemblance)
        return best[0] if best else ""

    def _in_text(self, value: str) -> Iterator[Hit]:
        wanted, exact = without_typesetting(value), " ".join(value.split())
        at = self._text.find(wanted) if wanted else -1
        for _ in range(_MAX_HITS):
            if at < 0:
                return
            first, last = (bisect_right(self._starts, each) - 1 for each in (at, at + len(wanted) - 1))
            head, tail = self.pieces[first], self.pieces[last]
            start = _offset(head.text, at - self._starts[first] + 1) - 1
            end = _offset(tail.text, at + len(wanted) - self._starts[last])
            edges = _edge(head, start), _edge(tail, end)
            if _IN_WORD not in edges:
                is_exact = first != last or head.text[start:end] == exact
                is_struck = not STRUCK.isdisjoint(head.style)
                quality = _PER_EDGE * sum(edges) + is_exact + (first == last) - is_struck
                yield Hit("text", first, start, last, end, quality)
            at = self._text.find(wanted, at + 1)

    def _in_attributes(self, value: str) -> Iterator[Hit]:
        ending = value.rstrip("/").rpartition("/")[2].rpartition("?")[2][-_ADDRESS_ENDING:]
        for at, piece in enumerate(self.pieces):
            if piece.node.link and self._is_address(piece.link, value, ending):
                yield Hit("link", at, 0, at, 0, _ADDRESS_QUALITY + bool(piece.text))
            if piece.image:
                attributes = piece.node.attributes
                others = (each.rstrip(",") for name in IMAGE_SOURCES for each in (attributes.get(name) or "").split())
                if any(self._is_address(each, value, ending) for each in (piece.image, *others)):
                    yield Hit("image", at, 0, at, 0, _ADDRESS_QUALITY)
                elif (alt := attributes.get("alt")) and without_typesetting(alt) == without_typesetting(value):
                    yield Hit("alt", at, 0, at, 0, _ALT_QUALITY)

    def _is_address(self, written: str, value: str, ending: str) -> bool:
        if not written or ending not in written:
            return False
        if value in (written, self.page.absolute(written)):
            return True
        # Without the page's own address, an absolute value can only be told by how it ends.
        is_unresolved = not self.page.url and len(written) > 1 and "://" in value
        return is_unresolved and value.endswith("/" + written.lstrip("./"))


def _resemblance(value: str, text: str, **_: object) -> float:
    if len(text) <= len(value):
        return fuzz.ratio(value, text)
    return max(fuzz.ratio(value, text), _PART_FACTOR * fuzz.partial_ratio(value, text))


def _offset(text: str, count: int) -> int:
    """The offset just past the character that makes `count` folded ones."""
    seen = 0
    for offset, character in enumerate(text, 1):
        seen += len(without_typesetting(character))
        if seen >= count:
            return offset
    return len(text)


def _edge(piece: Piece, offset: int) -> int:
    """How clearly a value starts or ends at this offset."""
    text = piece.text
    if offset in (0, len(text)):
        return _AT_END_OF_PIECE
    if any(not text[min(at, offset) : max(at, offset)].strip() for at, _ in piece.tags):
        return _AT_TAG
    pair = text[offset - 1 : offset + 1]
    if pair.isdigit() or (pair.isalpha() and max(pair) < _FIRST_UNSPACED):
        return _IN_WORD
    return _BETWEEN_TOKENS
