"""`track run` and `track worker`."""

import sys

import click

from locator.api import Locator
from locator.cli.track import db_option
from locator.cli.track.common import progress
from locator.errors import InputError
from locator.extras import missing_extra
from locator.store.due import make_due
from locator.store_api import Store

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 200),
    help="The most captures at a time, each from another host. Default: as many as the machine can take.",
)


@click.command()
@click.option("--once", is_flag=True, help="Capture what is due and exit, for cron. Exits 3 if a capture failed.")
@click.option("--now", is_flag=True, help="Treat every active site as due.")
@jobs_option
@db_option
def run(once: bool, now: bool, jobs: int | None, db: str | None) -> int:
    """Capture the sites as they fall due, until stopped. Sites that are added meanwhile are picked up."""
    from locator.tracking import job, scheduler

    with Store(db, create=True) as store, Locator() as locator, progress():
        tracker = job.Tracker(store, locator, jobs)
        if now:
            make_due(store)
        if once:
            if sys.stderr.isatty() and not tracker.due_hosts():  # cron would mail this every minute
                click.echo("Nothing is due. See `locate track list`, or add --now.", err=True)
            scheduler.run_once(tracker, jobs)
            return tracker.exit_code
        click.echo(f"Tracking the sites in {store.name}. Ctrl-C stops.", err=True)
        scheduler.run_until_stopped(tracker, jobs)
    return 0


@click.command()
@jobs_option
@db_option
def worker(jobs: int | None, db: str | None) -> None:
    """Capture due sites as one of any number of workers that share a PostgreSQL store."""
    from locator.tracking.job import Tracker

    with Store(db, create=True) as store, Locator() as locator, progress():
        if store.path:
            raise InputError("workers need --db postgresql://...; on one machine, use: locate track run")
        try:
            from locator.tracking.worker import work
        except ImportError as error:
            raise missing_extra("postgres", "a worker") from error
        work(Tracker(store, locator, jobs), jobs)
