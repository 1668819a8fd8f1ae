"""The hosts that one process is visiting, each on a thread of its own."""

import threading
import time
from typing import Self

from locator.tracking.job import DueHost, Tracker

MOST_VISITS = 200  # a visit that waits for a dead server's robots.txt costs only its thread
TROUBLED_SHARE = 0.25  # of the pages: the rest stay free for the hosts that work
START_SECONDS = 0.05  # between two starts, so that the queue for a turn is seen before it is long


class Visits:
    """Starts visits as fast as the tracker's pace takes them. Leaving the `with` block waits for those under way.

    `most` limits the visits at a time, where the user has named a number.
    """

    def __init__(self, tracker: Tracker, most: int | None) -> None:
        self._tracker = tracker
        self._most = most or MOST_VISITS
        self._most_troubled = max(1, round(TROUBLED_SHARE * tracker.pace.most))
        self._threads: dict[DueHost, threading.Thread] = {}

    def start(self, host: DueHost) -> bool:
        """Start a visit. False if the host is being visited, or is troubled and must wait for others that are."""
        under_way = self.under_way()
        if any(each.name == host.name for each in under_way):
            return False
        if host.is_troubled and sum(each.is_troubled for each in under_way) >= self._most_troubled:
            return False
        self._threads[host] = threading.Thread(target=self._tracker.visit, args=[host.name], name=host.name)
        self._threads[host].start()
        return True

    def wait_for_room(self) -> None:
        """Return when a further visit would not have to queue, or the tracker stops."""
        tracker = self._tracker
        while not tracker.stopping.wait(START_SECONDS):
            if len(self.under_way()) < self._most and not tracker.pace.has_queue:
                return
            if tracker.pace.is_full:
                tracker.drop_unanswered(keep=self._most_troubled)

    def under_way(self) -> list[DueHost]:
        self._threads = {host: thread for host, thread in self._threads.items() if thread.is_alive()}
        return list(self._threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self.under_way():
            if self._tracker.stopping.is_set():
                self._tracker.drop_unanswered(keep=0)  # they stay due
            time.sleep(START_SECONDS)  # unlike a wait for a thread, this lets Ctrl-C through on Windows
