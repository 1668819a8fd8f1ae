"""How many pages are open at once.

A live page keeps the browser waiting most of the time, so many must be open to keep the cores at work. How many
depends on the sites, so the number follows what the machine shows: it rises while the cores have time to spare, and
falls when pages are slow because the cores have none.
"""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import psutil

FIRST_PAGES_PER_CORE = 2  # few enough for the heaviest sites
MOST_PAGES_PER_CORE = 14  # enough for sites that keep a page waiting nine tenths of its time, and a few that hang
PAGE_BYTES = 200_000_000  # what a real homepage takes in Chromium
SPARE_BYTES = 700_000_000  # with less free memory than this, pages are opened one at a time
BUSY_SHARE = 0.9  # of the cores' time
SLOW_PAGE_SECONDS = 15  # a quarter of the default timeout
SAMPLE_SECONDS = 0.2


class StoppedError(Exception):
    """The tracker was told to stop before this page's turn came."""


class Pace:
    """Hands out turns to open a page, in the order in which threads ask.

    `most` is the number of pages that is never exceeded. Without it, the machine's cores and memory set that number.
    """

    def __init__(self, stopping: threading.Event, most: int | None = None) -> None:
        self._stopping = stopping
        self._cores = Cores()
        fitting_in_memory = psutil.virtual_memory().total // 2 // PAGE_BYTES
        self.most = most or max(1, min(MOST_PAGES_PER_CORE * self._cores.count, fitting_in_memory))
        self._limit = min(FIRST_PAGES_PER_CORE * self._cores.count, self.most)
        self._open = 0
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()

    @property
    def has_queue(self) -> bool:
        return bool(self._queue)

    @property
    def is_full(self) -> bool:
        """Whether somebody waits although as many pages are open as ever will be."""
        return self.has_queue and self._open >= self.most

    @property
    def is_strained(self) -> bool:
        """Whether the open pages leave the cores no time for other work."""
        return bool(self._open) and self._cores.are_busy

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait until one more page may be open. Raises StoppedError if the tracker stops meanwhile."""
        self._wait_in_queue()
        started = monotonic()
        try:
            yield
        finally:
            with self._changed:
                self._open -= 1
                self._cores.sample()
                if self._cores.are_busy and monotonic() - started > SLOW_PAGE_SECONDS:
                    self._limit = max(self._limit - 1, 1)
                self._changed.notify_all()

    def _wait_in_queue(self) -> None:
        ticket = object()
        with self._changed:
            self._queue.append(ticket)
            try:
                while not self._stopping.is_set():
                    if self._queue[0] is ticket and self._has_room():
                        self._open += 1
                        return
                    self._changed.wait(SAMPLE_SECONDS)
                raise StoppedError
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()

    def _has_room(self) -> bool:
        if self._open and psutil.virtual_memory().available < SPARE_BYTES:
            return False
        if self._open >= self._limit and self._cores.sample() and not self._cores.are_busy:
            self._limit = min(self._limit + 1, self.most)
        return self._open < self._limit


class Cores:
    """The cores that this process may use, and whether they have time to spare."""

    def __init__(self) -> None:
        usable = getattr(os, "sched_getaffinity", None)  # only Linux has it
        self._numbers = sorted(usable(0)) if usable else range(os.cpu_count() or 1)
        self.count = len(self._numbers)
        self.are_busy = False
        self._sampled = self._read()

    def sample(self) -> bool:
        """Bring `are_busy` up to date. False if the last sample is too recent for a new one to tell anything."""
        if monotonic() - self._sampled[0] < SAMPLE_SECONDS:
            return False
        before, self._sampled = self._sampled, self._read()
        seconds, idle_seconds, own_seconds = (new - old for new, old in zip(self._sampled, before, strict=True))
        machine_share = 1 - idle_seconds / (seconds * self.count)
        python_share = own_seconds / seconds  # Python's threads share one core, however many there are
        self.are_busy = max(machine_share, python_share) > BUSY_SHARE
        return True

    def _read(self) -> tuple[float, float, float]:
        """The time, and how much of it the cores have been idle and this process has worked."""
        cores = psutil.cpu_times(percpu=True)
        idle = sum(core.idle for number, core in enumerate(cores) if number in self._numbers)
        own = os.times()
        return monotonic(), idle, own.user + own.system
