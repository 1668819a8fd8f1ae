"""All placements as one table, streamed. docs/codebook.md describes the columns."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from typing import IO, Any

import sqlalchemy as sa

from locator.model.results import timestamp
from locator.spreadsheet import write_csv
from locator.store.base import BaseStore
from locator.store.captures import within
from locator.store.schema import captures, placements, teasers
from locator.store.sites import Site

# Later releases only add columns, at the end.
COLUMNS = {
    "captured_at": "timestamp",
    "site": "string",
    "device": "string",
    "url": "string",
    "rank": "int32",
    "x": "int32",
    "y": "int32",
    "width": "int32",
    "height": "int32",
    "above_fold": "bool",
    "headline": "string",
    "lead": "bool",
    "prominence": "double",
    "article_id": "int64",
    "picture": "string",
    "region": "string",
    "font_size": "double",
    "score": "double",
    "method": "string",
    "capture_id": "int64",
    "page_width": "int32",
    "page_height": "int32",
    "fold": "int32",
    "page_cut": "bool",
}
CAPTURES_PER_BATCH = 50
ROWS_PER_GROUP = 50_000  # in a Parquet file
Row = tuple[Any, ...]
Batches = Iterable[list[Row]]

_PLACEMENTS = (
    sa.select(
        teasers.c.url,
        *placements.c["rank", "x", "y", "width", "height", "above_fold"],
        teasers.c.headline,
        placements.c.standing == 1,
        placements.c.prominence,
        *teasers.c["article_id", "picture"],
        *placements.c["region", "font_size", "score", "method", "capture_id"],
    )
    .join_from(placements, teasers)
    .order_by(placements.c.capture_id, placements.c.rank)
)


def rows(
    store: BaseStore, sites: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Iterator[list[Row]]:
    """Batches of rows, by site, time and rank, of the store as it was when the export began."""
    at = captures.c.captured_at
    with store.reading() as connection:
        for site in sites:
            query = sa.select(captures).where(captures.c.site_id == site.id, *within(at, None, until))
            query = query.order_by(at).limit(CAPTURES_PER_BATCH)
            batch = connection.execute(query.where(*within(at, since, None))).all()
            while batch:
                found: dict[int, list[Any]] = {capture.id: [] for capture in batch}
                for row in connection.execute(_PLACEMENTS.where(placements.c.capture_id.in_(found))).all():
                    found[row[-1]].append(row)
                for capture in batch:
                    start = timestamp(capture.captured_at), site.url, site.device
                    page = capture.width, capture.height, capture.fold, capture.cut
                    yield [(*start, *row, *page) for row in found[capture.id]]
                batch = connection.execute(query.where(at > batch[-1].captured_at)).all()


def _write_csv(stream: IO[bytes], batches: Batches) -> None:
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    write_csv(text, list(COLUMNS), chain.from_iterable(batches))
    text.detach()


def _write_jsonl(stream: IO[bytes], batches: Batches) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for batch in batches:
        stream.write("".join(encode(dict(zip(COLUMNS, row, strict=True))) + "\n" for row in batch).encode())


def arrow_table(batches: Batches) -> Any:
    import pyarrow as pa

    as_read = pa.schema({**COLUMNS, "captured_at": "string"})
    parts = [pa.record_batch(list(zip(*batch, strict=True)), schema=as_read) for batch in batches if batch]
    return pa.Table.from_batches(parts, as_read).cast(pa.schema({**COLUMNS, "captured_at": pa.timestamp("ms", "UTC")}))


def _write_parquet(stream: IO[bytes], batches: Batches) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    schema = pa.schema({**COLUMNS, "captured_at": pa.timestamp("ms", "UTC")})
    as_read = pa.schema({**COLUMNS, "captured_at": "string"})
    with parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
        group, count = [], 0
        for batch in filter(None, batches):
            group.append(pa.record_batch(list(zip(*batch, strict=True)), schema=as_read))
            count += len(batch)
            if count >= ROWS_PER_GROUP:
                writer.write_table(pa.Table.from_batches(group).cast(schema))
                group, count = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group).cast(schema))


WRITERS: dict[str, Callable[[IO[bytes], Batches], None]] = {
    "csv": _write_csv,
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
}
