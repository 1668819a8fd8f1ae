"""Kill tracking at random moments, fill its disk, and check the store after each.

    python -m eval.tracking_crashes [--kills 50] [--small-disk FOLDER]

The full disk is a 4 MB tmpfs in a mount namespace of its own. Where the system allows none, name a folder on a small
file system that may be filled.
"""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from eval.tracking_rig import ROOT, STORIES, Newspaper, add_pages, audit, count, kill, running, track, wait_for
from locator import times
from locator.derive import recording
from locator.model.geometry import Box
from locator.model.results import Article, Placement, Result
from locator.store.pages import retention
from locator.store.tracking import sites
from locator.store_api import Store

WRITER = [sys.executable, "-m", "eval.tracking_crashes", "--write"]


def kill_captures(folder, kills, due=12):
    """`track run`, killed while it captures. Every site has one slot, which must end up with one capture."""
    db, log, rng = folder / "captures.db", folder / "captures.log", random.Random(5)
    found, faults = [], []
    with Newspaper() as one, Newspaper() as two, Store(db, create=True) as store:
        for _ in range(kills):
            add_pages(store, [one, two], len(found) + due - count(store, "sites"))
            one.visits.clear()
            with running(track(db, "run"), log) as process:
                wait_for(lambda: one.visits)
                time.sleep(rng.uniform(0, 1.5))
                kill(process)
            before, (found, new_faults) = found, audit(db)
            faults += new_faults
            if not set(map(str, before)) <= set(map(str, found)) or log.read_text().count(" articles\n") > len(found):
                faults.append("a stored capture was lost")
        survived = len(found)
        subprocess.run(track(db, "run", "--once"), capture_output=True, check=True)
        return {"kills": kills, "captures between kills": survived, **_settled(store, faults)}


def kill_writes(folder, kills):
    """A capture spends little of its time in the store. This kills a process that does nothing but record."""
    db, log, rng = folder / "writes.db", folder / "writes.log", random.Random(7)
    found, faults = [], []
    log.touch()
    for _ in range(kills):
        size = log.stat().st_size
        with running([*WRITER, str(db)], log):
            wait_for(lambda size=size: log.stat().st_size > size)
            time.sleep(rng.uniform(0, 0.05))
        found, new_faults = audit(db, after=len(found))
        faults += new_faults
    faults += [f"capture {each} was lost" for each in set(log.read_text().split()) - {str(each.id) for each in found}]
    with Store(db, create=True) as store:
        swept = retention.tidy(store, times.now())
    return {"kills": kills, "captures": len(found), "stray files swept": swept, "faults": faults + audit(db)[1]}


def fill_disk(folder):
    """Runs with less and less room to spare, and then with room again."""
    db, ballast, faults, codes = folder / "full.db", folder / "ballast", [], []
    with Newspaper() as paper, Store(db, create=True) as store:
        add_pages(store, [paper], 1)
        subprocess.run(track(db, "run", "--once"), capture_output=True, check=True)
        for spare in (200_000, 60_000, 0):
            add_pages(store, [paper], 4)
            store.close()
            with ballast.open("wb", buffering=0) as file:
                with suppress(OSError):
                    while True:
                        file.write(bytes(4096))
                file.truncate(file.tell() - spare)
            run = subprocess.run(track(db, "run", "--once"), capture_output=True, text=True)
            codes.append(run.returncode)
            if run.returncode != 2 or "Traceback" in run.stderr:
                faults.append(f"no clear failure: {run.stderr}")
            ballast.unlink()
            faults += audit(db)[1]
        subprocess.run(track(db, "run", "--once"), capture_output=True, check=True)
        return {"exit codes while full": codes, **_settled(store, faults)}


def _settled(store, faults):
    retention.tidy(store, times.now())
    found, last_faults = audit(store.path)
    per_site = Counter(capture.site_id for capture in found)
    wrong = [f"{site.url}: {per_site[site.id]} captures" for site in sites.all_sites(store) if per_site[site.id] != 1]
    return {"slots": count(store, "sites"), "captures": len(found), "faults": faults + last_faults + wrong}


def write_forever(db):
    """Record made-up captures, and print the id of each once it is stored."""
    import numpy as np

    with Store(db, create=True) as store:
        site = sites.ensure_site(store, "https://news.example/")
        for number in itertools.count(count(store, "captures")):
            articles = tuple(
                Article(
                    f"https://news.example/the-story-number-{number + rank}",
                    "found",
                    (Placement(Box(0, 100 * rank, 8, 80), f"Story {number + rank}", 1, "ncc", rank + 1, True),),
                )
                for rank in range(STORIES)
            )
            pixels = np.random.default_rng(number).integers(0, 255, (5000, 4, 3), np.uint8)
            at = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
            stored = recording.record(store, site.id, Result(site.url, at, 4, 5000, 900, articles, pixels))
            os.write(1, b"%d\n" % stored)  # in one piece, which print does not promise


def _report(title, figures):
    print(f"{title}: " + ", ".join(f"{name} {value or 0}" for name, value in figures.items()), flush=True)
    return bool(figures["faults"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--small-disk", type=Path)
    parser.add_argument("--write", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.write:
        return write_forever(arguments.write)
    with tempfile.TemporaryDirectory(dir=arguments.small_disk) as name:
        if arguments.small_disk:
            return _report("Full disk", fill_disk(Path(name)))
        failed = _report("kill -9 while capturing", kill_captures(Path(name), arguments.kills))
        failed |= _report("kill -9 while recording", kill_writes(Path(name), arguments.kills))
        script = 'mount -t tmpfs -o size=4m tmpfs "$1" && exec "$2" -m eval.tracking_crashes --small-disk "$1"'
        private = [] if os.geteuid() == 0 else ["--map-root-user"]
        disk = subprocess.run(
            ["unshare", "--mount", *private, "sh", "-c", script, "sh", name, sys.executable], cwd=ROOT
        )
        return failed or disk.returncode


if __name__ == "__main__":
    sys.exit(main())
