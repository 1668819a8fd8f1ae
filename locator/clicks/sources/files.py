"""Opening a file of clicks, whichever kind it is."""

import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from locator.clicks.batch import Batch
from locator.clicks.sources.columns import TableOptions
from locator.clicks.sources.log_formats import is_log
from locator.clicks.sources.logs import read_log
from locator.clicks.sources.tables import read_table
from locator.errors import InputError
from locator.spreadsheet import MAX_TABLE_BYTES
from locator.store.sites import Site

MAX_LINE = 65536


def read_clicks(path: Path, sites: Sequence[Site], options: TableOptions) -> list[Batch]:
    """The clicks of an export or a log, gzipped or not, on any of these sites."""
    with path.open("rb") as raw:
        try:
            file = io.BufferedReader(gzip.GzipFile(fileobj=raw)) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            start = file.peek(MAX_LINE)
            if start.startswith(b"PK\x03\x04"):
                raise InputError(f"{path} is a workbook or a zip archive; save or unpack it as CSV")
            if is_log(start.decode("utf-8-sig", "replace")):
                with io.TextIOWrapper(file, "utf-8-sig", "replace") as text:
                    return [read_log(_lines(text, path), str(path), sites)]
            return list(read_table(file.read(MAX_TABLE_BYTES + 1), str(path), sites, options))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{path} is damaged or cut short: {error}") from error


def _lines(text: TextIO, path: Path) -> Iterator[str]:
    while line := text.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise InputError(f"{path} has a line over the limit of {MAX_LINE:,} characters")
        yield line
