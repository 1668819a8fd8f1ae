"""From a prepared page to its Capture."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.devtools import DevTools, drawn_page_script, script
from locator.model.capture import ELEMENT_NUMBER, Capture, FrameSurvey

if TYPE_CHECKING:
    from locator.browser.survey.frames import Frame
    from locator.browser.visit import Visit


def survey_script() -> str:
    """The one script that is run in each frame."""
    return drawn_page_script(script("addresses"), script("survey"), script("hit_tests"), script("capture_frame"))


_LINKS_IN = """([html, base]) => [...new DOMParser().parseFromString(html, "text/html").links]
  .map(link => link.getAttribute("href")).filter(href => !/^#(?![!/])/.test(href))
  .map(href => URL.parse(href, base)?.href ?? "").filter(url => url.startsWith("http"))"""


async def _links_of_unseen(devtools: DevTools, frame: Frame, known: set[tuple[str, str]]) -> list[str]:
    """By its markup, since to run a script in each of hundreds of frames takes seconds. Copies are read once."""
    with suppress(ProtocolError, KeyError):  # it has gone, or holds no document
        document = (await devtools.send("DOM.describeNode", backendNodeId=frame.element))["node"]["contentDocument"]
        html = (await devtools.send("DOM.getOuterHTML", backendNodeId=document["backendNodeId"]))["outerHTML"]
        if (content := (html, document["baseURL"])) not in known:
            known.add(content)
            return list(await devtools.evaluate(_LINKS_IN, content))
    return []


async def capture_of(visit: Visit, with_html: bool) -> Capture:
    """Survey every frame. The screenshot is left for later, so that teasers can be read while it is taken."""
    known: set[tuple[str, str]] = set()

    async def survey(frame: Frame) -> tuple[FrameSurvey, str | None]:
        if not frame.clip:
            links = await _links_of_unseen(visit.devtools, frame, known)
            found = {"elements": [], "texts": [], "pictures": [], "links": links, "rightToLeft": False}
            return FrameSurvey(frame.url, frame.origin, None, found), None
        wanted = {"numberAttribute": ELEMENT_NUMBER if with_html and not frame.parent else None}
        answer = await visit.devtools.evaluate(survey_script(), wanted, frame.id)
        covered = tuple(answer["covered"]["texts"]), tuple(answer["covered"]["pictures"])
        return FrameSurvey(frame.url, frame.origin, frame.clip, answer["found"], *covered), answer["html"]

    frames, markups = zip(*await asyncio.gather(*map(survey, visit.frames)), strict=True)
    return Capture(
        url=visit.url,
        source=visit.source.name,
        captured_at=visit.captured_at,
        width=visit.viewport[0],
        height=visit.height,
        fold=visit.viewport[1],
        frames=frames,
        live=visit.source.live,
        cut=visit.cut,
        has_layout=visit.has_layout,
        overlays=tuple(dict.fromkeys(visit.overlays)),
        partial=visit.partial,
        faults=visit.faults,
        html=markups[0],
    )
