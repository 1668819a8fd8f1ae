"""MDR's core: cut the children of one element into generalised nodes, and keep the runs of similar ones.

Liu, Grossman and Zhai (KDD 2003) try runs of a fixed length. Here a run may also reach from one landmark to the next
(a `dt`, a rule, a row that starts as titles do), so that records may differ in their number of siblings.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.page import BLOCKS, HEADINGS, Node, Page, Run

MAX_BLOCKS = 10  # siblings in a generalised node
MAX_INLINE = 30  # the same where they are bare text and links, of which a line has several
SAME = 0.85  # tag strings this similar are the same kind of thing: no larger unit explains them better
_MAX_STRANGERS = 3  # unlike neighbours in a row (adverts, headings) that a region carries on past
_LANDMARKS = 6  # of each sort, the commonest are tried
_MAX_REGIONS = 12  # among the children of one element

Span = tuple[int, int]  # start:stop among the children that have content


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
            known[key] = _Siblings(page, parent, places, threshold).regions()
        for spans in known[key]:
            yield [tuple(parent.children[places[start] : places[stop - 1] + 1]) for start, stop in spans]


class _Siblings:
    def __init__(self, page: Page, parent: Node, places: list[int], threshold: float) -> None:
        self.page, self.threshold = page, threshold
        self.items = items = [parent.children[place] for place in places]
        self.fields = [page.fields(item) for item in items]
        self.openings = [page.opening(item) for item in items]
        self.kinds = [(opening, item.classes[:1]) for opening, item in zip(self.openings, items, strict=True)]
        # What stands before each item without content: line breaks, rules, spacer rows.
        self.gaps = ["", *(page.shape[before.end : after.start][:20] for before, after in pairwise(items))]

    def regions(self) -> list[list[Span]]:
        found: list[list[Span]] = []
        stretches = [(0, len(self.items))]
        while stretches and len(found) < _MAX_REGIONS:
            low, high = stretches.pop()
            if high - low > 1 and (spans := self._best(low, high).spans):
                found.append(spans)
                stretches += [(low, spans[0][0]), (spans[-1][1], high)]
        return sorted(found)

    def _best(self, low: int, high: int) -> _Cut:
        best = self._judge([(index, index + 1) for index in range(low, high)])
        uniform = len(set(self.kinds[low:high])) == 1 and len(set(self.gaps[low + 1 : high])) == 1
        if high - low < 4 or uniform or best.worth >= 0.93 * (high - low):
            return best
        for starts in dict.fromkeys(self._landmarks(low, high)):
            reach = min(high - low, (len(starts) + 1) * MAX_INLINE)
            if len(starts) < high - low and reach > best.worth:
                best = max(best, self._judge(self._spans(starts, low, high)), key=lambda cut: cut.worth)
        return best

    def _landmarks(self, low: int, high: int) -> Iterator[tuple[int, ...]]:
        """Each likely set of places where records start."""
        kinds, gaps = self.kinds, self.gaps
        sorts: list[Sequence[Hashable]] = [
            [item.tag for item in self.items],
            [(item.tag, item.classes[:1]) for item in self.items],
            self.openings,
            kinds,
            [gap or None for gap in gaps],
            list(zip(gaps, kinds, strict=True)),
            [None, *kinds],  # after the item that records end with
        ]
        for labels in sorts:
            places = defaultdict(list)
            for index in range(low, high):
                if labels[index] is not None:
                    places[labels[index]].append(index)
            for starts in sorted(places.values(), key=len, reverse=True)[:_LANDMARKS]:
                if len(starts) > 1 or (labels is sorts[4] and starts[0] > low):
                    yield tuple(starts)
        for size in range(2, min(MAX_BLOCKS, (high - low) // 2) + 1):
            start, length = low, 0
            for repeats, group in groupby(range(low, high - size), lambda at: kinds[at] == kinds[at + size]):  # noqa: B023
                if repeats and len(stretch := list(group)) > length:
                    start, length = stretch[0], len(stretch)
            unit = kinds[start : start + size]
            if length >= size and all(unit != unit[shift:] + unit[:shift] for shift in range(1, size)):
                yield tuple(range(start, start + length + 1, size))

    def _spans(self, starts: tuple[int, ...], low: int, high: int) -> list[Span]:
        """From each start to the next, less what is foreign. No landmark bounds the two ends, so they are fitted."""
        spans = list(pairwise(starts)) or [(max(low, starts[0] - MAX_INLINE), starts[0])]
        usual = sorted(stop - start for start, stop in spans)[(len(spans) - 1) // 2]
        if usual > MAX_INLINE:
            return []
        seen = Counter(kind for start, stop in spans for kind in set(self.kinds[start:stop]))
        common = {kind for kind, count in seen.items() if count * 2 > len(spans)}
        spans = [(start, self._own_end(start, stop, usual, common)) for start, stop in spans]
        models = {self._shape(span) for span in spans[:: len(spans) // 5 + 1]}
        longest = min(MAX_INLINE, max(stop - start for start, stop in spans) + 2)

        def fit(span: Span) -> float:
            shape = self._shape(span)
            return max(similarity(shape, model) for model in models)

        first, last = spans[0][0], starts[-1]
        end = self._own_end(last, min(high, last + longest), usual, common)
        spans.append(max(((last, stop) for stop in range(last + 1, end + 1)), key=fit))
        if first > low:
            head = max(((start, first) for start in range(first - 1, max(low, first - longest) - 1, -1)), key=fit)
            if fit(head) >= (self.threshold + 1) / 2 - 0.1:
                spans.insert(0, head)
        return spans

    def _own_end(self, start: int, stop: int, usual: int, common: set[tuple[str, tuple[str, ...]]]) -> int:
        """Where a record ends, if a heading or an advert stands between it and the next."""
        for index in range(start + 1, min(stop, start + MAX_INLINE)):
            tag, gap = self.items[index].tag, self.gaps[index]
            if self.kinds[index] in common or tag == "dd":
                continue
            complete = index - start >= usual
            closed = gap and gap == self.gaps[start] and gap not in self.gaps[start + 1 : index]
            if tag in HEADINGS or (complete and (closed or (tag in BLOCKS and (tag != "p" or usual == 1)))):
                return index
        return min(stop, start + MAX_INLINE)

    def _shape(self, span: Span) -> str:
        return self.page.shape_of(self.items[span[0]], self.items[span[1] - 1])

    def _judge(self, spans: list[Span]) -> _Cut:
        """The best region among these generalised nodes. Its worth is the number of siblings that it explains."""
        if len(spans) < 2:
            return _NOTHING
        shapes = [self._shape(span) for span in spans]
        sample = range(0, len(spans), (len(spans) // 7) | 1)
        model = max(sample, key=lambda one: sum(similarity(shapes[one], shapes[other]) for other in sample))
        likeness = [self._likeness(spans, shapes, index, model) for index in range(len(spans))]
        likeness[model] = max(likeness[:model] + likeness[model + 1 :])
        stretches: list[list[int]] = [[]]
        for index, alike in enumerate(likeness):
            if alike:
                if stretches[-1] and index - stretches[-1][-1] > _MAX_STRANGERS + 1:
                    stretches.append([])
                stretches[-1].append(index)
        members = max(stretches, key=len)
        if len(members) < 2:
            return _NOTHING
        size = sum(spans[index][1] - spans[index][0] for index in members) / len(members)
        explained = sum((spans[index][1] - spans[index][0]) * min(1, likeness[index] / SAME) ** 2 for index in members)
        wholeness = sum(self._wholeness(spans[index]) for index in members[:12]) / len(members[:12])
        # A larger unit has to earn its place, the more so where few repeats vouch for it.
        simplicity = 1 - math.log2(size) * (0.04 + 0.12 / len(members))
        return _Cut(explained * wholeness * simplicity, [spans[index] for index in members])

    def _likeness(self, spans: list[Span], shapes: list[str], index: int, model: int) -> float:
        """The similarity of a generalised node to the region's most typical one; 0 if it does not belong."""
        (start, stop), model_start = spans[index], spans[model][0]
        item, typical = self.items[start], self.items[model_start]
        if stop - start > MAX_BLOCKS and sum(each.tag in BLOCKS for each in self.items[start:stop]) > MAX_BLOCKS:
            return 0
        alike = similarity(shapes[index], shapes[model])
        if stop - start == 1 and item.tag != typical.tag and alike < SAME:
            return 0
        if item.classes != typical.classes and set(item.classes).isdisjoint(typical.classes):
            # Under another name, it takes the same make to belong: stripes have that, adverts do not.
            several = sum(self.fields[start:stop]) > 1 or item.last - item.first > 1 or item.tag == "li"
            return alike if several and alike >= max(self.threshold, 0.7) else 0
        if alike >= self.threshold:
            return alike
        if alike >= self.threshold**2:
            # A record with much more or much less in it: it has the others' name or start, or is like a neighbour.
            named = bool(item.classes) or item.tag in ("li", "article", "dt")
            starts_alike = self.openings[start] == self.openings[model_start]
            if (named and item.tag == typical.tag) or (starts_alike and sum(self.fields[start:stop]) > 1):
                return alike
            for other in (index - 1, index + 1):
                if 0 <= other < len(spans) and other != model:
                    steps = similarity(shapes[index], shapes[other]), similarity(shapes[other], shapes[model])
                    if min(steps) >= (self.threshold + SAME) / 2:
                        return alike
        return 0

    def _wholeness(self, span: Span) -> float:
        """How much a generalised node looks like one record, rather than like a field or like a list of records."""
        start, stop = span
        if stop - start == 1:
            return self._standing(start)
        able = Counter(self.kinds[index] for index in range(start, stop) if self._standing(index) > 0.8)
        most = max(able.values(), default=0)
        return 0.5 if most > 1 and most > 0.6 * (stop - start) else 1

    def _standing(self, index: int) -> float:
        """How well one sibling can be a record by itself."""
        item = self.items[index]
        if self.fields[index] > 1 or item.tag in ("li", "article"):
            return 1
        return 0.85 if self.page.pieces[item.first].node.link else 0.6
