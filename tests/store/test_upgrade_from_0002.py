"""A store that the release of schema 0002 wrote: see released/0002/write.py."""

import csv
import io
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from eval.tracking_rig import count
from locator.alerts import watches
from locator.clicks.report import article_clicks
from locator.derive.recording import record
from locator.history.latest import new_lead
from locator.store import schema
from locator.store.pages import captures
from locator.store.tracking import alerts, sites
from locator.store_api import Store
from tests.store.released import restore
from tests.stored_pages import on_both_databases

RELEASED = Path(__file__).with_name("released") / "0002"
HOME = "https://meridian.example"
BUDGET, QUAKE = "/france/040127/le-budget-est-vote", "/monde/040127/seisme-au-chili"
NOON = datetime(2027, 1, 3, 12, tzinfo=UTC)


@pytest.fixture
def store(db):
    restore(RELEASED, db)
    with Store(db) as store:
        yield store


def told(store, since=None):
    return [(each.kind, each.sighting.url.removeprefix(HOME)) for each in store.changes(HOME, since)]


@on_both_databases
def test_every_observation_survives(store, track):
    old = list(csv.DictReader(io.StringIO((RELEASED / "export.csv").read_text(encoding="utf-8"))))
    new = list(csv.DictReader(io.StringIO(track("export").out)))
    kept = [name for name in old[0] if name != "article_id"]
    assert [[row[name] for name in kept] for row in new] == [[row[name] for name in kept] for row in old]
    renumbered = {now["url"] for was, now in zip(old, new, strict=True) if was["article_id"] != now["article_id"]}
    assert renumbered == {HOME + QUAKE, f"{HOME}/read.php;jsessionid=C3F07B19A64D48E2B755?id=7"}
    assert {row["rules"] for row in new} == {"1"}
    assert sum(float(row["share"]) for row in new) == pytest.approx(4, abs=0.02)
    assert [count(store, table) for table in ("failures", "alerts", "watches", "tiles")] == [1, 1, 2, 8]
    with store.reading() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), schema.metadata)
    assert [each for each in differences if "teaser_words" not in str(each)] == []


@on_both_databases
def test_wrong_merges_are_split_and_right_ones_stay(store):
    assert sorted(told(store)) == [
        ("entered", QUAKE),
        ("left", BUDGET),
        ("retitled", "/local/city-hall-shock-resignation"),  # by a redirect
        ("retitled", "/local/three-hurt-in-blaze-7654321"),
    ]


@on_both_databases
def test_clicks_and_watches_stay_with_their_articles(store):
    paths = BUDGET, QUAKE, "/local/fire-at-the-port-7654321", "/local/mayor-may-step-down", "/read.php?id=7"
    clicks = [article_clicks(store, life).total for path in paths for life in store.history(path)]
    assert clicks == [10, 11, 30 + 31, 40 + 41, 50 + 51]
    watched = [
        life.points[-1].sighting.headline for url in alerts.watched_articles(store) for life in store.history(url)
    ]
    assert watched == ["Strong earthquake shakes northern Chile", "Ferry fares will rise in the spring"]
    watches.unwatch_article(store, f"{HOME}/read.php?id=7")
    assert alerts.watched_articles(store) == [HOME + QUAKE]


@on_both_databases
def test_todays_rules_make_no_news_of_the_same_page_and_tracking_goes_on(store, locator):
    (site,) = store.sites()
    result = locator.locate(RELEASED / "page.html", method="dom")
    first = record(store, site.id, replace(result, captured_at=NOON))
    assert told(store, NOON) == []
    assert new_lead(store, captures.get_capture(store, first)) is None
    assert list(watches.news(store, site, captures.get_capture(store, first))) == []

    without_quake = tuple(each for each in result.articles if each.url != HOME + QUAKE)
    later = replace(result, captured_at=NOON.replace(hour=13), articles=without_quake, links=())
    second = record(store, site.id, later)
    assert told(store, NOON) == [("left", QUAKE)]
    assert len(list(watches.news(store, site, captures.get_capture(store, second)))) == 1
    assert captures.get_capture(store, second).rules > 1

    sites.delete_sites(store, [site])
    assert [count(store, table) for table in ("teasers", "articles", "unlocated", "clicks")] == [0, 0, 0, 0]
