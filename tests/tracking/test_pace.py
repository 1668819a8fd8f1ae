"""Many sites at once: hanging ones make way, and the number of open pages follows the machine."""

import threading
from contextlib import ExitStack

import pytest

from eval.tracking_rig import Newspaper, add_pages, count, edition, wait_for
from locator.browser.driver.session import slowdown
from locator.store.tracking import sites
from locator.tracking import pace, scheduler
from locator.tracking.job import Tracker
from locator.tracking.pace import Pace, StoppedError


@pytest.fixture
def cores(monkeypatch):
    """Two cores, which are as busy as the test says."""

    class Cores:
        count, are_busy = 2, False

        def sample(self):
            return True

    monkeypatch.setattr(pace, "Cores", Cores)
    return Cores


def ask_for_turn(paced, stopped):
    def ask():
        try:
            with paced.turn():
                pass
        except StoppedError:
            stopped.append(True)

    thread = threading.Thread(target=ask)
    thread.start()
    return thread


@pytest.mark.parametrize(("are_busy", "room"), [(True, 4), (False, 7)])
def test_more_pages_open_only_while_the_cores_have_time_and_never_more_than_asked(cores, are_busy, room):
    cores.are_busy = are_busy
    stopping, stopped = threading.Event(), []
    paced = Pace(stopping, most=7)
    with ExitStack() as turns:
        for _ in range(room):
            turns.enter_context(paced.turn())
        waiting = ask_for_turn(paced, stopped)
        wait_for(lambda: paced.has_queue, 30)
        stopping.set()
        waiting.join()
    assert stopped == [True]


def test_fewer_pages_open_after_they_were_slow_on_busy_cores(cores, monkeypatch):
    cores.are_busy = True
    monkeypatch.setattr(pace, "SLOW_PAGE_SECONDS", 0)
    paced = Pace(threading.Event())
    for _ in range(5):
        with paced.turn():
            pass
    with paced.turn():
        waiting = ask_for_turn(paced, [])
        wait_for(lambda: paced.has_queue, 30)
    waiting.join()


@pytest.mark.parametrize(("pages", "load", "factor"), [(1, 40, 1), (9, 0.5, 1), (9, 5, 2.5), (2, 40, 2), (9, 40, 4)])
def test_pages_that_share_overloaded_cores_get_more_time(pages, load, factor, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("psutil.getloadavg", lambda: (load, 0, 0))
    assert slowdown(pages) == factor


def test_hanging_sites_make_way_for_a_healthy_one_and_are_captured_afterwards(store, locator, cores, monkeypatch):
    monkeypatch.setattr(pace, "MOST_PAGES_PER_CORE", 1)
    monkeypatch.setattr("locator.browser.browser.SILENT_SECONDS", 0.3)
    released = threading.Event()
    with ExitStack() as stack:
        hanging = [stack.enter_context(Newspaper(lambda _: released.wait() and edition(0))) for _ in range(3)]
        healthy = stack.enter_context(Newspaper())
        add_pages(store, hanging, 3)
        add_pages(store, [healthy], 1)
        threading.Thread(
            target=lambda: wait_for(lambda: count(store, "captures")) or released.set(), daemon=True
        ).start()
        stack.callback(released.set)
        scheduler.run_once(Tracker(store, locator), None)
    assert (count(store, "captures"), count(store, "failures")) == (4, 0)
    assert [site.failures_in_a_row for site in sites.all_sites(store)] == [0] * 4
