import csv
import io
import json
import os
import tracemalloc
from pathlib import Path

import pytest
from pyarrow import parquet

from eval import tracking_scale
from locator.history import export
from locator.history.tables import TABLES, placements
from tests.stored_pages import HOME, at, link, on_both_databases, page

FORMULA = '=HYPERLINK("x"), «так»'


@pytest.fixture
def recorded(record):
    record(page(1, "ba"), page(0, "abcd", headlines={"a": FORMULA}))


@on_both_databases
def test_jsonl_has_one_row_a_placement_in_order(recorded, track):
    rows = [json.loads(line) for line in track("export", "--format", "jsonl").out.splitlines()]
    assert [(row["url"][-1], row["rank"], row["above_fold"], row["lead"]) for row in rows] == [
        ("a", 1, True, True),
        ("b", 2, True, False),
        ("c", 3, True, False),
        ("d", 4, False, False),
        ("b", 1, True, True),
        ("a", 2, True, False),
    ]
    assert list(rows[0].values())[:11] == [
        "2027-01-04T08:00:00Z",
        HOME,
        "desktop",
        link("a"),
        1,
        20,
        100,
        900,
        280,
        True,
        FORMULA,
    ]


def test_a_formula_stays_text_in_csv(recorded, track):
    rows = list(csv.DictReader(io.StringIO(track("export", "--until", "2027-01-04T08:10").out)))
    assert (len(rows), rows[0]["headline"]) == (4, f"'{FORMULA}")


def test_parquet_is_typed_and_chosen_by_the_file_name(recorded, track, tmp_path):
    track("export", "-o", tmp_path / "all.parquet")
    rows = parquet.read_table(tmp_path / "all.parquet").to_pylist()
    assert (len(rows), rows[0]["captured_at"], rows[0]["headline"], rows[3]["above_fold"]) == (6, at(0), FORMULA, False)


def test_an_empty_export_still_has_its_columns(store, track, tmp_path):
    track("export", "-o", tmp_path / "none.parquet")
    assert parquet.read_table(tmp_path / "none.parquet").column_names == list(placements.COLUMNS)
    assert track("export").out == ",".join(placements.COLUMNS) + "\n"


def test_the_store_is_not_overwritten(recorded, track, db):
    assert "the store itself" in track("export", "-o", db, code=2).err


def test_the_codebook_describes_every_column():
    codebook = (Path(__file__).parents[2] / "docs" / "codebook.md").read_text(encoding="utf-8")
    assert [name for table in TABLES.values() for name in table.columns if f"`{name}`" not in codebook] == []


def test_memory_does_not_grow_with_the_export(store, monkeypatch):
    monkeypatch.setattr(placements, "CAPTURES_PER_BATCH", 3)
    site = tracking_scale.fill(store, 100)

    def peak(captures):
        until = tracking_scale.START + captures * tracking_scale.INTERVAL
        tracemalloc.start()
        with Path(os.devnull).open("wb") as stream:
            export.WRITERS["jsonl"](stream, placements.COLUMNS, placements.rows(store, [site], until=until))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(100) < 2 * peak(10)
