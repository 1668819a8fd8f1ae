"""How much of the front pages a subject took: who had it, first when, how long as the lead, and its share."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

import sqlalchemy as sa

from locator.history.outlets.appearances import Appearance, appearances
from locator.history.outlets.scope import Scope
from locator.store.base import BaseStore
from locator.store.schema import captures, placements, teasers
from locator.store.search import holds, matching_teasers, parse

if TYPE_CHECKING:
    from locator.history.outlets.attention import Attention

LISTED = 30  # articles, unless more are asked for
MAX_LISTED = 10_000
MAX_LINES = 8  # in a plot: more cannot be told apart
MAX_STEPS = 60  # of the time series
STEPS = [timedelta(hours=hours) for hours in (0.25, 0.5, 1, 2, 3, 6, 12, 24, 7 * 24, 28 * 24, 364 * 24)]


class Subject(NamedTuple):
    """The answer to a search: which outlets had the words, and the latest articles with them."""

    words: str
    scope: Scope
    step: timedelta  # of each outlet's shares
    outlets: list[Attention]  # those that had it; the one that was seen with it first comes first
    articles: list[Appearance]  # the latest, the newest first

    @property
    def article_count(self) -> int:
        return sum(outlet.article_count for outlet in self.outlets)

    @property
    def plotted(self) -> list[Attention]:
        """The outlets that gave it the most."""
        return sorted(self.outlets, key=lambda outlet: -outlet.share)[:MAX_LINES]

    def matching_text(self, article: Appearance) -> str:
        """The kicker and the summary, if the headline alone does not show why the article was found."""
        if holds(parse(self.words), article.headline):
            return ""
        return " · ".join(filter(None, [article.kicker, article.summary]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": self.words,
            **self.scope.to_dict(),
            "step_seconds": int(self.step.total_seconds()),
            "sites": [outlet.to_dict() for outlet in self.outlets],
            "articles": [article.to_dict() for article in self.articles],
        }


def search(store: BaseStore, scope: Scope, words: str, listed: int = LISTED) -> Subject:
    """The subject of the teasers that hold all of `words`, with the latest `listed` of their articles."""
    return _subject(store, scope, words, matching_teasers(store, parse(words)), listed)


def subject_of(store: BaseStore, scope: Scope, name: str, article_ids: Sequence[int]) -> Subject:
    """The same for given articles, such as those of a story."""
    return _subject(store, scope, name, sa.select(teasers.c.id).where(teasers.c.article_id.in_(article_ids)), 0)


def _subject(store: BaseStore, scope: Scope, words: str, teaser_ids: sa.Select[int], listed: int) -> Subject:
    from locator.history.outlets.attention import attention  # it loads NumPy

    step = next((step for step in STEPS if (scope.until - scope.since) / step < MAX_STEPS), STEPS[-1])
    articles = _articles_by_site(store, scope, teaser_ids)
    had_it = scope._replace(sites={site_id: scope.sites[site_id] for site_id in articles})
    outlets = attention(store, had_it, teaser_ids, {site_id: len(ids) for site_id, ids in articles.items()}, step)
    seen_at = {article_id: at for of_site in articles.values() for article_id, at in of_site.items()}
    latest = sorted(seen_at, key=lambda article_id: (-seen_at[article_id], article_id))[:listed]
    is_listed = placements.c.teaser_id.in_(teaser_ids.where(teasers.c.article_id.in_(latest)).correlate(None))
    by_standing = sorted(appearances(store, had_it, is_listed), key=lambda each: each.best_standing)
    return Subject(words, scope, step, outlets, sorted(by_standing, key=lambda each: each.first_seen, reverse=True))


def _articles_by_site(store: BaseStore, scope: Scope, teaser_ids: sa.Select[int]) -> dict[int, dict[int, int]]:
    """For each site's id, the ids of its articles in the period, each with an early time at which it was seen.

    The time is in seconds since 1970. Ids would not tell which are the latest, since old pages may be imported later.
    """
    at = captures.c.captured_at
    sightings = sa.select(sa.type_coerce(at, sa.BigInteger)).select_from(placements.join(captures))
    sightings = sightings.where(placements.c.teaser_id == teasers.c.id, at.between(scope.since, scope.until))
    first_stored = sightings.order_by(placements.c.capture_id).limit(1).scalar_subquery()
    query = teaser_ids.with_only_columns(teasers.c.site_id, teasers.c.article_id, first_stored)
    articles: dict[int, dict[int, int]] = defaultdict(dict)
    with store.reading() as connection:
        for site_id, article_id, seconds in connection.execute(query).all():
            if seconds is not None and site_id in scope.sites:
                articles[site_id][article_id] = min(seconds, articles[site_id].get(article_id, seconds))
    return articles
