"""What it costs to derive history again.

python -m eval.rederiving pages FOLDER --site URL   # `reread` beside importing, and the room that evidence takes
python -m eval.rederiving year FILE                 # changes to a copy of the store of `eval.tracking_scale --keep`
"""

import argparse
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np

from eval.tracking_rig import track
from eval.tracking_scale import HOME, INTERVAL, story
from locator.derive import recording
from locator.derive.corrections import correcting
from locator.model.results import Article, Placement, Result
from locator.store.pages import captures
from locator.store_api import Store


@contextmanager
def timed(title):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{title}: {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} s of CPU)", flush=True)


def pages(folder, site, scratch):
    seconds = {}
    for command in (["import", str(folder), "--site", site], ["reread"]):
        start = time.perf_counter()
        subprocess.run(track(scratch / "store.db", *command), check=True, capture_output=True)
        seconds[command[0]] = time.perf_counter() - start
    print(f"import {seconds['import']:.1f} s, reread {seconds['reread']:.1f} s", end=", ")
    print(f"{seconds['import'] / seconds['reread']:.1f} times the pace")
    with Store(scratch / "store.db") as store, store.reading() as connection:
        surveys = "SELECT sum(length(survey) + length(reading)) FROM evidence"
        bases = "SELECT sum(length(content)) FROM evidence_bases"
        evidence = sum(connection.exec_driver_sql(query).scalar() for query in (surveys, bases))
    whole = sum(path.stat().st_size for path in scratch.rglob("*") if path.is_file())
    print(f"the store has {whole / 1e6:.1f} MB, of which {evidence / 1e6:.1f} MB are evidence")


def one_like(store, capture, number):
    """A capture's page a minute later, with a new story in the second place."""
    articles = []
    for each in captures.sightings(store, capture.id):
        url, headline = (story(number), f"News {number}") if each.rank == 2 else (each.url, each.headline)
        placement = Placement(each.box, headline, 1.0, "ncc", each.rank, each.above_fold, each.picture)
        placement = replace(placement, lead=each.lead, prominence=each.prominence, font_size=each.font_size)
        articles.append(Article(url, "found", (placement,)))
    at, pixels = capture.captured_at + timedelta(minutes=1), np.zeros((16, 16, 3), np.uint8)
    return Result(HOME, at, capture.width, capture.height, capture.fold, tuple(articles), pixels, rules=capture.rules)


def year(path, scratch):
    with Store(shutil.copy(path, scratch / "store.db")) as store:
        (site,) = store.sites()
        series = captures.captures_between(store, site.id)
        middle = series[len(series) // 2]
        for number, (title, capture) in enumerate([("at the end", series[-2]), ("in the middle", middle)], 10**6):
            result = one_like(store, capture, number)
            with timed(f"record a capture {title}"):
                capture_id = recording.record(store, site.id, result)
        with timed("re-date it by a day"):
            recording.redate_capture(store, capture_id, result.captured_at + 96 * INTERVAL)
        with timed("delete it"):
            recording.delete_capture(store, capture_id)
        with timed("correct a story that stood for 36 hours"):
            (correction,) = store.correct(HOME, not_news=story(len(series) // 2))
        with timed("undo that"):
            store.undo(correction)
        with timed("correct a link that stood all year: the latest captures"):
            correcting.not_news(store, max(captures.sightings(store, series[-1].id), key=lambda each: each.rank))
        steps = correcting.catch_up(store)
        left = next(steps)
        with timed(f"and the next 100 of {left:,}"):
            next(each for each in steps if each <= left - 100)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["pages", "year"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--site")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.benchmark == "pages":
            pages(arguments.path, arguments.site, Path(scratch))
        else:
            year(arguments.path, Path(scratch))


if __name__ == "__main__":
    main()
