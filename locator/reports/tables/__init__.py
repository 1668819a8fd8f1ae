"""The tables for research, which `locate track export` writes. docs/codebook.md describes them.

Later releases only add columns, at the end.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from locator.reports.export import Batches, Columns
from locator.reports.tables import headlines, placements, spells, stories
from locator.store.base import BaseStore
from locator.store.sites import Site


class Table(NamedTuple):
    columns: Columns
    rows: Callable[[BaseStore, Sequence[Site], datetime | None, datetime | None], Batches]  # of sites, since, until


TABLES = {
    "placements": Table(placements.COLUMNS, placements.rows),
    "spells": Table(spells.COLUMNS, spells.rows),
    "headlines": Table(headlines.COLUMNS, headlines.rows),
    "stories": Table(stories.COLUMNS, stories.rows),
}
