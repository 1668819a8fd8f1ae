"""All that was seen in a screenshot, as a plain value. The rules need nothing else, so it is what a store keeps."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any

from locator.errors import InputError
from locator.model.geometry import Box
from locator.ocr.layout.page_layout import Layout
from locator.ocr.layout.picture_boxes import composites
from locator.ocr.links.link_lists import ListedLink

if TYPE_CHECKING:
    from pydantic import TypeAdapter

VERSION = 1


@dataclass(frozen=True)
class ScreenshotSurvey:
    """A screenshot's lines, words and pictures, and what came with it. It holds no pixels and no verdicts."""

    home: str
    source: str | None  # the image's file
    captured_at: datetime
    width: int  # in the screenshot's pixels, as are `height` and `fold`
    height: int
    fold: int
    cut: bool  # the page may go on below the image
    layout: Layout  # at the size of the web page
    links: tuple[ListedLink, ...] = ()  # as their file spells them

    def picture_boxes(self) -> list[Box]:
        """Every box that the rules may take for a teaser's picture, in the screenshot's pixels."""
        pictures = self.layout.pictures
        return [box.scaled(self.layout.zoom).rounded() for box in (*pictures, *composites(pictures))]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {"version": VERSION, **_codec().dump_python(self, mode="json", exclude={"layout": {"judge"}})}

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> ScreenshotSurvey:
        """The survey that `to_dict` wrote."""
        if values["version"] != VERSION:
            raise InputError(f"a screenshot's survey has version {values['version']}, which needs a newer release")
        return _codec().validate_python(values)


@cache
def _codec() -> TypeAdapter[ScreenshotSurvey]:
    from pydantic import TypeAdapter

    return TypeAdapter(ScreenshotSurvey)
