"""MDR's core (Liu, Grossman and Zhai, KDD 2003): runs of similar generalised nodes among an element's children."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise
from statistics import fmean, median_low
from typing import NamedTuple

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.bare import with_bare_first
from locator.records.edges import is_advert
from locator.records.landmarks import MAX_BLOCKS, MAX_INLINE, NO_BREAK, Siblings, Span
from locator.records.page import BLOCKS, HEADINGS, Page, Run

SAME = 0.85  # tag strings this similar are the same kind of thing: no larger unit explains them better
_MAX_STRANGERS = 3  # unlike neighbours in a row (adverts, headings) that a region carries on past
_MAX_REGIONS = 12  # among the children of one element
ITEMS = ("li", "article")  # elements that say that they are one of a list
_TITLES = HEADINGS | {"dt"}  # no record ends with one


class _Cut(NamedTuple):
    worth: float
    spans: list[Span]


_NOTHING = _Cut(0, [])


def sibling_regions(page: Page, threshold: float) -> Iterator[list[Run]]:
    """The data regions among the children of each element, in document order of the elements."""
    known: dict[Hashable, list[list[Span]]] = {}  # the records of a list repeat their insides too
    for parent in page.elements:
        if len(parent.children) < 2 or parent.last - parent.first < 2:
            continue
        places = [place for place, child in enumerate(parent.children) if page.has_content(child)]
        items = [parent.children[place] for place in places]
        if len(items) < 2 or (parent.tag == "tr" and all(page.fields(item) < 2 for item in items)):
            continue
        key = tuple((page.shape_of(item, item), item.classes, page.fields(item)) for item in items), tuple(places)
        if key not in known:
            known[key] = _Judge(Siblings(page, parent, places), threshold).regions()
        for spans in known[key]:
            runs = [tuple(parent.children[places[start] : places[stop - 1] + 1]) for start, stop in spans]
            yield with_bare_first(page, runs)


def _most_typical(shapes: list[str]) -> int:
    """The index of the tag string that is most like the others, among a sample."""
    sample = range(0, len(shapes), (len(shapes) // 7) | 1)
    return max(sample, key=lambda one: sum(similarity(shapes[one], shapes[other]) for other in sample))


def _longest_stretch(likeness: list[float]) -> list[int]:
    """The indexes of the longest row of nodes that belong. It carries on past a few strangers, such as adverts.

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


