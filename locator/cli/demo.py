"""`locate demo`."""

import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import tzinfo
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from locator.cli.serve import viewing_options
from locator.cli.show import warn

BEFORE_OPENING = 2  # captures: enough for a front page with its changes


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
@viewing_options
def command(port: int, zone: tzinfo, open_browser: bool) -> None:
    """Track a simulated day of three rival sample newspapers, and open the dashboard on it.

    It opens on the first captures and fills in the rest, in a scratch store that is deleted when it stops. All but the
    grouping of stories works offline: that downloads a model, once.
    """
    from locator.demo.day import track_day
    from locator.store_api import Store
    from locator.web.app import create_app
    from locator.web.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the scratch folder goes then too
    with TemporaryDirectory(prefix="locate-demo-") as folder, Store(Path(folder) / "demo.db", create=True) as store:
        server, stopping = Server(create_app(store, zone), port=port), threading.Event()
        warn("Tracking a simulated day of The Meridian and two rivals.")
        with closing(track_day(store, Path(folder) / "pages")) as day, ThreadPoolExecutor(1) as background:
            *_, to_come = islice(day, BEFORE_OPENING)
            warn(f"{to_come} more captures follow while you look round.")
            click.echo(f"The dashboard is at {server.url}/ (Ctrl+C stops it)")
            try:
                background.submit(_fill_in, day, stopping)
                server.run(open_browser=open_browser, path="/sites/1", on_signal=stopping.set)
            finally:
                stopping.set()


def _fill_in(day: Iterator[int], stopping: threading.Event) -> None:
    try:
        for _ in day:
            if stopping.is_set():
                return
        warn("The day is complete.")
    except Exception as error:  # nobody waits for this thread, so what is not told here is lost
        if not stopping.is_set():  # else Ctrl+C has reached the browser too
            warn(f"The day stays incomplete: {error}")
