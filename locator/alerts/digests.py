"""Sending the digest through the alert targets, at once or on a schedule."""

from datetime import datetime, timedelta, tzinfo
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from locator import times
from locator.alerts import outbox
from locator.alerts.alerts import receivers
from locator.errors import InputError
from locator.history.outlets.scope import DAY, Scope, outlets
from locator.store.base import BaseStore
from locator.store.tracking import alerts
from locator.store.tracking.alerts import DigestSchedule
from locator.store.tracking.outbox import Undelivered, undelivered
from locator.store.tracking.schedule import CLOCK_SLACK, next_slot
from locator.store.tracking.sites import Site, all_sites, get_site, rivals_of

if TYPE_CHECKING:
    from locator.reports.digest import Digest

EVENT = "digest"
LONGEST_PERIOD = timedelta(days=7)  # after a longer pause, older news is left out


def schedule(store: BaseStore, site: Site | None, every: str, timezone: str) -> datetime:
    """Send the digest of `site`, or of all sites, on this schedule in place of any other. Returns the first time."""
    now, timezone = times.now(), times.zone_name(timezone)
    due_at = next_slot(every, timezone, now, now)
    alerts.schedule_digest(store, site.id if site else None, every, timezone, due_at)
    return due_at


def unschedule(store: BaseStore, site: Site | None) -> None:
    if not alerts.unschedule_digest(store, site.id if site else None):
        name = site.title if site else "all sites"
        raise InputError(f"the digest of {name} has no schedule; see: locate track alert list")


def send(store: BaseStore, digest: Digest, zone: tzinfo) -> list[Undelivered]:
    """Hand a digest to the outbox, which keeps trying. Returns the receivers that have not taken it yet."""
    from locator.reports.digest_forms import as_bulletin

    listening = receivers(store, digest.site, EVENT)
    outbox.post_bulletin(store, listening, as_bulletin(digest, zone))
    return [each for each in undelivered(store) if each.alert in {alert.id for alert in listening}]


def send_due(store: BaseStore) -> None:
    """Send each digest whose time has come, covering the time since the one before. Missed ones are not made up."""
    if not _due(store):
        return
    from locator.reports.digest import digest

    with store.turns.attempt("digest") as is_ours:
        for each in _due(store) if is_ours else ():  # asked again: another process may just have sent them
            now, site = times.now(), get_site(store, each.site_id) if each.site_id else None
            chosen = outlets(rivals_of(store, site) if site else all_sites(store), site)
            since = max(each.sent_at or now - DAY, now - LONGEST_PERIOD)
            scope = Scope({outlet.id: outlet for outlet in chosen}, since, now)
            send(store, digest(store, scope, site), ZoneInfo(each.timezone))
            alerts.move_digest_on(store, each, next_slot(each.every, each.timezone, each.due_at, now), now)


def _due(store: BaseStore) -> list[DigestSchedule]:
    """A digest that was put off by a clock which ran ahead gets its next true slot."""
    now, schedules = times.now(), alerts.digest_schedules(store)
    for each in schedules:
        if each.due_at > (slot := next_slot(each.every, each.timezone, each.due_at, now)) + CLOCK_SLACK:
            alerts.move_digest_on(store, each, slot, sent_at=None)
    return [each for each in schedules if each.due_at <= now]
