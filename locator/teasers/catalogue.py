"""All the teasers of a page: the news, and the rest in case a user asks for one."""

from __future__ import annotations

from collections.abc import Sequence

from locator.teasers.cards import find_teasers
from locator.teasers.links import Links
from locator.teasers.news import reads_as_teaser, select_news
from locator.teasers.survey import Survey
from locator.teasers.teaser import Teaser
from locator.urls import article_key


class Catalogue:
    def __init__(self, surveys: Sequence[Survey]) -> None:
        """`surveys` has one for each frame, the main one first."""
        teasers = [teaser for survey in surveys for teaser in find_teasers(survey)]
        self.right_to_left = surveys[0].right_to_left
        self.news = select_news(teasers)
        self.links = Links(teasers, (url for survey in surveys for url in survey.urls))
        self._is_news = set(self.news)
        self._below_cut = surveys[0].below_clip

    def teasers_of(self, url: str) -> list[Teaser] | None:
        """The article's teasers: empty when it is linked but not shown, and None when it is not linked.

        A mention in a menu, a topic strip or a sentence counts only where the article has nothing better.
        """
        teasers = self.links.teasers_of(url)
        return teasers and ([each for each in teasers if each in self._is_news or reads_as_teaser(each)] or teasers)

    def is_below_cut(self, url: str) -> bool:
        """Whether the article is shown further down than the capture reaches."""
        return article_key(url) in self._below_cut
