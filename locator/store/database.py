"""Transactions, locks and migrations, alike on SQLite and PostgreSQL."""

import logging
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from locator.errors import InputError, LocatorError
from locator.extras import missing_extra
from locator.store.turns import FileTurns, PostgresTurns

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 120
OLDEST_SQLITE = (3, 35)  # the first with RETURNING
# The numbers of our advisory locks on PostgreSQL.
SCHEMA_LOCK, _TURN_LOCK, SCREENSHOTS_LOCK, SITES_LOCK, SETTINGS_LOCK = range(0x10CA7E0, 0x10CA7E5)
log = logging.getLogger(__name__)


class StoreError(LocatorError):
    """The database or the screenshots' location failed: it is full, unreachable or damaged."""


class NoStoreError(InputError):
    """Nothing has been tracked here yet."""


class Database:
    def __init__(self, location: str, *, create: bool) -> None:
        self.url = _parse(location)
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.name = str(self.path or self.url.set("postgresql", query={}))  # a URL prints without its password
        if self.path is None:
            self._engine = _postgres_engine(self.url)
        else:
            if create and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)  # it will hold proxy passwords and alert tokens
            if not self.path.exists():
                raise self._no_store()
            self._engine = _sqlite_engine(self.url)
        self.turns = FileTurns(self.path) if self.path else PostgresTurns(self._connection, _TURN_LOCK)
        self._migrate(create)

    def close(self) -> None:
        self.turns.close()
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection that sees one unchanging state of the store, and holds up no writer."""
        with self._connection() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction. SQLite runs one at a time; on PostgreSQL, lock what you read before you change it."""
        with self._connection() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def lock(self, connection: sa.Connection, number: int, *, shared: bool = False) -> None:
        """Hold a lock until the end of a `writing` transaction."""
        if not self.path:
            function = sa.func.pg_advisory_xact_lock_shared if shared else sa.func.pg_advisory_xact_lock
            connection.execute(sa.select(function(number)))

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.IntegrityError, sa.exc.DataError:
            raise
        except sa.exc.DBAPIError as error:
            raise StoreError(f"the store {self.name} failed: {error.orig}") from error

    def _migrate(self, create: bool) -> None:
        known = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.reading() as connection:
            tables = sa.inspect(connection).get_table_names()
            revision = "alembic_version" in tables and connection.scalar(sa.text("SELECT * FROM alembic_version"))
        if revision == known[-1]:
            return
        if revision and revision not in known:
            raise InputError(f"{self.name} was written by a newer release of locate, or by another program")
        if not revision and tables and self.path:
            raise InputError(f"{self.name} is another program's database; choose another --db")
        if not revision and not create:
            raise self._no_store()

        from alembic import command, config

        if revision:
            log.warning("Upgrading %s, once. A large store takes a minute or more.", self.name)

        with self._connection() as connection:
            connection.detach()  # its settings are not for others
            if self.path:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                # SQLite alters a table by replacing it, which would delete every row that refers to the old one.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            self.lock(connection, SCHEMA_LOCK)
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
            connection.commit()

    def _no_store(self) -> NoStoreError:
        return NoStoreError(f"nothing is tracked in {self.name} yet; start with: locate track add URL")


def plain_rows(connection: sa.Connection, query: sa.Select[Any]) -> list[tuple[Any, ...]]:
    """A query's rows as the driver gives them, which is quicker for many: a time is seconds, and True may be 1."""
    with connection.execute(query) as result:
        assert result.cursor
        try:
            return list(result.cursor.fetchall())
        except sqlite3.Error as error:  # PostgreSQL has sent all rows by now
            raise sa.exc.OperationalError(None, None, error) from error


def _parse(location: str) -> sa.URL:
    try:
        if "://" in location:
            url = sa.make_url(_with_login_escaped(location))
        else:
            url = sa.URL.create("sqlite", database=location)
    except sa.exc.ArgumentError, ValueError:
        raise InputError("--db is neither a file path nor a URL such as postgresql://user@host/name") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError(f"--db takes SQLite or PostgreSQL, not {url.get_backend_name()}")
    if url.database in (None, "", ":memory:"):
        raise InputError("--db needs the name of a file")
    return sa.URL.create("sqlite", database=str(Path(url.database or "").expanduser().resolve()))


def _with_login_escaped(url: str) -> str:
    """People type passwords as they are. An unescaped @ would make the password's tail the host, which errors name.

    >>> _with_login_escaped("postgresql://ann:p@ss@db/news")
    'postgresql://ann:p%40ss@db/news'
    """
    found = re.fullmatch(r"(postgres[\w+]*://[^:/@]*:)(.*?)(@[^@?]*(?:\?\w+=.*)?)", url)
    return found[1] + quote(found[2], safe="%") + found[3] if found else url


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise InputError(f"the store needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}")
    # Without an isolation level the driver leaves BEGIN to us, and migrations are transactions too.
    engine = sa.create_engine(url, connect_args={"timeout": BUSY_SECONDS, "isolation_level": None}, max_overflow=-1)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    try:
        return sa.create_engine(
            url,
            pool_pre_ping=True,
            pool_size=2,
            max_overflow=-1,
            hide_parameters=True,
            connect_args={"connect_timeout": 10},
        )
    except ImportError as error:
        raise missing_extra("postgres", "PostgreSQL") from error
