"""Which regions hold data, and which is the page's main one."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.edges import trim
from locator.records.grids import column_records, join_cousins
from locator.records.page import CELLS, TEXT, Node, Page, Piece, Run, spread
from locator.records.prices import has_price
from locator.records.siblings import sibling_regions
from locator.records.tables import header_rows

DEFAULT_THRESHOLD = 0.6
_SAMPLE = 16  # records that a region is judged by
_MENU_ITEM = 24  # characters. Links are shorter than this, on average, in a menu
_FULL_RECORD = 500  # characters. Past this, a record is more and more likely to be a part of the layout
_NAVIGATION = re.compile(
    r"nav(bar|igation)?\b|menu|footer|breadcrumb|facet|filter|refine|pagina|pager|dropdown|cookie", re.IGNORECASE
)
_SIDELINE = re.compile(
    r"(?i:(?<![a-z])side|related|recommend|sponsor|advert|promo|carousel|popular|banner|widget)|(?<![a-z])ads?(?![a-z])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Candidate:
    """A data region, not yet weighed against those that overlap it."""

    runs: list[Run]
    header: list[Node]  # the rows that name a table's columns
    score: float
    length: int  # characters
    regularity: float  # the mean similarity of neighbouring records
    is_menu: bool
    stands_alone: bool  # its records are whole things, not fields of something larger
    sections: float  # the share of its records that have several headlines each, as the sections of a homepage do


# Learning a wrapper and applying it both mine the page.
_MINED: WeakKeyDictionary[Page, dict[float, list[Candidate]]] = WeakKeyDictionary()


def candidates(page: Page, threshold: float = DEFAULT_THRESHOLD) -> list[Candidate]:
    """Every data region of a page, the best first. They may overlap."""
    known = _MINED.setdefault(page, {})
    if threshold not in known:
        regions = [*join_cousins(page, sibling_regions(page, threshold), threshold), *column_records(page)]
        trimmed = (trim(page, runs) for runs in regions)
        found = [_assess(page, runs, header_rows(page, runs, header)) for runs, header in trimmed if len(runs) > 1]
        known[threshold] = sorted(found, key=lambda candidate: -candidate.score)
    return known[threshold]


class _Measures(NamedTuple):
    """Of one record, or the mean over a region's. In a mean, each `is_` and `has_` field is a share of the records."""

    worth: float
    fields: float  # pieces of data, up to four
    characters: float
    prose: float  # characters of data outside links
    link_characters: float
    links: float
    is_in_line: float  # bare text or a bare link, in the middle of a line
    has_title: float  # a long link, among few
    is_linked: float
    is_all_links: float
    has_plain_fields: float
    has_price: float
    has_picture: float
    has_headlines: float

    @property
    def has_prose(self) -> bool:
        return self.prose > 0.15 * self.characters or (self.prose > 20 and self.links < 9)

    @property
    def has_goods(self) -> bool:
        return self.has_price + self.has_picture >= 0.5

    @property
    def is_rich(self) -> bool:
        """Whether the content alone shows that this is no navigation."""
        return self.has_price > 0.5 or self.prose > 0.3 * self.characters


def _measure(page: Page, run: Run, pieces: list[Piece], seen: Counter[str]) -> _Measures:
    """`seen` counts each text in the region's sample."""
    data = [piece for piece in pieces if page.is_field(piece)]
    plain = [piece for piece in data if not piece.node.link]
    links = [piece for piece in pieces if piece.node.link and piece.text]
    # What every record says (Add to basket) is worth little, and so is one more word of a long record.
    own = sum(len(piece.text) / seen[piece.text] ** 0.5 for piece in pieces if not _is_choice(piece))
    fields = sum(1 / seen[piece.text] if piece.text.isalpha() else 1 for piece in data)
    return _Measures(
        worth=own / (1 + (page.length(run) / _FULL_RECORD) ** 1.5),
        fields=min(4, fields + any(piece.tags for piece in data) / 2),
        characters=sum(len(piece.text) for piece in pieces),
        prose=sum(len(piece.text) for piece in plain if len(piece.text) > 7),
        link_characters=sum(_width(piece.text) for piece in links),
        links=len(links),
        is_in_line=run[0].tag in (TEXT, "a") and not run[0].classes and len(data) < 2 and pieces[0].gap != "\n",
        has_title=len(links) < 9 and any(_width(piece.text) > _MENU_ITEM for piece in links),
        is_linked=any(piece.node.link for piece in pieces),
        is_all_links=not plain,
        has_plain_fields=len(plain) > 1,
        has_price=has_price(" ".join(piece.text for piece in pieces)),
        has_picture=any(piece.image for piece in data),
        has_headlines=has_headlines(pieces),
    )


