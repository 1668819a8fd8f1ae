"""Ground truth, whichever format it came in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from locator.model.geometry import Box
from locator.urls import address

# A proposal comes from this tool, and so cannot judge it. A draft is a box that has no article yet, and is not scored.
State = Literal["confirmed", "proposed", "draft"]
Kind = Literal["text", "picture", "small", "unknown"]
SMALL_TYPE = 14  # CSS pixels, or less


@dataclass(frozen=True)
class Label:
    """One true placement: a fixed box, or the elements to measure it from."""

    url: str
    box: Box | None = None
    state: State = "confirmed"
    headline: str = ""
    kind: Kind = "unknown"
    headline_xpath: str | None = None
    image_xpath: str | None = None
    entry: str = ""  # where it stands in its file, for messages
    id: int = 0  # of a COCO annotation


@dataclass(frozen=True)
class LabelSet:
    """The labels of one page. Fixed boxes are in the pixels of `image`, which is named as its file names it."""

    labels: tuple[Label, ...]
    hidden: tuple[str, ...] = ()  # linked, but not shown
    absent: tuple[str, ...] = ()  # not linked
    image: str | None = None
    size: tuple[int, int] | None = None  # of the image


def kind_of(has_picture: bool, font_size: float | None) -> Kind:
    if has_picture:
        return "picture"
    return "small" if font_size and font_size <= SMALL_TYPE else "text"


def is_article_url(text: str) -> bool:
    try:
        return urlsplit(text).scheme in ("http", "https") and bool(address(text).host)
    except ValueError:
        return False
