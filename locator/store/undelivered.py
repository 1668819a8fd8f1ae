"""The alerts whose receiver has not taken their messages yet."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.schema import alerts, outbox


class Undelivered(NamedTuple):
    alert: int  # its number
    service: str  # such as slack; the rest of the target is secret
    messages: int
    since: datetime  # when the oldest message was written

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "since": timestamp(self.since)}


def undelivered(store: BaseStore) -> list[Undelivered]:
    """One entry for each alert that has messages waiting."""
    query = sa.select(alerts.c.id, alerts.c.target, sa.func.count(), sa.func.min(outbox.c.written_at)).join(outbox)
    with store.reading() as connection:
        rows = connection.execute(query.group_by(alerts.c.id, alerts.c.target).order_by(alerts.c.id)).all()
    return [Undelivered(number, target.partition("://")[0], count, since) for number, target, count, since in rows]
