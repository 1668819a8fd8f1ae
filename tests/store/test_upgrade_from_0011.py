"""A store that the release of schema 0011 wrote: see released/0011/write.py."""

import csv
import io
import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from locator.alerts import watches
from locator.clicks.report import article_clicks
from locator.derive.recording import record
from locator.history.latest import new_lead
from locator.store.pages import captures
from locator.store_api import Store
from tests.store.released import restore
from tests.stored_pages import on_both_databases

RELEASED = Path(__file__).with_name("released") / "0011"
HOME = "https://meridian.example/"
QUAKE = f"{HOME}world/quake-in-chile-7654321"
NOON = datetime(2027, 1, 3, 12, tzinfo=UTC)


@pytest.fixture
def store(db):
    restore(RELEASED, db)
    with Store(db) as store:
        yield store


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text)))


def changes_in(text):
    (site,) = json.loads(text)["sites"]
    return [(each["at"], each["kind"], each["article_id"], each["headline"]) for each in site["changes"]]


@on_both_databases
def test_it_gives_the_answers_that_it_gave_also_after_a_reread(store, track):
    old = rows_in((RELEASED / "export.csv").read_text(encoding="utf-8"))
    kept = [name for name in old[0] if name != "source"]  # which no longer has the folder
    for _ in ("as upgraded", "read again"):
        new = rows_in(track("export").out)
        assert [[row[name] for name in kept] for row in new] == [[row[name] for name in kept] for row in old]
        changes = changes_in(track("changes", HOME, "--since", "2027-01-01", "--json").out)
        assert changes == changes_in((RELEASED / "changes.json").read_text(encoding="utf-8"))
        assert article_clicks(store, *store.history(QUAKE)).total == 42
        assert store.reread().without_survey == 4


@on_both_databases
def test_the_first_capture_after_the_upgrade_reports_no_change(store, locator):
    (site,) = store.sites(HOME)
    result = locator.locate(RELEASED / "page.html", method="dom")
    first = captures.get_capture(store, record(store, site.id, replace(result, captured_at=NOON)))
    assert not first.partial and store.changes(HOME, NOON) == []
    assert new_lead(store, first) is None and list(watches.news(store, site, first)) == []


@on_both_databases
def test_its_captures_can_be_corrected_and_put_back(store):
    before = store.placements().to_pylist()
    (correction,) = store.correct(HOME, not_news=QUAKE)
    assert len(store.placements()) == len(before) - 1
    assert "entered" not in {each.kind for each in store.changes(HOME, "2027-01-01")}
    store.undo(correction.id)
    assert store.placements().to_pylist() == before
