"""The HTTP API for alerts, watches and the digest's schedule. No answer holds an alert's address."""

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from locator.alerts import alerts, digests, watches
from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.tracking import alerts as stored
from locator.store.tracking.alerts import Alert
from locator.store.tracking.schedule import NEVER
from locator.web import reach
from locator.web.access import MAY_CHANGE
from locator.web.api import schemas
from locator.web.api.schemas import Body, Json, Line, RowId
from locator.web.context import Id, TheStore, TheZone, site_of

router = APIRouter(prefix="/api")


class NewAlert(Body):
    """The same target for the same site, given again, changes its events."""

    target: Line = Field(description="An Apprise URL, or the address of a Slack, Discord or Teams webhook.")
    site_id: RowId | None = Field(None, description="By default, all sites.")
    events: list[Line] = Field(list(alerts.EVENTS), max_length=20)


class Watch(Body):
    """An article's address, or some words of a headline."""

    url: Line | None = None
    words: Line | None = None


class NewSchedule(Body):
    every: Line = Field(description="Cron such as '0 7 * * 1-5', an interval such as 12h, or never.")
    site_id: RowId | None = Field(None, description="The desk that it is written for. By default, it is of all sites.")
    timezone: Line | None = Field(None, description="By default, the dashboard's.")


@router.get("/alerts", response_model=list[schemas.Alert])
def list_alerts(store: TheStore) -> list[Json]:
    """Who is told what."""
    return list(map(_described, stored.all_alerts(store)))


@router.post("/alerts", status_code=201, response_model=schemas.Alert, dependencies=[MAY_CHANGE])
def add_alert(request: Request, store: TheStore, new: NewAlert) -> Json:
    """Send alerts to a chat, a mailbox or a webhook."""
    target = reach.confined_alert(request, new.target)
    site_id = site_of(store, new.site_id).id if new.site_id else None
    return _described(_alert(store, alerts.add_alert(store, target, site_id, new.events)))


@router.post("/alerts/{alert_id}/test", status_code=204, dependencies=[MAY_CHANGE])
def send_test(store: TheStore, alert_id: Id) -> None:
    """Send a test message now. The answer is 502 if it was not delivered."""
    if not alerts.send_test(_alert(store, alert_id)):
        raise HTTPException(502, "the test was not delivered; check the address, and add the alert again")


@router.delete("/alerts/{alert_id}", status_code=204, dependencies=[MAY_CHANGE])
def remove_alert(store: TheStore, alert_id: Id) -> None:
    """Remove an alert, and its messages that still wait."""
    stored.remove_alert(store, _alert(store, alert_id).id)


@router.get("/watches")
def list_watches(store: TheStore) -> schemas.Watches:
    """What is watched, on all sites."""
    return schemas.Watches(urls=stored.watched_articles(store), words=stored.watched_words(store))


@router.post("/watches", status_code=204, dependencies=[MAY_CHANGE])
def add_watch(store: TheStore, watch: Watch) -> None:
    """Be alerted when an article leaves or falls, or when words appear or take the lead."""
    if watch.url and not watch.words:
        watches.watch_article(store, watch.url)
    else:
        watches.watch_words(store, _words(watch))


@router.delete("/watches", status_code=204, dependencies=[MAY_CHANGE])
def remove_watch(store: TheStore, watch: Watch) -> None:
    """Stop watching."""
    if watch.url and not watch.words:
        watches.unwatch_article(store, watch.url)
    else:
        watches.unwatch_words(store, _words(watch))


@router.get("/digest/schedules", response_model=list[schemas.DigestSchedule])
def list_schedules(store: TheStore) -> list[Json]:
    """The digests that are sent on a schedule."""
    return [each._asdict() for each in stored.digest_schedules(store)]


@router.put("/digest/schedules", status_code=204, dependencies=[MAY_CHANGE])
def schedule_digest(store: TheStore, zone: TheZone, new: NewSchedule) -> None:
    """Send a digest through the alerts that take it. This replaces the schedule that it had."""
    site = site_of(store, new.site_id) if new.site_id else None
    if new.every == NEVER:
        digests.unschedule(store, site)
    else:
        digests.schedule(store, site, new.every, new.timezone or str(zone))


def _alert(store: BaseStore, alert_id: int) -> Alert:
    for alert in stored.all_alerts(store):
        if alert.id == alert_id:
            return alert
    raise HTTPException(404, f"there is no alert {alert_id}")


def _words(watch: Watch) -> str:
    if watch.url or not watch.words:
        raise InputError("give either an article's url or some words")
    return watch.words


def _described(alert: Alert) -> Json:
    return {"id": alert.id, "service": alert.service, "site_id": alert.site_id, "events": alert.events}
