"""A capture is plain data: saved and loaded, it gives the same teasers with no browser."""

import json

import numpy as np
import pytest

from locator import Homepage, InputError
from locator.model.capture import Capture
from locator.teasers.catalogue import read_teasers
from tests.pages import OTHER_TITLES, OTHERS, STORY, TITLE, card, page

COVERED = f"<div style='position:relative'>{card()}<div style='position:absolute;inset:0;background:#fff'></div></div>"


def test_a_saved_capture_gives_the_same_teasers_and_result(locator, site, tmp_path):
    framed = site.add("/framed", page(card("/2027/01/02/harbour-wall-is-mended", "Harbour wall is mended at last", 7)))
    home = site.add("/", page(f"{OTHERS}{COVERED}<iframe src='{framed}' width=900 height=400></iframe>"))
    with locator.open(home) as homepage:
        capture, result = homepage.capture, homepage.locate(method="dom")
    capture.save(tmp_path / "home.zip")
    loaded = Capture.load(tmp_path / "home.zip")
    assert loaded == capture and np.array_equal(loaded.screenshot, capture.screenshot)
    catalogue = read_teasers(loaded)
    assert [teaser.headline for teaser in catalogue.news] == [*OTHER_TITLES, TITLE, "Harbour wall is mended at last"]
    assert [teaser.headline for teaser in catalogue.covered] == [TITLE]
    assert Homepage(loaded).locate(method="dom") == result


def test_a_capture_of_the_first_version_opens_with_its_partial(captured):
    facts = json.loads(json.dumps(captured(page(OTHERS + COVERED)).to_dict()))
    del facts["faults"], facts["has_layout"]
    old = Capture.from_dict(facts | {"version": 1, "partial": "its data failed", "suspects": [], "has_hole": False})
    assert (old.partial, old.faults.remark, old.has_layout) == ("its data failed", "its data failed", True)


def test_rules_run_on_a_saved_survey(read):
    assert read(page(OTHERS + COVERED), STORY)[0].status == "hidden"


def test_a_search_by_pixels_needs_the_browser(captured):
    with pytest.raises(InputError, match="method dom"):
        Homepage(captured(page(OTHERS + COVERED))).locate()


def test_another_file_is_refused(tmp_path):
    (tmp_path / "page.html").write_text("<p>Not a capture")
    with pytest.raises(InputError, match="not a saved Capture"):
        Capture.load(tmp_path / "page.html")
