"""Writing clicks to the store. Within a source, a count that comes again replaces a smaller one.

Each source is kept apart. `overlap` joins them when they are read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from locator.clicks.batch import FROM_LOGS, HOUR, MARKED_BY_DEVICE, Batch
from locator.clicks.schema import COUNT, clicks, links
from locator.store import identity
from locator.store.base import BaseStore
from locator.store.schema import sites

END_OF_TIME = 2**40  # seconds since 1970
CLICKS_LOCK = 0x10CA7F0
Group = tuple[str, str, int]  # the name of an article's key, a source and a span
Tally = Counter[tuple[int, int, int]]  # by link, second and mark


class Receipt(NamedTuple):
    """How many clicks a batch had, and how many of them the store lacked."""

    read: int
    new: int
    unmatched: Counter[str]  # clicks on URLs that no capture has shown


def save(store: BaseStore, batch: Batch) -> Receipt:
    """Store all of a batch, or none of it. Clicks that the store has from the same source are not counted again."""
    with store.writing() as connection:
        store.lock(connection, CLICKS_LOCK)
        site_ids = {series.site_id for series in batch.counts}
        receipts = [_save_site(connection, site_id, batch) for site_id in site_ids]
    unmatched = sum((each.unmatched for each in receipts), Counter[str]())
    return Receipt(sum(each.read for each in receipts), sum(each.new for each in receipts), unmatched)


def _save_site(connection: sa.Connection, site_id: int, batch: Batch) -> Receipt:
    """Store the part of a batch that is for one site."""
    own = {series: counts for series, counts in batch.counts.items() if series.site_id == site_id}
    names = {series.url: identity.names_of(series.url) for series in own}
    link_ids = _link_ids(connection, site_id, names.values())
    known = identity.articles_named(connection, site_id, names)
    hours: dict[int, dict[Group, Tally]] = defaultdict(lambda: defaultdict(Counter))
    read, unmatched, counted_keys = 0, Counter[str](), set()
    for (_, url, source, span), counts in own.items():
        address, key, *_ = names[url]
        for (start, mark), count in counts.items():
            second = start % HOUR
            hours[start - second][key, source, span][link_ids[address], second, mark] += count
        if url not in known:
            unmatched[url] += counts.total()
        if url in known or source not in FROM_LOGS:  # until a capture shows it, a request may be for anything
            read += counts.total()
            counted_keys.add(key)
    twins = _other_layouts(connection, site_id)
    gains = Counter[str]()
    for hour, groups in hours.items():
        gains.update(_merge(connection, site_id, twins, hour, groups))
    return Receipt(read, sum(gains[key] for key in counted_keys), unmatched)


def forget(store: BaseStore, site_ids: Sequence[int], since: datetime | None, until: datetime | None) -> int:
    """Delete the imported clicks from `since` to `until`, and return their number.

    An hour's count goes when any of its hour does. Live clicks exist nowhere else, and stay.
    """
    first, last = (int(since.timestamp()) if since else 0), (int(until.timestamp()) if until else END_OF_TIME)
    chosen = clicks.c.site_id.in_(site_ids), clicks.c.source != "live"
    inside = clicks.c.hour.between(first, last - HOUR + 1)
    with store.writing() as connection:
        store.lock(connection, CLICKS_LOCK)
        deleted: int = sum(connection.scalars(sa.delete(clicks).where(*chosen, inside).returning(clicks.c.total)))
        at_the_ends = sa.select(clicks).where(*chosen, clicks.c.hour.between(first - 2 * HOUR, last))
        for row in connection.execute(at_the_ends).all():
            records = np.frombuffer(row.counts, COUNT)
            starts = row.hour + records["second"].astype(np.int64)
            deleted += _keep_only(connection, row, records[(starts + min(row.span, HOUR) <= first) | (starts > last)])
    return deleted


def _other_layouts(connection: sa.Connection, site_id: int) -> list[int]:
    """The ids of the same homepage on its other devices."""
    key = sa.select(sites.c.key).where(sites.c.id == site_id).scalar_subquery()
    return list(connection.scalars(sa.select(sites.c.id).where(sites.c.key == key, sites.c.id != site_id)))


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


def _merge(
    connection: sa.Connection, site_id: int, twins: list[int], hour: int, groups: Mapping[Group, Tally]
) -> Counter[str]:
    """Join one hour's counts with those that are stored, and return how many clicks that adds for each key."""
    stored: dict[Group, Tally] = defaultdict(Counter)
    moved: dict[Group, Tally] = defaultdict(Counter)
    for some in identity.batches({key for key, _, _ in groups}):
        query = sa.select(clicks, links.c.key).join_from(clicks, links).where(links.c.key.in_(some))
        query = query.where(clicks.c.site_id.in_([site_id, *twins]), clicks.c.hour == hour)
        for row in connection.execute(query).all():
            group = row.key, row.source, row.span
            if row.site_id == site_id:
                for second, mark, count in np.frombuffer(row.counts, COUNT).tolist():
                    stored[group][row.link_id, second, mark] = count
            elif row.source in MARKED_BY_DEVICE and group in groups:
                moved[group] += _take_over(connection, row, groups[group])
    gains, old_rows, new_rows = Counter[str](), [], []
    for group, counts in groups.items():
        key, source, span = group
        before = _fuller(stored[group], moved[group]) if moved[group] else stored[group]
        after = before + counts if source == "live" else _fuller(before, counts)
        gains[key] += after.total() - before.total()
        if after.total() > stored[group].total():
            shared = {"site_id": site_id, "hour": hour, "source": source, "span": span}
            old_rows += [{**shared, "link_id": link_id} for link_id in {link_id for link_id, _, _ in stored[group]}]
            new_rows += [{**shared, **row} for row in _packed(after)]
    if old_rows:
        connection.execute(
            sa.delete(clicks).where(*(each == sa.bindparam(each.name) for each in clicks.primary_key)), old_rows
        )
    if new_rows:
        connection.execute(sa.insert(clicks), new_rows)
    return gains


