"""The capture job, with a real browser and a local site."""

import threading
from datetime import timedelta

import pytest
import sqlalchemy as sa

from eval.tracking_rig import count, edition, front_page, wait_for
from locator import times
from locator.alerts import alerts, watches
from locator.browser.requests import robots
from locator.cli import main
from locator.history.changes import changes
from locator.store import schema
from locator.store.pages import captures
from locator.store.tracking import sites
from locator.tracking.job import Tracker
from locator.tracking.scheduler import tracking_in_background

STORIES = [
    (f"/news/the-story-of-{name}", f"Council backs the plan for the {name}")
    for name in ("harbour", "school", "bridge", "market", "library")
]


class Clock:
    def __init__(self):
        self.now = times.now()

    def wait(self, **length):
        self.now += timedelta(**length)


@pytest.fixture
def clock(monkeypatch):
    clock, real = Clock(), times.now
    clock.real = real
    monkeypatch.setattr(times, "now", lambda: clock.now)
    robots._rules.cache_clear()
    return clock


@pytest.fixture
def run(store, locator, clock):
    """Let time pass, and do what is due."""

    def after(**length):
        clock.wait(**length)
        for site in sites.all_sites(store):  # a site has one capture in any real second
            for capture in captures.captures_before(store, site.id):
                wait_for(lambda capture=capture: clock.real() > capture.captured_at)
        tracker = Tracker(store, locator)
        for host in tracker.due_hosts():
            tracker.visit(host.name)
        return sites.all_sites(store)[0]

    return after


def add(store, url, **plan):
    return sites.add_sites(store, [sites.Plan(url, **{"every": "15m", **plan})])[0]


def last_cause(store, site):
    return captures.failures_between(store, site.id)[-1].cause


def test_missed_slots_give_one_capture_and_the_schedule_goes_on(store, site, run, clock):
    add(store, site.add("/", edition(1)))
    first = run().due_at
    run(minutes=5)
    assert count(store, "captures") == 1
    assert run(minutes=60).due_at == first + timedelta(minutes=60)
    run()
    assert count(store, "captures") == 2


def test_tracking_in_the_background_picks_a_new_site_up_and_stops_with_its_block(store, site):
    with tracking_in_background(store):
        add(store, site.add("/", edition(1)))
        wait_for(lambda: count(store, "captures"))
    assert not [each for each in threading.enumerate() if each.name.startswith("tracker")]


def test_each_site_is_captured_with_its_own_options_and_a_clean_context(store, site, run):
    cookies = []

    def answer(request):
        cookies.append(request.headers["Cookie"])
        return 200, {"Set-Cookie": "seen=1"}, front_page(STORIES)

    url = site.add("/", answer)
    desktop, mobile = add(store, url), add(store, url, options={"device": "mobile", "hide": ["article:last-child"]})
    run()
    (wide,), (narrow,) = (captures.captures_between(store, each.id) for each in (desktop, mobile))
    assert (wide.fold, wide.article_count, narrow.article_count) == (900, 5, 4)
    assert narrow.width < wide.width
    assert cookies == [None, None]


def test_a_wrapper_teaches_a_tracked_page_its_teasers(store, site, run, tmp_path):
    items = "".join(
        f'<li><a href="/{name.lower()}">{name}</a></li>' for name in ("Floods", "Budget", "Strike", "Derby")
    )
    url, wrapper = site.add("/", f"<nav><ul>{items}</ul></nav>"), str(tmp_path / "wrapper.json")
    assert main(["learn", url, "--example", "headline=Floods", "-o", wrapper]) == 0
    add(store, url, options={"wrapper": wrapper})
    run()
    assert {each.headline for each in captures.sightings(store, 1)} == {"Floods", "Budget", "Strike", "Derby"}


def test_a_paused_site_is_not_visited(store, site, run):
    sites.set_state(store, [add(store, site.add("/", edition(1)))], "paused")
    run()
    assert site.requests == []


def test_robots_txt_is_honoured_unless_the_owner_says_otherwise(store, site, run):
    site.add("/robots.txt", "User-agent: *\nAllow: /\n\nUser-agent: locate\nDisallow: /\n")
    added = add(store, site.add("/", edition(1)))
    run()
    assert site.requests == ["/robots.txt"]
    assert "--ignore-robots" in last_cause(store, added)
    add(store, added.url, ignore_robots=True)
    run()
    assert count(store, "captures") == 1


def test_a_failing_robots_txt_allows_nothing(store, site, run):
    site.add("/robots.txt", (500, {}, ""))
    added = add(store, site.add("/", edition(1)))
    run()
    assert "/" not in site.requests
    assert "500" in last_cause(store, added)


