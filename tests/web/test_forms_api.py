"""The routes behind the forms: sites, clicks, alerts, watches and the digest's schedule."""

import gzip
from contextlib import contextmanager

import httpx
import pytest

from locator import Locator
from locator.alerts.outbox import notifier
from locator.clicks import live
from locator.derive.recording import record
from locator.store.tracking.alerts import all_alerts
from locator.store.tracking.sites import all_sites, ensure_site, rivals_of
from locator.tracking.job import Tracker
from locator.web.app import create_app
from locator.web.server import Server
from tests.stored_pages import HOME, link, page

TOKEN, EDIT_TOKEN = "a-token-for-this-test", "the-second-token-of-this-test"
EXPORT = f"time,url,clicks\n2027-01-04 08:00,{link('a')},7\n2027-01-04 08:01,{link('b')},2\n".encode()


@contextmanager
def shared(store, **options):
    """The client of an editor on a shared dashboard."""
    with Server(create_app(store, **options), token=TOKEN, edit_token=EDIT_TOKEN) as server:
        headers = {"Authorization": f"Bearer {EDIT_TOKEN}"}
        with httpx.Client(base_url=server.url, headers=headers, timeout=60, trust_env=False) as client:
            yield client


def schedules(store):
    return {site.device: site.state != "archived" and site.every for site in all_sites(store)}


def test_a_site_is_added_changed_paused_and_removed(store, own):
    new = {"url": " news.example ", "name": "The News", "devices": ["desktop", "mobile"], "every": "15m"}
    assert [each["device"] for each in own.post("/api/sites", json=new).json()] == ["desktop", "mobile"]
    own.patch("/api/sites/1", json={"hide": [".ad"], "locale": "de-DE"}).raise_for_status()
    own.patch("/api/sites/1", json={"schedules": {"mobile": "never", "tablet": "1h"}}).raise_for_status()
    assert schedules(store) == {"desktop": "15m", "mobile": False, "tablet": "1h"}
    assert [(site.name, site.options["hide"]) for site in all_sites(store)] == [
        ("The News", hidden) for hidden in ([".ad"], [], [".ad"])
    ]
    own.patch("/api/sites/1", json={"name": "", "locale": ""}).raise_for_status()
    assert (all_sites(store)[0].name, all_sites(store)[0].options["locale"], schedules(store)["mobile"]) == (
        None,
        None,
        False,
    )
    assert [each["condition"] for each in own.post("/api/sites/1/pause").json()] == ["paused", "paused"]
    assert own.post("/api/sites/1/capture").status_code == 409
    assert [each["id"] for each in own.post("/api/sites/3/resume").json()] == [1, 3]
    own.put("/api/sites/1/live-clicks", json={"on": True}).raise_for_status()
    own.delete("/api/sites/1").raise_for_status()
    assert not any(schedules(store).values()) and not live.is_enabled(store, all_sites(store)[0])
    own.delete("/api/sites/1?delete_history=true").raise_for_status()
    assert all_sites(store) == []


def test_sites_are_filed_and_filtered_by_country_language_and_group(store, own):
    own.post("/api/sites", json={"url": HOME, "country": "DE", "groups": ["tabloid", " national"]}).raise_for_status()
    own.post("/api/sites", json={"url": "other.example"}).raise_for_status()
    own.patch("/api/sites/2", json={"language": "fr", "groups": ["national"]}).raise_for_status()
    for site in all_sites(store):
        record(store, site.id, page(0, "ab"))
    for query, ids in {"country=de": [1], "language=fr&country=": [2], "group=national": [1, 2]}.items():
        assert [each["id"] for each in own.get(f"/api/sites?{query}").json()] == ids
        assert sorted(each["site_id"] for each in own.get(f"/api/search?q=headline&{query}").json()["sites"]) == ids
        assert own.get(f"/?{query}").text.count('<li class="card">') == len(ids)
    assert "<option selected>DE</option>" in own.get("/search?q=headline&country=de").text


def test_a_site_takes_over_the_history_of_its_former_address(store, own):
    for step, home in enumerate(("https://old.example/", HOME)):
        record(store, ensure_site(store, home).id, page(step, "ab"))
    assert own.post("/api/sites/2/join", json={"other_id": 2}).status_code == 400
    own.post("/api/sites/2/join", json={"other_id": 1}).raise_for_status()
    assert [each["id"] for each in own.get("/api/sites").json()] == [2]
    assert len(own.get("/api/sites/2/captures").json()["captures"]) == 2


