"""Reading the stored clicks, by article."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

import numpy as np
from sqlalchemy import Connection

from locator.clicks.batch import COUNT, DAY, HOUR, MINUTE, SECOND
from locator.clicks.overlap import Counts, Ints, counted_once
from locator.store import clicks
from locator.store.base import BaseStore
from locator.store.clicks import HourRow
from locator.store.news import identity


def counts_between(store: BaseStore, site_id: int, since: int, until: int) -> Counts:
    """A site's clicks between these times and in the hours beside them, without the counts of whole days."""
    with store.reading() as connection:
        rows = clicks.rows_between(connection, [site_id], since - 2 * HOUR, until + HOUR)
        return _counts(connection, site_id, [row for row in rows if row.span < DAY])


def counts_of(store: BaseStore, article: identity.StoredArticle, since: int = 0) -> Counts:
    """One article's clicks, through any of its links."""
    with store.reading() as connection:
        rows = clicks.rows_of_links(connection, clicks.links_to(connection, article), since)
        counts = _counts(connection, article.site_id, rows)
    return counts.where(counts.article == article.id)


def latest(store: BaseStore, site_id: int, *, daily: bool = False) -> datetime | None:
    """The time of the last click, among the counts of whole days or among the finer ones."""
    with store.reading() as connection:
        rows = clicks.rows_of_last_hour(connection, site_id, [DAY] if daily else [SECOND, MINUTE, HOUR])
    times = [row.hour + int(np.frombuffer(row.counts, COUNT)["second"].max()) + row.span // 2 for row in rows]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def _counts(connection: Connection, site_id: int, rows: Sequence[HourRow]) -> Counts:
    """Those of the rows' clicks that lead to an article."""
    names = clicks.names_of_links(connection, {row.link_id for row in rows})
    articles = identity.articles_named(connection, site_id, names)
    bearers = identity.bearers(connection, site_id, [each[:1] for each in names.values()])
    slots = {
        link_id: np.array(holders)
        for link_id, (address, *_) in names.items()
        if len(bearers[address]) > 1 and (holders := clicks.holders_of(connection, site_id, address))
    }
    sources = defaultdict(list)
    for row in rows:
        if row.link_id in articles:
            sources[row.source, row.span].append(row)
    return counted_once(_unpacked(sources[source], articles, slots) for source in sorted(sources))


def _unpacked(rows: Sequence[HourRow], articles: dict[int, int], slots: dict[int, Ints]) -> Counts:
    """The counts of one source. A click on a slot, such as /top-story, goes to the article that held it at the time.

    `articles` and `slots` are by link. A slot has a row for each article that held it: from when, and its id.
    """
    span = rows[0].span
    records = np.frombuffer(b"".join(row.counts for row in rows), COUNT)
    lengths = [len(row.counts) // COUNT.itemsize for row in rows]
    by_row = [(row.link_id, articles[row.link_id], row.hour) for row in rows]
    link, article, hour = np.repeat(np.transpose(by_row), lengths, axis=1)
    start = hour + records["second"]
    for link_id, holders in slots.items():
        on_slot = link == link_id
        holder = np.searchsorted(holders[:, 0], start[on_slot] + span // 2, "right") - 1
        article[on_slot] = holders[holder.clip(0), 1]
    return Counts(article, start, np.full(len(records), span), records["count"].astype(np.float64))
