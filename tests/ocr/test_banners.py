import cv2
import numpy as np
import pytest

from locator.ocr.layout.banners import find_banners


def page_with(*areas):
    page = np.full((900, 1366, 3), 246, np.uint8)
    for x, y, width, height in areas:
        page[y : y + height, x : x + width] = (90, 40, 20)
    return cv2.imdecode(cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, 60])[1], cv2.IMREAD_COLOR)


@pytest.mark.parametrize("area", [(198, 91, 970, 250), (319, 0, 728, 90), (198, 810, 970, 90)])
def test_a_solid_rectangle_of_a_standard_size_is_a_banner(area):
    assert find_banners(page_with(area, (100, 400, 600, 300))) == [pytest.approx(area, abs=4)]


@pytest.mark.parametrize(
    "areas",
    [
        [(198, 91, 970, 400)],  # a lead story's picture
        [(198, 91, 970, 250), (1200, 91, 100, 250)],  # a column stands beside it
        [(198, 91, 300, 250), (868, 91, 300, 250)],  # two pictures with text between them
        [],
    ],
)
def test_other_shapes_are_no_banners(areas):
    assert find_banners(page_with(*areas)) == []


def test_a_phone_is_too_narrow_for_a_banner():
    assert find_banners(page_with()[:, :30]) == []
