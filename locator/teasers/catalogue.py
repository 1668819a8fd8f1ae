"""All the teasers of a page: the news, and the rest in case a user asks for one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from locator.teasers.cards import find_teasers
from locator.teasers.links import Links
from locator.teasers.news import reads_as_teaser, select_news
from locator.teasers.regions import name_regions
from locator.teasers.survey import Survey
from locator.teasers.teaser import Teaser
from locator.urls import article_key

SAME_CARD_GAP = 60  # px


class Catalogue:
    def __init__(self, surveys: Sequence[Survey], taught: Sequence[Teaser] = ()) -> None:
        """`surveys` has one for each frame, the main one first. `taught` teasers are news, and replace their cards'."""
        found = [teaser for survey in surveys for teaser in find_teasers(survey)]
        lessons = defaultdict(list)
        for teaser in taught:
            lessons[teaser.link.key].append(teaser.box)
        found = [each for each in found if all(each.box.gap(box) > SAME_CARD_GAP for box in lessons[each.link.key])]
        teasers = [*taught, *found]
        self.right_to_left = surveys[0].right_to_left
        self.news = [*taught, *select_news(found)]
        self.regions = name_regions(self.news)
        self.links = Links(teasers, (url for survey in surveys for url in survey.urls))
        self._is_news = set(self.news)
        self._untold = surveys[0].drawn - {teaser.link.key for teaser in teasers}

    def teasers_of(self, url: str) -> list[Teaser] | None:
        """The article's teasers: empty when it is linked but not shown, and None when it is not linked.

        A mention in a menu, a topic strip or a sentence counts only where the article has nothing better.
        """
        teasers = self.links.teasers_of(url)
        return teasers and ([each for each in teasers if each in self._is_news or reads_as_teaser(each)] or teasers)

    def may_be_shown(self, url: str) -> bool:
        """Whether a link to the article is drawn though it has no teaser: a bare icon, or one below the cut."""
        return article_key(url) in self._untold
