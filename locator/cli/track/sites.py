"""`track add`, `list`, `pause`, `resume` and `remove`."""

from dataclasses import replace
from pathlib import Path

import click

from locator import times
from locator.cli.options import capture_options
from locator.cli.show import json_option, show_json, show_table
from locator.cli.track import db_option
from locator.cli.track.common import device_option, say, when, wrapper_option
from locator.errors import InputError
from locator.model.options import CaptureOptions
from locator.store import retention, sites
from locator.store.database import NoStoreError
from locator.store_api import Store


@click.command()
@click.argument("urls", metavar="URL|FILE.csv...", nargs=-1)
@click.option("--csv", "table", type=click.Path(dir_okay=False), help="A table of sites, whatever its name.")
@click.option(
    "--every",
    metavar="daily|15m|CRON",
    default="daily",
    show_default=True,
    help="The schedule, down to 1m. Cron follows --timezone, or else this machine's.",
)
@click.option("--ignore-robots", is_flag=True, help="Do not ask robots.txt. For the site's owner.")
@capture_options
@wrapper_option
@db_option
def add(
    urls: tuple[str, ...],
    table: str | None,
    every: str,
    ignore_robots: bool,
    options: CaptureOptions,
    wrapper: str | None,
    db: str | None,
) -> None:
    """Track a homepage, or all those in a CSV file. Adding a site again replaces its settings.

    The file needs a column `url`. Columns named after the options below override them.
    """
    from locator.store.site_table import read_plans

    files = [each for each in urls if "://" not in each and each.lower().endswith((".csv", ".tsv", ".txt"))]
    defaults = sites.Plan("", {**options.to_dict(), "wrapper": wrapper}, every, ignore_robots)
    plans = [replace(defaults, url=url) for url in urls if url not in files]
    for plan in plans:
        sites.checked(plan)
    for file in files + ([table] if table else []):
        listed, ignored = read_plans(Path(file), defaults)
        plans += listed
        if ignored:
            click.echo(f"{file}: ignoring the columns {', '.join(ignored)}", err=True)
    if not plans:
        raise InputError("name a homepage, or a CSV file of them")
    with Store(db, create=True) as store:
        earlier = {site.id: site for site in sites.all_sites(store)}
        for site in sites.add_sites(store, plans):
            line = f"Tracking {site.label}: {site.every}"
            if dropped := _settings(earlier.get(site.id, site)) - _settings(site):
                line += f", now without {', '.join(sorted(dropped))}"
            say(line)
    click.echo("Captures are made while `locate track run` is running.", err=True)


def _settings(site: sites.Site) -> set[str]:
    """The options that a site was added with, as they are typed."""
    defaults = CaptureOptions().to_dict()
    settings = {**site.options, "ignore_robots": site.ignore_robots}
    return {f"--{name.replace('_', '-')}" for name, value in settings.items() if value and value != defaults.get(name)}


@click.command()
@json_option
@db_option
def list_(as_json: bool, db: str | None) -> None:
    """List the sites and their schedules."""
    try:
        with Store(db) as store:
            found = sites.all_sites(store)
    except NoStoreError:
        found = []
    if as_json:
        show_json({"sites": [site.to_dict() for site in found]})
    elif found:
        rows = [(site.id, site.device, site.state, site.schedule, when(site.next_at), site.url) for site in found]
        show_table(("#", "Device", "State", "Every", "Next (UTC)", "Site"), rows)
    else:
        click.echo("No site is tracked yet; start with: locate track add URL", err=True)


@click.command()
@click.argument("site")
@device_option
@db_option
def pause(site: str, device: str | None, db: str | None) -> None:
    """Stop capturing SITE (its address, or its number in the list) until `resume`."""
    _set_state(site, device, db, "paused", "Paused {}")


@click.command()
@click.argument("site")
@device_option
@db_option
def resume(site: str, device: str | None, db: str | None) -> None:
    """Capture SITE again, with the settings that it had."""
    _set_state(site, device, db, "active", "Resumed {}")


@click.command()
@click.argument("site")
@device_option
@click.option("--delete-history", is_flag=True, help="Also delete its positions, screenshots and clicks, for good.")
@db_option
def remove(site: str, device: str | None, delete_history: bool, db: str | None) -> None:
    """Stop tracking SITE. Its history is kept unless you ask."""
    if not delete_history:
        _set_state(site, device, db, "archived", "No longer tracking {}; its history is kept")
        return
    with Store(db) as store:
        chosen = sites.find_sites(store, site, device)
        sites.delete_sites(store, chosen)
        _stop_live_clicks(store, chosen[0])
        retention.tidy(store, times.now())
    for each in chosen:
        say(f"Deleted {each.label} and its history")


def _set_state(name: str, device: str | None, db: str | None, state: sites.State, message: str) -> None:
    with Store(db) as store:
        chosen = sites.find_sites(store, name, device)
        # Pausing a homepage and resuming it must not revive a device that was removed.
        chosen = [site for site in chosen if site.state != "archived"] or chosen
        sites.set_state(store, chosen, state)
        if state == "archived":
            _stop_live_clicks(store, chosen[0])
    for site in chosen:
        say(message.format(site.label))


def _stop_live_clicks(store: Store, site: sites.Site) -> None:
    from locator.clicks.live import stop_if_removed  # it loads NumPy

    stop_if_removed(store, site)
