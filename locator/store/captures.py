"""Reading captures, and what stood on them."""

from __future__ import annotations

import unicodedata
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.model.geometry import Box
from locator.store.base import BaseStore
from locator.store.schema import articles, captures, failures, placements, teasers, tiles


class Capture(NamedTuple):
    id: int
    site_id: int
    captured_at: datetime
    width: int
    height: int
    fold: int
    cut: bool
    article_count: int
    unlocated: list[int] | None  # articles that were linked, but had no sure box


class Failure(NamedTuple):
    failed_at: datetime
    cause: str


class Sighting(NamedTuple):
    """A stored placement."""

    capture_id: int
    article_id: int
    url: str
    headline: str
    picture: str | None
    standing: int  # 1 is the lead; then by falling prominence
    rank: int
    x: int
    y: int
    width: int
    height: int
    above_fold: bool
    prominence: float
    region: str | None

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    @property
    def lead(self) -> bool:
        return self.standing == 1

    def to_dict(self) -> dict[str, Any]:
        names = "url", "headline", "picture", "rank", "above_fold", "lead", "prominence", "region"
        return {**{name: getattr(self, name) for name in names}, "box": self.box._asdict()}


class Match(NamedTuple):
    article_id: int
    site_id: int
    url: str
    headline: str


CAPTURES = sa.select(*captures.c[Capture._fields])
SIGHTINGS = sa.select(
    *(placements.c[name] if name in placements.c else teasers.c[name] for name in Sighting._fields)
).join_from(placements, teasers)


def get_capture(store: BaseStore, capture_id: int) -> Capture | None:
    return next(iter(_captures(store, CAPTURES.where(captures.c.id == capture_id))), None)


def captures_between(
    store: BaseStore, site_id: int, since: datetime | None = None, until: datetime | None = None
) -> list[Capture]:
    """Oldest first; both ends count."""
    query = CAPTURES.where(captures.c.site_id == site_id, *within(captures.c.captured_at, since, until))
    return _captures(store, query.order_by(captures.c.captured_at))


def captures_before(store: BaseStore, site_id: int, moment: datetime | None = None, count: int = 1) -> list[Capture]:
    """The last `count` captures before `moment`, or of all, oldest first."""
    query = CAPTURES.where(captures.c.site_id == site_id).order_by(captures.c.captured_at.desc()).limit(count)
    return _captures(store, query.where(captures.c.captured_at < moment) if moment else query)[::-1]


def captures_after(store: BaseStore, site_id: int, moment: datetime | None = None, count: int = 1) -> list[Capture]:
    """The first `count` captures after `moment`, or of all, oldest first."""
    query = CAPTURES.where(captures.c.site_id == site_id).order_by(captures.c.captured_at).limit(count)
    return _captures(store, query.where(captures.c.captured_at > moment) if moment else query)


def whole_capture(store: BaseStore, beside: Capture, *, later: bool) -> Capture | None:
    """The nearest capture after or before this one that was not cut short."""
    at = captures.c.captured_at
    query = CAPTURES.where(captures.c.site_id == beside.site_id, ~captures.c.cut).limit(1)
    query = query.where(at > beside.captured_at if later else at < beside.captured_at)
    return next(iter(_captures(store, query.order_by(at if later else at.desc()))), None)


def capture_near(store: BaseStore, site_id: int, moment: datetime) -> Capture | None:
    """The capture nearest in time, however far off that is."""
    around = captures_between(store, site_id, moment, moment) or [
        *captures_before(store, site_id, moment),
        *captures_after(store, site_id, moment),
    ]
    return min(around, key=lambda capture: abs(capture.captured_at - moment), default=None)


def failures_between(
    store: BaseStore,
    site_id: int,
    since: datetime | None = None,
    until: datetime | None = None,
    limit: int | None = None,
) -> list[Failure]:
    """Oldest first; with a limit, the latest."""
    query = sa.select(*failures.c[Failure._fields]).where(failures.c.site_id == site_id)
    query = query.where(*within(failures.c.failed_at, since, until)).order_by(failures.c.failed_at.desc()).limit(limit)
    with store.reading() as connection:
        return [Failure(*row) for row in connection.execute(query)][::-1]


def sightings(store: BaseStore, *capture_ids: int) -> list[Sighting]:
    """All placements of these captures. Within a capture the lead comes first, then by falling prominence."""
    query = SIGHTINGS.where(placements.c.capture_id.in_(capture_ids))
    with store.reading() as connection:
        query = query.order_by(placements.c.capture_id, placements.c.standing)
        return list(map(Sighting._make, connection.execute(query)))


def tile_digests(store: BaseStore, capture_id: int) -> list[str]:
    """The capture's screenshot from the top down, for `store.screenshots`. Empty once retention has dropped it."""
    with store.reading() as connection:
        query = sa.select(tiles.c.digest).where(tiles.c.capture_id == capture_id).order_by(tiles.c.number)
        return list(connection.scalars(query))


def search_headlines(store: BaseStore, text: str, site_id: int | None = None, limit: int = 20) -> list[Match]:
    """Articles that ever had a headline with all these words, whatever the case or accents; the latest stored first."""
    words = [teasers.c.folded_headline.contains(word, autoescape=True) for word in folded(text).split()[:20]]
    query = sa.select(articles.c.id, articles.c.site_id, teasers.c.url, teasers.c.headline).join_from(teasers, articles)
    query = query.where(*words, *([] if site_id is None else [articles.c.site_id == site_id]))
    matches: dict[int, Match] = {}
    with store.reading() as connection:
        for row in connection.execute(query.order_by(teasers.c.id.desc()).limit(limit * 20 if words else 0)):
            matches.setdefault(row.id, Match(*row))
    return list(matches.values())[:limit]


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if letter != "\0" and not unicodedata.combining(letter))


def within(
    column: sa.ColumnElement[datetime], since: datetime | None, until: datetime | None
) -> list[sa.ColumnElement[bool]]:
    return [*([column >= since] if since else []), *([column <= until] if until else [])]


def _captures(store: BaseStore, query: sa.Select[Any]) -> list[Capture]:
    with store.reading() as connection:
        return list(map(Capture._make, connection.execute(query)))
