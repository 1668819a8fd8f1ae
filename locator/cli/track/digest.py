"""`track digest`."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from locator import times
from locator.alerts import digests
from locator.alerts.alerts import receivers
from locator.cli.show import json_option, show_json, warn
from locator.cli.track import db_option
from locator.cli.track.common import against_option, outlet_device_option, say, since_option, until_option
from locator.errors import InputError
from locator.files import replacing
from locator.store.lookups import one_layout_each
from locator.store.schedule import NEVER
from locator.store.sites import Site
from locator.store_api import Store

UNDELIVERED = 1
NOBODY = "no alert takes this digest; add one with: locate track alert add APPRISE_URL"


@click.command()
@click.argument("site", required=False)
@against_option
@outlet_device_option
@since_option
@until_option
@click.option("--timezone", metavar="ZONE", type=times.zone_name, default="UTC", help="Of its times, and of --every.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write it as an HTML page.")
@click.option("--send", is_flag=True, help="Send it through the alert targets now.")
@click.option("--every", metavar="SCHEDULE", help="Send it on a schedule: '0 7 * * 1-5', 12h, or never.")
@json_option
@db_option
def command(
    site: str | None,
    against: Sequence[str],
    device: str | None,
    since: datetime | None,
    until: datetime | None,
    timezone: str,
    output: Path | None,
    send: bool,
    every: str | None,
    as_json: bool,
    db: str | None,
) -> int:
    """The day in two minutes: leads, main moves and rewrites, gaps against rivals, and failing sites.

    It is written for the desk of SITE, or without one about all sites. By default it covers the last captured 24 hours.
    """
    if every and (against or since or until or output or send or as_json):
        raise InputError("--every goes only with SITE, --device and --timezone: it covers the time since the last one")
    zone = ZoneInfo(timezone)
    with Store(db) as store:
        ours = one_layout_each(store.sites(site, device))[0] if site else None
        if every:
            _schedule(store, ours, every, zone)
            return 0
        if send and not receivers(store, ours, digests.EVENT):
            raise InputError(NOBODY)
        digest = store.digest(site, since, until, against, device)
        if output:
            output.parent.mkdir(parents=True, exist_ok=True)
            with replacing(output) as stream:
                stream.write(digest.html(zone).encode())
            warn(f"Wrote {output}")
        if as_json:
            show_json(digest.to_dict())
        elif not output:
            click.echo(digest.text(zone))
        if send and (waiting := ", ".join(str(each.alert) for each in digests.send(store, digest, zone))):
            warn(f"Not delivered yet to alert {waiting}; locate track run keeps trying")
            return UNDELIVERED
    if send:
        warn("Sent")
    return 0


def _schedule(store: Store, site: Site | None, every: str, zone: ZoneInfo) -> None:
    name = f"digest of {site.title if site else 'all sites'}"
    if every.lower() in (NEVER, "off"):
        digests.unschedule(store, site)
        say(f"The {name} is no longer sent")
        return
    first = digests.schedule(store, site, every, zone.key).astimezone(zone)
    say(f"The {name} is first sent on {first:%Y-%m-%d at %H:%M %Z}, by locate track run or a worker")
    if not receivers(store, site, digests.EVENT):
        warn(f"So far {NOBODY}")
