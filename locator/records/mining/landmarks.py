"""The ways to cut a row of siblings into records.

The MDR paper tries records of a fixed length. Here a record reaches from one *landmark* to the next (a `dt`, a
rule, a row that starts as titles do), so that records may differ in their number of siblings.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from locator.records.dom.page import BLOCKS, ITEMS, Node, ParsedPage, Piece

MAX_BLOCKS = 10  # siblings in a record
MAX_INLINE = 30  # the same where they are bare text and links, of which a line has several
NO_BREAK, LINE, SPACE, RULE = range(4)  # how strongly two siblings are set apart
_LANDMARKS = 6  # of each sort, the commonest are tried
_LONGEST_GAP = 20  # symbols between two siblings that are compared
_SAMPLE = 12  # records

Span = tuple[int, int]  # one record, as start:stop among `Siblings.items`
SiblingKind = tuple[str, tuple[str, ...]]  # how a sibling opens (see `ParsedPage.opening`), and its main class
Starts = tuple[int, ...]  # the first sibling of each record


class Siblings:
    """The children of one element that have content. Those without (breaks, rules, spacer rows) only part them."""

    def __init__(self, page: ParsedPage, parent: Node, places: list[int]) -> None:
        """`places` are the indexes of those children. Each list below has one value for each of them."""
        self.page = page
        self.items = items = [parent.children[place] for place in places]
        self.fields = [page.fields(item) for item in items]
        self.openings = [page.opening(item) for item in items]
        self.kinds: list[SiblingKind] = list(zip(self.openings, (item.main_class for item in items), strict=True))
        # What stands before each: its tag string, and how strong a break that makes.
        self.gaps = ["", *(page.shape[before.end : after.start][:_LONGEST_GAP] for before, after in pairwise(items))]
        self.breaks = [RULE, *(_break(parent.children[start : stop + 1]) for start, stop in pairwise(places))]

    def shape(self, span: Span) -> str:
        """The tag string of a span of siblings."""
        return self.page.shape_of(self.items[span[0]], self.items[span[1] - 1])

    def first_piece(self, index: int) -> Piece:
        """The text or image that a sibling starts with."""
        return self.page.pieces[self.items[index].first]

    def is_leading_picture(self, index: int) -> bool:
        """Whether a sibling has no text, and another follows it."""
        item = self.items[index]
        return index + 1 < len(self.items) and not self.page.characters(item.first, item.last)

    def start_alike(self, one: int, other: int) -> bool:
        """Whether the records that start at these two siblings begin with the same kind of element.

        A picture at the start is passed over, since many records lack theirs.
        """
        if self.is_leading_picture(one):
            one += 1
        if self.is_leading_picture(other):
            other += 1
        ours, theirs = self.items[one], self.items[other]
        if ours.tag != theirs.tag or ours.main_class != theirs.main_class:
            return False
        if ours.classes or ours.tag in (*ITEMS, "dt"):
            return True
        return self.kinds[one] == self.kinds[other]


def some_of(spans: list[Span]) -> list[Span]:
    """An even sample of a few records."""
    return spans[:: len(spans) // _SAMPLE + 1]


def starts_of_cuts(siblings: Siblings, low: int, high: int) -> Iterator[Starts]:
    """Each likely set of places where records start, among the siblings `low:high`."""
    yield from _starts_at_breaks(siblings, low, high)
    yield from _starts_at_landmarks(siblings, low, high)


def _break(nodes: list[Node]) -> int:
    """How strongly the first and the last of `nodes` are set apart by being blocks, and by what stands between."""
    first, last = nodes[0], nodes[-1]
    least = LINE if first.tag in BLOCKS or last.tag in BLOCKS else NO_BREAK
    if len(nodes) == 2:
        return least
    between = [node.tag for node in nodes[1:-1] if node.tag in BLOCKS]
    if "hr" in between:
        return RULE
    # One line end is a `LINE`, and two are a `SPACE`. An empty block makes two.
    line_ends = (first.tag in BLOCKS) + sum(1 if tag == "br" else 2 for tag in between)
    return min(SPACE, max(least, line_ends))


def _starts_at_breaks(siblings: Siblings, low: int, high: int) -> Iterator[Starts]:
    for strength in (RULE, SPACE, LINE):
        if after := [index for index in range(low + 1, high) if siblings.breaks[index] >= strength]:
            yield (low, *after)


def _starts_at_landmarks(siblings: Siblings, low: int, high: int) -> Iterator[Starts]:
    """Sort the siblings in several ways, and let records start at each common sort."""

    def with_picture(start: int) -> int:
        return start - 1 if start > low and siblings.is_leading_picture(start - 1) else start

    items = siblings.items
    sortings: list[Sequence[Hashable]] = [
        [item.tag for item in items],
        [(item.tag, item.main_class) for item in items],
        siblings.openings,
        siblings.kinds,
        [siblings.page.shape_of(item, item) for item in items],
        list(zip(siblings.gaps, siblings.kinds, strict=True)),
        [None, *siblings.kinds],  # by the sibling before, since records may end alike
    ]
    for sorts in sortings:
        places = defaultdict(list)
        for index in range(low, high):
            places[sorts[index]].append(index)
        commonest = sorted(places.values(), key=len, reverse=True)[:_LANDMARKS]
        for starts in (each for each in commonest if len(each) > 1):
            yield tuple(starts)
            yield tuple(sorted(set(map(with_picture, starts))))
