"""Which regions hold data, which of two nested ones has the records, and which is the page's main one."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from weakref import WeakKeyDictionary

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.edges import trim
from locator.records.grids import column_records, join_cousins
from locator.records.page import CELLS, Node, Page, Piece, Run, spread
from locator.records.prices import has_price
from locator.records.siblings import sibling_regions

DEFAULT_THRESHOLD = 0.6
_SAMPLE = 16  # records that a region is judged by
_MENU_ITEM = 24  # characters. Links are shorter than this, on average, in a menu
_FULL_RECORD = 500  # characters. Past this, a record is more and more likely to be a part of the layout
_NAVIGATION = re.compile(
    r"nav(bar|igation)?\b|menu|footer|breadcrumb|facet|filter|refine|pagina|pager|dropdown|cookie", re.IGNORECASE
)
_SIDELINE = re.compile(
    r"side|related|recommend|sponsor|advert|(\b|_)ads?(\b|_|[A-Z])|promo|carousel|popular|banner|widget", re.IGNORECASE
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Candidate:
    """A data region, not yet weighed against those that overlap it."""

    runs: list[Run]
    header: Run | None
    score: float
    is_menu: bool
    stands_alone: bool  # its records are whole things, not fields of something larger
    length: int  # characters


# Learning a wrapper and applying it both mine the page.
_MINED: WeakKeyDictionary[Page, dict[float, list[Candidate]]] = WeakKeyDictionary()


def candidates(page: Page, threshold: float = DEFAULT_THRESHOLD) -> list[Candidate]:
    """Every data region of a page, the best first. They may overlap."""
    known = _MINED.setdefault(page, {})
    if threshold not in known:
        regions = [*join_cousins(page, sibling_regions(page, threshold), threshold), *column_records(page)]
        trimmed = (trim(page, runs) for runs in regions)
        found = [_assess(page, runs, header) for runs, header in trimmed if len(runs) > 1]
        known[threshold] = sorted(found, key=lambda candidate: -candidate.score)
    return known[threshold]


def choose(page: Page, ranked: list[Candidate]) -> list[Candidate]:
    """Regions that do not overlap, the best first. Of nested ones, the smallest unit that is a whole record wins."""
    taken = bytearray(len(page.pieces))
    chosen = []
    whole = [candidate for candidate in ranked if candidate.stands_alone]

    def is_free(candidate: Candidate) -> bool:
        return all(taken.find(1, node.first, node.last) < 0 for run in candidate.runs for node in run)

    for candidate in ranked:
        if not is_free(candidate):
            continue
        score = candidate.score
        while (inner := _finer(page, candidate, whole)) and is_free(inner):
            candidate = inner
        chosen.append(candidate if candidate.is_menu else replace(candidate, score=max(score, candidate.score)))
        for run in candidate.runs:
            for node in run:
                taken[node.first : node.last] = b"\1" * (node.last - node.first)
    return sorted(chosen, key=lambda candidate: -candidate.score)


def _finer(page: Page, outer: Candidate, whole: list[Candidate]) -> Candidate | None:
    """The region that has nearly all of `outer`'s text in more records: the cells of a grid, the items of groups."""
    low, high = outer.runs[0][0].first, outer.runs[-1][-1].last
    for inner in whole[:200]:
        if len(inner.runs) > len(outer.runs) and inner.length >= 0.75 * outer.length:
            start, stop = inner.runs[0][0].first, inner.runs[-1][-1].last
            if start < high and stop > low:
                inside = sum(page.length(run) for run in inner.runs if low <= run[0].first < high)
                if inside >= 0.75 * outer.length and inner.score >= 0.4 * outer.score:
                    return inner
    return None


def _assess(page: Page, runs: list[Run], header: Run | None) -> Candidate:
    sample = spread(runs, _SAMPLE)
    contents = [page.pieces_of(run, 40) for run in sample]
    seen = Counter(piece.text for pieces in contents for piece in pieces)
    worth, fields, linked, links, priced, pictured, plain, total = 0.0, 0, 0, 0, 0, 0, 0, 0
    link_text = link_count = unlinked = 0
    for run, pieces in zip(sample, contents, strict=True):
        data = [piece for piece in pieces if page.is_field(piece)]
        length = page.length(run)
        # What every record says (Add to basket) is worth little, and so is one more word of a long record.
        own = sum(len(piece.text) / seen[piece.text] ** 0.5 for piece in pieces if not _is_choice(piece))
        worth += own / (1 + (length / _FULL_RECORD) ** 1.5)
        distinct = sum(1 if piece.image or not piece.text.isalpha() else 1 / seen[piece.text] for piece in data)
        fields += min(4, distinct + any(piece.tags for piece in data) / 2)
        linked += any(piece.node.link for piece in pieces)
        links += all(piece.node.link for piece in data)
        priced += has_price(" ".join(piece.text for piece in pieces))
        pictured += any(piece.image for piece in data)
        plain += sum(len(piece.text) for piece in data if not piece.node.link and len(piece.text) > 7)
        total += sum(len(piece.text) for piece in pieces)
        labels = [len(piece.text) for piece in pieces if piece.node.link and piece.text]
        link_text, link_count = link_text + sum(labels), link_count + len(labels)
        unlinked += sum(not piece.node.link for piece in data) > 1
    count = len(sample)
    shapes = [page.shape_of(run[0], run[-1]) for run in sample]
    regularity = fmean(similarity(one, other) for one, other in pairwise(shapes))
    standing = _standing(page, runs[0][0])
    tabular = runs[0][0].tag == "tr" and fields / count >= 2
    short_links = linked > 0.7 * count and plain < 0.15 * total and link_text < _MENU_ITEM * link_count
    is_menu = (short_links and priced + pictured < count / 2 and not (tabular and unlinked > 0.9 * count)) or (
        standing < 0.3 and priced < count / 2 and plain < 0.3 * total
    )
    score = (
        worth / count * (len(runs) - 1)
        * min(1, 0.05 + 0.3 * fields / count)
        * regularity
        * standing
        * (1 if linked > count / 2 else 0.8 if tabular else 0.5)
        * (1 + priced / count + 0.3 * pictured / count)
        * (0.15 if is_menu else 1 if plain > 0.15 * total or priced else 0.6)
    )  # fmt: skip
    stands_alone = (fields / count >= 1.8 and (linked + priced + pictured > count / 2 or fields / count >= 2.8)) or (
        links == count and runs[0][0].tag not in CELLS
    )
    return Candidate(runs, header, score, is_menu or not total, stands_alone, sum(map(page.length, runs)))


def _is_choice(piece: Piece) -> bool:
    return any(node.tag == "select" for node in piece.node.lineage(3))


def _standing(page: Page, node: Node) -> float:
    """1 in the body of the page; less in navigation, in a sidebar, or out of sight."""
    standing, most = 1.0, 0.7 * page.characters(0, len(page.pieces))
    for each in node.lineage(12):
        attributes = each.attributes
        if each.tag == "main" or page.characters(each.first, each.last) > most:
            break
        names = f"{attributes.get('class') or ''} {attributes.get('id') or ''} {attributes.get('role') or ''}"
        if (
            each.tag in ("nav", "footer", "select")
            or "hidden" in attributes
            or _HIDDEN.search(attributes.get("style") or "")
        ):
            return 0.15
        if each.tag in ("aside", "header") or _NAVIGATION.search(names):
            standing = min(standing, 0.35)
        elif _SIDELINE.search(names):
            standing = min(standing, 0.5)
    return standing
