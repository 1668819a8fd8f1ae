"""Captures a minute on sites that keep the browser waiting, beside `shot-scraper multi`, which only takes screenshots.

    python -m eval.slow_sites [--sites 100] [--hanging 4] [--rival-sites 10]

Each site answers after 2 s with 40 teasers, and each photo takes a further 0.5 s. The hanging sites come first in the
list and never answer. `shot-scraper` must be on the PATH. It takes one site at a time, so a few of them show its pace.
"""

import argparse
import asyncio
import json
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import psutil

from eval.tracking_rig import count, megabytes, running, track
from locator import Store
from locator.store.tracking import sites

PAGE_SECONDS, PHOTO_SECONDS = 2, 0.5
SUBJECTS = ["Council", "Harbour board", "Teachers' union", "Appeal court", "Rail operator"]
DEEDS = ["delays", "approves", "questions", "drops", "defends", "rewrites", "funds", "publishes"]
TEASERS = len(SUBJECTS) * len(DEEDS)


def photo(number):
    blotches = np.random.default_rng(number).integers(0, 255, (9, 16, 3), np.uint8)
    return cv2.imencode(".jpg", cv2.resize(blotches, (600, 340), interpolation=cv2.INTER_CUBIC))[1].tobytes()


def homepage(port):
    headlines = [f"{subject} {deed} the plan for district {port}" for subject in SUBJECTS for deed in DEEDS]
    cards = "".join(
        f'<a href="/local/district-plan-{7100000 + number}"><img src="/{number}.jpg" width=300 height=170>'
        f"<h3>{headline}</h3></a>"
        for number, headline in enumerate(headlines)
    )
    style = "main {display: flex; flex-wrap: wrap; gap: 24px} a {width: 300px; color: #111; text-decoration: none}"
    return f"<!doctype html><title>News</title><style>{style}</style><main>{cards}</main>".encode()


def serve(hanging, healthy):
    """The URLs of so many sites, each on a port of its own, served from one thread."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    photos = {f"/{number}.jpg": photo(number) for number in range(TEASERS)}

    def start(hangs):
        async def answer(reader, writer):
            with suppress(OSError, asyncio.IncompleteReadError):
                path = (await reader.readuntil(b"\r\n\r\n")).decode().split(" ")[1]
                status, body = "404 Not Found", b""
                if path == "/":
                    await (reader.read() if hangs else asyncio.sleep(PAGE_SECONDS))
                    status, body = "200 OK", homepage(writer.get_extra_info("sockname")[1])
                elif path in photos:
                    await asyncio.sleep(PHOTO_SECONDS)
                    status, body = "200 OK", photos[path]
                writer.write(f"HTTP/1.0 {status}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
                await writer.drain()
            writer.close()

        server = asyncio.run_coroutine_threadsafe(asyncio.start_server(answer, "127.0.0.1", 0), loop).result()
        return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"

    return [start(hangs=True) for _ in range(hanging)], [start(hangs=False) for _ in range(healthy)]


def time_tracker(folder, hanging, healthy, db=None, command="run"):
    """Seconds until every healthy site is stored whole, and the peak MB of the tracker with its browser."""
    db, peak = db or str(folder / "store.db"), 0
    with Store(db, create=True) as store:
        sites.add_sites(store, map(sites.Plan, hanging + healthy))
        start = time.monotonic()
        with running(track(db, command), folder / "log") as process:
            for poll in range(10 * len(healthy) + 200):
                if count(store, "captures") == len(healthy):
                    break
                if poll % 10 == 0:  # reading the processes' memory takes time from them
                    with suppress(psutil.Error):
                        peak = max(peak, sum(map(megabytes, (process, *process.children(recursive=True)))))
                time.sleep(0.5)
            seconds = time.monotonic() - start
        if count(store, "placements") != TEASERS * len(healthy):
            raise SystemExit(f"only {count(store, 'placements')} placements:\n{(folder / 'log').read_text()[-2000:]}")
    return seconds, peak


def time_shot_scraper(folder, urls):
    shots = [{"url": url, "output": str(folder / f"{number}.png"), "width": 1366} for number, url in enumerate(urls)]
    (folder / "shots.yml").write_text(json.dumps(shots))
    start = time.monotonic()
    subprocess.run(["shot-scraper", "multi", folder / "shots.yml", "--silent"], check=True)
    return time.monotonic() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sites", type=int, default=100)
    parser.add_argument("--hanging", type=int, default=4)
    parser.add_argument("--rival-sites", type=int, default=10)
    parser.add_argument("--worker", metavar="URL", help="time `track worker` on this empty PostgreSQL database")
    args = parser.parse_args()
    hanging, healthy = serve(args.hanging, args.sites)
    command = "worker" if args.worker else "run"
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = time_tracker(Path(folder), hanging, healthy, args.worker, command)
        ours = 60 * len(healthy) / seconds
        print(f"track {command}: {ours:.0f} captures a minute with {len(hanging)} hanging sites, in {peak:.0f} MB")
        if not shutil.which("shot-scraper"):
            print("shot-scraper is not installed, so it was not timed")
        elif few := healthy[: args.rival_sites]:
            theirs = 60 * len(few) / time_shot_scraper(Path(folder), few)
            print(f"shot-scraper multi: {theirs:.0f} a minute with none; we are {ours / theirs:.1f} times as fast")


if __name__ == "__main__":
    main()