def _take_over(connection: sa.Connection, row: sa.Row[Any], coming: Tally) -> Tally:
    """Take the coming clicks out of another layout's row. They went there while their own layout was not tracked."""
    link_at = {(second, mark): link_id for link_id, second, mark in coming}
    records = np.frombuffer(row.counts, COUNT)
    is_coming = np.array([(second, mark) in link_at for second, mark, _ in records.tolist()])
    _keep_only(connection, row, records[~is_coming])
    return Counter({(link_at[second, mark], second, mark): n for second, mark, n in records[is_coming].tolist()})


def _keep_only(connection: sa.Connection, row: sa.Row[Any], records: NDArray[np.void]) -> int:
    """Cut a row down to some of its records, and return how many clicks it loses."""
    total = int(records["count"].sum())
    this_row = [column == getattr(row, column.name) for column in clicks.primary_key]
    if not total:
        connection.execute(sa.delete(clicks).where(*this_row))
    elif total < row.total:
        connection.execute(sa.update(clicks).where(*this_row).values(total=total, counts=records.tobytes()))
    return int(row.total - total)


def _fuller(old: Tally, new: Tally) -> Tally:
    """At each moment, the counts with the greater sum. One export may list /a and /a#top, and the next only /a."""
    gain = Counter[tuple[int, int]]()  # of `new` over `old`, by second and mark
    for (_, second, mark), count in new.items():
        gain[second, mark] += count
    for (_, second, mark), count in old.items():
        gain[second, mark] -= count
    kept = {at: count for at, count in old.items() if gain[at[1:]] <= 0}
    return Counter(kept | {at: count for at, count in new.items() if gain[at[1:]] > 0})


def _packed(tally: Tally) -> Iterator[dict[str, object]]:
    """One hour's counts as a row for each link."""
    for link_id, items in groupby(sorted(tally.items()), lambda item: item[0][0]):
        records = np.array([(second, mark, count) for (_, second, mark), count in items], COUNT)
        yield {"link_id": link_id, "total": int(records["count"].sum()), "counts": records.tobytes()}
