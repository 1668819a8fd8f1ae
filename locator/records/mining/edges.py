"""What looks like a record and is none: header rows, totals, pagers, group headings and adverts."""

import re
from collections import Counter
from collections.abc import Hashable
from statistics import median

from locator.records.dom.page import DIGIT, Node, ParsedPage, Run, spread

_MAX_EDGE = 3  # rows of headers, totals or pagers at either end
_SAMPLE = 12  # records that show what is usual
_USUAL = 0.7  # a trait is usual if this share of them has it, or all but one
_EXPECTED = 0.8  # the same, for a trait that a header is told by lacking
_PAGER_LENGTH = 0.2  # of the usual record's
_LONGEST_PAGER_TEXT = 15  # characters in a piece
_LONGEST_COLUMN_NAME = 60  # characters
_TRAIT_PIECES, _HEADER_PIECES = 30, 60  # so many of a node's pieces are looked at
_ADVERT = re.compile(r"(^|[-_])(ads?|advert\w*|sponsor\w*)($|[-_])")


class _Usual:
    """What the ordinary records of a region are like."""

    def __init__(self, page: ParsedPage, sample: list[Run]) -> None:
        self._page = page
        counts = _count_traits(page, sample)
        self._traits = {trait for trait, count in counts.items() if count >= min(_USUAL * len(sample), len(sample) - 1)}
        self._without_exception = {trait for trait, count in counts.items() if count == len(sample) and count > 2}
        self._length, self._nodes = median(map(page.length, sample)), median(map(len, sample))

    def differs(self, run: Run) -> bool:
        """Whether a run is too unlike the ordinary records to be one."""
        missing = self._traits - _traits(self._page, run)
        if len(missing) > len(self._traits) / 2 or "cells" in missing:
            return True
        if self._is_pager(run) and (missing or len(run) < self._nodes):
            return True
        return "plain" in missing & self._without_exception and run[0].tag == "tr"  # the only bold row

    def _is_pager(self, run: Run) -> bool:
        is_short = self._page.length(run) < _PAGER_LENGTH * self._length
        return is_short and all(len(piece.text) <= _LONGEST_PAGER_TEXT for piece in self._page.pieces_of(run))


def trim(page: ParsedPage, runs: list[Run]) -> tuple[list[Run], Run | None]:
    """The true records among `runs`, and the header row if it was one of them."""
    if len(runs) < 3:
        return (runs[1:], runs[0]) if _is_row_of_header_cells(runs[0][0]) else (runs, None)
    inner = runs[1:-1]
    sample = spread(inner if len(inner) > 2 else runs, _SAMPLE)
    header = None
    if is_header(page, runs[0], [run for run in sample if run is not runs[0]]):
        header = runs[0]
        length, text = page.length(header), page.text_of(header)
        runs = [run for run in runs if page.length(run) != length or page.text_of(run) != text]  # tables repeat it
    unpaid = [run for run in runs if not is_advert(run[0])]
    if len(unpaid) > len(runs) / 2:
        runs = unpaid

    usual = _Usual(page, sample)
    start, stop = 0, len(runs)
    while stop - start > 2 and start < _MAX_EDGE and usual.differs(runs[start]):
        start += 1
    while stop - start > 2 and len(runs) - stop < _MAX_EDGE and usual.differs(runs[stop - 1]):
        stop -= 1
    # Between the ends, only group headings go.
    return [run for run in runs[start:stop] if not (_may_be_heading(run) and usual.differs(run))], header


def is_advert(node: Node) -> bool:
    """Whether an element's class calls it an advert or sponsored."""
    return any(_ADVERT.search(name) for name in node.classes)


def is_header(page: ParsedPage, run: Run, others: list[Run]) -> bool:
    """Whether `run` names the columns of the `others`: it has short texts, and is plainly not one of them."""
    texts = [piece.text for piece in page.pieces_of(run, _HEADER_PIECES) if piece.text]
    if len(texts) < 2 or max(map(len, texts)) > _LONGEST_COLUMN_NAME:
        return False
    if _is_row_of_header_cells(run[0]):
        return True
    counts = _count_traits(page, others)
    missing = {trait for trait, count in counts.items() if count >= _EXPECTED * len(others)} - _traits(page, run)
    stands_out = all(_looks(run) != _looks(other) for other in others)
    weak_signs = ["number" in missing, "link" in missing, stands_out]
    if "plain" in missing or sum(weak_signs) >= 2:
        return True
    is_row = run[0].tag == "tr" and len(run) == 1
    it_alone_lacks_numbers = "number" in missing and counts["number"] == len(others) and len(others) > 2
    return is_row and it_alone_lacks_numbers


def _is_row_of_header_cells(node: Node) -> bool:
    """A row of data may start with a `<th>` too."""
    return len(node.children) > 1 and node.children[-1].tag == node.children[-2].tag == "th"


def _may_be_heading(run: Run) -> bool:
    """One piece of text, or a row of one cell."""
    is_row_of_one = len(run) == 1 and run[0].tag == "tr" and len(run[0].children) == 1
    return is_row_of_one or run[-1].last - run[0].first == 1


def _count_traits(page: ParsedPage, runs: list[Run]) -> Counter[Hashable]:
    return Counter(trait for run in runs for trait in _traits(page, run))


def _traits(page: ParsedPage, run: Run) -> set[Hashable]:
    """What a record has: several "cells", a "link", a "number", "plain" type, and each place where it has text."""
    traits: set[Hashable] = set()
    if run[0].tag == "tr" and len(run[0].children) > 1:
        traits.add("cells")
    for piece in page.pieces_of(run, _TRAIT_PIECES):
        if piece.text:
            assert piece.node.parent
            traits.add((piece.node.parent.path, piece.node.parent.column))
            if not piece.bold:
                traits.add("plain")
            if DIGIT.search(piece.text):
                traits.add("number")
        if piece.node.link:
            traits.add("link")
    return traits


def _looks(run: Run) -> list[Hashable]:
    nodes = (run[0], *run[0].children[:1])
    return [(node.classes, node.attributes.get("bgcolor"), node.attributes.get("style")) for node in nodes]
