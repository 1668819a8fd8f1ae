"""Sending messages through Apprise. They wait in the store until their receiver has taken them."""

import base64
import logging
import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from locator import times
from locator.model.results import timestamp
from locator.privacy import without_controls
from locator.reports.bulletin import Bulletin
from locator.store.base import BaseStore
from locator.store.tracking import outbox
from locator.store.tracking.alerts import Alert, all_alerts
from locator.store.tracking.outbox import Message, Waiting

FIRST_WAIT = timedelta(seconds=10)  # it doubles with each failure
LONGEST_WAIT = timedelta(minutes=15)
LATE = timedelta(minutes=5)  # a message that is older than this says when it was written
GIVE_UP_AFTER, GIVE_UP_FAILURES = timedelta(days=7), 10  # both must be reached
MAIL_ROOM = 32_768  # characters that Apprise allows a mail; the chats that take HTML have far less
_INLINE_PICTURE = re.compile(r'src="data:image/jpeg;base64,([^"]*)"')
log = logging.getLogger(__name__)


def post(store: BaseStore, receivers: Sequence[Alert], message: Message) -> None:
    """Keep a message for each of these alerts, and try to send it at once."""
    if receivers:
        outbox.keep(store, [alert.id for alert in receivers], message)
        deliver(store)


def post_bulletin(store: BaseStore, receivers: Sequence[Alert], bulletin: Bulletin) -> None:
    post(store, receivers, Message(bulletin.subject, bulletin.text(), bulletin.html()))


def deliver(store: BaseStore, *, retry_all: bool = False) -> None:
    """Send the messages of each alert that has one due. `retry_all` ignores the wait after a failure."""
    behind = {each.alert for each in outbox.undelivered(store)}
    for alert in (each for each in all_alerts(store) if each.id in behind):
        with store.turns.attempt(f"alert {alert.id}") as is_ours:
            queue = outbox.waiting(store, alert.id) if is_ours else []
            if retry_all or any(map(_is_due, queue)):
                _send_in_order(store, alert, queue)


def send(target: str, message: Message) -> bool:
    """Send one message now, without keeping it. Returns whether it was delivered.

    Mail gets the HTML form. A text that is too long for its service goes in parts.
    """
    sender = notifier(target)
    title = _harmless(without_controls(message.title))
    if message.html and all(each.resolve_format() == "html" and each.body_maxlen >= MAIL_ROOM for each in sender):
        html, pictures = _with_attached_pictures(message.html, sender)
        return bool(sender.notify(title=title, body=html, body_format="html", attach=pictures or None))
    for service in sender:
        if service.overflow_mode == "upstream":  # which leaves a long text for the service to refuse
            service.overflow_mode = type(service.overflow_mode).SPLIT
    return bool(sender.notify(title=title, body=_harmless(message.body), body_format="text"))


def notifier(target: str) -> Any:
    """Apprise's sender for a target. It is empty when Apprise does not know that kind."""
    import apprise

    logging.getLogger("apprise").disabled = True  # its messages quote the URL
    return apprise.Apprise(target)


def _harmless(text: str) -> str:
    """A headline must neither steer a terminal nor call @everyone."""
    return "\n".join(map(without_controls, text.split("\n"))).replace("@", "@\u200b")


def _with_attached_pictures(html: str, sender: Any) -> tuple[str, list[Any]]:
    """Many mail programs show no picture that stands in the page itself, but do show one that is attached."""
    from apprise.attachment.memory import AttachMemory

    pictures: list[Any] = []

    def attach(found: re.Match[str]) -> str:
        name = f"picture-{len(pictures) + 1}.jpg"
        pictures.append(AttachMemory(base64.b64decode(found[1]), name, "image/jpeg"))
        return f'src="cid:{name}"'

    if not all(hasattr(service, "inline") for service in sender):
        return html, pictures
    for service in sender:
        service.inline = True
    return _INLINE_PICTURE.sub(attach, html), pictures


def _is_due(waiting: Waiting) -> bool:
    """A longer wait than we ever set comes from a clock that ran ahead."""
    return not times.now() < waiting.due_at <= times.now() + LONGEST_WAIT


def _send_in_order(store: BaseStore, alert: Alert, queue: list[Waiting]) -> None:
    """After a failure, the message that has failed least tells whether the receiver is down, or only refuses one."""
    while queue:
        if not _try(store, alert, queue.pop(0)) and queue:
            other = min(queue, key=lambda waiting: waiting.failures)
            queue.remove(other)
            if not _try(store, alert, other):
                return


def _try(store: BaseStore, alert: Alert, waiting: Waiting) -> bool:
    message, age = waiting.message, times.now() - waiting.written_at
    if age > LATE:
        note = f"Written at {timestamp(waiting.written_at)}, and delivered late."
        html = message.html and message.html.replace("</body>", f"<p>{note}</p></body>")
        message = Message(message.title, f"{message.body}\n{note}", html)
    if send(alert.target, message):
        outbox.drop(store, waiting)
        return True
    if age > GIVE_UP_AFTER and waiting.failures >= GIVE_UP_FAILURES:
        outbox.drop(store, waiting)
        log.error("alert %d could not be delivered in %d days, and is given up: %s", alert.id, age.days, message.title)
    else:
        outbox.put_off(store, waiting, times.now() + min(FIRST_WAIT * 2 ** min(waiting.failures, 10), LONGEST_WAIT))
        log.warning("alert %d could not be delivered, and will be tried again: %s", alert.id, message.title)
    return False
