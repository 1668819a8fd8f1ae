"""`track picture`, `track sheet` and `track film`."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from locator.cli.options import FILE
from locator.cli.show import say
from locator.cli.track import db_option
from locator.cli.track.options import DAY, outlet_device_option
from locator.errors import InputError
from locator.reports.pictures.picture import Picture, check_ending
from locator.store_api import Store

out_option = click.option("-o", "--out", required=True, type=FILE, help="The file to write.")
zone_option = click.option(
    "--timezone", metavar="ZONE", default="UTC", help="Of the captions, and of the times that you give. Default: UTC."
)
at_option = click.option("--at", metavar="TIME", help="A time, or how long ago: 6h. Default: the latest capture.")
story_option = click.option("--story", metavar="URL|WORDS", default="", help="Make this story stand out.")
day_option = click.option("--day", type=DAY, metavar="YYYY-MM-DD", help="This whole day.")
since_option = click.option("--since", metavar="TIME", help="From this date or time, or from how long ago: 6h, 2d.")
until_option = click.option("--until", metavar="TIME", help="Up to this one; a date counts in full.")


@click.command()
@click.argument("site")
@out_option
@at_option
@story_option
@click.option("--screens", type=click.IntRange(1), help="Only the first so many screens. Default: the whole page.")
@outlet_device_option
@zone_option
@db_option
def picture(out: Path, db: str | None, **asked: Any) -> None:
    """Save a stored front page of SITE with its marks, as PNG, JPEG or WebP."""
    check_ending(out.suffix, is_film=False)
    with Store(db) as store:
        _save(store.picture(**asked), out)


@click.command()
@click.argument("sites", metavar="[SITE]...", nargs=-1)
@out_option
@at_option
@day_option
@since_option
@until_option
@story_option
@click.option("--screens", type=click.IntRange(1), default=1, show_default=True, help="Of each page.")
@outlet_device_option
@zone_option
@db_option
def sheet(out: Path, db: str | None, **asked: Any) -> None:
    """Save a contact sheet, as PNG, JPEG or WebP.

    With one SITE, it shows that site hour by hour, by default in its last captured 24 hours. With several or none, it
    shows those sites, or all, at one moment.
    """
    check_ending(out.suffix, is_film=False)
    with Store(db) as store:
        _save(store.contact_sheet(**_without_day(**asked)), out)


@click.command()
@click.argument("story", metavar="URL|WORDS")
@out_option
@click.option("--site", metavar="SITE", help="The homepage, where several showed the story.")
@day_option
@since_option
@until_option
@outlet_device_option
@zone_option
@db_option
def film(out: Path, db: str | None, **asked: Any) -> None:
    """Save a film that follows one story over its front page, as GIF or WebP. By default, of its last day there."""
    check_ending(out.suffix, is_film=True)
    with Store(db) as store:
        _save(store.film(**_without_day(**asked)), out)


def _without_day(day: datetime | None, **asked: Any) -> dict[str, Any]:
    """The options, with --day as the period that it stands for."""
    if not day:
        return asked
    if asked["since"] or asked["until"]:
        raise InputError("give --day, or else --since and --until")
    return asked | {"since": day.date(), "until": day.date()}


def _save(drawn: Picture, out: Path) -> None:
    drawn.save(out)
    say(f"Saved {out}")
