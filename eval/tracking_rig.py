"""What the tracking benchmarks and their smaller versions in tests/ share: local newspapers, processes, an audit."""

import io
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from PIL import Image

from locator.store.pages import captures
from locator.store.tracking import sites
from locator.store_api import Store

ROOT = Path(__file__).parents[1]
LOCATE = [sys.executable, "-c", "import sys; from locator.cli import main; sys.exit(main())"]
STORIES = 8


def front_page(stories):
    """A small homepage. Each story is a path and a headline."""
    cards = "".join(
        f'<article><h2 style="font-size:{22 if index else 44}px"><a href="{path}">{headline}</a></h2>'
        "<p>What happened, who said so, and what comes next.</p></article>"
        for index, (path, headline) in enumerate(stories)
    )
    return f'<!doctype html><meta charset="utf-8"><title>News</title><body style="margin:40px"><main>{cards}</main>'


def edition(number):
    return front_page(
        (f"/news/council-meets-on-item-{item}", f"Council meets on item {item} in edition {number}")
        for item in range(STORIES)
    )


class Newspaper(ThreadingHTTPServer):
    """One host on loopback, with a homepage at every path. `answer` maps a path to a body, or to None for 404."""

    def __init__(self, answer=None):
        self.visits = []
        paper = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = None
                if self.path not in ("/robots.txt", "/favicon.ico"):
                    paper.visits.append(self.path)
                    body = answer(self.path) if answer else edition(len(paper.visits))
                self.send_response(200 if body else 404)
                self.send_header("Content-Type", "text/html" if isinstance(body, str) else "image/webp")
                self.end_headers()
                self.wfile.write(body.encode() if isinstance(body, str) else body or b"")

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """Clients are killed here all the time."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def add_pages(store, papers, count):
    """Track `count` more homepages, due at once and then daily, spread over the papers."""
    start = len(sites.all_sites(store))
    urls = [f"{papers[number % len(papers)].url}/edition{number}/" for number in range(start, start + count)]
    sites.add_sites(store, map(sites.Plan, urls))


@contextmanager
def running(command, log):
    """A process that writes to the file `log`. On leaving, it and whatever it started are killed."""
    with Path(log).open("ab") as output:
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT, cwd=ROOT, start_new_session=True)
    try:
        yield process
    finally:
        kill(process)


def kill(process):
    """kill -9, for the process first and then for its browser."""
    if process.poll() is None:
        children = process.children(recursive=True)
        os.kill(process.pid, signal.SIGKILL)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.wait()


def megabytes(process):
    """Memory that processes share is split among them, where the system tells."""
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss) / 1e6


def track(db, *arguments):
    return [*LOCATE, "track", *arguments, "--db", str(db)]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("it did not happen")
        time.sleep(0.02)


def count(store, table):
    with store.reading() as connection:
        return connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar()


def audit(db, stories=STORIES, after=0):
    """Open the store afresh. Returns all its captures, and the faults of those with an id above `after`."""
    with Store(db) as store:
        faults = []
        if store.path:
            with store.reading() as connection:
                faults += set(connection.exec_driver_sql("PRAGMA integrity_check").scalars()) - {"ok"}
                faults += connection.exec_driver_sql("PRAGMA foreign_key_check").all()
        found = [capture for site in sites.all_sites(store) for capture in captures.captures_between(store, site.id)]
        for capture in (each for each in found if each.id > after):
            if len(captures.sightings(store, capture.id)) != stories:
                faults.append(f"capture {capture.id} lacks placements")
            try:
                tiles = [store.screenshots.read(digest) for digest in captures.tile_digests(store, capture.id)]
                if sum(Image.open(io.BytesIO(tile)).convert("L").height for tile in tiles) != capture.height:
                    faults.append(f"capture {capture.id} lacks part of its screenshot")
            except OSError as error:
                faults.append(f"capture {capture.id} has a broken screenshot: {error}")
    return found, faults
