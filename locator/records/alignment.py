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
    """The order-keeping pairs of rows and columns with the greatest total. Only positive scores pair; ties go left."""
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
    """The pieces of a record, and the place of each."""
    pieces: list[Piece] = []
    places = []
    for top in run:
        for piece in page.pieces_of([top], MAX_PIECES - len(pieces)):
            way = []
            for node in piece.node.lineage(_MAX_STEPS):
                if node.tag != TEXT:
                    way.append(node)
                if node is top:
                    break
            # Old pages indent some records, and leave the first out of its paragraph.
            while way and way[-1].tag in ("p", "blockquote") and not (way[-1].classes and len(run) > 1):
                way.pop()
            way.reverse()
            below = [
                node for node in way if node is not top or len(run) > 1
            ]  # the name of a whole record says nothing of its parts
            named = [node.classes for node in below if node.classes]
            text = piece.text
            places.append(
                Place(
                    _kind(piece),
                    tuple(node.tag for node in way),
                    tuple(name for names in named for name in names),
                    named[-1] if named else (),
                    tuple((n.column, len(n.parent.children)) for n in way[1:] if n.tag in CELLS and n.parent),
                    piece.style,
                    piece.gap == "\n",
                    next((node.first for node in reversed(way) if node.tag in BLOCKS), top.first) == piece.node.first,
                    form(text),
                    len(text).bit_length(),
                    _role(page, piece),
                    _label(page, pieces[-1]) if pieces else "",
                    _lead(page, text),
                )
            )
            pieces.append(piece)
    return pieces, tuple(places)


def _kind(piece: Piece) -> PieceKind:
    if piece.text:
        return "text"
    return "image" if piece.image else "link"


def _role(page: Page, piece: Piece) -> Role:
    if piece.text.endswith((":", "：")) and _label(page, piece):
        return "label"
    return "data" if page.is_field(piece) else "repeated"


def _lead(page: Page, text: str) -> str:
    if found := _LEAD.match(text):
        return found[0]
    is_stock_phrase = page.repeats[text] > 1 and len(text) < _LONGEST_PHRASE
    return text if is_stock_phrase else ""


def _label(page: Page, piece: Piece) -> str:
    if not 1 < len(piece.text) <= _LONGEST_LABEL or "0" in form(piece.text):
        return ""
    is_term = page.repeats[piece.text] > 1 and not piece.node.link and any(map(_is_term, piece.node.lineage(2)))
    return piece.text if piece.text[-1] in ":：" or is_term else ""


def _is_term(node: Node) -> bool:
    is_first_of_two = node.tag == "td" and node.column == 0 and node.parent and len(node.parent.children) == 2
    return node.last - node.first == 1 and (node.tag in ("dt", "th") or bool(is_first_of_two))


@lru_cache(maxsize=65536)
def affinity(one: Place, other: Place) -> float:
    """Above 0 where two pieces may be the same field, and the higher the surer."""
    if one.kind != other.kind:
        return -1
    score = 3 * similarity(one.tags, other.tags) - 1.7
    if one.classes or other.classes:
        ours, theirs = set(one.classes), set(other.classes)
        score += 2.5 * len(ours & theirs) / len(ours | theirs) - 0.5
        if one.own_classes and other.own_classes and theirs.isdisjoint(one.own_classes):
            score -= 2 * ours.isdisjoint(other.own_classes)
    if len(one.cells) == len(other.cells):
        for (our_column, our_width), (their_column, their_width) in zip(one.cells, other.cells, strict=True):
            score += 0.6 if our_column == their_column else -6 if our_width == their_width else -0.3
            score -= 3 * (min(our_width, their_width) == 1 and max(our_width, their_width) > 2)
    score += 0.5 if one.style == other.style else -0.4
    score += 0.2 * (one.starts_line == other.starts_line) + 0.3 * (one.is_first and other.is_first)
    score -= 0.6 * (("a" in one.tags) != ("a" in other.tags))
    score -= 1.5 * (_is_former(one) != _is_former(other))
    if "label" in (one.role, other.role):
        score -= 0 if (one.role, one.lead) == (other.role, other.lead) else 3 if one.role == other.role else 4
    elif one.role != other.role and one.lead != other.lead:
        score -= 0.7
    if one.label and other.label:
        score += 2 if one.label == other.label else -6
    elif one.label or other.label:
        score -= 0.8
    if one.kind == "text":
        score += 0.5 - 0.25 * abs(one.size - other.size) + 1.5 * (bool(one.lead) and one.lead == other.lead)
        alike = similarity(one.form, other.form)
        score += 2.4 * alike - 1 if is_figure(one) or is_figure(other) else 0.3 * alike
    return score


def is_figure(place: Place) -> bool:
    """A short text round a number: a price, a date, a size."""
    return "0" in place.form and len(place.form) < 16 and place.size < 6


def _is_former(place: Place) -> bool:
    """Struck out, as a price that no longer holds."""
    return not STRUCK.isdisjoint(place.style + place.tags) or any(map(_FORMER.search, place.classes[-3:]))


@lru_cache(maxsize=1024)
def align_places(pattern: tuple[Place, ...], record: tuple[Place, ...]) -> tuple[dict[int, int], float]:
    """The counterpart in the record of each place of the pattern, and the share of the pattern that they make up."""
    scores = [[affinity(ours, theirs) for theirs in record] for ours in pattern]
    pairs = align([[score * abs(score) for score in row] for row in scores])  # one sure pair beats two middling ones
    own = [affinity(place, place) for place in pattern]
    for ours, row in enumerate(scores):  # a part that has changed sides, as pictures do
        if ours not in pairs:
            taken = set(pairs.values())
            free = [theirs for theirs, score in enumerate(row) if score >= 0.8 * own[ours] and theirs not in taken]
            if len(free) == 1 and (pattern[ours].own_classes or pattern[ours].label or pattern[ours].kind == "image"):
                pairs[ours] = free[0]
    return pairs, sum(scores[ours][theirs] for ours, theirs in pairs.items()) / (sum(own) or 1)
