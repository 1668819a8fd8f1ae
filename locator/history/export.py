"""Writing a table as CSV, JSON Lines or Parquet, streamed. `tables` has the tables."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from locator.spreadsheet import write_csv

if TYPE_CHECKING:
    import pyarrow as pa

ROWS_PER_GROUP = 50_000  # in a Parquet file
Columns = Mapping[str, str]  # each name with its Arrow type, or "time" for text from `model.results.timestamp`
Row = tuple[Any, ...]
Batches = Iterable[list[Row]]


def arrow_table(columns: Columns, batches: Batches) -> pa.Table:
    """All rows in memory."""
    import pyarrow as pa

    return pa.Table.from_batches(_arrow_batches(columns, batches), _schema(columns))


def _write_csv(stream: IO[bytes], columns: Columns, batches: Batches) -> None:
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    write_csv(text, list(columns), chain.from_iterable(batches))
    text.detach()


def _write_jsonl(stream: IO[bytes], columns: Columns, batches: Batches) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for batch in batches:
        stream.write("".join(encode(dict(zip(columns, row, strict=True))) + "\n" for row in batch).encode())


def _write_parquet(stream: IO[bytes], columns: Columns, batches: Batches) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    with parquet.ParquetWriter(stream, _schema(columns), compression="zstd") as writer:
        group, count = [], 0
        for batch in _arrow_batches(columns, batches):
            group.append(batch)
            count += len(batch)
            if count >= ROWS_PER_GROUP:
                writer.write_table(pa.Table.from_batches(group))
                group, count = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


def _arrow_batches(columns: Columns, batches: Batches) -> Iterator[pa.RecordBatch]:
    import pyarrow as pa

    as_read = pa.schema({name: "string" if kind == "time" else kind for name, kind in columns.items()})
    schema = _schema(columns)
    for batch in filter(None, batches):
        yield pa.record_batch(list(zip(*batch, strict=True)), schema=as_read).cast(schema)


def _schema(columns: Columns) -> pa.Schema:
    import pyarrow as pa

    return pa.schema({name: pa.timestamp("ms", "UTC") if kind == "time" else kind for name, kind in columns.items()})


WRITERS: dict[str, Callable[[IO[bytes], Columns, Batches], None]] = {
    "csv": _write_csv,
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
}
