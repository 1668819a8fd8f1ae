"""`track advice`."""

from collections.abc import Sequence
from datetime import datetime

import click

from locator import times
from locator.cli.show import json_option, show_json, warn
from locator.cli.track import db_option
from locator.cli.track.common import against_option, outlet_device_option, say
from locator.store_api import Store


@click.command()
@click.argument("site")
@click.option("--at", metavar="TIME", type=times.last_moment, help="As of this time (UTC). Default: the last capture.")
@against_option
@outlet_device_option
@json_option
@db_option
def command(
    site: str, at: datetime | None, against: Sequence[str], device: str | None, as_json: bool, db: str | None
) -> None:
    """Say what to move next on SITE, by its own pace, its clicks and its rivals."""
    with Store(db) as store:
        found = store.advice(site, at, against, device)
    if as_json:
        show_json({"advice": [each.to_dict() for each in found]})
        return
    for each in found:
        say(f"{each.action}: {each.teaser.title}")
        for line in filter(None, (each.reason, each.place, each.teaser.url)):
            say(f"  {line}")
    if not found:
        warn("Nothing stands out, or there is too little history to tell.")
