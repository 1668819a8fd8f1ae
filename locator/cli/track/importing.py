"""`track import` and `track backfill`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import click

from locator import times
from locator.api import Locator
from locator.cli.options import capture_options, wrapper_option
from locator.cli.show import shown_log
from locator.cli.track import db_option
from locator.errors import InputError
from locator.model.options import CaptureOptions
from locator.store.sites import Plan, checked, load_wrapper, web_address
from locator.store_api import Store

if TYPE_CHECKING:
    from locator.importing.importer import Importer


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--site",
    metavar="URL",
    help="The homepage that pages or screenshots belong to, or the one to take from an archive or folder.",
)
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
    """Add saved pages, archives, screenshots and folders of them to the history, each at its own time.

    Run it again to go on after an interruption: what the history has is skipped.
    """
    from locator.importing.inventory import Inventory
    from locator.store import lookups
    from locator.tracking import redirects

    if at and len(sources) > 1:
        raise InputError("--at is the time of one page; import them one by one")
    site, at = site and web_address(site), at and at.replace(microsecond=0)
    with Locator() as locator, _importer(db, wrapper) as importer:
        stored = partial(lookups.screenshot_sources, importer.store)
        inventory = Inventory(locator, options, importer.report, importer.wrapper, site, at, stored)
        inventory.read_news = partial(redirects.all_news, importer.store)
        importer.add_all(inventory.take(sources))
    return importer.exit_code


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
    help="The Wayback Machine, or a collection of pywb such as http://localhost:8080/news.",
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
    from locator.importing.backfilling import Backfill

    url = web_address(url)
    until = until or times.now()
    period = None if every.lower() == "all" else every
    times.check_order(since, until)
    checked(Plan(url, every=period or "daily"))
    with Locator() as locator, _importer(db, wrapper) as importer:
        job = Backfill(importer, locator, options, importer.wrapper, url, since, until)
        job.run(web_address(archive), period)
    return importer.exit_code


@contextmanager
def _importer(db: str | None, wrapper: str | None) -> Iterator[Importer]:
    from locator.importing.importer import Importer

    with Store(db, create=True) as store, shown_log():
        importer = Importer(store, load_wrapper(wrapper))
        yield importer
        click.echo(f"{importer.imported} imported, {importer.known} already there, {importer.failed} failed")
