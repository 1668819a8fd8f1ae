"""Lossless screenshots of any part of a page, in or beyond the window."""

import asyncio
import base64
from typing import TYPE_CHECKING, NamedTuple

from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.devtools import DevTools
from locator.errors import CaptureError
from locator.model.geometry import Box

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_STRIP_PIXELS = 6_000_000
_RETRY_SECONDS = (0.1, 0.5, 2)
_MOST_DISTANT_FRAMES = 16  # each costs a screenshot of its own; a page with more has a row of buttons under each story
_SCROLL = "top => scrollTo({ top, behavior: 'instant' })"
# An animation is ready at the next frame. Unlike requestAnimationFrame, this works with the page's scripts stopped.
_NEXT_FRAME = """async () => {
  const animation = new Animation(new KeyframeEffect(null, null, 1));
  animation.play();
  await animation.ready;
}"""
_FRAMES_TO_HANDOVER = 2  # one takes the screenshot's size, and one paints


class Shot(NamedTuple):
    area: Box  # in whole pixels
    png: str  # base64

    def paste(self, image: NDArray[np.uint8], shown: Box) -> None:
        """Draw this shot into `image`, which shows the area `shown` of the page."""
        import cv2
        import numpy as np

        if shared := self.area.intersection(shown):
            pixels = cv2.imdecode(np.frombuffer(base64.b64decode(self.png), np.uint8), cv2.IMREAD_COLOR)
            if pixels is None or pixels.shape[:2] != (self.area.height, self.area.width):
                raise CaptureError("the browser gave a broken screenshot")
            image[shared.moved(-shown.x, -shown.y).slices] = pixels[shared.moved(-self.area.x, -self.area.y).slices]


def strips(area: Box) -> list[Box]:
    """A large area is taken in strips: one is decoded while the browser paints the next, and memory stays small."""
    if not area.area:
        return []
    rows, bottom = int(_STRIP_PIXELS // area.width), int(area.bottom)
    return [Box(area.x, top, area.width, min(rows, bottom - top)) for top in range(int(area.y), bottom, rows)]


async def left_overflow(devtools: DevTools) -> float:
    """A right-to-left page overflows to the left of the window, and a screenshot counts from the far end of that."""
    return float((await devtools.send("Page.getLayoutMetrics"))["cssLayoutViewport"]["pageX"])


async def shoot(devtools: DevTools, area: Box, overflow: float) -> Shot:
    """One at a time for each page. `overflow` is the page's `left_overflow`."""
    clip = {**area.moved(overflow, 0)._asdict(), "scale": 1}
    return Shot(area, await _png(devtools, clip))


async def wait_for_handover(devtools: DevTools) -> None:
    """Wait until the page has done its part of a shot. Other threads do the rest, so a script then delays nothing."""
    for _ in range(_FRAMES_TO_HANDOVER):
        await devtools.evaluate(_NEXT_FRAME)


async def _png(devtools: DevTools, clip: dict[str, float]) -> str:
    """On a busy machine, Chromium now and then has no picture to give."""
    pauses = list(_RETRY_SECONDS)
    while True:
        try:
            return str((await devtools.send("Page.captureScreenshot", clip=clip, optimizeForSpeed=True))["data"])
        except ProtocolError as error:
            if not pauses or "Unable to capture screenshot" not in str(error):
                raise
        await asyncio.sleep(pauses.pop(0))


async def shoot_distant_frames(devtools: DevTools, areas: list[Box], window_height: int) -> list[Shot]:
    """Chromium leaves another site's frame blank unless it touches the window.

    Each of the largest is scrolled just one pixel into it, which keeps it clear of what is fixed to the window.
    """
    shots = []
    distant = [area.rounded() for area in areas if area.y >= window_height - 1]
    for area in sorted(distant, key=lambda area: -area.area)[:_MOST_DISTANT_FRAMES]:
        await devtools.evaluate(_SCROLL, area.y - window_height + 1)
        overflow = await left_overflow(devtools)
        shots += [await shoot(devtools, strip, overflow) for strip in strips(area)]
    if shots:
        await devtools.evaluate(_SCROLL, 0)
    return shots