def _width(text: str) -> int:
    """A text's length, with a Chinese, Japanese or Korean character counted as the two letters that it is worth."""
    return len(text) * (2 if text[len(text) // 2] >= "\u3000" else 1)


def has_headlines(pieces: list[Piece]) -> bool:
    """Whether there are three or more long links to different pages, some of them of one make."""
    headlines = {
        piece.link: piece.node.link.path
        for piece in pieces
        if piece.node.link and piece.text and _width(piece.text) >= _MENU_ITEM
        if not piece.text.startswith(("http", "www."))
    }
    return len(headlines) > 2 and len(set(headlines.values())) < len(headlines)


def _assess(page: Page, runs: list[Run], header: list[Node]) -> Candidate:
    """Score a region by a sample of its records."""
    sample = spread(runs, _SAMPLE)
    mean = _mean_measures(page, sample)
    shapes = ["".join(page.shape_of(node, node) for node in run) for run in sample]
    regularity = fmean(similarity(one, other) for one, other in pairwise(shapes))
    standing = _standing(page, runs[0][0])
    length = sum(map(page.length, runs))
    is_tabular = runs[0][0].tag == "tr" and mean.fields >= 2
    is_the_page = standing == 1 and len(runs) > 4 and length > 0.6 * page.characters(0, len(page.pieces))
    is_data = bool(header) or is_the_page or (is_tabular and mean.has_plain_fields > 0.9)
    is_menu = _is_menu(mean, standing, is_data)

    score = _content_score(mean, is_tabular, is_menu) * (len(runs) - 1) * regularity
    score *= standing**0.6 if mean.is_rich else standing  # a class name such as "side" can mislead
    if header:
        score *= 1.3
    if len(runs) < 4:  # they may be the columns of a layout, which are uneven
        lengths = [page.length(run) + 1 for run in sample]
        score *= (min(lengths) / max(lengths)) ** 0.5
    stands_alone = _stands_alone(mean, runs[0][0])
    return Candidate(runs, header, score, length, regularity, is_menu, stands_alone, mean.has_headlines)


def _mean_measures(page: Page, sample: list[Run]) -> _Measures:
    contents = [page.pieces_of(run, 40) for run in sample]
    seen = Counter(piece.text for pieces in contents for piece in pieces)
    measures = (_measure(page, run, pieces, seen) for run, pieces in zip(sample, contents, strict=True))
    return _Measures(*(sum(values) / len(sample) for values in zip(*measures, strict=True)))


def _is_menu(mean: _Measures, standing: float, is_data: bool) -> bool:
    """A menu has no text, or stands in the navigation, or is short links with no sign of being data."""
    if mean.characters < 2 or (standing < 0.3 and not mean.is_rich):
        return True
    if is_data or mean.has_goods or mean.has_prose or mean.has_title > 0.6:
        return False
    return mean.is_linked > 0.7 and mean.link_characters < _MENU_ITEM * mean.links


def _content_score(mean: _Measures, is_tabular: bool, is_menu: bool) -> float:
    """What a typical record adds to its region's score."""
    score = mean.worth * min(1, 0.05 + 0.3 * mean.fields)
    score *= 1 - 0.7 * mean.is_in_line
    score *= 1 + mean.has_price + 0.3 * mean.has_picture
    if mean.is_linked <= 0.5:
        score *= 0.8 if is_tabular else 0.5
    if is_menu:
        score *= 0.15
    elif not (mean.has_prose or mean.has_price):
        score *= 0.6
    return score


def _stands_alone(mean: _Measures, first: Node) -> bool:
    """Whether records are whole things: they have several fields, or are links on lines of their own."""
    fewest_fields = 1.8 if mean.is_linked > 0.5 or mean.has_goods else 2.8
    is_list_of_links = mean.is_all_links == 1 and mean.is_in_line < 0.2 and first.tag not in CELLS
    return mean.fields >= fewest_fields or is_list_of_links


def _is_choice(piece: Piece) -> bool:
    return any(node.tag == "select" for node in piece.node.lineage(3))


def _standing(page: Page, node: Node) -> float:
    """1 in the body of the page; less in navigation, in a sidebar, or out of sight."""
    if any(each.tag in ("nav", "footer", "select") for each in node.lineage(12)):
        return 0.15
    standing, most = 1.0, 0.7 * page.characters(0, len(page.pieces))
    for each in node.lineage(12):
        attributes = each.attributes
        if each.tag == "main" or page.characters(each.first, each.last) > most:
            break
        names = f"{attributes.get('class') or ''} {attributes.get('id') or ''} {attributes.get('role') or ''}"
        if "hidden" in attributes or _HIDDEN.search(attributes.get("style") or ""):
            return 0.15
        if each.tag in ("aside", "header") or _NAVIGATION.search(names):
            standing = min(standing, 0.35)
        elif _SIDELINE.search(names):
            standing = min(standing, 0.5)
    return standing
