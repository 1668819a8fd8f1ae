"""Which regions hold data, and which is the page's main one."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from weakref import WeakKeyDictionary

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import CELLS, Node, ParsedPage, Run, spread
from locator.records.fields.table_columns import header_rows
from locator.records.mining.bands import column_records
from locator.records.mining.cuts import sibling_regions
from locator.records.mining.edges import trim
from locator.records.mining.grids import join_cousins
from locator.records.mining.measures import MENU_ITEM, Measures, mean_measures

DEFAULT_THRESHOLD = 0.6
_SAMPLE = 16  # records that a region is judged by

# A region's score is the sum of its records' worth (see `Measures.worth`), times these factors.
_WITHOUT_FIELDS, _PER_FIELD = 0.05, 0.3  # together at most 1
_IN_LINE_LOSS = 0.7  # if all records stand in the middle of a line
_PRICE_GAIN, _PICTURE_GAIN = 1, 0.3  # if all records have one
_UNLINKED = 0.7
_MENU = 0.15

# The factor for where it stands. What is hidden counts as navigation.
_IN_BODY, _NAMED_AS_SIDELINE, _NAMED_AS_NAVIGATION, _IN_NAVIGATION = 1.0, 0.5, 0.35, 0.15
_ANCESTORS = 12  # so many elements above a region tell where it stands
_HOLDS_THE_PAGE = 0.7  # the name of an element with this share of the page's text says nothing

# What a region is.
_MOST_LAYOUT_COLUMNS = 3  # so few records may be the columns of the page's layout
_A_LONG_LIST = 5  # records
_FILLS_THE_PAGE = 0.6  # a long list with this share of the page's text is data, even if it looks like a menu
_NEARLY_ALL_RECORDS = 0.9  # a table is data if this share of its rows has plain fields
_MOST_HAVE_TITLES = 0.6  # a list is no menu if this share of its records has a title
_MENUS_ARE_LINKED = 0.7  # nor if no more than this share has a link
_FEW_IN_LINE = 0.2  # links stand on lines of their own if a smaller share stands in mid-line
_FIELDS_OF_AN_ITEM, _FIELDS_OF_PLAIN_DATA = 1.8, 2.8  # a whole record has so many: with links or goods, and without

_NAVIGATION = re.compile(
    r"nav(bar|igation)?\b|menu|footer|breadcrumb|facet|filter|refine|pagina|pager|dropdown|cookie", re.IGNORECASE
)
_SIDELINE = re.compile(
    r"(?i:(?<![a-z])side|related|recommend|sponsor|advert|promo|carousel|popular|banner|widget)|(?<![a-z])ads?(?![a-z])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class ScoredRegion:
    """A data region. Others may overlap it, until `overlaps` chooses among them."""

    runs: list[Run]
    header: list[Node]  # the rows that name a table's columns
    score: float
    length: int  # characters
    regularity: float  # the mean similarity of neighbouring records
    is_menu: bool
    stands_alone: bool  # its records are whole things, not fields of something larger
    sections: float  # the share of its records that have several headlines each, as the sections of a homepage do


# Learning a wrapper and applying it both mine the page.
_MINED: WeakKeyDictionary[ParsedPage, dict[float, list[ScoredRegion]]] = WeakKeyDictionary()


def candidates(page: ParsedPage, threshold: float = DEFAULT_THRESHOLD) -> list[ScoredRegion]:
    """Every data region of a page, the best first. They may overlap."""
    known = _MINED.setdefault(page, {})
    if threshold not in known:
        regions = [*join_cousins(page, sibling_regions(page, threshold), threshold), *column_records(page)]
        trimmed = (trim(page, runs) for runs in regions)
        found = [_assess(page, runs, header_rows(page, runs, header)) for runs, header in trimmed if len(runs) > 1]
        known[threshold] = sorted(found, key=lambda candidate: -candidate.score)
    return known[threshold]


def _assess(page: ParsedPage, runs: list[Run], header: list[Node]) -> ScoredRegion:
    """Score a region by a sample of its records."""
    first, sample = runs[0][0], spread(runs, _SAMPLE)
    mean = mean_measures(page, sample)
    shapes = ["".join(page.shape_of(node, node) for node in run) for run in sample]
    regularity = fmean(similarity(one, other) for one, other in pairwise(shapes))
    standing = _standing(page, first)
    length = sum(map(page.length, runs))

    is_tabular = first.tag == "tr" and mean.fields >= 2
    fills_the_page = len(runs) >= _A_LONG_LIST and length > _FILLS_THE_PAGE * page.total_characters
    is_data_table = bool(header) or (is_tabular and mean.has_plain_fields > _NEARLY_ALL_RECORDS)
    is_menu = _is_menu(mean, standing, is_data=is_data_table or (fills_the_page and standing == _IN_BODY))

    score = _record_score(mean, is_menu) * (len(runs) - 1) * regularity * standing
    if len(runs) <= _MOST_LAYOUT_COLUMNS:
        lengths = [page.length(run) + 1 for run in sample]
        score *= (min(lengths) / max(lengths)) ** 0.5  # the columns of a layout are uneven
    return ScoredRegion(
        runs, header, score, length, regularity, is_menu, _stands_alone(mean, first), mean.has_headlines
    )


def _is_menu(mean: Measures, standing: float, *, is_data: bool) -> bool:
    """A menu has no text, or stands in the navigation, or is short links with no sign of being data."""
    if mean.characters < 2 or (standing == _IN_NAVIGATION and not mean.is_rich):
        return True
    if is_data or mean.has_goods or mean.has_prose or mean.has_title > _MOST_HAVE_TITLES:
        return False
    return mean.is_linked > _MENUS_ARE_LINKED and mean.link_characters < MENU_ITEM * mean.links


def _record_score(mean: Measures, is_menu: bool) -> float:
    """What a typical record adds to its region's score."""
    score = mean.worth * min(1, _WITHOUT_FIELDS + _PER_FIELD * mean.fields)
    score *= 1 - _IN_LINE_LOSS * mean.is_in_line
    score *= 1 + _PRICE_GAIN * mean.has_price + _PICTURE_GAIN * mean.has_picture
    if not mean.is_mostly_linked:
        score *= _UNLINKED
    if is_menu:
        score *= _MENU
    return score


