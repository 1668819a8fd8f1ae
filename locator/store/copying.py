"""Copying a store, with its screenshots, between SQLite and PostgreSQL in either direction."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.store import schema
from locator.store.base import BaseStore
from locator.store.database import SITES_LOCK, StoreError
from locator.store.news.identity import batches
from locator.store.pages import retention
from locator.store.pages.screenshots import EncodedTile

ROWS_PER_BATCH = 20_000
FILE_THREADS = 8  # an object store takes long to answer each request
# Tables that a database makes for itself: the schema's version, the workers' queue, and SQLite's full-text index.
NOT_COPIED = ("alembic_", "procrastinate_", "teaser_words")
OWN_SETTINGS = ("store_id", "screenshots")  # the copy has its own screenshots
log = logging.getLogger(__name__)


class Copied(NamedTuple):
    rows: dict[str, int]  # by table
    tiles: int
    missing_tiles: int  # that the source names, but does not have either


class _Digest:
    """How many rows there were, and a sum of them that their order does not change."""

    def __init__(self) -> None:
        self.count = self.total = 0

    def add(self, rows: Sequence[tuple[Any, ...]]) -> None:
        self.count += len(rows)
        self.total += sum(map(hash, rows))


def copy_store(source: BaseStore, target: BaseStore, screenshots: str | None = None) -> Copied:
    """Copy all of `source`, as it is at one moment, into the empty `target`, and check every row and file.

    The screenshots go to `screenshots`; else to the location that the source was given; else to the target's default.
    After a failure the target is still empty, and a second try skips the screenshots that it has.
    """
    if source.setting("store_id") == target.setting("store_id"):
        raise InputError(f"{target.name} is the same store")
    with target.reading() as connection:
        _require_empty(target, connection)
    if location := screenshots or source.setting("screenshots"):
        retention.set_location(target, location)
    with source.reading() as origin:
        tiles, missing = _copy_tiles(source, target, origin.scalars(sa.select(schema.tiles.c.digest).distinct()))
        with target.writing() as destination:
            target.lock(destination, SITES_LOCK)
            _require_empty(target, destination)
            destination.execute(sa.delete(schema.settings).where(schema.settings.c.name.not_in(OWN_SETTINGS)))
            rows = {table.name: _copy_table(table, origin, destination) for table in _tables(origin, destination)}
    return Copied(rows, tiles, missing)


def _require_empty(target: BaseStore, connection: sa.Connection) -> None:
    for table in (schema.sites, schema.alerts, schema.watches, schema.topic_queries, schema.topic_codes):
        if connection.execute(sa.select(table).limit(1)).first():
            raise InputError(f"{target.name} already has {table.name}; copy to a new file or an empty database")


def _tables(origin: sa.Connection, destination: sa.Connection) -> list[sa.Table]:
    """Ours, each after those that it refers to. They are read off the databases, so that none can be forgotten."""
    names = set(sa.inspect(origin).get_table_names()) & set(sa.inspect(destination).get_table_names())
    found = sa.MetaData()
    found.reflect(destination, only=[name for name in names if not name.startswith(NOT_COPIED)])
    return found.sorted_tables


def _copy_table(table: sa.Table, origin: sa.Connection, destination: sa.Connection) -> int:
    written, read_back = _Digest(), _Digest()
    for rows in _read(table, origin):
        _write(table, destination, rows)
        written.add(rows)
        if written.count % (50 * ROWS_PER_BATCH) == 0:
            log.info("%s: %d rows so far", table.name, written.count)
    for rows in _read(table, destination):
        read_back.add(rows)
    if vars(read_back) != vars(written):
        raise StoreError(f"the copy of the table {table.name} differs from the original; nothing was kept")
    if destination.dialect.name == "postgresql":
        _make_ready(table, destination)
    return written.count


def _make_ready(table: sa.Table, connection: sa.Connection) -> None:
    """PostgreSQL must be told which id comes next, and plans its queries badly until it has looked at the rows."""
    if "id" in table.c:
        sequence = sa.func.pg_get_serial_sequence(table.name, "id")
        connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.id))))
    connection.exec_driver_sql(f"ANALYZE {connection.dialect.identifier_preparer.quote(table.name)}")


def _read(table: sa.Table, connection: sa.Connection) -> Iterator[list[tuple[Any, ...]]]:
    """Rows of values that both databases take and give back alike. JSON stays text."""
    query = sa.select(*(sa.cast(each, sa.Text) if isinstance(each.type, sa.JSON) else each for each in table.c))
    if table.name == schema.settings.name:
        query = query.where(table.c.name.not_in(OWN_SETTINGS))
    with connection.execute(query.execution_options(yield_per=ROWS_PER_BATCH)) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def _write(table: sa.Table, connection: sa.Connection, rows: list[tuple[Any, ...]]) -> None:
    quoted = connection.dialect.identifier_preparer.quote
    into = f"{quoted(table.name)} ({', '.join(quoted(column.name) for column in table.c)})"
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"INSERT INTO {into} VALUES ({', '.join('?' * len(table.c))})", rows)
        return
    import psycopg

    try:  # COPY is several times as fast as INSERT
        with connection.connection.cursor() as cursor, cursor.copy(f"COPY {into} FROM STDIN") as copy:  # type: ignore[attr-defined]
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        raise StoreError(
            f"the table {table.name} could not be copied: {error.diag.message_primary or error}"
        ) from error


def _copy_tiles(source: BaseStore, target: BaseStore, digests: Iterable[str]) -> tuple[int, int]:
    """How many were copied, and how many the source lacks."""
    origin, destination = source.screenshots, target.screenshots

    def copy(digest: str) -> bool:
        if not origin.has(digest):
            return False
        tile = EncodedTile(digest, origin.read(digest))
        destination.put(tile)
        if destination.read(digest) != tile.webp:
            destination.delete([destination.path(digest)])
            raise StoreError(f"a screenshot in {destination.name} differs from the original; run the copy again")
        return True

    copied = tried = 0
    with ThreadPoolExecutor(FILE_THREADS) as threads:
        for batch in batches(digests):
            if tried:
                log.info("screenshots: %d tiles so far", copied)
            copied += sum(threads.map(copy, batch))
            tried += len(batch)
    return copied, tried - copied
