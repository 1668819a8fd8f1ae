"""Each article's time on a homepage within a period, summed up."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from locator.history.outlets.scope import Scope, site_fields
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.appearances import UNPLACED, ShownTeaser, shown_teasers
from locator.store.news.search import TeaserIds
from locator.store.tracking.sites import Site
from locator.text.words import terms

LABEL_WORDS = 2  # so few name a topic, as "Mt. Baldy" does, and give way to a real headline


class Appearance(NamedTuple):
    """An article, in the wording of its most prominent teaser."""

    site: Site
    article_id: int
    url: str | None
    headline: str
    kicker: str | None
    summary: str | None
    first_seen: datetime
    last_seen: datetime
    best_standing: int  # 1 is the lead; then by falling prominence. See UNPLACED
    above_fold: bool  # at any time
    total_share: float  # of the page's prominence, summed over the whole captures
    teasers: list[ShownTeaser]  # all that it had in the period; the one that names it first

    @property
    def title(self) -> str:
        return self.headline or self.url or "(a picture)"

    @property
    def place(self) -> dict[str, Any]:
        """As data, with None where no capture had a layout."""
        known = {"best_standing": self.best_standing, "above_fold": self.above_fold}
        return known if self.best_standing < UNPLACED else dict.fromkeys(known)

    def to_dict(self) -> dict[str, Any]:
        names = "article_id", "url", "headline", "kicker", "summary"
        seen = {"first_seen": timestamp(self.first_seen), "last_seen": timestamp(self.last_seen)}
        return {**site_fields(self.site), **{name: getattr(self, name) for name in names}, **self.place, **seen}


def appearances(store: BaseStore, scope: Scope, among: TeaserIds | None = None) -> list[Appearance]:
    """The articles that were shown in `scope`, oldest first; by all their teasers, or by those `among` some."""
    by_article = defaultdict(list)
    for teaser in shown_teasers(store, scope.sites, scope.since, scope.until, among):
        by_article[teaser.article_id].append(teaser)
    found = [_summed_up(scope, teasers) for teasers in by_article.values()]
    return sorted(found, key=lambda each: (each.first_seen, each.site.url, each.best_standing, each.title))


def telling(teaser: ShownTeaser) -> int:
    """How well it tells its story: 0 by a picture alone, more by a label, and most by a headline."""
    return min(len(terms(teaser.text.headline)), LABEL_WORDS + 1)


def _summed_up(scope: Scope, teasers: list[ShownTeaser]) -> Appearance:
    if len(teasers) > 1:
        teasers.sort(key=lambda each: (telling(each), -each.standing, each.last_seen), reverse=True)
    *_, first_seen, last_seen, standings, above_fold, shares = zip(*teasers, strict=True)
    main = teasers[0].text
    return Appearance(
        scope.sites[main.site_id],
        *(teasers[0].article_id, main.url, main.headline, main.kicker, main.summary),
        first_seen=min(first_seen),
        last_seen=max(last_seen),
        best_standing=min(standings),
        above_fold=any(above_fold),
        total_share=sum(shares),
        teasers=teasers,
    )


def standing_name(standing: int) -> str:
    """A place in the order of prominence, in words.

    >>> standing_name(1), standing_name(14)
    ('lead', 'no. 14')
    """
    return "lead" if standing == 1 else f"no. {standing}" if standing < UNPLACED else "listed"
