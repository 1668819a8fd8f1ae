import io
from dataclasses import replace
from datetime import timedelta

import numpy as np
import PIL.Image
import pytest

from locator import InputError
from locator.derive.recording import record as record_on
from locator.model.marking import BLUE
from locator.reports.pictures import film, stills
from locator.store.pages import retention
from locator.store.tracking.sites import ensure_site
from tests.rival_pages import OURS, morning, show
from tests.stored_pages import HOME, at, link, page

GREEN = 0, 200, 0


def drawn(step, stories, **options):
    """A page on which the story a is green."""
    result = page(step, stories, **options)
    pixels = np.full((result.height, 1366, 3), 255, np.uint8)
    for article in result.articles:
        pixels[article.placements[0].box.slices] = GREEN if article.url == link("a") else 150
    return replace(result, screenshot=pixels)


def extent(frame, colour):
    """The left, top, right and bottom of the pixels of a colour."""
    rows, columns = np.nonzero(np.abs(frame.astype(int) - colour).max(axis=2) < 12)
    return (columns.min(), rows.min(), columns.max(), rows.max()) if len(rows) else None


@pytest.fixture
def captions(monkeypatch):
    """The lines of all the captions that are drawn."""
    lines, caption = [], stills.caption
    for module in (stills, film):
        monkeypatch.setattr(module, "caption", lambda width, *text: lines.append(text) or caption(width, *text))
    return lines


def test_a_stored_page_is_drawn_whole_with_its_lead_or_a_story_in_blue(store, record):
    record(drawn(0, "abc"), drawn(1, "bcdefgha"))
    for options in (
        {"at": at(0)},
        {"story": link("a")},
        {"story": "headline A", "at": "2027-01-04T09:15", "timezone": "Europe/Berlin"},
    ):
        [frame] = store.picture(HOME, **options).frames
        assert frame.shape[0] > 3000 and extent(frame, BLUE) == pytest.approx(extent(frame, GREEN), abs=25)
    assert 900 < len(store.picture(HOME, screens=1).frames[0]) < 1000


def test_a_page_whose_screenshot_is_gone_keeps_its_boxes_and_says_so(store, record, captions):
    record(drawn(0, "ab"))
    store.set_setting("keep_days", "1")
    retention.tidy(store, at(0) + timedelta(days=3))
    [frame] = store.picture(HOME).frames
    assert extent(frame, BLUE) and not extent(frame, GREEN) and "no longer kept" in captions[0][1]


def test_a_sheet_of_hours_has_the_first_whole_capture_of_each(store, record, captions):
    record(drawn(0, "ab"), drawn(1, "ab"), replace(drawn(4, "b"), partial="cut off"), drawn(5, "ba"), drawn(9, "b"))
    store.contact_sheet(HOME, story=link("a"))
    assert [(title, time[-9:]) for title, time in captions[:-1]] == [
        ("news.example   Story: Lead", "08:00 UTC"),
        ("news.example   Story: No. 2", "09:15 UTC"),
        ("news.example   Story: not seen", "10:15 UTC"),
    ]


def test_a_sheet_of_outlets_has_each_homepage_once_and_none_from_another_time(store, record, captions):
    record(drawn(0, "ab"))
    for url, device, step in ((HOME, "mobile", 0), ("rival.example", "mobile", 1), ("old.example", "desktop", -500)):
        record_on(store, ensure_site(store, url, {"device": device}).id, drawn(step, "ab"))
    store.contact_sheet(at=at(0))
    assert [title for title, _ in captions] == ["news.example", "rival.example (mobile)", "Front pages"]
    with pytest.raises(InputError, match="one site over a period"):
        store.contact_sheet(since=at(0))


def test_a_sheet_marks_the_story_of_a_url_on_every_outlet_that_has_it(store, captions):
    morning(store)
    store.contact_sheet(story=f"{OURS}news/the-story-of-storm")
    assert [title.split("Story: ")[1] for title, _ in captions[:-1]] == ["Lead", "Lead", "not seen"]


def test_words_in_a_headline_choose_the_film_before_those_in_a_summary(store, captions):
    def summed_up(result):
        lead, other = result.articles
        placement = replace(other.placements[0], summary="Exporters fear the storm.")
        return replace(result, articles=(lead, replace(other, placements=(placement,))))

    show(store, OURS, 0, ["storm", "bank"], change=summed_up)
    store.film("storm")
    assert captions[0][0] == "The lead"


def test_a_film_follows_its_story_down_the_page_and_off_it(store, record, captions):
    record(
        drawn(0, "b"), drawn(1, "ab"), drawn(2, "bcdefgha"), replace(drawn(3, "b"), partial="cut off"), drawn(4, "b")
    )
    frames = store.film(link("a"), since="2027-01-04").frames
    assert [bool(extent(frame, GREEN)) for frame in frames] == [False, True, True, False, False]
    assert [title for title, _ in captions] == [
        "Not on the page",
        "The lead",
        "No. 8, 2 screens down",
        "Not seen in this capture (a partial capture)",
        "Not on the page",
    ]


def test_the_commands_write_each_kind_of_picture(track, record, tmp_path):
    record(drawn(0, "ab"), drawn(4, "ba"))
    track("picture", "news.example", "-o", tmp_path / "page.png", "--screens", "1")
    track("sheet", "news.example", "-o", tmp_path / "new" / "sheet.JPG", "--day", "2027-01-04")
    for name in ("film.gif", "film.webp"):
        track("film", link("a"), "-o", tmp_path / name)
        assert PIL.Image.open(io.BytesIO((tmp_path / name).read_bytes())).n_frames == 2
    assert [PIL.Image.open(tmp_path / name).format for name in ("page.png", "new/sheet.JPG")] == ["PNG", "JPEG"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["picture", "1", "-o", "page.gif"], "must end in .png"),
        (["film", "headline", "-o", "film.gif"], "several stories match"),
        (["film", link("z"), "-o", "film.gif"], "no capture shows"),
        (["film", link("a"), "-o", "film.gif", "--day", "2027-01-09"], "no capture in that period"),
        (["sheet", "-o", "sheet.png", "--at", "2026-01-01"], "no capture within a day"),
    ],
)
def test_a_picture_that_cannot_be_drawn_gets_one_line(track, record, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    record(drawn(0, "ab"))
    assert message in track(*arguments, code=2).err and not (tmp_path / arguments[arguments.index("-o") + 1]).exists()
