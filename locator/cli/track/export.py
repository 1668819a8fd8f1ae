"""`track export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from locator.cli.options import FILE, FOLDER
from locator.cli.show import say
from locator.cli.track import db_option
from locator.cli.track.options import SiteSelection, selection_options
from locator.errors import InputError
from locator.files import replacing
from locator.reports.tables import TABLES, batches_of, schema_of
from locator.reports.tables.formats import WRITERS, Batches
from locator.store_api import Store


@click.command()
@click.option(
    "--table",
    "table_name",
    type=click.Choice(TABLES, case_sensitive=False),
    help="What a row stands for: see the codebook. Default: placements.",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="Default: by the ending of the output file, else csv.",
)
@click.option("-o", "--output", type=FILE, help="Default: standard output.")
@click.option("--package", metavar="DIR", type=FOLDER, help="Write all tables there, as a Frictionless Data Package.")
@click.option("--pictures", is_flag=True, help="Add each teaser's picture to the package.")
@selection_options
@db_option
def command(
    table_name: str | None,
    kind: str | None,
    output: Path | None,
    package: Path | None,
    pictures: bool,
    chosen: SiteSelection,
    db: str | None,
) -> None:
    """Write a table for research, or all as a data package. By default, one row for each teaser in each capture."""
    if package and (table_name or output or kind not in (None, "csv")):
        raise InputError("--package writes all tables as CSV, so it takes no --table, --output or --format")
    if pictures and not package:
        raise InputError("--pictures needs --package DIR")
    with Store(db) as store:
        sites = chosen.sites(store)
        if package:
            from locator.reports.tables.package import write_package

            say(f"Wrote {write_package(store, package, sites, chosen.since, chosen.until, pictures=pictures)}")
        else:
            table = table_name or "placements"
            _write_table(store, table, batches_of(table, store, sites, chosen.since, chosen.until), kind, output)


def _write_table(store: Store, table: str, batches: Batches, kind: str | None, output: Path | None) -> None:
    suffix = output.suffix.lower().lstrip(".") if output else ""
    kind = kind or suffix or "csv"
    if kind == "parquet" and not output and sys.stdout.isatty():
        raise InputError("Parquet is binary; name a file with -o")
    if output and output.resolve() == store.path:
        raise InputError(f"{output} is the store itself; export to another file")
    if kind not in WRITERS:
        raise InputError(f"cannot write .{suffix}: end the name in .{', .'.join(WRITERS)}, or give --format")
    with _opened(output) as stream:
        WRITERS[kind](stream, schema_of(table), batches)
        stream.flush()


@contextmanager
def _opened(output: Path | None) -> Iterator[IO[bytes]]:
    """A file is replaced only by a complete export."""
    if not output or str(output) == "-":
        yield sys.stdout.buffer
    elif output.is_symlink() or (output.exists() and not output.is_file()):
        with output.open("wb") as stream:
            yield stream
    elif not output.parent.is_dir():
        raise InputError(f"the folder {output.parent} does not exist")
    else:
        with replacing(output) as stream:
            yield stream
