"""Marks show each box, and their labels cover no text."""

from dataclasses import replace
from datetime import UTC, datetime

import cv2
import numpy as np
import pytest

from locator import Article, Box, InputError, Placement, Result
from locator.model.marking import BLUE, RED, draw_marks, teaser_mark


def write(image, text, x, y):
    """Write a line, and return its box."""
    layer = np.zeros(image.shape[:2], np.uint8)
    cv2.putText(layer, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, 255)
    image[layer > 127] = 0
    return Box(*cv2.boundingRect(layer))


def label_pixels(image, colour=RED):
    """Where the image is filled with the colour, and not just crossed by a line."""
    return cv2.morphologyEx((image == colour).all(axis=2).astype(np.uint8), cv2.MORPH_OPEN, np.ones((6, 2))) > 0


def test_labels_in_a_dense_list_cover_no_text():
    page = np.full((260, 600, 3), 255, np.uint8)
    boxes = [write(page, "Ferry returns to the islands"[: 18 + row], 60, 20 + 20 * row) for row in range(11)]
    for row, box in enumerate(boxes):
        write(page, "12:30 by a staff reporter", box.right + 8, 20 + 20 * row)
    marked = draw_marks(page, [teaser_mark(box, rank, 10, False) for rank, box in enumerate(boxes, 1)])
    assert (marked[page[..., 0] == 0] == 0).all()
    assert all(label_pixels(marked)[box.grown(60, 0).slices].any() for box in boxes)


def test_a_label_keeps_clear_of_a_kicker_and_the_lead_has_its_own_colour():
    page = np.full((200, 500, 3), 255, np.uint8)
    write(page, "Transport and travel", 50, 45)
    marked = draw_marks(page, [teaser_mark(Box(50, 54, 300, 100), 1, 40, True)])
    assert (marked[page[..., 0] == 0] == 0).all()
    assert label_pixels(marked, BLUE).sum() > label_pixels(draw_marks(page, []), BLUE).sum() == 0


def test_with_no_blank_ground_a_label_stands_on_the_picture_or_nowhere():
    noise = np.random.default_rng(0).integers(0, 256, (200, 400, 3), np.uint8)
    box, picture = Box(50, 20, 300, 160), Box(50, 20, 300, 100)
    inside = box.grown(-2, -2).slices
    assert np.array_equal(draw_marks(noise, [teaser_mark(box, 1, 9, False)])[inside], noise[inside])
    assert label_pixels(draw_marks(noise, [teaser_mark(box, 1, 9, False, picture)]))[picture.grown(-1, -1).slices].any()


@pytest.fixture
def result():
    placements = [Placement(Box(40, y, 200, 80), "Ferry", 1, "auto", rank, y < 300) for rank, y in [(1, 60), (2, 700)]]
    articles = (Article("/a", "found", tuple(placements)),)
    blank = np.full((2000, 400, 3), 255, np.uint8)
    return Result("https://post.example/", datetime(2027, 1, 4, tzinfo=UTC), 400, 2000, 300, articles, blank)


def test_a_result_annotates_its_first_screens(result, tmp_path):
    assert len(result.annotate()) == len(result.annotate(screens=float("inf"))) == 2000
    assert np.array_equal(result.annotate(tmp_path / "top.png", screens=2), cv2.imread(str(tmp_path / "top.png")))
    assert len(result.annotate(screens=2)) == 600 and (result.screenshot == 255).all()
    with pytest.raises(InputError, match="above 0"):
        result.annotate(screens=float("nan"))


def test_an_unknown_article_adds_a_note_below_the_page(result):
    unknown = replace(result, articles=(Article("/a", "unknown", reason="the page was cut"),))
    assert label_pixels(unknown.annotate()[2000:]).any()


def test_a_notebook_gets_the_top_of_the_marked_page(result):
    shown = cv2.imdecode(np.frombuffer(result._repr_jpeg_(), np.uint8), cv2.IMREAD_COLOR)
    assert shown.shape == (1500, 400, 3) and shown.std() > 0