class _Judge:
    """Chooses among the cuts of some siblings."""

    def __init__(self, siblings: Siblings, threshold: float) -> None:
        self.siblings, self.items, self.threshold = siblings, siblings.items, threshold

    def regions(self) -> list[list[Span]]:
        """The best region, then the best on either side of it, and so on. In the page's order."""
        found: list[list[Span]] = []
        stretches = [(0, len(self.items))]
        while stretches and len(found) < _MAX_REGIONS:
            low, high = stretches.pop()
            if high - low > 1 and (spans := self._best(low, high).spans):
                found.append(spans)
                stretches += [(low, spans[0][0]), (spans[-1][1], high)]
        return sorted(found)

    def _best(self, low: int, high: int) -> _Cut:
        """The best region among the siblings `low:high`: of single siblings, unless larger units are worth more."""
        siblings = self.siblings
        best = self._judge([(index, index + 1) for index in range(low, high)])
        uniform = len(set(siblings.kinds[low:high])) == 1 and len(set(siblings.gaps[low + 1 : high])) == 1
        if high - low < 4 or (uniform and not self._alternates(best.spans)) or best.worth >= 0.93 * (high - low):
            return best
        for starts in dict.fromkeys(siblings.starts(low, high)):
            if 1 < len(starts) < high - low and (len(starts) + 1) * MAX_INLINE > best.worth:
                best = max(best, self._judge(siblings.spans(starts, low, high)), key=lambda cut: cut.worth)
        return best

    def _judge(self, spans: list[Span]) -> _Cut:
        """The best region among these generalised nodes. Its worth is the number of siblings that it explains."""
        if len(spans) < 2:
            return _NOTHING
        shapes = [self.siblings.shape(span) for span in spans]
        model = _most_typical(shapes)
        likeness = [self._likeness(spans, shapes, index, model) for index in range(len(spans))]
        likeness[model] = max(likeness[:model] + likeness[model + 1 :])
        members = _longest_stretch(likeness)
        if len(members) < 2:
            return _NOTHING
        region = [spans[index] for index in members]
        twins = Counter(shapes)
        fits = [self._fit(spans[index], spans[model], likeness[index], twins[shapes[index]] > 1) for index in members]
        explained = sum(size * fit for size, fit in zip(self._sizes(region), fits, strict=True))
        parting = median_low(self.siblings.breaks[start] for start, _ in region[1:])
        sample = region[:: len(region) // 12 + 1]
        wholeness = sum(self._wholeness(span, parting) for span in sample) / len(sample)
        # A larger unit has to earn its place, the more so where few repeats vouch for it.
        mean_size = sum(stop - start for start, stop in region) / len(region)
        simplicity = 1 - math.log2(mean_size) * (0.04 + 0.12 / len(region))
        return _Cut(explained * wholeness * simplicity * self._phase(region, spans[model]), region)

    def _fit(self, span: Span, model: Span, alike: float, has_twin: bool) -> float:
        """How well the model explains a generalised node, from 0 to 1. A twin has exactly the same tag string."""
        start, stop = span
        if self._starts_alike(start, model[0]):  # then what differs is an optional part
            is_confirmed = has_twin or self.items[start].classes
            alike = (alike + 1) / 2 if is_confirmed else (2 * alike + 1) / 3
        elif stop - start > 1:
            alike = 0.9 * min(alike, SAME)
        return min(1, alike / SAME) ** 2

    def _sizes(self, region: list[Span]) -> list[float]:
        """The number of siblings in each record. One of a kind that few records have counts for little."""
        records = [self.siblings.kinds[start:stop] for start, stop in region]
        seen = Counter(kind for kinds in records for kind in set(kinds))
        weight = {kind: 1 if count >= 0.3 * len(region) else 0.3 for kind, count in seen.items()}
        return [max(1, sum(weight[kind] for kind in kinds)) for kinds in records]

    def _phase(self, region: list[Span], model: Span) -> float:
        """A factor below 1 where the cuts seem to run through the records, as between each title and its summary."""
        kinds, (start, stop) = self.siblings.kinds, model
        if stop - start == 1:
            return 0.8 if self._alternates(region) else 1
        # What ends the typical record stands before the first one too, and the last one lacks it.
        first, last = region[0][0], region[-1][1] - 1
        ending = kinds[stop - 1]
        is_usual = sum(kinds[stop - 1] == ending for _, stop in region[:-1]) >= 0.8 * (len(region) - 1)
        is_shifted = is_usual and first > 0 and kinds[first - 1] == ending != kinds[last]
        # Or the first record is only the end of the typical one.
        is_shifted |= not self._starts_alike(first, start) and kinds[first] in kinds[start + 1 : stop]
        # A picture and a title that lead to one page are of one record.
        cuts = [start for (_, stop), (start, _) in pairwise(region[:8]) if stop == start]
        links = [[self.siblings.page.pieces[self.items[at].first].link for at in (cut - 1, cut)] for cut in cuts]
        is_torn = any(before == after and len(after) > 1 and not after.startswith("java") for before, after in links)
        return 0.85 ** (is_shifted + is_torn)

    def _alternates(self, region: list[Span]) -> bool:
        """Whether siblings are much more like the second or third next than like the next."""
        if len(region) < 4 or self.items[region[0][0]].tag in ITEMS:
            return False
        names = {self.items[start].classes[:1] for start, _ in region[:12]}
        if len(names) == 1 and any(names):
            return False
        shapes = [self.siblings.shape(span) for span in region[:24]]
        near, *far = (fmean(map(similarity, shapes, shapes[lag:])) for lag in (1, 2, 3) if len(shapes) >= 2 * lag)
        if near < SAME and max(far) - near > 0.08 + 0.5 / len(shapes):
            return True
        # Stripes differ a little in markup too, but not in how much they say.
        lengths = [self.siblings.page.length([self.items[start]]) for start, _ in region[:24]]
        light, heavy = sorted((fmean(lengths[::2]), fmean(lengths[1::2])))
        return far[0] > max(near, 0.95) and heavy > (1.4 + 2 / len(shapes)) * light

    def _starts_alike(self, one: int, other: int) -> bool:
        """Whether the records that start at these two siblings begin with the same kind of element."""
        one, other = self.siblings.past_picture(one), self.siblings.past_picture(other)
        ours, theirs = self.items[one], self.items[other]
        if ours.tag != theirs.tag or ours.classes[:1] != theirs.classes[:1]:
            return False
        if ours.classes or ours.tag in (*ITEMS, "dt"):
            return True
        return self.siblings.kinds[one] == self.siblings.kinds[other]

    def _likeness(self, spans: list[Span], shapes: list[str], index: int, model: int) -> float:
        """The similarity of a generalised node to the region's most typical one; 0 if it does not belong."""
        (start, stop), model_start = spans[index], spans[model][0]
        item, typical = self.items[start], self.items[model_start]
        if stop - start > MAX_BLOCKS and sum(each.tag in BLOCKS for each in self.items[start:stop]) > MAX_BLOCKS:
            return 0
        alike = similarity(shapes[index], shapes[model])
        if item.tag != typical.tag and [child.tag for child in item.children] == [typical.tag]:
            item = item.children[0]  # indented, or otherwise wrapped
        if stop - start == 1 and item.tag != typical.tag and alike < SAME:
            return 0
        if item.tag == "tr" == typical.tag and stop - start == 1:
            fewest, most = sorted((len(item.children), len(typical.children)))
            if fewest == 1 and most > 2:
                return 0
        fields = sum(self.siblings.fields[start:stop])
        if item.classes != typical.classes and set(item.classes).isdisjoint(typical.classes):
            # Under another name, it takes the same make to belong: stripes have that, adverts do not.
            several = fields > 1 or item.last - item.first > 1 or item.tag == "li"
            return alike if several and alike >= max(self.threshold, 0.7) else 0
        if alike >= self.threshold:
            return alike
        if alike >= self.threshold**2:
            # A record with much more or much less in it: it starts as the others do, or is like a neighbour.
            if self._starts_alike(start, model_start) and (fields > 1 or item.classes or item.tag in (*ITEMS, "dt")):
                return alike
            for other in (index - 1, index + 1):
                if 0 <= other < len(spans) and other != model:
                    steps = similarity(shapes[index], shapes[other]), similarity(shapes[other], shapes[model])
                    if min(steps) >= (self.threshold + SAME) / 2:
                        return alike
        return 0

    def _wholeness(self, span: Span, parting: int) -> float:
        """How much a generalised node looks like one record: not a field, a list, or the halves of two records."""
        start, stop = span
        if stop - start == 1:
            return self._standing(start) * (0.7 if parting == NO_BREAK and self.items[start].tag == "#text" else 1)
        siblings = self.siblings
        able = Counter(self._make(at) for at in range(start, stop) if self._standing(at) > 0.8)
        del able[None]
        most = max(able.values(), default=0)
        wholeness = 0.5 if most > 1 and most >= 0.5 * (stop - start) else 1
        if max(siblings.breaks[start + 1 : stop]) > parting:
            wholeness *= 0.6
        if self.items[stop - 1].tag in _TITLES or any(is_advert((item,)) for item in self.items[start:stop]):
            wholeness *= 0.7
        first = self.items[start]
        pieces = filter(siblings.page.is_field, siblings.page.pieces_of([first], 2))
        leads = first.tag in HEADINGS or any(piece.bold or piece.node.link for piece in pieces)
        return wholeness * (1 if leads else 0.92)

    def _make(self, index: int) -> Hashable:
        """Equal for siblings of plainly one sort. None for a bare link or a button: a record may have several."""
        item = self.items[index]
        if item.tag == "a" or not self.siblings.fields[index]:
            return None
        if item.classes or item.tag in ITEMS:
            return item.tag, item.classes[:1]
        if item.tag == "tr" and self.siblings.fields[index] > 2 and len(item.children) > 2:
            return item.tag, len(item.children)
        return item.tag, self.siblings.openings[index]

    def _standing(self, index: int) -> float:
        """How well one sibling can be a record by itself."""
        item = self.items[index]
        if self.siblings.fields[index] > 1 or item.tag in ITEMS:
            return 1
        return 0.85 if self.siblings.page.pieces[item.first].node.link else 0.6
