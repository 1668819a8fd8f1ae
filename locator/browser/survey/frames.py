"""The frames of a page, and where each stands on it."""

import asyncio
from typing import Any, NamedTuple

from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.devtools import DevTools, script
from locator.model.geometry import Box

BUTTON_SIZE = 160, 70  # px; a frame no wider and no higher is a share button or a tracking pixel, and holds no teaser


class Frame(NamedTuple):
    id: str
    url: str
    origin: tuple[float, float]  # add it to a rectangle in the frame's viewport to get the one on the page
    clip: Box | None  # the part of the page that shows this frame; None if a reader sees none of it
    parent: str | None = None  # the id of the frame that holds it
    element: int = 0  # the DevTools id of its element there


async def find_frames(devtools: DevTools, page: Box) -> list[Frame]:
    """The main frame, then every other that has loaded, each after its parent.

    Frames of a button's size are left out: a page may have hundreds, and to look into one takes many calls.
    """
    frame_box = f"frame => {{\n{script('geometry')}\n{script('frame_box')}}}"

    async def is_button(element: int) -> bool:
        try:
            size = (await devtools.send("DOM.getBoxModel", backendNodeId=element))["model"]
        except ProtocolError:  # it is not displayed, so its size is unknown
            return False
        return bool(size["width"] <= BUTTON_SIZE[0] and size["height"] <= BUTTON_SIZE[1])

    async def with_descendants(frame: Frame, tree: dict[str, Any]) -> list[Frame]:
        branches = await asyncio.gather(*(branch(frame, child) for child in tree.get("childFrames", ())))
        return [frame, *(each for found in branches for each in found)]

    async def branch(parent: Frame, tree: dict[str, Any]) -> list[Frame]:
        name, url = tree["frame"]["id"], tree["frame"]["url"]
        if "unreachableUrl" in tree["frame"]:
            return []
        try:
            element = (await devtools.send("DOM.getFrameOwner", frameId=name))["backendNodeId"]
            if not parent.clip:
                return await with_descendants(Frame(name, url, parent.origin, None, parent.id, element), tree)
            if await is_button(element):
                return []
            place = await devtools.call_on(element, frame_box, frame=parent.id)
        except ProtocolError:  # removed meanwhile
            return []
        x, y = parent.origin
        origin = x + place["origin"][0], y + place["origin"][1]
        clip = place["edges"] and Box.from_edges(*place["edges"]).moved(x, y).intersection(parent.clip)
        return await with_descendants(Frame(name, url, origin, clip, parent.id, element), tree)

    tree = (await devtools.send("Page.getFrameTree"))["frameTree"]
    return await with_descendants(Frame(devtools.main_frame, tree["frame"]["url"], (0, 0), page), tree)
