"""A screenshot that the user brings: an image file, or an array."""

import hashlib
import os
from collections.abc import Hashable
from pathlib import Path

import cv2
import numpy as np

from locator.errors import InputError
from locator.inputs import MAX_IMAGE_PIXELS, Location, on_paper, read_image
from locator.model.image import Image

type GivenScreenshot = Location | Image
_CHANNELS = [(), (1,), (3,), (4,)]  # the shapes that a pixel may have


def pixels_of(screenshot: GivenScreenshot) -> Image:
    """The screenshot as a BGR array of our own, which nobody can write to."""
    if isinstance(screenshot, str | os.PathLike):
        image = read_image(screenshot)
    elif _checked(screenshot).shape[2:] == (4,):
        image = on_paper(screenshot)
    elif screenshot.shape[2:] != (3,):
        image = np.asarray(cv2.cvtColor(screenshot, cv2.COLOR_GRAY2BGR), np.uint8)
    else:
        image = screenshot.copy()
    image.flags.writeable = False
    return image


def version_of(screenshot: GivenScreenshot) -> Hashable:
    """A value that changes when the file or the array does."""
    if not isinstance(screenshot, str | os.PathLike):
        return _checked(screenshot).shape, hashlib.sha256(np.ascontiguousarray(screenshot).data).digest()
    try:
        return os.fspath(screenshot), Path(screenshot).stat().st_mtime_ns
    except OSError as error:
        raise InputError(f"{screenshot}: {error.strerror}") from error


def _checked(array: Image) -> Image:
    is_image = isinstance(array, np.ndarray) and array.ndim >= 2 and array.shape[2:] in _CHANNELS
    if not is_image or array.dtype != np.uint8 or not array.size:
        raise InputError("a screenshot is a file's path, or a uint8 array of height x width x 3 (BGR), x 4, or grey")
    if array.shape[0] * array.shape[1] > MAX_IMAGE_PIXELS:
        raise InputError(f"the screenshot is over the limit of {MAX_IMAGE_PIXELS // 10**6} million pixels")
    return array
