"""`track add`, `list`, `pause`, `resume` and `remove`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from locator.cli.options import capture_options, json_option, wrapper_option
from locator.cli.show import ProgressLine, say, show_json, show_table, warn, when
from locator.cli.track import db_option
from locator.cli.track.options import device_option, panel_options
from locator.errors import InputError
from locator.model.options import CaptureOptions
from locator.store.database import NoStoreError
from locator.store.tracking.sites import Panel, Plan, Site, add_sites, checked
from locator.store_api import Store
from locator.tracking import sites

# What `--without` makes of each setting. The others that it takes are a capture's options.
_DROPPED: dict[str, dict[str, Any]] = {
    "ignore-robots": {"ignore_robots": False},
    "name": {"name": ""},
    "country": {"country": ""},
    "language": {"language": ""},
    "group": {"groups": ()},
    "rival": {"rivals": ()},
}
_OPTIONS = [name.replace("_", "-") for name in (*CaptureOptions().to_dict(), "wrapper") if name != "device"]


@click.command()
@click.argument("urls", metavar="URL|FILE.csv...", nargs=-1)
@click.option("--csv", "table", type=click.Path(dir_okay=False), help="A table of sites, whatever its name.")
@click.option(
    "--every",
    metavar="daily|15m|CRON|never",
    help="The schedule, down to 1m. A new site's is daily. Cron follows --timezone, or else this machine's.",
)
@click.option("--name", help="What to call it.")
@click.option("--country", help="Such as DE.")
@click.option("--language", help="Such as de.")
@click.option("--group", "groups", multiple=True, help="A group of your own, such as tabloids. May be repeated.")
@click.option("--rival", "rivals", metavar="SITE", multiple=True, help="A site to compare it with. May be repeated.")
@click.option("--ignore-robots", is_flag=True, default=None, help="Do not ask robots.txt. For the site's owner.")
@capture_options
@wrapper_option
@click.option(
    "--without",
    metavar="SETTING",
    type=click.Choice([*_DROPPED, *_OPTIONS]),
    multiple=True,
    help="Drop a setting, such as hide or proxy. May be repeated.",
)
@db_option
def add(
    urls: tuple[str, ...],
    table: str | None,
    options: CaptureOptions,
    wrapper: str | None,
    without: tuple[str, ...],
    db: str | None,
    **settings: Any,
) -> None:
    """Track a homepage, or all those in a CSV file. Adding a site again changes only what is given.

    The file needs a column `url`. Columns named after the options below override them.
    """
    from locator.tracking.site_table import read_plans

    files = [each for each in urls if "://" not in each and each.lower().endswith((".csv", ".tsv", ".txt"))]
    defaults = _without(Plan("", _given({**options.to_dict(), "wrapper": wrapper}), **_given(settings)), without)
    plans = [replace(defaults, url=url) for url in urls if url not in files]
    for plan in plans:
        checked(plan)
    for file in files + ([table] if table else []):
        listed, ignored = read_plans(Path(file), defaults)
        plans += listed
        if ignored:
            warn(f"{file}: ignoring the columns {', '.join(ignored)}")
    if not plans:
        raise InputError("name a homepage, or a CSV file of them")
    with Store(db, create=True) as store:
        added = add_sites(store, plans)
    for site in added:
        verb = {"active": "Tracking", "paused": "Still paused:", "archived": "Not tracking"}[site.state]
        say(f"{verb} {site.label}: {' '.join([site.schedule or 'never', *_options_in_force(site)])}")
    if any(site.state == "active" for site in added):
        warn("Captures are made while `locate track run` or `locate serve --track` is running.")


def _given(values: dict[str, Any]) -> dict[str, Any]:
    """Those that the user has named, and that are not just their option's default."""
    source_of = click.get_current_context().get_parameter_source
    return {name: value for name, value in values.items() if source_of(name) != ParameterSource.DEFAULT}


def _without(plan: Plan, names: tuple[str, ...]) -> Plan:
    for name in names:
        plan = replace(plan, **_DROPPED.get(name, {"options": plan.options | {name.replace("-", "_"): None}}))
    return plan


def _options_in_force(site: Site) -> list[str]:
    """How the site is opened, as one would type it."""
    typed, defaults = ["--ignore-robots"] if site.ignore_robots else [], CaptureOptions(site.device).to_dict()
    for name, value in site.to_dict()["options"].items():
        if value and value != defaults.get(name):
            value = "{}x{}".format(*value) if name == "viewport" else value
            values = value if isinstance(value, list) else [value]
            typed += [f"--{name.replace('_', '-')} {shlex.quote(str(each))}" for each in values]
    return typed


@click.command()
@panel_options
@json_option
@db_option
def list_(panel: Panel, as_json: bool, db: str | None) -> None:
    """List the sites and their schedules."""
    try:
        with Store(db) as store:
            found = panel.among(store.sites())
    except NoStoreError:
        found = []
    if as_json:
        show_json({"sites": [site.to_dict() for site in found]})
    elif found:
        rows = [_row(site) for site in found]
        filled = [title for title in rows[0] if any(row[title] for row in rows)]
        show_table(filled, [[row[title] or "-" for title in filled] for row in rows])
    else:
        warn("No site is tracked yet; start with: locate track add URL")


def _row(site: Site) -> dict[str, object]:
    return {
        "#": site.id,
        "Device": site.device,
        "State": site.state,
        "Every": site.schedule or "-",
        "Next (UTC)": when(site.next_at),
        "Name": site.name,
        "Country": site.country,
        "Language": site.language,
        "Groups": ", ".join(site.groups),
        "Rivals": ", ".join(site.rivals),
        "Site": site.url,
    }


@click.command()
@click.argument("site")
@device_option
@db_option
def pause(site: str, device: str | None, db: str | None) -> None:
    """Stop capturing SITE (its address, its name, or its number in the list) until `resume`."""
    with Store(db) as store:
        for each in sites.pause(store, store.sites(site, device)):
            say(f"Paused {each.label}")


@click.command()
@click.argument("site")
@device_option
@db_option
def resume(site: str, device: str | None, db: str | None) -> None:
    """Capture SITE again, with the settings that it had."""
    with Store(db) as store:
        for each in sites.resume(store, store.sites(site, device)):
            say(f"Resumed {each.label}")


@click.command()
@click.argument("site")
@device_option
@click.option("--delete-history", is_flag=True, help="Also delete its positions, screenshots and clicks, for good.")
@db_option
def remove(site: str, device: str | None, delete_history: bool, db: str | None) -> None:
    """Stop tracking SITE. Its history is kept unless you ask."""
    message = "Deleted {} and its history" if delete_history else "No longer tracking {}; its history is kept"
    with Store(db) as store:
        for each in sites.remove(store, store.sites(site, device), delete_history=delete_history):
            say(message.format(each.label))


@click.command()
@click.argument("site")
@click.argument("other")
@db_option
def join(site: str, other: str, db: str | None) -> None:
    """Make one site of two that are one outlet, for good. SITE stays, and takes over the history of OTHER."""
    with Store(db) as store:
        for each in store.join_sites(site, other, progress=ProgressLine()):
            say(f"Joined into {each.label}: {each.state}")
