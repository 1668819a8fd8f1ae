"""`track import`, `backfill` and `clicks`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from locator import times
from locator.api import Locator
from locator.cli.options import DEVICE, EXISTING_FILE, capture_options, wrapper_option
from locator.cli.show import plain, say, shown_log, warn
from locator.cli.track import db_option
from locator.cli.track.options import DAY
from locator.errors import InputError
from locator.model.options import CaptureOptions
from locator.store.tracking.sites import Plan, Site, checked, load_wrapper, web_address
from locator.store_api import Store, period
from locator.text.plurals import counted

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
    from locator.store.news import lookups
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
    step = None if every.lower() == "all" else every
    times.check_order(since, until)
    checked(Plan(url, every=step or "daily"))
    with Locator() as locator, _importer(db, wrapper) as importer:
        job = Backfill(importer, locator, options, importer.wrapper, url, since, until)
        job.run(web_address(archive), step)
    return importer.exit_code


@contextmanager
def _importer(db: str | None, wrapper: str | None) -> Iterator[Importer]:
    from locator.importing.importer import Importer

    with Store(db, create=True) as store, shown_log():
        importer = Importer(store, load_wrapper(wrapper))
        yield importer
        click.echo(f"{importer.imported} imported, {importer.known} already there, {importer.failed} failed")


@click.command()
@click.argument("files", nargs=-1, type=EXISTING_FILE)
@click.option("--site", help="The homepage that the clicks are from, where the file doesn't show it.")
@click.option("--device", type=DEVICE, help="The readers' device, where the file doesn't say.")
@click.option("--timezone", metavar="ZONE", help="The zone of times that name none, such as Europe/Berlin.")
@click.option("--day", type=DAY, metavar="YYYY-MM-DD", help="The day of a file with no dates.")
@click.option("--day-first/--month-first", default=None, help="How to read a date such as 04/01/2027.")
@click.option("--per", type=click.Choice(["second", "minute", "hour", "day"]), help="The time that one row covers.")
@click.option("--time-column", metavar="NAME", help="By name or number, where several could be meant.")
@click.option("--url-column", metavar="NAME", help="Likewise.")
@click.option("--count-column", metavar="NAME", help="Likewise; 'none' when each row is one click.")
@click.option("--where", metavar="COLUMN=VALUE", multiple=True, help="Read only these rows.")
@click.option("--live", type=click.Choice(["on", "off"]), help="Whether the dashboard takes clicks as they happen.")
@click.option("--forget", is_flag=True, help="Delete the site's imported clicks, to import them afresh.")
@click.option("--since", metavar="TIME", help="With --forget: only from this time on.")
@click.option("--until", metavar="TIME", help="With --forget: only up to this time.")
@click.option("--yes", is_flag=True, help="With --forget: don't ask.")
@db_option
def clicks(
    files: tuple[Path, ...],
    site: str | None,
    live: str | None,
    forget: bool,
    since: str | None,
    until: str | None,
    yes: bool,
    db: str | None,
    **reading: Any,
) -> int:
    """Import readers' clicks from analytics exports (CSV) or access logs, gzipped or not.

    A click that was imported before counts once. No IP address is kept.
    """
    if [bool(files), bool(live), forget].count(True) != 1:
        raise InputError("give files of clicks, or else one of --live and --forget")
    if (since or until) and not forget:
        raise InputError("--since and --until go with --forget")
    with Store(db) as store:
        sites = store.sites(site or None)
        if not sites:
            raise InputError("no site is tracked yet; start with: locate track add URL")
        if files:
            if site and site.isdecimal():  # a number names one device, but a file may hold the readers of all
                sites, reading["device"] = store.sites(sites[0].url), reading["device"] or sites[0].device
            return _import_clicks(store, sites, files, **reading)
        if len({each.key for each in sites}) > 1:
            raise InputError("several sites are tracked; name one with --site")
        if live:
            _switch_live_clicks(store, sites, live == "on")
        else:
            chosen = [each for each in sites if reading["device"] in (None, each.device)]
            _forget_clicks(store, chosen, since, until, reading["timezone"], yes)
    return 0


def _import_clicks(
    store: Store,
    sites: list[Site],
    files: tuple[Path, ...],
    per: str | None,
    day: datetime | None,
    where: tuple[str, ...],
    **options: Any,
) -> int:
    """Import each file that can be read, and return the exit code."""
    from locator.clicks.importing import TableOptions, import_file
    from locator.clicks.sources.tables import SPANS

    if wrong := [each for each in where if "=" not in each]:
        raise InputError(f"--where takes COLUMN=VALUE, not {wrong[0]!r}")
    filters = tuple((name, value.strip()) for name, _, value in (each.partition("=") for each in where))
    reading = TableOptions(
        span=SPANS.get(per or ""), day=day.date().isoformat() if day else None, where=filters, **options
    )
    exit_code = 0
    for path in files:
        try:
            for summary in import_file(store, path, sites, reading):
                say(f"{path}: {summary.headline}")
                for remark in summary.remarks:
                    warn(f"  {plain(remark)}")
        except InputError as error:
            warn(f"locate: {error}")
            exit_code = error.exit_code
    return exit_code


def _switch_live_clicks(store: Store, sites: list[Site], enabled: bool) -> None:
    from locator.clicks.live import set_enabled

    set_enabled(store, sites[0], enabled)
    state = "off"
    if enabled:
        state = f"on: `locate serve` takes them at /collect/{sites[0].id}, and its Clicks page shows the script"
    say(f"Live clicks from {sites[0].url} are {state}")


def _forget_clicks(
    store: Store, sites: list[Site], since: str | None, until: str | None, timezone: str | None, yes: bool
) -> None:
    from locator.clicks import ledger

    zone = times.zone_named(timezone or "UTC")
    start, end = period(since, until, zone)
    if not sites:
        raise InputError("the site is not tracked on that device; see: locate track list")
    if not yes:
        ends = [f" {word} {at.astimezone(zone):%Y-%m-%d %H:%M %Z}" for word, at in (("from", start), ("to", end)) if at]
        click.confirm(plain(f"Delete imported clicks of {sites[0].url}{''.join(ends)}?"), abort=True, err=True)
    click.echo(f"Deleted {counted(ledger.forget(store, [site.id for site in sites], start, end), 'click')}")
