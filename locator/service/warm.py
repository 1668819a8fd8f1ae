"""One browser that serves many captures, and is replaced before it has grown."""

from __future__ import annotations

import ctypes
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from locator.errors import CaptureError, InputError

if TYPE_CHECKING:
    from locator.api import Locator

CAPTURES_PER_BROWSER = 100


class WarmBrowser:
    """Starts when first needed. Threads share it; a retired browser closes when its last capture ends."""

    def __init__(self, limit: int = CAPTURES_PER_BROWSER) -> None:
        self._limit = limit
        self._lock = threading.Lock()
        self._current: Locator | None = None
        self._served = 0
        self._users: Counter[Locator] = Counter()

    @contextmanager
    def borrow(self) -> Iterator[Locator]:
        from locator.api import Locator

        with self._lock:
            if self._current is None:
                self._current, self._served = Locator(), 0
            locator = self._current
            self._users[locator] += 1
            self._served += 1
            if self._served >= self._limit:
                self._current = None
        healthy = True
        try:
            yield locator
        except Exception as error:
            # After a hang or a crash the browser is not to be trusted; an HTTP error shows that it works.
            healthy = isinstance(error, InputError) or (isinstance(error, CaptureError) and bool(error.status))
            raise
        finally:
            self._give_back(locator, healthy)

    def close(self) -> None:
        with self._lock:
            locator, self._current = self._current, None
            idle = locator not in self._users
        if locator and idle:
            locator.close()

    def _give_back(self, locator: Locator, healthy: bool) -> None:
        with self._lock:
            if not healthy and locator is self._current:
                self._current = None
            self._users -= Counter([locator])
            done = locator is not self._current and locator not in self._users
        if done:
            locator.close()
            _return_free_memory()


def _return_free_memory() -> None:
    """glibc keeps what screenshots once took, in each thread's own heap, until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
