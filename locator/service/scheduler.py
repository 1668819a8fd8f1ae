"""Running the capture job on one machine, with nothing else to start."""

from __future__ import annotations

import logging
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC

from locator import times
from locator.errors import LocatorError
from locator.service.job import DueHost, Tracker
from locator.service.visits import START_SECONDS, Visits

POLL_SECONDS = 1
CHORE_SECONDS = 10
log = logging.getLogger(__name__)


def run_once(tracker: Tracker, jobs: int | None) -> None:
    """Capture what is due now, at most `jobs` sites at a time."""
    unvisited = {host.name for host in tracker.due_hosts()}
    with visiting(tracker, jobs) as visits:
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
    """The schedule lives in the store, not in APScheduler, so other commands and processes can change it."""
    from apscheduler.schedulers.background import BackgroundScheduler

    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # it warns of every run that a busy machine skips
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None})
    scheduler.add_job(tracker.do_chores, "interval", seconds=CHORE_SECONDS, next_run_time=times.now())
    scheduler.add_job(tracker.tidy, "interval", hours=1, next_run_time=times.now())
    with visiting(tracker, jobs) as visits:
        scheduler.start()
        try:
            while not tracker.stopping.is_set():
                try:
                    _start(tracker.due_hosts(), tracker, visits)
                except LocatorError as error:
                    log.error("%s", error)
                time.sleep(POLL_SECONDS)  # unlike a wait for an event, this lets Ctrl-C through on Windows
        finally:
            scheduler.shutdown()


@contextmanager
def visiting(tracker: Tracker, jobs: int | None) -> Iterator[Visits]:
    """On SIGTERM or Ctrl-C, the captures under way finish and no other starts."""
    previous = signal.signal(signal.SIGTERM, lambda *_: tracker.stopping.set())
    try:
        with Visits(tracker, jobs) as visits:
            try:
                yield visits
            except BaseException:
                tracker.stopping.set()
                raise
    finally:
        signal.signal(signal.SIGTERM, previous)


def _start(hosts: list[DueHost], tracker: Tracker, visits: Visits) -> set[str]:
    """Start these visits in order, each when there is room for it. Returns the names of the hosts that started."""
    started = set()
    for host in hosts:
        if not tracker.stopping.is_set() and visits.start(host):
            started.add(host.name)
            visits.wait_for_room()
    return started
