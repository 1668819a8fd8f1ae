"""`track run`, `worker` and `status`."""

import sys

import click

from locator.cli.options import json_option
from locator.cli.show import say, show_json, shown_log, warn, when
from locator.cli.track import db_option
from locator.cli.track.options import panel_options
from locator.errors import InputError
from locator.extras import missing_extra
from locator.history.health import Health
from locator.store.database import NoStoreError
from locator.store.size import Size, size
from locator.store.tracking.due import make_due
from locator.store.tracking.outbox import undelivered
from locator.store.tracking.sites import Panel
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
    from locator.api import Locator
    from locator.tracking import job, scheduler

    with Store(db, create=True) as store, Locator() as locator, shown_log():
        tracker = job.Tracker(store, locator, jobs)
        if now:
            make_due(store)
        if once:
            if sys.stderr.isatty() and not tracker.due_hosts():  # cron would mail this every minute
                warn("Nothing is due. See `locate track list`, or add --now.")
            scheduler.run_once(tracker, jobs)
            return tracker.exit_code
        warn(f"Tracking the sites in {store.name}. Ctrl-C stops.")
        scheduler.run_until_stopped(tracker, jobs)
    return 0


@click.command()
@jobs_option
@db_option
def worker(jobs: int | None, db: str | None) -> None:
    """Capture due sites as one of any number of workers that share a PostgreSQL store."""
    from locator.api import Locator
    from locator.tracking.job import Tracker

    with Store(db, create=True) as store, Locator() as locator, shown_log():
        if store.path:
            raise InputError("workers need --db postgresql://...; on one machine, use: locate track run")
        try:
            from locator.tracking.worker import work
        except ImportError as error:
            raise missing_extra("postgres", "a worker") from error
        work(Tracker(store, locator, jobs), jobs)


@click.command()
@panel_options
@json_option
@db_option
def status(panel: Panel, as_json: bool, db: str | None) -> None:
    """Show each site's last capture, lead and failures, and the store's size."""
    try:
        with Store(db) as store:
            chosen = {site.id for site in panel.among(store.sites())}
            report = [each for each in store.status() if each.site.id in chosen]
            waiting, used = undelivered(store), size(store)
    except NoStoreError:
        report, waiting, used = [], [], None
    if as_json:
        sites, alerts = [each.to_dict() for each in report], [each.to_dict() for each in waiting]
        show_json({"sites": sites, "undelivered": alerts, "store": used and used.to_dict()})
        return
    if not report:
        warn("No site is tracked yet; start with: locate track add URL")
    for each in report:
        _show_health(each)
    for alert in waiting:
        say(f"Alert {alert.alert} ({alert.service}): {alert.messages} undelivered since {when(alert.since)} UTC")
    if used and used.captures:
        _show_size(used)


def _show_size(used: Size) -> None:
    screenshots = "unreachable" if used.screenshot_bytes is None else _amount(used.screenshot_bytes)
    total = _amount(used.database_bytes + (used.screenshot_bytes or 0))
    say(f"Store: {total} (database {_amount(used.database_bytes)}, screenshots {screenshots})")
    say(f"  Captures      {used.captures:,}")
    if used.bytes_a_day and used.keep_days:
        say(f"  Growth        about {_amount(used.bytes_a_day)} a day; screenshots go after {used.keep_days} days")
    elif used.bytes_a_day:
        say(f"  Growth        about {_amount(used.bytes_a_day)} a day, {_amount(365 * used.bytes_a_day)} a year")


def _amount(count: int) -> str:
    """A number of bytes in the largest unit that suits it.

    >>> _amount(4_512_000), _amount(300)
    ('4.5 MB', '0.3 kB')
    """
    for unit, size_of_unit in (("TB", 10**12), ("GB", 10**9), ("MB", 10**6)):
        if count >= size_of_unit:
            return f"{count / size_of_unit:.1f} {unit}"
    return f"{count / 1000:.1f} kB"


def _show_health(report: Health) -> None:
    site, capture, failure = report.site, report.last_capture, report.last_failure
    say(f"{site.label}: {report.condition}")
    if report.cause and report.condition != "failing":  # a failure has its own line
        say(f"  Cause         {report.cause}")
    if capture:
        cut = ", cut short" if capture.cut else ""
        partial = f", partial: {capture.partial}" if capture.partial and report.condition != "partial" else ""
        say(f"  Last capture  {when(capture.captured_at)} UTC, {capture.article_count} articles{cut}{partial}")
    if report.lead:
        say(f"  Lead          {report.lead.title}")
    if failure:
        run = f" ({site.failures_in_a_row} in a row)" if site.failures_in_a_row > 1 else ""
        say(f"  Last failure  {when(failure.failed_at)} UTC{run}: {failure.cause}")
    if report.remedy:
        say(f"  What to try   {report.remedy}")
    if site.next_at:
        say(f"  Next capture  {when(site.next_at)} UTC")
