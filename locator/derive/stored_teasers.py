"""Teasers as `articles` needs them, to tell which article each belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import starmap

import sqlalchemy as sa

from locator.derive.following import Look
from locator.store.captures import teasers_on
from locator.store.schema import teasers


@dataclass(slots=True, eq=False)
class StoredTeaser:
    """A row of the teasers table."""

    id: int
    article_id: int | None  # None until it is known
    url: str | None
    former_url: str | None
    headline: str
    summary: str | None
    picture: str | None
    fingerprint: int | None
    unsure_words: bool

    @property
    def address(self) -> str:
        """Its URL, or nothing."""
        return self.url or ""

    @property
    def look(self) -> Look:
        return Look(self.headline, self.fingerprint, self.unsure_words)


_TEASERS = sa.select(*(teasers.c[field.name] for field in fields(StoredTeaser)))


def teasers_of_captures(connection: sa.Connection, *capture_ids: int) -> list[StoredTeaser]:
    """With a box or without, the oldest first."""
    query = _TEASERS.where(teasers.c.id.in_(teasers_on(*capture_ids))).order_by(teasers.c.id)
    return list(starmap(StoredTeaser, connection.execute(query).all()))


def titled_teasers(connection: sa.Connection, article_id: int, limit: int) -> list[StoredTeaser]:
    """An article's latest teasers that have a headline."""
    query = _TEASERS.where(teasers.c.article_id == article_id, teasers.c.headline != "")
    return list(starmap(StoredTeaser, connection.execute(query.order_by(teasers.c.id.desc()).limit(limit)).all()))


def assign(group: Iterable[StoredTeaser], article_id: int | None) -> None:
    for each in group:
        each.article_id = article_id
