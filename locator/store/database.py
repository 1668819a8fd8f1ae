"""Transactions, locks and migrations, alike on SQLite and PostgreSQL."""

import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from locator.errors import InputError, LocatorError
from locator.extras import missing_extra
from locator.store.tracking.turns import FileTurns, PostgresTurns

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 120
OLDEST_SQLITE = (3, 35)  # the first with RETURNING
# The numbers of our advisory locks on PostgreSQL.
SCHEMA_LOCK, _TURN_LOCK, SCREENSHOTS_LOCK, SITES_LOCK, SETTINGS_LOCK, SKETCHES_LOCK = range(0x10CA7E0, 0x10CA7E6)
_MAY_ONLY_READ = sa.text(
    "SELECT current_setting('transaction_read_only')::bool OR NOT has_table_privilege(to_regclass('sites'), 'INSERT')"
)
log = logging.getLogger(__name__)


class StoreError(LocatorError):
    """The database or the screenshots' location failed: it is full, unreachable or damaged."""


class NoStoreError(InputError):
    """Nothing has been tracked here yet."""


class ReadOnlyError(InputError):
    """The store can be queried, exported and copied, but not changed."""


class Database:
    def __init__(self, location: str, *, create: bool) -> None:
        self.url = _parse(location)
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.name = str(self.path or self.url.set("postgresql", query={}))  # a URL prints without its password
        self._is_upgrading = False
        self._copy_folder: TemporaryDirectory[str] | None = None  # see `upgrading`
        if self.path is None:
            self._engine = _postgres_engine(self.url)
            with self._connection() as connection:
                self.read_only = bool(connection.scalar(_MAY_ONLY_READ))
        else:
            if create and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)  # it will hold proxy passwords and alert tokens
            if not self.path.exists():
                raise self._no_store()
            self.read_only = not all(os.access(each, os.W_OK) for each in (self.path, self.path.parent))
            self._engine = _read_only_engine(self.path) if self.read_only else _sqlite_engine(self.path)
        self.turns = FileTurns(self.path) if self.path else PostgresTurns(self._connection, _TURN_LOCK)
        with self.upgrading():
            self._migrate(create)

    def close(self) -> None:
        self.turns.close()
        self._engine.dispose()
        if self._copy_folder:
            self._copy_folder.cleanup()

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        """In this block, a write moves a read-only SQLite store to a temporary copy, which serves until it closes."""
        self._is_upgrading = True
        try:
            yield
        finally:
            self._is_upgrading = False

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection that sees one unchanging state of the store, and holds up no writer."""
        with self._connection() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection
            if self.path and connection.info.get("modified") not in (None, self.path.stat().st_mtime_ns):
                raise StoreError(f"the read-only store {self.name} was changed while it was read; try again")

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction. SQLite runs one at a time; on PostgreSQL, lock what you read before you change it."""
        self._require_writable()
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

    def _require_writable(self) -> None:
        if not self.read_only:
            return
        if not self._is_upgrading:
            raise ReadOnlyError(f"the store {self.name} is read-only; make one of your own with: locate track copy")
        if not self.path:
            raise ReadOnlyError(f"the store {self.name} is read-only and of an older release; let its owner open it")
        if not self._copy_folder:
            log.warning("%s is read-only and of an older release. Upgrading a temporary copy.", self.name)
            self._copy_folder = TemporaryDirectory(prefix="locate-")
            copy = Path(self._copy_folder.name, self.path.name)
            with self.reading() as connection:
                _back_up(connection, copy)
            self._engine, self.turns = _sqlite_engine(copy), FileTurns(copy)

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

        self._require_writable()
        if revision and not self.read_only:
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


def _sqlite_engine(path: Path) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise InputError(f"the store needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}")
    url = sa.URL.create("sqlite", database=str(path))
    # Without an isolation level the driver leaves BEGIN to us, and migrations are transactions too.
    engine = sa.create_engine(url, connect_args={"timeout": BUSY_SECONDS, "isolation_level": None}, max_overflow=-1)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _read_only_engine(path: Path) -> sa.Engine:
    """Each connection is new, since the store's owner may start or stop writing at any time."""
    engine = sa.create_engine("sqlite://", poolclass=sa.NullPool)

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, record: Any, *_: Any) -> sqlite3.Connection:
        mode = "mode=ro"
        if not Path(f"{path}-wal").exists():
            # SQLite's locks need files beside the store. Without them, `reading` must check that nobody wrote.
            mode, record.info["modified"] = "immutable=1", path.stat().st_mtime_ns
        uri = f"{path.as_uri()}?{mode}"
        return sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)

    return engine


def _back_up(connection: sa.Connection, copy: Path) -> None:
    source = connection.connection.driver_connection
    assert source
    try:
        with closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise StoreError(f"the temporary copy {copy} failed: {error}") from error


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
