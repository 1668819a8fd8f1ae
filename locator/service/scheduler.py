"""Running the capture job on one machine, with nothing else to start."""

from __future__ import annotations

import logging
import signal
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC

from locator import times
from locator.errors import LocatorError
from locator.service.job import Tracker

POLL_SECONDS = 1
log = logging.getLogger(__name__)


def run_once(tracker: Tracker, jobs: int) -> None:
    """Capture what is due now."""
    with _threads(tracker, jobs) as threads:
        list(threads.map(tracker.visit, tracker.due_hosts()))
    tracker.tidy()


def run_until_stopped(tracker: Tracker, jobs: int) -> None:
    """The schedule lives in the store, not in APScheduler, so other commands and processes can change it."""
    from apscheduler.schedulers.background import BackgroundScheduler

    visits: dict[str, Future[None]] = {}

    def dispatch() -> None:
        try:
            for host in tracker.due_hosts():
                if host not in visits or visits[host].done():
                    visits[host] = threads.submit(tracker.visit, host)
        except LocatorError as error:
            log.error("%s", error)

    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # it warns of every poll that a busy machine skips
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None})
    scheduler.add_job(dispatch, "interval", seconds=POLL_SECONDS, next_run_time=times.now())
    scheduler.add_job(tracker.tidy, "interval", hours=1, next_run_time=times.now())
    with _threads(tracker, jobs) as threads:
        scheduler.start()
        try:
            tracker.stopping.wait()
        finally:
            scheduler.shutdown()


@contextmanager
def _threads(tracker: Tracker, jobs: int) -> Iterator[ThreadPoolExecutor]:
    """On SIGTERM or Ctrl-C, the captures under way finish and no other starts."""
    previous = signal.signal(signal.SIGTERM, lambda *_: tracker.stopping.set())
    try:
        with ThreadPoolExecutor(jobs) as threads:
            try:
                yield threads
            except KeyboardInterrupt:
                tracker.stopping.set()
                raise
    finally:
        signal.signal(signal.SIGTERM, previous)
