"""Reading the stored clicks, by article."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime

import numpy as np
import sqlalchemy as sa

from locator.clicks.batch import DAY, HOUR
from locator.clicks.overlap import Counts, counted_once
from locator.clicks.schema import COUNT, clicks, links
from locator.store import identity
from locator.store.base import BaseStore
from locator.store.schema import aliases


def counts_between(store: BaseStore, site_id: int, since: int, until: int) -> Counts:
    """A site's clicks between these times and in the hours beside them, without the counts of whole days."""
    chosen = clicks.c.site_id == site_id, clicks.c.hour.between(since - 2 * HOUR, until + HOUR), clicks.c.span < DAY
    with store.reading() as connection:
        clicked = links.c.id.in_(sa.select(clicks.c.link_id).where(*chosen))
        return _counts(connection, _articles(connection, site_id, clicked), *chosen)


def counts_of(store: BaseStore, article: identity.StoredArticle, since: int = 0) -> Counts:
    """One article's clicks, through any of its links."""
    names = sa.select(aliases.c.name).where(aliases.c.article_id == article.id)
    with store.reading() as connection:
        found = _articles(connection, article.site_id, links.c.key.in_(names) | links.c.story.in_(names))
        own = {link: article_id for link, article_id in found.items() if article_id == article.id}
        return _counts(connection, own, clicks.c.link_id.in_(own), clicks.c.hour >= since)


def latest(store: BaseStore, site_id: int, *, daily: bool = False) -> datetime | None:
    """The time of the last click, among the counts of whole days or among the finer ones."""
    chosen = clicks.c.site_id == site_id, (clicks.c.span == DAY) if daily else (clicks.c.span < DAY)
    last_hour = sa.select(clicks.c.hour).where(*chosen).order_by(clicks.c.hour.desc()).limit(1).scalar_subquery()
    with store.reading() as connection:
        rows = connection.execute(sa.select(clicks).where(*chosen, clicks.c.hour == last_hour)).all()
    times = [row.hour + int(np.frombuffer(row.counts, COUNT)["second"].max()) + row.span // 2 for row in rows]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def _articles(connection: sa.Connection, site_id: int, condition: sa.ColumnElement[bool]) -> dict[int, int]:
    """The article of each of these links that has one. The site is checked here, so that SQL uses the other index."""
    rows = connection.execute(sa.select(links).where(condition))
    names = {link_id: list(filter(None, each)) for link_id, site, *each in rows if site == site_id}
    return identity.articles_named(connection, site_id, names)


def _counts(connection: sa.Connection, articles: Mapping[int, int], *chosen: sa.ColumnElement[bool]) -> Counts:
    query = sa.select(*clicks.c["link_id", "hour", "source", "span", "counts"]).where(*chosen)
    sources: dict[tuple[str, int], list[tuple[int, int, bytes]]] = defaultdict(list)
    for link_id, hour, source, span, packed in connection.execute(query).all():
        if link_id in articles:
            sources[source, span].append((articles[link_id], hour, packed))
    return counted_once(_unpacked(rows, span) for (_, span), rows in sorted(sources.items()))


def _unpacked(rows: list[tuple[int, int, bytes]], span: int) -> Counts:
    articles, hours, packed = zip(*rows, strict=True)
    records = np.frombuffer(b"".join(packed), COUNT)
    article, hour = np.repeat([articles, hours], [len(each) // COUNT.itemsize for each in packed], axis=1)
    return Counts(article, hour + records["second"], np.full(len(records), span), records["count"].astype(np.float64))
