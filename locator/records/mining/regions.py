"""Find the data records of a page with no example given."""

from typing import Literal

from locator.errors import InputError
from locator.records.dom.page import HEADINGS, TEXT, Node, ParsedPage, Run
from locator.records.dom.parsing import as_page
from locator.records.dom.prices import has_price
from locator.records.fields.aligned_columns import Row, aligned_rows
from locator.records.fields.table_columns import is_table, table_rows
from locator.records.mining.overlaps import choose
from locator.records.mining.scores import DEFAULT_THRESHOLD, ScoredRegion, candidates
from locator.records.results import Record, Region, RegionKind

_MINOR = 0.02  # of the main region's score: under this, a region is dropped with the menus
_HEADING_REACH = 12  # pieces between a heading and the list that it names
_LONGEST_HEADING = 60  # characters
_BESIDE_A_HEADING = 60  # characters: its box holds fewer others, such as "See all"
_HEADING_DEPTH, _BOX_DEPTH = 4, 5  # levels from a text up to its heading, and from that up to the list's ancestor


def find_records(
    html: str | ParsedPage,
    url: str = "",
    *,
    threshold: float = DEFAULT_THRESHOLD,
    kind: Literal["table", "records", "all"] = "all",
    with_price: bool = False,
    menus: bool = False,
) -> list[Region]:
    """The data regions of a page, the main one first. They do not overlap.

    Links and images are resolved against `url`. `threshold`, from 0 to 1, is how similar the tag strings of
    neighbouring records must be. `with_price` keeps the regions in which most records show a price. `menus` keeps
    navigation and minor regions too.

    >>> shop = "<ul><li><a href=/desk>Oak desk</a> $90<li><a href=/lamp>Reading lamp</a> $15</ul>"
    >>> find_records(shop, "https://shop.example/")[0].records[1].fields
    {'title': 'Reading lamp', 'link': 'https://shop.example/lamp', 'price': '$15'}
    """
    if not 0 < threshold <= 1:
        raise InputError(f"the threshold must be above 0 and at most 1, not {threshold}")
    page = as_page(html, url)
    regions: list[Region] = []
    for candidate in choose(page, candidates(page, threshold)):
        is_minor = bool(regions) and candidate.score < _MINOR * regions[0].score
        if (candidate.is_menu or is_minor) and not menus:
            continue
        if with_price and not _mostly_priced(page, candidate.runs):
            continue
        region = _region(page, candidate)
        if kind in ("all", region.kind):
            regions.append(region)
    return regions


def _mostly_priced(page: ParsedPage, runs: list[Run]) -> bool:
    return sum(has_price(page.text_of(run)) for run in runs) > len(runs) / 2


def _region(page: ParsedPage, candidate: ScoredRegion) -> Region:
    runs, header = candidate.runs, candidate.header
    kind: RegionKind
    if is_table(page, runs, header):
        kind, (columns, rows) = "table", table_rows(page, runs, header)
    else:
        kind, (columns, rows) = "records", aligned_rows(page, runs)
    return Region(kind, tuple(columns), tuple(as_records(page, runs, rows)), candidate.score, candidate.is_menu)


def as_records(page: ParsedPage, runs: list[Run], rows: list[Row]) -> list[Record]:
    """Each run with its fields as a `Record`, under the heading that it stands below."""
    records, heading = [], ""
    end = 0  # the piece after the records so far
    for run, row in zip(runs, rows, strict=True):
        if run[0].first - end >= _HEADING_REACH:  # too far on for the last heading to hold
            heading = ""
        heading = _heading(page, run[0], end) or heading
        end = max(end, run[-1].last)
        elements = tuple(node.attributes for node in run if node.tag != TEXT)
        records.append(Record(page.text_of(run), row, elements, heading))
    return records


def _heading(page: ParsedPage, record: Node, low: int) -> str:
    """The nearest heading just above a record, from piece `low` on. Empty if there is none, or it heads other text."""
    for piece in reversed(page.pieces[max(low, record.first - _HEADING_REACH) : record.first]):
        titles = (node for node in piece.node.lineage(_HEADING_DEPTH) if node.tag in HEADINGS or node.tag == "caption")
        title = next(titles, None)
        if title and title.last <= record.first and piece.text:
            boxes = [node for node in title.lineage(_BOX_DEPTH) if node.last <= record.first]
            length = page.length([title])
            is_alone = len(boxes) < _BOX_DEPTH and page.length(boxes[-1:]) < length + _BESIDE_A_HEADING
            return page.text_of([title]) if is_alone and length <= _LONGEST_HEADING else ""
    return ""
