"""The messages that their receivers have not taken yet."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.schema import alerts, outbox


class Message(NamedTuple):
    title: str
    body: str
    html: str | None = None  # the same as a page, for mail


class Waiting(NamedTuple):
    """A message in the outbox."""

    id: int
    written_at: datetime
    failures: int
    due_at: datetime  # of the next try
    message: Message


class Undelivered(NamedTuple):
    alert: int  # its number
    service: str  # such as slack; the rest of the target is secret
    messages: int
    since: datetime  # when the oldest message was written

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "since": timestamp(self.since)}


def keep(store: BaseStore, alert_ids: Iterable[int], message: Message) -> None:
    now = times.now()
    row = {**message._asdict(), "written_at": now, "failures": 0, "due_at": now}
    with store.writing() as connection:
        connection.execute(sa.insert(outbox), [{"alert_id": alert_id, **row} for alert_id in alert_ids])


def waiting(store: BaseStore, alert_id: int) -> list[Waiting]:
    """Oldest first."""
    query = sa.select(*outbox.c[(*Waiting._fields[:-1], *Message._fields)]).where(outbox.c.alert_id == alert_id)
    with store.reading() as connection:
        rows = connection.execute(query.order_by(outbox.c.id)).all()
    return [Waiting(row.id, row.written_at, row.failures, row.due_at, Message(*row[4:])) for row in rows]


def put_off(store: BaseStore, failed: Waiting, until: datetime) -> None:
    with store.writing() as connection:
        connection.execute(sa.update(outbox).filter_by(id=failed.id).values(failures=failed.failures + 1, due_at=until))


def drop(store: BaseStore, done: Waiting) -> None:
    with store.writing() as connection:
        connection.execute(sa.delete(outbox).filter_by(id=done.id))


def undelivered(store: BaseStore) -> list[Undelivered]:
    """One entry for each alert that has messages waiting."""
    query = sa.select(alerts.c.id, alerts.c.target, sa.func.count(), sa.func.min(outbox.c.written_at)).join(outbox)
    with store.reading() as connection:
        rows = connection.execute(query.group_by(alerts.c.id, alerts.c.target).order_by(alerts.c.id)).all()
    return [Undelivered(number, target.partition("://")[0], count, since) for number, target, count, since in rows]
