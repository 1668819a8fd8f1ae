"""`locate demo`."""

from __future__ import annotations

import signal
import sys
from datetime import tzinfo
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from locator.cli.serve import viewing_options


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
@viewing_options
def command(port: int, zone: tzinfo, open_browser: bool) -> None:
    """Track a simulated day of a sample newspaper, and open the dashboard on it.

    It works offline, in a scratch store that is deleted when it stops.
    """
    from locator.demo.day import track_day
    from locator.history.store import Store
    from locator.web.app import create_app
    from locator.web.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the scratch folder goes then too
    with TemporaryDirectory(prefix="locate-demo-") as folder, Store(Path(folder) / "demo.db", create=True) as store:
        server = Server(create_app(store, zone), port=port)
        click.echo("Tracking a simulated day of The Meridian. This takes about half a minute.", err=True)
        track_day(store, Path(folder) / "pages", _show_progress)
        click.echo(f"The dashboard is at {server.url}/ (Ctrl+C stops it)")
        server.run(open_browser=open_browser, path="/sites/1")


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{done / total:4.0%}", nl=done == total, err=True)
