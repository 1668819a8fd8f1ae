"""From a prepared page to its Capture."""

import asyncio
from typing import TYPE_CHECKING

from locator.browser.driver.devtools import drawn_page_script, script
from locator.model.capture import ELEMENT_NUMBER, Capture, FrameSurvey

if TYPE_CHECKING:
    from locator.browser.survey.frames import Frame
    from locator.browser.visit import Visit


def survey_script() -> str:
    """The one script that is run in each frame."""
    return drawn_page_script(script("addresses"), script("survey"), script("hit_tests"), script("capture_frame"))


async def capture_of(visit: Visit, with_html: bool) -> Capture:
    """Survey every frame. The screenshot is left for later, so that teasers can be read while it is taken."""

    async def survey(frame: Frame) -> tuple[FrameSurvey, str | None]:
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
