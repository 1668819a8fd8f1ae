"""Corrections in the HTTP API and in the browser."""

import threading

import pytest
from playwright.sync_api import expect

from locator.derive.corrections import correcting
from locator.derive.recording import record
from locator.store.pages import staleness
from locator.store.tracking.sites import ensure_site
from tests.derive.surveyed import TITLES
from tests.rival_pages import morning
from tests.stored_pages import HOME, link, page

FOOTER = f'<footer><a href="{HOME}tides" style="font-size:12px">Tides</a></footer>'


def correct(client, kind, **fields):
    return client.post("/api/corrections", json={"kind": kind, **fields})


def headlines(client, site_id=1):
    teasers = client.get(f"/api/sites/{site_id}/front-page").json()["teasers"]
    return [each["headline"] for each in sorted(teasers, key=lambda each: each["place"])]


def test_a_link_and_a_headline_are_corrected_on_all_devices_and_the_lead_on_one(store, own):
    for device in ("desktop", "mobile"):
        record(store, ensure_site(store, HOME, {"device": device}).id, page(0, "pabc"))
    made = correct(own, "not_news", capture_id=1, article_id=1).json()
    assert [each["site_id"] for each in made] == [1, 2]
    correct(own, "headline", capture_id=1, article_id=2, headline="Better words").raise_for_status()
    assert headlines(own) == headlines(own, 2) == ["Better words", "Headline b", "Headline c"]
    assert correct(own, "lead", capture_id=1, article_id=3, place=3).status_code == 409  # it is no. 2 by now
    correct(own, "lead", capture_id=1, article_id=3, place=2).raise_for_status()
    assert (headlines(own)[0], headlines(own, 2)[0]) == ("Headline b", "Better words")
    listed = own.get("/api/corrections?site_id=1").json()["corrections"]
    assert [each["kind"] for each in listed] == ["not_news", "headline", "lead"]
    for each in listed:
        own.delete(f"/api/corrections/{each['id']}").raise_for_status()
    assert headlines(own) == [f"Headline {name}" for name in "pabc"]
    assert own.delete("/api/corrections/1").status_code == 404


def test_the_answer_comes_before_the_older_captures_are_corrected(store, own, monkeypatch):
    site, may_go_on, is_done = ensure_site(store, HOME), threading.Event(), threading.Event()
    for step in range(3):
        record(store, site.id, page(step, "pab"))

    def catch_up(store, catch_up=correcting.catch_up):
        may_go_on.wait(60)
        yield from catch_up(store)
        is_done.set()

    own.get("/api/corrections")  # the server is up, and has looked for what an earlier one left
    monkeypatch.setattr(correcting, "CAPTURES_PER_TRANSACTION", 1)
    monkeypatch.setattr(correcting, "catch_up", catch_up)
    correct(own, "not_news", capture_id=3, article_id=1).raise_for_status()
    assert "Headline p" not in headlines(own) and own.get("/api/corrections").json()["captures_waiting"] == 2
    assert "2 older captures" in own.get("/sites/1/corrections").text
    may_go_on.set()
    assert is_done.wait(60) and staleness.count_by_site(store) == {}
    assert own.get("/api/sites/1/changes").json() == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "kind"),
        ({"kind": "lead", "capture_id": 99, "article_id": 1}, "no capture 99"),
        ({"kind": "lead", "capture_id": 1, "article_id": 1}, "the lead already"),
        ({"kind": "headline", "capture_id": 1, "article_id": 1, "headline": " "}, "needs some words"),
        ({"kind": "news", "site_id": 1, "url": ""}, "url"),
        ({"kind": "news", "site_id": 1, "url": "http://[tides"}, "URL"),
        ({"kind": "split", "article_id": 1, "url": "http://[tides"}, "URL"),
        ({"kind": "split", "article_id": 1, "since": "soon"}, "soon"),
        ({"kind": "join", "article_id": 1, "other_id": 99}, "no article 99"),
        ({"kind": "split", "article_id": 2}, "to split an article"),
        ({"kind": "split_story", "article_id": 1, "other_ids": [1]}, "another article"),
    ],
)
def test_a_wrong_correction_is_named(client, body, cause):
    answer = client.post("/api/corrections", json=body)
    assert answer.is_client_error and cause in answer.json()["detail"]
    assert client.get("/api/corrections").json()["corrections"] == []


