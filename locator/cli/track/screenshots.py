"""`track screenshots`."""

import click

from locator import times
from locator.cli.track import db_option
from locator.cli.track.common import say
from locator.privacy import without_passwords
from locator.store import retention
from locator.store_api import Store


@click.command()
@click.option("--location", metavar="FOLDER|URL", help="A folder, s3://bucket/prefix or another fsspec location.")
@click.option("--keep", metavar="90d|forever", help="Delete older screenshots, now and daily. Positions always stay.")
@db_option
def command(location: str | None, keep: str | None, db: str | None) -> None:
    """Show or choose where screenshots are kept, and for how long."""
    with Store(db, create=bool(location or keep)) as store:
        if location:
            retention.set_location(store, location)
        if keep:
            retention.set_keep(store, keep)
            click.echo(f"Deleted {retention.tidy(store, times.now())} files.", err=True)
        days = store.setting("keep_days")
        say(f"Location  {without_passwords(store.screenshots_location)}")
        kept = f"{days} days" if days else "forever"
        say(f"Kept      {kept}")
