import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from eval.tracking_rig import count
from locator.derive import recording
from locator.errors import InputError
from locator.history import health
from locator.model.geometry import Box
from locator.store import schema
from locator.store.database import NoStoreError, StoreError
from locator.store.news import search
from locator.store.news.identity import names_of
from locator.store.pages import captures, retention, writing
from locator.store.pages.screenshots import Screenshots
from locator.store.tracking import sites
from locator.store_api import Store
from tests.stored_pages import HOME, at, on_both_databases, page


def files(store):
    return [path for folder in store.screenshots.folders() for path in folder]


@on_both_databases
def test_migrations_build_the_schema_that_the_code_uses(store):
    import_module("locator.store.clicks")  # its tables join the others
    with store.reading() as connection:
        but_the_index = {"include_name": lambda name, *_: not (name or "").startswith(search.INDEX)}
        assert compare_metadata(MigrationContext.configure(connection, opts=but_the_index), schema.metadata) == []


@on_both_databases
def test_a_capture_reads_back_and_is_stored_once(store, home, record):
    first, again = record(page(0, "abc", headlines={"b": "nul\0 and \ud83d half"}), page(0, "xyz"))
    assert again is None
    assert [(each.headline, each.rank, each.box, each.lead) for each in captures.sightings(store, first)] == [
        ("Headline a", 1, Box(20, 100, 900, 280), True),
        ("nul and  half", 2, Box(20, 400, 400, 200), False),
        ("Headline c", 3, Box(20, 700, 400, 200), False),
    ]
    (report,) = health.health(store)
    assert (report.last_capture.captured_at, report.lead.headline) == (at(0), "Headline a")


@on_both_databases
def test_threads_that_record_the_same_captures_store_each_once(store, record):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(record, [page(step, "abc") for step in range(4) for _ in range(3)]))
    assert (count(store, "captures"), count(store, "articles"), count(store, "placements")) == (4, 3, 12)


def test_the_capture_near_a_time(store, home, record):
    assert captures.capture_near(store, home.id, at(0)) is None
    record(page(0, "a"), page(4, "a"))
    nearest = [captures.capture_near(store, home.id, at(step)).captured_at for step in (-9, 1, 3, 4, 99)]
    assert nearest == [at(0), at(0), at(4), at(4), at(4)]


def test_a_screenshot_taller_than_webp_allows_can_be_cropped_across_tiles(store, record):
    pixels = np.full((30_000, 16, 3), 255, np.uint8)
    pixels[20_470:20_490] = (0, 0, 255)
    (capture,) = record(replace(page(0, "a", height=30_000), screenshot=pixels))
    crop = np.array(store.screenshots.crop(captures.tile_digests(store, capture), Box(0, 20_460, 16, 40)), int)
    assert crop.shape == (40, 16, 3)
    assert abs(crop[[15, 25], 8] - (255, 0, 0)).max() < 30
    assert crop[[2, 37], 8].min() > 225


@pytest.mark.parametrize("location", [None, "memory://bucket/shots"])
def test_screenshots_are_kept_once_and_retention_drops_no_position(store, record, location):
    if location:
        retention.set_location(store, location)
    old, same, new = record(page(0, "ab", shade=1), page(1, "ab", shade=2), page(200, "ab", shade=2))
    assert len(files(store)) == 4  # two screenshots of two tiles
    retention.set_keep(store, "1d")
    assert retention.tidy(store, at(200)) == 2
    assert captures.tile_digests(store, old) == captures.tile_digests(store, same) == []
    assert all(store.screenshots.read(digest)[8:12] == b"WEBP" for digest in captures.tile_digests(store, new))
    assert count(store, "placements") == 6


def test_stores_that_share_a_location_leave_each_others_screenshots_alone(store, record, tmp_path):
    with Store(tmp_path / "other.db", create=True) as other:
        for each in (store, other):
            retention.set_location(each, str(tmp_path / "shots"))
        record(page(0, "a"))
        assert retention.tidy(other, at(0)) == 0
    assert len(files(store)) == 2