@pytest.mark.parametrize("width", [390, 1366])
def test_a_front_page_is_corrected_by_its_boxes(tab, store, own, surveyed, width):
    record(store, ensure_site(store, HOME).id, surveyed(0, aside="quake potato", tail=FOOTER))
    tab.set_viewport_size({"width": width, "height": 800})
    tab.goto(f"{own.base_url}/sites/1")
    tab.click("#correct")
    stories = tab.locator(".box:visible, .listed .story:visible")
    expect(tab.locator("#correcting")).to_be_visible()

    stories.filter(has_text=TITLES["quake"]).click()
    expect(tab.locator(".preview li")).to_contain_text([TITLES["quake"], TITLES["potato"]])
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    tab.click("text=Not news: the whole block")
    expect(stories).to_have_count(5)
    tab.click("#toast >> text=Undo")
    expect(stories).to_have_count(7)

    stories.filter(has_text=TITLES["tram"]).click()
    tab.fill("textarea", "A <b>tram</b> line")
    tab.click("text=Save headline")
    stories.filter(has_text="A <b>tram</b> line").click()
    tab.click("text=This is the lead")
    expect(tab.locator("#box-1")).to_contain_text("A <b>tram</b> line")

    if width == 390:
        tab.click(".other-links summary")
    tab.click(".other-links a" if width == 390 else ".unlisted")
    tab.click("text=This is news")
    expect(stories).to_have_count(8)

    tab.click("text=All corrections")
    expect(tab.locator("li.row")).to_contain_text(["News:", "The lead", "Headline:"])
    tab.locator("li.row button").first.click()
    expect(tab.locator("li.row")).to_have_count(2)
    assert "Tides" not in headlines(own)


def test_articles_are_joined_and_split_on_their_pages(tab, store, own):
    site = ensure_site(store, HOME)
    record(store, site.id, page(0, "ab", headlines={"b": "Storm closes the harbour"}))
    record(store, site.id, page(1, "ac", headlines={"c": "Ships wait at sea"}))
    tab.goto(f"{own.base_url}/articles/3")
    tab.click("text=Join them")
    tab.fill("dialog [name=q]", "harbour")
    tab.keyboard.press("Enter")
    tab.click("dialog button:text('Join')")
    tab.wait_for_url("**/articles/2")
    assert own.get("/api/articles/2").json()["urls"] == [link("b"), link("c")]
    tab.click("text=Split there")
    expect(tab.locator("h1")).to_have_text("Storm closes the harbour")
    assert own.get("/api/articles/2").json()["urls"] == [link("b")]
    tab.click("#toast >> text=Undo")
    tab.click("text=Split it off")
    expect(tab.locator("h1")).to_have_text("Storm closes the harbour")


def test_an_article_is_split_off_its_story_and_joined_to_it_again(tab, store, own):
    morning(store)
    story = max(own.get("/api/stories").json()["stories"], key=lambda each: len(each["articles"]))
    kept, *_, moved = story["articles"]
    tab.goto(f"{own.base_url}/articles/{kept['article_id']}")
    tab.click("text=Its story at other outlets")
    tab.select_option("select[name=article_id]", str(moved["article_id"]))
    tab.click("text=Split it off")
    expect(tab.locator(".articles li")).to_have_count(len(story["articles"]) - 1)
    tab.click("text=Join it")
    tab.fill("dialog [name=q]", moved["url"])
    tab.keyboard.press("Enter")
    tab.click("dialog button:text('Join')")
    expect(tab.locator(".articles li")).to_have_count(len(story["articles"]))


def test_a_page_without_layout_is_listed_and_has_no_boxes(tab, store, own, surveyed):
    site = ensure_site(store, HOME)
    record(store, site.id, surveyed(0, has_layout=False))
    record(store, site.id, surveyed(1, "quake bridge tram ferry roof choir", has_layout=False))
    front = own.get("/api/sites/1/front-page").json()
    assert {(each["box"], each["lead"], each["crop"]) for each in front["teasers"]} == {(None, None, None)}
    for path in ("", "articles/1/chart.svg", "sites/1/clicks", "sites/1/next", "api/articles/1", "api/sites/1/changes"):
        own.get(f"/{path}").raise_for_status()
    assert "Not known" in own.get("/articles/1").text
    tab.goto(f"{own.base_url}/sites/1?view=page")
    expect(tab.locator(".listed .story:visible")).to_have_count(6)
    expect(tab.locator(".shot, #pictures:visible")).to_have_count(0)
    tab.click("#changes .story")
    expect(tab.locator(":focus")).to_have_text(TITLES["quake"])


def test_a_hidden_story_is_not_called_gone(store, own, surveyed):
    site = ensure_site(store, HOME)
    record(store, site.id, surveyed(0))
    record(store, site.id, surveyed(1, "bridge ferry roof", hidden="tram"))
    found = [own.get(f"/api/sites/1/search?q={words}").json()[0] for words in ("tram", "orchestra")]
    assert [each["hidden"] for each in found] == [True, False]
    assert "Linked at this time, but not shown" in own.get("/sites/1?q=tram").text
    assert "still links it" in own.get(f"/articles/{found[0]['article_id']}").text


def test_what_two_layouts_swap_by_turns_is_folded_away(store, own):
    site = ensure_site(store, HOME)
    for step, stories in enumerate(["abcd", "bacd", "abcd", "bacd"]):
        record(store, site.id, page(step, stories))
    assert "2 changes that may be a test" in own.get("/sites/1").text
    assert {each["possible_test"] for each in own.get("/api/sites/1/front-page").json()["changes"]} == {True}
