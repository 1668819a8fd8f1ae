"""Regions that are data tables: a row is a record, a cell is a field, and the header names the columns."""

from __future__ import annotations

from collections import defaultdict

from locator.records.columns import MAX_COLUMNS, Row, distinct, is_address
from locator.records.edges import is_header
from locator.records.page import CELLS, Node, Page, Run, spread


def header_rows(page: Page, runs: list[Run], trimmed: Run | None) -> list[Node]:
    """The rows that name the columns, the top one first."""
    row = runs[0][0]
    body = row.parent
    if row.tag != "tr" or body is None or body.parent is None:
        return []
    for part in body.parent.children:
        if part.tag == "thead" and part is not body and part.children:
            return [each for each in part.children if len(each.children) > 1][-3:]
    if trimmed:
        return [trimmed[0]]
    above = [each for part in body.parent.children[:2] for each in part.children[:6] if each.start < row.start]
    return [each for each in above if len(each.children) > 1 and is_header(page, (each,), spread(runs, 8))][-3:]


def is_table(page: Page, runs: list[Run], header: list[Node]) -> bool:
    """Tables also lay pages out. One with data has a header, or cells that hold one thing each."""
    sample = spread(runs, 12)
    if any(len(run) > 1 or run[0].tag != "tr" for run in sample):
        return False
    sizes = [sum(bool(piece.text) for piece in page.pieces_of([cell], 5)) for run in sample for cell in run[0].children]
    filled = [size for size in sizes if size]
    return len(filled) >= 1.5 * len(sample) and (bool(header) or sum(size > 2 for size in filled) < 0.1 * len(filled))


def table_rows(page: Page, runs: list[Run], header: list[Node]) -> tuple[list[str], list[Row]]:
    """The names of the columns, and each row's values. A cell's link and image get columns of their own."""
    titles: dict[int, dict[str, None]] = defaultdict(dict)
    for cells in _lay_out([*header]):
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
    names = distinct(
        f"{' '.join(filter(None, titles[column])) or f'column {column + 1}'} {what}".strip() for column, what in keys
    )
    rows: list[Row] = [{} for _ in runs]
    for name, key in zip(names, keys, strict=True):
        for index, value in values[key].items():
            rows[index][name] = value
    return names, rows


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
