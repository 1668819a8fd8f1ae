import json
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa

from locator.alerts import alerts, watches
from locator.clicks import ledger
from locator.clicks.sources.logs import read_log
from locator.derive.recording import record as record_in
from locator.store import copying, schema, size
from locator.store.news import search
from locator.store.pages import captures
from locator.store.tracking import sites
from locator.store_api import Store
from tests.stored_pages import HOME, at, link, on_both_databases, page, unlocated

AWKWARD = "Tab\there, a \\N, a \\ and a\nnew line: «так»"


@pytest.fixture
def filled(store, home, record):
    record(page(0, "abc", headlines={"a": AWKWARD}), unlocated(page(1, "ba", shade=9), "c"))
    alerts.add_alert(store, "json://127.0.0.1:9/", home.id, ["lead"])
    watches.watch_article(store, link("a"))
    line = (
        f'192.0.2.1 - - [04/Jan/2027:08:01:00 +0000] "GET /news/the-story-of-a HTTP/1.1" 200 9 "{HOME}" "Mozilla/5.0"'
    )
    ledger.save(store, read_log([line], "a log", [home]))
    store.set_setting("keep_days", "90")


def contents(store):
    tables = [table for table in schema.metadata.sorted_tables if table is not schema.settings]
    with store.reading() as connection:
        return {table.name: sorted(map(repr, connection.execute(sa.select(table)))) for table in tables}


def test_a_store_goes_to_postgresql_and_back_whole(filled, store, home, track, postgres, tmp_path):
    said = track("copy", postgres).out
    assert "db-secret" not in said and "2 captures" in said
    with Store(postgres) as there, Store(tmp_path / "back.db", create=True) as back:
        copying.copy_store(there, back)
        assert contents(store)["clicks"] and contents(store) == contents(there) == contents(back)
        for copy in (there, back):
            assert copy.setting("keep_days") == "90"
            assert [each.headline for each in search.latest_matches(copy, search.parse("так"), home.id, 9)] == [AWKWARD]
            digests = captures.tile_digests(copy, 2)
            assert list(map(copy.screenshots.read, digests)) == list(map(store.screenshots.read, digests))
            assert copy.screenshots.path(digests[0]) != store.screenshots.path(digests[0])
            assert record_in(copy, home.id, page(2, "xab")) == 3
            assert sites.ensure_site(copy, "https://other.example/").id == 2


def test_a_store_that_is_in_use_is_not_copied_into(filled, track, db, tmp_path):
    assert "the same store" in track("copy", db, code=2).err
    track("copy", tmp_path / "copy.db")
    assert "already has sites" in track("copy", tmp_path / "copy.db", code=2).err


def test_a_copy_that_differs_is_not_kept_and_can_be_tried_again(filled, track, tmp_path, monkeypatch):
    write = copying._write

    def lose_a_placement(table, connection, rows):
        write(table, connection, rows[1:] if table.name == "placements" else rows)

    with monkeypatch.context() as patch:
        patch.setattr(copying, "_write", lose_a_placement)
        assert "placements differs" in track("copy", tmp_path / "copy.db", code=2).err
    track("copy", tmp_path / "copy.db")


def test_screenshots_can_go_elsewhere_and_lost_ones_are_counted(filled, store, track, tmp_path):
    Path(store.screenshots.path(captures.tile_digests(store, 1)[0])).unlink()
    said = track("copy", tmp_path / "copy.db", "--screenshots", tmp_path / "shots")
    assert "1 screenshot tiles were already missing" in said.err
    assert len(list((tmp_path / "shots").rglob("*.webp"))) == 3


@on_both_databases
def test_status_shows_the_size_and_the_growth_that_the_schedule_brings(filled, store, track):
    on_disk = sum(Path(path).stat().st_size for folder in store.screenshots.folders() for path in folder)
    used = json.loads(track("status", "--json").out)["store"]
    assert (used["captures"], used["screenshot_bytes"], used["bytes_a_day"]) == (2, on_disk, 0)
    sites.add_sites(store, [sites.Plan(HOME, every="0 6,18 * * *")])
    used = size.size(store)
    assert used.bytes_a_day == pytest.approx(used.database_bytes + on_disk, rel=0.01)
    assert "screenshots go after 90 days" in track("status").out


def test_the_size_of_many_screenshots_is_estimated_from_a_few(store, record, monkeypatch):
    record(*(replace(page(0, "a", height=2050, shade=shade), captured_at=at(shade)) for shade in range(60)))
    exact = size.size(store).screenshot_bytes
    monkeypatch.setattr(size, "SAMPLE", 60)
    assert size.size(store).screenshot_bytes == pytest.approx(exact, rel=0.3)
