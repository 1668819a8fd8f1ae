"""Read the fields of one record, once its pieces are aligned with the pattern's slots."""

from locator.records.dom.page import Node, ParsedPage, Piece
from locator.records.fields.aligned_columns import Row
from locator.records.fields.places import PiecePlace
from locator.records.wrappers.bounds import Bounds, carry
from locator.records.wrappers.pattern import FieldSpan, Pattern

_PROSE = 60  # characters. A shorter field is a name or a title, which has one line
_HOLDER_DEPTH = 4  # levels from a text up to the element that holds its field
_BACK, _ON = -1, 1


def read_fields(pattern: Pattern, page: ParsedPage, pieces: list[Piece], pairs: dict[int, int]) -> Row:
    """The value of each of the pattern's fields in one record. `pairs` gives the piece for each slot that has one."""
    values: dict[str, list[str]] = {}
    for part in pattern.parts:
        if part.source == "text":
            value = _text(pattern, part, pieces, pairs)
        else:
            value = _address(part, pieces, pairs)
            if part.source != "alt" and not part.as_written:
                value = page.absolute(value)
        values.setdefault(part.name, []).append(value)
    return {name: " ".join(filter(None, stretches)) for name, stretches in values.items()}


def _address(part: FieldSpan, pieces: list[Piece], pairs: dict[int, int]) -> str:
    """An address may have been seen on several slots, such as the link of both picture and title: any will do."""
    for slot in (part.last, part.first):
        if slot in pairs:
            piece = pieces[pairs[slot]]
            alt = " ".join((piece.node.attributes.get("alt") or "").split())
            if value := {"link": piece.link, "image": piece.image, "alt": alt}[part.source]:
                return value
    return ""


def _text(pattern: Pattern, part: FieldSpan, pieces: list[Piece], pairs: dict[int, int]) -> str:
    found: dict[int, Bounds] = {}  # by piece
    for slot in range(part.first, part.last + 1):
        is_paired_text = slot in pairs and pattern.slots[slot].text
        if is_paired_text and (bounds := _bounds(pattern, part, slot, pieces[pairs[slot]])):
            found[pairs[slot]] = bounds
    if not found:
        return ""
    first, last = min(found), max(found)
    start, end = found[first][0], found[last][1]
    others = {theirs for ours, theirs in pairs.items() if not part.first <= ours <= part.last}
    if part.start == 0 and start == 0:
        first = _spill(pattern, part, pieces, others, first, _BACK)
    if part.end == len(pattern.slots[part.last].text) and end == len(pieces[last].text):
        last = _spill(pattern, part, pieces, others, last, _ON)
        end = len(pieces[last].text)
    texts = [piece.text for piece in pieces[first : last + 1]]
    texts[-1] = texts[-1][:end]
    texts[0] = texts[0][start:]
    return " ".join("".join(pieces[first + at].gap + text for at, text in enumerate(texts)).split())


def _bounds(pattern: Pattern, part: FieldSpan, index: int, piece: Piece) -> Bounds | None:
    """The stretch of a piece that belongs to `part`. All the fields of a slot are carried over together."""
    slot = pattern.slots[index]
    sharing = [each for each in pattern.parts if each.source == "text" and each.first <= index <= each.last]

    def in_slot(span: FieldSpan) -> Bounds:
        start = span.start if span.first == index else 0
        end = span.end if span.last == index else len(slot.text)
        return start, end

    own, fields = in_slot(part), list(map(in_slot, sharing))
    if any(other != own and other[0] < own[1] and own[0] < other[1] for other in fields):
        fields = [own]  # one field inside another
    fields = list(dict.fromkeys(fields))
    return carry(slot.text, slot.tags, fields, piece.text, piece.tags)[fields.index(own)]


def _spill(pattern: Pattern, part: FieldSpan, pieces: list[Piece], others: set[int], edge: int, step: int) -> int:
    """The farthest piece that a field runs on to from the piece `edge`, in the direction `step`.

    This record's summary may have a link or a line break in it, and so more pieces than the example's had.
    `others` are the pieces that belong to other slots.
    """
    slots = pattern.slots[part.first : part.last + 1]
    has_inner_piece = len(slots) > 1 and 0 <= edge - step < len(pieces)
    inner = pieces[edge - step].node if has_inner_piece else None
    holder = _holder(pieces[edge].node, inner)
    if holder is None or (len(slots) == 1 and slots[0].place.is_figure):
        return edge
    is_prose = sum(len(slot.text) for slot in slots) > _PROSE or any(slot.place.starts_line for slot in slots[1:])
    takes_lines = is_prose and _fills_its_element(pattern, part)
    style = set(slots[0].place.style).intersection(*(slot.place.style for slot in slots), pieces[edge].style)
    reached, at = edge, edge + step
    while 0 <= at < len(pieces) and at not in others and holder.first <= pieces[at].node.first < holder.last:
        piece = pieces[at]
        breaks = pieces[max(at, at - step)].gap == "\n"
        if breaks and not (takes_lines and piece.style == pieces[edge].style):
            break
        belongs = piece.node.parent is holder or _is_like(piece, pieces[edge]) or holder.link
        if belongs and style.issubset(piece.style) and any(map(str.isalnum, piece.text)):
            reached = at
        elif breaks:
            break
        at += step
    return reached


def _holder(node: Node, neighbour: Node | None) -> Node | None:
    """The element that holds a field's text. For a field of several pieces, the one that holds its last two."""
    for each in node.lineage(_HOLDER_DEPTH):
        if each is not node and (neighbour is None or each.first <= neighbour.first < each.last):
            return each
    return node.parent


def _is_like(piece: Piece, edge: Piece) -> bool:
    """One more item of a list inside a field, such as one more author."""
    ours, theirs = piece.node.parent, edge.node.parent
    return bool(ours and theirs and ours.path == theirs.path and ours.classes == theirs.classes)


def _fills_its_element(pattern: Pattern, part: FieldSpan) -> bool:
    """Whether the example's field had an element to itself, with no other text beside it."""
    place = pattern.slots[part.first].place
    beside = [slot.place for at, slot in enumerate(pattern.slots) if not part.first <= at <= part.last and slot.text]
    is_inner = len(place.tags) > 1 or len(pattern.top) > 1
    return bool(place.tags) and is_inner and not any(_is_within(other, place) for other in beside)


def _is_within(other: PiecePlace, place: PiecePlace) -> bool:
    """Whether `other` stands in the same element as `place`, or in one inside it."""
    same_tags = other.tags[: len(place.tags)] == place.tags
    same_classes = other.classes[: len(place.classes)] == place.classes
    return same_tags and same_classes and other.cells == place.cells
