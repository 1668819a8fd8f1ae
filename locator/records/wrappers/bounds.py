"""Carry the bounds of fields from the example's text over to another record's, by aligning their tokens."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from locator.records.dom.page import COLONS
from locator.records.dom.tokens import Token, tokenise
from locator.records.fields.alignment import align

Bounds = tuple[int, int]
Tags = Sequence[tuple[int, str]]
_MAX_UNITS = 150  # of a long text, half as many from either end are aligned
_LABEL_REACH = 3  # units before a field, among which its `Label:` stands
_OUTSIDE = -1  # in place of a field's number
_LEFT, _RIGHT = 0, 1

# The points for pairing a unit of the example with one of another text. A landmark is a unit outside the fields that
# both texts have, such as "By" or the comma between two fields.
_LANDMARK = 3
_NUMBERS, _WORDS, _WORD_AND_NUMBER = 1, 0.4, 0.05
_MARKS_IN_FIELD = 0.5
_NEVER = -1


class _Unit(NamedTuple):
    """A token with its blanks, or a phrase of words that the other text lacks."""

    kind: str
    text: str  # empty for a number, and for a phrase
    spacing: tuple[bool, bool]  # whether a blank stands before and after
    field: int  # which of the example's fields it is in, or `_OUTSIDE`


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
    words = (token for token in tokens if token.kind == "word")
    vocabulary = frozenset(word.text for word in words if _field_of(word, fields) == _OUTSIDE)
    return _units(tokens, vocabulary, fields)[0], vocabulary


def _field_of(token: Token, fields: Sequence[Bounds]) -> int:
    for index, (start, end) in enumerate(fields):
        if start < token.end and token.start < end:
            return index
    return _OUTSIDE


def _units(
    tokens: list[Token], vocabulary: frozenset[str], fields: Sequence[Bounds]
) -> tuple[tuple[_Unit, ...], list[Bounds]]:
    """The units of a text, and where each is in it. Only words of the `vocabulary` keep their text."""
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


def _affinity(ours: _Unit, theirs: _Unit) -> float:
    """How surely a unit of the example is this one of another text."""
    if ours.kind != theirs.kind:
        return _WORD_AND_NUMBER if {ours.kind, theirs.kind} == {"word", "number"} else _NEVER
    if ours.kind == "number":
        return _NUMBERS
    is_same = ours.text == theirs.text and bool(ours.text or ours.kind == "tag")
    if is_same and ours.field == _OUTSIDE:
        return _LANDMARK if ours.spacing == theirs.spacing else _LANDMARK / 2
    if ours.kind == "word":
        return _WORDS
    return _MARKS_IN_FIELD if is_same else _NEVER


@lru_cache(maxsize=1024)
def _carry(pattern: tuple[_Unit, ...], units: tuple[_Unit, ...], count: int) -> list[Bounds | None]:
    """For each field, start:stop among `units`."""
    pairs = align([[_affinity(ours, theirs) for theirs in units] for ours in pattern])
    found: list[Bounds | None] = []
    for field in range(count):
        inside = [at for at, unit in enumerate(pattern) if unit.field == field]
        found.append(_bounds(pattern, units, pairs, inside[0], inside[-1]) if inside else None)
    return found


def _bounds(
    pattern: tuple[_Unit, ...], units: tuple[_Unit, ...], pairs: dict[int, int], first: int, last: int
) -> Bounds | None:
    """Where the field at `first` to `last` of the pattern is among `units`.

    It reaches from landmark to landmark.
    """
    if _is_under_another_label(pattern, units, pairs, first):
        return None
    own = [pairs[at] for at in range(first, last + 1) if at in pairs]
    start = max((theirs + 1 for ours, theirs in pairs.items() if ours < first), default=0)
    stop = min((theirs for ours, theirs in pairs.items() if ours > last), default=len(units))
    has_landmark_before, has_landmark_after = first - 1 in pairs, last + 1 in pairs
    has_words = any(unit.kind == "word" for unit in pattern[first : last + 1])
    if not own:
        if not (has_landmark_before and has_landmark_after):
            return None
    elif not has_words and any(units[at].kind == "number" for at in own):
        # A figure takes in a mark that touches it, such as its sign, and no more.
        has_mark_before = _is_touching_mark(units, own[0] - 1, _RIGHT)
        has_mark_after = _is_touching_mark(units, own[-1] + 1, _LEFT)
        start, stop = max(start, own[0] - has_mark_before), min(stop, own[-1] + 1 + has_mark_after)
    return (start, stop) if start < stop else None


def _is_under_another_label(
    pattern: tuple[_Unit, ...], units: tuple[_Unit, ...], pairs: dict[int, int], first: int
) -> bool:
    """Whether the example has `Label:` before the field at `first`, and the other text lacks that word."""
    before = [at for at in range(max(0, first - _LABEL_REACH), first) if pattern[at].kind != "tag"]
    if len(before) < 2:
        return False
    word_at, colon_at = before[-2:]
    word = pattern[word_at]
    if pattern[colon_at].text not in COLONS or word.field != _OUTSIDE or word.kind != "word":
        return False
    return word_at not in pairs or units[pairs[word_at]].text != word.text


def _is_touching_mark(units: tuple[_Unit, ...], at: int, side: int) -> bool:
    """Whether the unit at `at` is punctuation with no blank on that side."""
    return 0 <= at < len(units) and units[at].kind == "punctuation" and not units[at].spacing[side]
