"""How large a store is, and how fast it grows."""

from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.errors import LocatorError
from locator.store.base import BaseStore, tile_path
from locator.store.schema import captures, tiles
from locator.store.tracking.schedule import next_slot
from locator.store.tracking.sites import all_sites

SAMPLE = 1000  # tiles whose files are looked at. It gives the size of millions to within about 5%.
WEEK = timedelta(weeks=1)  # most schedules repeat after it
MAX_SLOTS = 1500  # that are counted to learn a schedule's pace: over a day's, at one a minute
_OUR_TABLES = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE schemaname = current_schema()"


class Size(NamedTuple):
    captures: int
    database_bytes: int
    screenshot_bytes: int | None  # None when their location cannot be reached
    bytes_a_day: int  # that the active sites' schedules add, if their captures are like those so far
    keep_days: int | None  # after which screenshots are deleted

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def size(store: BaseStore) -> Size:
    """The screenshots of a large store are estimated from a sample."""
    with store.reading() as connection:
        count = connection.execute(sa.select(sa.func.count()).select_from(captures)).scalar_one()
        pictured = connection.execute(sa.select(sa.func.count()).where(tiles.c.number == 0)).scalar_one()
        sample = connection.scalars(sa.select(tiles.c.digest).distinct().order_by(tiles.c.digest).limit(SAMPLE)).all()
        database = _database_bytes(store, connection)
    screenshots = _screenshot_bytes(store, list(sample))
    per_capture = (database / count if count else 0) + (screenshots / pictured if screenshots else 0)
    active = [site for site in all_sites(store) if site.state == "active"]
    now = times.now()
    captures_a_day = sum(_captures_a_day(site.every, site.timezone, now) for site in active)
    keep_days = store.setting("keep_days")
    return Size(
        count, database, screenshots, round(per_capture * captures_a_day), int(keep_days) if keep_days else None
    )


def _database_bytes(store: BaseStore, connection: sa.Connection) -> int:
    if not store.path:
        return int(connection.exec_driver_sql(_OUR_TABLES).scalar_one())
    return int(connection.scalar(sa.text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")))


def _screenshot_bytes(store: BaseStore, first_digests: list[str]) -> int | None:
    """Digests are spread evenly, so how far the first ones reach tells how many there are."""
    if not first_digests:
        return 0
    try:
        sizes = _file_sizes(store, first_digests)
    except LocatorError, OSError:
        return None
    if len(first_digests) < SAMPLE:
        return sum(sizes)
    reach = int(first_digests[-1], 16) / 16 ** len(first_digests[-1])
    return int(mean(sizes) * (SAMPLE - 1) / reach)


def _file_sizes(store: BaseStore, digests: list[str]) -> list[int]:
    """A folder on this machine is read without the libraries of `Screenshots`, which are slow to load."""
    if "://" in store.screenshots_location:
        return store.screenshots.sizes(digests)
    folder = store.own_folder(store.screenshots_location)
    files = [Path(tile_path(folder, digest)) for digest in digests]
    return [file.stat().st_size if file.exists() else 0 for file in files]


@lru_cache(maxsize=256)
def _captures_a_day(every: str, timezone: str, now: datetime) -> float:
    first = last = next_slot(every, timezone, now, now)
    count = 0
    while last - first < WEEK and count < MAX_SLOTS:
        last = next_slot(every, timezone, now, last)
        count += 1
    return count / ((last - first) / timedelta(days=1))
