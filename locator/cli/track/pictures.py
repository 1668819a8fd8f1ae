"""`track picture`, `track sheet` and `track film`."""

from datetime import datetime
from pathlib import Path

import click

from locator.cli.track import db_option
from locator.cli.track.common import say
from locator.errors import InputError
from locator.model.options import DEVICES
from locator.reports.pictures.picture import Picture, check_ending
from locator.store_api import Store

out_option = click.option(
    "-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
)
device_option = click.option(
    "--device", type=click.Choice(list(DEVICES), case_sensitive=False), help="Default: desktop, if that is tracked."
)
zone_option = click.option(
    "--timezone", metavar="ZONE", default="UTC", help="Of the captions, and of the times that you give. Default: UTC."
)
at_option = click.option("--at", metavar="TIME", help="A time, or how long ago: 6h. Default: the latest capture.")
story_option = click.option("--story", metavar="URL|WORDS", default="", help="Make this story stand out.")
day_option = click.option("--day", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="This whole day.")
since_option = click.option("--since", metavar="TIME", help="From this date or time, or from how long ago: 6h, 2d.")
until_option = click.option("--until", metavar="TIME", help="Up to this one; a date counts in full.")


@click.command()
@click.argument("site")
@out_option
@at_option
@story_option
@click.option("--screens", type=click.IntRange(1), help="Only the first so many screens. Default: the whole page.")
@device_option
@zone_option
@db_option
def picture(
    site: str,
    out: Path,
    at: str | None,
    story: str,
    screens: int | None,
    device: str | None,
    timezone: str,
    db: str | None,
) -> None:
    """Save a stored front page of SITE with its marks, as PNG, JPEG or WebP."""
    check_ending(out.suffix, is_film=False)
    with Store(db) as store:
        _save(store.picture(site, at, story=story, screens=screens, device=device, timezone=timezone), out)


@click.command()
@click.argument("sites", metavar="[SITE]...", nargs=-1)
@out_option
@at_option
@day_option
@since_option
@until_option
@story_option
@click.option("--screens", type=click.IntRange(1), default=1, show_default=True, help="Of each page.")
@device_option
@zone_option
@db_option
def sheet(
    sites: tuple[str, ...],
    out: Path,
    at: str | None,
    day: datetime | None,
    since: str | None,
    until: str | None,
    story: str,
    screens: int,
    device: str | None,
    timezone: str,
    db: str | None,
) -> None:
    """Save a contact sheet, as PNG, JPEG or WebP.

    With one SITE, it shows that site hour by hour, by default in its last captured 24 hours. With several or none, it
    shows those sites, or all, at one moment.
    """
    check_ending(out.suffix, is_film=False)
    since, until = _period(day, since, until)
    with Store(db) as store:
        drawn = store.contact_sheet(
            sites, at, since, until, story=story, screens=screens, device=device, timezone=timezone
        )
    _save(drawn, out)


@click.command()
@click.argument("story", metavar="URL|WORDS")
@out_option
@click.option("--site", metavar="SITE", help="The homepage, where several showed the story.")
@day_option
@since_option
@until_option
@device_option
@zone_option
@db_option
def film(
    story: str,
    out: Path,
    site: str | None,
    day: datetime | None,
    since: str | None,
    until: str | None,
    device: str | None,
    timezone: str,
    db: str | None,
) -> None:
    """Save a film that follows one story over its front page, as GIF or WebP. By default, of its last day there."""
    check_ending(out.suffix, is_film=True)
    with Store(db) as store:
        _save(store.film(story, site, *_period(day, since, until), device=device, timezone=timezone), out)


def _period(day: datetime | None, since: str | None, until: str | None) -> tuple[str | None, str | None]:
    if not day:
        return since, until
    if since or until:
        raise InputError("give --day, or else --since and --until")
    return f"{day:%Y-%m-%d}", f"{day:%Y-%m-%d}"


def _save(drawn: Picture, out: Path) -> None:
    drawn.save(out)
    say(f"Saved {out}")
