"""The last that was heard of every site, in the same few queries however many sites and captures there are."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.store.base import BaseStore
from locator.store.pages.captures import CAPTURES, SIGHTINGS, Failure, Sighting, StoredCapture, is_misdated
from locator.store.schema import captures, failures, placements, sites, teasers
from locator.store.tracking.schedule import CLOCK_SLACK


class SiteStates(NamedTuple):
    """Each by the site's id."""

    last_capture: dict[int, StoredCapture]
    misdated: dict[int, StoredCapture]  # a capture that the tracker made while its clock ran ahead
    lead: dict[int, Sighting]  # of the last capture that was not partial
    last_failure: dict[int, Failure]


def site_states(store: BaseStore) -> SiteStates:
    horizon, at, misdated = times.now() + CLOCK_SLACK, captures.c.captured_at, is_misdated()
    leading = placements.c.capture_id.in_(_latest(at, ~misdated, captures.c.partial.is_(None)))
    leads = SIGHTINGS.add_columns(teasers.c.site_id).where(leading, placements.c.standing == 1)
    failed = sa.select(failures).where(
        failures.c.id.in_(_latest(failures.c.failed_at, failures.c.failed_at <= horizon))
    )
    with store.reading() as connection:

        def latest_captures(condition: sa.ColumnElement[bool]) -> dict[int, StoredCapture]:
            rows = connection.execute(CAPTURES.where(captures.c.id.in_(_latest(at, condition))))
            return {row.site_id: StoredCapture._make(row) for row in rows}

        return SiteStates(
            latest_captures(~misdated),
            latest_captures(misdated),
            {row.site_id: Sighting._make(row[:-1]) for row in connection.execute(leads)},
            {row.site_id: Failure(row.failed_at, row.cause) for row in connection.execute(failed)},
        )


def _latest(time: sa.Column[datetime], *conditions: sa.ColumnElement[bool]) -> sa.Select[Any]:
    """The id of each site's latest row in the table of `time`, among those that meet the conditions."""
    rows = time.table.c
    newest = sa.select(rows.id).where(rows.site_id == sites.c.id, *conditions).order_by(time.desc()).limit(1)
    return sa.select(newest.correlate(sites).scalar_subquery()).select_from(sites)
