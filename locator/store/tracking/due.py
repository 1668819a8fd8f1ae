"""Which sites are due for a capture, and how a visit moves their schedule on."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from locator import times
from locator.errors import FailureKind
from locator.store.base import BaseStore
from locator.store.pages import writing
from locator.store.schema import sites
from locator.store.tracking.schedule import CLOCK_SLACK, next_slot
from locator.store.tracking.sites import Site, all_sites


def due_hosts(store: BaseStore) -> dict[str, bool]:
    """The hosts with a due site, the longest waiting first, and for each whether all of those sites are failing."""
    query = sa.select(sites.c.host, sa.func.min(sites.c.failures_in_a_row)).where(_is_due())
    query = query.group_by(sites.c.host).order_by(sa.func.min(sites.c.due_at))
    with store.reading() as connection:
        return {host: failures > 0 for host, failures in connection.execute(query)}


def due_sites(store: BaseStore, host: str) -> list[Site]:
    return all_sites(store, sites.c.host == host, _is_due())


def make_due(store: BaseStore, chosen: Sequence[Site] | None = None) -> None:
    """Bring the next capture of these active sites, or of all, forward to now. A host's wish to wait still holds."""
    now = times.now()
    waiting = sa.update(sites).where(sites.c.state == "active", sites.c.due_at > now)
    if chosen is not None:
        waiting = waiting.where(sites.c.id.in_([site.id for site in chosen]))
    with store.writing() as connection:
        connection.execute(waiting.values(due_at=now))


def following_slot(site: Site) -> datetime:
    """Counted from now: the slots that were missed are not made up, since the past cannot be captured."""
    return next_slot(site.every, site.timezone, site.added_at, times.now())


def spend_slot(connection: sa.Connection, site: Site) -> bool:
    """Call it in the transaction that stores the capture, so that a crash leaves the slot due. False if it is gone."""
    return _reschedule(connection, site, due_at=following_slot(site), failures_in_a_row=0)


def note_failure(
    store: BaseStore, site: Site, kind: FailureKind, cause: str, next_try: datetime, host_waits_until: datetime | None
) -> None:
    with store.writing() as connection:
        writing.record_failure(connection, site.id, times.now(), cause)
        _reschedule(connection, site, due_at=next_try, failures_in_a_row=site.failures_in_a_row + 1, failure_kind=kind)
        if host_waits_until:
            connection.execute(sa.update(sites).filter_by(host=site.host).values(wait_until=host_waits_until))


def _reschedule(connection: sa.Connection, site: Site, **values: Any) -> bool:
    same_slot = sa.update(sites).filter_by(id=site.id, due_at=site.due_at)
    return bool(connection.execute(same_slot.values(scheduled_at=times.now(), wait_until=None, **values)).rowcount)


def _is_due() -> sa.ColumnElement[bool]:
    """A time that was set by a clock which ran ahead is not waited for."""
    now = times.now()
    has_come = (sites.c.due_at <= now) & (sites.c.wait_until.is_(None) | (sites.c.wait_until <= now))
    return (sites.c.state == "active") & (has_come | (sites.c.scheduled_at > now + CLOCK_SLACK))
