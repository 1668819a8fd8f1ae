import csv
import io
import json
import os
import random
import tracemalloc
from dataclasses import replace
from datetime import date
from pathlib import Path

import pyarrow
import pytest
from pyarrow import parquet

from eval import tracking_scale
from locator.derive import recording
from locator.model.geometry import Box
from locator.reports.tables import TABLES, batches_of, formats, schema_of
from locator.store.research import exports
from locator.store.tracking.sites import Plan, add_sites, ensure_site
from locator.store_api import Store
from scripts import codebook
from tests.derive.surveyed import TITLES
from tests.derive.test_any_order import a_day
from tests.stored_pages import HOME, at, link, on_both_databases, page

FORMULA = '=HYPERLINK("x"), «так»'
COLUMNS = schema_of("placements").names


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
    assert parquet.read_table(tmp_path / "none.parquet").column_names == COLUMNS
    assert track("export").out == ",".join(COLUMNS) + "\n"


def test_the_store_is_not_overwritten(recorded, track, db):
    assert "the store itself" in track("export", "-o", db, code=2).err


def test_the_manual_has_the_codebook_as_it_is():
    assert codebook.PAGE.read_text(encoding="utf-8") == codebook.page()


def test_the_panel_chooses_the_sites_and_describes_their_rows(store, recorded, track):
    add_sites(store, [Plan(HOME, name="The News", country="DE", groups=["daily", "public"])])
    recording.record(store, ensure_site(store, "https://rival.example/").id, page(0, "x"))
    for table, count in {"placements": 6, "captures": 2, "sites": 1}.items():
        rows = list(csv.reader(io.StringIO(track("export", "--table", table, "--group", "daily").out)))
        assert [row[-4:] for row in rows[1:]] == [["The News", "DE", "", "daily;public"]] * count
    assert store.table("sites")["country"].to_pylist() == ["DE", None]


@on_both_databases
def test_a_capture_without_teasers_has_no_rows(store, record, monkeypatch):
    monkeypatch.setattr(exports, "CAPTURES_PER_BATCH", 1)
    record(page(0, ""), page(1, "a"))
    assert store.placements()["captured_at"].to_pylist() == [at(1)]


def test_memory_does_not_grow_with_the_export(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "CAPTURES_PER_BATCH", 3)
    tracking_scale.write_released_store(tmp_path / "year.db", 100)

    def peak(store, captures):
        until = tracking_scale.START + captures * tracking_scale.INTERVAL
        in_arrow = []

        def watched(batches):
            for batch in batches:
                in_arrow.append(pyarrow.total_allocated_bytes())
                yield batch

        tracemalloc.start()
        with Path(os.devnull).open("wb") as stream:
            formats.write_jsonl(stream, schema_of("placements"), watched(batches_of("placements", store, store.sites(), until=until)))  # fmt: skip
        size = tracemalloc.get_traced_memory()[1] + max(in_arrow)
        tracemalloc.stop()
        return size

    with Store(tmp_path / "year.db") as store:
        assert peak(store, 100) < 2 * peak(store, 10)


@on_both_databases
def test_spells_of_all_sites_are_those_of_each_history(store, record, track):
    record(*(page(step, each) for step, each in enumerate(["abc", "xab", "xab", "axb", "abcx", "abc"])))
    recording.record(store, ensure_site(store, "https://rival.example/").id, page(0, "x"))
    rows = [json.loads(line) for line in track("export", "--table", "spells", "--format", "jsonl").out.splitlines()]
    for life in (life for name in "abcx" for life in store.history(link(name))):
        for name, spells in life.to_dict()["spells"].items():
            own = [row for row in rows if (row["article_id"], row["spell"]) == (life.article.id, name)]
            assert [{key: row[key] for key in spell} for row, spell in zip(own, spells, strict=True)] == spells
    leads = [row for row in store.spells(HOME, at(2), at(2)).to_pylist() if row["spell"] == "lead"]
    assert [(row["url"], row["first"], row["min_seconds"], row["max_seconds"]) for row in leads] == [
        (link("x"), at(1), 900, 2700)
    ]


