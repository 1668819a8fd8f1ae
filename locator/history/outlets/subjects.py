"""How much of the front pages a subject took: who had it, first when, how long as the lead, and its share."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from locator.history.outlets.appearances import Appearance, appearances
from locator.history.outlets.scope import Scope
from locator.store.base import BaseStore
from locator.store.news.search import TeaserIds, holds, matching_teasers, parse, teasers_of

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
    screens: float | None  # the shares are those of so many screens from the top; None: of whole pages

    @property
    def article_count(self) -> int:
        return sum(outlet.article_count for outlet in self.outlets)

    @property
    def plotted(self) -> list[Attention]:
        """The outlets that gave it the most."""
        return sorted(self.outlets, key=lambda outlet: -(outlet.share or 0))[:MAX_LINES]

    @property
    def note(self) -> str:
        return part_compared(self.screens)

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
            "screens": self.screens and round(self.screens, 2),
            "sites": [outlet.to_dict() for outlet in self.outlets],
            "articles": [article.to_dict() for article in self.articles],
        }


def search(store: BaseStore, scope: Scope, words: str, listed: int = LISTED) -> Subject:
    """The subject of the teasers that match `words`, with the latest `listed` of their articles."""
    return _subject(store, scope, words, matching_teasers(store, parse(words)), listed)


def subject_of(store: BaseStore, scope: Scope, name: str, article_ids: Sequence[int]) -> Subject:
    """The same for given articles, such as those of a story."""
    return _subject(store, scope, name, teasers_of(article_ids), 0)


def part_compared(screens: float | None) -> str:
    """A sentence on what the shares are shares of, where that is not the whole page."""
    if screens is None:
        return ""
    part = "first screen" if round(screens, 1) == 1 else f"top {screens:.1f} screens"
    return f"Some captures end early, so shares are those of the {part} of each page."


def _subject(store: BaseStore, scope: Scope, words: str, teaser_ids: TeaserIds, listed: int) -> Subject:
    from locator.history.outlets.attention import AttentionComparison, attention  # these load NumPy
    from locator.store.research.attention import articles_by_site

    step = next((step for step in STEPS if (scope.until - scope.since) / step < MAX_STEPS), STEPS[-1])
    articles = articles_by_site(store, teaser_ids, scope.since, scope.until)
    had_it = scope._replace(sites={site_id: site for site_id, site in scope.sites.items() if site_id in articles})
    comparison = AttentionComparison(store, had_it)
    outlets = attention(comparison, teaser_ids, {site_id: len(ids) for site_id, ids in articles.items()}, step)
    seen_at = {article_id: at for site_id in had_it.sites for article_id, at in articles[site_id].items()}
    latest = sorted(seen_at, key=lambda article_id: (-seen_at[article_id], article_id))[:listed]
    found = appearances(store, had_it, teasers_of(latest, among=teaser_ids))
    by_standing = sorted(found, key=lambda each: each.best_standing)
    newest_first = sorted(by_standing, key=lambda each: each.first_seen, reverse=True)
    return Subject(words, scope, step, outlets, newest_first, comparison.screens)
