"""`track status`."""

from __future__ import annotations

import click

from locator.cli.show import json_option, show_json
from locator.cli.track import db_option
from locator.cli.track.common import say, when
from locator.history.health import Health, health
from locator.history.store import Store
from locator.store.database import NoStoreError
from locator.store.undelivered import undelivered


@click.command()
@json_option
@db_option
def command(as_json: bool, db: str | None) -> None:
    """Show each site's last capture, lead and failures."""
    try:
        with Store(db) as store:
            report, waiting = health(store), undelivered(store)
    except NoStoreError:
        report, waiting = [], []
    if as_json:
        show_json({"sites": [each.to_dict() for each in report], "undelivered": [each.to_dict() for each in waiting]})
        return
    if not report:
        click.echo("No site is tracked yet; start with: locate track add URL", err=True)
    for each in report:
        _show(each)
    for alert in waiting:
        say(f"Alert {alert.alert} ({alert.service}): {alert.messages} undelivered since {when(alert.since)} UTC")


def _show(report: Health) -> None:
    site, capture, failure = report.site, report.last_capture, report.last_failure
    hint = " (is `locate track run` running?)" if report.condition == "overdue" else ""
    say(f"{site.label}: {report.condition}{hint}")
    if capture:
        cut = ", cut short" if capture.cut else ""
        say(f"  Last capture  {when(capture.captured_at)} UTC, {capture.article_count} articles{cut}")
    if report.lead:
        say(f"  Lead          {report.lead.title}")
    if failure:
        run = f" ({site.failures_in_a_row} in a row)" if site.failures_in_a_row > 1 else ""
        say(f"  Last failure  {when(failure.failed_at)} UTC{run}: {failure.cause}")
    if site.next_at:
        say(f"  Next capture  {when(site.next_at)} UTC")
