"""How each site is doing."""

from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.captures import CAPTURES, SIGHTINGS, Failure, Sighting, StoredCapture
from locator.store.schema import captures, failures, placements, sites, teasers
from locator.store.sites import Site, all_sites

OVERDUE = timedelta(minutes=10)
Condition = Literal["ok", "new", "failing", "overdue", "paused", "archived"]


class Health(NamedTuple):
    site: Site
    condition: Condition
    last_capture: StoredCapture | None
    lead: Sighting | None  # of the last capture that was not partial
    last_failure: Failure | None  # it may be older than the last capture

    def to_dict(self) -> dict[str, Any]:
        site, capture, failure = self.site, self.last_capture, self.last_failure
        return {
            "id": site.id,
            "site": site.url,
            "device": site.device,
            "condition": self.condition,
            "next_capture": site.next_at and timestamp(site.next_at),
            "last_capture": capture and timestamp(capture.captured_at),
            "articles": capture and capture.article_count,
            "partial": capture and capture.partial,
            "lead": self.lead and self.lead.to_dict(),
            "failures_in_a_row": site.failures_in_a_row,
            "last_failure": failure and {"at": timestamp(failure.failed_at), "cause": failure.cause},
        }


def health(store: BaseStore, now: datetime | None = None) -> list[Health]:
    """Every site's latest state, in the same four queries however many sites and captures there are."""
    latest = _latest(captures, "captured_at")
    leads_query = SIGHTINGS.add_columns(teasers.c.site_id).where(
        placements.c.capture_id.in_(_latest(captures, "captured_at", partial=None)), placements.c.standing == 1
    )
    failures_query = sa.select(failures).where(failures.c.id.in_(_latest(failures, "failed_at")))
    with store.reading() as connection:
        last = {
            row.site_id: StoredCapture._make(row)
            for row in connection.execute(CAPTURES.where(captures.c.id.in_(latest)))
        }
        leads = {row.site_id: Sighting._make(row[:-1]) for row in connection.execute(leads_query)}
        failed = {row.site_id: Failure(row.failed_at, row.cause) for row in connection.execute(failures_query)}
    report = []
    for site in all_sites(store):
        capture, failure = last.get(site.id), failed.get(site.id)
        condition = _condition(site, capture, now or times.now())
        report.append(Health(site, condition, capture, leads.get(site.id), failure))
    return report


def _latest(table: sa.Table, time: str, **values: object) -> sa.Select[Any]:
    """The id of each site's latest row, among those with these values."""
    rows = table.alias()
    newest = sa.select(rows.c.id).filter_by(site_id=sites.c.id, **values).order_by(rows.c[time].desc()).limit(1)
    return sa.select(newest.scalar_subquery()).select_from(sites)


def _condition(site: Site, capture: StoredCapture | None, now: datetime) -> Condition:
    if site.state != "active":
        return site.state
    if site.failures_in_a_row:
        return "failing"
    if site.next_at and now - site.next_at > OVERDUE:
        return "overdue"
    return "ok" if capture else "new"
