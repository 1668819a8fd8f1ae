"""Many captures in a row by one `track run`: its memory, its pace, and the workers that 3,000 sites an hour need.

    python -m eval.tracking_endurance [--captures 500] [--samples 30]

Memory is measured on small pages, and the pace also on the sample broadsheet with its pictures.
"""

import argparse
import math
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from eval.tracking_rig import Newspaper, add_pages, count, megabytes, running, track
from locator.samples import BROADSHEET
from locator.samples.stories import ADVERT
from locator.store_api import Store

SITES_AN_HOUR = 3000


def endure(folder, captures, answer=None):
    """Samples of (seconds, captures so far, MB of the process, MB with its browser), and the number of failures."""
    db, samples = folder / "store.db", []
    with ExitStack() as stack, Store(db, create=True) as store:
        add_pages(store, [stack.enter_context(Newspaper(answer)) for _ in range(4)], captures)
        start = time.monotonic()
        with running(track(db, "run", "--once"), folder / "log") as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    whole = sum(map(megabytes, (process, *process.children(recursive=True))))
                    own = process.memory_info().rss / 1e6
                    samples.append((time.monotonic() - start, count(store, "captures"), own, whole))
                time.sleep(1)
        return samples, captures - count(store, "captures")


def _pace(samples):
    """Captures a minute, once the first has been made."""
    busy = [sample for sample in samples if sample[1]]
    return 60 * (busy[-1][1] - busy[0][1]) / (busy[-1][0] - busy[0][0])


def _broadsheet():
    pictures = {f"/{story.picture_path}": story.picture() for story in (*BROADSHEET.stories, ADVERT)}

    def answer(path):
        if not path.startswith("/edition"):
            return pictures.get(path)
        if "pictures/" in path:
            return pictures.get(path[path.index("/", 1) :])
        turn = int(path.strip("/").removeprefix("edition")) % len(BROADSHEET.stories)
        return BROADSHEET.render([*BROADSHEET.stories[turn:], *BROADSHEET.stories[:turn]], "")

    return answer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--captures", type=int, default=500)
    parser.add_argument("--samples", type=int, default=30)
    arguments = parser.parse_args()
    if min(arguments.captures, arguments.samples) < 10:
        parser.error("a pace needs at least 10 captures")
    missing = 0
    for title, captures, answer in (
        ("Small pages", arguments.captures, None),
        ("Sample broadsheet", arguments.samples, _broadsheet()),
    ):
        with tempfile.TemporaryDirectory() as name:
            samples, failed = endure(Path(name), captures, answer)
            size = sum(file.stat().st_size for file in Path(name).rglob("*.webp")) / captures / 1000
        missing += failed
        pace = _pace(samples)
        print(
            f"{title}: {captures} captures, {failed} failed, {pace:.0f} a minute on {psutil.cpu_count()} cores, "
            f"{size:.0f} kB of screenshot each; workers for {SITES_AN_HOUR:,} sites an hour: "
            f"{math.ceil(SITES_AN_HOUR / 60 / pace)}"
        )
        for start in range(0, captures, 100):
            if part := [sample for sample in samples if start < sample[1] <= start + 100]:
                own, whole = (sorted(sample[column] for sample in part)[len(part) // 2] for column in (2, 3))
                print(f"  from capture {start + 1}: median {own:.0f} MB resident, {whole:.0f} MB with the browser")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
