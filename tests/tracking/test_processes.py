"""Real processes that share a store, and are killed. The benchmarks in eval/ do the same at full size."""

import subprocess
import sys
import threading
from collections import Counter
from contextlib import ExitStack

import psutil

from eval import tracking_crashes
from eval.tracking_rig import Newspaper, add_pages, audit, count, edition, kill, running, track, wait_for
from locator.store_api import Store


def test_killed_captures_leave_no_half_no_duplicate_and_no_loss(tmp_path):
    figures = tracking_crashes.kill_captures(tmp_path, 2, due=3)
    assert figures["faults"] == []
    assert figures["captures"] == figures["slots"]


def test_killed_writes_leave_whole_captures(tmp_path):
    figures = tracking_crashes.kill_writes(tmp_path, 4)
    assert figures["faults"] == []
    assert figures["captures"] >= 4


def test_a_store_that_cannot_grow_keeps_what_it_has_and_the_slot_stays_due(db, store):
    """The database's page limit raises the same error as a full disk."""
    limited = (
        "import sys, sqlalchemy as sa; from locator.cli import main; "
        "sa.event.listen(sa.Engine, 'connect', lambda connection, _: connection.execute('PRAGMA max_page_count = 1') and None); "
        "sys.exit(main())"
    )
    with Newspaper(lambda _: edition("long " * 200)) as paper:
        add_pages(store, [paper], 1)
        full = subprocess.run(
            [sys.executable, "-c", limited, "track", "run", "--once", "--db", db], capture_output=True, text=True
        )
        assert full.returncode == 2
        assert "disk is full" in full.stderr and "Traceback" not in full.stderr
        assert audit(db) == ([], [])
        subprocess.run(track(db, "run", "--once"), check=True)
    found, faults = audit(db)
    assert (len(found), faults) == (1, [])


def test_two_runs_capture_each_slot_once_and_each_host_one_at_a_time(db, store, tmp_path):
    under_way, overlaps = Counter(), []

    def answer(path):
        host = int(path.strip("/").removeprefix("edition")) % 3
        under_way[host] += 1
        overlaps.append(under_way[host] > 1)
        threading.Event().wait(0.2)
        under_way[host] -= 1
        return edition(0)

    with ExitStack() as stack:
        papers = [stack.enter_context(Newspaper(answer)) for _ in range(3)]
        logs = [tmp_path / name for name in "ab"]
        runs = [stack.enter_context(running(track(db, "run"), log)) for log in logs]
        wait_for(lambda: all("Tracking" in log.read_text() for log in logs))
        add_pages(store, papers, 6)
        wait_for(lambda: count(store, "captures") == 6)
        browsers = [child for each in runs for child in each.children(recursive=True)]
        for each in runs:
            each.terminate()
        assert [each.wait(60) for each in runs] == [0, 0]
    wait_for(lambda: not any(map(_is_alive, browsers)), 10)
    found, faults = audit(db)
    assert (len({capture.site_id for capture in found}), len(found), faults) == (6, 6, [])
    assert overlaps == [False] * 6


def test_when_one_of_two_workers_is_killed_the_other_captures_each_slot_once(postgres, tmp_path):
    killed = threading.Event()

    def answer(_path):
        killed.wait(100)
        return edition(0)

    with Store(postgres, create=True) as store, Newspaper(answer) as one, Newspaper(answer) as two:
        add_pages(store, [one, two], 4)
        command, logs = track(postgres, "worker", "--jobs", "1"), [tmp_path / name for name in "ab"]
        with running(command, logs[0]) as victim, running(command, logs[1]) as survivor:
            wait_for(lambda: one.visits and two.visits)  # each worker is in the middle of a capture
            kill(victim)
            killed.set()
            wait_for(lambda: count(store, "captures") == 4)
            survivor.terminate()
            assert survivor.wait(60) == 0
        assert len(one.visits + two.visits) == 5
    found, faults = audit(postgres)
    assert (len({capture.site_id for capture in found}), len(found), faults) == (4, 4, [])
    assert "db-secret" not in logs[1].read_text() and "Traceback" not in logs[1].read_text()


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
