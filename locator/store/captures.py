"""Reading captures, and what stood on them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.model.geometry import Box
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.identity import batches
from locator.store.schema import articles, captures, failures, placements, teasers, tiles, unlocated


class StoredCapture(NamedTuple):
    """What the store keeps of a capture, apart from its teasers and its screenshot."""

    id: int
    site_id: int
    captured_at: datetime
    width: int
    height: int
    fold: int
    cut: bool
    article_count: int
    partial: str | None  # what part of the page did not arrive
    source: str | None  # the URL or file that was captured
    rules: int  # the version of the rules that read it
    from_pixels: bool  # it was read from a screenshot alone
    failed: str | None  # the requests that failed and may have mattered, one a line
    # Captures are compared only within a stretch. A new one begins when a part that was missing for long comes or goes.
    stretch: int
    has_link_list: bool  # it was read from a screenshot and the list of the page's links

    @property
    def suspects(self) -> list[str]:
        return (self.failed or "").splitlines()

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "captured_at": timestamp(self.captured_at)}


class Failure(NamedTuple):
    failed_at: datetime
    cause: str


class Sighting(NamedTuple):
    """One teaser of an article, as one capture showed it."""

    # Its place, from the placements table
    capture_id: int
    standing: int  # 1 is the lead, which a partial page lacks; from 2 by falling prominence
    rank: int
    x: int
    y: int
    width: int
    height: int
    above_fold: bool
    prominence: float
    share: float
    font_size: float | None
    region: str | None
    # What it says and shows, from the teasers table
    article_id: int
    url: str | None
    headline: str
    kicker: str | None
    summary: str | None
    picture: str | None
    fingerprint: int | None
    kind: str | None
    external: bool | None
    unsure_words: bool

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    @property
    def lead(self) -> bool:
        return self.standing == 1

    @property
    def has_box(self) -> bool:
        """False on a page that was read from its markup. Box, fold, prominence and share are then unknown, and zero."""
        return self.width > 0

    @property
    def place(self) -> int:
        """The number that people see: 1 is the lead, the others follow by prominence. With no box, by reading order."""
        return self.standing if self.has_box else self.rank

    @property
    def title(self) -> str:
        """What to call it: its headline, or else its URL."""
        return self.headline or self.url or "(a picture)"

    def to_dict(self) -> dict[str, Any]:
        return {
            "url": self.url,
            "headline": self.headline,
            "kicker": self.kicker,
            "summary": self.summary,
            "picture": self.picture,
            "kind": self.kind,
            "external": self.external,
            "rank": self.rank,
            "above_fold": self.above_fold,
            "lead": self.lead,
            "prominence": self.prominence,
            "share": self.share,
            "region": self.region,
            "box": {"x": self.x, "y": self.y, "width": self.width, "height": self.height},
        }


_SOUND = captures.c.partial.is_(None)
_LINKED = sa.select(placements.c.standing).join(teasers).where(teasers.c.url.is_not(None))
_HAS_LINKS = _LINKED.where(placements.c.capture_id == captures.c.id).correlate(captures).exists()
CAPTURES = sa.select(
    *captures.c[StoredCapture._fields[:-1]], sa.case((captures.c.from_pixels, _HAS_LINKS), else_=sa.false())
)
_PLACE = [placements.c[name] for name in Sighting._fields if name in placements.c]
_WORDING = [teasers.c[name] for name in Sighting._fields if name in teasers.c]
SIGHTINGS = sa.select(*_PLACE, *_WORDING).join_from(placements, teasers)


def get_capture(store: BaseStore, capture_id: int) -> StoredCapture | None:
    return next(iter(_captures(store, CAPTURES.where(captures.c.id == capture_id))), None)


def captures_between(
    store: BaseStore, site_id: int, since: datetime | None = None, until: datetime | None = None
) -> list[StoredCapture]:
    """Oldest first; both ends count."""
    query = CAPTURES.where(captures.c.site_id == site_id, *within(captures.c.captured_at, since, until))
    return _captures(store, query.order_by(captures.c.captured_at))


def captures_before(
    store: BaseStore, site_id: int, moment: datetime | None = None, count: int = 1, *, skip_partial: bool = False
) -> list[StoredCapture]:
    """The last `count` captures before `moment`, or of all, oldest first."""
    query = CAPTURES.where(captures.c.site_id == site_id).order_by(captures.c.captured_at.desc()).limit(count)
    if moment:
        query = query.where(captures.c.captured_at < moment)
    return _captures(store, query.where(_SOUND) if skip_partial else query)[::-1]


def captures_after(
    store: BaseStore, site_id: int, moment: datetime | None = None, count: int = 1, *, skip_partial: bool = False
) -> list[StoredCapture]:
    """The first `count` captures after `moment`, or of all, oldest first."""
    query = CAPTURES.where(captures.c.site_id == site_id).order_by(captures.c.captured_at).limit(count)
    if moment:
        query = query.where(captures.c.captured_at > moment)
    return _captures(store, query.where(_SOUND) if skip_partial else query)


def neighbours(connection: sa.Connection, site_id: int, moment: datetime, count: int) -> list[StoredCapture]:
    """Up to `count` captures on either side of `moment`, the nearest in time first."""
    at, query = captures.c.captured_at, CAPTURES.where(captures.c.site_id == site_id).limit(count)
    sides = query.where(at < moment).order_by(at.desc()), query.where(at > moment).order_by(at)
    found = [StoredCapture._make(row) for side in sides for row in connection.execute(side)]
    return sorted(found, key=lambda capture: abs(capture.captured_at - moment))


def whole_capture(store: BaseStore, beside: StoredCapture, *, later: bool) -> StoredCapture | None:
    """The nearest capture after or before this one that is neither cut short nor partial."""
    at = captures.c.captured_at
    query = CAPTURES.where(captures.c.site_id == beside.site_id, ~captures.c.cut, _SOUND).limit(1)
    query = query.where(at > beside.captured_at if later else at < beside.captured_at)
    return next(iter(_captures(store, query.order_by(at if later else at.desc()))), None)


def capture_near(store: BaseStore, site_id: int, moment: datetime) -> StoredCapture | None:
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
    query = sa.select(placements.c.teaser_id, *_PLACE).where(placements.c.capture_id.in_(capture_ids))
    return _sightings(store, query.order_by(placements.c.capture_id, placements.c.standing))


def unlocated_articles(store: BaseStore, *capture_ids: int) -> set[tuple[int, int]]:
    """A capture's id and an article's, wherever one of these captures linked an article but had no sure box."""
    query = sa.select(unlocated.c.capture_id, teasers.c.article_id).join_from(unlocated, teasers)
    with store.reading() as connection:
        return set(map(tuple, connection.execute(query.where(unlocated.c.capture_id.in_(capture_ids)))))


def sightings_of(store: BaseStore, article_ids: Sequence[int], since: datetime | None = None) -> list[Sighting]:
    """All placements of these articles, in no order."""
    own_teasers = sa.select(teasers.c.id).where(teasers.c.article_id.in_(article_ids))
    query = sa.select(placements.c.teaser_id, *_PLACE).where(placements.c.teaser_id.in_(own_teasers))
    if since:
        # The lowest id of the period lets the index skip a long life's earlier placements.
        is_recent = captures.c.captured_at >= since
        own_sites = sa.select(articles.c.site_id).where(articles.c.id.in_(article_ids))
        lowest = sa.select(sa.func.min(captures.c.id)).where(captures.c.site_id.in_(own_sites), is_recent)
        query = query.join(captures).where(
            is_recent, placements.c.capture_id >= lowest.correlate(None).scalar_subquery()
        )
    return _sightings(store, query)


def captures_without_box(store: BaseStore, article_ids: Sequence[int]) -> dict[int, set[int]]:
    """For each of these articles, the ids of the captures that linked it but had no sure box."""
    query = sa.select(teasers.c.article_id, unlocated.c.capture_id).join_from(teasers, unlocated)
    found: dict[int, set[int]] = {article_id: set() for article_id in article_ids}
    with store.reading() as connection:
        for article_id, capture_id in connection.execute(query.where(teasers.c.article_id.in_(article_ids))):
            found[article_id].add(capture_id)
    return found


def teasers_on(*capture_ids: int) -> sa.CompoundSelect[Any]:
    """A query for the ids of these captures' teasers, with a box or without."""
    tables = placements, unlocated
    return sa.union(*(sa.select(table.c.teaser_id).where(table.c.capture_id.in_(capture_ids)) for table in tables))


