"""A captured homepage, and the way from an article's URL to its placements."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from locator.archives.source import UNKNOWN_SITE
from locator.browser.tab import Tab
from locator.errors import InputError
from locator.inputs import Location, article_url, read_image
from locator.model.results import METHODS, Article, Method, Result
from locator.pipeline.placing import Searcher
from locator.pipeline.search import Search
from locator.rewrite import Sheet, Template
from locator.teasers import Teaser
from locator.teasers.catalogue import Catalogue
from locator.teasers.page import survey_frames
from locator.teasers.taught import taught_teasers
from locator.urls import address, names_story, on_site

if TYPE_CHECKING:
    from locator.records import Wrapper

Image = NDArray[np.uint8]
MAX_FOLLOWED = 100  # URLs that match no link, each of which costs the site a request
FOLLOWED_AT_ONCE = 4


class Homepage:
    """One moment of a page. The first search does the work, and later ones by the same method reuse it."""

    def __init__(self, tab: Tab, wrapper: Wrapper | None = None) -> None:
        self.tab, self._wrapper = tab, wrapper
        self._sheet = Sheet(tab)
        self._screenshot = cache(tab.screenshot)
        self._known: Catalogue | None = None
        self._searches: dict[tuple[Method, Hashable], Search] = {}
        self._aliases: dict[str, list[str]] = {}

    def locate(
        self,
        articles: str | Iterable[str] | None = None,
        *,
        method: Method = "auto",
        screenshot: Location | None = None,
    ) -> Result:
        """Find articles by their URLs or, with none given, every news item that a reader sees.

        `screenshot` is an image file to search in place of the page's own screenshot; boxes are then in its pixels.
        """
        asked = [articles] if isinstance(articles, str) else None if articles is None else list(articles)
        urls = [article_url(url, self.tab.url) for url in asked or ()]
        search = self._search(method, screenshot)
        if asked is None:
            found = self._all(search)
        else:
            teasers = self._teasers_of(urls)
            search.place([teaser for each in teasers for teaser in each or ()])
            found = [self._article(*row, search) for row in zip(asked, urls, teasers, strict=True)]
        height, width = search.image.shape[:2]
        tab = self.tab
        return Result(
            tab.url, tab.captured_at, width, height, search.fold, tuple(found), search.image, tab.cut, tab.overlays
        )

    def template(self, article: str) -> list[Template]:
        """The template of each of the article's teasers."""
        return [self._sheet.template(teaser) for teaser in self._shown(article)]

    def matches(self, article: str, *, method: Method = "auto", screenshot: Location | None = None) -> list[Image]:
        """For each of the article's teasers, a picture (BGR) of how its template matches. None for `dom`."""
        searcher = self._search(method, screenshot).searcher
        return [searcher.draw_matches(teaser, self._sheet) for teaser in self._shown(article)] if searcher else []

    def forget(self) -> None:
        """Drop the searches and the templates, but not the capture or the teasers: for timing a method afresh."""
        self._sheet = Sheet(self.tab)
        self._searches.clear()

    def close(self) -> None:
        self.tab.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _catalogue(self) -> Catalogue:
        # Not a cached_property: in Python 3.11 that holds one lock for all pages.
        if self._known is None:
            surveys = survey_frames(self.tab)
            self._known = Catalogue(
                surveys, taught_teasers(self.tab, surveys[0], self._wrapper) if self._wrapper else ()
            )
        return self._known

    def _search(self, method: Method, screenshot: Location | None) -> Search:
        if method not in METHODS:
            raise InputError(f"unknown method {method!r}: choose one of {', '.join(METHODS)}")
        if screenshot is not None and method == "dom":
            raise InputError("the method dom reads the browser's geometry, so it cannot search a screenshot")
        key = method, None if screenshot is None else _version(screenshot)
        if key not in self._searches:
            # Of other people's screenshots, only the latest stays in memory.
            self._searches = {old: each for old, each in self._searches.items() if old[1] in (None, key[1])}
            self._searches[key] = self._start_search(method, screenshot)
        return self._searches[key]

    def _start_search(self, method: Method, screenshot: Location | None) -> Search:
        """Teasers are found while the browser takes the screenshot, and that is indexed while templates are drawn."""
        own = screenshot is None
        with ThreadPoolExecutor(1) as pool:
            pending = pool.submit(lambda: self._screenshot() if screenshot is None else read_image(screenshot))
            catalogue = self._catalogue
            self._sheet.prepare(catalogue.news if method != "dom" else [])
            image, searcher = pending.result(), None
            if method != "dom":
                indexing = pool.submit(Searcher, image, method, own=own, page_width=self.tab.width)
                self._sheet.headlines(catalogue.news)
                searcher = indexing.result()
        return Search(self.tab, catalogue, self._sheet, image, searcher, method, own)

    def _all(self, search: Search) -> list[Article]:
        search.place([])
        groups = self._catalogue.links.articles(self._catalogue.news)
        urls = [min((teaser.url for teaser in group), key=len) for group in groups]
        articles = [self._article(url, url, group, search) for url, group in zip(urls, groups, strict=True)]
        seen = [article for article in articles if article.status != "hidden"]
        return sorted(seen, key=lambda article: article.placements[0].rank if article.placements else math.inf)

    def _article(self, asked: str, url: str, teasers: Sequence[Teaser] | None, search: Search) -> Article:
        if teasers is None:
            return Article(asked, "absent")
        if placements := search.placements(teasers):
            return Article(asked, "found", placements)
        is_hidden = search.covered.issuperset(teasers) and not self._catalogue.may_be_shown(url)
        return Article(asked, "hidden" if is_hidden else "not_located")

    def _shown(self, article: str) -> list[Teaser]:
        return self._teasers_of([article_url(article, self.tab.url)])[0] or []

    def _teasers_of(self, urls: Sequence[str]) -> list[list[Teaser] | None]:
        """Each URL's teasers. One that matches no link is tried again under the other addresses that it has."""
        direct = {url: self._catalogue.teasers_of(url) for url in urls}
        unknown = [url for url, teasers in direct.items() if teasers is None and url not in self._aliases]
        if self.tab.live and len(unknown) > MAX_FOLLOWED:
            unknown = [url for url in unknown if not self._is_own_story(url)]
            if len(unknown) > MAX_FOLLOWED:
                raise InputError(
                    f"{len(unknown):,} of the URLs match no link and may be redirects; "
                    f"at most {MAX_FOLLOWED} are followed in one search"
                )
        with ThreadPoolExecutor(FOLLOWED_AT_ONCE) as pool:
            self._aliases |= zip(unknown, pool.map(self._other_addresses, unknown), strict=True)

        def by_alias(url: str) -> list[Teaser] | None:
            found = (self._catalogue.teasers_of(alias) for alias in self._aliases.get(url, ()))
            return max((teasers for teasers in found if teasers is not None), key=len, default=None)

        return [by_alias(url) if direct[url] is None else direct[url] for url in urls]

    def _is_own_story(self, url: str) -> bool:
        """Whether a URL has the plain form of this site's stories, unlike a short link or an AMP copy."""
        found = address(url)
        is_amp = re.search(r"\bamp\b", str(found))
        return found.host == address(self.tab.url).host and names_story(found.path) and not is_amp

    def _other_addresses(self, url: str) -> list[str]:
        if self.tab.url.startswith(UNKNOWN_SITE):  # a saved page that names no site: only the path can match
            return [on_site(url, UNKNOWN_SITE)]
        return self.tab.follow(url)


def _version(path: Location) -> tuple[str, int]:
    """Changes when the file does."""
    try:
        return os.fspath(path), Path(path).stat().st_mtime_ns
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
