"""Going through all of a site's articles, each with its whole life, a few at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from locator.history.life import by_position
from locator.history.spells import CaptureSeries
from locator.store.base import BaseStore
from locator.store.captures import (
    Sighting,
    captures_between,
    captures_without_box,
    failures_between,
    sightings_of,
    within,
)
from locator.store.identity import batches
from locator.store.schema import captures, placements, teasers
from locator.store.sites import Site

ARTICLES_PER_BATCH = 100


class Life(NamedTuple):
    series: CaptureSeries  # all of the site's captures, other than partial ones
    shown: dict[int, list[Sighting]]  # by position in the series; never empty
    unlocated: set[int]  # the ids of the captures that linked it without a sure box


def lives(store: BaseStore, site: Site, article_ids: Sequence[int]) -> Iterator[Life]:
    """In the order given, without the articles that only partial captures show."""
    series = CaptureSeries(captures_between(store, site.id), failures_between(store, site.id))
    for batch in batches(article_ids, ARTICLES_PER_BATCH):
        sightings = defaultdict(list)
        for sighting in sightings_of(store, batch):
            sightings[sighting.article_id].append(sighting)
        unlocated = captures_without_box(store, batch)
        for article_id in batch:
            if shown := by_position(series, sightings[article_id]):
                yield Life(series, shown, unlocated[article_id])


def articles_between(store: BaseStore, site: Site, since: datetime | None, until: datetime | None) -> list[int]:
    """The ids of the articles that the site showed in a period, in order."""
    query = sa.select(teasers.c.article_id).distinct().order_by(teasers.c.article_id)
    if since or until:
        query = (
            query.join_from(teasers, placements).join_from(placements, captures).where(captures.c.site_id == site.id)
        )
        query = query.where(*within(captures.c.captured_at, since, until))
    else:
        query = query.where(teasers.c.site_id == site.id)
    with store.reading() as connection:
        return list(connection.scalars(query))


def reworded_articles(store: BaseStore, site: Site) -> set[int]:
    """The ids of the site's articles that have had more than one headline."""
    query = sa.select(teasers.c.article_id).where(teasers.c.site_id == site.id, teasers.c.headline != "")
    query = query.group_by(teasers.c.article_id).having(sa.func.count(teasers.c.headline.distinct()) > 1)
    with store.reading() as connection:
        return set(connection.scalars(query))
