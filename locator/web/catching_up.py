"""Applying corrections to the older captures while the dashboard goes on answering."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from locator.derive.corrections import correcting
from locator.errors import LocatorError
from locator.store.base import BaseStore

PAUSE = 0.11  # seconds between batches. A writer that waits for SQLite tries ten times a second
log = logging.getLogger(__name__)


class CatchingUp:
    """One thread. What is left when it is closed stays marked in the store, for the next dashboard or tracker."""

    def __init__(self, store: BaseStore) -> None:
        self._store = store
        self._worker = ThreadPoolExecutor(1, "corrections")
        self._closing = threading.Event()

    def start(self) -> None:
        self._worker.submit(self._run)

    def close(self) -> None:
        """Wait for the batch under way, and start no other."""
        self._closing.set()
        self._worker.shutdown(cancel_futures=True)

    def _run(self) -> None:
        try:
            for _ in correcting.catch_up(self._store):
                if self._closing.wait(PAUSE):
                    return
        except Exception as error:  # nobody waits for this thread, so what is not logged here is lost
            log.error("older captures were not corrected: %s", error, exc_info=not isinstance(error, LocatorError))
