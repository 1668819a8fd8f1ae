"""`track screenshots` and `copy`: where the data is kept."""

import click

from locator import times
from locator.cli.show import say, shown_log, warn
from locator.cli.track import db_option
from locator.store.copying import copy_store
from locator.store.pages import retention
from locator.store_api import Store


@click.command()
@click.option("--location", metavar="FOLDER|URL", help="A folder, s3://bucket/prefix or another fsspec location.")
@click.option("--keep", metavar="90d|forever", help="Delete older screenshots, now and daily. Positions always stay.")
@db_option
def screenshots(location: str | None, keep: str | None, db: str | None) -> None:
    """Show or choose where screenshots are kept, and for how long."""
    with Store(db, create=bool(location or keep)) as store:
        if location:
            retention.set_location(store, location)
        if keep:
            retention.set_keep(store, keep)
            warn(f"Deleted {retention.tidy(store, times.now())} files.")
        days = store.setting("keep_days")
        say(f"Location  {store.screenshots_location}")
        kept = f"{days} days" if days else "forever"
        say(f"Kept      {kept}")


@click.command()
@click.argument("target", metavar="PATH|URL")
@click.option(
    "--screenshots",
    "location",
    metavar="FOLDER|URL",
    help="Where the copy keeps its screenshots. Default: the location that you chose for this store, if any.",
)
@db_option
def copy(target: str, location: str | None, db: str | None) -> None:
    """Copy the store, with its screenshots, to a new SQLite file or an empty PostgreSQL database, and check the copy.

    Stop `track run` first: what it captures meanwhile is not copied.
    """
    with Store(db) as source, Store(target, create=True) as twin, shown_log():
        copied = copy_store(source, twin, location)
        say(f"Copied {source.name} to {twin.name}, and checked every row and file.")
        say(f"  Rows         {sum(copied.rows.values()):,}, of {copied.rows['captures']:,} captures")
        say(f"  Screenshots  {copied.tiles:,} tiles, in {twin.screenshots_location}")
        say("To use the copy, name it with --db or LOCATOR_DB.")
        if copied.missing_tiles:
            warn(f"{copied.missing_tiles:,} screenshot tiles were already missing from {source.screenshots_location}")
