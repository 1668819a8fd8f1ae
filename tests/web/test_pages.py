import io
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from locator.clicks import ledger, live
from locator.clicks.batch import SECOND, Batch, Series
from locator.derive.recording import record
from locator.model.geometry import Box
from locator.model.results import Article
from locator.store import schema
from locator.store.pages import retention
from locator.store.pages.writing import record_failure
from locator.store.tracking.sites import Plan, add_sites, ensure_site
from locator.web.app import create_app
from locator.web.server import Server
from tests.stored_pages import HOME, at, link, page, scored


def text(client, path):
    return " ".join(LexborHTMLParser(client.get(path).raise_for_status().text).body.text().split())


def test_each_empty_state_says_what_to_do(store, own):
    assert "Which homepage" in text(own, "/")
    [site] = add_sites(store, [Plan("https://editor:secret@news.example/")])
    for path in ("/", "/sites/1", "/sites/1/clicks", "/sites/1/health", "/sites/1/settings"):
        assert "locate track run" in text(own, path) and "secret" not in own.get(path).text
    with store.writing() as connection:
        record_failure(connection, site.id, at(0), "no such host")
    assert "No such host" in text(own, "/sites/1")
    record(store, site.id, page(1, "ab"))
    assert "The first capture" in text(own, "/sites/1")
    assert "Upload a file" in text(own, "/sites/1/clicks")
    assert "Seen once" in text(own, "/articles/1")
    batch = Batch()
    batch.add(Series(site.id, link("a"), "log", SECOND), int(at(1).timestamp()), 3)
    ledger.save(store, batch)
    assert "These hours have 3 clicks" in text(own, "/sites/1/clicks")
    record(store, site.id, page(2, ""))
    assert "These hours have 0 clicks" in text(own, "/sites/1/clicks?at=2027-01-04T08:30")


def test_the_front_page_says_when_the_tracker_has_stopped(store, own, monkeypatch):
    [site] = add_sites(store, [Plan(HOME)])
    record(store, site.id, page(0, "ab"))
    assert "Overdue" not in text(own, "/sites/1")
    monkeypatch.setattr("locator.times.now", lambda: site.due_at + timedelta(hours=2))
    assert "Overdue A capture was due 2 h ago" in text(own, "/sites/1")


def test_a_failing_site_that_is_overdue_shows_no_next_capture_in_the_past(store, own, monkeypatch):
    [site] = add_sites(store, [Plan(HOME)])
    with store.writing() as connection:
        connection.execute(schema.sites.update().values(failures_in_a_row=2))
    monkeypatch.setattr("locator.times.now", lambda: site.due_at + timedelta(hours=2))
    shown = text(own, "/sites/1/health")
    assert "2 failed in a row. A capture was due 2 h ago" in shown and "Next capture Overdue" in shown


def test_the_commands_that_pages_show_name_the_store(store, own):
    assert f"locate track run --db {store.path}" in text(own, "/")


def test_a_day_without_captures_says_so(client):
    assert "There is no capture from 9 Jan 2027" in text(client, "/sites/1?day=2027-01-09")
    assert "There is no capture" not in text(client, "/sites/1?day=2027-01-04")


@pytest.mark.parametrize("home", ["http://127.0.0.1:8000/", "http://localhost:8000/", "http://desk:8080/"])
def test_an_address_is_found_as_the_article_page_prints_it(store, own, home):
    story = f"{home}news/a-story-of-ours"
    record(store, ensure_site(store, home).id, page(0, [story], headlines={story: "Ours"}))
    printed = LexborHTMLParser(own.get("/articles/1").text).css_first("a[target]").text()
    assert "://" not in printed
    assert [each["article_id"] for each in own.get("/api/sites/1/search", params={"q": printed}).json()] == [1]


def test_the_found_story_is_lit_on_both_devices_however_they_word_it(client):
    shown = LexborHTMLParser(client.get("/sites/1?beside=mobile&q=cafe").text)
    assert [box.id for box in shown.css(".box.sought")] == ["box-2", "other-1"]


def test_a_partial_capture_is_named_wherever_it_shows(store, own):
    site = ensure_site(store, HOME)
    record(store, site.id, page(0, "abc"))
    record(store, site.id, replace(page(1, "a"), partial="a style sheet failed"))
    assert all("a style sheet failed" in text(own, path) for path in ("/", "/sites/1"))
    assert own.get("/api/sites/1/front-page").json()["capture"]["partial"] == "a style sheet failed"


def test_teasers_without_a_url_show_with_their_kicker_and_kind(store, own):
    site = ensure_site(store, HOME)
    for step, stories in enumerate(["ab", "abc"]):
        result = page(step, stories, headlines={name: f"The words of the story {name * 9}" for name in stories})
        read = [replace(each.placements[0], kicker="Storm", kind="video", method="ocr") for each in result.articles]
        record(store, site.id, replace(result, articles=tuple(Article(None, "found", (each,)) for each in read)))
    assert "Video Storm The words" in text(own, "/sites/1?beside=earlier&q=words")
    assert "Its address is not known" in text(own, "/articles/1") and "None" not in text(own, "/sites/1")
    for path in ("sites", "sites/1/front-page", "sites/1/changes", "sites/1/clicks", "articles/1"):
        assert own.get(f"/api/{path}").status_code == 200


def test_the_clicks_page_has_the_last_click_and_those_with_no_position(store, own, monkeypatch):
    site = ensure_site(store, HOME)
    record(store, site.id, page(0, "ab"))
    batch = Batch()
    for step, count in ((0, 1), (8, 7)):
        batch.add(Series(site.id, link("a"), "log", SECOND), int(at(step).timestamp()), count)
    ledger.save(store, batch)
    live.set_enabled(store, site, True)
    monkeypatch.setattr("locator.times.now", lambda: at(9))
    shown = text(own, "/sites/1/clicks")
    assert "Latest click 15 min ago" in shown and "No position for 7 more clicks" in shown
    assert "1 click with" in shown and "1 clicks" not in shown and "Live clicks are on" in shown
    assert own.get("/api/sites/1/clicks").json()["no_position"] == 7


