"""What looks like a record and is none: header rows, totals, pagers, group headings and adverts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from statistics import median

from locator.records.page import Page, Piece, Run, spread

_MAX_EDGE = 3  # rows of headers, totals or pagers at either end
_DIGIT = re.compile(r"\d")
_ADVERT = re.compile(r"(^|[-_])(ads?|advert\w*|sponsor\w*)($|[-_])")


def trim(page: Page, runs: list[Run]) -> tuple[list[Run], Run | None]:
    """The true records among `runs`, and the header row if it was one of them."""
    if len(runs) < 3:
        is_headed = runs[0][0].tag == "tr" and is_header(page, runs[0], runs[1:])
        return (runs[1:], runs[0]) if is_headed else (runs, None)
    inner = spread(runs[1:-1] if len(runs) > 4 else runs, 12)
    counts = Counter(trait for run in inner for trait in _traits(page, run))
    usual = {trait for trait, count in counts.items() if count >= min(0.7 * len(inner), len(inner) - 1)}
    header = runs[0] if is_header(page, runs[0], [run for run in inner if run is not runs[0]]) else None
    if header:  # long tables repeat it
        size, text = page.length(header), page.text_of(header)
        runs = [run for run in runs if page.length(run) != size or page.text_of(run) != text]
    unpaid = [run for run in runs if not is_advert(run)]
    runs = unpaid if len(unpaid) > len(runs) / 2 else runs

    usual_length, usual_size = median(map(page.length, inner)), median(map(len, inner))

    def is_odd(run: Run) -> bool:
        missing = usual - _traits(page, run)
        is_pager = page.length(run) < 0.2 * usual_length and all(len(each.text) < 16 for each in page.pieces_of(run))
        if len(missing) > len(usual) / 2 or "cells" in missing:
            return True
        if is_pager and (len(run) < usual_size or missing):
            return True
        is_only_unlinked = "link" in missing and len(missing) > 1 and counts["link"] == len(inner) > 2
        is_only_bold_row = "plain" in missing and run[0].tag == "tr" and counts["plain"] == len(inner) > 2
        return is_only_unlinked or is_only_bold_row

    start, stop = 0, len(runs)
    while stop - start > 2 and start < _MAX_EDGE and is_odd(runs[start]):
        start += 1
    while stop - start > 2 and len(runs) - stop < _MAX_EDGE and is_odd(runs[stop - 1]):
        stop -= 1
    # In between, only group headings go.
    return [run for run in runs[start:stop] if not (_is_slight(run) and is_odd(run))], header


def _is_slight(run: Run) -> bool:
    """One piece of text, or a row of one cell."""
    return run[-1].last - run[0].first == 1 or (len(run) == 1 and run[0].tag == "tr" and len(run[0].children) == 1)


def is_advert(run: Run) -> bool:
    """Whether a record's class calls it an advert or sponsored."""
    return any(_ADVERT.search(name) for name in run[0].classes)


def _traits(page: Page, run: Run) -> set[Hashable]:
    """What a record has: its kinds of text and where they stand, a link, a number, plain type."""
    traits: set[Hashable] = {"cells"} if run[0].tag == "tr" and len(run[0].children) > 1 else set()
    for piece in page.pieces_of(run, 30):
        if piece.text:
            assert piece.node.parent
            traits.add((piece.node.parent.path, piece.node.parent.column))
            if not _is_strong(piece):
                traits.add("plain")
            if _DIGIT.search(piece.text):
                traits.add("number")
        if piece.node.link:
            traits.add("link")
    return traits


def _is_strong(piece: Piece) -> bool:
    return piece.bold or any(node.tag == "th" for node in piece.node.lineage(4))


def is_header(page: Page, run: Run, others: list[Run]) -> bool:
    """Short labels over the columns, set apart from the records by their type, or in two other ways."""
    texts = [piece.text for piece in page.pieces_of(run, 60) if piece.text]
    if len(texts) < 2 or max(map(len, texts)) > 60:
        return False
    if sum(cell.tag == "th" for cell in run[0].children) > 1 and run[0].children[-1].tag == "th":
        return True
    counts = Counter(trait for other in others for trait in _traits(page, other))
    missing = {trait for trait, count in counts.items() if count >= 0.8 * len(others)} - _traits(page, run)
    if len(others) < 2:
        return "plain" in missing and len(missing) > 1
    stands_out = all(_looks(run) != _looks(other) for other in others)
    is_row = run[0].tag == "tr" and len(run) == 1
    differences = ["number" in missing, "link" in missing, stands_out]
    if "plain" in missing or differences.count(True) >= 2:
        return True
    all_others_have_numbers = counts["number"] == len(others) > 2
    return is_row and "number" in missing and all_others_have_numbers and not any(map(_is_blank, texts))


def _is_blank(text: str) -> bool:
    """What tables write where they have no figure."""
    return text.lower().strip("-–—.?") in ("", "n/a", "na", "none", "unknown", "free", "tba", "tbd")


def _looks(run: Run) -> list[Hashable]:
    nodes = (run[0], *run[0].children[:1])
    return [(node.classes, node.attributes.get("bgcolor"), node.attributes.get("style")) for node in nodes]
