"""Carry the bounds of fields from the example's text over to another record's, by aligning their tokens."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from locator.records.alignment import align
from locator.records.tokens import Token, tokenise

Bounds = tuple[int, int]
Tags = Sequence[tuple[int, str]]
_MAX_UNITS = 150  # of a long text, half as many from either end are aligned


class _Unit(NamedTuple):
    """A token with its blanks, or a phrase of words that the other text lacks."""

    kind: str
    text: str
    spacing: tuple[bool, bool]  # whether a blank stands before and after
    field: int  # which of the example's fields it is in, or -1


def carry(example: str, example_tags: Tags, fields: Sequence[Bounds], text: str, tags: Tags) -> list[Bounds | None]:
    """Where each of the fields of `example` is in `text`, as (start, end). None for a field that `text` lacks.

    The tags are the offsets at which each text's formatting changes.

    >>> carry("By Reuters, 12 May", (), [(3, 10)], "By Associated Press, 3 June", ())
    [(3, 19)]
    """
    if list(fields) == [(0, len(example))]:
        return [(0, len(text))]
    pattern, vocabulary = _pattern(example, tuple(example_tags), tuple(fields))
    units, places = _units(tokenise(text, tags), vocabulary, ())
    found = _carry(pattern, units, len(fields))
    return [(places[each[0]][0], places[each[1] - 1][1]) if each else None for each in found]


@lru_cache(maxsize=256)
def _pattern(
    text: str, tags: tuple[tuple[int, str], ...], fields: tuple[Bounds, ...]
) -> tuple[tuple[_Unit, ...], frozenset[str]]:
    """The example's units, and the words outside its fields, which are landmarks."""
    tokens = tokenise(text, tags, [offset for bounds in fields for offset in bounds])
    vocabulary = frozenset(token.text for token in tokens if token.kind == "word" and _field_of(token, fields) < 0)
    return _units(tokens, vocabulary, fields)[0], vocabulary


def _field_of(token: Token, fields: Sequence[Bounds]) -> int:
    return next((index for index, (start, end) in enumerate(fields) if start < token.end and token.start < end), -1)


def _units(
    tokens: list[Token], vocabulary: frozenset[str], fields: Sequence[Bounds]
) -> tuple[tuple[_Unit, ...], list[Bounds]]:
    units: list[_Unit] = []
    places: list[Bounds] = []
    for index, token in enumerate(tokens):
        if token.kind == "blank":
            continue
        field = _field_of(token, fields)
        if token.kind == "punctuation":
            before, after = (0 <= at < len(tokens) and tokens[at].kind == "blank" for at in (index - 1, index + 1))
            unit = _Unit(token.kind, token.text, (before, after), field)
        else:
            known = token.kind == "tag" or token.text in vocabulary
            unit = _Unit(token.kind, token.text if known else "", (False, False), field)
        if units and unit == units[-1] and unit.kind == "word" and not unit.text:
            places[-1] = (places[-1][0], token.end)
        else:
            units.append(unit)
            places.append((token.start, token.end))
    if len(units) > _MAX_UNITS:
        middle = slice(_MAX_UNITS // 2, -_MAX_UNITS // 2)
        del units[middle], places[middle]
    return tuple(units), places


def _affinity(ours: _Unit, theirs: _Unit, is_border: bool) -> float:
    """How surely a unit of the example is this one of another text. `is_border`: it stands next to a field."""
    if ours.kind != theirs.kind:
        return 0.05 if {ours.kind, theirs.kind} == {"word", "number"} else -1
    if ours.kind == "number":
        return 1
    is_same = ours.text == theirs.text and bool(ours.text or ours.kind == "tag")
    is_in_field = ours.field >= 0
    is_spaced_alike = ours.spacing == theirs.spacing
    if is_same and not is_in_field:  # a landmark, such as "By" or a comma between fields
        weight = 3 if is_border else 2
        return weight if is_spaced_alike else 0.4 * weight
    if ours.kind == "word":
        return 0.4
    if is_same:
        return 0.7 if is_spaced_alike else 0.3
    return 0.1 if is_in_field else -1


@lru_cache(maxsize=1024)
def _carry(pattern: tuple[_Unit, ...], units: tuple[_Unit, ...], count: int) -> list[Bounds | None]:
    """For each field, start:stop among `units`."""
    borders = [any(unit.field >= 0 for unit in pattern[max(0, at - 1) : at + 2]) for at in range(len(pattern))]
    scores = [
        [_affinity(ours, theirs, border) for theirs in units] for ours, border in zip(pattern, borders, strict=True)
    ]
    pairs = align(scores)
    found: list[Bounds | None] = []
    for field in range(count):
        inside = [at for at, unit in enumerate(pattern) if unit.field == field]
        found.append(_bounds(pattern, units, pairs, inside[0], inside[-1]) if inside else None)
    return found


def _bounds(
    pattern: tuple[_Unit, ...], units: tuple[_Unit, ...], pairs: dict[int, int], first: int, last: int
) -> Bounds | None:
    """A field reaches from landmark to landmark. Where one is missing, it stops at what is plainly something else."""
    own = [pairs[at] for at in range(first, last + 1) if at in pairs]
    start = max((theirs + 1 for ours, theirs in pairs.items() if ours < first), default=0)
    stop = min((theirs for ours, theirs in pairs.items() if ours > last), default=len(units))
    if not _has_label(pattern, units, pairs, first):
        return None
    has_landmark_before, has_landmark_after = first - 1 in pairs, last + 1 in pairs
    opened, closed = has_landmark_before or first == 0, has_landmark_after or last == len(pattern) - 1
    if not own and not (has_landmark_before and has_landmark_after):
        return None
    is_figure = not any(unit.kind == "word" for unit in pattern[first : last + 1])
    if own and is_figure and any(units[at].kind == "number" for at in own):
        # A figure takes in what is joined to it, such as a sign, and no more.
        start = max(start, own[0] - (not _is_apart(units, own[0] - 1, 1)))
        stop = min(stop, own[-1] + 1 + (closed and not _is_apart(units, own[-1] + 1, 0)))
    elif own:
        start = start if opened else _reach(units, own[0], start - 1, -1)
        stop = stop if closed else _reach(units, own[-1], stop, 1) + 1
    return (start, stop) if start < stop else None


def _has_label(pattern: tuple[_Unit, ...], units: tuple[_Unit, ...], pairs: dict[int, int], first: int) -> bool:
    """Where the example has `Label:` before a field, a text with another label holds another field."""
    before = [at for at in range(max(0, first - 3), first) if pattern[at].kind != "tag"]
    if len(before) < 2 or pattern[before[-1]].text not in (":", "：") or pattern[before[-2]].field >= 0:
        return True
    word = pattern[before[-2]]
    return word.kind != "word" or (before[-2] in pairs and units[pairs[before[-2]]].text == word.text)


def _is_apart(units: tuple[_Unit, ...], at: int, side: int) -> bool:
    """Whether the unit at `at` is anything but punctuation that touches its neighbour. `side`: 0 left, 1 right."""
    return not 0 <= at < len(units) or units[at].kind != "punctuation" or units[at].spacing[side]


def _reach(units: tuple[_Unit, ...], at: int, limit: int, step: int) -> int:
    """How far a field goes on from `at` before a tag or a mark that stands between blanks."""
    while at + step != limit and units[at + step].kind != "tag" and units[at + step].spacing != (True, True):
        at += step
    return at
