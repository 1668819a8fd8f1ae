"""Each article's time on a homepage within a period, summed up."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.history.outlets.scope import Scope, site_fields
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.schema import captures, placements, teasers
from locator.store.sites import Site


class Appearance(NamedTuple):
    """An article, in the wording of its most prominent teaser."""

    site: Site
    article_id: int
    url: str | None
    headline: str
    first_headline: str  # in the period; a later one may tell only of what followed
    kicker: str | None
    summary: str | None
    fingerprint: int | None
    first_seen: datetime
    last_seen: datetime
    best_standing: int  # 1 is the lead; then by falling prominence
    above_fold: bool  # at any time
    total_share: float  # of the page's prominence, summed over the whole captures

    @property
    def title(self) -> str:
        return self.headline or self.url or "(a picture)"

    def to_dict(self) -> dict[str, Any]:
        names = "article_id", "url", "headline", "kicker", "summary", "best_standing", "above_fold"
        seen = {"first_seen": timestamp(self.first_seen), "last_seen": timestamp(self.last_seen)}
        return {**site_fields(self.site), **{name: getattr(self, name) for name in names}, **seen}


def appearances(store: BaseStore, scope: Scope, *conditions: sa.ColumnElement[bool]) -> list[Appearance]:
    """The articles that were shown in `scope`, oldest first. `conditions` choose among the placements."""
    at, is_whole = captures.c.captured_at, captures.c.partial.is_(None)
    summed = (
        sa.select(
            placements.c.teaser_id,
            sa.func.min(at).label("first_seen"),
            sa.func.max(at).label("last_seen"),
            sa.func.min(placements.c.standing).label("standing"),
            sa.func.max(sa.cast(placements.c.above_fold, sa.Integer)).label("above_fold"),
            sa.func.sum(sa.case((is_whole, placements.c.share), else_=0)).label("share"),
        )
        .join_from(placements, captures)
        .where(*scope.conditions, *conditions)
        .group_by(placements.c.teaser_id)
        .subquery()
    )
    wording = teasers.c["site_id", "article_id", "url", "headline", "kicker", "summary", "fingerprint"]
    query = sa.select(summed, *wording).join_from(summed, teasers, teasers.c.id == summed.c.teaser_id)
    by_article = defaultdict(list)
    with store.reading() as connection:
        for row in connection.execute(query):
            by_article[row.article_id].append(row)
    found = [_summed_up(scope, rows) for rows in by_article.values()]
    return sorted(found, key=lambda each: (each.first_seen, each.site.id, each.best_standing))


def _summed_up(scope: Scope, rows: Sequence[Any]) -> Appearance:
    """From one row for each of an article's teasers."""
    best = max(rows, key=lambda row: (bool(row.headline), -row.standing, row.last_seen))
    first = min(rows, key=lambda row: (not row.headline, row.first_seen, row.standing))
    return Appearance(
        scope.sites[best.site_id],
        *(best.article_id, best.url, best.headline, first.headline, best.kicker, best.summary, best.fingerprint),
        first_seen=min(row.first_seen for row in rows),
        last_seen=max(row.last_seen for row in rows),
        best_standing=min(row.standing for row in rows),
        above_fold=any(row.above_fold for row in rows),
        total_share=sum(row.share for row in rows),
    )


def standing_name(standing: int) -> str:
    """A place in the order of prominence, in words.

    >>> standing_name(1), standing_name(14)
    ('lead', 'no. 14')
    """
    return "lead" if standing == 1 else f"no. {standing}"
