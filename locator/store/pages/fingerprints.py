"""A picture as one number, which stays nearly the same when the picture is resized or compressed.

The low 48 bits are a perceptual hash: the signs of the picture's coarsest waves, by the discrete cosine transform.
The 15 bits above them are its mean colour, which tells graphics of one design apart.
"""

from typing import TYPE_CHECKING

from locator.model.geometry import Box

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SIDE = 32  # pixels of the thumbnail that is hashed; smaller pictures are icons
WAVES = 7  # in each direction
SHAPE_BITS = WAVES * WAVES - 1  # the first wave is the mean brightness
COLOUR_BITS = 5  # for each channel
BLANK = 4  # a picture whose brightness varies less than this has not loaded
NEAR = 6  # bits that may differ. Two random shapes come this close once in 20 million.


def fingerprint(screenshot: NDArray[np.uint8], box: Box) -> int | None:
    """Of the picture inside `box`. None when it is tiny, blank, or outside the screenshot."""
    import numpy as np
    from PIL import Image

    left, top, right, bottom = (max(0, round(edge)) for edge in box.edges)
    pixels = screenshot[top:bottom, left:right]
    if min(pixels.shape[:2]) < SIDE:
        return None
    thumbnail = np.asarray(Image.fromarray(pixels).resize((SIDE, SIDE), Image.Resampling.BOX), np.float64)
    brightness = thumbnail.mean(axis=2)
    if brightness.std() < BLANK:
        return None
    cosines = np.cos(np.pi / SIDE * np.outer(np.arange(WAVES), np.arange(SIDE) + 0.5))
    waves = (cosines @ brightness @ cosines.T).ravel()[1:]
    number = 0
    for channel in thumbnail.mean(axis=(0, 1)):
        number = number << COLOUR_BITS | int(channel) >> (8 - COLOUR_BITS)
    for is_strong in waves > np.median(waves):
        number = number << 1 | int(is_strong)
    return number


def same_picture(one: int | None, other: int | None) -> bool:
    """Whether two fingerprints are of one picture. A missing fingerprint matches nothing.

    >>> same_picture(0b1011, 0b1001), same_picture(0, 0xFFFF), same_picture(None, None)
    (True, False, False)
    """
    if one is None or other is None:
        return False
    if ((one ^ other) % (1 << SHAPE_BITS)).bit_count() > NEAR:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_colour(one), _colour(other), strict=True))


def _colour(number: int) -> list[int]:
    return [(number >> (SHAPE_BITS + channel * COLOUR_BITS)) % (1 << COLOUR_BITS) for channel in range(3)]
