"""A screenshot with no page behind it, and the way from its pixels to placements."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path

from locator import times
from locator.archives.saved_pages.dates import guessed_time, time_in_name
from locator.archives.source import UNKNOWN_SITE
from locator.errors import CaptureError, InputError
from locator.inputs import Location, article_url
from locator.model.geometry import Box
from locator.model.options import CaptureOptions
from locator.model.results import Article, Placement, Result, TextPlace
from locator.model.teaser import Teaser
from locator.ocr import file_names
from locator.ocr.layout.unread import unread_places
from locator.ocr.links.link_lists import read_links, resolved, site_of
from locator.ocr.links.seeking import Seeker
from locator.ocr.page import ALL_LINES, LIKELY_LINES, POSSIBLE_LINES, Page, read_page
from locator.ocr.progress import Progress
from locator.ocr.teasers.finding import Find, find_teasers, text_box
from locator.ocr.teasers.vocabulary import is_label
from locator.ocr.text import is_right_to_left, letters
from locator.pipeline.given_screenshot import GivenScreenshot, pixels_of
from locator.pipeline.placements import Match, Screen, in_reading_order, place, placements_of
from locator.teasers.news.addresses import destination, own_site
from locator.urls import Mention, PageLinks, on_site

METHOD = "ocr"
MAX_FETCHED = 200  # articles whose own page is loaded in one search
MAX_HEADLINE = 1000  # characters


class Screenshot:
    """A homepage of which there is only a picture. The first search reads it, and later ones reuse that.

    Args:
        image: a PNG, JPEG or WebP file, or a BGR array. Boxes are in its pixels.
        links: a file with the page's links, as JSON or CSV. It gives teasers their URLs and their exact text.
        site: the homepage's URL, which completes relative links. By default the links tell it, if they can.
        options: the height of the first screen, and the proxy and timeout for loading an article's page.
        progress: is called with the name of the task, the steps done and the steps in all.

    Raises:
        InputError: an argument or a file is wrong, or the text is in a script that cannot be read.
        SetupError: the OCR models are not installed.
    """

    def __init__(
        self,
        image: GivenScreenshot,
        links: Location | None = None,
        *,
        site: str | None = None,
        options: CaptureOptions | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._path = Path(image) if isinstance(image, str | os.PathLike) else None
        self._name = self._path.name if self._path else ""
        self._options, self._progress = options or CaptureOptions(), progress
        self._has_links = links is not None
        listed = read_links(links) if links is not None else []
        self._home = site or site_of(listed, file_names.handle_of(self._name)) or UNKNOWN_SITE
        self._links = resolved(listed, self._home)
        self._image = pixels_of(image)
        self._usual_lines = POSSIBLE_LINES if self._links else LIKELY_LINES
        self._reading = cache(self._read)

    def locate(self, articles: str | Iterable[str] | None = None, *, with_unseen: bool = False) -> Result:
        """Find articles or, with none given, every teaser. What is not found is `not_located`, never `absent`.

        With a list of links, `articles` are URLs. Without one, each is the URL of the article's own page or the path
        of a saved copy, from which its title and its picture are taken.
        `with_unseen` adds to all the teasers the stories that are in the list of links but were not seen, and reads
        every line, so that history can tell what may still be on the page.
        """
        if articles is None:
            return self._all(with_unseen)
        asked = [articles] if isinstance(articles, str) else list(articles)
        return self._by_links(asked) if self._has_links else self._by_own_pages(asked)

    def find(self, words: str) -> Result:
        """Find the teaser with this headline or, failing that, every teaser whose headline has these words."""
        if not letters(words) or len(words) > MAX_HEADLINE:
            raise InputError(f"a headline to look for needs some words, and at most {MAX_HEADLINE} characters")
        page, news = self._reading(POSSIBLE_LINES)
        found = Seeker(page.layout, news).by_words(words)
        articles = self._articles(found, self._placements(page, news, found))
        return self._result(page, articles or [Article(None, "not_located")])

    def texts(self) -> list[tuple[str, Box]]:
        """Every block of text with its box, headline or not. The words are empty where a block was not read."""
        page, _ = self._reading(self._usual_lines)
        blocks = page.layout.blocks(page.layout.wraps())
        return [(block.text, text_box(block, page.layout).scaled(page.zoom).rounded()) for block in blocks]

    def _all(self, with_unseen: bool) -> Result:
        page, news = self._reading(ALL_LINES if with_unseen else self._usual_lines)
        articles = self._articles(news, self._placements(page, news))
        if with_unseen:
            seen = {find.teaser.url for find in news}
            stories = {each.url for each in self._links if each.may_be_story}
            unseen = (
                urls for urls in self._page_links.groups() if seen.isdisjoint(urls) and stories.intersection(urls)
            )
            articles += [Article(min(urls, key=len), "not_located") for urls in unseen]
        result = self._result(page, articles)
        return self._with_the_rest(result, page, news) if with_unseen else result

    def _with_the_rest(self, result: Result, page: Page, news: Sequence[Find]) -> Result:
        """Add what the screenshot shows besides its teasers."""
        layout = page.layout
        unread = unread_places(layout, [find.teaser.headline_box for find in news if find.teaser.headline_box])
        paired = {find.teaser.picture_box for find in news}
        loose = (box for box in layout.pictures if box not in paired)
        return replace(
            result,
            text="\n".join([layout.text(), *dict.fromkeys(link.text for link in self._links)]),
            unread_lines=tuple(TextPlace(box.scaled(page.zoom).rounded(), size) for box, size in unread),
            loose_pictures=tuple(box.scaled(page.zoom) for box in loose),
        )

    def _by_links(self, asked: list[str]) -> Result:
        urls = [article_url(each, self._home) for each in asked]
        page, news = self._reading(self._usual_lines)
        placements = self._placements(page, news)
        teasers: dict[str | None, list[Teaser]] = {}
        for find in news:
            teasers.setdefault(find.teaser.url, []).append(find.teaser)
        articles = []
        for typed, url in zip(asked, urls, strict=True):
            # Where the links name no site, only the path can match.
            linked = self._page_links.find(url) or self._page_links.find(on_site(url, UNKNOWN_SITE))
            found = placements_of((teaser for each in linked for teaser in teasers.get(each, ())), placements)
            articles.append(_answer(typed, found))
        return self._result(page, articles)

    def _by_own_pages(self, asked: list[str]) -> Result:
        from locator.ocr.links.article_page import ArticlePage, read_article

        if len(asked) > MAX_FETCHED:
            raise InputError(f"without a list of links each article's page is loaded, and the limit is {MAX_FETCHED}")
        page, news = self._reading(POSSIBLE_LINES)
        seeker, articles = Seeker(page.layout, news), []
        failures: list[CaptureError] = []
        for typed in asked:
            try:
                own_page: ArticlePage = read_article(_source(typed), self._options)
            except CaptureError as error:
                failures.append(error)
                articles.append(Article(typed, "not_located", reason=str(error)))
                continue
            found = seeker.by_article(own_page)
            placements = self._placements(page, news, found)
            articles.append(_answer(typed, placements_of((find.teaser for find in found), placements)))
        if failures and len(failures) == len(asked):
            raise failures[0]
        return self._result(page, articles)

    def _page(self, least: float) -> Page:
        return read_page(self._image, least, progress=self._progress)

    def _read(self, least: float) -> tuple[Page, list[Find]]:
        page = self._page(least)
        finds = find_teasers(page.layout, self._links)
        site = own_site(self._home, (link.url for link in self._links))

        def marked(teaser: Teaser) -> Teaser:
            is_elsewhere = (
                teaser.url and not teaser.url.startswith(UNKNOWN_SITE) and destination(teaser.url).site != site
            )
            return replace(teaser, external=bool(is_elsewhere))

        finds = [find._replace(teaser=marked(find.teaser)) for find in finds]
        # A word or two that lead to another site are a button or an ad, however like a story's the URL is.
        return page, [find for find in finds if not (find.teaser.external and is_label(find.teaser.headline))]

    @cached_property
    def _page_links(self) -> PageLinks:
        return PageLinks(Mention(link.url, link.text) for link in self._links)

    def _placements(self, page: Page, news: Sequence[Find], others: Sequence[Find] = ()) -> dict[Teaser, Placement]:
        matches = {
            each.teaser: Match(each.teaser.box.scaled(page.zoom), each.score, METHOD) for each in [*news, *others]
        }
        right_to_left = is_right_to_left("".join(find.teaser.headline for find in news))
        screen = Screen(self._image.shape[1], self._fold(page), page.zoom, right_to_left)
        return place(matches, [find.teaser for find in news], screen)

    def _articles(self, finds: Sequence[Find], placements: dict[Teaser, Placement]) -> list[Article]:
        """Teasers that lead to one article are listed together. One without a URL is an article of its own."""
        url_of = {url: min(urls, key=len) for urls in self._page_links.groups() for url in urls}
        groups: dict[str | Teaser, list[Teaser]] = {}
        for teaser in (find.teaser for find in finds):
            groups.setdefault(url_of[teaser.url] if teaser.url else teaser, []).append(teaser)
        articles = (
            _answer(key if isinstance(key, str) else None, placements_of(teasers, placements))
            for key, teasers in groups.items()
        )
        return list(in_reading_order(articles))

    def _fold(self, page: Page) -> int:
        return round(self._options.size[1] * page.zoom)

    def _time(self) -> datetime:
        if self._path is None:
            return times.now()
        return time_in_name(self._name, self._options.timezone or "UTC") or guessed_time(self._path)

    def _result(self, page: Page, articles: Sequence[Article]) -> Result:
        return Result(
            home=self._home,
            captured_at=self._time(),
            width=self._image.shape[1],
            height=self._image.shape[0],
            fold=self._fold(page),
            articles=tuple(articles),
            screenshot=self._image,
            cut=not file_names.shows_whole_page(self._name),
            partial="some of the text is in a script that cannot be read" if page.partly_illegible else None,
            source=str(self._path) if self._path else None,
        )


def _answer(url: str | None, placements: tuple[Placement, ...]) -> Article:
    return Article(url, "found" if placements else "not_located", placements)


def _source(typed: str) -> str:
    """The file of that name, or else the URL that the user means."""
    with suppress(OSError):
        if Path(typed).is_file():
            return typed
    url = article_url(typed, UNKNOWN_SITE)
    if url.startswith(UNKNOWN_SITE):
        raise InputError(f"{typed} is neither a saved page nor a whole URL; to find a part of a URL, give --links")
    return url
