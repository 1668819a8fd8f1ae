from datetime import datetime
from functools import partial

import pytest
import sqlalchemy as sa

from locator.clicks import live
from locator.derive.recording import record
from locator.store.clicks import clicks, links
from locator.store.tracking.sites import all_sites, delete_sites
from tests.stored_pages import link, on_both_databases, page


def table(*rows, name="a"):
    return "time,url,count\n" + "".join(f"2027-01-04{time},{link(name)},{count}\n" for time, count in rows)


def test_a_click_goes_to_where_its_article_stood(run, clicks_of):
    run(table(("T09:07:29Z", 3), ("T09:07:31Z", 5), ("T10:34:00Z", 7), ("T10:36:00Z", 11), ("T02:00:01Z", 13)))
    assert clicks_of("a") == (39, {1: 3, 2: 12}, {1: 3, 2: 12})
    assert clicks_of("a").unplaced == 24


def test_a_click_while_the_story_was_off_the_page_has_no_position(run, store, clicks_of):
    record(store, 1, page(9, "bc", height=1000))
    run(table(("T10:14:00Z", 3)))
    assert clicks_of("a")[:2] == (3, {})


def test_an_hour_is_shared_between_positions_and_the_time_that_no_capture_is_near(run, clicks_of):
    run(table(("T09:00Z", 600), ("T10:00Z", 600)))
    found = clicks_of("a")
    assert found.unplaced == 250  # 10:35 to 11:00
    assert 75 < found.by_rank[1] < 300  # an eighth of the hour, but as the lead


def test_hours_that_start_at_half_past(run, clicks_of):
    run(table((" 15:00", 600)), "--timezone", "Asia/Kolkata")
    assert clicks_of("a").by_rank == {2: pytest.approx(600)}


@on_both_databases
def test_overlapping_exports_keep_the_fuller_count_in_either_order(run, clicks_of):
    morning, later = table(("T08:00Z", 10), ("T09:00Z", 4)), table(("T09:00Z", 20), ("T10:00Z", 5))
    for content in (morning, later, morning):
        run(content)
    assert clicks_of("a").total == 35


def test_the_same_clicks_by_second_minute_hour_and_day_count_once(run, clicks_of):
    run(table(("T08:10:05Z", 4), ("T08:20:09Z", 6)))
    run(table(("T08:10Z", 4), ("T08:20Z", 6)))
    run(table(("T08:00Z", 10)))
    assert clicks_of("a")[:2] == (10, {1: 10})
    run(table(("", 25)), "--timezone", "UTC")
    assert clicks_of("a")[:2] == (25, {1: 10})


def test_sources_that_saw_different_minutes_of_one_hour_add_up(run, store, clicks_of, monkeypatch):
    run(table(*((f"T09:{minute}:05Z", 1) for minute in range(10, 30))))
    for moment in ["09:29:06", *["09:33:00"] * 5]:  # the first is in the table too
        monkeypatch.setattr("locator.times.now", partial(datetime.fromisoformat, f"2027-01-04T{moment}Z"))
        live.record_click(store, all_sites(store)[0], link("a"), "Mozilla/5.0")
    assert clicks_of("a").total == 25


@pytest.mark.parametrize(
    "coarse",
    [[("T14:00+05:30", 10)], [("T08:30Z", 0), ("T08:45Z", 4), ("T09:15Z", 6), ("T09:30Z", 0)]],
    ids=["an hour in India", "quarters of an hour"],
)
def test_a_coarse_count_holds_the_finer_ones_of_its_time(run, clicks_of, coarse):
    run(table(("T08:50:05Z", 4), ("T09:20:09Z", 6)))
    run(table(*coarse))
    assert clicks_of("a").total == 10


def test_forgetting_goes_by_the_zone_that_is_given(run, clicks_of):
    india = "--timezone", "Asia/Kolkata"
    run(table((" 13:00", 1), (" 14:00", 20), (" 15:00", 300)), *india)
    said = run(None, "--forget", "--since", "2027-01-04T14:00", "--until", "2027-01-04T14:59", "--yes", *india)[1]
    assert (said, clicks_of("a").total) == ("Deleted 20 clicks\n", 301)


def test_clicks_may_come_before_the_capture(run, store, clicks_of):
    assert "no capture has shown yet" in run(table(("T10:14:00Z", 3), name="z"))[1]
    record(store, 1, page(9, "zb", height=1000))
    assert clicks_of("z")[:2] == (3, {1: 3})


@on_both_databases
def test_clicks_follow_a_rewritten_slug(run, store, clicks_of):
    old, new = (f"https://news.example/news/{slug}-81234567" for slug in ("fire-at-the-port", "port-fire-is-out"))
    record(store, 1, page(9, [old], height=1000))
    run(table(("T10:14:00Z", 3), name=old) + table(("T10:15:00Z", 4), name=new))
    assert clicks_of(old)[:2] == (7, {1: 7})


@on_both_databases
def test_forgetting_takes_only_the_imported_clicks_of_that_time(run, store, clicks_of):
    run(table(("T08:00Z", 10), ("T09:00Z", 4)))
    live.record_click(store, all_sites(store)[0], link("a"), "Mozilla/5.0")
    assert run(None, "--forget", "--since", "2027-01-04T09:00", "--yes") == (0, "Deleted 4 clicks\n")
    assert clicks_of("a").total == 11


@on_both_databases
def test_clicks_go_with_their_site(run, store):
    assert "10 of them new" in run(table(("T08:00Z", 10)))[1]
    delete_sites(store, all_sites(store))
    with store.reading() as connection:
        assert [connection.execute(sa.select(each)).all() for each in (clicks, links)] == [[], []]
