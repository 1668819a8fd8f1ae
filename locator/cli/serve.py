"""`locate serve`."""

import os
from collections.abc import Callable
from datetime import tzinfo
from typing import Any

import click

from locator.cli.track import db_option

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
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 takes a free one.")
@click.option("--token", envvar="LOCATOR_TOKEN", help="What visitors must show to read. Better kept in $LOCATOR_TOKEN.")
@click.option("--edit-token", envvar="LOCATOR_EDIT_TOKEN", help="To change things too. Or $LOCATOR_EDIT_TOKEN.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A host name to answer to. It needs a token.")
@viewing_options
@db_option
def command(
    host: str,
    port: int,
    token: str | None,
    edit_token: str | None,
    allow_host: tuple[str, ...],
    zone: tzinfo,
    open_browser: bool,
    db: str | None,
) -> None:
    """Open the dashboard and its HTTP API on the tracking store."""
    from locator.store_api import Store
    from locator.web.app import create_app
    from locator.web.server import Server

    with Store(db, create=True) as store:
        app = create_app(store, zone, is_default_store=not (db or os.environ.get("LOCATOR_DB")))
        server = Server(app, host, port, token=token, edit_token=edit_token, names=allow_host)
        click.echo(f"Reading {store.name}", err=True)
        click.echo(f"The dashboard is at {server.url}/ (Ctrl+C stops it)")
        server.run(open_browser=open_browser)
