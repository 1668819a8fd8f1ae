"""Keeping clicks so that none counts twice.

Within a source, a count that comes again replaces a smaller one. Between sources (a log and an export of the same
hour, say), an article has the clicks of whichever saw the most.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from locator.clicks.batch import DAY, HOUR, Batch
from locator.clicks.schema import clicks, links
from locator.store import identity
from locator.store.base import BaseStore
from locator.store.schema import aliases

COUNT = np.dtype([("second", "<u2"), ("mark", "<u2"), ("count", "<u4")])  # the second is counted from the hour
CLICKS_LOCK = 0x10CA7F0
Group = tuple[str, str, int]  # the name of an article's key, a source and a span
Tally = Counter[tuple[int, int, int]]  # by link, second and mark


class Receipt(NamedTuple):
    read: int
    new: int
    unmatched: Counter[str]  # clicks on URLs that no capture has shown


class Entry(NamedTuple):
    """An article's clicks in one hour, through one of its links."""

    article_id: int
    hour: int
    source: str
    span: int
    total: int
    counts: bytes


def save(store: BaseStore, batch: Batch) -> Receipt:
    """BaseStore all of a batch, or none of it."""
    names = {url: identity.names_of(url) for url in {series.url for series in batch.counts}}
    read, new, unmatched = 0, 0, Counter[str]()
    with store.writing() as connection:
        store.lock(connection, CLICKS_LOCK)
        for site_id in {series.site_id for series in batch.counts}:
            own = {series: counts for series, counts in batch.counts.items() if series.site_id == site_id}
            own_names = {series.url: names[series.url] for series in own}
            link_ids = _link_ids(connection, site_id, own_names.values())
            known = identity.articles_named(connection, site_id, own_names)
            hours: dict[int, dict[Group, Tally]] = defaultdict(lambda: defaultdict(Counter))
            for (_, url, source, span), counts in own.items():
                address, key, *_ = names[url]
                for (start, mark), count in counts.items():
                    hours[start - start % HOUR][key, source, span][link_ids[address], start % HOUR, mark] += count
                read += counts.total()
                if url not in known:
                    unmatched[url] += counts.total()
            new += sum(_merge(connection, site_id, hour, groups) for hour, groups in hours.items())
    return Receipt(read, new, unmatched)


def forget(store: BaseStore, site_ids: Sequence[int], since: datetime | None, until: datetime | None) -> int:
    """Delete the imported clicks of the hours that these times touch. Live ones exist nowhere else, and stay."""
    chosen = [clicks.c.site_id.in_(site_ids), clicks.c.source != "live"]
    chosen += [clicks.c.hour > int(since.timestamp()) - HOUR] if since else []
    chosen += [clicks.c.hour <= int(until.timestamp())] if until else []
    with store.writing() as connection:
        store.lock(connection, CLICKS_LOCK)
        return sum(connection.scalars(sa.delete(clicks).where(*chosen).returning(clicks.c.total)))


def entries_between(store: BaseStore, site_id: int, since: int, until: int) -> list[Entry]:
    """The clicks of the hours that these times touch, without the counts of whole days."""
    chosen = clicks.c.site_id == site_id, clicks.c.hour.between(since - 2 * HOUR, until), clicks.c.span < DAY
    with store.reading() as connection:
        clicked = links.c.id.in_(sa.select(clicks.c.link_id).where(*chosen))
        return _entries(connection, _articles(connection, site_id, clicked), *chosen)


def entries_of(store: BaseStore, article: identity.StoredArticle, since: int = 0) -> list[Entry]:
    names = sa.select(aliases.c.name).where(aliases.c.article_id == article.id)
    with store.reading() as connection:
        found = _articles(connection, article.site_id, links.c.key.in_(names) | links.c.story.in_(names))
        own = {link: article_id for link, article_id in found.items() if article_id == article.id}
        return _entries(connection, own, clicks.c.link_id.in_(own), clicks.c.hour >= since)


def total(entries: Sequence[Entry]) -> int:
    """One article's clicks. A whole day's count adds only what the finer counts of that day lack."""
    by_hour = Counter[int]()
    days = Counter[int]()
    for entry in entries:
        (days if entry.span == DAY else by_hour)[entry.hour] += entry.total
    for start, count in sorted(days.items()):
        by_hour[start] += max(0, count - sum(by_hour[hour] for hour in range(start, start + DAY, HOUR)))
    return by_hour.total()


