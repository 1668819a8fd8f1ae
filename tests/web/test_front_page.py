"""The front page in a real browser: moving through time, sharing a view, and reading it on any screen."""

import re
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from locator.derive.recording import record
from locator.model.geometry import Box
from locator.model.results import Article, Placement
from locator.store.tracking.sites import ensure_site
from locator.web.app import create_app
from locator.web.server import Server
from tests.stored_pages import HOME, link, page, scored

TOKEN = "a-token-for-this-test"


def record_steps(store, steps):
    site = ensure_site(store, HOME)
    for step in steps:
        record(store, site.id, page(step, "ab", height=1000))


def shown_boxes(tab, selector):
    """The rectangles of the elements that a reader can see."""
    script = """all => all.filter(each => each.checkVisibility({opacityProperty: true, visibilityProperty: true}))
        .map(each => each.getBoundingClientRect()).map(({x, y, width, height}) => [x, y, width, height])"""
    return [Box(*each) for each in tab.locator(selector).evaluate_all(script)]


def dense_page():
    """A lead with a picture, over two close columns of one-line headlines, on a dark ground."""
    pixels = np.full((1200, 1366, 3), 30, np.uint8)
    placements = [Placement(Box(100, 50, 900, 250), "The lead", 1, "auto", 1, True, "https://news.example/a.jpg")]
    pixels[100:300, 100:1000] = 120
    for x in range(100, 960, 215):
        cv2.putText(pixels, "The lead's words", (x, 78), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255, 255, 255), 2)
    for number in range(20):
        box = Box(100 + 600 * (number % 2), 360 + 44 * (number // 2), 380, 24)
        cv2.putText(pixels, "One line of a headline here", (box.x, box.y + 18), 0, 0.8, (255, 255, 255), 2)
        placements.append(Placement(box, f"Story {number}", 1, "auto", number + 2, True))
    articles = tuple(Article(link(f"number-{each.rank}"), "found", (each,)) for each in placements)
    return scored(replace(page(0, "", height=1200), articles=articles, screenshot=pixels))


@pytest.mark.parametrize(
    ("start", "key", "end"),
    [("04T23:15", "ArrowRight", "01:45 UTC · Tue 5 Jan"), ("05T00:30", "ArrowLeft", "22:00 UTC · Mon 4 Jan")],
)
def test_keys_that_outrun_the_server_count_across_midnight(tab, store, own, start, key, end):
    record_steps(store, range(36, 92))
    tab.goto(f"{own.base_url}/sites/1?at=2027-01-{start}")
    tab.evaluate(
        "key => { for (const _ of Array(10)) main.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})) }",
        key,
    )
    expect(tab.locator("#moment")).to_contain_text(end)
    tab.wait_for_load_state("networkidle")
    expect(tab.locator("#moment")).to_contain_text(end)


@pytest.mark.parametrize("choice", ["two moments", "two devices", "today"])
def test_a_copied_address_shows_the_same_view_after_the_next_capture(tab, store, own, choice):
    record_steps(store, range(14))
    mobile = ensure_site(store, HOME, {"device": "mobile"})
    record(store, mobile.id, page(11, "ab", height=1000))
    tab.goto(f"{own.base_url}/sites/1")
    if choice == "today":
        tab.locator("#day").dispatch_event("change")
    else:
        tab.select_option("[name=beside]", "earlier" if choice == "two moments" else "mobile")
    tab.wait_for_url(re.compile("at="))
    times = tab.locator("#moment, #panes h2").all_inner_texts()
    record_steps(store, [14])
    record(store, mobile.id, page(14, "ab", height=1000))
    tab.goto(tab.url)
    assert tab.locator("#moment, #panes h2").all_inner_texts() == times and "11:15" in times[0]


def test_signing_in_keeps_a_shared_view_and_signing_out_ends_it(tab, store):
    record_steps(store, range(2))
    with Server(create_app(store), token=TOKEN) as server:
        addresses = []
        tab.on("request", lambda request: addresses.append(request.url))
        tab.goto(f"{server.url}/sites/1?at=2027-01-04T08:00&q=headline")
        for typed in ("a wrong one", TOKEN):
            tab.fill("[name=token]", typed)
            tab.click("text=Sign in")
        expect(tab.locator("#moment b")).to_have_text("08:00")
        expect(tab.locator("#q")).to_have_value("headline")
        assert not any(TOKEN in address for address in addresses)
        tab.click("text=Sign out")
        expect(tab.locator("[name=token]")).to_be_visible()
        assert tab.request.get(f"{server.url}/api/sites").status == 401


@pytest.mark.parametrize(("width", "query"), [(390, "view=page"), (1024, ""), (1366, ""), (1366, "beside=earlier")])
def test_ranks_and_the_lead_show_at_any_size_and_cover_no_headline(tab, store, own, width, query):
    record(store, ensure_site(store, HOME).id, dense_page())
    tab.set_viewport_size({"width": width, "height": 900})
    tab.goto(f"{own.base_url}/sites/1?{query}", wait_until="networkidle")
    expect(tab.locator(".shot.unread, .tags:not([data-form])")).to_have_count(0)
    tags, (lead, *lines) = shown_boxes(tab, "[id^=box-] .tags"), shown_boxes(tab, ".box[id^=box-]")
    lead_words = Box(lead.x, lead.y, lead.width, lead.height * 0.15)
    assert len(tags) == 21 and tab.inner_text("#box-1 .tags") == "Lead"
    assert not any(tag.overlap(words) for tag in tags for words in [lead_words, *lines])
    assert not any(one.overlap(other) for one, other in combinations(tags, 2))


def test_a_phone_gets_a_list_of_the_stories_and_all_the_changes(tab, dashboard):
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto(f"{dashboard}/sites/1")
    expect(tab.locator(".listed li").first).to_be_in_viewport()
    expect(tab.locator(".listed .rank")).to_have_text(["Lead", "2", "3", "4", "5"])
    tab.click(".views >> text=Changes")
    assert tab.locator("#side").evaluate("side => side.scrollHeight == side.clientHeight && side.clientHeight > 300")
    tab.click("#changes >> text=Headline g")
    expect(tab.locator("#box-3")).to_be_in_viewport()


def test_a_found_story_is_one_click_away_in_the_other_pane(tab, dashboard):
    tab.goto(f"{dashboard}/sites/1?beside=mobile&q=Headline+b")
    tab.click("#found-beside >> text=no. 2")
    expect(tab.locator("#other-2.sought")).to_be_focused()


def test_the_controls_keep_apart_and_the_tools_in_one_row(tab, store, own):
    record_steps(store, [-40_000])  # in another year, which makes the date longer
    ensure_site(store, "https://a-rival-with-a-long-name.example/")
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto(f"{own.base_url}/sites/1?at=2020-01-01")
    (date,), (button,) = shown_boxes(tab, "#moment span"), shown_boxes(tab, "#follow")
    assert not date.overlap(button)
    tab.set_viewport_size({"width": 1024, "height": 800})
    assert len({round(box.y) for box in shown_boxes(tab, "#q, .views")}) == 1


def test_the_sliders_labels_have_a_time_and_keep_apart(tab, store, own):
    record_steps(store, [-40_000, -39_990, -39_980, 0])
    tab.set_viewport_size({"width": 360, "height": 800})
    tab.goto(f"{own.base_url}/sites/1")
    expect(tab.locator(".scale span")).to_have_text([re.compile(r"\d\d:\d\d$")] * 4)
    labels = shown_boxes(tab, ".scale span")
    assert len(labels) >= 2 and not any(one.overlap(other) for one, other in combinations(labels, 2))


def test_the_boxes_come_before_the_changes_for_the_keyboard(tab, dashboard):
    tab.goto(f"{dashboard}/sites/1")
    tab.focus(".views [value=stories]")
    tab.keyboard.press("Tab")
    expect(tab.get_by_text("Skip to the changes")).to_be_focused()
    tab.keyboard.press("Tab")
    expect(tab.locator("#box-1")).to_be_focused()


@pytest.mark.parametrize("width", [390, 1366])
def test_what_to_move_next_leads_to_its_box(tab, store, own, width):
    site = ensure_site(store, HOME)
    for step, lead in enumerate("aabbccddee" + "ffffff"):
        record(store, site.id, page(step, [lead, "z"], height=700))
    tab.set_viewport_size({"width": width, "height": 800})
    tab.goto(f"{own.base_url}/sites/1")
    if width == 390:
        tab.click("text=To move")
    expect(tab.locator("#next li").first).to_contain_text(
        re.compile("Headline f.*usually stands.*for 1 h 15 min", re.S)
    )
    tab.click("#next >> text=Headline f")
    expect(tab.locator("#box-1")).to_be_focused()
    tab.keyboard.press("ArrowLeft")
    expect(tab.locator("[data-next], #next:not([hidden])")).to_have_count(0)  # it is about now
    first, *_ = own.get("/api/sites/1/advice").json()
    tab.goto(f"{own.base_url}{first['view']}")
    expect(tab.locator(":focus")).to_contain_text("Headline f")
