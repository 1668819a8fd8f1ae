"""Running the capture job on one machine, with nothing else to start."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from locator.api import Locator
from locator.errors import LocatorError
from locator.privacy import without_passwords
from locator.store.base import BaseStore
from locator.tracking.job import DueHost, Tracker
from locator.tracking.visits import START_SECONDS, Visits

POLL_SECONDS = 1
CHORE_SECONDS = 10
TIDY_SECONDS = 3600
log = logging.getLogger(__name__)


def run_once(tracker: Tracker, jobs: int | None) -> None:
    """Capture what is due now, at most `jobs` sites at a time."""
    unvisited = {host.name for host in tracker.due_hosts()}
    with stopped_by_sigterm(tracker), visiting(tracker, jobs) as visits:
        while not tracker.stopping.is_set():
            is_idle = not visits.under_way()
            wanted = unvisited | tracker.put_off
            due = [host for host in tracker.due_hosts() if host.name in wanted] if wanted else []
            if is_idle and not due:
                break
            unvisited -= _start(due, tracker, visits)
            time.sleep(2 * START_SECONDS)
    tracker.do_chores(retry_all=True)
    tracker.tidy()


def run_until_stopped(tracker: Tracker, jobs: int | None) -> None:
    """Capture the sites as they fall due, until SIGTERM or Ctrl-C."""
    with stopped_by_sigterm(tracker):
        _keep_schedule(tracker, jobs)


@contextmanager
def tracking_in_background(store: BaseStore, jobs: int | None = None) -> Iterator[Tracker]:
    """Capture the sites as they fall due while the block runs. Its end waits for the captures under way.

    Ctrl-C reaches the browser too. Set the tracker's `stopping` when it comes, or their end counts as a failure.
    """
    with Locator() as locator, ThreadPoolExecutor(1, "tracker") as thread:
        tracker = Tracker(store, locator, jobs)
        running = thread.submit(_keep_schedule, tracker, jobs)
        try:
            yield tracker
        finally:
            tracker.stopping.set()
            running.result()


def _keep_schedule(tracker: Tracker, jobs: int | None) -> None:
    """The schedule lives in the store, so other commands and processes can change it."""
    with ThreadPoolExecutor(2) as background, visiting(tracker, jobs) as visits:
        background.submit(_repeat, tracker.do_chores, CHORE_SECONDS, tracker.stopping)
        background.submit(_repeat, tracker.tidy, TIDY_SECONDS, tracker.stopping)
        while not tracker.stopping.is_set():
            try:
                _start(tracker.due_hosts(), tracker, visits)
            except LocatorError as error:
                log.error("%s", error)
            time.sleep(POLL_SECONDS)  # unlike a wait for an event, this lets Ctrl-C through on Windows


@contextmanager
def stopped_by_sigterm(tracker: Tracker) -> Iterator[None]:
    previous = signal.signal(signal.SIGTERM, lambda *_: tracker.stopping.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@contextmanager
def visiting(tracker: Tracker, jobs: int | None) -> Iterator[Visits]:
    """On Ctrl-C, the captures under way finish and no other starts."""
    with Visits(tracker, jobs) as visits:
        try:
            yield visits
        except BaseException:
            tracker.stopping.set()
            raise


def _start(hosts: list[DueHost], tracker: Tracker, visits: Visits) -> set[str]:
    """Start these visits in order, each when there is room for it. Returns the names of the hosts that started."""
    started = set()
    for host in hosts:
        if not tracker.stopping.is_set() and visits.start(host):
            started.add(host.name)
            visits.wait_for_room()
    return started


def _repeat(task: Callable[[], None], seconds: float, stopping: threading.Event) -> None:
    """Do a task now, and again after each pause, until the tracker stops."""
    while not stopping.is_set():
        try:
            task()
        except Exception as error:  # one failure must not end the alerts for good
            log.error("unexpected %s", without_passwords(repr(error)))
        stopping.wait(seconds)
