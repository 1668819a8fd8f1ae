"""The frames of a page, and where each stands on it."""

from __future__ import annotations

import asyncio
from typing import Any, NamedTuple

from locator.browser.devtools import DevTools, library_function
from locator.model.geometry import Box


class Frame(NamedTuple):
    id: str
    url: str
    origin: tuple[float, float]  # add it to a rectangle in the frame's viewport to get the one on the page
    clip: Box | None  # the part of the page that shows this frame; None if a reader sees none of it
    parent: str | None = None  # the id of the frame that holds it
    element: int = 0  # the DevTools id of its element there


async def find_frames(devtools: DevTools, page: Box) -> list[Frame]:
    """The main frame, then every other that has loaded, each after its parent."""
    from playwright.async_api import Error

    async def with_descendants(frame: Frame, tree: dict[str, Any]) -> list[Frame]:
        branches = await asyncio.gather(*(branch(frame, child) for child in tree.get("childFrames", ())))
        return [frame, *(each for found in branches for each in found)]

    async def branch(parent: Frame, tree: dict[str, Any]) -> list[Frame]:
        name, url = tree["frame"]["id"], tree["frame"]["url"]
        if "unreachableUrl" in tree["frame"]:
            return []
        try:
            element = (await devtools.send("DOM.getFrameOwner", frameId=name))["backendNodeId"]
            place = await devtools.call_on(element, library_function("frameBox"), frame=parent.id)
        except Error:  # removed meanwhile
            return []
        x, y = parent.origin
        origin = x + place["origin"][0], y + place["origin"][1]
        clip = place["edges"] and parent.clip and Box.from_edges(*place["edges"]).moved(x, y).intersection(parent.clip)
        return await with_descendants(Frame(name, url, origin, clip, parent.id, element), tree)

    tree = (await devtools.send("Page.getFrameTree"))["frameTree"]
    return await with_descendants(Frame(devtools.main_frame, tree["frame"]["url"], (0, 0), page), tree)
