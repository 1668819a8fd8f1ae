"""Writing a table as CSV, JSON Lines or Parquet, a batch at a time."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import add
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow import compute

from locator.model.results import timestamp
from locator.privacy import safe_json
from locator.spreadsheet import csv_cell

ROWS_PER_GROUP = 50_000  # in a Parquet file
# A batch has its table's columns. One whose values repeat, such as a capture's time, may be dictionary-encoded.
type Batches = Iterable[pa.RecordBatch]
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def arrow_table(schema: pa.Schema, batches: Batches) -> pa.Table:
    """All rows in memory."""
    return pa.Table.from_batches((batch.cast(schema) for batch in batches), schema)


def write_csv(stream: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    stream.write(f"{','.join(schema.names)}\n".encode())
    forms = [("", ",")] * (len(schema) - 1) + [("", "\n")]
    for batch in batches:
        stream.write(_lines(batch, forms, csv_cell))


def write_jsonl(stream: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    first, *others, last = (f'"{name}": ' for name in schema.names)
    forms = [("{" + first, ", "), *((key, ", ") for key in others), (last, "}\n")]
    for batch in batches:
        stream.write(_lines(batch, forms, lambda value: safe_json(_to_json(value))))


def write_parquet(stream: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    from pyarrow import parquet

    with parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
        for group in _groups(batches):
            writer.write_table(arrow_table(schema, group))


WRITERS = {"csv": write_csv, "jsonl": write_jsonl, "parquet": write_parquet}


def _lines(batch: pa.RecordBatch, forms: Sequence[tuple[str, str]], spell: Callable[[Any], str]) -> pa.Buffer:
    """A batch as text. `forms` has what stands before and after each column's cell.

    Each value of a column is spelt once. Arrow then picks the cells row by row, and its buffer is the text.
    """
    pieces: list[tuple[pa.Array, list[str]]] = []  # of a line: each row's choice, and the texts to choose from
    for column, (before, after) in zip(batch.columns, forms, strict=True):
        encoded = compute.dictionary_encode(column, null_encoding="encode")
        texts = [f"{before}{cell}{after}" for cell in _spelt(encoded.dictionary, spell)]
        if pieces and pieces[-1][0].equals(encoded.indices):  # columns that vary together make one piece
            texts = list(map(add, pieces.pop()[1], texts, strict=False))
        pieces.append((encoded.indices, texts))
    spellings: list[str] = []
    choices = np.empty((len(pieces), len(batch)), np.int32)
    for number, (indices, texts) in enumerate(pieces):
        choices[number] = indices.to_numpy() + len(spellings)
        spellings += texts
    cells = pa.array(spellings, "large_string").take(choices.T.ravel())
    _, offsets, text = cells.buffers()
    return text[: np.frombuffer(offsets, np.int64)[len(cells)]]


def _spelt(values: pa.Array, spell: Callable[[Any], str]) -> list[object]:
    """Numbers stay as they are, since all formats spell them as Python does."""
    plain = values.to_pylist()
    if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
        return [spell(None) if value is None else value for value in plain]
    if pa.types.is_timestamp(values.type):
        return [spell(value and timestamp(value)) for value in plain]
    if pa.types.is_date(values.type):
        return [spell(value and value.isoformat()) for value in plain]
    return list(map(spell, plain))


def _groups(batches: Batches) -> Iterator[list[pa.RecordBatch]]:
    group, count = [], 0
    for batch in batches:
        group.append(batch)
        count += len(batch)
        if count >= ROWS_PER_GROUP:
            yield group
            group, count = [], 0
    if group:
        yield group
