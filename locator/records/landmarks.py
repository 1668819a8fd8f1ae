"""The ways to cut a row of siblings into generalised nodes.

The MDR paper tries runs of a fixed length. Here a run may also reach from one landmark to the next (a `dt`, a rule, a
row that starts as titles do), so that records may differ in their number of siblings.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import eq
from statistics import median_low

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.edges import is_advert
from locator.records.page import BLOCKS, HEADINGS, Node, Page

MAX_BLOCKS = 10  # siblings in a generalised node
MAX_INLINE = 30  # the same where they are bare text and links, of which a line has several
NO_BREAK, LINE, SPACE, RULE = range(4)  # how strongly two siblings are set apart
_LANDMARKS = 6  # of each sort, the commonest are tried
_RARE = 0.34  # of the records
_LIKE_A_RECORD = 0.75  # the similarity from which what stands before the first landmark is a record too
_PROSE = 40  # characters of plain text: more than a heading has

Span = tuple[int, int]  # start:stop among `Siblings.items`


class Siblings:
    """The children of one element that have content. Those without (breaks, rules, spacer rows) only part them."""

    def __init__(self, page: Page, parent: Node, places: list[int]) -> None:
        self.page = page
        self.items = items = [parent.children[place] for place in places]
        self.fields = [page.fields(item) for item in items]
        self.openings = [page.opening(item) for item in items]
        self.kinds = [(opening, item.classes[:1]) for opening, item in zip(self.openings, items, strict=True)]
        self.gaps = ["", *(page.shape[before.end : after.start][:20] for before, after in pairwise(items))]
        self.breaks = [RULE, *(self._break(parent.children[start : stop + 1]) for start, stop in pairwise(places))]

    def _break(self, nodes: list[Node]) -> int:
        """Between the first and the last of `nodes`."""
        is_block = nodes[0].tag in BLOCKS or nodes[-1].tag in BLOCKS
        if len(nodes) == 2:
            return LINE if is_block else NO_BREAK
        tags = [node.tag for node in nodes[1:-1] if node.tag in BLOCKS]
        if "hr" in tags:
            return RULE
        lines = (nodes[0].tag in BLOCKS) + sum(1 if tag == "br" else 2 for tag in tags)
        return min(SPACE, max(is_block, lines))

    def shape(self, span: Span) -> str:
        """The tag string of a span of siblings."""
        return self.page.shape_of(self.items[span[0]], self.items[span[1] - 1])

    def past_picture(self, index: int) -> int:
        """The next sibling, if this one has no text: many records lack their picture."""
        item = self.items[index]
        return index + (index + 1 < len(self.items) and not self.page.characters(item.first, item.last))

    def starts(self, low: int, high: int) -> Iterator[tuple[int, ...]]:
        """Each likely set of places where records start, among the siblings `low:high`."""
        yield from self._starts_at_breaks(low, high)
        yield from self._starts_at_landmarks(low, high)
        yield from self._starts_of_fixed_length(low, high)

    def _starts_at_breaks(self, low: int, high: int) -> Iterator[tuple[int, ...]]:
        for strength in (RULE, SPACE, LINE):
            if after := [index for index in range(low + 1, high) if self.breaks[index] >= strength]:
                yield (low, *after)

    def _starts_at_landmarks(self, low: int, high: int) -> Iterator[tuple[int, ...]]:
        """Sort the siblings in several ways, and let records start at each common sort."""
        sorts: list[Sequence[Hashable]] = [
            [item.tag for item in self.items],
            [(item.tag, item.classes[:1]) for item in self.items],
            self.openings,
            self.kinds,
            [self.page.shape_of(item, item) for item in self.items],
            list(zip(self.gaps, self.kinds, strict=True)),
            [None, *self.kinds],  # after the item that records end with
        ]
        for labels in sorts:
            places = defaultdict(list)
            for index in range(low, high):
                places[labels[index]].append(index)
            commonest = sorted(places.values(), key=len, reverse=True)[:_LANDMARKS]
            for starts in (each for each in commonest if len(each) > 1):
                yield tuple(starts)
                yield tuple(sorted({self._with_picture(start, low) for start in starts}))

    def _with_picture(self, start: int, low: int) -> int:
        """One sibling earlier, if a picture stands there."""
        if start > low and self.past_picture(start - 1) == start:
            return start - 1
        return start

    def _starts_of_fixed_length(self, low: int, high: int) -> Iterator[tuple[int, ...]]:
        """For each size, the longest stretch in which the kinds of sibling repeat with that period."""
        kinds = self.kinds
        for size in range(2, min(MAX_BLOCKS, (high - low) // 2) + 1):
            start, length, at = low, 0, low
            for repeats, group in groupby(map(eq, kinds[low:high], kinds[low + size : high])):
                count = len(list(group))
                if repeats and count > length:
                    start, length = at, count
                at += count
            unit = kinds[start : start + size]
            has_shorter_period = any(unit == unit[shift:] + unit[:shift] for shift in range(1, size))
            if length >= size and not has_shorter_period:
                yield tuple(range(start, start + length + 1, size))

    def spans(self, starts: tuple[int, ...], low: int, high: int) -> list[Span]:
        """The records that start at `starts`. Each runs to the next, less any heading or advert between them.

        No landmark shows where the last record ends, or whether one stands before the first start. Both are fitted
        to the other records. Empty if the records would be too long.
        """
        spans = list(pairwise(starts))
        if median_low(stop - start for start, stop in spans) > MAX_INLINE:
            return []
        seen = Counter(kind for start, stop in spans for kind in set(self.kinds[start:stop]))
        shares = {kind: count / len(spans) for kind, count in seen.items()}
        parting = median_low(self.breaks[start] for start in starts[1:])
        spans = [(start, self._own_end(start, stop, shares, parting)) for start, stop in spans]
        sample = spans[:: len(spans) // 12 + 1]
        spans.append((starts[-1], self._last_end(starts[-1], high, sample, parting)))
        leader = Counter(self.kinds[start] for start, _ in spans).most_common()
        if len(spans) > 2 and leader[0][1] > len(spans) / 2:
            spans = [(self._own_start(start, stop, leader[0][0]), stop) for start, stop in spans]
        first = starts[0]
        if first > low:
            models = {self.shape(span) for span in sample}
            reach = max(stop - start for start, stop in sample) + 1
            heads = [(start, first) for start in range(first - 1, max(low, first - reach) - 1, -1)]
            fits = [max(similarity(self.shape(head), model) for model in models) for head in heads]
            if max(fits) >= _LIKE_A_RECORD:
                spans.insert(0, heads[fits.index(max(fits))])
        return spans

    def _own_start(self, start: int, stop: int, leader: Hashable) -> int:
        """Where a record starts, if a heading or an advert stands before what the others start with."""
        for index in range(start, min(stop, start + 4)):
            if self.kinds[index] == leader:
                is_apart = index == start or self.breaks[index] > NO_BREAK or self.items[index].classes
                return index if is_apart and self.page.length(self.items[start:index]) else start
        return start

    def _own_end(self, start: int, stop: int, shares: dict[tuple[str, tuple[str, ...]], float], parting: int) -> int:
        """Where a record ends, if a heading or an advert stands between it and the next."""
        end = min(stop, start + MAX_INLINE)
        while True:  # from the back, so that a rare part in the middle of a record stays
            line = next((at for at in range(end - 1, start, -1) if self.breaks[at] > NO_BREAK), None)
            if line is None:
                return end
            item = self.items[line]
            if not is_advert((item,)):
                share = shares[self.kinds[line]]
                if share > 0.5 or item.tag == "dd":
                    return end
                is_foreign = self.breaks[line] >= parting and (parting > LINE or self._is_foreign(line, share))
                if item.tag not in HEADINGS and not is_foreign:
                    return end
            end = line

    def _is_foreign(self, index: int, share: float) -> bool:
        """Whether a sibling that only `share` of the records end with is none of theirs. Prose is a summary."""
        item = self.items[index]
        pieces = self.page.pieces_of([item], 5)
        if all(piece.bold for piece in pieces):
            return item.tag in BLOCKS
        is_prose = self.page.length([item]) > _PROSE and not any(piece.node.link for piece in pieces)
        return item.tag in BLOCKS and share < _RARE and not is_prose

    def _last_end(self, start: int, high: int, others: list[Span], parting: int) -> int:
        """The last record takes the kinds of sibling that the others have, as far as a break like theirs."""
        budget: Counter[Hashable] = Counter()
        for first, stop in others:
            budget |= Counter(self.kinds[first + 1 : stop])
        inner = max((self.breaks[at] for first, stop in others for at in range(first + 1, stop)), default=NO_BREAK)
        end = start + 1
        for index in range(start + 1, min(high, start + MAX_INLINE)):
            item, kind, strength = self.items[index], self.kinds[index], self.breaks[index]
            if strength > inner and strength >= parting and item.tag != "dd" and (budget or parting > LINE):
                break
            if budget[kind] > 0:
                budget[kind] -= 1
            elif kind == self.kinds[start] or item.tag in HEADINGS or index > end + 1:
                break
            elif index > end or not (strength < parting or item.tag == "dd"):
                continue
            end = index + 1
        return end