def test_a_location_that_lacks_the_screenshots_is_refused(store, record, tmp_path):
    record(page(0, "a"))
    with pytest.raises(InputError, match="first copy"):
        retention.set_location(store, str(tmp_path / "new"))
    Path(store.screenshots_location).rename(tmp_path / "new")
    retention.set_location(store, str(tmp_path / "new"))
    assert len(files(store)) == 2


@on_both_databases
def test_when_a_tile_cannot_be_written_nothing_of_the_capture_stays(store, record, monkeypatch):
    put = Screenshots.put

    def put_one(self, tile):
        if files(store):
            raise StoreError("No space left on device")
        put(self, tile)

    monkeypatch.setattr(Screenshots, "put", put_one)
    with pytest.raises(StoreError):
        record(page(0, "ab"))
    assert (count(store, "captures"), count(store, "articles"), files(store)) == (0, 0, [])


@on_both_databases
def test_deleting_a_site_takes_all_its_rows_and_nothing_else(store, home, record):
    other = sites.ensure_site(store, HOME, {"device": "mobile"})
    record(page(0, "abc"), page(1, "abc", shade=7))
    recording.record(store, other.id, page(0, "a"))
    with store.writing() as connection:
        writing.record_failure(connection, home.id, at(2), "down")
    sites.delete_sites(store, [home])
    retention.tidy(store, at(0) + timedelta(days=9))
    tables = "captures", "placements", "teasers", "articles", "failures", "tiles"
    assert [count(store, table) for table in tables] == [1, 1, 1, 1, 0, 2]
    assert len(files(store)) == 2


def test_a_query_creates_no_store(tmp_path):
    with pytest.raises(NoStoreError):
        Store(tmp_path / "typo.db")
    assert not (tmp_path / "typo.db").exists()


def test_the_default_store_is_in_the_data_folder_and_private(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    with Store(create=True) as store:
        assert store.path == tmp_path / "locate" / "tracking.db"
        assert store.path.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("LOCATOR_DB", f"sqlite:///{tmp_path}/named.db")
    with Store(create=True) as store:
        assert store.path == tmp_path / "named.db"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')", "newer release"),
    ],
)
def test_a_database_that_is_not_ours_is_left_as_it_is(tmp_path, script, message):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        Store(path, create=True)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_gets_a_clear_error(tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary. " * 50)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path / "notes.txt", create=True)


def test_an_error_does_not_show_the_database_password(postgres):
    with pytest.raises(StoreError, match="does not exist") as error:
        Store(f"{postgres}_missing?password=db-secret", create=True)
    assert "db-secret" not in str(error.value)


@on_both_databases
def test_one_turn_at_a_time_for_each_host(db, store):
    with Store(db, create=True) as other:
        with (
            store.turns.attempt("a.example") as ours,
            other.turns.attempt("a.example") as theirs,
            store.turns.attempt("a.example") as again,
            other.turns.attempt("b.example") as elsewhere,
        ):
            assert (ours, theirs, again, elsewhere) == (True, False, False, True)
        with other.turns.attempt("a.example") as later:
            assert later


@pytest.mark.parametrize(
    ("url", "names"),
    [
        (
            "https://www.news.example/world/fire-at-port-7654321?utm_source=x#top",
            ["f5b093ab1b5a1f7046e73c3c", "ac4ba23922a7955ae3eb1190", "306cb8f3cf6c4660136a4f97"],
        ),
        ("http://news.example/read.php?id=7", ["5245d0ecc02d591521ac6336", "dd27a539193b1e00a8a3fbaa"]),
        (
            "https://news.example/2027/01/04/caf%C3%A9-opens-again/",
            ["c0cb9d7d01d514fcc0ea7596", "f26a41281c5490e477075d1b"],
        ),
        ("https://news.example/#/story/1", ["35cd51889ab85a63a6974b0a", "d16366b01ddfa183866e7c08"]),
    ],
)
def test_the_stored_names_of_a_url_never_change(url, names):
    """Stores hold these hashes, and for clicks nothing else, so no migration could follow a change."""
    assert names_of(url) == names
