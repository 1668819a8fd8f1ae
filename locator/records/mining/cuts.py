"""MDR's core (Liu, Grossman and Zhai, KDD 2003): find rows of similar records among an element's children.

A record may be several siblings, so there are many ways to *cut* the children into records. `landmarks` lists the
ways, `typical` tells which records of a cut belong together, and `penalties` whether they look like whole records.
The cut that explains the most siblings wins.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from locator.records.dom.page import ParsedPage, Run
from locator.records.mining.bare_first import with_bare_first
from locator.records.mining.landmarks import MAX_INLINE, Siblings, Span, starts_of_cuts
from locator.records.mining.penalties import alternates, cut_in_phase, mean_wholeness
from locator.records.mining.spans import spans_from
from locator.records.mining.typical import Typical

_MAX_STRANGERS = 3  # unlike neighbours in a row (adverts, headings) that a region carries on past
_MAX_REGIONS = 12  # among the children of one element
_FEWEST_TO_GROUP = 4  # fewer siblings cannot make two records of several
_EXPLAINS_ALL = 0.93  # if single siblings are worth this share of their number, no other cut is tried
_USUAL_SHARE = 0.3  # a kind of sibling is rare if a smaller share of the records has it
_RARE_WEIGHT = 0.3  # and then counts as this much of a sibling
# A cut loses this share of its worth for each doubling of its records' size. The second part is divided by the number
# of records, since a larger unit is likelier to be chance where few repeats vouch for it.
_SIZE_COST, _SIZE_COST_OF_FEW = 0.04, 0.12


class _Cut(NamedTuple):
    worth: float  # about the number of siblings that it explains
    spans: list[Span]


_NOTHING = _Cut(0, [])


def sibling_regions(page: ParsedPage, threshold: float) -> Iterator[list[Run]]:
    """The data regions among the children of each element, in document order of the elements."""
    known: dict[Hashable, list[list[Span]]] = {}  # the records of a list have like insides, which are cut only once
    for parent in page.elements:
        if len(parent.children) < 2 or parent.size < 2:
            continue
        places = [place for place, child in enumerate(parent.children) if page.has_content(child)]
        items = [parent.children[place] for place in places]
        is_row_of_fields = parent.tag == "tr" and all(page.fields(item) < 2 for item in items)
        if len(items) < 2 or is_row_of_fields:
            continue
        key = tuple((page.shape_of(item, item), item.classes, page.fields(item)) for item in items), tuple(places)
        if key not in known:
            known[key] = _regions(Siblings(page, parent, places), threshold)
        for spans in known[key]:
            runs = [tuple(parent.children[places[start] : places[stop - 1] + 1]) for start, stop in spans]
            yield with_bare_first(page, runs)


def _regions(siblings: Siblings, threshold: float) -> list[list[Span]]:
    """The best region, then the best on either side of it, and so on. They are returned in the page's order."""
    found: list[list[Span]] = []
    stretches = [(0, len(siblings.items))]
    while stretches and len(found) < _MAX_REGIONS:
        low, high = stretches.pop()
        if high - low > 1 and (spans := _best_cut(siblings, low, high, threshold).spans):
            found.append(spans)
            stretches += [(low, spans[0][0]), (spans[-1][1], high)]
    return sorted(found)


def _best_cut(siblings: Siblings, low: int, high: int, threshold: float) -> _Cut:
    """The best region among the siblings `low:high`: of single siblings, unless larger units are worth more."""
    count = high - low
    best = _judge(siblings, [(index, index + 1) for index in range(low, high)], threshold)
    if count < _FEWEST_TO_GROUP or best.worth >= _EXPLAINS_ALL * count:
        return best
    is_uniform = len(set(siblings.kinds[low:high])) == 1 and len(set(siblings.gaps[low + 1 : high])) == 1
    if is_uniform and not alternates(siblings, best.spans):
        return best
    for starts in dict.fromkeys(starts_of_cuts(siblings, low, high)):
        if 1 < len(starts) < count and len(starts) * MAX_INLINE > best.worth:  # else it cannot explain more
            cut = _judge(siblings, spans_from(siblings, starts, high), threshold)
            if cut.worth > best.worth:
                best = cut
    return best


def _judge(siblings: Siblings, spans: list[Span], threshold: float) -> _Cut:
    """The longest row of like records among `spans`, with its worth."""
    if len(spans) < 2:
        return _NOTHING
    model = Typical(siblings, spans, threshold)
    members = _longest_stretch(model.likeness)
    if len(members) < 2:
        return _NOTHING
    region = [spans[index] for index in members]
    explained = sum(size * model.fit(index) for size, index in zip(_sizes(siblings, region), members, strict=True))
    mean_size = sum(stop - start for start, stop in region) / len(region)
    simplicity = 1 - math.log2(mean_size) * (_SIZE_COST + _SIZE_COST_OF_FEW / len(region))
    worth = explained * mean_wholeness(siblings, region) * simplicity * cut_in_phase(siblings, region, model.span)
    return _Cut(worth, region)


def _longest_stretch(likeness: list[float]) -> list[int]:
    """The indexes of the longest row of records that belong. It carries on past a few strangers, such as adverts.

    >>> _longest_stretch([1, 0, 0.9, 0, 0, 0, 0, 1])
    [0, 2]
    """
    stretches: list[list[int]] = [[]]
    for index, alike in enumerate(likeness):
        if alike:
            if stretches[-1] and index - stretches[-1][-1] > _MAX_STRANGERS + 1:
                stretches.append([])
            stretches[-1].append(index)
    return max(stretches, key=len)


def _sizes(siblings: Siblings, region: list[Span]) -> list[float]:
    """The number of siblings in each record. One of a kind that few records have counts for little."""
    records = [siblings.kinds[start:stop] for start, stop in region]
    seen = Counter(kind for kinds in records for kind in set(kinds))
    weight = {kind: 1 if count >= _USUAL_SHARE * len(region) else _RARE_WEIGHT for kind, count in seen.items()}
    return [max(1, sum(weight[kind] for kind in kinds)) for kinds in records]
