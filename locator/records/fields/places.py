"""Describe each piece of a record, so that it can be told from the others and recognised in another record."""

import re
from typing import Literal, NamedTuple

from locator.records.dom.page import BLOCKS, CELLS, COLONS, TEXT, Node, ParsedPage, Piece, Run
from locator.records.dom.tokens import form

PieceKind = Literal["text", "image", "link"]
PieceRole = Literal["label", "repeated", "data"]

MAX_PIECES = 300  # only so many of a record's pieces are described
_MAX_STEPS = 12  # only so many of the elements above a piece are noted
_LONGEST_LABEL = 30  # characters
_LONGEST_PHRASE = 40  # characters
_LONGEST_FIGURE_FORM = 15  # symbols: see `tokens.form`
_LARGEST_FIGURE_SIZE = 5  # under 32 characters: see `PiecePlace.size`
_LEAD = re.compile(r"[^\d:：]{1,30}(?=[\d:：])")


class PiecePlace(NamedTuple):
    """Where a piece stands in its record, and what sort of thing it is. Wrapper files store these fields."""

    kind: PieceKind
    tags: tuple[str, ...]  # from the top of the record down
    classes: tuple[str, ...]  # of the same elements, the innermost last
    own_classes: tuple[str, ...]  # of the innermost element that has any
    cells: tuple[tuple[int, int], ...]  # for each table cell on the way: its column, and its row's number of cells
    style: tuple[str, ...]
    starts_line: bool
    is_first: bool  # it is the first piece of its block
    form: str  # see `tokens.form`
    size: int  # the logarithm of its length, to base 2
    role: PieceRole
    label: str  # the label before it
    lead: str  # its words before a colon or a number, or all of a short text

    @property
    def is_figure(self) -> bool:
        """Whether it is a short text round a number: a price, a date, a size."""
        return "0" in self.form and len(self.form) <= _LONGEST_FIGURE_FORM and self.size <= _LARGEST_FIGURE_SIZE


def describe(page: ParsedPage, run: Run) -> tuple[list[Piece], tuple[PiecePlace, ...]]:
    """The first `MAX_PIECES` pieces of a record, and the place of each."""
    pieces: list[Piece] = []
    places = []
    for top in run:
        for piece in page.pieces_of([top], MAX_PIECES - len(pieces)):
            label = _label(page, pieces[-1]) if pieces else ""
            places.append(_place(page, piece, top, label, is_whole_record=len(run) == 1))
            pieces.append(piece)
    return pieces, tuple(places)


def _place(page: ParsedPage, piece: Piece, top: Node, label: str, *, is_whole_record: bool) -> PiecePlace:
    """`top` is the record's top node that holds the piece. With `is_whole_record`, it is the only one."""
    way = _way_down(top, piece, is_whole_record)
    # The class of a whole record says nothing of its parts.
    classes = [node.classes for node in way if node.classes and not (node is top and is_whole_record)]
    block = next((node for node in reversed(way) if node.tag in BLOCKS), top)
    return PiecePlace(
        kind=_kind(piece),
        tags=tuple(node.tag for node in way),
        classes=tuple(name for names in classes for name in names),
        own_classes=classes[-1] if classes else (),
        cells=tuple((node.column, len(node.parent.children)) for node in way[1:] if node.tag in CELLS and node.parent),
        style=piece.style,
        starts_line=piece.gap == "\n",
        is_first=block.first == piece.node.first,
        form=form(piece.text),
        size=len(piece.text).bit_length(),
        role=_role(page, piece),
        label=label,
        lead=_lead(page, piece.text),
    )


def _way_down(top: Node, piece: Piece, is_whole_record: bool) -> list[Node]:
    """The elements from `top` down to a piece."""
    way = []
    for node in piece.node.lineage(_MAX_STEPS):
        if node.tag != TEXT:
            way.append(node)
        if node is top:
            break
    # Old pages indent some records, and leave the first out of its paragraph.
    while way and way[-1].tag in ("p", "blockquote") and (is_whole_record or not way[-1].classes):
        way.pop()
    return way[::-1]


def _kind(piece: Piece) -> PieceKind:
    if piece.text:
        return "text"
    return "image" if piece.image else "link"


def _role(page: ParsedPage, piece: Piece) -> PieceRole:
    if piece.text.endswith(COLONS) and _label(page, piece):
        return "label"
    return "data" if page.is_field(piece) else "repeated"


def _lead(page: ParsedPage, text: str) -> str:
    """What stays the same from record to record: `Only ` in `Only 3 left`, or all of `Add to basket`."""
    if found := _LEAD.match(text):
        return found[0]
    is_stock_phrase = page.repeats[text] > 1 and len(text) < _LONGEST_PHRASE
    return text if is_stock_phrase else ""


def _label(page: ParsedPage, piece: Piece) -> str:
    """The text of a piece if it names the next one, as `Price:` does. Otherwise an empty string."""
    text = piece.text
    if not 1 < len(text) <= _LONGEST_LABEL or "0" in form(text):
        return ""
    if text.endswith(COLONS):
        return text
    is_term = page.repeats[text] > 1 and not piece.node.link and any(map(_holds_a_term, piece.node.lineage(2)))
    return text if is_term else ""


def _holds_a_term(node: Node) -> bool:
    """Whether this is a `<dt>`, a `<th>` or the first of two cells, with a single piece in it."""
    if node.size != 1:
        return False
    is_in_row_of_two = node.parent is not None and len(node.parent.children) == 2
    return node.tag in ("dt", "th") or (node.tag == "td" and node.column == 0 and is_in_row_of_two)
