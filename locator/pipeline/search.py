"""One method's search of one screenshot, and the articles that come of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from locator.model.capture import Capture
from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.results import Article, Method, Placement, Result
from locator.model.teaser import Teaser
from locator.pipeline.placements import Match, Screen, in_reading_order, place, placements_of
from locator.pipeline.searched_page import SearchedPage
from locator.pipeline.status import unplaced_status
from locator.teasers.catalogue import Catalogue, read_teasers

if TYPE_CHECKING:
    from locator.pipeline.matching.matcher import Matcher


class Search:
    """Places all the page's news at once, since a rank needs them all, and any other teaser when it is asked for."""

    def __init__(
        self,
        capture: Capture,
        catalogue: Catalogue,
        image: Image,
        matcher: Matcher | None,
        method: Method,
        *,
        own_screenshot: bool,
        known: Mapping[Box, Match] | None = None,
    ) -> None:
        """Without a matcher, an earlier search's `known` matches answer, and else the browser's geometry."""
        self._capture, self._catalogue, self._method = capture, catalogue, method
        self._image, self.matcher = image, matcher
        self._own_screenshot = own_screenshot
        self._known = known or {}
        self._tried: set[Teaser] = set()
        self._matches: dict[Teaser, Match] = {}
        self._placements: dict[Teaser, Placement] = {}

    def all_news(self) -> Result:
        """Every news item that a reader sees, in reading order."""
        self._place([])
        articles, unsure = [], []
        for teasers in self._catalogue.links.articles(self._catalogue.news):
            url = self._catalogue.links.url_of(teasers)
            articles.append(self._article(url, url, teasers))
            if self._catalogue.unsure.issuperset(teasers):
                unsure.append(url)
        shown = in_reading_order(each for each in articles if each.status != "hidden")
        return replace(self._result(shown, self._catalogue.doubt), unsure_links=tuple(unsure))

    def articles(self, asked: Sequence[str], urls: Sequence[str], teasers: Sequence[list[Teaser] | None]) -> Result:
        """One article for each URL. `asked` has them as the user wrote them, and `teasers` what each leads to."""
        self._place([teaser for each in teasers for teaser in each or ()])
        articles = [self._article(*row) for row in zip(asked, urls, teasers, strict=True)]
        return self._result(articles)

    @property
    def matches(self) -> dict[Box, Match]:
        """Where each teaser has been found, by its box in the survey."""
        return {teaser.box: match for teaser, match in self._matches.items()}

    @property
    def _size(self) -> tuple[int, int]:
        height, width = self._image.shape[:2]
        return (width, height) if self._image.size else (self._capture.width, self._capture.height)

    @property
    def _screen(self) -> Screen:
        scale = self.matcher.scale if self.matcher else 1
        return Screen(self._size[0], round(self._capture.fold * scale), scale, self._catalogue.right_to_left)

    def _place(self, teasers: Sequence[Teaser]) -> None:
        new = [teaser for teaser in dict.fromkeys([*self._catalogue.news, *teasers]) if teaser not in self._tried]
        if not new:
            return
        if self.matcher:
            self._matches |= self.matcher.match(new)
        self._matches |= {teaser: self._known[teaser.box] for teaser in new if teaser.box in self._known}
        if self._own_screenshot and self._method in ("auto", "dom"):
            missed = [each for each in new if each not in self._matches and each not in self._catalogue.covered]
            self._matches |= {teaser: Match(teaser.box, float(self._method == "dom"), "dom") for teaser in missed}
        self._tried.update(new)
        self._placements = place(self._matches, self._catalogue.news, self._screen)

    def _article(self, asked: str, url: str, teasers: Sequence[Teaser] | None) -> Article:
        if placements := placements_of(teasers or (), self._placements):
            return Article(asked, "found", placements)
        status, reason = unplaced_status(
            url, teasers, self._capture, self._catalogue, own_screenshot=self._own_screenshot
        )
        return Article(asked, status, reason=reason)

    def _result(self, articles: Sequence[Article], doubt: str | None = None) -> Result:
        capture = self._capture
        return Result(
            home=capture.url,
            captured_at=capture.captured_at,
            width=self._size[0],
            height=self._size[1],
            fold=self._screen.fold,
            articles=tuple(articles),
            screenshot=self._image,
            cut=capture.cut,
            overlays=capture.overlays,
            partial=capture.partial or doubt,
            faults=capture.faults.with_remark(doubt),
            source=capture.source,
            has_layout=capture.has_layout,
            links=tuple(self._catalogue.links.urls),
        )


def search_again(page: SearchedPage, also_news: Sequence[str] = ()) -> Result:
    """All the news of a page by today's rules, with no browser and no screenshot.

    The links to `also_news` count as news, whatever the rules say.
    """
    catalogue = read_teasers(page.capture, page.wrapper)
    added = [teaser for url in also_news for teaser in catalogue.teasers_of(url) or ()]
    news = list(dict.fromkeys([*catalogue.news, *added]))
    catalogue = replace(catalogue, news=news, unsure=catalogue.unsure.difference(added))
    no_pixels = np.zeros((0, 0, 3), np.uint8)
    search = Search(page.capture, catalogue, no_pixels, None, "dom", own_screenshot=True, known=page.matches)
    return replace(search.all_news(), survey=page)
