"""Who is to be told what: alerts, watches, and the digests' schedules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.schema import alerts, captures, digests, placements, teasers, watches, word_watches


@dataclass(frozen=True)
class Alert:
    id: int
    site_id: int | None  # None: every site
    target: str = field(repr=False)  # an Apprise URL; any part of it may be a token
    events: list[str]

    @property
    def service(self) -> str:
        return self.target.partition("://")[0]


class DigestSchedule(NamedTuple):
    id: int
    site_id: int | None  # None: the digest of all sites
    every: str
    timezone: str  # of a cron expression, and of the digest's times
    due_at: datetime
    sent_at: datetime | None


def save_alert(store: BaseStore, target: str, site_id: int | None, events: Sequence[str]) -> int:
    same = sa.update(alerts).filter_by(target=target, site_id=site_id).values(events=list(events))
    new = sa.insert(alerts).values(target=target, site_id=site_id, events=list(events))
    with store.writing() as connection:
        number = connection.scalar(same.returning(alerts.c.id)) or connection.scalars(new.returning(alerts.c.id)).one()
    return int(number)


def all_alerts(store: BaseStore) -> list[Alert]:
    with store.reading() as connection:
        return [Alert(*row) for row in connection.execute(sa.select(alerts).order_by(alerts.c.id))]


def remove_alert(store: BaseStore, number: int) -> None:
    with store.writing() as connection:
        if not connection.execute(sa.delete(alerts).filter_by(id=number)).rowcount:
            raise InputError(f"there is no alert {number}; see: locate track alert list")


def set_article_watch(store: BaseStore, key: str, url: str | None) -> bool:
    """None ends the watch. Returns whether there was one."""
    return _replace(store, watches, {"key": key}, {"url": url} if url else None)


def set_word_watch(store: BaseStore, key: str, words: str | None) -> bool:
    """None ends the watch. Returns whether there was one."""
    return _replace(store, word_watches, {"key": key}, {"words": words} if words else None)


def watched_articles(store: BaseStore) -> list[str]:
    with store.reading() as connection:
        return list(connection.scalars(sa.select(watches.c.url).order_by(watches.c.url)))


def watched_words(store: BaseStore) -> list[str]:
    """The watched queries, as they were typed."""
    with store.reading() as connection:
        return list(connection.scalars(sa.select(word_watches.c.words).order_by(word_watches.c.key)))


def matched_elsewhere(
    store: BaseStore, matching: sa.Select[int], article_ids: Collection[int], capture_id: int
) -> set[int]:
    """Those of these articles of which another whole capture has shown one of the `matching` teasers."""
    elsewhere = sa.select(1).select_from(placements.join(captures)).where(placements.c.teaser_id == teasers.c.id)
    elsewhere = elsewhere.where(placements.c.capture_id != capture_id, captures.c.partial.is_(None))
    query = matching.with_only_columns(teasers.c.article_id).where(teasers.c.article_id.in_(article_ids))
    with store.reading() as connection:
        return set(connection.scalars(query.where(elsewhere.exists())))


def schedule_digest(store: BaseStore, site_id: int | None, every: str, timezone: str, due_at: datetime) -> None:
    _replace(store, digests, {"site_id": site_id}, {"every": every, "timezone": timezone, "due_at": due_at})


def unschedule_digest(store: BaseStore, site_id: int | None) -> bool:
    """Returns whether there was such a schedule."""
    return _replace(store, digests, {"site_id": site_id}, None)


def digest_schedules(store: BaseStore) -> list[DigestSchedule]:
    """The oldest first."""
    with store.reading() as connection:
        return [DigestSchedule(*row) for row in connection.execute(sa.select(digests).order_by(digests.c.id))]


def move_digest_on(store: BaseStore, schedule: DigestSchedule, due_at: datetime, sent_at: datetime | None) -> None:
    with store.writing() as connection:
        connection.execute(sa.update(digests).filter_by(id=schedule.id).values(due_at=due_at, sent_at=sent_at))


def _replace(store: BaseStore, table: sa.Table, key: dict[str, object], values: dict[str, object] | None) -> bool:
    """Put a row with these values, or none, in place of the one with this key. Returns whether there was one."""
    with store.writing() as connection:
        existed = bool(connection.execute(sa.delete(table).filter_by(**key)).rowcount)
        if values:
            connection.execute(sa.insert(table).values(key | values))
    return existed
