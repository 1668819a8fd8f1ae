"""Being the only one, of all threads and processes on a store, that visits a host or sends to an alert's target.

The system frees a lock when its holder dies, so there is no lease to wait out after a crash.
"""

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

# With these the server notices within two minutes that a lock's holder has lost power or its network.
_KEEPALIVE = {"tcp_keepalives_idle": "60", "tcp_keepalives_interval": "10", "tcp_keepalives_count": "6"}


class FileTurns:
    """For SQLite: lock files in a folder beside the database."""

    def __init__(self, database: Path) -> None:
        self._folder = database.with_name(f"{database.name}-locks")

    @contextmanager
    def attempt(self, name: str) -> Iterator[bool]:
        """Hold the turn of this name during the block. Gives False, without waiting, if somebody else has it."""
        from filelock import FileLock, Timeout

        with ExitStack() as held:
            try:
                held.enter_context(FileLock(self._folder / str(_number(name)), blocking=False))
                is_ours = True
            except Timeout:
                is_ours = False
            yield is_ours

    def close(self) -> None:
        """Nothing stays open between turns."""


class PostgresTurns:
    """For PostgreSQL: advisory locks, all on one connection, since a process holds dozens of them at once."""

    def __init__(self, connect: Callable[[], AbstractContextManager[sa.Connection]], lock_class: int) -> None:
        self._connect, self._lock_class = connect, lock_class
        self._guard = threading.Lock()
        self._held: set[int] = set()  # the server would grant a lock twice to the same connection
        self._opened = ExitStack()
        self._connection: sa.Connection | None = None

    @contextmanager
    def attempt(self, name: str) -> Iterator[bool]:
        """Hold the turn of this name during the block. Gives False, without waiting, if somebody else has it."""
        number = _number(name)
        with self._guard:
            is_ours = number not in self._held and self._lock(number)
            if is_ours:
                self._held.add(number)
        try:
            yield is_ours
        finally:
            if is_ours:
                with self._guard:
                    self._held.remove(number)
                    self._unlock(number)

    def close(self) -> None:
        if self._connection:
            self._connection.invalidate()  # back in the pool, it would keep its locks
        self._connection = None
        self._opened.close()

    def _lock(self, number: int) -> bool:
        query = sa.select(sa.func.pg_try_advisory_lock(self._lock_class, number))
        if self._connection:
            with suppress(sa.exc.DBAPIError):
                return bool(self._connection.scalar(query))
            self.close()  # the server has gone away since the last turn
        with ExitStack() as opening:
            connection = opening.enter_context(self._connect()).execution_options(isolation_level="AUTOCOMMIT")
            for name, value in _KEEPALIVE.items():
                connection.execute(sa.select(sa.func.set_config(name, value, False)))
            is_ours = bool(connection.scalar(query))
            self._connection, self._opened = connection, opening.pop_all()
        return is_ours

    def _unlock(self, number: int) -> None:
        try:
            if self._connection:
                self._connection.execute(sa.select(sa.func.pg_advisory_unlock(self._lock_class, number)))
        except sa.exc.DBAPIError:
            self.close()  # the locks have gone with the connection


def _number(name: str) -> int:
    """One that fits PostgreSQL's signed 32 bits."""
    return zlib.crc32(name.encode()) >> 1
