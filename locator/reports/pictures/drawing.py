"""What all pictures of stored captures are made of: a part of a screenshot, and captions."""

from collections.abc import Sequence
from datetime import tzinfo

import cv2
import numpy as np

from locator.errors import InputError
from locator.history.fronts import Front
from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.pages.captures import Sighting, StoredCapture

PAPER, INK, MUTED = (240, 244, 245), (35, 31, 28), (107, 99, 93)  # BGR
FONT, TYPE_SIZE = cv2.FONT_HERSHEY_SIMPLEX, 0.55
LINE_HEIGHT, MARGIN = 22, 10  # px


def paper(width: int, height: int) -> Image:
    """An empty image."""
    return np.full((height, width, 3), PAPER, np.uint8)


def pixels_of(store: BaseStore, front: Front, area: Box, scale: float = 1) -> Image:
    """A part of the screenshot, shrunk by `scale`. It is white where the screenshot ends, or is no longer kept."""
    if not front.capture.has_layout:
        raise InputError(f"the capture of {timestamp(front.capture.captured_at)} has no layout, and so no picture")
    screenshots = store.screenshots
    kept = front.tiles if all(map(screenshots.has, front.tiles)) else []
    pixels = cv2.cvtColor(np.asarray(screenshots.crop(kept, area)), cv2.COLOR_RGB2BGR)
    return np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)


def caption(width: int, title: str, remark: str) -> Image:
    """A strip with two lines of text. A line that is too long is set smaller."""
    strip = paper(width, 2 * LINE_HEIGHT + MARGIN)
    for number, (text, colour) in enumerate([(title, INK), (remark, MUTED)], 1):
        (length, _), _ = cv2.getTextSize(text, FONT, TYPE_SIZE, 1)
        size = TYPE_SIZE * min(1, (width - MARGIN) / max(length, 1))
        cv2.putText(strip, text, (MARGIN // 2, number * LINE_HEIGHT), FONT, size, colour, 1, cv2.LINE_AA)
    return strip


def time_of(capture: StoredCapture, zone: tzinfo) -> str:
    """When a capture was made, such as `Mon 4 Jan 2027, 08:15 UTC`."""
    local = capture.captured_at.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def flaws_of(front: Front) -> str:
    """What a reader of the picture should know of its capture, to follow other text. Mostly nothing."""
    if front.capture.partial:
        return " (a partial capture)"
    return "" if front.tiles else " (screenshot no longer kept)"


def place_of(teaser: Sighting) -> str:
    """`Lead`, or its place by prominence, as in `No. 4`."""
    return "Lead" if teaser.lead else f"No. {teaser.place}"


def thinned[T](items: Sequence[T], most: int) -> list[T]:
    """At most so many of the items, evenly spaced, with the first and the last among them.

    >>> thinned("abcdefg", 3), thinned("ab", 3)
    (['a', 'd', 'g'], ['a', 'b'])
    """
    return [items[round(index)] for index in np.linspace(0, len(items) - 1, min(most, len(items)))]