def tile_digests(store: BaseStore, capture_id: int) -> list[str]:
    """The capture's screenshot from the top down, for `store.screenshots`. Empty once retention has dropped it."""
    with store.reading() as connection:
        query = sa.select(tiles.c.digest).where(tiles.c.capture_id == capture_id).order_by(tiles.c.number)
        return list(connection.scalars(query))


def within(
    column: sa.ColumnElement[datetime], since: datetime | None, until: datetime | None
) -> list[sa.ColumnElement[bool]]:
    return [*([column >= since] if since else []), *([column <= until] if until else [])]


def _captures(store: BaseStore, query: sa.Select[Any]) -> list[StoredCapture]:
    with store.reading() as connection:
        return list(map(StoredCapture._make, connection.execute(query).all()))


def _sightings(store: BaseStore, places: sa.Select[Any]) -> list[Sighting]:
    """Joining here, and not in SQL, reads each teaser's text once instead of once for each capture."""
    wordings = {}
    with store.reading() as connection:
        rows = connection.execute(places).all()
        for batch in batches({row[0] for row in rows}):
            query = sa.select(teasers.c.id, *_WORDING).where(teasers.c.id.in_(batch))
            wordings.update({row[0]: row[1:] for row in connection.execute(query).all()})
    return [Sighting._make(row[1:] + wordings[row[0]]) for row in rows]
