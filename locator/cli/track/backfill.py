"""`track import` and `track backfill`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING

import click

from locator import times
from locator.api import Locator
from locator.cli.options import capture_options
from locator.cli.track import db_option
from locator.cli.track.common import progress, wrapper_option
from locator.errors import InputError
from locator.history.store import Store
from locator.model.options import CaptureOptions
from locator.store.sites import Plan, checked, load_wrapper, web_address

if TYPE_CHECKING:
    from locator.service.importing import Importer


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--site", metavar="URL", help="The homepage that they all belong to. Default: each page's own address.")
@click.option("--at", metavar="TIME", type=times.moment, help="When one page was saved, if it does not say. In UTC.")
@capture_options
@wrapper_option
@db_option
def import_(
    sources: tuple[str, ...],
    site: str | None,
    at: datetime | None,
    options: CaptureOptions,
    wrapper: str | None,
    db: str | None,
) -> int:
    """Add saved pages and archives to the history, each at its own time. Importing twice changes nothing."""
    if at and len(sources) > 1:
        raise InputError("--at is the time of one page; import them one by one")
    with _importer(db, options, wrapper, site) as importer:
        importer.at = at and at.replace(microsecond=0)
        importer.add_sources(sources)
    return _exit_code(importer)


@click.command()
@click.argument("url")
@click.option("--from", "since", metavar="TIME", type=times.moment, required=True, help="A date or time, in UTC.")
@click.option("--to", "until", metavar="TIME", type=times.last_moment, help="A date counts in full. Default: now.")
@click.option(
    "--every",
    metavar="all|daily|6h|CRON",
    default="all",
    show_default=True,
    help="Take only the first snapshot in each such period, in UTC.",
)
@click.option(
    "--archive",
    metavar="URL",
    default="https://web.archive.org",
    envvar="LOCATOR_WAYBACK",
    show_default=True,
    show_envvar=True,
    help="The Wayback Machine, or a server like it.",
)
@capture_options
@wrapper_option
@db_option
def backfill(
    url: str,
    since: datetime,
    until: datetime | None,
    every: str,
    archive: str,
    options: CaptureOptions,
    wrapper: str | None,
    db: str | None,
) -> int:
    """Add a homepage's past from the Wayback Machine. Run it again to go on after an interruption."""
    from locator.service.cdx import snapshots

    url, until, period = web_address(url), until or times.now(), None if every.lower() == "all" else every
    times.check_order(since, until)
    checked(Plan(url, every=period or "daily"))
    with _importer(db, options, wrapper, url) as importer:
        importer.add_snapshots(snapshots(web_address(archive), url, since, until, period))
    return _exit_code(importer)


@contextmanager
def _importer(db: str | None, options: CaptureOptions, wrapper: str | None, site: str | None) -> Iterator[Importer]:
    from locator.service.importing import Importer

    site = web_address(site) if site else None
    with Store(db, create=True) as store, Locator() as locator, progress():
        importer = Importer(store, locator, options, site, load_wrapper(wrapper))
        yield importer
        click.echo(f"{importer.imported} imported, {importer.known} already there, {len(importer.failed)} failed")


def _exit_code(importer: Importer) -> int:
    return max((error.exit_code for error in importer.failed), default=0)
