"""The sketches of teasers' wordings, by which articles are grouped into stories."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.database import SKETCHES_LOCK
from locator.store.news.identity import batches
from locator.store.schema import sketches, teasers

DAY_OF_TEASER = sa.type_coerce(teasers.c.first_seen, sa.BigInteger) / sa.cast(86400, sa.Double)


class StoredSketch(NamedTuple):
    digest: int  # see `Wording`
    site_id: int
    day: float  # when it appeared, since 1970
    vector: bytes  # this and the next three: see `Sketch`
    pieces: bytes
    names: str
    language: str
    nearest: bytes | None = None  # see `derive.sketching`; None until they have been sought


class TeaserText(NamedTuple):
    id: int
    site_id: int
    url: str | None
    headline: str
    kicker: str | None
    summary: str | None
    day: float  # when it appeared, since 1970


def last_teaser_id(store: BaseStore) -> int:
    with store.reading() as connection:
        return connection.scalar(sa.select(sa.func.max(teasers.c.id))) or 0


def teasers_after(store: BaseStore, teaser_id: int, most: int) -> list[TeaserText]:
    """In the order in which they were stored."""
    query = sa.select(*teasers.c[TeaserText._fields[:-1]], DAY_OF_TEASER).where(teasers.c.id > teaser_id)
    with store.reading() as connection:
        return list(map(TeaserText._make, connection.execute(query.order_by(teasers.c.id).limit(most))))


def stored_sketches(store: BaseStore, digests: Collection[int]) -> dict[int, StoredSketch]:
    """Those that the store has."""
    query = sa.select(sketches).where(sketches.c.digest.in_(sa.bindparam("digests", expanding=True)))
    with store.reading() as connection:
        rows = (row for batch in batches(digests) for row in connection.execute(query, {"digests": batch}).all())
        return {row[0]: StoredSketch._make(row) for row in rows}


def add_sketches(store: BaseStore, new: Sequence[StoredSketch]) -> None:
    """Those that another process has added meanwhile are passed over."""
    with store.writing() as connection:
        store.lock(connection, SKETCHES_LOCK)
        known = sa.select(sketches.c.digest).where(sketches.c.digest.in_([each.digest for each in new]))
        there = set(connection.scalars(known))
        if rows := [each._asdict() for each in new if each.digest not in there]:
            connection.execute(sa.insert(sketches), rows)


def vectors_between(store: BaseStore, first_day: float, last_day: float) -> Sequence[tuple[int, float, bytes]]:
    """The digest, day and vector of each sketch of these days."""
    query = sa.select(*sketches.c["digest", "day", "vector"]).where(sketches.c.day.between(first_day, last_day))
    with store.reading() as connection:
        return connection.execute(query).all()


def set_nearest(store: BaseStore, nearest: Mapping[int, bytes]) -> None:
    """By the sketches' digests."""
    update = sa.update(sketches).where(sketches.c.digest == sa.bindparam("of")).values(nearest=sa.bindparam("found"))
    with store.writing() as connection:
        store.lock(connection, SKETCHES_LOCK)
        connection.execute(update, [{"of": digest, "found": found} for digest, found in nearest.items()])
