import html
import re

import httpx
import pytest
from playwright.sync_api import expect

from locator.reports.pictures import stills
from locator.store_api import Store
from locator.web.app import create_app
from locator.web.server import Server
from tests.rival_pages import OURS, POST, morning, show

PAGES = ["/search?q=minister", "/stories", "/wall", "/sites/1/rivals", "/digest", "/sites/1?beside=2"]


@pytest.fixture(scope="module")
def outlets(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("outlets") / "store.db", create=True) as store:
        morning(store)
        with Server(create_app(store)) as server:
            yield server.url


@pytest.fixture
def client(outlets):
    with httpx.Client(base_url=outlets, timeout=60, trust_env=False) as client:
        yield client


def test_the_api_gives_the_answers_of_the_store(own, store):
    morning(store)
    assert own.get("/api/search?q=storm").json() == store.search("storm").to_dict()
    assert own.get("/api/stories?site_id=1&site_id=2").json() == store.stories(sites=[OURS, POST]).to_dict()
    assert own.get("/api/sites/1/rivals?against=2").json() == store.rivals(OURS, against=[POST]).to_dict()
    digest = store.digest(OURS)
    assert own.get("/api/digest?site_id=1").json() == {**digest.to_dict(), "text": digest.text()}


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api/search?q=%25", 400, "no word"),
        ("/api/stories?since=2027-01-05&until=2027-01-04", 400, "before it starts"),
        ("/api/stories?site_id=9", 404, "no site 9"),
        ("/search?q=%25", 400, "cannot be searched"),
        ("/search?q=volcano&first=&last=", 200, "No capture shows"),
        ("/stories?first=2020-01-01&last=2020-01-01", 200, "No capture shows an article"),
        ("/stories?first=2027-01-05&last=2027-01-04", 400, 'name="first" value="2027-01-05"'),
        ("/sites/1/rivals?first=2027-01-05&last=2027-01-04", 400, 'name="first" value="2027-01-05"'),
        ("/stories/999", 404, "in no story"),
        ("/sites/1/rivals?first=2030-01-01", 200, "This site has no capture"),
        ("/wall?story=999", 200, "on no front page"),
        ("/wall?day=2020-01-01", 200, "This is the nearest one"),
    ],
)
def test_a_question_without_an_answer_says_why(client, path, status, cause):
    answer = client.get(path)
    assert (answer.status_code, cause in answer.text) == (status, True)


def test_the_pages_work_on_an_empty_store_and_without_the_model(own, store, monkeypatch, tmp_path):
    assert [own.get(path).status_code for path in ("/search", "/stories", "/wall", "/digest")] == [200] * 4
    show(store, OURS, 0, ["storm"])
    show(store, POST, 0, ["storm"])
    monkeypatch.setenv("LOCATOR_STORY_MODEL", str(tmp_path))
    for path, status in (("/wall", 200), ("/digest", 200), ("/stories", 503)):
        answer = own.get(path)
        assert (answer.status_code, "LOCATOR_STORY_MODEL" in answer.text) == (status, True)
    assert own.get("/sites/1?beside=2&q=storm").status_code == 200


def test_the_wall_shows_the_day_that_is_asked_for_and_rivals_name_their_own(own, store):
    show(store, OURS, 63, ["storm"])  # 23:45
    show(store, OURS, 64, ["bank"])
    text = own.get("/wall?day=2027-01-04").text
    assert "<b>23:45</b>" in text and "There is no capture" not in text
    show(store, POST, -200, ["storm"])
    assert "first=2027-01-02" in own.get("/sites/1/rivals").text


def test_the_walls_picture_lights_what_the_wall_does_and_names_it(client, monkeypatch):
    lines, caption = [], stills.caption
    monkeypatch.setattr(stills, "caption", lambda width, *text: lines.append(text) or caption(width, *text))
    story = next(each for each in client.get("/api/stories").json()["stories"] if "shipyard" in each["headline"])
    page = client.get(f"/wall?story={story['id']}").text
    assert client.get(html.unescape(re.search('href="(/api/wall[^"]*)', page)[1])).status_code == 200
    assert [title.split("Story: ")[1] for title, _ in lines] == ["No. 13", "No. 2", "not seen", story["headline"]]
    assert "Blue: the story" in lines[-1][1]


def test_the_wall_keeps_its_story_lit_along_the_slider(tab, outlets):
    tab.goto(f"{outlets}/wall")
    tab.get_by_label("Story").select_option(label="Western ports shut as storm halts the ferries (2)")
    lit = tab.locator(".wall li:has(.lit) h2")
    expect(lit).to_contain_text(["news.example", "post.example"])
    for _ in range(3):
        tab.get_by_label("Earlier capture").click()
    expect(tab.locator("#moment")).to_contain_text("08:15")
    expect(lit).to_have_text(["post.example 08:15"])
    tab.get_by_label("Story").select_option(label="600 apprentices wanted at the shipyard (2)")
    expect(tab.locator(".depth")).to_contain_text("down the page")
    window, box = (tab.locator(selector).first.bounding_box() for selector in (".window", ".lit"))
    assert window["y"] < box["y"] < box["y"] + box["height"] < window["y"] + window["height"]


def test_a_search_leads_to_the_plot_and_on_to_the_wall(tab, outlets):
    tab.goto(outlets)
    tab.get_by_role("link", name="Search").click()
    tab.get_by_role("searchbox").fill("STORM")
    tab.keyboard.press("Enter")
    chart = tab.request.get(outlets + tab.locator(".chart img").get_attribute("src")).text()
    assert [name in chart for name in ("news.example", "post.example", "star.example")] == [True, True, False]
    expect(tab.locator(".attention tr").nth(1)).to_contain_text("45 min")
    tab.get_by_role("link", name="Show on the wall").click()
    expect(tab.locator(".lit")).to_have_count(2)


def test_compare_lights_the_rivals_version_of_a_story(tab, outlets):
    tab.goto(f"{outlets}/sites/1?q=seaboard")
    tab.get_by_label("Compare").select_option(label="With post.example")
    expect(tab.locator(".box.sought")).to_contain_text(["Storm closes ports", "Western ports shut"])


def test_every_page_fits_a_phone_and_keeps_text_as_text(tab, outlets, client):
    story = next(each for each in client.get("/api/stories").json()["stories"] if "minister" in each["headline"])
    tab.set_viewport_size({"width": 360, "height": 740})
    for path in [*PAGES, f"/stories/{story['id']}"]:
        assert tab.goto(outlets + path).ok
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert tab.locator("b", has_text="hospital").count() == 0
    expect(tab.get_by_text("<b>hospital</b>").first).to_be_visible()
    tab.goto(f"{outlets}/sites/1/rivals")
    tab.get_by_role("link", name="Behind").click()
    expect(tab.get_by_role("heading", name="A rival was first")).to_be_in_viewport()


def test_the_walls_picture_has_its_sites_and_the_digest_leads_back(tab, outlets, client):
    tab.goto(f"{outlets}/wall?site_id=1&site_id=2")
    address = tab.get_by_role("link", name="Save these front pages").get_attribute("href")
    assert client.get(address).content != client.get(address.partition("&site_id")[0]).content
    tab.goto(f"{outlets}/digest")
    tab.get_by_role("link", name="Dashboard").click()
    expect(tab).to_have_url(f"{outlets}/")
