"""`locate demo`."""

import signal
import sys
import threading
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from locator.cli.serve import viewing_options


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
@viewing_options
def command(port: int, zone: tzinfo, open_browser: bool) -> None:
    """Track a simulated day of three rival sample newspapers, and open the dashboard on it.

    It works in a scratch store that is deleted when it stops. All but the grouping of stories works offline: that
    downloads a model of 23 MB once.
    """
    from locator.demo.day import track_day
    from locator.store_api import Store
    from locator.web.app import create_app
    from locator.web.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the scratch folder goes then too
    with TemporaryDirectory(prefix="locate-demo-") as folder, Store(Path(folder) / "demo.db", create=True) as store:
        server = Server(create_app(store, zone), port=port)
        click.echo("Tracking a simulated day of The Meridian and two rivals. This takes under a minute.", err=True)
        threading.Thread(target=_fetch_story_model, daemon=True).start()
        track_day(store, Path(folder) / "pages", _show_progress)
        click.echo(f"The dashboard is at {server.url}/ (Ctrl+C stops it)")
        server.run(open_browser=open_browser, path="/sites/1")


def _fetch_story_model() -> None:
    """Meanwhile, so that the first page of stories does not wait for it. Offline, that page says what is missing."""
    from locator.stories.meaning import NoModelError, sentence_model

    with suppress(NoModelError):
        sentence_model()


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{done / total:4.0%}", nl=done == total, err=True)
