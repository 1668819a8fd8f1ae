"""Regions that are data tables: a row is a record, a cell is a field, and the header names the columns."""

from collections import defaultdict
from collections.abc import Iterable

from locator.records.dom.page import CELLS, Node, ParsedPage, Run, spread
from locator.records.fields.aligned_columns import MAX_COLUMNS, Row, distinct, is_address
from locator.records.mining.edges import is_header

_MOST_HEADER_ROWS = 3
_TOP_PARTS, _TOP_ROWS = 2, 6  # a header is looked for in so many of a table's parts, and rows of each
_HEADER_SAMPLE, _TABLE_SAMPLE = 8, 12  # rows
_CELLS_IN_A_ROW = 1.5  # a table of data has at least so many cells with text in a row, on average
_TEXTS_IN_A_FIELD = 2  # a cell with more is crowded
_FEW_CROWDED = 0.1  # of the cells


def header_rows(page: ParsedPage, runs: list[Run], trimmed: Run | None) -> list[Node]:
    """The rows that name the columns, the top one first. `trimmed` is the header that `edges.trim` found, if any."""
    row = runs[0][0]
    body = row.parent
    if row.tag != "tr" or body is None or body.parent is None:
        return []
    for part in body.parent.children:
        if part.tag == "thead" and part is not body and part.children:
            return [each for each in part.children if len(each.children) > 1][-_MOST_HEADER_ROWS:]
    if trimmed:
        return [trimmed[0]]
    top_rows = (each for part in body.parent.children[:_TOP_PARTS] for each in part.children[:_TOP_ROWS])
    above = (each for each in top_rows if each.start < row.start and len(each.children) > 1)
    return [each for each in above if is_header(page, (each,), spread(runs, _HEADER_SAMPLE))][-_MOST_HEADER_ROWS:]


def is_table(page: ParsedPage, runs: list[Run], header: list[Node]) -> bool:
    """Tables also lay pages out. One with data has a header, or cells that hold one thing each."""
    sample = spread(runs, _TABLE_SAMPLE)
    if any(len(run) > 1 or run[0].tag != "tr" for run in sample):
        return False
    cells = (page.pieces_of([cell], 2 * _TEXTS_IN_A_FIELD + 1) for run in sample for cell in run[0].children)
    text_counts = [count for pieces in cells if (count := sum(bool(piece.text) for piece in pieces))]
    if len(text_counts) < _CELLS_IN_A_ROW * len(sample):
        return False
    crowded = sum(count > _TEXTS_IN_A_FIELD for count in text_counts)
    return bool(header) or crowded < _FEW_CROWDED * len(text_counts)


def table_rows(page: ParsedPage, runs: list[Run], header: list[Node]) -> tuple[list[str], list[Row]]:
    """The names of the columns, and each row's values. A cell's link and image get columns of their own."""
    titles: dict[int, dict[str, None]] = defaultdict(dict)
    for cells in _lay_out(header):
        for column, cell in cells.items():
            titles[column][page.text_of([cell])] = None
    values: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for index, cells in enumerate(_lay_out([run[0] for run in runs])):
        for column, cell in cells.items():
            if cells.get(column - 1) is cell:
                continue
            pieces = page.pieces[cell.first : cell.last]
            if text := page.text_of([cell]):
                values[column, ""][index] = text
            if image := next((piece.image for piece in pieces if piece.image), ""):
                values[column, "image"][index] = page.absolute(image)
            if link := next((piece.link for piece in pieces if is_address(piece.link)), ""):
                values[column, "link"][index] = page.absolute(link)
    keys = sorted(values)
    names = distinct(_name(titles[column], column, what) for column, what in keys)
    rows: list[Row] = [{} for _ in runs]
    for name, key in zip(names, keys, strict=True):
        for index, value in values[key].items():
            rows[index][name] = value
    return names, rows


def _name(titles: Iterable[str], column: int, what: str) -> str:
    """A column's name, from the header cells above it and from `what` of its cells it holds.

    >>> _name(["Price", "net"], 1, ""), _name([], 0, "link")
    ('Price net', 'column 1 link')
    """
    title = " ".join(filter(None, titles)) or f"column {column + 1}"
    return f"{title} {what}".strip()


def _lay_out(rows: list[Node]) -> list[dict[int, Node]]:
    """The cell in each column of each row, with `colspan` and `rowspan` followed."""
    laid: list[dict[int, Node]] = []
    hanging: dict[int, tuple[Node, int]] = {}  # by column: a cell from above, and the row before which it ends
    for index, row in enumerate(rows):
        cells = {column: cell for column, (cell, stop) in hanging.items() if index < stop}
        column = 0
        for cell in row.children:
            if cell.tag not in CELLS:
                continue
            while column in cells:
                column += 1
            for each in range(column, min(MAX_COLUMNS, column + cell.span("colspan"))):
                cells[each] = cell
                if "rowspan" in cell.attributes:
                    hanging[each] = (cell, index + cell.span("rowspan"))
        laid.append(cells)
    return laid
