"""`locate track clicks`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from locator.cli.options import DEVICE, EXISTING_FILE
from locator.cli.show import plain, warn
from locator.cli.track import db_option
from locator.cli.track.options import DAY
from locator.errors import InputError
from locator.text.plurals import counted

if TYPE_CHECKING:
    from locator.store.base import BaseStore
    from locator.store.sites import Site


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
def command(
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
    from locator.store.sites import all_sites, find_sites
    from locator.store_api import Store

    if [bool(files), bool(live), forget].count(True) != 1:
        raise InputError("give files of clicks, or else one of --live and --forget")
    if (since or until) and not forget:
        raise InputError("--since and --until go with --forget")
    with Store(db) as store:
        sites = find_sites(store, site) if site else all_sites(store)
        if not sites:
            raise InputError("no site is tracked yet; start with: locate track add URL")
        if files:
            if site and site.isdecimal():  # a number names one device, but a file may hold the readers of all
                sites, reading["device"] = find_sites(store, sites[0].url), reading["device"] or sites[0].device
            return _import(store, sites, files, **reading)
        if len({each.key for each in sites}) > 1:
            raise InputError("several sites are tracked; name one with --site")
        if live:
            _switch(store, sites, live == "on")
        else:
            chosen = [each for each in sites if reading["device"] in (None, each.device)]
            _forget(store, chosen, since, until, reading["timezone"], yes)
    return 0


def _import(
    store: BaseStore,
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
                click.echo(plain(f"{path}: {summary.headline}"))
                for remark in summary.remarks:
                    warn(f"  {plain(remark)}")
        except InputError as error:
            warn(f"locate: {error}")
            exit_code = error.exit_code
    return exit_code


def _switch(store: BaseStore, sites: list[Site], enabled: bool) -> None:
    from locator.clicks.live import set_enabled

    set_enabled(store, sites[0], enabled)
    state = "off"
    if enabled:
        state = f"on: `locate serve` takes them at /collect/{sites[0].id}, and its Clicks page shows the script"
    click.echo(plain(f"Live clicks from {sites[0].url} are {state}"))


def _forget(
    store: BaseStore, sites: list[Site], since: str | None, until: str | None, timezone: str | None, yes: bool
) -> None:
    from locator.clicks import ledger
    from locator.times import check_order, last_moment, moment, zone_named

    zone = zone_named(timezone or "UTC")
    start = moment(since, zone) if since else None
    end = last_moment(until, zone) if until else None
    check_order(start, end)
    if not sites:
        raise InputError("the site is not tracked on that device; see: locate track list")
    if not yes:
        ends = [f" {word} {at.astimezone(zone):%Y-%m-%d %H:%M %Z}" for word, at in (("from", start), ("to", end)) if at]
        click.confirm(plain(f"Delete imported clicks of {sites[0].url}{''.join(ends)}?"), abort=True, err=True)
    click.echo(f"Deleted {counted(ledger.forget(store, [site.id for site in sites], start, end), 'click')}")
