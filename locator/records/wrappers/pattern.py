"""The example record as a wrapper remembers it. Any change to these classes is a change of the file format."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal

from locator.records.dom.page import Node, ParsedPage, Run
from locator.records.dom.tags import kinds
from locator.records.fields.places import MAX_PIECES, PiecePlace, describe

ValueSource = Literal["text", "link", "image", "alt"]
_CONTEXT_LEVELS = 10


@dataclass(frozen=True)
class PatternSlot:
    """One piece of the example."""

    place: PiecePlace
    text: str
    tags: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class FieldSpan:
    """A field, or a stretch of one: from offset `start` in slot `first` to offset `end` in slot `last`."""

    name: str
    source: ValueSource
    first: int
    start: int
    last: int
    end: int
    as_written: bool = False  # an address is left relative, as the example's was


@dataclass(frozen=True)
class Pattern:
    """One example record: where it stood, its pieces, and which stretches of them are fields."""

    context: tuple[str, ...]  # the tags and names of the record's first node and of what is above it
    top: tuple[str, ...]  # the tags of its top nodes
    slots: tuple[PatternSlot, ...]
    parts: tuple[FieldSpan, ...]
    required: tuple[str, ...] = ()  # texts that every record has

    def __post_init__(self) -> None:
        if not (self.context and self.top and self.parts and len(self.slots) <= MAX_PIECES):
            raise ValueError(f"it needs a context, a field, and at most {MAX_PIECES} slots")
        for part in self.parts:
            if not 0 <= part.first <= part.last < len(self.slots):
                raise ValueError(f"field {part.name!r} lies outside the record")


def make_pattern(page: ParsedPage, run: Run, parts: Iterable[FieldSpan], required: Iterable[str] = ()) -> Pattern:
    """The pattern of the record `run`, whose fields are `parts`."""
    pieces, places = describe(page, run)
    slots = (PatternSlot(place, piece.text, tuple(piece.tags)) for piece, place in zip(pieces, places, strict=True))
    return Pattern(context_of(run[0]), tuple(node.tag for node in run), tuple(slots), tuple(parts), tuple(required))


def context_of(node: Node) -> tuple[str, ...]:
    """Such as `li .product ul div #results body`. An id counts from the parent up, since a record's is its own."""
    steps: list[str] = []
    for each in node.lineage(_CONTEXT_LEVELS):
        steps.append(each.tag)
        if each.tag != "body":
            steps += (f".{name}" for name in each.classes[:1])
            if each is not node:
                steps += (f"#{name}" for name in kinds(each.attributes.get("id") or ""))
    return tuple(steps)


def above(context: tuple[str, ...]) -> tuple[str, ...]:
    """A context without the record's own tag and name."""
    return tuple(dropwhile(lambda step: step.startswith("."), context[1:]))
