"""Import of a large crawl: time and memory of the index, the replay, the rendering, and a second run.

python -m eval.archives [--visits 1000] [--gigabytes 5] [--files 10] [--render N] [--folder DIR]

With --render, only the first N visits are rendered, and the store is given blank captures for the others.
"""

import argparse
import gzip
import io
import os
import random
import subprocess
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import psutil
from PIL import Image
from warcio import StatusAndHeaders, WARCWriter
from warcio.recordbuilder import RecordBuilder

from eval.tracking_rig import count, track
from locator.archives.crawls import homepages
from locator.archives.crawls.index import CrawlIndex
from locator.archives.crawls.replay import source_of
from locator.derive import recording
from locator.model.results import Result, timestamp
from locator.store.tracking import sites
from locator.store_api import Store

HOME = "https://news.example/"
START = datetime(2024, 1, 1, tzinfo=UTC)
STORIES = 40  # on a page, each with a picture that is stored anew at each visit
UNCHANGED = 40  # style sheets and scripts, which later visits store as revisit records
GRID = b"main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 20px } img { width: 300px; height: 170px }"


def moment(visit):
    return START + timedelta(hours=visit)


def unchanged_files():
    files = {f"{HOME}assets/{n}.js": ("text/javascript", b"// %d" % n) for n in range(1, UNCHANGED)}
    return files | {f"{HOME}site.css": ("text/css", GRID)}


def page(visit):
    cards = "".join(
        f'<article><a href="/news/harbour-plan-part-{1_000_001 + story}"><img src="/pictures/{story}.jpg">'
        f"<h2>Council backs the harbour plan, part {story}</h2></a></article>"
        for story in range(visit, visit + STORIES)
    )
    scripts = "".join(f'<script src="{url}"></script>' for url in unchanged_files() if url.endswith(".js"))
    return f'<!doctype html><link rel="stylesheet" href="/site.css">{scripts}<main>{cards}</main>'.encode()


def picture(story, size):
    """A small JPEG, filled up to `size` with bytes that do not pack."""
    file = io.BytesIO()
    Image.frombytes("RGB", (16, 9), random.Random(story).randbytes(16 * 9 * 3)).save(file, "JPEG")
    return file.getvalue() + os.urandom(max(size - file.tell(), 0))


def write_crawl(folder, visits, size, files):
    digests = {}
    for visit in range(visits):
        pictures = {
            f"{HOME}pictures/{story}.jpg": ("image/jpeg", picture(story, size // visits // STORIES))
            for story in range(visit, visit + STORIES)
        }
        responses = {HOME: ("text/html", page(visit))} | pictures | unchanged_files()
        with (folder / f"crawl-{visit * files // visits:05}.warc.gz").open("ab") as file:
            for url, (kind, body) in responses.items():
                for record in exchange(url, kind, body, timestamp(moment(visit)), digests):
                    block = io.BytesIO()
                    WARCWriter(block, gzip=False).write_record(record)
                    # At any level gzip ends up storing a JPEG as it is; level 0 gets there sooner.
                    file.write(gzip.compress(block.getvalue(), 0 if url in pictures else 6))


def exchange(url, kind, body, date, digests):
    """A response and its request. `digests` remembers the scripts and style sheets that are stored already."""
    builder, about = RecordBuilder(), {"WARC-Date": date}
    http = StatusAndHeaders("200 OK", [("Content-Type", kind)], "HTTP/1.1")
    if url in digests:
        response = builder.create_revisit_record(url, digests[url], url, timestamp(START), http, about)
    else:
        response = builder.create_warc_record(url, "response", io.BytesIO(body), len(body), "", about, None, http)
        if url.endswith((".js", ".css")):
            digests[url] = response.rec_headers["WARC-Payload-Digest"]
    asking = StatusAndHeaders("GET / HTTP/1.1", [("User-Agent", "crawler")], is_http_request=True)
    about = {"WARC-Date": date, "WARC-Concurrent-To": response.rec_headers["WARC-Record-ID"]}
    return response, builder.create_warc_record(url, "request", http_headers=asking, warc_headers_dict=about)


def replay_all(folder, visits):
    """Ask for every part of every visit, with no browser, and check the answers."""
    started, process = time.monotonic(), psutil.Process()
    index = CrawlIndex()
    for path in sorted(folder.iterdir()):
        index.add(path)
    print(f"index: {time.monotonic() - started:.1f} s, {process.memory_info().rss >> 20} MB")
    pages = homepages.visits(index, next(homepages.homepages(index)))
    assert len(pages) == visits
    started, memory = time.monotonic(), []
    for visit, record in enumerate(pages):
        source = source_of(index, record)
        assert source.replay("GET", HOME).body == page(visit)
        assert all(source.replay("GET", url).body == body for url, (_, body) in unchanged_files().items())
        assert all(source.replay("GET", f"{HOME}pictures/{visit + n}.jpg").body for n in range(STORIES))
        memory.append(process.memory_info().rss >> 20)
    each = (time.monotonic() - started) / visits
    print(f"replay: {1000 * each:.0f} ms a visit; {memory[visits // 10]} MB after a tenth, {memory[-1]} MB at the end")


def fill_store(db, visits):
    with Store(db, create=True) as store:
        site, blank = sites.ensure_site(store, HOME), np.zeros((8, 8, 3), np.uint8)
        for visit in visits:
            recording.record(store, site.id, Result(HOME, moment(visit), 8, 8, 8, (), blank, partial="left blank"))


def run_import(label, db, folder):
    """Returns its seconds. The memory is that of the Python process, without the browser."""
    started, memory = time.monotonic(), []
    process = psutil.Popen(track(db, "import", str(folder)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            memory.append(process.memory_info().rss >> 20)
            cpu = sum(process.cpu_times()[:2])
        time.sleep(0.05)
    seconds, half = time.monotonic() - started, len(memory) // 2
    print(
        f"{label}: {process.stdout.read().decode().strip()}; {seconds:.1f} s ({cpu:.1f} s of Python's CPU); "
        f"at most {max(memory[:half])} MB in the first half, {max(memory[half:])} MB in the second"
    )
    assert process.returncode == 0
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--visits", type=int, default=1000)
    parser.add_argument("--gigabytes", type=float, default=5)
    parser.add_argument("--files", type=int, default=10)
    parser.add_argument("--render", type=int, help="all visits by default")
    parser.add_argument("--folder", type=Path, help="where the crawl is written for the time of the run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=args.folder) as scratch:
        folder, db = Path(scratch, "crawl"), Path(scratch, "store.db")
        folder.mkdir()
        write_crawl(folder, args.visits, int(args.gigabytes * 1e9), args.files)
        print(f"{args.visits} visits in {sum(each.stat().st_size for each in folder.iterdir()) / 1e9:.2f} GB")
        os.environ["LOCATOR_CACHE"] = f"{scratch}/cache for the replay"
        replay_all(folder, args.visits)
        os.environ["LOCATOR_CACHE"] = f"{scratch}/cache for the import"
        fill_store(db, range(args.render or args.visits, args.visits))
        first, second = run_import("first run", db, folder), run_import("second run", db, folder)
        with Store(db) as store:
            assert count(store, "placements") == STORIES * (args.render or args.visits)
        print(f"the second run took {second / first:.1%} of the first one's time")


if __name__ == "__main__":
    main()
