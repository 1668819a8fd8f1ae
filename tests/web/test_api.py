import io

import pytest
from PIL import Image

from locator.derive.recording import record
from locator.store.tracking.sites import ensure_site
from locator.web.api import schemas
from tests.stored_pages import HOME, link, page


def test_sites_and_failures(client):
    desktop, mobile = client.get("/api/sites").json()
    assert (desktop["lead"]["url"], desktop["last_capture"]) == (link("b"), "2027-01-04T11:00:00Z")
    assert mobile["device"] == "mobile" and "options" not in mobile
    assert "503" in client.get("/api/sites/1/failures").json()[0]["cause"]


def test_captures_gaps_and_changes(client):
    day = client.get("/api/sites/1/captures").json()
    assert len(day["captures"]) == 6 and [gap["start"] for gap in day["gaps"]] == ["2027-01-04T09:00:00Z"]
    front = client.get("/api/sites/1/front-page").json()
    kinds = {(change["kind"], change["url"][-1]) for change in front["changes"]}
    assert kinds >= {("promoted", "b"), ("demoted", "a"), ("retitled", "a"), ("entered", "g"), ("left", "c")}
    assert front["changes"] == client.get("/api/sites/1/changes").json()
    assert [tile["height"] for tile in front["tiles"]] == [2048, 952]
    assert client.get(front["tiles"][0]["url"]).headers["content-type"] == "image/webp"


@pytest.mark.parametrize(
    ("name", "at", "status", "ranks"),
    [
        ("a", "08:20", "found", [1]),
        ("a", "10:50", "found", [2]),
        ("c", "11:00", "absent", []),
        ("a", "10:00", "unknown", [1]),
    ],
)
def test_where_an_article_was(client, name, at, status, ranks):
    query = {"url": f"{link(name)}/?utm_source=x", "at": f"2027-01-04T{at}Z", "site_id": 1}
    [answer] = client.get("/api/position", params=query).json()
    assert (answer["status"], [teaser["rank"] for teaser in answer["teasers"]]) == (status, ranks)


def test_it_fetches_nothing_that_a_caller_names(client, site):
    url = site.add("/a-story-of-ours", "A story")
    assert client.get("/api/position", params={"url": url}).json() == []
    assert client.get("/api/sites/1/search", params={"q": url}).json() == []
    assert site.requests == []


@pytest.mark.parametrize(("typed", "id", "shown"), [("CAFE", 1, True), ("/news/the-story-of-c", 3, False)])
def test_search(client, typed, id, shown):
    [match] = client.get("/api/sites/1/search", params={"q": typed}).json()
    assert (match["article_id"], bool(match["teaser"])) == (id, shown)


def test_a_slot_gives_the_story_that_it_held_at_the_time(store, own):
    slot, headlines = f"{HOME}top-story", ["Harbour bridge reopens", "Earthquake shakes Chile"]
    for step, headline in enumerate(headlines):
        record(store, ensure_site(store, HOME).id, page(step, [slot], headlines={slot: headline}))
    for time, headline in zip(("08:00", "08:15"), headlines, strict=True):
        (answer,) = own.get("/api/position", params={"url": "/top-story", "at": f"2027-01-04T{time}"}).json()
        assert answer["teasers"][0]["headline"] == headline


def test_an_article_with_its_crops_and_clicks(client):
    article = client.get("/api/articles/1").json()
    assert schemas.Article.model_validate(article).model_dump(mode="json") == article
    assert article["spells"]["lead"][0]["min_seconds"] == 3600
    assert article["clicks"] == {
        "total": 2000,
        "by_rank": [{"rank": 1, "clicks": 2000}],
        "by_place": [{"place": 1, "clicks": 2000}],
        "no_position": 0,
    }
    crop = Image.open(io.BytesIO(client.get(article["headlines"][0]["crop"]).content))
    assert crop.size == (908, 288) and crop.getpixel((450, 140)) == pytest.approx((255, 0, 0), abs=8)


def test_clicks_default_to_the_last_capture_that_has_some(client):
    report = client.get("/api/sites/1/clicks").json()
    assert report["capture"]["captured_at"] == "2027-01-04T09:00:00Z"
    assert [(each["url"][-1], each["verdict"]) for each in report["stories"][::5]] == [
        ("e", "promote"),
        ("c", "demote"),
    ]
    assert report["heat"][0]["clicks"] == 400


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/sites/9/front-page", 404),
        (f"/api/articles/{10**30}", 422),
        ("/api/articles/99", 404),
        ("/api/sites/1/front-page?at=noon", 400),
        ("/api/sites/1/captures?until=0001-01-01", 400),
        ("/api/position?url=http://[", 400),
        ("/api/sites/1/search?q=%00", 422),
        ("/api/sites/1/picture.tiff", 422),
        ("/api/articles/99/film.gif", 404),
        ("/api/sites/1/sheet.png?since=2028-01-01", 400),
        ("/api/tiles/name.webp", 422),
        (f"/api/tiles/{'0' * 32}.webp", 404),
        ("/api/captures/1/teasers/99.webp", 404),
    ],
)
def test_bad_requests_get_one_line(client, path, status):
    answer = client.get(path)
    assert answer.status_code == status and isinstance(answer.json()["detail"], str)


def test_openapi_describes_the_answers(client):
    described = client.get("/openapi.json").json()
    assert {"/api/position", "/collect/{site_id}"} <= described["paths"].keys()
    assert "verdict" in described["components"]["schemas"]["Story"]["properties"]
