"""One display of a news item."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from locator.model.geometry import Box
from locator.teasers.headlines import Headline
from locator.teasers.survey import Link, Picture, Survey


@dataclass(eq=False)
class Teaser:
    """A link with its headline, its picture or both. Boxes are the browser's geometry."""

    survey: Survey
    link: Link
    headline: Headline | None
    picture: Picture | None = None

    @property
    def url(self) -> str:
        return self.link.url

    @property
    def text(self) -> str:
        """The headline's words. Where they are baked into the picture, what the markup says of it."""
        if self.headline:
            return self.headline.text
        return " ".join((self.link.label or (self.picture.alt if self.picture else "")).split())

    @property
    def headline_box(self) -> Box | None:
        return self.headline.box if self.headline else None

    @property
    def picture_box(self) -> Box | None:
        return self.picture.box if self.picture else None

    @property
    def box(self) -> Box:
        return Box.around(box for box in (self.headline_box, self.picture_box) if box)


def by_frame(teasers: Iterable[Teaser]) -> Iterable[tuple[Survey, list[Teaser]]]:
    """Teasers by the frame that they stand in, since a page script sees one frame."""
    groups = defaultdict(list)
    for teaser in teasers:
        groups[teaser.survey].append(teaser)
    return groups.items()