def _stands_alone(mean: Measures, first: Node) -> bool:
    """Whether records are whole things: they have several fields, or are links on lines of their own."""
    if mean.is_all_links == 1 and mean.is_in_line < _FEW_IN_LINE and first.tag not in CELLS:
        return True
    if mean.is_mostly_linked or mean.has_goods:
        return mean.fields >= _FIELDS_OF_AN_ITEM
    return mean.fields >= _FIELDS_OF_PLAIN_DATA


def _standing(page: ParsedPage, node: Node) -> float:
    """The factor for where a node stands: in the body of the page, in a sidebar, in the navigation or out of sight."""
    ancestors = list(node.lineage(_ANCESTORS))
    if any(each.tag in ("nav", "footer", "select") for each in ancestors):
        return _IN_NAVIGATION
    standing = _IN_BODY
    for each in ancestors:
        attributes = each.attributes
        if each.tag == "main" or page.length([each]) > _HOLDS_THE_PAGE * page.total_characters:
            break
        if "hidden" in attributes or _HIDDEN.search(attributes.get("style") or ""):
            return _IN_NAVIGATION
        names = " ".join(attributes.get(name) or "" for name in ("class", "id", "role"))
        if each.tag in ("aside", "header") or _NAVIGATION.search(names):
            standing = min(standing, _NAMED_AS_NAVIGATION)
        elif _SIDELINE.search(names):
            standing = min(standing, _NAMED_AS_SIDELINE)
    return standing
