"""What a search answers. Every interface shows these types."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Literal, get_args

from locator.model.geometry import Box
from locator.model.teaser import Kind

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Method = Literal["auto", "sift", "surf", "brief", "brisk", "ncc", "dom"]
METHODS: tuple[Method, ...] = get_args(Method)
Status = Literal["found", "hidden", "absent", "not_located", "unknown"]
# Raised with each release whose rules read an unchanged page differently, so that history can tell that from news.
RULES_VERSION = 2


@dataclass(frozen=True)
class Placement:
    """A teaser found on a screenshot."""

    box: Box
    headline: str
    score: float  # 0 to 1: how well the template's pixels agree with the screenshot's
    method: str
    rank: int  # place in reading order among all the page's teasers, from 1
    above_fold: bool
    picture: str | None = None  # the picture's address
    font_size: float | None = None  # of the headline, in CSS pixels
    region: str | None = None  # the list or block that it stands in
    kicker: str | None = None
    summary: str | None = None
    card: Box | None = None  # the whole card, with kicker, summary and byline
    picture_box: Box | None = None  # the picture's slot
    kind: Kind = "article"
    external: bool = False  # it leads to another site
    lead: bool = False  # the page's top story
    prominence: float = 0  # 0 to 100
    share: float = 0  # of the prominence of all the page's news, 0 to 1

    def to_dict(self) -> dict[str, Any]:
        return {name: value._asdict() if isinstance(value, Box) else value for name, value in vars(self).items()}


@dataclass(frozen=True)
class Article:
    url: str | None  # None for a teaser that was read from a screenshot, and matches no link
    status: Status
    placements: tuple[Placement, ...] = ()
    reason: str | None = None  # why the status is `unknown`

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "placements": [each.to_dict() for each in self.placements]}


@dataclass(frozen=True)
class Result:
    """The articles of one homepage at one moment. Sizes and boxes are in the pixels of `screenshot`."""

    home: str
    captured_at: datetime
    width: int
    height: int
    fold: int  # the height of the first screen
    articles: tuple[Article, ...]
    screenshot: NDArray[np.uint8] = field(repr=False, compare=False)  # height x width x 3, BGR
    cut: bool = False  # the page went on below `height`
    overlays: tuple[str, ...] = ()  # what was hidden because it covered the content
    partial: str | None = None  # what part of the page did not arrive, in a few words
    source: str | None = None  # the URL or file that was captured
    rules: int = RULES_VERSION  # the version of the rules that read it

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the command line."""
        return {
            "home": self.home,
            "captured_at": timestamp(self.captured_at),
            "page": {
                "width": self.width,
                "height": self.height,
                "fold": self.fold,
                "cut": self.cut,
                "partial": self.partial,
                "overlays": list(self.overlays),
            },
            "articles": [article.to_dict() for article in self.articles],
        }


def timestamp(moment: datetime) -> str:
    """The one spelling of a time in output: UTC, to the second."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
