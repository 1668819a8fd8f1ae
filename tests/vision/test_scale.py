import cv2
import pytest

from locator.vision.scale import estimate_scale
from tests.vision.planted import blank, crowded

PAGE, PLANTED = crowded(10)
HEADLINES = [patch for patch, _ in PLANTED]


def resized(scale):
    return cv2.resize(PAGE, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def test_with_nothing_to_go_by_the_guess_stands():
    assert estimate_scale(blank(), 1.3, HEADLINES, list) == 1.3
    assert estimate_scale(PAGE, 1.3, [None], list) == 1.3


def test_a_right_guess_is_kept_exactly_and_needs_no_pictures():
    assert estimate_scale(resized(0.71), 0.71, HEADLINES, pytest.fail) == 0.71


@pytest.mark.parametrize(("scale", "guess"), [(0.5, 0.7), (0.83, 1.17), (1, 1.011), (1.37, 1), (3, 2.2)])
def test_a_wrong_guess_is_put_right(scale, guess):
    assert estimate_scale(resized(scale), guess, HEADLINES, list) == pytest.approx(scale, rel=0.002)
