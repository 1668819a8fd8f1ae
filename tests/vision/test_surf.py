import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from locator.vision import descriptors

CENTRE = np.array([[20, 20]], np.int32)
images = st.integers(0, 2**32 - 1).map(lambda seed: np.random.default_rng(seed).integers(0, 100, (40, 40), np.uint8))


def cells(image):
    """Rows x columns x (dx, dy, |dx|, |dy|)."""
    return descriptors.surf(np.ascontiguousarray(image), CENTRE).reshape(4, 4, 4)


def test_a_flat_window_gives_zeros():
    assert not cells(np.full((40, 40), 77, np.uint8)).any()


def test_a_ramp_to_the_right_has_only_dx():
    values = cells(np.tile(np.arange(40, dtype=np.uint8), (40, 1)))
    assert (values[..., 0] > 0).all() and not values[..., [1, 3]].any()


@given(images)
def test_it_equals_the_sums_written_out(image):
    expected, pixels = np.zeros((4, 4, 4)), image.astype(float)
    for row, column in np.ndindex(20, 20):
        (a, b), (c, d) = pixels[10 + row : 12 + row, 10 + column : 12 + column]
        dx, dy = b + d - a - c, c + d - a - b
        weight = np.exp(-((row - 9.5) ** 2 + (column - 9.5) ** 2) / (2 * descriptors.SURF_SIGMA**2))
        expected[row // 5, column // 5] += weight * np.array([dx, dy, abs(dx), abs(dy)])
    assert np.allclose(cells(image), expected / np.linalg.norm(expected), atol=1e-5)


@given(images, st.integers(0, 50))
def test_brightness_and_contrast_do_not_matter(image, light):
    assert np.allclose(cells(2 * image + light), cells(image), atol=1e-5)


@given(images, st.integers(0, 30), st.integers(0, 30))
def test_it_moves_with_the_image(image, dx, dy):
    moved = np.pad(image, ((dy, 0), (dx, 0)))
    assert np.allclose(descriptors.surf(moved, CENTRE + np.array([dx, dy])).ravel(), cells(image).ravel(), atol=1e-5)


@given(images)
def test_transposing_swaps_dx_and_dy(image):
    assert np.allclose(cells(image.T), cells(image).transpose(1, 0, 2)[..., [1, 0, 3, 2]], atol=1e-5)


def test_a_page_that_overflows_the_integral_image_is_described_alike():
    image = np.random.default_rng(0).integers(0, 256, (40, 40), np.uint8)
    page = np.pad(image, ((7000, 0), (1300, 0)), constant_values=255)
    assert np.allclose(descriptors.surf(page, CENTRE + np.array([1300, 7000])).ravel(), cells(image).ravel(), atol=1e-5)
