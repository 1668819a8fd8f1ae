"""One row for each change of an article's headline."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from locator.history import moves, versions
from locator.model.results import timestamp
from locator.reports.export import Batch, part_of
from locator.reports.tables.lives import articles_between, lives, reworded_articles
from locator.store.base import BaseStore
from locator.store.sites import Site

COLUMNS = {
    "site": "string",
    "device": "string",
    "article_id": "int64",
    "url": "string",
    "since": "time",
    "at": "time",
    "old_headline": "string",
    "new_headline": "string",
    "possible_test": "bool",
    "rank": "int32",
    "lead": "bool",
}


def rows(
    store: BaseStore, sites: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Iterator[Batch]:
    """Batches of rows, by site, article and time."""
    for site in sites:
        reworded = reworded_articles(store, site)
        chosen = [each for each in articles_between(store, site, since, until) if each in reworded]
        for series, shown, _ in lives(store, site, chosen):
            seen = [(series.captures[index], teasers) for index, teasers in shown.items()]
            tests = [each for each in versions.headlines(seen) if each.possible_test]
            batch = []
            for (earlier, before), (later, after) in pairwise(seen):
                old, new, at = before[0], after[0], later.captured_at
                if (since or at) <= at <= (until or at) and moves.is_retitled(before, after, earlier, later):
                    is_test = any(each.first == at for each in tests)
                    times = timestamp(earlier.captured_at), timestamp(at)
                    change = old.headline, new.headline, is_test, new.rank, new.lead
                    batch.append((site.url, site.device, new.article_id, new.url, *times, *change))
            yield [part_of(COLUMNS, batch)]
