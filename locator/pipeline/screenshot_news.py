"""Today's rules on a screenshot's survey: its teasers, articles and placements. No pixels and no OCR are needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from locator.archives.source import UNKNOWN_SITE
from locator.model.results import Article, Placement, Result, TextPlace
from locator.model.teaser import Teaser
from locator.ocr.layout.unread import unread_places
from locator.ocr.links.link_lists import resolved, site_of
from locator.ocr.survey import ScreenshotSurvey
from locator.ocr.teasers.finding import Find, find_teasers
from locator.ocr.teasers.vocabulary import is_label
from locator.ocr.text import is_right_to_left
from locator.pipeline.placements import Match, Screen, in_reading_order, place, placements_of
from locator.teasers.news.addresses import destination, own_site
from locator.urls import Mention, PageLinks, address, on_site

METHOD = "ocr"


def read_survey(survey: ScreenshotSurvey) -> Result:
    """What history keeps of a screenshot. The result's own screenshot is empty.

    Besides the teasers, it has the listed stories that were not seen, and what else the page shows. An image with
    no teaser has no articles at all, since a wall says nothing of the news behind it.
    """
    news, layout = ScreenshotNews(survey), survey.layout
    teasers = [find.teaser for find in news.finds]
    unread = unread_places(layout, [teaser.headline_box for teaser in teasers if teaser.headline_box])
    paired = {teaser.picture_box for teaser in teasers}
    return replace(
        news.result([*news.articles(news.finds), *news.unseen()] if teasers else []),
        survey=survey,
        text="\n".join([layout.text(), *dict.fromkeys(link.text for link in news.links)]),
        unread_lines=tuple(TextPlace(box.scaled(layout.zoom).rounded(), size) for box, size in unread),
        loose_pictures=tuple(box.scaled(layout.zoom).rounded() for box in layout.pictures if box not in paired),
    )


class ScreenshotNews:
    """The teasers of one survey, `finds`, and the answers that are made of them."""

    def __init__(self, survey: ScreenshotSurvey) -> None:
        self.survey = survey
        is_made_up = address(survey.home).host.endswith(".invalid")
        home = (is_made_up and site_of(survey.links)) or survey.home
        self.links = resolved(survey.links, home)
        site = own_site(home, (link.url for link in self.links))
        finds = (_marked(find, site) for find in find_teasers(survey.layout, self.links))
        # A word or two that lead to another site are a button or an ad, however like a story's the URL is.
        self.finds = [find for find in finds if not (find.teaser.external and is_label(find.teaser.headline))]
        self._own = set(self.finds)

    def articles(self, finds: Sequence[Find]) -> list[Article]:
        """Teasers that lead to one article are listed together. One without a URL is an article of its own."""
        placements = self._placements(finds)
        url_of = {url: min(urls, key=len) for urls in self._page_links.groups() for url in urls}
        groups: dict[str | Teaser, list[Teaser]] = {}
        for teaser in (find.teaser for find in finds):
            groups.setdefault(url_of[teaser.url] if teaser.url else teaser, []).append(teaser)
        articles = (
            _answer(key if isinstance(key, str) else None, placements_of(teasers, placements))
            for key, teasers in groups.items()
        )
        return list(in_reading_order(articles))

    def article(self, typed: str, finds: Sequence[Find]) -> Article:
        """The answer for an article whose teasers are `finds`."""
        return _answer(typed, placements_of((find.teaser for find in finds), self._placements(finds)))

    def linked_to(self, url: str) -> list[Find]:
        """The teasers that lead to this article. Where the links name no site, only the path can match."""
        linked = self._page_links.find(url) or self._page_links.find(on_site(url, UNKNOWN_SITE))
        return [find for each in linked for find in self._finds_by_url.get(each, ())]

    def unseen(self) -> list[Article]:
        """The stories in the list of links that no teaser leads to."""
        stories = {link.url for link in self.links if link.may_be_story}
        groups = (urls for urls in self._page_links.groups() if self._finds_by_url.keys().isdisjoint(urls))
        return [Article(min(urls, key=len), "not_located") for urls in groups if stories.intersection(urls)]

    def result(self, articles: Sequence[Article]) -> Result:
        """A result with these articles, and an empty screenshot."""
        survey = self.survey
        return Result(
            home=survey.home,
            captured_at=survey.captured_at,
            width=survey.width,
            height=survey.height,
            fold=survey.fold,
            articles=tuple(articles),
            screenshot=np.zeros((0, 0, 3), np.uint8),
            cut=survey.cut,
            partial="some of the text is in a script that cannot be read" if survey.layout.partly_illegible else None,
            source=survey.source,
        )

    @cached_property
    def _page_links(self) -> PageLinks:
        return PageLinks(Mention(link.url, link.text) for link in self.links)

    @cached_property
    def _finds_by_url(self) -> dict[str | None, list[Find]]:
        found: dict[str | None, list[Find]] = {}
        for find in self.finds:
            found.setdefault(find.teaser.url, []).append(find)
        return found

    @cached_property
    def _own_placements(self) -> dict[Teaser, Placement]:
        return self._place(self.finds)

    def _placements(self, finds: Sequence[Find]) -> dict[Teaser, Placement]:
        """A search may bring teasers or scores of its own. Ranks are those among the page's news all the same."""
        return self._own_placements if self._own.issuperset(finds) else self._place([*self.finds, *finds])

    def _place(self, finds: Sequence[Find]) -> dict[Teaser, Placement]:
        zoom, news = self.survey.layout.zoom, [find.teaser for find in self.finds]
        matches = {find.teaser: Match(find.teaser.box.scaled(zoom), find.score, METHOD) for find in finds}
        right_to_left = is_right_to_left("".join(teaser.headline for teaser in news))
        return place(matches, news, Screen(self.survey.width, self.survey.fold, zoom, right_to_left))


def _marked(find: Find, site: str) -> Find:
    url = find.teaser.url
    is_elsewhere = url and not url.startswith(UNKNOWN_SITE) and destination(url).site != site
    return find._replace(teaser=replace(find.teaser, external=bool(is_elsewhere)))


def _answer(url: str | None, placements: tuple[Placement, ...]) -> Article:
    return Article(url, "found" if placements else "not_located", placements)
