import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from locator.model.geometry import Box
from locator.ocr.engines.pieces import pieces
from locator.ocr.layout.ink import Look
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.layout.picture_boxes import find_pictures
from locator.ocr.links.assignment import best_assignment
from locator.text.words import letter_positions, letters
from tests.screenshots import photo

sides = st.integers(1, 300)
boxes = st.builds(Box, st.integers(-50, 500), st.integers(-50, 500), sides, sides)


@given(st.lists(boxes, max_size=20), boxes)
def test_the_index_finds_just_the_boxes_that_touch(listed, box):
    assert BoxIndex(listed).near(box) == [position for position, each in enumerate(listed) if each.gap(box) == 0]


@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.floats(0.1, 5)))
def test_an_assignment_uses_nothing_twice_and_is_no_worse_than_greed(worth):
    pairs, greedy = best_assignment(worth), []
    for row, column in sorted(worth, key=worth.get, reverse=True):
        if all(row != a and column != b for a, b in greedy):
            greedy.append((row, column))
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
    assert sum(map(worth.get, pairs)) >= sum(map(worth.get, greedy)) - 1e-3


@given(st.text())
def test_every_letter_has_its_position(text):
    assert len(letter_positions(text)) == len(letters(text))


def test_pictures_are_found_on_any_paper_and_across_bands():
    planted = [Box(40, 30, 300, 200), Box(350, 30, 120, 90), Box(100, 900, 400, 260)]
    for paper in (255, 20):
        page = np.full((1300, 600, 3), paper, np.uint8)
        for seed, box in enumerate(planted):
            page[box.slices] = photo(seed, box.width, box.height)
        found = find_pictures(page, [])
        assert len(found) == 3 and all(each.iou(box) > 0.93 for each, box in zip(found, planted, strict=True))


def test_a_line_of_one_pixel_parts_two_pictures():
    for y in (200, 201):
        page = np.full((500, 400, 3), 255, np.uint8)
        page[40:400, 40:340] = photo(1, 300, 360) // 8
        page[y, :] = 255
        assert len(find_pictures(page, [])) == 2


def text_at(box, paper, plain):
    return Look(box, box.bottom, box.height, 0.5, 2, (255, 255, 255), paper, plain, False)


def test_a_picture_that_is_shaded_behind_its_headline_stays_whole():
    page = np.full((400, 400, 3), 255, np.uint8)
    page[40:300, 40:340] = np.linspace(200, 0, 260)[:, None, None]
    (found,) = find_pictures(page, [text_at(Box(60, 230, 200, 14), (48, 48, 48), plain=1)])
    assert found.iou(Box(40, 40, 300, 260)) > 0.95


def test_a_photo_that_was_taken_for_text_is_still_a_picture():
    page = np.full((400, 400, 3), 255, np.uint8)
    page[40:240, 40:340] = photo(1, 300, 200)
    assert len(find_pictures(page, [text_at(Box(50, 45, 280, 160), (90, 90, 90), plain=0.1)])) == 1


@given(st.lists(st.tuples(st.integers(5, 600), st.integers(70, 2370), st.floats(0.4, 2)), max_size=8))
def test_the_pieces_that_are_searched_for_text_hold_its_ink(words):
    """A cut may pass through a long bar of a large letter, which the detector does without."""
    page = np.full((2400, 1000, 3), 255, np.uint8)
    for x, y, scale in words:
        cv2.putText(page, "HILL top", (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0))
    ink = np.count_nonzero(page < 128)
    for part, window in pieces(page.copy()):
        assert window.intersection(part) == part
        page[part.slices] = 255
    assert np.count_nonzero(page < 128) <= 0.02 * ink
