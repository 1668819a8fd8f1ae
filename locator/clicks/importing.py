"""Importing a file of clicks, whichever kind it is."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from locator.clicks import ledger
from locator.clicks.batch import Batch
from locator.clicks.sources.columns import TableOptions
from locator.clicks.sources.log_formats import is_log
from locator.clicks.sources.logs import read_log
from locator.clicks.sources.tables import read_table
from locator.errors import InputError
from locator.spreadsheet import MAX_TABLE_BYTES, decode
from locator.store.base import BaseStore
from locator.store.tracking.sites import Site
from locator.text.plurals import counted

__all__ = ["ImportSummary", "TableOptions", "import_file"]

MAX_LINE = 65536
_JSON_ARRAY = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*\{")  # as log viewers export their lines


class ImportSummary(NamedTuple):
    """What became of one log or export."""

    read: int  # clicks
    new: int  # those that the store lacked
    skipped: Counter[str]  # lines, by the reason
    unmatched: Counter[str]  # clicks on URLs that no capture has shown
    notes: list[str]  # how the file was understood

    @property
    def headline(self) -> str:
        return f"{counted(self.read, 'click')}, {self.new:,} of them new"

    @property
    def remarks(self) -> list[str]:
        """All else that the user should know, a line each."""
        skipped = [f"skipped {counted(count, 'line')}: {reason}" for reason, count in self.skipped.most_common()]
        remarks = [*dict.fromkeys(self.notes), *skipped]
        if self.unmatched:
            example = self.unmatched.most_common(1)[0][0][:200]
            kept = f"kept {counted(self.unmatched.total(), 'request')} for links that no capture has shown yet"
            remarks.append(f"{kept}, such as {example}; they count for an article once one does")
        return remarks


def import_file(
    store: BaseStore, path: Path, sites: Sequence[Site], options: TableOptions | None = None, name: str | None = None
) -> list[ImportSummary]:
    """Store the clicks of a log or of exports, gzipped or not, on any of these sites. Each export has a summary.

    Raises InputError, and stores nothing, where the file cannot be read. Messages call it `name`, or else by its path.
    """
    summaries = []
    for batch in _read(path, name or str(path), sites, options or TableOptions()):
        receipt = ledger.save(store, batch)
        summaries.append(ImportSummary(receipt.read, receipt.new, batch.skipped, receipt.unmatched, batch.notes))
    return summaries


def _read(path: Path, name: str, sites: Sequence[Site], options: TableOptions) -> list[Batch]:
    with path.open("rb") as raw:
        try:
            file = io.BufferedReader(gzip.GzipFile(fileobj=raw)) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            start = file.peek(MAX_LINE)
            if start.startswith(b"PK\x03\x04"):
                raise InputError(f"{name} is a workbook or a zip archive; save or unpack it as CSV")
            if _JSON_ARRAY.match(start):
                return [read_log(_lines_of_array(file.read(MAX_TABLE_BYTES + 1), name), name, sites)]
            if is_log(start.decode("utf-8-sig", "replace")):
                with io.TextIOWrapper(file, "utf-8-sig", "replace") as text:
                    return [read_log(_lines(text, name), name, sites)]
            return list(read_table(file.read(MAX_TABLE_BYTES + 1), name, sites, options))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{name} is damaged or cut short: {error}") from error


def _lines_of_array(data: bytes, name: str) -> Iterator[str]:
    try:
        return map(json.dumps, json.loads(decode(data, name)))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{name} is damaged or cut short: {error}") from error


def _lines(text: TextIO, name: str) -> Iterator[str]:
    while line := text.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise InputError(f"{name} has a line over the limit of {MAX_LINE:,} characters")
        yield line
