"""`locate serve` and `locate demo`."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import tzinfo
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from locator.cli.options import PORT, open_option
from locator.cli.show import shown_log, warn
from locator.cli.track import db_option

if TYPE_CHECKING:
    from locator.store.base import BaseStore
    from locator.web.server import Server

USUAL_PORT = 8377
BEFORE_OPENING = 2  # captures: enough for a front page with its changes


def _zone(_context: click.Context, _parameter: click.Parameter, name: str | None) -> tzinfo:
    from tzlocal import get_localzone

    from locator.times import zone_named

    return zone_named(name) if name else get_localzone()


zone_option = click.option("--timezone", "zone", metavar="ZONE", callback=_zone, help="Default: this machine's.")


@click.command()
@click.option("--track", is_flag=True, help="Capture the sites too, as `locate track run` does.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs a token.")
@click.option("--port", type=PORT, default=USUAL_PORT, show_default=True, help="0 takes a free one.")
@click.option("--token", envvar="LOCATOR_TOKEN", help="What visitors must show to read. Better kept in $LOCATOR_TOKEN.")
@click.option("--edit-token", envvar="LOCATOR_EDIT_TOKEN", help="To change things too. Or $LOCATOR_EDIT_TOKEN.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A host name to answer to. It needs a token.")
@click.option("--allow-private", is_flag=True, help="Let the edit token add sites and alerts in your own network.")
@click.option("--public-url", metavar="URL", help="Where colleagues open it, for links in alerts. It is remembered.")
@zone_option
@open_option
@db_option
def serve(
    track: bool,
    host: str,
    port: int,
    token: str | None,
    edit_token: str | None,
    allow_host: tuple[str, ...],
    allow_private: bool,
    public_url: str | None,
    zone: tzinfo,
    open_browser: bool,
    db: str | None,
) -> None:
    """Open the dashboard and its HTTP API on the tracking store. With --track, nothing else needs a terminal."""
    from locator.reports.links import remember_dashboard
    from locator.store.database import StoreError
    from locator.store_api import Store
    from locator.web.app import create_app
    from locator.web.server import Server

    with Store(db, create=True) as store:
        is_default_store = not (db or os.environ.get("LOCATOR_DB"))
        app = create_app(store, zone, is_default_store=is_default_store, is_tracking=track, allow_private=allow_private)
        server = Server(app, host, port, token=token, edit_token=edit_token, names=allow_host)
        try:
            remember_dashboard(store, server.url, public_url)
        except StoreError:
            if track or public_url is not None:  # else a store that can only be read will do
                raise
        warn(f"{'Tracking the sites in' if track else 'Reading'} {store.name}")
        click.echo(f"The dashboard is at {server.url}/ (Ctrl+C stops it)")
        if track:
            _serve_and_track(server, store, open_browser)
        else:
            server.run(open_browser=open_browser)


def _serve_and_track(server: Server, store: BaseStore, open_browser: bool) -> None:
    from locator.tracking.scheduler import tracking_in_background

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or it would end the process, and leave the browser
    with shown_log(), tracking_in_background(store) as tracker:
        server.run(open_browser=open_browser, on_signal=tracker.stopping.set)
        warn("Stopping. Captures under way finish first.")


@click.command()
@click.option("--port", type=PORT, default=0, help="Default: a free one.")
@zone_option
@open_option
def demo(port: int, zone: tzinfo, open_browser: bool) -> None:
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
