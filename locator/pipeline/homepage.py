"""A captured homepage, and the way from an article's URL to its placements."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from locator.errors import InputError
from locator.inputs import article_url
from locator.model.capture import Capture
from locator.model.image import Image
from locator.model.results import Method, Result, known_method
from locator.model.teaser import Teaser
from locator.pipeline.aliases import Aliases
from locator.pipeline.given_screenshot import GivenScreenshot, pixels_of, version_of
from locator.pipeline.placing import Searcher
from locator.pipeline.search import Search
from locator.rewrite import Sheet, Template
from locator.teasers.catalogue import Catalogue, read_teasers

if TYPE_CHECKING:
    from locator.browser.tab import Tab
    from locator.records import Wrapper


class Homepage:
    """One moment of a page. The first search does the work, and later ones by the same method reuse it."""

    def __init__(self, capture: Capture, tab: Tab | None = None, wrapper: Wrapper | None = None) -> None:
        """The `tab` that the capture came from draws the templates. Without it, only the method `dom` works."""
        self._capture, self._tab, self._wrapper = capture, tab, wrapper
        self._aliases = Aliases(capture, tab.follow if tab else lambda _: [])
        self._catalogue: Catalogue | None = None
        self._sheet: Sheet | None = None
        self._searches: dict[tuple[Method, Hashable], Search] = {}

    @property
    def capture(self) -> Capture:
        """The page as plain data, with its screenshot."""
        if self._capture.screenshot is None:
            self._capture = replace(self._capture, screenshot=self.tab.screenshot())
        assert self._capture.screenshot is not None
        self._capture.screenshot.flags.writeable = False  # every search and result shares it
        return self._capture

    @property
    def tab(self) -> Tab:
        if self._tab is None:
            raise InputError("a saved Capture has no browser to draw templates in: search it with the method dom")
        return self._tab

    @property
    def catalogue(self) -> Catalogue:
        # Not a cached_property: in Python 3.11 that holds one lock for all pages.
        if self._catalogue is None:
            self._catalogue = read_teasers(self._capture, self._wrapper)
        return self._catalogue

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None:
            self._sheet = Sheet(self.tab)
        return self._sheet

    def locate(
        self,
        articles: str | Iterable[str] | None = None,
        *,
        method: Method = "auto",
        screenshot: GivenScreenshot | None = None,
    ) -> Result:
        """Find articles by their URLs or, with none given, every news item that a reader sees.

        `screenshot` is an image file to search in place of the page's own screenshot; boxes are then in its pixels.
        """
        if articles is None:
            return self._search(method, screenshot).all_news()
        asked = [articles] if isinstance(articles, str) else list(articles)
        urls = [article_url(url, self._capture.url) for url in asked]
        search = self._search(method, screenshot)
        return search.articles(asked, urls, self._aliases.teasers_of(urls, self.catalogue))

    def template(self, article: str) -> list[Template]:
        """The template of each of the article's teasers."""
        return [self.sheet.template(teaser) for teaser in self._shown(article)]

    def matches(
        self, article: str, *, method: Method = "auto", screenshot: GivenScreenshot | None = None
    ) -> list[Image]:
        """For each of the article's teasers, a picture (BGR) of how its template matches. None for `dom`."""
        searcher = self._search(method, screenshot).searcher
        return [searcher.draw_matches(teaser) for teaser in self._shown(article)] if searcher else []

    def forget(self) -> None:
        """Drop the searches and the templates, but not the capture or the teasers: for timing a method afresh."""
        self._sheet = None
        self._searches.clear()

    def close(self) -> None:
        if self._tab:
            self._tab.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _search(self, method: Method, screenshot: GivenScreenshot | None) -> Search:
        known_method(method)
        if screenshot is not None and method == "dom":
            raise InputError("the method dom reads the browser's geometry, so it cannot search a screenshot")
        key = method, None if screenshot is None else version_of(screenshot)
        if key not in self._searches:
            # Of other people's screenshots, only the latest stays in memory.
            self._searches = {old: each for old, each in self._searches.items() if old[1] in (None, key[1])}
            self._searches[key] = self._start_search(method, screenshot)
        return self._searches[key]

    def _start_search(self, method: Method, screenshot: GivenScreenshot | None) -> Search:
        """Teasers are found while the browser takes the screenshot, and that is indexed while templates are drawn."""
        own = screenshot is None
        with ThreadPoolExecutor(1) as pool:
            pending = pool.submit(lambda: self.capture.screenshot if screenshot is None else pixels_of(screenshot))
            news = self.catalogue.news
            if method != "dom":
                self.sheet.prepare(news)
            image, searcher = pending.result(), None
            assert image is not None
            if method != "dom":
                indexing = pool.submit(Searcher, image, method, self.sheet, own=own, page_width=self._capture.width)
                self.sheet.headlines(news)
                searcher = indexing.result()
        return Search(self._capture, self.catalogue, image, searcher, method)

    def _shown(self, article: str) -> list[Teaser]:
        return self._aliases.teasers_of([article_url(article, self._capture.url)], self.catalogue)[0] or []