def test_rivals_are_remembered_and_a_new_one_joins_them(store, own):
    for name in ("news", "one", "two"):
        own.post("/api/sites", json={"url": f"{name}.example"})
    own.patch("/api/sites/1", json={"rivals": [3]}).raise_for_status()
    own.post("/api/sites", json={"url": "three.example", "rival_of": 1}).raise_for_status()
    assert [site.host for site in rivals_of(store, all_sites(store)[0])] == ["two.example", "three.example"]


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("POST", "sites", {"url": "file:///tmp/page.html"}, "not a web address"),
        ("POST", "sites", {"url": "/tmp/page.html"}, "not a web address"),
        ("POST", "sites", {"url": "other.example", "devices": []}, "devices"),
        ("POST", "sites", {"url": "other.example", "wrapper": "/tmp/wrapper.json"}, "wrapper"),
        ("PATCH", "sites/1", {"name": "Kept out", "schedules": {"mobile": "now and then"}}, "not a schedule"),
        ("PATCH", "sites/1", {"name": "Kept out", "rivals": [9]}, "no site 9"),
        ("POST", "alerts", {"target": "my-secret"}, "not an Apprise URL"),
        ("POST", "alerts/1/test", None, "no alert 1"),
        ("POST", "watches", {}, "either"),
        ("PUT", "digest/schedules", {"every": "sometimes"}, "not a schedule"),
    ],
)
def test_a_wrong_change_is_named_and_changes_nothing(client, method, path, body, cause):
    before = client.get("/api/sites").json()
    answer = client.request(method, f"/api/{path}", json=body)
    assert answer.is_client_error and cause in answer.json()["detail"] and "secret" not in answer.text
    assert client.get("/api/sites").json() == before


def test_a_shared_dashboard_refuses_private_addresses_and_files_unless_the_operator_allows_them(store, site, inbox):
    webhook, _ = inbox
    port = site.server.server_port
    homepages = [site.url, f"http://localhost:{port}/", f"http://[::1]:{port}/", f"http://%6cocalhost:{port}/"]
    targets = [webhook, f"mailto://desk:key@localhost:{port}", "syslog://", "ntfy://topic?template=card.json"]
    with shared(store) as editor:
        answers = [editor.post("/api/sites", json={"url": each}) for each in homepages]
        answers += [editor.post("/api/alerts", json={"target": each}) for each in targets]
        assert all(each.status_code == 403 and "--allow-private" in each.text for each in answers)
        assert editor.get("/api/sites").json() == editor.get("/api/alerts").json() == []
        assert editor.post("/api/alerts", json={"target": "ntfy://topic"}).status_code == 201
        assert [service.redirects for service in notifier(all_alerts(store)[0].target)] == [False]
    with shared(store, allow_private=True) as editor:
        assert editor.post("/api/sites", json={"url": site.url}).status_code == 201
        assert editor.post("/api/alerts", json={"target": webhook}).status_code == 201


def test_a_site_of_the_edit_token_is_not_captured_once_its_name_leads_to_a_private_address(store, site, monkeypatch):
    monkeypatch.setattr("locator.web.reach.is_private", lambda host: False)  # as it was when the form took it
    with shared(store) as editor:
        editor.post("/api/sites", json={"url": site.add("/", "<h1>Private</h1>")}).raise_for_status()
        with Locator() as locator:
            Tracker(store, locator).visit(all_sites(store)[0].host)
        assert "private address" in editor.get("/api/sites/1/failures").json()[0]["cause"]


def test_an_alert_is_tested_and_its_address_never_shown(own, inbox):
    webhook, received = inbox
    answers = [own.post("/api/alerts", json={"target": f"{webhook}/{path}"}) for path in ("secret", "secret-broken")]
    answers += [own.post(f"/api/alerts/{number}/test") for number in (1, 2)]
    assert [each.status_code for each in answers] == [201, 201, 204, 502] and "test" in received[0]["message"]
    assert not any(
        webhook in each.text or "/secret" in each.text
        for each in (*answers, own.get("/api/alerts"), own.get("/alerts"))
    )
    own.delete("/api/alerts/2").raise_for_status()
    assert [each["id"] for each in own.get("/api/alerts").json()] == [1]


def test_watches_and_the_digests_schedule_come_and_go(own):
    for watch in ({"words": "sea wall"}, {"url": link("a")}):
        own.post("/api/watches", json=watch).raise_for_status()
    own.request("DELETE", "/api/watches", json={"words": "Sea Wall"}).raise_for_status()
    assert own.get("/api/watches").json() == {"urls": [link("a")], "words": []}
    own.put("/api/digest/schedules", json={"every": "0 7 * * *"}).raise_for_status()
    assert own.get("/api/digest/schedules").json()[0]["due_at"].endswith("T07:00:00Z")
    assert "Nobody gets this yet" in own.get("/alerts").text
    own.put("/api/digest/schedules", json={"every": "never"}).raise_for_status()
    assert own.get("/api/digest/schedules").json() == []


def test_an_upload_counts_once_and_its_errors_name_the_file(store, own, monkeypatch):
    record(store, ensure_site(store, HOME).id, page(0, "ab"))
    upload = "/api/sites/1/clicks?name=monday.csv"
    assert own.post(upload, content=EXPORT).json()["detail"].startswith("monday.csv")  # it names no time zone
    answers = [own.post(f"{upload}&timezone=UTC", content=each).json() for each in (EXPORT, gzip.compress(EXPORT))]
    assert [(each["read"], each["new"]) for each in answers] == [(9, 9), (9, 0)]
    assert own.get("/api/articles/1").json()["clicks"]["total"] == 7
    monkeypatch.setattr("locator.web.api.site_routes.MAX_UPLOAD", 10)
    assert [own.post(upload, content=each).status_code for each in (EXPORT, iter([EXPORT]))] == [413, 413]
