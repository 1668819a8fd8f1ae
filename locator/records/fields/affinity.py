"""Which pieces of two records are the same field. Each sign adds points for that, or takes some away."""

import re
from functools import lru_cache

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.tags import STRUCK
from locator.records.fields.alignment import align
from locator.records.fields.places import PiecePlace

_OTHER_KIND = -1  # a text, an image and a link never pair

# The elements that the pieces stand in.
_UNLIKE_TAGS, _PER_TAG_LIKENESS = -1.7, 3  # so equal tags give 1.3
_UNLIKE_CLASSES, _PER_CLASS_LIKENESS = -0.5, 2.5
_OTHER_OWN_CLASS = -2

# Each table cell that they stand in.
_SAME_COLUMN = 0.6
_OTHER_COLUMN = -6  # in rows of the same width
_SHIFTED_COLUMN = -0.3  # in rows of different widths, where a missing cell may explain it

# How they look.
_SAME_STYLE, _OTHER_STYLE = 0.5, -0.4
_SAME_LINE_START = 0.2
_BOTH_FIRST_IN_BLOCK = 0.3
_ONLY_ONE_LINKED = -0.6
_ONLY_ONE_STRUCK_OUT = -1.5

# What they are.
_DIFFERENT_LABELS = -3
_ONLY_ONE_IS_A_LABEL = -4
_ONLY_ONE_IS_DATA = -0.7

# The label that stands before them.
_AFTER_SAME_LABEL, _AFTER_OTHER_LABEL, _ONLY_ONE_AFTER_A_LABEL = 2, -6, -0.8

# Their texts.
_SAME_LENGTH, _PER_DOUBLING_OF_LENGTH = 0.5, -0.25
_SAME_LEAD = 1.5
_UNLIKE_FIGURES, _PER_FIGURE_LIKENESS = -1, 2.4  # prices and dates keep their form from record to record
_PER_PROSE_LIKENESS = 0.3  # prose does not

_MOVED = 0.8  # of a perfect score: a piece that is out of order must match this well to pair
_FORMER_PRICE = re.compile(r"(^|[-_])(old|was|list-?_?price|strike|before|original|rrp)")
_INNERMOST_CLASSES = 3  # so many are searched for that


@lru_cache(maxsize=1024)
def align_places(pattern: tuple[PiecePlace, ...], record: tuple[PiecePlace, ...]) -> tuple[dict[int, int], float]:
    """Align a record with the example's pattern.

    Returns the index in `record` for each index in `pattern` that has a counterpart, and the fit: 1 for a record
    that is just like the example, and less the more it lacks or differs.
    """
    scores = [[affinity(ours, theirs) for theirs in record] for ours in pattern]
    pairs = align([[score * abs(score) for score in row] for row in scores])  # one sure pair beats two middling ones
    perfect = [affinity(place, place) for place in pattern]
    # A part may have changed sides, as pictures do. It is paired if it is distinctive and has one clear counterpart.
    for ours, place in enumerate(pattern):
        is_distinctive = place.own_classes or place.label or place.kind == "image"
        if is_distinctive and ours not in pairs:
            alike = {theirs for theirs, score in enumerate(scores[ours]) if score >= _MOVED * perfect[ours]}
            free = alike - set(pairs.values())
            if len(free) == 1:
                pairs[ours] = free.pop()
    return pairs, sum(scores[ours][theirs] for ours, theirs in pairs.items()) / (sum(perfect) or 1)


@lru_cache(maxsize=65536)
def affinity(one: PiecePlace, other: PiecePlace) -> float:
    """How surely two pieces of different records are the same field. At 0 or below, they are not."""
    if one.kind != other.kind:
        return _OTHER_KIND
    signs = _by_elements, _by_cells, _by_look, _by_role, _by_label, _by_text
    return sum(sign(one, other) for sign in signs)


def _by_elements(one: PiecePlace, other: PiecePlace) -> float:
    score = _UNLIKE_TAGS + _PER_TAG_LIKENESS * similarity(one.tags, other.tags)
    if one.classes or other.classes:
        ours, theirs = set(one.classes), set(other.classes)
        score += _UNLIKE_CLASSES + _PER_CLASS_LIKENESS * len(ours & theirs) / len(ours | theirs)
        both_named = one.own_classes and other.own_classes
        if both_named and theirs.isdisjoint(one.own_classes) and ours.isdisjoint(other.own_classes):
            score += _OTHER_OWN_CLASS
    return score


def _by_cells(one: PiecePlace, other: PiecePlace) -> float:
    if len(one.cells) != len(other.cells):
        return 0
    score = 0.0
    for (our_column, our_width), (their_column, their_width) in zip(one.cells, other.cells, strict=True):
        if our_column == their_column:
            score += _SAME_COLUMN
        elif our_width == their_width:
            score += _OTHER_COLUMN
        else:
            score += _SHIFTED_COLUMN
    return score


def _by_look(one: PiecePlace, other: PiecePlace) -> float:
    score = _SAME_STYLE if one.style == other.style else _OTHER_STYLE
    if one.starts_line == other.starts_line:
        score += _SAME_LINE_START
    if one.is_first and other.is_first:
        score += _BOTH_FIRST_IN_BLOCK
    if ("a" in one.tags) != ("a" in other.tags):
        score += _ONLY_ONE_LINKED
    if _is_struck_out(one) != _is_struck_out(other):
        score += _ONLY_ONE_STRUCK_OUT
    return score


def _by_role(one: PiecePlace, other: PiecePlace) -> float:
    if (one.role == "label") != (other.role == "label"):
        return _ONLY_ONE_IS_A_LABEL
    if one.lead == other.lead:
        return 0
    if one.role == "label":
        return _DIFFERENT_LABELS
    return 0 if one.role == other.role else _ONLY_ONE_IS_DATA


def _by_label(one: PiecePlace, other: PiecePlace) -> float:
    if one.label and other.label:
        return _AFTER_SAME_LABEL if one.label == other.label else _AFTER_OTHER_LABEL
    if one.label or other.label:
        return _ONLY_ONE_AFTER_A_LABEL
    return 0


def _by_text(one: PiecePlace, other: PiecePlace) -> float:
    if one.kind != "text":
        return 0
    score = _SAME_LENGTH + _PER_DOUBLING_OF_LENGTH * abs(one.size - other.size)
    if one.lead and one.lead == other.lead:
        score += _SAME_LEAD
    likeness = similarity(one.form, other.form)
    if one.is_figure or other.is_figure:
        return score + _PER_FIGURE_LIKENESS * likeness + _UNLIKE_FIGURES
    return score + _PER_PROSE_LIKENESS * likeness


def _is_struck_out(place: PiecePlace) -> bool:
    """By its tags, or by a class that names a price which no longer holds."""
    if not STRUCK.isdisjoint(place.style + place.tags):
        return True
    return any(map(_FORMER_PRICE.search, place.classes[-_INNERMOST_CLASSES:]))
