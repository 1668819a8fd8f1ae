"""All that was seen in a screenshot, as a plain value. The rules need nothing else, so it is what a store keeps."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from locator.errors import InputError
from locator.model.geometry import Box
from locator.ocr.layout.dividers import Divider
from locator.ocr.layout.ink import Look
from locator.ocr.layout.lines import Line
from locator.ocr.layout.page_layout import Layout
from locator.ocr.layout.picture_boxes import composites
from locator.ocr.links.link_lists import Link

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
    links: tuple[Link, ...] = ()  # as their file spells them

    def picture_boxes(self) -> list[Box]:
        """Every box that the rules may take for a teaser's picture, in the screenshot's pixels."""
        pictures = self.layout.pictures
        return [box.scaled(self.layout.zoom).rounded() for box in (*pictures, *composites(pictures))]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        layout = self.layout
        return vars(self) | {
            "version": VERSION,
            "captured_at": self.captured_at.isoformat(),
            "links": [[link.text, link.url, link.box and list(link.box)] for link in self.links],
            "layout": {
                "width": layout.width,
                "height": layout.height,
                "zoom": layout.zoom,
                "partly_illegible": layout.partly_illegible,
                "lines": _as_lists(layout.lines),
                "pictures": _as_lists(layout.pictures),
                "dividers": _as_lists(layout.dividers),
                "banners": _as_lists(layout.banners),
                "smudges": _as_lists(layout.smudges),
            },
        }

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> ScreenshotSurvey:
        """The survey that `to_dict` wrote."""
        if values["version"] != VERSION:
            raise InputError(f"a screenshot's survey has version {values['version']}, which needs a newer release")
        layout = values["layout"]
        layout = layout | {
            "lines": tuple(_line(*each) for each in layout["lines"]),
            "dividers": tuple(Divider(Box(*box), contrast) for box, contrast in layout["dividers"]),
            **{name: tuple(Box(*box) for box in layout[name]) for name in ("pictures", "banners", "smudges")},
        }
        return cls(
            **{name: values[name] for name in ("home", "source", "width", "height", "fold", "cut")},
            captured_at=datetime.fromisoformat(values["captured_at"]),
            layout=Layout(**layout),
            links=tuple(Link(text, url, box and Box(*box)) for text, url, box in values["links"]),
        )


def _as_lists(value: object) -> object:
    return [_as_lists(each) for each in value] if isinstance(value, tuple) else value


def _line(look: list[Any], text: str, confidence: float, places: list[int], colours: list[list[int]]) -> Line:
    box, baseline, size, body, stroke, colour, paper, plain, underlined = look
    return Line(
        Look(Box(*box), baseline, size, body, stroke, tuple(colour), tuple(paper), plain, underlined),
        text,
        confidence,
        tuple(places),
        tuple((blue, green, red) for blue, green, red in colours),
    )
