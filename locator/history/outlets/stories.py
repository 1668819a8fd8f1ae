"""The stories of a period: who had each, how high, and who was first."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from locator.derive.stories import ArticleGrouping
from locator.history.outlets.appearances import Appearance, appearances, telling
from locator.history.outlets.scope import Scope, site_fields
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.appearances import ShownTeaser, arrivals, capture_times
from locator.store.tracking.sites import Site
from locator.stories import shared_words


class Play(NamedTuple):
    """How one outlet played a story."""

    site: Site
    articles: list[Appearance]  # the most prominent first
    first_seen: datetime
    share: float  # of the page's prominence, on average over the period
    missing_at: datetime | None  # the last whole capture before it was seen

    @property
    def best_standing(self) -> int:
        return self.articles[0].best_standing

    @property
    def above_fold(self) -> bool:
        return any(article.above_fold for article in self.articles)

    def to_dict(self) -> dict[str, Any]:
        seen = {"first_seen": timestamp(self.first_seen), "missing_at": self.missing_at and timestamp(self.missing_at)}
        place = self.articles[0]._replace(above_fold=self.above_fold).place
        return {**site_fields(self.site), **seen, **place, "share": round(self.share, 4)}


class Story(NamedTuple):
    """The articles, of any outlets, that report one event."""

    plays: list[Play]  # the outlet that was seen with it first comes first

    @property
    def articles(self) -> list[Appearance]:
        return [article for play in self.plays for article in play.articles]

    @property
    def main_article(self) -> Appearance:
        """The most prominent. Its headline and its id stand for the story."""
        return min(self.articles, key=lambda article: (not article.headline, article.best_standing))

    @property
    def share(self) -> float:
        """The sum of its outlets' shares."""
        return sum(play.share for play in self.plays)

    @property
    def first(self) -> Play | None:
        """The outlet that surely had it first: each of the others was captured without it, then or later."""
        earliest, *others = self.plays
        is_sure = all(other.missing_at and other.missing_at >= earliest.first_seen for other in others)
        return earliest if others and is_sure else None

    def play_of(self, site: Site) -> Play | None:
        """How `site` played it; None if it did not have it."""
        return next((play for play in self.plays if play.site.id == site.id), None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.main_article.article_id,
            "headline": self.main_article.headline,
            "sites": [play.site.url for play in self.plays],
            "first": self.first and self.first.site.url,
            "plays": [play.to_dict() for play in self.plays],
            "articles": [article.to_dict() for article in self.articles],
        }


class Stories:
    """All articles of `scope`, grouped. `all` has the stories of the most outlets first, then the most prominent.

    If new headlines need the model, and it is not to be had, NoModelError is raised; without `wait`, also while it is
    being downloaded.
    """

    def __init__(self, store: BaseStore, scope: Scope, *, wait: bool = True) -> None:
        self.scope = scope
        shown = appearances(store, scope)
        self._arrivals = arrivals(store, [article.article_id for article in shown])
        # Who was first does not depend on where the period starts.
        self.articles = [each._replace(first_seen=self._arrivals[each.article_id][0]) for each in shown]
        self.captures = capture_times(store, scope.sites, scope.since, scope.until)
        self._whole_captures = Counter(each.site_id for each in self.captures if not each.is_partial)
        self.grouping = ArticleGrouping(store, [each for article in shown for each in _grouped_by(article)], wait=wait)
        groups = defaultdict(list)
        for article in sorted(self.articles, key=lambda each: each.best_standing):
            groups[self.grouping.story_of[article.article_id]].append(article)
        self.all = sorted(
            map(self._story, groups.values()), key=lambda story: (-len(story.plays), -round(story.share, 9))
        )
        self._story_of = {article.article_id: story for story in self.all for article in story.articles}

    def of_article(self, article_id: int) -> Story | None:
        """The story that an article is part of; None if the article was not shown in the period."""
        return self._story_of.get(article_id)

    def on_same_stories(self, article_ids: Iterable[int]) -> set[int]:
        """The ids of all articles, of any outlet, that share a story with one of these."""
        found = filter(None, map(self.of_article, article_ids))
        return {article.article_id for story in found for article in story.articles}

    def related(self, stories: Sequence[Story], site_ids: Collection[int]) -> list[Appearance | None]:
        """For each story, the article of these sites that may belong to it after all. Ask before calling one absent.

        It has the story's telling words in any of its headlines, summaries or slugs, or else is near in meaning.
        """
        by_id = {each.article_id: each for each in self.articles if each.site.id in site_ids}
        if not (stories and by_id):
            return [None] * len(stories)
        stems = {
            article_id: shared_words.stems(" ".join(teaser.words for teaser in article.teasers), article.url or "")
            for article_id, article in by_id.items()
        }
        members = [[article.article_id for article in story.articles] for story in stories]
        holders = shared_words.holders(list(map(self.grouping.sought, members)), stems)
        found = []
        for ids, *candidates in zip(members, holders, self.grouping.nearest(members, by_id), strict=True):
            allowed = (by_id[each] for each in candidates if each and not self.grouping.are_parted(each, ids))
            found.append(next(allowed, None))
        return found

    def to_dict(self) -> dict[str, Any]:
        return {**self.scope.to_dict(), "stories": [story.to_dict() for story in self.all]}

    @cached_property
    def languages(self) -> dict[int, str]:
        """The usual one of each site that shows an article, by its id."""
        counts = Counter((each.site.id, self.grouping.language_of[each.article_id]) for each in self.articles)
        return dict(site_and_language for site_and_language, _ in reversed(counts.most_common()))

    def _story(self, articles: Sequence[Appearance]) -> Story:
        by_site = defaultdict(list)
        for article in articles:
            by_site[article.site.id].append(article)
        plays = []
        for site_id, own in by_site.items():
            share = sum(article.total_share for article in own) / max(1, self._whole_captures[site_id])
            first_seen, missing_at = min((self._arrivals[each.article_id] for each in own), key=lambda each: each[0])
            plays.append(Play(own[0].site, own, first_seen, share, missing_at))
        return Story(sorted(plays, key=lambda play: (play.first_seen, play.site.url)))


def _grouped_by(article: Appearance) -> list[ShownTeaser]:
    """The teaser that names it, and its first real headline too: a later one may tell only of what followed."""
    main, *others = article.teasers
    first = min(article.teasers, key=lambda each: (-telling(each), each.first_seen)) if others else main
    return [main] if first.text.headline == main.text.headline else [main, first]