@on_both_databases
def test_headline_changes(store, record):
    record(*(page(step, "ab", headlines={"b": text}) for step, text in enumerate(["Pp", "Aa", "AA", "Bb", "Aa"])))
    rows = store.headlines(since="2027-01-04T08:10").to_pylist()
    assert [(row["at"], row["old_headline"], row["new_headline"], row["possible_test"]) for row in rows] == [
        (at(1), "Pp", "Aa", True),
        (at(3), "AA", "Bb", True),
        (at(4), "Bb", "Aa", True),
    ]


def test_placements_carry_the_whole_card_and_their_origin(store, record):
    result = replace(page(0, "a"), source="https://ann:secret@news.example/")
    parts = {"kicker": "Live", "summary": "More.", "kind": "live", "external": True}
    teaser = replace(result.articles[0].placements[0], card=Box(10, 90, 920, 340), **parts)
    record(replace(result, articles=(replace(result.articles[0], placements=(teaser,)),)))
    (row,) = store.placements(site="news.example", since=at(0), until="2027-01-04").to_pylist()
    assert row | parts | {"source": HOME, "rules": result.rules, "share": 1, "card_height": 340} == row
    assert store.placements(store.sites()[0], until=date(2027, 1, 3)).num_rows == 0
    assert store.placements(until=at(-1)).column_names == COLUMNS


def test_jsonl_escapes_what_would_steer_a_terminal(store, track):
    headline = "Bridge \x9b31m reopens \u202eyadot"
    recording.record(store, ensure_site(store, HOME, {}).id, page(0, ["a"], headlines={"a": headline}))
    printed = track("export", "--format", "jsonl").out
    assert printed.isascii() and json.loads(printed)["headline"] == headline


def test_a_page_without_layout_has_no_places(store, record, surveyed):
    record(surveyed(0), surveyed(1, has_layout=False))
    rows = [row for row in store.placements().to_pylist() if row["rank"] == 1]
    places = "x", "height", "card_y", "above_fold", "lead", "prominence", "share", "fold", "page_height"
    assert [[row[name] is None for name in places] for row in rows] == [[False] * 9, [True] * 9]
    assert [(row["has_layout"], row["headline"]) for row in rows] == [(True, TITLES["bridge"]), (False, TITLES["bridge"])]  # fmt: skip


def test_what_was_corrected_is_marked_and_listed(store, record):
    record(page(0, "abc"), page(1, "a"))
    store.correct(HOME, headline=(link("b"), "Better words"))
    assert store.placements()["corrected"].to_pylist() == [False, True, False, False]
    assert store.table("captures")["page_corrected"].to_pylist() == [True, False]
    (row,) = store.table("corrections").to_pylist()
    assert (row["correction"], row["url"], row["new_headline"]) == ("headline", link("b"), "Better words")


def test_the_tables_are_the_same_whatever_the_order_of_import(tmp_path):
    (tmp_path / "codebook.csv").write_text("topic,query\nTraffic,bridge OR ferry OR railway")
    days = [(home, each) for home in (HOME, HOME + "sport") for each in a_day(random.Random(home), 6)]

    def tables(name, results):
        """With each id replaced by the order in which it first comes."""
        numbers = {"article_id": {}, "capture_id": {}}
        with Store(tmp_path / name, create=True) as store:
            for home, result in results:
                recording.record(store, ensure_site(store, home).id, result)
            store.set_topics(tmp_path / "codebook.csv")
            found = {table: store.table(table).to_pylist() for table in TABLES}
        for row in (row for rows in found.values() for row in rows):
            row |= {key: seen.setdefault(row[key], len(seen)) for key, seen in numbers.items() if key in row}
        return found

    forwards = tables("forwards.db", days)
    assert all(forwards[table] for table in ("spells", "headlines", "stories", "article_topics"))
    assert tables("backwards.db", days[::-1]) == forwards
