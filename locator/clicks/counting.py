"""Reading the stored clicks, by article."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from locator.clicks.batch import DAY, HOUR
from locator.clicks.overlap import Counts, counted_once
from locator.clicks.schema import COUNT, clicks, links
from locator.clicks.tenancy import Tenancy, tenancies
from locator.store import identity
from locator.store.base import BaseStore
from locator.store.schema import aliases


class _Targets(NamedTuple):
    """Where clicked links lead, by the link's id."""

    articles: dict[int, int]
    slots: dict[int, Tenancy]  # those that have led to one article after another


def counts_between(store: BaseStore, site_id: int, since: int, until: int) -> Counts:
    """A site's clicks between these times and in the hours beside them, without the counts of whole days."""
    chosen = clicks.c.site_id == site_id, clicks.c.hour.between(since - 2 * HOUR, until + HOUR), clicks.c.span < DAY
    with store.reading() as connection:
        clicked = links.c.id.in_(sa.select(clicks.c.link_id).where(*chosen))
        return _counts(connection, _targets(connection, site_id, clicked), *chosen)


def counts_of(store: BaseStore, article: identity.StoredArticle, since: int = 0) -> Counts:
    """One article's clicks, through any of its links."""
    names = sa.select(aliases.c.name).where(aliases.c.article_id == article.id)
    with store.reading() as connection:
        targets = _targets(connection, article.site_id, links.c.key.in_(names) | links.c.story.in_(names))
        own = [link for link, article_id in targets.articles.items() if article_id == article.id]
        counts = _counts(connection, targets, clicks.c.link_id.in_([*own, *targets.slots]), clicks.c.hour >= since)
    return counts.where(counts.article == article.id)


def latest(store: BaseStore, site_id: int, *, daily: bool = False) -> datetime | None:
    """The time of the last click, among the counts of whole days or among the finer ones."""
    chosen = clicks.c.site_id == site_id, (clicks.c.span == DAY) if daily else (clicks.c.span < DAY)
    last_hour = sa.select(clicks.c.hour).where(*chosen).order_by(clicks.c.hour.desc()).limit(1).scalar_subquery()
    with store.reading() as connection:
        rows = connection.execute(sa.select(clicks).where(*chosen, clicks.c.hour == last_hour)).all()
    times = [row.hour + int(np.frombuffer(row.counts, COUNT)["second"].max()) + row.span // 2 for row in rows]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def _targets(connection: sa.Connection, site_id: int, condition: sa.ColumnElement[bool]) -> _Targets:
    """Of those of these links that lead to an article. The site is checked here, so that SQL uses the other index."""
    rows = connection.execute(sa.select(links).where(condition))
    names = {link_id: list(filter(None, each)) for link_id, site, *each in rows if site == site_id}
    link_at = {address: link_id for link_id, (address, *_) in names.items()}
    slots = {link_at[address]: tenancy for address, tenancy in tenancies(connection, site_id, link_at).items()}
    return _Targets(identity.articles_named(connection, site_id, names), slots)


def _counts(connection: sa.Connection, targets: _Targets, *chosen: sa.ColumnElement[bool]) -> Counts:
    query = sa.select(*clicks.c["link_id", "hour", "source", "span", "counts"]).where(*chosen)
    sources: dict[tuple[str, int], list[tuple[int, int, int, bytes]]] = defaultdict(list)
    for link_id, hour, source, span, packed in connection.execute(query).all():
        if link_id in targets.articles:
            sources[source, span].append((link_id, targets.articles[link_id], hour, packed))
    return counted_once(_unpacked(rows, span, targets) for (_, span), rows in sorted(sources.items()))


def _unpacked(rows: list[tuple[int, int, int, bytes]], span: int, targets: _Targets) -> Counts:
    link_ids, articles, hours, packed = zip(*rows, strict=True)
    records = np.frombuffer(b"".join(packed), COUNT)
    lengths = [len(each) // COUNT.itemsize for each in packed]
    article, hour = np.repeat([articles, hours], lengths, axis=1)
    start = hour + records["second"]
    for link_id, tenancy in targets.slots.items():
        on_slot = np.repeat(np.equal(link_ids, link_id), lengths)
        article[on_slot] = tenancy.at(start[on_slot] + span // 2)
    return Counts(article, start, np.full(len(records), span), records["count"].astype(np.float64))
