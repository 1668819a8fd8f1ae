"""The upgrade, queries and exports on a store with 5 million placements: one homepage, every 15 minutes, for a year.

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

import sqlalchemy as sa
from alembic import command, config

from eval.tracking_rig import count, track
from locator.history import changes
from locator.store.database import MIGRATIONS
from locator.store.news import identity
from locator.store.size import size
from locator.store_api import Store

HOME = "https://news.example/"
START = datetime(2026, 1, 1, tzinfo=UTC)
INTERVAL = timedelta(minutes=15)
PER_PAGE = 143


def story(number):
    return f"{HOME}news/a-story-of-the-day-{1_000_001 + 2 * number}"


def write_released_store(path, capture_count):
    """A store in the released schema, 0002. Each capture has one new story on top, so a story stays 36 hours.

    Story 0 stays all year, at the bottom. One story in 20 gets a new slug and headline halfway through its stay.
    The rows are written in bulk, which takes seconds where recording them would take minutes.
    """
    stories, start = capture_count + PER_PAGE, int(START.timestamp())
    values = {"captures": capture_count, "stories": stories, "page": PER_PAGE, "start": start}

    def numbers(name, end):
        return f"WITH RECURSIVE {name}(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM {name} WHERE n < :{end})"

    engine = sa.create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(settings, "0002")
        run = connection.exec_driver_sql
        run("PRAGMA cache_size = -500000")
        run(
            "INSERT INTO sites VALUES (1, 'news.example', 'news.example', ?, 'desktop', '{}', 'archived', '15m', 'UTC',"
            " 0, ?, ?, NULL, 0)",
            (HOME, start, start),
        )
        run("INSERT INTO articles VALUES (?, 1, ?)", [(n + 1, story(n)) for n in range(stories)])
        names = [(name, n + 1) for n in range(stories) for name in identity.names_of(story(n))]
        run("INSERT INTO aliases VALUES (?, ?)", names)
        run(
            "INSERT INTO teasers SELECT id, id, url, 'Council backs the harbour plan, part ' || id, url || '.jpg', '' "
            "FROM articles"
        )
        run(
            "INSERT INTO teasers SELECT id + :stories, id, replace(url, 'a-story', 'the-talk'), "
            "'Harbour plan splits the town, part ' || id, picture, '' FROM teasers WHERE id % 20 = 0",
            values,
        )
        run(
            f"{numbers('c', 'captures')} INSERT INTO captures "
            "SELECT n, 1, :start + 900 * (n - 1), NULL, 1366, 12000, 900, 0, :page, NULL FROM c",
            values,
        )
        run(
            f"{numbers('p', 'page')} INSERT INTO placements SELECT id, n, CASE n WHEN :page THEN 1 "
            "ELSE id + :page - n + :stories * (2 * n > :page AND (id + :page - n) % 20 = 0) END, "
            "n, n % 3 * 440, 200 + n / 3 * 240, 400, 220, n < 9, round(60.0 / (1 + n / 9.0), 2), 20, NULL, 0.99, 'ncc' "
            "FROM captures CROSS JOIN p",
            values,
        )
    engine.dispose()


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

    def changes_in(span):
        since = some_time()
        return list(changes.changes(store, site.id, since, since + span))

    print(f"{count(store, 'placements'):,} placements in {total:,} captures, {store.path.stat().st_size / 1e6:.0f} MB")
    for title, work in {
        "history of a story (36 hours on the page)": lambda: store.history(story(rng.randrange(1, total))),
        "history of a link that stays all year": lambda: store.history(story(0)),
        "changes in an hour": lambda: changes_in(timedelta(hours=1)),
        "changes in a day": lambda: changes_in(timedelta(days=1)),
        "status": lambda: (store.status(), size(store)),
    }.items():
        print("{}: {:.0f} ms ({:.0f} ms of CPU)".format(title, *milliseconds(work)))
    for arguments in (["--help"], ["list"], ["status"], ["history", story(total // 2)], ["changes", HOME]):
        words = track(store.path, *arguments)
        wall, _ = milliseconds(lambda words=words: subprocess.run(words, capture_output=True, check=True), 5)
        cpu = 1000 * measure([words])[0][0]
        print(f"locate track {arguments[0]}, start to exit: {wall:.0f} ms ({cpu:.0f} ms of CPU)")

    formats, twentieth = ("csv", "jsonl", "parquet"), (START + INTERVAL * (total // 20)).isoformat()
    exports = [track(store.path, "export", "--format", each, "-o", os.devnull) for each in formats]
    parts = measure([[*each, "--until", twentieth] for each in exports])
    for name, (_, small), export in zip(formats, parts, exports, strict=True):
        started = time.perf_counter()
        ((seconds, peak),) = measure([export])
        took = f"{time.perf_counter() - started:.1f} s ({seconds:.0f} s of CPU)"
        print(f"export {name}: {took}, peak {peak:.0f} MB ({small:.0f} MB for a twentieth of the rows)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--captures", type=int, default=35_040)
    parser.add_argument("--keep", type=Path, help="build the store here, or use the one that is here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = arguments.keep or Path(folder) / "year.db"
        if not path.exists():
            write_released_store(path, arguments.captures)
            ((seconds, peak),) = measure([track(path, "list")])
            print(f"upgrade from schema 0002: {seconds:.0f} s of CPU, peak {peak:.0f} MB")
        with Store(path) as store:
            report(store, store.sites()[0], count(store, "captures"))
        for title, words in {
            "export of spells": ["export", "--table", "spells", "-o", Path(folder) / "spells.parquet"],
            "export of headline changes": ["export", "--table", "headlines", "-o", Path(folder) / "headlines.parquet"],
            "checked copy to SQLite": ["copy", Path(folder) / "copy.db"],
        }.items():
            ((seconds, peak),) = measure([track(path, *map(str, words))])
            print(f"{title}: {seconds:.0f} s of CPU, peak {peak:.0f} MB")


if __name__ == "__main__":
    main()
