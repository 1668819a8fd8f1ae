"""Tables that users bring from spreadsheets, and CSV that they take to them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TextIO

from locator.errors import InputError
from locator.privacy import without_controls

MAX_TABLE_BYTES = 200_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # what spreadsheets write; a free guess garbles short files
_SEPARATORS = ",;\t|"
_NEEDS_QUOTES = re.compile('[",\n]')
_FORMULA = re.compile(r"[=@]|[+-](?![\d.,]+%?\Z)")  # a signed number is none


def decode(data: bytes, name: str | Path) -> str:
    """The text of a user's file."""
    from charset_normalizer import from_bytes

    if len(data) > MAX_TABLE_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_TABLE_BYTES // 10**6} MB")
    match = from_bytes(data, threshold=1, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not a text file; save it as CSV (UTF-8)")
    return str(match)


def read_rows(data: bytes, name: str | Path) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, as (line number, stripped cells). Titles above the header are still there."""
    text = decode(data, name)
    try:
        separator = max(_SEPARATORS, key=lambda each: _rows_split_by(each, text[:65536]))
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise InputError(f"{name} is not a readable table: {error}") from error
    return [(line, cells) for line, cells in rows if any(cells)]


def _rows_split_by(separator: str, sample: str) -> int:
    """How many rows `separator` cuts into the same number of cells. Unlike csv.Sniffer, this survives title rows."""
    widths = [len(row) for row in csv.reader(io.StringIO(sample, newline=None), delimiter=separator) if len(row) > 1]
    return max((widths.count(width) for width in set(widths)), default=0)


def write_csv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Stream rows as CSV, with each cell as `csv_cell` spells it."""
    for row in chain([header], rows):
        line = ",".join(map(csv_cell, row)) or '""'  # readers skip an empty line
        stream.write(f"{line}\n")


def csv_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe, and control characters become blanks.

    >>> print(*map(csv_cell, [2.5, None, 'A "no", twice', "=1+1"]), sep=",")
    2.5,,"A ""no"", twice",'=1+1
    """
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = _as_text(value)
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


def _as_text(cell: str) -> str:
    if not cell.isprintable():
        cell = "\n".join(without_controls(line) for line in cell.splitlines())
    return f"'{cell}" if _FORMULA.match(cell.lstrip()) else cell
