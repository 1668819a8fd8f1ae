"""Find the data records of a page with no example given."""

from __future__ import annotations

from typing import Literal

from locator.errors import InputError
from locator.records.columns import Row, aligned_rows
from locator.records.nesting import choose
from locator.records.page import HEADINGS, TEXT, Node, Page, Run
from locator.records.parsing import as_page
from locator.records.prices import has_price
from locator.records.ranking import DEFAULT_THRESHOLD, Candidate, candidates
from locator.records.results import Record, Region
from locator.records.tables import is_table, table_rows

_MINOR = 0.02  # of the main region's score: under this, a region is dropped with the menus
_HEADING_REACH = 12  # pieces between a heading and the list that it names


def find_records(
    html: str | Page,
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
        if with_price and sum(has_price(page.text_of(run)) for run in candidate.runs) * 2 <= len(candidate.runs):
            continue
        region = _region(page, candidate)
        if kind in ("all", region.kind):
            regions.append(region)
    return regions


def _region(page: Page, candidate: Candidate) -> Region:
    runs = candidate.runs
    header = candidate.header
    tabular = is_table(page, runs, header)
    columns, rows = table_rows(page, runs, header) if tabular else aligned_rows(page, runs)
    records = tuple(as_records(page, runs, rows))
    return Region("table" if tabular else "records", tuple(columns), records, candidate.score, candidate.is_menu)


def as_records(page: Page, runs: list[Run], rows: list[Row]) -> list[Record]:
    """Each run with its fields as a `Record`, under the heading that it stands below."""
    records, heading, end = [], "", 0
    for run, row in zip(runs, rows, strict=True):
        if run[0].first > end:
            heading = _heading(page, run[0], end) or (heading if run[0].first - end < _HEADING_REACH else "")
        end = max(end, run[-1].last)
        elements = tuple(node.attributes for node in run if node.tag != TEXT)
        records.append(Record(page.text_of(run), row, elements, heading))
    return records


def _heading(page: Page, record: Node, low: int) -> str:
    """The nearest heading just above a record and past piece `low`, unless it heads something that has ended."""
    for piece in reversed(page.pieces[max(low, record.first - _HEADING_REACH) : record.first]):
        title = next((node for node in piece.node.lineage(4) if node.tag in HEADINGS or node.tag == "caption"), None)
        if title and title.last <= record.first and piece.text:
            holders = [node for node in title.lineage(5) if node.last <= record.first]
            is_alone = page.length(holders[-1:]) < page.length([title]) + 60 and len(holders) < 5
            return page.text_of([title]) if is_alone and page.length([title]) <= 60 else ""
    return ""
