"""One row for each article, with the story that it is part of."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from locator.history.outlets.scope import Scope, outlets, whole_record
from locator.reports.tables.listings import Rows
from locator.store.base import BaseStore
from locator.store.research.exports import count_articles
from locator.store.tracking.sites import Site

ARTICLES_AT_ONCE = 30_000  # a period with more is grouped in parts, so that its time does not grow with the square


def rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    """By part of the period, story and outlet."""
    from locator.history.outlets.stories import Stories

    story_id = 0
    for part in _parts(store, whole_record(store, outlets(sites), since, until)):
        for story in Stories(store, part).all:
            story_id += 1
            group = story_id, story.main_article.headline, len(story.plays)
            for play in story.plays:
                outlet = round(play.share, 4), (play is story.first) if story.first else None
                for each in play.articles:
                    article = each.site.url, each.site.device, each.article_id, each.url, each.headline
                    seen = each.first_seen, each.last_seen, *each.place.values()
                    yield *group, *article, *seen, *outlet, part.since, part.until


def _parts(store: BaseStore, scope: Scope) -> Iterator[Scope]:
    """The period, halved until each part has few enough articles."""
    if count_articles(store, scope.sites, scope.since, scope.until) <= ARTICLES_AT_ONCE or scope.since == scope.until:
        yield scope
        return
    middle = (scope.since + (scope.until - scope.since) / 2).replace(microsecond=0)
    for since, until in ((scope.since, middle), (middle + timedelta(seconds=1), scope.until)):
        yield from _parts(store, whole_record(store, list(scope.sites.values()), since, until))
