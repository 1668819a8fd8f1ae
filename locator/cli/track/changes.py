"""`track changes`."""

from collections.abc import Sequence
from datetime import datetime

import click

from locator.cli.show import json_option, show_json, show_table
from locator.cli.track import db_option
from locator.cli.track.common import device_option, say, since_option, until_option, when
from locator.history.changes import Change, changes
from locator.history.coverage import Gap, gaps_between
from locator.model.results import timestamp
from locator.store.captures import Sighting
from locator.store_api import Store, default_start
from locator.text.plurals import counted
from locator.times import check_order


@click.command()
@click.argument("name", metavar="SITE")
@since_option
@until_option
@device_option
@json_option
@db_option
def command(
    name: str, since: datetime | None, until: datetime | None, device: str | None, as_json: bool, db: str | None
) -> None:
    """Show what entered, left, was promoted, demoted or retitled. By default, in the last captured 24 hours."""
    check_order(since, until)
    reports = []
    with Store(db) as store:
        for site in store.sites(name, device):
            start = since or default_start(store, site, until)
            found = list(changes(store, site.id, start, until))
            reports.append((site, start, found, gaps_between(store, site.id, start, until)))
    if as_json:
        sites = [
            {
                "site": site.url,
                "device": site.device,
                "since": start and timestamp(start),
                "changes": [change.to_dict() for change in found],
                "gaps": [gap.to_dict() for gap in gaps],
            }
            for site, start, found, gaps in reports
        ]
        show_json({"sites": sites})
        return
    for site, start, found, gaps in reports:
        if start:
            say(f"{site.label}: {counted(len(found), 'change')} since {when(start)} UTC")
        else:
            say(f"{site.label}: no captures yet")
        _show(found, gaps)


def _show(found: Sequence[Change], gaps: Sequence[Gap]) -> None:
    for gap in gaps:
        say(f"No coverage from {when(gap.start)} to {when(gap.end) if gap.end else 'now'}: {gap.cause}")
    if found:
        show_table(("Seen (UTC)", "Change", "Place", "Headline"), map(_row, _weightiest_first(found)))


def _weightiest_first(found: Sequence[Change]) -> list[Change]:
    """Within each capture."""
    return sorted(sorted(found, key=lambda change: change.weight, reverse=True), key=lambda change: change.at)


def _row(change: Change) -> tuple[str, str, str, str]:
    text = change.sighting.title
    place = " -> ".join(_place(each) for each in (change.before, change.after) if each)
    if change.kind == "retitled" and change.before:
        place, text = _place(change.sighting), f"{text} (was: {change.before.headline})"
    if change.resized:
        place += f", {change.resized}"
    if change.possible_test:
        place += ", possible test"
    return when(change.at), change.kind, place, text


def _place(sighting: Sighting) -> str:
    return "lead" if sighting.lead else f"no. {sighting.place}"
