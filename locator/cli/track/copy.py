"""`track copy`."""

import click

from locator.cli.show import warn
from locator.cli.track import db_option
from locator.cli.track.common import progress, say
from locator.privacy import without_passwords
from locator.store.copying import copy_store
from locator.store_api import Store


@click.command()
@click.argument("target", metavar="PATH|URL")
@click.option(
    "--screenshots",
    metavar="FOLDER|URL",
    help="Where the copy keeps its screenshots. Default: the location that you chose for this store, if any.",
)
@db_option
def command(target: str, screenshots: str | None, db: str | None) -> None:
    """Copy the store, with its screenshots, to a new SQLite file or an empty PostgreSQL database, and check the copy.

    Stop `track run` first: what it captures meanwhile is not copied.
    """
    with Store(db) as source, Store(target, create=True) as copy, progress():
        copied = copy_store(source, copy, screenshots)
        say(f"Copied {source.name} to {copy.name}, and checked every row and file.")
        say(f"  Rows         {sum(copied.rows.values()):,}, of {copied.rows['captures']:,} captures")
        say(f"  Screenshots  {copied.tiles:,} tiles, in {without_passwords(copy.screenshots_location)}")
        say("To use the copy, name it with --db or LOCATOR_DB.")
        if copied.missing_tiles:
            location = without_passwords(source.screenshots_location)
            warn(f"{copied.missing_tiles:,} screenshot tiles were already missing from {location}")