def test_a_failure_is_retried_after_a_wait(store, site, run):
    added = add(store, site.add("/", (500, {}, "Oops")))
    assert run().failures_in_a_row == 1
    assert "500" in last_cause(store, added)
    assert "The fault is the site's" in store.status()[0].remedy
    site.add("/", edition(1))
    assert run(seconds=29).failures_in_a_row == 1
    assert run(seconds=1).failures_in_a_row == 0
    assert count(store, "captures") == 1


def test_retry_after_holds_for_the_whole_host(store, site, run):
    add(store, site.add("/", (429, {"Retry-After": "3600"}, "Slow down")))
    add(store, site.add("/sport/", edition(1)))
    run()
    site.add("/", edition(1))
    run(minutes=59)
    assert (site.requests.count("/"), site.requests.count("/sport/")) == (1, 0)
    run(minutes=2)
    assert count(store, "captures") == 2


def test_a_page_without_articles_is_a_failure(store, site, run):
    add(store, site.add("/", "<h1>Back soon</h1>" + "<p>We are working on the site, and will be back shortly.</p>" * 9))
    assert run().failures_in_a_row == 1
    assert count(store, "captures") == 0


def test_a_story_whose_old_address_redirects_has_not_left(store, site, run):
    added = add(store, site.add("/", front_page(STORIES)))
    run()
    moved = "/politics/a-new-name-entirely"
    site.add(STORIES[1][0], (301, {"Location": site.add(moved, "<p>The story")}, ""))
    site.add(
        "/",
        front_page(
            [STORIES[0], (moved, STORIES[1][1]), *STORIES[2:4], ("/news/the-late-item", "Storm closes the coast road")]
        ),
    )
    run(minutes=15)
    assert sorted((each.kind, each.sighting.url.rpartition("-")[2]) for each in changes(store, added.id)) == [
        ("entered", "item"),
        ("left", "library"),
    ]


def test_alerts_for_the_lead_and_for_watched_articles(store, site, run, inbox, caplog):
    target, received = inbox
    alerts.add_alert(store, f"{target}/broken/hook-secret", None, ["lead"])
    alerts.add_alert(store, target, None, alerts.EVENTS)
    add(store, site.add("/", front_page(STORIES)))
    for path, _ in (STORIES[0], STORIES[4]):
        watches.watch_article(store, site.url + path)
    run()
    assert received == []
    site.add("/", front_page([("/news/the-late-item", "Storm closes the road, says @everyone"), *STORIES[:4]]))
    run(minutes=15)
    titles = [message["title"].partition(" 127.")[0] for message in received]
    assert titles == ["New lead on", "New lead on", "A watched article fell on", "A watched article left"]
    assert received[2]["message"].startswith("- From the lead to no. 2: Council backs")
    assert "Storm closes" in received[1]["message"] and "@everyone" not in received[1]["message"]
    assert "could not be delivered" in caplog.text and "hook-secret" not in caplog.text


def test_robots_txt_is_cut_between_lines(store, site, run):
    rules = "User-agent: *\n#".ljust(robots.MAX_BYTES - len("\nDisallow: /"), "x") + "\nDisallow: /private/\n"
    site.add("/robots.txt", rules)
    add(store, site.add("/p", edition(1)))
    assert run().failures_in_a_row == 0


def test_a_server_that_is_down_is_not_blamed_on_its_robots_txt(store, site, run):
    added = add(store, site.url)
    site.server.shutdown()
    site.server.server_close()
    run()
    assert last_cause(store, added).startswith("the server could not be reached")


def test_tracking_goes_on_after_a_run_with_the_clock_ahead(store, site, run, clock, track, locator):
    add(store, site.add("/", edition(1)))
    run(days=30)
    with store.writing() as connection:  # the browser's clock is not ours to set
        connection.execute(sa.update(schema.captures).values(captured_at=clock.now))
    clock.wait(days=-30)
    assert store.status()[0].condition == "misdated"
    Tracker(store, locator).visit(store.sites()[0].host)
    (health,) = store.status()
    assert (health.condition, health.last_capture.id) == ("misdated", 2)
    assert health.site.next_at <= clock.now + timedelta(minutes=15)
    assert "locate track captures delete 1" in track("status").out
    track("captures", "delete", 1)
    assert store.status()[0].condition == "ok"


def test_one_alert_when_a_site_keeps_failing_and_one_when_it_recovers(store, site, run, inbox):
    target, received = inbox
    alerts.add_alert(store, target, None, ["failing"])
    site.add("/robots.txt", (503, {}, ""))
    add(store, site.add("/", edition(1)))
    assert [run(minutes=15) and len(received) for _ in range(5)] == [0, 0, 1, 1, 1]
    site.add("/robots.txt", "")
    run(minutes=15)
    assert [message["title"].partition(" ")[2] for message in received] == ["keeps failing", "works again"]
