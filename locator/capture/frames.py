"""The frames of a page, and where each stands on it."""

from __future__ import annotations

import asyncio
from typing import Any, NamedTuple

from playwright.async_api import Error as BrowserError

from locator.capture.devtools import DevTools, script
from locator.geometry import Box


class Frame(NamedTuple):
    id: str
    url: str
    origin: tuple[float, float]  # add it to a rectangle in the frame's viewport to get the one on the page
    clip: Box | None  # the part of the page that shows this frame; None if a reader sees none of it


async def frames(devtools: DevTools, page: Box) -> list[Frame]:
    """The main frame, then the others in document order."""

    async def with_descendants(frame: Frame, tree: dict[str, Any]) -> list[Frame]:
        branches = await asyncio.gather(*(branch(frame, child) for child in tree.get("childFrames", ())))
        return [frame, *(each for found in branches for each in found)]

    async def branch(parent: Frame, tree: dict[str, Any]) -> list[Frame]:
        name, url = tree["frame"]["id"], tree["frame"]["url"]
        if not url or "unreachableUrl" in tree["frame"]:
            return []
        try:
            owner = await devtools.send("DOM.getFrameOwner", frameId=name)
            place = await devtools.call_on(owner["backendNodeId"], script("frame_box"), parent.id)
        except BrowserError:  # removed meanwhile
            return []
        x, y = parent.origin
        shown = place["edges"] and parent.clip and Box.from_edges(*place["edges"]).moved(x, y).intersection(parent.clip)
        return await with_descendants(Frame(name, url, (x + place["origin"][0], y + place["origin"][1]), shown), tree)

    tree = (await devtools.send("Page.getFrameTree"))["frameTree"]
    return await with_descendants(Frame(devtools.main_frame, tree["frame"]["url"], (0, 0), page), tree)
