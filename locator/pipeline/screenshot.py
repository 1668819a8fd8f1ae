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
from locator.model.results import Article, Result
from locator.ocr import file_names
from locator.ocr.layout.zoom import at_page_size
from locator.ocr.links.link_lists import read_links, site_of
from locator.ocr.links.seeking import Seeker
from locator.ocr.page import ALL_LINES, LIKELY_LINES, POSSIBLE_LINES, read_page
from locator.ocr.progress import Progress
from locator.ocr.survey import ScreenshotSurvey
from locator.ocr.teasers.finding import text_box
from locator.pipeline.matching.given_screenshot import GivenScreenshot, pixels_of
from locator.pipeline.screenshot_news import ScreenshotNews, read_survey
from locator.text.words import letters

MAX_FETCHED = 200  # articles whose own page is loaded in one search
MAX_HEADLINE = 1000  # characters


class Screenshot:
    """A homepage of which there is only a picture. The first search reads it, and later ones reuse that.

    Args:
        image: a PNG, JPEG, WebP or AVIF file, or a BGR array. Boxes are in its pixels.
        links: a file with the page's links, as JSON or CSV. It gives teasers their URLs and their exact text.
        site: the homepage's URL, which completes relative links. By default the links tell it, if they can.
        at: when it was taken. By default the file's name tells it, or else the file's own time.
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
        at: datetime | None = None,
        options: CaptureOptions | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._path = Path(image) if isinstance(image, str | os.PathLike) else None
        self._name = self._path.name if self._path else ""
        self._at, self._options, self._progress = at, options or CaptureOptions(), progress
        self._has_links = links is not None
        self._links = tuple(read_links(links)) if links is not None else ()
        self._home = site or site_of(self._links, file_names.handle_of(self._name)) or UNKNOWN_SITE
        self._image = pixels_of(image)
        self._usual_lines = POSSIBLE_LINES if self._links else LIKELY_LINES
        self._news = cache(lambda least: ScreenshotNews(self._survey(least)))

    @cached_property
    def survey(self) -> ScreenshotSurvey:
        """All that the image shows, with every line read. `read_survey` makes a result of it."""
        return self._survey(ALL_LINES)

    def locate(self, articles: str | Iterable[str] | None = None, *, with_unseen: bool = False) -> Result:
        """Find articles or, with none given, every teaser. What is not found is `not_located`, never `absent`.

        With a list of links, `articles` are URLs. Without one, each is the URL of the article's own page or the path
        of a saved copy, from which its title and its picture are taken.
        `with_unseen` adds to all the teasers the stories that are in the list of links but were not seen, and reads
        every line, so that history can tell what may still be on the page.
        """
        if articles is None and with_unseen:
            return replace(read_survey(self.survey), screenshot=self._image)
        if articles is None:
            news = self._news(self._usual_lines)
            return self._result(news, news.articles(news.finds))
        asked = [articles] if isinstance(articles, str) else list(articles)
        return self._by_links(asked) if self._has_links else self._by_own_pages(asked)

    def find(self, words: str) -> Result:
        """Find the teaser with this headline or, failing that, every teaser whose headline has these words."""
        if not letters(words) or len(words) > MAX_HEADLINE:
            raise InputError(f"a headline to look for needs some words, and at most {MAX_HEADLINE} characters")
        news = self._news(POSSIBLE_LINES)
        articles = news.articles(self._seeker(news).by_words(words))
        return self._result(news, articles or [Article(None, "not_located")])

    def texts(self) -> list[tuple[str, Box]]:
        """Every block of text with its box, headline or not. The words are empty where a block was not read."""
        layout = self._news(self._usual_lines).survey.layout
        blocks = layout.blocks(layout.wraps())
        return [(block.text, text_box(block, layout).scaled(layout.zoom).rounded()) for block in blocks]

    def _by_links(self, asked: list[str]) -> Result:
        urls = [article_url(each, self._home) for each in asked]
        news = self._news(self._usual_lines)
        answers = [news.article(typed, news.linked_to(url)) for typed, url in zip(asked, urls, strict=True)]
        return self._result(news, answers)

    def _by_own_pages(self, asked: list[str]) -> Result:
        from locator.ocr.links.article_page import read_article

        if len(asked) > MAX_FETCHED:
            raise InputError(f"without a list of links each article's page is loaded, and the limit is {MAX_FETCHED}")
        news = self._news(POSSIBLE_LINES)
        seeker, articles = self._seeker(news), []
        failures: list[CaptureError] = []
        for typed in asked:
            try:
                articles.append(news.article(typed, seeker.by_article(read_article(_source(typed), self._options))))
            except CaptureError as error:
                failures.append(error)
                articles.append(Article(typed, "not_located", reason=str(error)))
        if failures and len(failures) == len(asked):
            raise failures[0]
        return self._result(news, articles)

    def _survey(self, least: float) -> ScreenshotSurvey:
        layout = read_page(self._image, least, progress=self._progress)
        return ScreenshotSurvey(
            home=self._home,
            source=str(self._path) if self._path else None,
            captured_at=self._at or self._time(),
            width=self._image.shape[1],
            height=self._image.shape[0],
            fold=round(self._options.size[1] * layout.zoom),
            cut=not file_names.shows_whole_page(self._name),
            layout=layout,
            links=self._links,
        )

    def _seeker(self, news: ScreenshotNews) -> Seeker:
        layout = news.survey.layout
        return Seeker(at_page_size(self._image, layout.zoom), layout, news.finds)

    def _time(self) -> datetime:
        if self._path is None:
            return times.now()
        return time_in_name(self._name, self._options.timezone or "UTC") or guessed_time(self._path)

    def _result(self, news: ScreenshotNews, articles: Sequence[Article]) -> Result:
        return replace(news.result(articles), screenshot=self._image)


def _source(typed: str) -> str:
    """The file of that name, or else the URL that the user means."""
    with suppress(OSError):
        if Path(typed).is_file():
            return typed
    url = article_url(typed, UNKNOWN_SITE)
    if url.startswith(UNKNOWN_SITE):
        raise InputError(f"{typed} is neither a saved page nor a whole URL; to find a part of a URL, give --links")
    return url
