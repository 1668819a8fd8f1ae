"""Where a host's opaque links led, so that it is not asked again."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from locator.pipeline.opaque import Answer
from locator.store.base import BaseStore
from locator.store.schema import redirects
from locator.urls import Mention

KEPT = timedelta(days=14)  # few stories stand on a homepage for longer


def answers_of(store: BaseStore, host: str) -> list[Answer]:
    """The oldest first."""
    query = sa.select(redirects).where(redirects.c.host == host, redirects.c.asked_at > datetime.now(UTC) - KEPT)
    with store.reading() as connection:
        rows = connection.execute(query.order_by(redirects.c.id))
        return [Answer(Mention(row.url, row.headline), row.target, row.asked_at) for row in rows]


def remember(store: BaseStore, host: str, answers: Sequence[Answer]) -> None:
    """Store new answers, and forget the old ones of all hosts."""
    if not answers:
        return
    rows = [{"host": host, **link._asdict(), "target": target, "asked_at": at} for link, target, at in answers]
    with store.writing() as connection:
        connection.execute(sa.delete(redirects).where(redirects.c.asked_at <= datetime.now(UTC) - KEPT))
        connection.execute(sa.insert(redirects), rows)
