"""The stories of a period: who had each, how high, and who was first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.history.outlets.appearances import Appearance, appearances
from locator.history.outlets.scope import Scope, site_fields
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.fingerprints import picture_numbers
from locator.store.identity import batches
from locator.store.schema import captures, placements, teasers
from locator.store.sites import Site
from locator.stories.grouping import Grouping, Item

MOST_USES_OF_A_PICTURE = 2  # on one site; with more articles, it is a logo, a portrait or a placeholder


class Play(NamedTuple):
    """How one outlet played a story."""

    site: Site
    articles: list[Appearance]  # the most prominent first
    share: float  # of the page's prominence, on average over the period
    missing_at: datetime | None  # the last whole capture before it was seen; only looked up if others had it too

    @property
    def first_seen(self) -> datetime:
        return min(article.first_seen for article in self.articles)

    @property
    def best_standing(self) -> int:
        return self.articles[0].best_standing

    @property
    def above_fold(self) -> bool:
        return any(article.above_fold for article in self.articles)

    def to_dict(self) -> dict[str, Any]:
        seen = {"first_seen": timestamp(self.first_seen), "missing_at": self.missing_at and timestamp(self.missing_at)}
        place = {"best_standing": self.best_standing, "above_fold": self.above_fold, "share": round(self.share, 4)}
        return {**site_fields(self.site), **seen, **place}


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
    """All articles of `scope`, grouped. `all` has the stories of the most outlets first, then the most prominent."""

    def __init__(self, store: BaseStore, scope: Scope) -> None:
        self.scope = scope
        self.articles = _with_earlier_sightings(store, scope, appearances(store, scope))
        self._grouping = Grouping(_items(self.articles))
        self._index = {article.article_id: index for index, article in enumerate(self.articles)}
        with store.reading() as connection:
            counts = sa.select(captures.c.site_id, sa.func.count()).where(*scope.conditions, _IS_WHOLE)
            whole_captures = Counter(dict(connection.execute(counts.group_by(captures.c.site_id)).all()))
            groups = ([self.articles[index] for index in indices] for indices in self._grouping.stories)
            found = [_story(connection, articles, whole_captures) for articles in groups]
        self.all = sorted(found, key=lambda story: (-len(story.plays), -story.share))
        self._story_of = {article.article_id: story for story in self.all for article in story.articles}

    def of_article(self, article_id: int) -> Story | None:
        """The story that an article is part of; None if the article was not shown in the period."""
        return self._story_of.get(article_id)

    def on_same_stories(self, article_ids: Iterable[int]) -> set[int]:
        """The ids of all articles, of any outlet, that share a story with one of these."""
        found = filter(None, map(self.of_article, article_ids))
        return {article.article_id for story in found for article in story.articles}

    def related(self, stories: Sequence[Story], among: Sequence[Appearance]) -> list[Appearance | None]:
        """For each story, the article in `among` that may belong to it after all. Ask before calling one absent."""
        found = self._grouping.related([self._indices(story.articles) for story in stories], self._indices(among))
        return [None if index is None else self.articles[index] for index in found]

    def is_english(self, article: Appearance) -> bool:
        """Whether it was grouped as English, which its outlet's other headlines help to decide."""
        return self._grouping.english[self._index[article.article_id]]

    def to_dict(self) -> dict[str, Any]:
        return {**self.scope.to_dict(), "stories": [story.to_dict() for story in self.all]}

    def _indices(self, articles: Sequence[Appearance]) -> list[int]:
        return [self._index[article.article_id] for article in articles]


_IS_WHOLE = captures.c.partial.is_(None)
_LAST_CAPTURE_BEFORE = sa.select(sa.func.max(captures.c.captured_at)).where(
    captures.c.site_id == sa.bindparam("site_id"),
    captures.c.captured_at < sa.bindparam("moment"),
    _IS_WHOLE & ~captures.c.cut,
)


def _with_earlier_sightings(store: BaseStore, scope: Scope, articles: list[Appearance]) -> list[Appearance]:
    """Who was first does not depend on where the period starts."""
    at = captures.c.captured_at
    query = sa.select(teasers.c.article_id, sa.func.min(at)).join_from(teasers, placements).join(captures)
    query = query.where(at < scope.since).group_by(teasers.c.article_id)
    earlier: dict[int, datetime] = {}
    with store.reading() as connection:
        for batch in batches([article.article_id for article in articles]):
            earlier.update(connection.execute(query.where(teasers.c.article_id.in_(batch))).all())
    return [article._replace(first_seen=earlier.get(article.article_id, article.first_seen)) for article in articles]


def _items(articles: Sequence[Appearance]) -> list[Item]:
    numbers = picture_numbers([each.fingerprint for each in articles if each.fingerprint is not None])
    pictures = [numbers[each.fingerprint] if each.fingerprint is not None else None for each in articles]
    uses = Counter(zip((each.site.id for each in articles), pictures, strict=True))
    stock = {picture for (_, picture), count in uses.items() if count > MOST_USES_OF_A_PICTURE}
    return [
        Item(
            each.site.key,
            each.url or "",
            " ".join(dict.fromkeys([each.first_headline, each.headline])),
            summary=" ".join(filter(None, [each.kicker, each.summary])),
            appeared=each.first_seen,
            picture=None if picture in stock else picture,
        )
        for each, picture in zip(articles, pictures, strict=True)
    ]


def _story(connection: sa.Connection, articles: Sequence[Appearance], whole_captures: Counter[int]) -> Story:
    by_site = defaultdict(list)
    for article in sorted(articles, key=lambda each: each.best_standing):
        by_site[article.site.id].append(article)
    plays = []
    for site_id, own in by_site.items():
        share = sum(article.total_share for article in own) / max(1, whole_captures[site_id])
        play = Play(own[0].site, own, share, missing_at=None)
        if len(by_site) > 1:
            asked = {"site_id": site_id, "moment": play.first_seen}
            play = play._replace(missing_at=connection.scalar(_LAST_CAPTURE_BEFORE, asked))
        plays.append(play)
    return Story(sorted(plays, key=lambda play: play.first_seen))
