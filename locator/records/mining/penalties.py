"""Whether a cut gives whole records: not single fields, not lists of records, and not the halves of two.

Each judgement is a factor on the cut's worth, which is 1 where nothing speaks against it.
"""

from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from statistics import fmean, median_low, mode

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import HEADINGS, ITEMS
from locator.records.mining.landmarks import Siblings, Span, some_of

# A record of one sibling that has only one field.
_LONE_LINK, _LONE_TEXT = 0.85, 0.6
# A record of several siblings.
_HOLDS_A_LIST = 0.5  # half of them or more could each be a record, of one sort
_SPLIT_INSIDE = 0.6  # a break inside it is stronger than those between the records
_STARTS_PLAINLY = 0.92  # with no heading, bold text or link
# Where the cuts lie.
_ALTERNATING = 0.8  # single siblings that take turns, such as titles and summaries
_OUT_OF_PHASE = 0.85  # the cuts run through the records

_CHECKED_CUTS = 8

# When siblings alternate. The ratio is a fixed part, and a part that is divided by the number of siblings.
_FEWEST_ALTERNATING = 4
_CHECKED_CLASSES, _CHECKED_SHAPES = 12, 24  # siblings
_LENGTH_RATIO, _LENGTH_RATIO_OF_FEW = 1.4, 2
_NEARLY_EQUAL = 0.95  # similarity


def mean_wholeness(siblings: Siblings, region: list[Span]) -> float:
    """How much the region's records look like whole ones."""
    parting = median_low(siblings.breaks[start] for start, _ in region[1:])
    sample = some_of(region)
    return sum(_wholeness(siblings, span, parting) for span in sample) / len(sample)


def cut_in_phase(siblings: Siblings, region: list[Span], model: Span) -> float:
    """Less than 1 where the cuts seem to run through the records, as between each title and its summary."""
    start, stop = model
    if stop - start == 1:
        return _ALTERNATING if alternates(siblings, region) else 1
    return _OUT_OF_PHASE if _is_shifted(siblings, region) or _tears_a_link(siblings, region) else 1


def alternates(siblings: Siblings, region: list[Span]) -> bool:
    """Whether single siblings are much more like the second next than like the next."""
    items = [siblings.items[start] for start, _ in region[:_CHECKED_SHAPES]]
    if len(items) < _FEWEST_ALTERNATING or items[0].tag in ITEMS:
        return False
    classes = {item.main_class for item in items[:_CHECKED_CLASSES]}
    if len(classes) == 1 and any(classes):
        return False
    shapes = [siblings.shape(span) for span in region[:_CHECKED_SHAPES]]
    near, far = (fmean(map(similarity, shapes, shapes[lag:], strict=False)) for lag in (1, 2))
    # The stripes of a table differ a little in markup too, but not in how much they say.
    lengths = [siblings.page.length([item]) for item in items]
    light, heavy = sorted((fmean(lengths[::2]), fmean(lengths[1::2])))
    return far > max(near, _NEARLY_EQUAL) and heavy > (_LENGTH_RATIO + _LENGTH_RATIO_OF_FEW / len(items)) * light


def _is_shifted(siblings: Siblings, region: list[Span]) -> bool:
    """Whether what ends most records stands before the first one too, and the last one lacks it."""
    kinds, first = siblings.kinds, region[0][0]
    *endings, last_ending = (kinds[stop - 1] for _, stop in region)
    usual = mode(endings)
    return first > 0 and kinds[first - 1] == usual and last_ending != usual


def _tears_a_link(siblings: Siblings, region: list[Span]) -> bool:
    """Whether the siblings on both sides of a cut lead to one page, as a picture and its title do."""
    for (_, stop), (start, _) in pairwise(region[:_CHECKED_CUTS]):
        if stop == start:
            before, after = siblings.first_piece(start - 1).link, siblings.first_piece(start).link
            if before == after and len(after) > 1 and not after.startswith("java"):
                return True
    return False


def _wholeness(siblings: Siblings, span: Span, parting: int) -> float:
    """Of one record. `parting` is the usual break between two records."""
    start, stop = span
    items = siblings.items[start:stop]
    if len(items) == 1:
        return _alone(siblings, start)
    wholeness = 1.0
    if _holds_a_list(siblings, span):
        wholeness *= _HOLDS_A_LIST
    if max(siblings.breaks[start + 1 : stop]) > parting:
        wholeness *= _SPLIT_INSIDE
    opening = filter(siblings.page.is_field, siblings.page.pieces_of(items[:1], 2))
    if items[0].tag not in HEADINGS and not any(piece.bold or piece.node.link for piece in opening):
        wholeness *= _STARTS_PLAINLY
    return wholeness


def _alone(siblings: Siblings, index: int) -> float:
    """How well one sibling can be a record by itself."""
    if siblings.fields[index] > 1 or siblings.items[index].tag in ITEMS:
        return 1
    return _LONE_LINK if siblings.first_piece(index).node.link else _LONE_TEXT


def _holds_a_list(siblings: Siblings, span: Span) -> bool:
    start, stop = span
    sorts = Counter(_sort(siblings, at) for at in range(start, stop) if _alone(siblings, at) >= _LONE_LINK)
    del sorts[None]
    most = max(sorts.values(), default=0)
    return most > 1 and 2 * most >= stop - start


def _sort(siblings: Siblings, index: int) -> Hashable:
    """Equal for siblings of plainly one sort. None for a bare link or a button: a record may have several."""
    item, fields = siblings.items[index], siblings.fields[index]
    if item.tag == "a" or not fields:
        return None
    if item.classes or item.tag in ITEMS:
        return item.tag, item.main_class
    return item.tag, siblings.openings[index]
