"""Sending the digest's text through the alert targets, at once or on a schedule."""

from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from locator import times
from locator.alerts import alerts
from locator.history.outlets.scope import DAY, Scope, outlets
from locator.store.base import BaseStore
from locator.store.schedule import next_slot
from locator.store.schema import digests
from locator.store.sites import Site, all_sites

EVENT = "digest"
LONGEST_PERIOD = timedelta(days=7)  # after a longer pause, older news is left out


class Schedule(NamedTuple):
    id: int
    site_id: int | None  # None: the digest of all sites
    every: str
    timezone: str  # of a cron expression, and of the digest's times
    due_at: datetime
    sent_at: datetime | None


def schedule(store: BaseStore, site: Site | None, every: str, timezone: str) -> datetime:
    """Send the digest of `site`, or of all sites, on this schedule in place of any other. Returns the first time."""
    now = times.now()
    due_at = next_slot(every, timezone, now, now)
    site_id = site.id if site else None
    with store.writing() as connection:
        connection.execute(sa.delete(digests).filter_by(site_id=site_id))
        connection.execute(sa.insert(digests).values(site_id=site_id, every=every, timezone=timezone, due_at=due_at))
    return due_at


def unschedule(store: BaseStore, site: Site | None) -> bool:
    """Returns whether there was such a schedule."""
    with store.writing() as connection:
        return bool(connection.execute(sa.delete(digests).filter_by(site_id=site.id if site else None)).rowcount)


def schedules(store: BaseStore) -> list[Schedule]:
    """All digests that are sent on a schedule, the oldest schedule first."""
    with store.reading() as connection:
        return [Schedule(*row) for row in connection.execute(sa.select(digests).order_by(digests.c.id))]


def receivers(store: BaseStore, site: Site | None) -> list[alerts.Alert]:
    """The alerts that take digests and are for all sites, or for this one."""
    wanted = (None, site.id if site else None)
    return [alert for alert in alerts.all_alerts(store) if alert.site_id in wanted and EVENT in alert.events]


def send(store: BaseStore, site: Site | None, text: str) -> None:
    """Hand a digest's text to the outbox, which tries until each receiver has it."""
    title, _, body = text.partition("\n")
    alerts.announce(store, receivers(store, site), EVENT, title, body.strip())


def send_due(store: BaseStore) -> None:
    """Send each digest whose time has come, covering the time since the one before. Missed ones are not made up."""
    if not _due(store):
        return
    with store.turns.attempt("digest") as is_ours:
        for each in _due(store) if is_ours else ():  # asked again: another process may just have sent them
            now, tracked = times.now(), all_sites(store)
            site = next((site for site in tracked if site.id == each.site_id), None)
            since = max(each.sent_at or now - DAY, now - LONGEST_PERIOD)
            send(store, site, _text(store, site, tracked, since, now, ZoneInfo(each.timezone)))
            due_at = next_slot(each.every, each.timezone, each.due_at, now)
            with store.writing() as connection:
                connection.execute(sa.update(digests).filter_by(id=each.id).values(due_at=due_at, sent_at=now))


def _due(store: BaseStore) -> list[Schedule]:
    return [each for each in schedules(store) if each.due_at <= times.now()]


def _text(
    store: BaseStore, site: Site | None, tracked: list[Site], since: datetime, now: datetime, zone: tzinfo
) -> str:
    from locator.reports.digest import digest

    return digest(store, Scope({each.id: each for each in outlets(tracked, site)}, since, now), site).text(zone)
