"""`locate serve`."""

import os
import signal
from collections.abc import Callable
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

import click

from locator.cli.track import db_option

if TYPE_CHECKING:
    from locator.store.base import BaseStore
    from locator.web.server import Server

PORT = 8377


def _zone(_context: click.Context, _parameter: click.Parameter, name: str | None) -> tzinfo:
    from tzlocal import get_localzone

    from locator.times import zone_named

    return zone_named(name) if name else get_localzone()


def viewing_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Passes `zone` and `open_browser`."""
    zone = click.option(
        "--timezone", "zone", metavar="ZONE", callback=_zone, help="The pages' time zone. Default: this machine's."
    )
    return zone(
        click.option("--open/--no-open", "open_browser", default=True, help="Open it in your browser.")(function)
    )


@click.command()
@click.option("--track", is_flag=True, help="Capture the sites too, as `locate track run` does.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 takes a free one.")
@click.option("--token", envvar="LOCATOR_TOKEN", help="What visitors must show to read. Better kept in $LOCATOR_TOKEN.")
@click.option("--edit-token", envvar="LOCATOR_EDIT_TOKEN", help="To change things too. Or $LOCATOR_EDIT_TOKEN.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A host name to answer to. It needs a token.")
@click.option("--allow-private", is_flag=True, help="Let the edit token add sites and alerts in your own network.")
@click.option("--public-url", metavar="URL", help="Where colleagues open it, for links in alerts. It is remembered.")
@viewing_options
@db_option
def command(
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
        click.echo(f"{'Tracking the sites in' if track else 'Reading'} {store.name}", err=True)
        click.echo(f"The dashboard is at {server.url}/ (Ctrl+C stops it)")
        if track:
            _serve_and_track(server, store, open_browser)
        else:
            server.run(open_browser=open_browser)


def _serve_and_track(server: Server, store: BaseStore, open_browser: bool) -> None:
    from locator.cli.track.common import progress
    from locator.tracking.scheduler import tracking_in_background

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or it would end the process, and leave the browser
    with progress(), tracking_in_background(store) as tracker:
        server.run(open_browser=open_browser, on_signal=tracker.stopping.set)
        click.echo("Stopping. Captures under way finish first.", err=True)
