"""Edit-distance alignment with weights: of any two sequences, and of the pieces of two records."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.markup import STRUCK
from locator.records.page import BLOCKS, CELLS, TEXT, Node, Page, Piece, Run
from locator.records.tokens import form

PieceKind = Literal["text", "image", "link"]
Role = Literal["label", "repeated", "data"]

MAX_PIECES = 300  # of one record are aligned
_MAX_STEPS = 12  # of a piece's way down from the top of its record are compared
_LONGEST_LABEL = 30  # characters
_LONGEST_PHRASE = 40  # characters
_MOVED = 0.8  # of a perfect score: a piece that is out of order must match this well to pair
_LEAD = re.compile(r"[^\d:：]{1,30}(?=[\d:：])")
_FORMER = re.compile(r"(^|[-_])(old|was|list-?_?price|strike|before|original|rrp)")


class Place(NamedTuple):
    """Where a piece stands in its record, and what sort of thing it is."""

    kind: PieceKind
    tags: tuple[str, ...]  # from the top of the record down
    classes: tuple[str, ...]  # of the same elements, the innermost last
    own_classes: tuple[str, ...]  # of the innermost element that has any
    cells: tuple[tuple[int, int], ...]  # for each table cell on the way: its column, and its row's number of cells
    style: tuple[str, ...]
    starts_line: bool
    is_first: bool  # in its block
    form: str  # see `tokens.form`
    size: int  # the logarithm of its length
    role: Role
    label: str  # the label before it
    lead: str  # its words before a colon or a number, or all of a short text


def align(scores: Sequence[Sequence[float]]) -> dict[int, int]:
    """Pair rows with columns, keeping the order of both, so that the pairs' scores have the greatest sum.

    Only positive scores pair. Of equally good columns, the leftmost is taken. Returns the column of each paired row.

    >>> align([[2, 0, 0], [0, -1, 3]])
    {0: 0, 1: 2}
    """
    width = len(scores[0]) if scores else 0
    totals = [[0.0] * (width + 1)]
    for row in scores:
        above, line, best = totals[-1], [0.0], 0.0
        for column, score in enumerate(row):
            paired, skipped = above[column] + score, above[column + 1]
            if paired > best:
                best = paired
            if skipped > best:
                best = skipped
            line.append(best)
        totals.append(line)
    pairs, down, across = {}, len(scores), width
    while down and across:
        if totals[down][across] == totals[down][across - 1]:
            across -= 1
        elif totals[down][across] == totals[down - 1][across]:
            down -= 1
        else:
            down, across = down - 1, across - 1
            pairs[down] = across
    return dict(reversed(pairs.items()))


def describe(page: Page, run: Run) -> tuple[list[Piece], tuple[Place, ...]]:
    """The first `MAX_PIECES` pieces of a record, and the place of each."""
    pieces: list[Piece] = []
    places = []
    for top in run:
        for piece in page.pieces_of([top], MAX_PIECES - len(pieces)):
            label = _label(page, pieces[-1]) if pieces else ""
            places.append(_place(page, piece, top, label, is_whole_record=len(run) == 1))
            pieces.append(piece)
    return pieces, tuple(places)


def _place(page: Page, piece: Piece, top: Node, label: str, *, is_whole_record: bool) -> Place:
    """`top` is the record's top node that holds the piece. With `is_whole_record`, it is the only one."""
    way = _way_down(top, piece, is_whole_record)
    # The class of a whole record says nothing of its parts.
    classes = [node.classes for node in way if node.classes and not (node is top and is_whole_record)]
    block = next((node for node in reversed(way) if node.tag in BLOCKS), top)
    return Place(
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


def _role(page: Page, piece: Piece) -> Role:
    if piece.text.endswith((":", "：")) and _label(page, piece):
        return "label"
    return "data" if page.is_field(piece) else "repeated"


def _lead(page: Page, text: str) -> str:
    """What stays the same from record to record: `Only ` in `Only 3 left`, or all of `Add to basket`."""
    if found := _LEAD.match(text):
        return found[0]
    is_stock_phrase = page.repeats[text] > 1 and len(text) < _LONGEST_PHRASE
    return text if is_stock_phrase else ""


def _label(page: Page, piece: Piece) -> str:
    """The text of a piece if it names the next one, as `Price:` does. Otherwise an empty string."""
    if not 1 < len(piece.text) <= _LONGEST_LABEL or "0" in form(piece.text):
        return ""
    is_term = page.repeats[piece.text] > 1 and not piece.node.link and any(map(_is_term, piece.node.lineage(2)))
    return piece.text if piece.text[-1] in ":：" or is_term else ""


def _is_term(node: Node) -> bool:
    is_first_of_two = node.tag == "td" and node.column == 0 and node.parent and len(node.parent.children) == 2
    return node.last - node.first == 1 and (node.tag in ("dt", "th") or bool(is_first_of_two))


@lru_cache(maxsize=65536)
def affinity(one: Place, other: Place) -> float:
    """How surely two pieces of different records are the same field. At 0 or below, they are not."""
    if one.kind != other.kind:
        return -1
    signs = _by_elements, _by_cells, _by_look, _by_role, _by_label, _by_text
    return sum(sign(one, other) for sign in signs)


def _by_elements(one: Place, other: Place) -> float:
    score = 3 * similarity(one.tags, other.tags) - 1.7
    if one.classes or other.classes:
        ours, theirs = set(one.classes), set(other.classes)
        score += 2.5 * len(ours & theirs) / len(ours | theirs) - 0.5
        both_named = one.own_classes and other.own_classes
        if both_named and theirs.isdisjoint(one.own_classes) and ours.isdisjoint(other.own_classes):
            score -= 2
    return score


def _by_cells(one: Place, other: Place) -> float:
    if len(one.cells) != len(other.cells):
        return 0
    score = 0.0
    for (our_column, our_width), (their_column, their_width) in zip(one.cells, other.cells, strict=True):
        if our_column == their_column:
            score += 0.6
        elif our_width == their_width:  # another column of the same table
            score -= 6
        else:  # a missing cell may have shifted it
            score -= 0.3
        if min(our_width, their_width) == 1 and max(our_width, their_width) > 2:  # one cell spans its whole row
            score -= 3
    return score


def _by_look(one: Place, other: Place) -> float:
    score = 0.5 if one.style == other.style else -0.4
    if one.starts_line == other.starts_line:
        score += 0.2
    if one.is_first and other.is_first:
        score += 0.3
    if ("a" in one.tags) != ("a" in other.tags):
        score -= 0.6
    if _is_former(one) != _is_former(other):
        score -= 1.5
    return score


def _by_role(one: Place, other: Place) -> float:
    if one.role == other.role == "label":
        return 0 if one.lead == other.lead else -3
    if "label" in (one.role, other.role):
        return -4
    if one.role != other.role and one.lead != other.lead:
        return -0.7
    return 0


def _by_label(one: Place, other: Place) -> float:
    if one.label and other.label:
        return 2 if one.label == other.label else -6
    if one.label or other.label:
        return -0.8
    return 0


def _by_text(one: Place, other: Place) -> float:
    if one.kind != "text":
        return 0
    score = 0.5 - 0.25 * abs(one.size - other.size)
    if one.lead and one.lead == other.lead:
        score += 1.5
    alike = similarity(one.form, other.form)
    if is_figure(one) or is_figure(other):  # prices and dates keep their form, and prose does not
        return score + 2.4 * alike - 1
    return score + 0.3 * alike


def is_figure(place: Place) -> bool:
    """A short text round a number: a price, a date, a size."""
    return "0" in place.form and len(place.form) < 16 and place.size < 6


def _is_former(place: Place) -> bool:
    """Struck out, as a price that no longer holds."""
    return not STRUCK.isdisjoint(place.style + place.tags) or any(map(_FORMER.search, place.classes[-3:]))


@lru_cache(maxsize=1024)
def align_places(pattern: tuple[Place, ...], record: tuple[Place, ...]) -> tuple[dict[int, int], float]:
    """Align a record with the example's pattern.

    Returns the index in `record` for each index in `pattern` that has a counterpart, and the fit: 1 for a record
    that is just like the example, and less the more it lacks or differs.
    """
    scores = [[affinity(ours, theirs) for theirs in record] for ours in pattern]
    pairs = align([[score * abs(score) for score in row] for row in scores])  # one sure pair beats two middling ones
    own = [affinity(place, place) for place in pattern]
    for ours, row in enumerate(scores):  # a part that has changed sides, as pictures do
        if ours not in pairs:
            taken = set(pairs.values())
            free = [theirs for theirs, score in enumerate(row) if score >= _MOVED * own[ours] and theirs not in taken]
            if len(free) == 1 and (pattern[ours].own_classes or pattern[ours].label or pattern[ours].kind == "image"):
                pairs[ours] = free[0]
    return pairs, sum(scores[ours][theirs] for ours, theirs in pairs.items()) / (sum(own) or 1)
