"""Writing clicks to the store. Within a source, a count that comes again replaces a smaller one.

Each source is kept apart. `overlap` joins them when they are read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from locator.clicks.batch import COUNT, FROM_LOGS, HOUR, MARKED_BY_DEVICE, Batch
from locator.store import clicks
from locator.store.base import BaseStore
from locator.store.clicks import CLICKS_LOCK, HourRow
from locator.store.news import identity

END_OF_TIME = 2**40  # seconds since 1970
CountGroup = tuple[str, str, int]  # the name of an article's key, a source and a span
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


def _save_site(connection: Connection, site_id: int, batch: Batch) -> Receipt:
    """Store the part of a batch that is for one site."""
    own = {series: counts for series, counts in batch.counts.items() if series.site_id == site_id}
    names = {series.url: identity.names_of(series.url) for series in own}
    link_ids = clicks.link_ids(connection, site_id, names.values())
    known = identity.articles_named(connection, site_id, names)
    hours: dict[int, dict[CountGroup, Tally]] = defaultdict(lambda: defaultdict(Counter))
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
    gains = Counter[str]()
    for hour, groups in hours.items():
        gains.update(_merge(connection, site_id, hour, groups))
    return Receipt(read, sum(gains[key] for key in counted_keys), unmatched)


def forget(store: BaseStore, site_ids: Sequence[int], since: datetime | None, until: datetime | None) -> int:
    """Delete the imported clicks from `since` to `until`, and return their number.

    An hour's count goes when any of its hour does. Live clicks exist nowhere else, and stay.
    """
    first, last = (int(since.timestamp()) if since else 0), (int(until.timestamp()) if until else END_OF_TIME)
    with store.writing() as connection:
        store.lock(connection, CLICKS_LOCK)
        deleted = clicks.delete_imported(connection, site_ids, first, last - HOUR + 1)
        at_the_ends = clicks.rows_between(connection, site_ids, first - 2 * HOUR, last)
        for row in (each for each in at_the_ends if each.source != "live"):
            records = np.frombuffer(row.counts, COUNT)
            starts = row.hour + records["second"].astype(np.int64)
            deleted += _keep_only(connection, row, records[(starts + min(row.span, HOUR) <= first) | (starts > last)])
    return deleted


def _merge(connection: Connection, site_id: int, hour: int, groups: Mapping[CountGroup, Tally]) -> Counter[str]:
    """Join one hour's counts with those that are stored, and return how many clicks that adds for each key."""
    stored: dict[CountGroup, list[HourRow]] = defaultdict(list)
    moved: dict[CountGroup, Tally] = defaultdict(Counter)
    for key, row in clicks.rows_of_keys(connection, site_id, hour, {key for key, _, _ in groups}):
        group = key, row.source, row.span
        if row.site_id == site_id:
            stored[group].append(row)
        elif row.source in MARKED_BY_DEVICE and group in groups:
            moved[group] += _take_over(connection, row, groups[group])
    gains, old_rows, new_rows = Counter[str](), [], []
    for group, counts in groups.items():
        key, source, span = group
        own = _unpacked(stored[group])
        before = _fuller(own, moved[group]) if moved[group] else own
        after = before + counts if source == "live" else _fuller(before, counts)
        gains[key] += after.total() - before.total()
        if after.total() > own.total():
            old_rows += stored[group]
            for link_id, total, packed in _packed(after):
                new_rows.append(HourRow(site_id, hour, link_id, source, span, total, packed))
    clicks.replace_rows(connection, old_rows, new_rows)
    return gains


def _take_over(connection: Connection, row: HourRow, coming: Tally) -> Tally:
    """Take the coming clicks out of another layout's row. They went there while their own layout was not tracked."""
    link_at = {(second, mark): link_id for link_id, second, mark in coming}
    records = np.frombuffer(row.counts, COUNT)
    is_coming = np.array([(second, mark) in link_at for second, mark, _ in records.tolist()])
    _keep_only(connection, row, records[~is_coming])
    return Counter({(link_at[second, mark], second, mark): n for second, mark, n in records[is_coming].tolist()})


def _keep_only(connection: Connection, row: HourRow, records: NDArray[np.void]) -> int:
    """Cut a row down to some of its records, and return how many clicks it loses."""
    total = int(records["count"].sum())
    if total < row.total:
        clicks.replace_rows(connection, [row], [row._replace(total=total, counts=records.tobytes())] if total else [])
    return row.total - total


def _fuller(old: Tally, new: Tally) -> Tally:
    """At each moment, the counts with the greater sum. One export may list /a and /a#top, and the next only /a."""
    gain = Counter[tuple[int, int]]()  # of `new` over `old`, by second and mark
    for (_, second, mark), count in new.items():
        gain[second, mark] += count
    for (_, second, mark), count in old.items():
        gain[second, mark] -= count
    kept = {at: count for at, count in old.items() if gain[at[1:]] <= 0}
    return Counter(kept | {at: count for at, count in new.items() if gain[at[1:]] > 0})


def _packed(tally: Tally) -> Iterator[tuple[int, int, bytes]]:
    """One hour's counts by link: its id, its total and its records."""
    for link_id, items in groupby(sorted(tally.items()), lambda item: item[0][0]):
        records = np.array([(second, mark, count) for (_, second, mark), count in items], COUNT)
        yield link_id, int(records["count"].sum()), records.tobytes()


def _unpacked(rows: Iterable[HourRow]) -> Tally:
    records = ((row.link_id, each) for row in rows for each in np.frombuffer(row.counts, COUNT).tolist())
    return Counter({(link_id, second, mark): count for link_id, (second, mark, count) in records})
