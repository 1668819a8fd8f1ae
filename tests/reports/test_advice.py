import json
from datetime import timedelta

import pytest

from locator.alerts import alerts
from locator.clicks import ledger
from locator.clicks.sources.logs import read_log
from locator.history.stays import _overstayed, _working_seconds
from locator.reports.links import remember_dashboard
from locator.store.tracking.sites import change_site
from tests.rival_pages import OURS, POST, STAR, morning, show
from tests.stored_pages import HOME, at, link, on_both_databases, page

HOUR = timedelta(hours=1)


def told(store, **options):
    return [(each.kind, each.teaser.url.rpartition("-")[2]) for each in store.advice(HOME, **options)]


def leads(names):
    """A page every 15 minutes, with each of these as its lead."""
    return [page(step, [name, "z"], height=700) for step, name in enumerate(names)]


def click(store, home, counts):
    lines = (
        f'192.0.2.1 - - [{at(step):%d/%b/%Y:%H:%M:%S %z}] "GET {link(name).removeprefix(HOME[:-1])} HTTP/1.1" 200 - '
        f'"{HOME}" "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"\n'
        for (step, name), count in counts.items()
        for _ in range(count)
    )
    ledger.save(store, read_log(lines, "log", [home]))


@on_both_databases
def test_a_lead_is_stale_once_it_has_stood_far_longer_than_the_sites_others(store, record, track):
    record(*leads("aabbccddee" + "ffffff"))
    assert ("stale", "f") not in told(store, at=at(14))
    lead = store.advice(HOME)[0]
    assert (lead.kind, lead.usual, lead.in_place, lead.age) == ("stale", HOUR / 2, 1.25 * HOUR, 1.25 * HOUR)
    assert "A lead here usually stands for 30 min.\n  The lead for 1 h 15 min;" in track("advice", HOME).out
    first = json.loads(track("advice", HOME, "--json").out)["advice"][0]
    assert (first["capture_id"], first["url"], first["place"]) == (16, link("f"), 1)


def test_too_few_changes_tell_nothing_of_the_pace(store, record, track):
    assert "too little history" in track("advice", HOME).err
    record(*leads("abcd" + "ffffffff"))
    assert told(store) == []


def is_stale(leads_by_hour):
    tops = {at(4 * hour): [lead] for hour, lead in leads_by_hour.items()}
    return bool(_overstayed(list(map(set, tops.values())), _working_seconds(tops), tops[max(tops)]))


@pytest.mark.parametrize(("hours", "expected"), [(24 * 2 + 23, False), (24 * 3 + 4, True)])
def test_the_night_makes_no_lead_stale(hours, expected):
    """The lead changes hourly for 14 hours a day, until it sticks on the third evening."""
    assert is_stale({hour: min(hour // 24 * 24 + min(hour % 24, 13), 61) for hour in range(hours + 1)}) == expected


def test_a_gap_in_the_tracking_makes_no_lead_stale():
    assert not is_stale({**{hour: hour for hour in range(8)}, 20: 7, 21: 7})


def test_clicks_tell_what_is_under_and_overplayed(store, home, record):
    names = "abcdefghijkl"
    orders = [names[step:] + names[:step] for step in range(12)]
    record(*(page(step, order, height=3800) for step, order in enumerate(orders)))
    appeal = {"a": 0.3, "g": 3}
    counts = {
        (step, name): round(appeal.get(name, 1) * 90 / (place + 2))
        for step, order in enumerate(orders)
        for place, name in enumerate(order)
    }
    click(store, home, counts)
    assert told(store) == [("overplayed", "a"), ("underplayed", "g")]
    assert 2 < store.advice(HOME)[1].click_ratio < 4


def test_what_the_remembered_rivals_play_high_now_and_we_lack_or_bury(store):
    morning(store)
    assert set(told(store)) == {("missing", "minister"), ("missing", "llama"), ("buried", "yard")}
    minister = store.advice(OURS)[0]
    assert minister.reason == "It is the lead on star.example and no. 3 on post.example; you lack it."
    assert (minister.capture.site_id, minister.age) == (store.sites(STAR)[0].id, HOUR)
    change_site(store, store.sites(OURS)[0], rivals=[POST])
    assert set(told(store)) == {("missing", "minister"), ("buried", "yard")}
    show(store, OURS, 40, ["storm"])  # ten hours on, nobody knows what the rivals play
    assert told(store) == []


def test_each_piece_of_advice_is_alerted_once_with_its_links(store, inbox):
    target, received = inbox
    alerts.add_alert(store, target, None, ["advice"])
    remember_dashboard(store, "http://127.0.0.1:8377", "https://locate.news.example/")
    remember_dashboard(store, "http://127.0.0.1:9000")
    show(store, STAR, 0, ["minister"])
    show(store, OURS, 0, ["storm"])
    change_site(store, store.sites(OURS)[0], rivals=[STAR])
    for step, theirs in enumerate([["minister"], ["minister"], ["llama", "minister"]], 1):
        for home, names in ((STAR, theirs), (OURS, ["storm"])):
            alerts.after_capture(store, store.sites(home)[0], show(store, home, step, names))
    assert [each["title"] for each in received] == ["What to move next on news.example"] * 2
    assert received[1]["message"].splitlines() == [
        "- Add: Escaped llama leads police on a five-mile chase",
        "  It is the lead on star.example; you lack it.",
        "  The lead on star.example, new on the page.",
        f"  {STAR}news/the-story-of-llama",
        "  Dashboard: https://locate.news.example/sites/1?at=2027-01-04T08:45:00Z#box-1",
    ]
