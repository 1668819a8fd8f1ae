"""The labelling page, in a real browser."""

import json
from dataclasses import replace

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from locator.evaluation.formats import coco
from locator.evaluation.labelling import Workspace
from locator.evaluation.labels import Label, LabelSet
from locator.model.geometry import Box
from locator.web.labelling import create_app
from locator.web.server import Server

URL = "https://paper.example/news/story-number-"
PROPOSALS = tuple(
    Label(f"{URL}{number}", Box(100, top, 200, 80), "proposed", f"<b>Story</b> {number}", id=number)
    for number, top in enumerate((100, 300, 2500), 1)
)
LINK = {"url": f"{URL}9", "text": "Overlooked", "box": {"x": 600, "y": 120, "width": 180, "height": 40}}


def new_workspace(folder):
    folder.mkdir()
    workspace = Workspace(folder)
    Image.new("RGB", (1366, 3000), "white").save(workspace.screenshot)
    workspace.file.write_text(json.dumps(coco.write(LabelSet(PROPOSALS, image="screenshot.png", size=(1366, 3000)))))
    (folder / "links.json").write_text(json.dumps([LINK]))
    return workspace


@pytest.fixture
def workspace(tmp_path):
    return new_workspace(tmp_path / "paper")


@pytest.fixture
def server(workspace):
    with Server(create_app(workspace)) as server:
        yield server


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 340 + 32 + 683, "height": 800}) as context:  # half size
        errors = []
        context.on("weberror", errors.append)
        yield context
        assert not errors


def opened(context, server):
    page = context.new_page()
    page.goto(server.url)
    expect(page.locator("#saved")).to_have_text("All changes saved")
    return page


@pytest.fixture
def page(context, server):
    return opened(context, server)


def saved(page, workspace):
    expect(page.locator("#saved")).to_have_text("All changes saved")
    return [replace(label, entry="") for label in workspace.read().labels]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def drag(page, start, end):
    """Between two points of the screenshot."""
    sheet = page.locator("#sheet").bounding_box()
    for (x, y), action in ((start, page.mouse.down), (end, page.mouse.up)):
        page.mouse.move(sheet["x"] + x * sheet["width"] / 1366, sheet["y"] + y * sheet["width"] / 1366, steps=2)
        action()


def test_proposals_are_shown_as_text_and_confirmed_one_by_one(page, workspace):
    expect(page.locator("#list li").first).to_have_text("<b>Story</b> 1")
    press(page, "Enter", "n", "Enter")
    assert [label.state for label in saved(page, workspace)] == ["confirmed", "proposed", "confirmed"]
    expect(page.locator("#count")).to_have_text("2 of 3 confirmed")
    expect(page.get_by_label("Article URL")).to_have_value(f"{URL}2")


def test_a_key_held_down_confirms_one_box(page, workspace):
    for _ in range(3):
        page.keyboard.down("Enter")
    assert [label.state for label in saved(page, workspace)] == ["confirmed", "proposed", "proposed"]


def test_only_what_is_on_screen_is_confirmed_at_once(page, workspace):
    page.get_by_role("button", name="Confirm all on screen").click()
    assert [label.state for label in saved(page, workspace)] == ["confirmed", "confirmed", "proposed"]


def test_the_mouse_moves_resizes_adds_and_deletes(page, workspace):
    drag(page, (200, 140), (240, 160))
    drag(page, (340, 200), (400, 240))
    drag(page, (590, 110), (800, 170))
    page.locator("#list li", has_text="Story</b> 2").click()
    page.get_by_role("button", name="Delete").click()
    first, third, added = saved(page, workspace)
    assert (first, third) == (replace(PROPOSALS[0], box=Box(140, 120, 260, 120)), PROPOSALS[2])
    assert (added.url, added.box, added.state) == (LINK["url"], Box(590, 110, 210, 60), "confirmed")


def test_the_keyboard_moves_resizes_adds_and_deletes(page, workspace):
    press(page, "ArrowRight", "Alt+ArrowDown", "Shift+ArrowLeft", "Shift+Alt+ArrowDown", "n", "Delete", "a", "e")
    page.keyboard.type(f"{URL}7")
    press(page, "Enter")
    first, third, added = saved(page, workspace)
    assert (first.box, third, added.url, added.state) == (Box(101, 110, 199, 90), PROPOSALS[2], f"{URL}7", "confirmed")


def test_undo_goes_back_a_gesture_at_a_time(page, workspace):
    press(page, "ArrowRight", "ArrowRight", "Delete", "u")
    assert replace(PROPOSALS[0], box=Box(102, 100, 200, 80)) in saved(page, workspace)
    press(page, "Control+z")
    assert set(saved(page, workspace)) == set(PROPOSALS)


def test_a_box_without_an_address_is_kept_but_cannot_be_confirmed(page, workspace):
    drag(page, (600, 600), (800, 700))
    page.keyboard.type("half an addr")
    press(page, "Enter")
    assert [(each.url, each.state) for each in saved(page, workspace)[3:]] == [("half an addr", "draft")]
    page.reload()
    expect(page.locator(".box.draft")).to_have_count(1)


