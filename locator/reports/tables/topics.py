"""The tables of the user's topics."""

from collections.abc import Sequence
from datetime import datetime

from locator.history.outlets.scope import whole_record
from locator.history.outlets.topics import article_topics, topics
from locator.reports.tables.listings import Rows
from locator.store.base import BaseStore
from locator.store.research.topics import codebook
from locator.store.tracking.sites import Site


def day_rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    found = topics(store, whole_record(store, sites, since, until))
    for site, *figures in found.days:
        yield site.url, site.device, *figures, found.screens and round(found.screens, 2)


def article_rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    for site, *coded in article_topics(store, whole_record(store, sites, since, until)):
        yield site.url, site.device, *coded


def query_rows(store: BaseStore, *_: object) -> Rows:
    return iter(codebook(store))
