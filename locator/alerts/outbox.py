"""Alert messages wait in the store until their receiver has taken them."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.model.results import timestamp
from locator.privacy import without_controls
from locator.store.base import BaseStore
from locator.store.schema import alerts, outbox

FIRST_WAIT = timedelta(seconds=10)  # it doubles with each failure
LONGEST_WAIT = timedelta(minutes=15)
LATE = timedelta(minutes=5)  # a message that is older than this says when it was written
log = logging.getLogger(__name__)


class Message(NamedTuple):
    id: int
    alert_id: int
    written_at: datetime
    title: str
    body: str
    failures: int
    due_at: datetime


def post(store: BaseStore, alert_ids: Iterable[int], title: str, body: str) -> None:
    """Keep a message for each of these alerts, and try to send it at once."""
    now = times.now()
    message = {"written_at": now, "title": title, "body": body, "failures": 0, "due_at": now}
    if rows := [{"alert_id": alert_id, **message} for alert_id in alert_ids]:
        with store.writing() as connection:
            connection.execute(sa.insert(outbox), rows)
        deliver(store)


def deliver(store: BaseStore, *, retry_all: bool = False) -> None:
    """Send each alert's messages in order, up to the first that fails. `retry_all` ignores the wait after a failure."""
    with store.reading() as connection:
        query = sa.select(alerts.c.id, alerts.c.target).where(alerts.c.id.in_(sa.select(outbox.c.alert_id)))
        receivers = connection.execute(query.order_by(alerts.c.id)).all()
    for alert_id, target in receivers:
        with store.turns.attempt(f"alert {alert_id}") as is_ours:
            while is_ours and (message := _oldest(store, alert_id)):
                is_due = retry_all or message.due_at <= times.now()
                if not is_due or not _try(store, target, message):
                    break


def send(target: str, title: str, body: str) -> bool:
    """Send one message now, without keeping it. Returns whether it was delivered."""
    lines = "\n".join(map(without_controls, body.split("\n")))
    # A headline must not call @everyone.
    title, body = (text.replace("@", "@\u200b") for text in (without_controls(title), lines))
    return bool(notifier(target).notify(title=title, body=body, body_format="text"))


def notifier(target: str) -> Any:
    """Apprise's sender for a target. It is empty when Apprise does not know that kind."""
    import apprise

    logging.getLogger("apprise").disabled = True  # its messages quote the URL
    return apprise.Apprise(target)


def _oldest(store: BaseStore, alert_id: int) -> Message | None:
    query = sa.select(*outbox.c[Message._fields]).where(outbox.c.alert_id == alert_id).order_by(outbox.c.id)
    with store.reading() as connection:
        row = connection.execute(query.limit(1)).first()
    return Message(*row) if row else None


def _try(store: BaseStore, target: str, message: Message) -> bool:
    body = message.body
    if times.now() - message.written_at > LATE:
        body += f"\nWritten at {timestamp(message.written_at)}, and delivered late."
    is_delivered = send(target, message.title, body)
    with store.writing() as connection:
        if is_delivered:
            connection.execute(sa.delete(outbox).filter_by(id=message.id))
        else:
            wait = min(FIRST_WAIT * 2 ** min(message.failures, 10), LONGEST_WAIT)
            later = {"failures": message.failures + 1, "due_at": times.now() + wait}
            connection.execute(sa.update(outbox).filter_by(id=message.id).values(later))
            log.warning("alert %d could not be delivered, and will be tried again: %s", message.alert_id, message.title)
    return is_delivered
