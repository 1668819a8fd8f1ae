"""One row for each spell of an article: on the page, above the fold, or as the lead."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from locator.reports.export import Batch, part_of
from locator.reports.tables.lives import articles_between, lives
from locator.store.base import BaseStore
from locator.store.sites import Site

COLUMNS = {
    "site": "string",
    "device": "string",
    "article_id": "int64",
    "url": "string",
    "headline": "string",
    "spell": "string",
    "after": "time",
    "first": "time",
    "last": "time",
    "before": "time",
    "min_seconds": "int64",
    "unobserved_seconds": "int64",
    "max_seconds": "int64",
}


def rows(
    store: BaseStore, sites: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Iterator[Batch]:
    """Batches of rows, by site and article. A spell that reaches into the period is given whole."""
    for site in sites:
        for series, shown, unlocated in lives(store, site, articles_between(store, site, since, until)):
            batch = []
            for name, spells in series.spells(shown, unlocated)._asdict().items():
                for spell in spells:
                    if (since or spell.first) <= spell.last and spell.first <= (until or spell.last):
                        teaser = shown[series.position_at(spell.first)][0]
                        article = teaser.article_id, teaser.url, teaser.headline
                        batch.append((site.url, site.device, *article, name, *spell.to_dict().values()))
            yield [part_of(COLUMNS, batch)]
