import cv2
import numpy as np
import pytest

from locator.model.geometry import Box
from locator.vision.claims import Clues
from locator.vision.comparison import filtered_headline, filtered_picture
from locator.vision.correlation import STEP, coefficients
from locator.vision.indexed import INDEXES, IndexedScreenshot
from locator.vision.patch import Patch, trim
from tests.vision.planted import blank, crowded, headline, plant

PAGE, PLANTED = crowded()
STORM = headline("Town counts the cost after the storm")
TOLERANT = [method for method in INDEXES if method != "keys"]


def places(screenshot, patch):
    found, _ = screenshot.find(filtered_headline(patch, screenshot.scale), lambda seen: seen.reads_the_same)
    return sorted((seen.x, seen.y) for seen in found)


def test_a_flat_patch_trims_to_nothing():
    assert trim(Patch(blank(), 0, 0)) is None


def test_an_icon_in_an_empty_slot_is_no_picture_to_look_for():
    icon = Patch(np.random.default_rng(0).integers(0, 256, (30, 30), np.uint8), 0, 0)
    slot = blank()
    plant(slot, icon, 400, 100)
    assert filtered_picture(icon, 1) and not filtered_picture(Patch(slot, 0, 0), 1)


def test_trimming_keeps_the_ink_and_its_offset():
    page = blank()
    plant(page, STORM, 200, 100)
    pixels, x, y, *_ = trim(Patch(page, -5, -7))
    assert pixels.size < STORM.pixels.size and (pixels < 128).sum() == (page < 128).sum()
    assert np.array_equal(pixels, page[y + 7 :, x + 5 :][: pixels.shape[0], : pixels.shape[1]])


@pytest.mark.parametrize("method", INDEXES)
@pytest.mark.parametrize("shape", [(1, 1), (5, 900), (300, 3), (300, 900)])
def test_nothing_is_found_on_a_blank_page_of_any_size(method, shape):
    assert places(IndexedScreenshot(blank(*shape), method), STORM) == []


@pytest.mark.parametrize("method", INDEXES)
def test_every_planted_headline_is_found_once_at_its_place(method):
    screenshot = IndexedScreenshot(PAGE, method)
    for patch, place in PLANTED:
        assert places(screenshot, patch) == [pytest.approx(place, abs=0.5)]
    assert places(screenshot, STORM) == []


def test_only_an_exact_copy_gets_the_full_score_without_filtering():
    page, wanted = blank(), filtered_headline(STORM, 1)
    plant(page, STORM, 200, 100)
    assert wanted.compare(page, 200, 100, 0, score_only=True)[:3] == (200, 100, 1)
    assert wanted.compare(page, 203, 100, 0, score_only=True).score < 0.5
    page[:, 300:] = 255
    assert wanted.compare(page, 200, 100, 0, score_only=True).score < 0.9


@pytest.mark.parametrize("method", TOLERANT)
def test_headlines_survive_shrinking_and_jpeg(method):
    small = cv2.resize(PAGE, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    small = cv2.imdecode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 60])[1], cv2.IMREAD_GRAYSCALE)
    screenshot = IndexedScreenshot(small, method, 0.7)
    for patch, place in PLANTED:
        assert places(screenshot, patch) == [pytest.approx(place, abs=1)]


@pytest.mark.parametrize("method", INDEXES)
def test_twins_are_both_found_and_a_near_twin_is_not(method):
    page = PAGE.copy()
    page[:200] = 255
    plant(page, STORM, 11, 10)
    plant(page, headline("Town counts the cost after the strike"), 11, 70)
    plant(page, STORM, 402, 131)
    assert np.allclose(places(IndexedScreenshot(page, method), STORM), [(11, 10), (402, 131)], atol=0.5)


def test_the_correlation_is_opencvs_normalised_coefficient():
    page = np.random.default_rng(0).integers(0, 256, (100, 150)).astype(np.float32)
    template = page[30:50, 40:100]
    expected = cv2.matchTemplate(page[::STEP, ::STEP], template[::STEP, ::STEP], cv2.TM_CCOEFF_NORMED)
    places = STEP * np.argwhere(np.ones_like(expected))[:, ::-1]
    assert np.allclose(coefficients(page, template, places), expected.ravel(), atol=0.01)


@pytest.mark.parametrize("method", TOLERANT)
def test_a_headline_of_one_word_is_found_between_others(method):
    page, word = PAGE.copy(), headline("Weather", 14)
    plant(page, word, 131, 403)
    assert places(IndexedScreenshot(page, method), word) == [pytest.approx((131, 403), abs=0.5)]


def test_a_short_headline_is_not_found_in_another_blurred_word():
    page, _ = crowded(60)
    screenshot = IndexedScreenshot(cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), "ncc", 0.5)
    word = headline("Verbali", 11)
    teaser = Clues("story", Box(0, 0, 60, 27), None, filtered_headline(word, 0.5))
    teaser.look_for_headline(screenshot)
    assert places(screenshot, word) and not teaser.headlines


@pytest.mark.parametrize("method", TOLERANT)
def test_a_headline_whose_margin_is_past_the_edge_is_found(method):
    page, pixels = PAGE.copy(), trim(STORM).pixels
    page[:60] = 255
    plant(page, Patch(pixels[:, :-3], 0, 0), 903 - pixels.shape[1], 10)
    assert len(places(IndexedScreenshot(page, method), STORM)) == 1
