"""Writing a table as CSV, JSON Lines or Parquet, streamed. `tables` has the tables."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from locator.privacy import safe_json
from locator.spreadsheet import csv_cell

if TYPE_CHECKING:
    import pyarrow as pa

ROWS_PER_GROUP = 50_000  # in a Parquet file
Columns = Mapping[str, str]  # each name with its Arrow type, or "time" for text from `model.results.timestamp`
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Part(NamedTuple):
    """Some columns of a batch of rows. What many rows share, such as a capture's time, is given once."""

    columns: Mapping[str, Sequence[Any]]
    positions: Sequence[int] | None = None  # for each row, where its values stand; None: each row has its own


Batch = Sequence[Part]  # side by side, the parts have all of a table's columns
Batches = Iterable[Batch]


def part_of(names: Iterable[str], rows: Sequence[Sequence[Any]], positions: Sequence[int] | None = None) -> Part:
    """The part with these rows of values.

    >>> part_of(["rank", "lead"], [(1, True), (2, False)]).columns
    {'rank': (1, 2), 'lead': (True, False)}
    """
    if not rows:
        return Part(dict.fromkeys(names, ()), positions)
    return Part(dict(zip(names, zip(*rows, strict=True), strict=True)), positions)


def arrow_table(columns: Columns, batches: Batches) -> pa.Table:
    """All rows in memory."""
    import pyarrow as pa

    return pa.Table.from_batches(_arrow_batches(columns, batches), _schema(columns))


def _write_csv(stream: IO[bytes], columns: Columns, batches: Batches) -> None:
    stream.write(f"{','.join(columns)}\n".encode())
    for batch in batches:
        lines = map(",".join, _spelt_rows(columns, batch, lambda _, value: csv_cell(value)))
        stream.write("\n".join([*lines, ""]).encode())


def _write_jsonl(stream: IO[bytes], columns: Columns, batches: Batches) -> None:
    for batch in batches:
        rows = _spelt_rows(columns, batch, lambda name, value: f'"{name}": {safe_json(_to_json(value))}')
        stream.write("".join(["{" + ", ".join(cells) + "}\n" for cells in rows]).encode())


def _spelt_rows(columns: Columns, batch: Batch, spell: Callable[[str, Any], str]) -> Iterator[tuple[str, ...]]:
    """Each row's cells as text. `spell` is asked only once for each value of a column."""
    cells: dict[str, Iterable[str]] = {}
    for part in batch:
        for name, values in part.columns.items():
            spelling = {value: spell(name, value) for value in set(values)}
            cells[name] = map(spelling.__getitem__, values)
            if part.positions is not None:
                cells[name] = map(list(cells[name]).__getitem__, part.positions)
    return zip(*(cells[name] for name in columns), strict=True)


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

    as_read = {name: "string" if kind == "time" else kind for name, kind in columns.items()}
    schema = _schema(columns)
    for batch in batches:
        arrays = {}
        for part in batch:
            positions = None if part.positions is None else pa.array(part.positions, "int32")
            for name, values in part.columns.items():
                array = pa.array(values, as_read[name]).cast(schema.field(name).type)
                arrays[name] = array if positions is None else array.take(positions)
        yield pa.record_batch([arrays[name] for name in columns], schema=schema)


def _schema(columns: Columns) -> pa.Schema:
    import pyarrow as pa

    return pa.schema({name: pa.timestamp("ms", "UTC") if kind == "time" else kind for name, kind in columns.items()})


WRITERS: dict[str, Callable[[IO[bytes], Columns, Batches], None]] = {
    "csv": _write_csv,
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
}
