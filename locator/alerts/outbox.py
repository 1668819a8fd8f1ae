"""Alert messages wait in the store until their receiver has taken them."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from locator import times
from locator.model.results import timestamp
from locator.privacy import without_controls
from locator.store import outbox
from locator.store.alerts import Alert, all_alerts
from locator.store.base import BaseStore
from locator.store.outbox import Message, Waiting

FIRST_WAIT = timedelta(seconds=10)  # it doubles with each failure
LONGEST_WAIT = timedelta(minutes=15)
LATE = timedelta(minutes=5)  # a message that is older than this says when it was written
log = logging.getLogger(__name__)


def post(store: BaseStore, receivers: Sequence[Alert], message: Message) -> None:
    """Keep a message for each of these alerts, and try to send it at once."""
    if receivers:
        outbox.keep(store, [alert.id for alert in receivers], message)
        deliver(store)


def deliver(store: BaseStore, *, retry_all: bool = False) -> None:
    """Send each alert's messages in order, up to the first that fails. `retry_all` ignores the wait after a failure."""
    behind = {each.alert for each in outbox.undelivered(store)}
    for alert in all_alerts(store):
        if alert.id in behind:
            with store.turns.attempt(f"alert {alert.id}") as is_ours:
                for waiting in outbox.waiting(store, alert.id) if is_ours else ():
                    if not (retry_all or waiting.due_at <= times.now()) or not _try(store, alert, waiting):
                        break


def send(target: str, message: Message) -> bool:
    """Send one message now, without keeping it. Returns whether it was delivered."""
    lines = "\n".join(map(without_controls, message.body.split("\n")))
    # A headline must not call @everyone.
    title, body = (text.replace("@", "@\u200b") for text in (without_controls(message.title), lines))
    return bool(notifier(target).notify(title=title, body=body, body_format="text"))


def notifier(target: str) -> Any:
    """Apprise's sender for a target. It is empty when Apprise does not know that kind."""
    import apprise

    logging.getLogger("apprise").disabled = True  # its messages quote the URL
    return apprise.Apprise(target)


def _try(store: BaseStore, alert: Alert, waiting: Waiting) -> bool:
    message = waiting.message
    if times.now() - waiting.written_at > LATE:
        note = f"Written at {timestamp(waiting.written_at)}, and delivered late."
        message = message._replace(body=f"{message.body}\n{note}")
    if send(alert.target, message):
        outbox.drop(store, waiting)
        return True
    outbox.put_off(store, waiting, times.now() + min(FIRST_WAIT * 2 ** min(waiting.failures, 10), LONGEST_WAIT))
    log.warning("alert %d could not be delivered, and will be tried again: %s", alert.id, message.title)
    return False
