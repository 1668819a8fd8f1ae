"""Records that are read down the columns: pictures in one row, names in the next, and prices in a third.

Such rows make a *band*. Within a row the cells are of one sort. The rows differ in sort, and fill the same columns.
The MDR paper calls these records non-contiguous.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from locator.records.dom.page import Node, ParsedPage, Run, spread
from locator.records.dom.prices import has_price

_CELL_TAGS = ("td", "div", "li", "span", "a")
_MOST_ROWS = 7  # in a band
_SAMPLE = 8  # records, and pieces of a cell, that are looked at


class _Sort(NamedTuple):
    """What all the cells of a row have in common."""

    opening: str
    has_price: bool


class _Row(NamedTuple):
    node: Node
    columns: set[int]  # those whose cell has content
    sort: _Sort | None  # None where the cells differ


def column_records(page: ParsedPage) -> Iterator[list[Run]]:
    """For each element whose children make bands, the records of all those bands."""
    for parent in page.elements:
        if sum(len(row.children) > 1 for row in parent.children) < 2 or parent.tag == "tr":
            continue
        records: list[Run] = []
        for band in _bands([_row(page, node) for node in parent.children if page.has_content(node)]):
            for column in zip_longest(*(row.node.children for row in band)):
                if run := tuple(cell for cell in column if cell and page.has_content(cell)):
                    records.append(run)
        if len(records) > 1 and _are_items(page, records):
            yield records


def _row(page: ParsedPage, node: Node) -> _Row:
    cells = {column: cell for column, cell in enumerate(node.children) if page.has_content(cell)}
    return _Row(node, set(cells), _sort_of_cells(page, list(cells.values())))


def _bands(rows: list[_Row]) -> Iterator[list[_Row]]:
    band: list[_Row] = []
    previous: list[_Row] = []  # the last band that was found
    for row in rows:
        if band and _continues(band, row, previous):
            band.append(row)
            continue
        if _is_band(band, previous):
            previous = band
            yield band
        band = [row] if row.sort else []
    if _is_band(band, previous):
        yield band


def _continues(band: list[_Row], row: _Row, previous: list[_Row]) -> bool:
    """Whether a row fills most of the band's columns and no others, and is not of a sort that starts a band."""
    columns = band[0].columns
    starts_a_band = any(row.sort == first.sort for first in (band[0], *previous[:1]))
    return bool(row.sort) and not starts_a_band and row.columns <= columns and 2 * len(row.columns) > len(columns)


def _is_band(rows: list[_Row], previous: list[_Row]) -> bool:
    """A single column counts only after a band of the same sorts, as the last record of a list."""
    sorts = [row.sort for row in rows]
    if not 1 < len(rows) <= _MOST_ROWS or len(set(sorts)) <= len(sorts) / 2:
        return False
    is_wide = len(rows[0].columns) > 1
    return is_wide or sorts == [row.sort for row in previous]


def _sort_of_cells(page: ParsedPage, cells: list[Node]) -> _Sort | None:
    if not cells or cells[0].tag not in _CELL_TAGS:
        return None
    first = cells[0]
    opening = page.opening(first)
    if any(cell.main_class != first.main_class or page.opening(cell) != opening for cell in cells):
        return None
    priced = {any(has_price(piece.text) for piece in page.pieces_of([cell], _SAMPLE)) for cell in cells}
    return _Sort(opening, priced.pop()) if len(priced) == 1 else None


def _are_items(page: ParsedPage, records: list[Run]) -> bool:
    """Columns are records where they show goods or links. A header over one row of data is not that."""
    samples = (page.pieces_of(run, _SAMPLE) for run in spread(records, _SAMPLE))
    return all(any(piece.image or piece.node.link or has_price(piece.text) for piece in each) for each in samples)