def test_health_lists_undelivered_alerts_without_their_secrets(store, own):
    ensure_site(store, HOME)
    with store.writing() as connection:
        connection.execute(schema.alerts.insert().values(target="slack://secret", events=["lead"]))
        message = {"title": "A new lead", "body": "Its headline", "failures": 1, "written_at": at(0), "due_at": at(1)}
        connection.execute(schema.outbox.insert().values(alert_id=1, **message))
    shown = text(own, "/sites/1/health")
    assert "Undelivered alerts" in shown and "1 (slack)1 message" in shown and "secret" not in shown


def test_positions_outlive_their_screenshots(store, own):
    record(store, ensure_site(store, HOME).id, page(0, "ab", pictures={"a": "javascript:alert(1)"}))
    store.set_setting("keep_days", "1")
    retention.tidy(store, at(0) + timedelta(days=3))
    assert "no longer kept" in text(own, "/sites/1") and "Headline b" in text(own, "/sites/1")
    assert "javascript:alert(1)" in text(own, "/articles/1")
    assert 'href="javascript' not in own.get("/articles/1").text


def test_days_and_times_are_the_dashboards_zones(store):
    site = ensure_site(store, HOME)
    for step in (-20, -13, -11):  # midnight in New York is step -12
        record(store, site.id, page(step, "ab"))
    app = create_app(store, ZoneInfo("America/New_York"))
    with Server(app) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        shown = text(client, "/sites/1?day=2027-01-03")
    assert "23:45 EST · Sun 3 Jan" in shown and "Times are in America/New York" in shown


def test_a_long_life_is_shown_in_part_unless_asked_for(store, own):
    site = ensure_site(store, HOME)
    for day in (0, 40, 41):
        record(store, site.id, page(96 * day, "ab", headlines={"a": f"Day {day}"}))
    assert "Day 0" not in text(own, "/articles/1") and "last 14 days" in text(own, "/articles/1")
    assert "Day 0" in text(own, "/articles/1?whole=true")


def test_a_capture_that_cannot_be_compared_does_not_say_that_nothing_moved(store, own):
    site = ensure_site(store, HOME)
    record(store, site.id, page(0, "abc"))
    assert "Both sides show the same capture" in text(own, "/sites/1?beside=earlier")
    record(store, site.id, page(1, "abc"))
    assert "Nothing moved" in text(own, "/sites/1")
    record(store, site.id, replace(page(2, "bac"), partial="a style sheet failed"))
    for query in ("", "beside=earlier", "beside=earlier&at=2027-01-04T08:00&against=2027-01-04T08:30"):
        shown = text(own, f"/sites/1?{query}")
        assert "This can’t be compared" in shown and "Nothing moved" not in shown


def test_a_story_that_only_a_partial_capture_showed_is_not_still_there(store, own):
    site = ensure_site(store, HOME)
    record(store, site.id, replace(page(0, "xa"), partial="a style sheet failed"))
    for step in range(1, 4):
        record(store, site.id, page(step, "ab"))
    shown = text(own, "/articles/1")
    assert "Last seen" in shown and "still at the last capture" not in shown


def test_people_see_the_place_by_prominence_and_the_data_keeps_the_rank(store, own):
    result = page(0, "abc")
    lead, small, large = (each.placements[0] for each in result.articles)
    placements = [lead, replace(small, box=Box(20, 400, 100, 20)), replace(large, box=Box(200, 400, 600, 250))]
    articles = (replace(each, placements=(placed,)) for each, placed in zip(result.articles, placements, strict=True))
    record(store, ensure_site(store, HOME).id, scored(replace(result, articles=tuple(articles))))
    listed = LexborHTMLParser(own.get("/sites/1").text).css(".listed li")
    assert [(each.css_first(".rank").text(), each.css_first(".story").text()[-1]) for each in listed] == [
        ("Lead", "a"),
        ("2", "c"),
        ("3", "b"),
    ]
    assert "as no. 2" in text(own, "/articles/3") and "No. 2" in text(own, "/sites/1?q=headline+c")
    assert [each["rank"] for each in own.get("/api/sites/1/front-page").json()["teasers"]] == [1, 2, 3]


def test_observed_and_unobserved_time_stand_apart(client):
    assert "On the page1 hplus 2 h unobserved" in text(client, "/articles/1")
    assert client.get("/api/articles/1").json()["spells"]["on_page"][0]["unobserved_seconds"] == 7200


@pytest.mark.parametrize(("path", "status"), [("/sites/9", 404), ("/sites/1?day=soon", 422), ("/nowhere", 404)])
def test_a_wrong_address_gets_a_page(client, path, status):
    answer = client.get(path)
    assert answer.status_code == status and "Back to the sites" in answer.text


def test_each_picture_that_a_page_offers_can_be_saved(client):
    pages = [LexborHTMLParser(client.get(path).text) for path in ("/sites/1?q=headline+c", "/articles/1")]
    answers = [client.get(link.attributes["href"]) for page in pages for link in page.css("a[download]")]
    kinds = [Image.open(io.BytesIO(answer.content)).get_format_mimetype() for answer in answers]
    assert kinds == [answer.headers["content-type"] for answer in answers]
    assert [kind.removeprefix("image/") for kind in kinds] == ["png", "png", "jpeg", "jpeg", "gif", "gif"]