def test_two_tabs_keep_each_others_edits(context, server, page, workspace):
    other = opened(context, server)
    press(page, "Enter")
    saved(page, workspace)
    press(other, "n", "Delete")
    assert [(label.id, label.state) for label in saved(other, workspace)] == [(1, "confirmed"), (3, "proposed")]


def test_confirming_in_a_second_tab_keeps_what_the_first_moved_and_deleted(context, server, page, workspace):
    other = opened(context, server)
    press(page, "Alt+ArrowRight", "n", "Delete")
    saved(page, workspace)
    press(other, "Shift+Enter")
    moved = replace(PROPOSALS[0], box=Box(110, 100, 200, 80), state="confirmed")
    assert saved(other, workspace) == [moved, PROPOSALS[2]]
    expect(other.locator("#list li")).to_have_count(2)
    press(other, "u")
    assert saved(other, workspace) == [replace(moved, state="proposed"), PROPOSALS[2]]


@pytest.mark.parametrize("way", ["button", "key", "button and drag"])
def test_a_url_typed_after_adding_a_box_goes_into_that_box(page, workspace, way):
    page.get_by_role("button", name="Confirm all on screen").click()
    before = saved(page, workspace)
    if way == "key":
        press(page, "a")
    else:
        page.get_by_role("button", name="Add a box").click()
    if way == "button and drag":
        x, y = saved(page, workspace)[-1].box.centre
        drag(page, (x, y), (x + 40, y))
    page.keyboard.type(f"{URL}7")
    *others, added = saved(page, workspace)
    assert (others, added.url) == (before, f"{URL}7")


def test_text_typed_outside_the_form_runs_no_shortcuts(page, workspace):
    page.keyboard.type(f"{URL}7")
    assert saved(page, workspace) == list(PROPOSALS)


def test_a_slip_in_the_form_can_be_taken_back(page, workspace):
    press(page, "Enter", "p")
    before = saved(page, workspace)
    page.get_by_label("width").focus()
    press(page, "End", "0", "Backspace")
    page.get_by_label("Article URL").fill("")
    page.keyboard.type(f"{URL}1")
    assert saved(page, workspace) == before and before[0].state == "confirmed"


def test_a_double_click_reaches_one_label(page, workspace):
    page.get_by_role("button", name="Confirm", exact=True).dblclick()
    page.get_by_role("button", name="Delete").dblclick()
    assert [(label.id, label.state) for label in saved(page, workspace)] == [(1, "confirmed"), (3, "proposed")]


def test_a_box_that_grazes_a_link_does_not_take_its_url(page, workspace):
    drag(page, (600, 150), (800, 300))
    assert [(each.url, each.state) for each in saved(page, workspace)[3:]] == [("", "draft")]


def test_edits_outlive_a_stopped_server_and_a_closed_tab_and_reach_only_their_own_page(context, workspace, tmp_path):
    with Server(create_app(workspace)) as server:
        page = opened(context, server)
    port = httpx.URL(server.url).port
    press(page, "Enter")
    expect(page.locator("#saved")).to_contain_text("not running")
    another = new_workspace(tmp_path / "another")
    with Server(create_app(another), port=port):
        expect(page.locator("#saved")).to_contain_text("serves another page")
    page.close()
    with Server(create_app(workspace), port=port) as server:
        assert saved(opened(context, server), workspace)[0].state == "confirmed"
    assert another.read().labels[0].state == "proposed"


@pytest.mark.parametrize(
    ("headers", "box"),
    [
        ({"Origin": "https://elsewhere.example"}, LINK["box"]),
        ({"Host": "elsewhere.example"}, LINK["box"]),
        ({}, {**LINK["box"], "y": 9000}),
        ({}, {**LINK["box"], "width": 0}),
    ],
)
def test_foreign_and_impossible_edits_are_refused(server, workspace, headers, box):
    before = workspace.file.read_bytes()
    label = {"url": f"{URL}1", "headline": "", "state": "confirmed", "box": box}
    edits = {"page": workspace.identity, "changes": {1: label}}
    assert httpx.patch(f"{server.url}/labels", json=edits, headers=headers, trust_env=False).is_client_error
    assert workspace.file.read_bytes() == before


def test_a_phone_opens_with_the_url_field_in_view(context, server):
    page = context.new_page()
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(server.url)
    expect(page.locator("[name=url]")).to_be_enabled()
    expect(page.locator("[name=url]")).to_be_in_viewport(ratio=1)


def test_the_lead_is_marked_with_a_key(page, workspace):
    press(page, "n", "l", "n", "l", "u")
    assert [label.lead for label in saved(page, workspace)][:3] == [False, True, False]
    expect(page.locator("#list li").nth(1)).to_contain_text("Lead: ")
