"""The tables for research, which `locate track export` writes. codebook.toml describes them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import batched
from typing import Any

import pyarrow as pa

from locator.errors import InputError
from locator.reports.tables import articles, listings, placements, stories, topics
from locator.reports.tables.codebook import CODEBOOK, PANEL
from locator.store.base import BaseStore
from locator.store.tracking.sites import Site

ROWS_PER_BATCH = 5000
_TYPES = {
    "text": pa.string(),
    "time": pa.timestamp("ms", "UTC"),
    "date": pa.date32(),
    "boolean": pa.bool_(),
    "integer": pa.int32(),
    "id": pa.int64(),
    "seconds": pa.int64(),
    "number": pa.float64(),
}
# Each gives the rows of some sites and a period, without the panel's columns. Placements come in columns instead.
_ROWS: dict[str, Callable[[BaseStore, Sequence[Site], datetime | None, datetime | None], Iterable[Sequence[Any]]]] = {
    "spells": articles.spell_rows,
    "headlines": articles.headline_rows,
    "stories": stories.rows,
    "captures": listings.capture_rows,
    "failures": listings.failure_rows,
    "corrections": listings.correction_rows,
    "audit": listings.audit_rows,
    "sites": listings.site_rows,
    "topics": topics.day_rows,
    "article_topics": topics.article_rows,
    "topic_queries": topics.query_rows,
}
TABLES = ["placements", *_ROWS]


def schema_of(table: str) -> pa.Schema:
    """A table's columns, with their types."""
    if table not in CODEBOOK:
        raise InputError(f"there is no table {table!r}; choose from {', '.join(TABLES)}")
    return pa.schema({name: _TYPES[column.kind] for name, column in CODEBOOK[table].columns.items()})


def batches_of(
    table: str, store: BaseStore, sites: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Iterator[pa.RecordBatch]:
    """A table's rows for these sites and this period, as `formats` writes them."""
    schema = schema_of(table)
    if table not in TABLES:
        raise InputError(f"the table {table} is only part of a data package")
    sites = sorted(sites, key=lambda site: (site.url, site.device))  # their ids tell the order of import
    if table == "placements":
        batches = placements.batches(schema, store, sites, since, until)
    else:
        batches = in_batches(table, _ROWS[table](store, sites, since, until))
    panel = {site.url: (site.name, site.country, site.language, ";".join(site.groups) or None) for site in sites}
    for batch in batches:
        columns = dict(zip(batch.schema.names, batch.columns, strict=True))
        if "site" in columns:
            columns |= _panel_columns(columns["site"].dictionary_encode(), panel)
        yield pa.record_batch({name: columns[name] for name in schema.names})


def in_batches(table: str, rows: Iterable[Sequence[Any]]) -> Iterator[pa.RecordBatch]:
    """Rows of a table that lack the panel's columns."""
    schema = pa.schema(field for field in schema_of(table) if field.name not in PANEL)
    for some in batched(rows, ROWS_PER_BATCH, strict=False):
        yield pa.record_batch(list(map(list, zip(*some, strict=True))), schema=schema)


def _panel_columns(urls: pa.DictionaryArray, panel: dict[str, Any]) -> dict[str, pa.Array]:
    by_column = zip(PANEL, zip(*map(panel.get, urls.dictionary.to_pylist()), strict=True), strict=True)
    return {name: pa.DictionaryArray.from_arrays(urls.indices, pa.array(each, "string")) for name, each in by_column}
