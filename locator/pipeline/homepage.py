"""A captured homepage, and the way from an article's URL to its placements."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Self

from locator.errors import InputError
from locator.inputs import article_url
from locator.model.capture import Capture
from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.results import Method, Result, known_method
from locator.model.teaser import Teaser
from locator.pipeline.aliases import Aliases
from locator.pipeline.matching.given_screenshot import GivenScreenshot, pixels_of, version_of
from locator.pipeline.matching.starting import start_search
from locator.pipeline.opaque import Answer, OpaqueLinks
from locator.pipeline.placements import Match
from locator.pipeline.search import Search, search_again
from locator.pipeline.searched_page import SearchedPage
from locator.pipeline.status import doubting_absence
from locator.rendering import Sheet, Template
from locator.teasers.catalogue import read_teasers

if TYPE_CHECKING:
    from locator.browser.tab import Tab
    from locator.records import Wrapper


class Homepage:
    """One moment of a page, to search as often as needed. The first search does the work, and later ones reuse it.

    `Locator.open` gives one. Use it in a `with` block, or call `close`, to free its tab in the browser.
    """

    def __init__(
        self,
        capture: Capture,
        tab: Tab | None = None,
        wrapper: Wrapper | None = None,
        answers: list[Answer] | None = None,
    ) -> None:
        """The `tab` that the capture came from draws the templates. Without it, only the method `dom` works.

        `answers` has where the site's opaque links led before. What this page learns is added to it.
        """
        self._capture, self._tab, self._screenshot = capture, tab, capture.screenshot
        self._wrapper = wrapper
        self._catalogue = cache(partial(read_teasers, capture, wrapper))
        if answers is None:
            answers = []
        if tab:
            self._aliases = Aliases(capture, tab.follow, OpaqueLinks(capture.url, tab.ask, answers))
        else:  # there is nobody to ask where a link leads
            self._aliases = Aliases(capture, lambda _: [], OpaqueLinks(capture.url, lambda _: None, answers))
        self._drawn: Sheet | None = None
        self._own_searches: dict[Method, Search] = {}
        # Of other people's screenshots, only the latest stays in memory.
        self._given_searches: dict[Method, Search] = {}
        self._given_version: Hashable = None

    @property
    def capture(self) -> Capture:
        """The page as plain data, with its screenshot. It outlives the browser, and can be saved."""
        return replace(self._capture, screenshot=self._own_screenshot())

    @property
    def tab(self) -> Tab:
        """The page in the browser."""
        if self._tab is None:
            raise InputError("a saved Capture has no browser to draw templates in: search it with the method dom")
        return self._tab

    @property
    def _sheet(self) -> Sheet:
        if self._drawn is None:
            self._drawn = Sheet(self.tab)
        return self._drawn

    def locate(
        self,
        articles: str | Iterable[str] | None = None,
        *,
        method: Method = "auto",
        screenshot: GivenScreenshot | None = None,
    ) -> Result:
        """Find articles by their URLs or, with none given, every news item that a reader sees.

        `screenshot` is an image file or a BGR array to search in place of the page's own. Boxes are then in its pixels.
        """
        if articles is None:
            search = self._search(method, screenshot)
            result = search.all_news()
            return result if screenshot is not None else replace(result, survey=self._survey(search.matches))
        asked = [articles] if isinstance(articles, str) else list(articles)
        urls = [article_url(url, self._capture.url) for url in asked]
        search = self._search(method, screenshot)
        result = search.articles(asked, urls, self._aliases.teasers_of(urls, self._catalogue()))
        return doubting_absence(result, self._aliases.unresolved)

    def news_for_history(self) -> Result:
        """All the news. A page without its layout is read from its markup, which needs no screenshot."""
        return self.locate() if self._capture.has_layout else search_again(self._survey({}))

    def template(self, article: str) -> list[Template]:
        """The template of each of the article's teasers."""
        return [self._sheet.template(teaser) for teaser in self._shown(article)]

    def matches(
        self, article: str, *, method: Method = "auto", screenshot: GivenScreenshot | None = None
    ) -> list[Image]:
        """For each of the article's teasers, a picture (BGR) of how its template matches. Empty for `dom`."""
        matcher = self._search(method, screenshot).matcher
        return [matcher.draw_matches(teaser) for teaser in self._shown(article)] if matcher else []

    def forget(self) -> None:
        """Drop the searches and the templates, but not the capture or the teasers: for timing a method afresh."""
        self._drawn, self._own_searches, self._given_searches = None, {}, {}

    def close(self) -> None:
        """Free the tab. The results and the capture that you already have stay valid."""
        if self._tab:
            self._tab.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _search(self, method: Method, screenshot: GivenScreenshot | None) -> Search:
        """The search of this screenshot by this method. It is started only once."""
        if known_method(method) == "dom" and screenshot is not None:
            raise InputError("the method dom reads the browser's geometry, so it cannot search a screenshot")
        searches, get_screenshot = self._own_searches, self._own_screenshot
        if screenshot is not None:
            if (version := version_of(screenshot)) != self._given_version:
                self._given_version, self._given_searches = version, {}
            searches, get_screenshot = self._given_searches, partial(pixels_of, screenshot)
        if method not in searches:
            sheet = None if method == "dom" else self._sheet
            searches[method] = start_search(
                self._capture, get_screenshot, self._catalogue, sheet, method, own_screenshot=screenshot is None
            )
        return searches[method]

    def _survey(self, matches: dict[Box, Match]) -> SearchedPage:
        return SearchedPage(replace(self._capture, screenshot=None), self._wrapper, matches)

    def _own_screenshot(self) -> Image:
        if self._screenshot is None:
            self._screenshot = self.tab.screenshot()
        self._screenshot.flags.writeable = False  # every search and result shares it
        return self._screenshot

    def _shown(self, article: str) -> list[Teaser]:
        return self._aliases.teasers_of([article_url(article, self._capture.url)], self._catalogue())[0] or []
