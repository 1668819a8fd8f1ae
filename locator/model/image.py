"""Images as arrays. NumPy and OpenCV are imported only when they are used."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from locator.errors import InputError
from locator.files import replacing

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

type Image = NDArray[np.uint8]  # height x width x 3, in OpenCV's order of colours (BGR)

# The formats that can be written, each with the longest side in pixels that it can hold.
LONGEST_SIDE = {".png": math.inf, ".jpg": 65_500, ".jpeg": 65_500, ".webp": 16_383}


def check_image_name(path: Path) -> None:
    """Raise InputError unless the name ends in a format that can be written."""
    if path.suffix.lower() not in LONGEST_SIDE:
        raise InputError(f"{path}: the name must end in {', '.join(LONGEST_SIDE)}")


def encode_image(image: Image, ending: str) -> bytes:
    """The content of an image file with this ending, such as `.png`."""
    import cv2

    return cv2.imencode(ending, image)[1].tobytes()


def save_image(path: Path, image: Image) -> None:
    """Write an image in the format that the name's ending gives. Missing folders are made."""
    check_image_name(path)
    if max(image.shape) > LONGEST_SIDE[path.suffix.lower()]:
        raise InputError(f"{path}: the image is too large for this format; save it as PNG")
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as stream:
        stream.write(encode_image(image, path.suffix))
