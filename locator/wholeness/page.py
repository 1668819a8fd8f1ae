"""A capture as the judge sees it, and how it compares with others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from locator.model.faults import NO_FAULTS, Faults
from locator.model.geometry import Box
from locator.model.results import Result
from locator.urls import Mention, PageLinks
from locator.wholeness.verdict import Verdict

_SAME_EDGE = 3  # pixels


class PageTeaser(NamedTuple):
    url: str | None  # the article's
    headline: str
    picture: str | None = None
    box: Box | None = None
    font_size: float | None = None


@dataclass(frozen=True)
class Page:
    captured_at: datetime
    teasers: Sequence[PageTeaser]  # in reading order
    faults: Faults = NO_FAULTS
    cut: bool = False
    from_pixels: bool = False
    has_layout: bool = True
    verdict: Verdict = field(default_factory=Verdict)  # of an earlier page

    @classmethod
    def of(cls, result: Result, *, has_layout: bool = True) -> Page:
        """The page of a search for all the news."""
        teasers, methods = [], set()
        for article in result.articles:
            placed = article.placements
            teasers += [PageTeaser(article.url, one.headline, one.picture, one.box, one.font_size) for one in placed]
            teasers += [] if placed else [PageTeaser(article.url, "")]
            methods |= {one.method for one in placed}
        return cls(result.captured_at, teasers, result.faults, result.cut, methods == {"ocr"}, has_layout)

    @cached_property
    def story_count(self) -> int:
        return len({each.url or each.headline for each in self.teasers})

    def stories_shared_with(self, others: Sequence[Page]) -> int:
        """How many of its stories stood on one of these pages, at the same address or with the same headline."""
        known = [each for other in others for each in other.teasers]
        links = PageLinks(Mention(each.url) for each in known if each.url)
        headlines = {each.headline for each in known if each.headline}
        shared = [each for each in self.teasers if each.headline in headlines or (each.url and links.find(each.url))]
        return len({each.url or each.headline for each in shared})

    def layout_shared_with(self, others: Sequence[Page]) -> float:
        """The share of its teasers for which these pages have one of the same type size in the same column.

        It is 1 where either side has no layout to tell by.
        """
        own = self._columns()
        theirs = {column for other in others for column in other._columns()}
        if not own or not theirs:
            return 1
        kept = {
            (size, box)
            for size, box in set(own)
            if any(size == s and box.lines_up_with(b, _SAME_EDGE) for s, b in theirs)
        }
        return sum(column in kept for column in own) / len(own)

    def _columns(self) -> list[tuple[float | None, Box]]:
        placed = self.teasers if self.has_layout else ()
        return [(each.font_size, each.box._replace(y=0, height=0)) for each in placed if each.box]
