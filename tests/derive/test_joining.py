import random

from locator.alerts import alerts, digests
from locator.clicks import ledger
from locator.clicks.batch import HOUR, Batch, Series
from locator.derive import recording
from locator.store import clicks
from locator.store.pages import captures, writing
from locator.store.tracking import sites
from locator.store.tracking.alerts import all_alerts, digest_schedules
from tests.derive.surveyed import USUAL, url
from tests.derive.test_any_order import a_day, history_of, ids_of, recorded
from tests.stored_pages import HOME, at, link, on_both_databases, page

OLD = "https://old.example/"


@on_both_databases
def test_two_joined_sites_have_the_history_of_one(store):
    chance = random.Random(3)
    results = a_day(chance)
    moving = chance.sample(results, 4)
    (kept, _), (other, _) = (
        recorded(store, 0, [each for each in results if each not in moving]),
        recorded(store, 1, moving),
    )
    ids = {*ids_of(store, kept).values(), *ids_of(store, other).values()}
    assert store.join_sites(kept, other) == store.sites()
    assert history_of(store, kept) == history_of(store, recorded(store, 2, results)[0])
    assert set(ids_of(store, kept).values()) <= ids


def test_the_corrections_of_each_hold_for_both(store, home, surveyed):
    old = sites.ensure_site(store, OLD)
    recording.record(store, old.id, surveyed(0))
    recording.record(store, home.id, surveyed(1))
    store.correct(old, not_news=url("tram"))
    store.correct(home, not_news=url("roof"))
    store.join_sites(home, old)
    assert [each.article_count for each in captures.captures_between(store, home.id)] == [len(USUAL.split()) - 2] * 2
    assert store.changes(home) == []
    assert store.reread().changed == 0


@on_both_databases
def test_all_that_a_site_has_goes_with_it(store, home, record, track):
    track("add", OLD, "--every", "5m", "--name", "The Old Post", "--group", "daily")
    track("add", OLD, "--device", "mobile")
    track("add", "rival.example", "--rival", OLD)
    old = store.sites(OLD)[0]
    record(page(0, "ab"))
    recording.record(store, old.id, page(0, "ab"))
    for site, counts in ((home, {"a": 2, "b": 5}), (old, {"a": 3, "b": 1, "c": 7})):
        batch = Batch()
        for name, count in counts.items():
            batch.add(Series(site.id, link(name), "table", HOUR), int(at(0).timestamp()), count)
        ledger.save(store, batch)
        digests.schedule(store, site, "12h", "UTC")
        with store.writing() as connection:
            writing.record_failure(connection, site.id, at(1), "503")
            writing.record_failure(connection, site.id, at(2 + site.id), "503")
    alerts.add_alert(store, "json://127.0.0.1", old.id)

    track("join", HOME, "the old post")
    assert [(each.url, each.name, each.groups, each.schedule) for each in store.sites(OLD)] == [
        (HOME, "The Old Post", ["daily"], "5m"),
        (HOME, "The Old Post", ["daily"], "daily"),
    ]
    assert store.sites("rival.example")[0].rivals == [home.key]
    assert [each.captured_at.second for each in captures.captures_between(store, home.id)] == [0, 1]
    assert len(captures.failures_between(store, home.id)) == 3
    assert [each.site_id for each in (*all_alerts(store), *digest_schedules(store))] == [home.id, home.id]
    with store.reading() as connection:
        assert sorted(row.total for row in clicks.rows_between(connection, [home.id], 0, 2**40)) == [3, 5, 7]
    assert sites.ensure_site(store, OLD).id == home.id  # where later imports go
    assert sites.ensure_site(store, OLD, {"device": "tablet"}).url == HOME
    assert "name two different sites" in track("join", HOME, OLD, code=2).err