def latest(store: BaseStore, site_id: int, *, daily: bool = False) -> datetime | None:
    """The time of the last click, among the counts of whole days or among the finer ones."""
    chosen = clicks.c.site_id == site_id, (clicks.c.span == DAY) if daily else (clicks.c.span < DAY)
    last_hour = sa.select(clicks.c.hour).where(*chosen).order_by(clicks.c.hour.desc()).limit(1).scalar_subquery()
    with store.reading() as connection:
        rows = connection.execute(sa.select(clicks).where(*chosen, clicks.c.hour == last_hour)).all()
    times = [row.hour + int(np.frombuffer(row.counts, COUNT)["second"].max()) + row.span // 2 for row in rows]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def _link_ids(connection: sa.Connection, site_id: int, names: Iterable[list[str]]) -> dict[str, int]:
    """By the name of the address. New links are stored."""
    wanted = {each[0]: each for each in names}
    ids: dict[str, int] = {}
    for some in identity.batches(wanted):
        query = sa.select(links.c.address, links.c.id).where(links.c.site_id == site_id, links.c.address.in_(some))
        ids.update(connection.execute(query).all())
    missing = [
        {"site_id": site_id, "address": address, "key": key, "story": story[0] if story else None}
        for address, key, *story in wanted.values()
        if address not in ids
    ]
    if missing:
        ids.update(connection.execute(sa.insert(links).returning(links.c.address, links.c.id), missing).all())
    return ids


def _merge(connection: sa.Connection, site_id: int, hour: int, groups: Mapping[Group, Tally]) -> int:
    """Join one hour's counts with those that are stored, and return how many clicks that adds."""
    stored: dict[Group, Tally] = defaultdict(Counter)
    for some in identity.batches({key for key, _, _ in groups}):
        query = sa.select(clicks, links.c.key).join_from(clicks, links).where(links.c.key.in_(some))
        for row in connection.execute(query.where(clicks.c.site_id == site_id, clicks.c.hour == hour)):
            for second, mark, count in np.frombuffer(row.counts, COUNT).tolist():
                stored[row.key, row.source, row.span][row.link_id, second, mark] = count
    added, old_rows, new_rows = 0, [], []
    for (key, source, span), counts in groups.items():
        before = stored[key, source, span]
        after = before + counts if source == "live" else _fuller(before, counts)
        if gain := after.total() - before.total():
            added += gain
            shared = {"site_id": site_id, "hour": hour, "source": source, "span": span}
            old_rows += [{**shared, "link_id": link_id} for link_id in {link_id for link_id, _, _ in before}]
            new_rows += [{**shared, **row} for row in _packed(after)]
    if old_rows:
        connection.execute(
            sa.delete(clicks).where(*(each == sa.bindparam(each.name) for each in clicks.primary_key)), old_rows
        )
    if new_rows:
        connection.execute(sa.insert(clicks), new_rows)
    return added


def _fuller(old: Tally, new: Tally) -> Tally:
    """At each moment, the counts with the greater sum. One export may list /a and /a#top, and the next only /a."""
    lead = Counter[tuple[int, int]]()
    for sign, tally in ((-1, old), (1, new)):
        for (_, second, mark), count in tally.items():
            lead[second, mark] += sign * count
    kept = {at: count for at, count in old.items() if lead[at[1:]] <= 0}
    return Counter(kept | {at: count for at, count in new.items() if lead[at[1:]] > 0})


def _packed(tally: Tally) -> Iterator[dict[str, object]]:
    for link_id, items in groupby(sorted(tally.items()), lambda item: item[0][0]):
        records = np.array([(second, mark, count) for (_, second, mark), count in items], COUNT)
        yield {"link_id": link_id, "total": int(records["count"].sum()), "counts": records.tobytes()}


def _articles(connection: sa.Connection, site_id: int, condition: sa.ColumnElement[bool]) -> dict[int, int]:
    """The article of each of these links that has one. The site is checked here, so that SQL uses the other index."""
    rows = connection.execute(sa.select(links).where(condition))
    names = {link_id: list(filter(None, each)) for link_id, site, *each in rows if site == site_id}
    return identity.articles_named(connection, site_id, names)


def _entries(connection: sa.Connection, articles: Mapping[int, int], *chosen: sa.ColumnElement[bool]) -> list[Entry]:
    """For each article and hour, the entries of the source that saw the most; of equals, the finest."""
    rows = connection.execute(sa.select(clicks.c.link_id, *clicks.c[Entry._fields[1:]]).where(*chosen)).all()
    rivals: dict[tuple[int, int, bool], dict[tuple[str, int], list[Entry]]] = defaultdict(dict)
    for link_id, *values in rows:
        if link_id in articles:
            entry = Entry(articles[link_id], *values)
            sources = rivals[entry.article_id, entry.hour, entry.span == DAY]
            sources.setdefault((entry.source, entry.span), []).append(entry)
    return [entry for sources in rivals.values() for entry in max(sources.values(), key=_merit)]


def _merit(entries: list[Entry]) -> tuple[int, int]:
    return sum(entry.total for entry in entries), -entries[0].span
