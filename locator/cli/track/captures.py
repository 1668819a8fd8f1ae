"""`track captures`."""

from datetime import datetime

import click

from locator import times
from locator.cli.show import json_option, show_json, show_table, warn
from locator.cli.track import db_option
from locator.cli.track.common import device_option, say, since_option, until_option, when
from locator.derive import recording
from locator.errors import InputError
from locator.limits import MAX_ID
from locator.store.captures import StoredCapture, captures_between, get_capture
from locator.store.sites import Site
from locator.store_api import Store

number_argument = click.argument("number", type=click.IntRange(1, MAX_ID))


@click.group()
def command() -> None:
    """List the captures, or delete or re-date one."""


@command.command("list")
@click.argument("name", metavar="[SITE]", required=False)
@since_option
@until_option
@device_option
@json_option
@db_option
def list_(
    name: str | None, since: datetime | None, until: datetime | None, device: str | None, as_json: bool, db: str | None
) -> None:
    """List the captures of one site or of all, oldest first."""
    times.check_order(since, until)
    with Store(db) as store:
        sites = store.sites(name, device)
        found = [
            (site, each)
            for site in sites
            for each in captures_between(store, site.id, since, until, with_misdated=True)
        ]
    if as_json:
        show_json({"captures": [{"site": site.url, "device": site.device, **each.to_dict()} for site, each in found]})
    elif found:
        show_table(("Number", "Time (UTC)", "Site", "Articles", "Page", "Source"), [_row(*each) for each in found])
    else:
        warn("There are no such captures")


@command.command()
@number_argument
@db_option
def delete(number: int, db: str | None) -> None:
    """Delete capture NUMBER and its screenshot, for good."""
    with Store(db) as store:
        described = _describe(store, number)
        recording.delete_capture(store, number)
    say(f"Deleted {described}")


@command.command()
@number_argument
@click.argument("time", type=times.moment)
@db_option
def redate(number: int, time: datetime, db: str | None) -> None:
    """Move capture NUMBER to its true TIME, such as 2024-03-01T08:00 (UTC)."""
    if time > times.now():
        raise InputError(f"{when(time)} UTC lies in the future")
    with Store(db) as store:
        described = _describe(store, number)
        recording.redate_capture(store, number, time)
    say(f"Moved {described} to {when(time)} UTC")


def _describe(store: Store, number: int) -> str:
    capture = get_capture(store, number)
    if not capture:
        raise InputError(f"there is no capture {number}; see: locate track captures list")
    (site,) = store.sites(capture.site_id)
    return f"the capture of {site.label} at {when(capture.captured_at)} UTC"


def _row(site: Site, capture: StoredCapture) -> tuple[object, ...]:
    page = "cut short" if capture.cut else "whole"
    if not capture.has_layout:
        page += ", markup only"
    if capture.partial:
        page = f"partial: {capture.partial}"
    return capture.id, when(capture.captured_at), site.label, capture.article_count, page, capture.source
