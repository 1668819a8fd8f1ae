"""Queries and exports on a store with 5 million placements: one homepage, every 15 minutes, for a year.

python -m eval.tracking_scale [--captures 35040] [--keep FILE]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from eval.tracking_rig import count, track
from locator.history import changes, health
from locator.history.store import Store
from locator.store import identity, sites

HOME = "https://news.example/"
START = datetime(2026, 1, 1, tzinfo=UTC)
INTERVAL = timedelta(minutes=15)
PER_PAGE = 143


def story(number):
    return f"{HOME}news/a-story-of-the-day-{1_000_001 + 2 * number}"


def fill(store, capture_count):
    """Each capture has one new story on top, so a story stays 36 hours. Story 0 stays all year, at the bottom.

    The rows are written in bulk, which takes seconds where recording them would take minutes.
    """
    site = sites.ensure_site(store, HOME)
    values = {
        "site": site.id,
        "captures": capture_count,
        "stories": capture_count + PER_PAGE,
        "page": PER_PAGE,
        "start": int(START.timestamp()),
    }

    def numbers(name, end):
        return f"{name}(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM {name} WHERE n < :{end})"

    with store.writing() as connection:
        run = connection.exec_driver_sql
        run("PRAGMA cache_size = -500000")
        run("INSERT INTO articles VALUES (?, ?, ?)", [(n + 1, site.id, story(n)) for n in range(values["stories"])])
        names = [(name, n + 1) for n in range(values["stories"]) for name in identity.names_of(story(n))]
        run("INSERT INTO aliases VALUES (?, ?)", names)
        run(
            "INSERT INTO teasers (id, site_id, article_id, url, headline, picture, words) "
            "SELECT id, site_id, id, url, 'Council backs the harbour plan, part ' || id, url || '.jpg', "
            "'council backs the harbour plan part ' || id FROM articles"
        )
        run(
            f"WITH RECURSIVE {numbers('c', 'captures')} INSERT INTO captures "
            "(id, site_id, captured_at, width, height, fold, cut, article_count) "
            "SELECT n, :site, :start + 900 * (n - 1), 1366, 12000, 900, 0, :page FROM c",
            values,
        )
        run(
            f"WITH RECURSIVE {numbers('p', 'page')} INSERT INTO placements "
            "(capture_id, standing, teaser_id, rank, x, y, width, height, above_fold, prominence, font_size, region, "
            "score, method) "
            "SELECT id, n, CASE n WHEN :page THEN 1 ELSE id + :page - n END, n, n % 3 * 440, 200 + n / 3 * 240, "
            "400, 220, n < 9, round(60.0 / (1 + n / 9.0), 2), 20, NULL, 0.99, 'ncc' FROM captures CROSS JOIN p",
            values,
        )
    return site


def milliseconds(work, times=9):
    """The median of wall-clock and of CPU time."""
    runs = []
    for _ in range(times):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    return tuple(1000 * statistics.median(column) for column in zip(*runs, strict=True))


def measure(commands):
    """Run commands side by side. For each: CPU seconds, and peak memory in MB."""
    # A child's peak starts from its parent's size, so a small process in between does the waiting.
    waiter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1e3)"
    )
    processes = [subprocess.Popen([sys.executable, "-c", waiter, *each], stdout=subprocess.PIPE) for each in commands]
    return [tuple(map(float, process.communicate()[0].split())) for process in processes]


def report(store, site, total):
    rng = random.Random(1)

    def some_time():
        return START + INTERVAL * rng.randrange(total - 96)

    def life(number):
        return life.history(store, identity.find_articles(store, story(number))[0])

    def changes_in(span):
        since = some_time()
        return list(changes.changes(store, site.id, since, since + span))

    print(f"{count(store, 'placements'):,} placements in {total:,} captures, {store.path.stat().st_size / 1e6:.0f} MB")
    for title, work in {
        "history of a story (36 hours on the page)": lambda: life(rng.randrange(1, total)),
        "history of a link that stays all year": lambda: life(0),
        "changes in an hour": lambda: changes_in(timedelta(hours=1)),
        "changes in a day": lambda: changes_in(timedelta(days=1)),
        "status": lambda: health.health(store),
    }.items():
        print("{}: {:.0f} ms ({:.0f} ms of CPU)".format(title, *milliseconds(work)))
    for arguments in (["--help"], ["list"], ["status"], ["history", story(total // 2)], ["changes", HOME]):
        command = track(store.path, *arguments)
        wall, _ = milliseconds(lambda command=command: subprocess.run(command, capture_output=True, check=True), 5)
        cpu = 1000 * measure([command])[0][0]
        print(f"locate track {arguments[0]}, start to exit: {wall:.0f} ms ({cpu:.0f} ms of CPU)")

    formats, twentieth = ("csv", "jsonl", "parquet"), (START + INTERVAL * (total // 20)).isoformat()
    exports = [track(store.path, "export", "--format", each, "-o", os.devnull) for each in formats]
    parts = measure([[*each, "--until", twentieth] for each in exports])
    for name, (_, small), (seconds, peak) in zip(formats, parts, measure(exports), strict=True):
        print(f"export {name}: {seconds:.0f} s of CPU, peak {peak:.0f} MB ({small:.0f} MB for a twentieth of the rows)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--captures", type=int, default=35_040)
    parser.add_argument("--keep", type=Path, help="build the store here, or use the one that is here")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(arguments.keep or Path(folder) / "year.db", create=True) as store,
    ):
        site = next(iter(sites.all_sites(store)), None) or fill(store, arguments.captures)
        store.close()  # folds the write-ahead log into the file
        report(store, site, count(store, "captures"))


if __name__ == "__main__":
    main()
