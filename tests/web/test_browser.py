"""The dashboard in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from locator.derive.recording import record
from locator.store.tracking.sites import ensure_site
from tests.stored_pages import HOME, link, page

PATHS = ["/", "/sites/1", "/sites/1?beside=mobile&view=page", "/sites/1?beside=earlier&q=cafe", "/sites/1/clicks"]
PATHS += ["/sites/2/clicks", "/sites/1/health", "/sites/1/settings", "/alerts", "/sites/1/corrections"]
PATHS += ["/sites/1?correct=true", "/articles/1"]


def test_every_page_fits_loads_only_our_files_and_keeps_text_as_text(tab, dashboard):
    answers, complaints = [], []
    tab.on("response", lambda answer: answers.append((answer.url.startswith(dashboard), answer.ok)))
    tab.on("console", lambda message: complaints.append(message.text))
    for path in PATHS:
        tab.goto(dashboard + path)
        for width in (360, 1024):
            tab.set_viewport_size({"width": width, "height": 800})
            tab.evaluate("new Promise(requestAnimationFrame)")  # the view follows the width
            assert tab.evaluate("document.documentElement.scrollWidth") <= width, (path, width)
        assert tab.locator("img[src=x], td b, .remark b").count() == 0
    expect(tab.locator("h1")).to_have_text("Café <img src=x onerror=alert(1)>")
    assert set(answers) == {(True, True)} and complaints == []


def test_boxes_lie_on_their_teasers_and_show_what_changed(tab, dashboard):
    tab.goto(f"{dashboard}/sites/1")
    shot, box = tab.locator(".shot").bounding_box(), tab.locator("#box-1").bounding_box()
    found = [each * 1366 / shot["width"] for each in (box["x"] - shot["x"], box["y"] - shot["y"], box["width"])]
    assert found == pytest.approx([20, 100, 900], abs=1)
    for number, marks in enumerate(["Rising", "Falling.*Retitled", "New"], 1):
        expect(tab.locator(f"#box-{number}")).to_contain_text(re.compile(marks))
    tab.locator("#box-1").press("Enter")
    expect(tab.locator("h1")).to_have_text("Headline b")


def test_the_keyboard_the_slider_and_the_replay_move_through_the_day(tab, dashboard):
    tab.goto(f"{dashboard}/sites/1")
    clock = tab.locator("#moment b")
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.press("ArrowLeft")
    expect(clock).to_have_text("08:45")
    tab.locator("#at").press("Home")
    expect(clock).to_have_text("08:00")
    expect(tab.locator("#at")).to_be_focused()
    tab.locator("#at").press("ArrowRight")
    expect(tab.locator("#at")).to_have_attribute("aria-valuetext", re.compile("08:15 UTC"))
    tab.reload()
    expect(clock).to_have_text("08:15")
    tab.locator("#at").click(position={"x": tab.locator("#at").bounding_box()["width"] * 0.6, "y": 15})
    expect(clock).to_have_text("08:45")
    tab.click("#play")
    expect(clock).to_have_text("11:00")
    expect(tab.locator("#play")).to_have_attribute("aria-pressed", "false")
    tab.click("#follow")
    expect(tab.locator("#latest span")).to_have_text("Latest")


def test_two_moments_and_two_devices(tab, dashboard):
    tab.goto(f"{dashboard}/sites/1")
    tab.select_option("[name=beside]", "mobile")
    expect(tab.locator("#panes h2")).to_have_text([re.compile("Desktop.*11:00"), re.compile("Mobile.*11:00")])
    tab.wait_for_load_state()
    tab.select_option("[name=beside]", "earlier")
    tab.wait_for_url(re.compile("earlier"))
    tab.locator("#against").press("ArrowRight")
    expect(tab.locator("#panes h2")).to_have_text([re.compile("08:15"), re.compile("11:00")])


@pytest.mark.parametrize("typed", [f"{link('f')}?utm_source=chat", "headline F"])
def test_a_search_jumps_to_the_box(tab, dashboard, typed):
    tab.goto(f"{dashboard}/sites/1")
    tab.keyboard.press("/")
    tab.keyboard.insert_text(typed)
    tab.keyboard.press("Enter")
    expect(tab.locator("#box-5")).to_be_focused()
    expect(tab.locator("#box-5")).to_be_in_viewport()


def test_clicks_show_heat_and_advice(tab, dashboard):
    tab.goto(f"{dashboard}/sites/1/clicks")
    expect(tab.locator("#box-1")).to_contain_text("400 clicks")
    expect(tab.locator("#demote")).to_contain_text("Headline c")
    tab.locator("#promote").get_by_text("Headline e").click()
    expect(tab.locator("#box-5")).to_be_in_viewport()


def test_a_page_left_open_follows_the_tracker_and_says_when_it_cannot(tab, store, own):
    site = ensure_site(store, HOME)
    tab.clock.install()
    tab.goto(str(own.base_url.join("/sites/1")))
    expect(tab.locator("h1")).to_have_text("No capture yet")
    record(store, site.id, page(0, "ab"))
    with tab.expect_navigation():
        tab.clock.fast_forward(30_000)
    tab.focus("#box-1")
    record(store, site.id, page(1, "ba"))
    tab.clock.fast_forward(30_000)
    expect(tab.locator("#moment b")).to_have_text("08:15")
    expect(tab.locator("#box-2")).to_be_focused()  # the focus stays with the story
    tab.context.set_offline(True)
    tab.clock.fast_forward(30_000)
    expect(tab.locator("#offline")).to_be_visible()


def test_the_documented_script_posts_a_click(tab, store, own, site):
    tracked = ensure_site(store, f"{site.url}/")
    story = site.add("/news/the-story-of-a", "The story")
    record(store, tracked.id, page(0, [story]))
    tab.goto(str(own.base_url.join("/sites/1/clicks")))
    tab.click("text=Turn live clicks on")
    script = tab.inner_text("#snippet").strip()
    assert script in (Path(__file__).parents[2] / "docs/clicks.md").read_text()
    script = script.replace("/locate-click", str(own.base_url.join("/collect/1")))
    reader = tab.context.browser.new_page(user_agent="Mozilla/5.0")
    reader.goto(site.add("/", f'{script}<a href="{story}" onclick="return false"><b>Read</b></a>'))
    with reader.expect_response(re.compile("/collect/")) as posted:
        reader.click("b")
    assert posted.value.status == 204
    assert own.get("/api/articles/1").json()["clicks"]["total"] == 1
