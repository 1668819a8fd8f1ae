"""Reading captures, and what stood on them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.model.geometry import Box
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.identity import batches
from locator.store.schema import articles, captures, failures, placements, teasers, tiles, unlocated
from locator.store.tracking.schedule import CLOCK_SLACK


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
    has_layout: bool  # False: it was read from its markup alone, and has no boxes, no lead and no screenshot
    corrected: bool  # the user's corrections have changed it
    settings: str | None  # a digest of the settings that it was taken with, where they are known
    verdict: str | None  # as JSON. None if it has no survey, and so keeps the verdict that it came with
    was_live: bool  # the tracker made it; it was not imported
    has_link_list: bool  # it was read from a screenshot and the list of the page's links

    def to_dict(self) -> dict[str, Any]:
        shown = {name: value for name, value in self._asdict().items() if name not in ("settings", "verdict")}
        return shown | {"captured_at": timestamp(self.captured_at)}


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
    corrected: bool  # the user made it news or the lead, took the lead from it, or gave its headline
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
    block: str | None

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
        position = {
            "above_fold": self.above_fold,
            "lead": self.lead,
            "prominence": self.prominence,
            "share": self.share,
            "box": {"x": self.x, "y": self.y, "width": self.width, "height": self.height},
        }
        return {
            "url": self.url,
            "headline": self.headline,
            "kicker": self.kicker,
            "summary": self.summary,
            "picture": self.picture,
            "kind": self.kind,
            "external": self.external,
            "rank": self.rank,
            "place": self.place,
            "region": self.region,
            "corrected": self.corrected,
            **(position if self.width else dict.fromkeys(position)),
        }


_SOUND = captures.c.partial.is_(None)
_LINKED = sa.select(placements.c.standing).join(teasers).where(teasers.c.url.is_not(None))
_HAS_LINKS = _LINKED.where(placements.c.capture_id == captures.c.id).correlate(captures).exists()
CAPTURES = sa.select(
    *captures.c[StoredCapture._fields[:-2]],
    captures.c.slot.is_not(None),
    sa.case((captures.c.from_pixels, _HAS_LINKS), else_=sa.false()),
)
_PLACE = [placements.c[name] for name in Sighting._fields if name in placements.c]
_WORDING = [teasers.c[name] for name in Sighting._fields if name in teasers.c]
SIGHTINGS = sa.select(*_PLACE, *_WORDING).join_from(placements, teasers)


def is_misdated() -> sa.ColumnElement[bool]:
    """A live capture that lies in the future: the clock was wrong. Questions pass over it until it is re-dated."""
    return captures.c.slot.is_not(None) & (captures.c.captured_at > times.now() + CLOCK_SLACK)


def get_capture(store: BaseStore, capture_id: int) -> StoredCapture | None:
    with store.reading() as connection:
        return capture_with_id(connection, capture_id)


def capture_with_id(connection: sa.Connection, capture_id: int) -> StoredCapture | None:
    row = connection.execute(CAPTURES.where(captures.c.id == capture_id)).first()
    return StoredCapture._make(row) if row else None


def capture_of_second(connection: sa.Connection, site_id: int, at: datetime) -> StoredCapture | None:
    row = connection.execute(CAPTURES.where(captures.c.site_id == site_id, captures.c.captured_at == at)).first()
    return StoredCapture._make(row) if row else None


def captures_between(
    store: BaseStore,
    site_id: int,
    since: datetime | None = None,
    until: datetime | None = None,
    *,
    with_misdated: bool = False,
) -> list[StoredCapture]:
    """Oldest first; both ends count."""
    query = CAPTURES.where(captures.c.site_id == site_id, *within(captures.c.captured_at, since, until))
    return _captures(store, query.order_by(captures.c.captured_at), with_misdated=with_misdated)


def captures_before(
    store: BaseStore, site_id: int, moment: datetime | None = None, count: int = 1, *, skip_partial: bool = False
) -> list[StoredCapture]:
    """The last `count` captures before `moment`, or of all, oldest first."""
    return _captures(store, _beside(site_id, moment, count, later=False, skip_partial=skip_partial))[::-1]


def captures_after(
    store: BaseStore, site_id: int, moment: datetime | None = None, count: int = 1, *, skip_partial: bool = False
) -> list[StoredCapture]:
    """The first `count` captures after `moment`, or of all, oldest first."""
    return _captures(store, _beside(site_id, moment, count, later=True, skip_partial=skip_partial))


def beside(
    connection: sa.Connection, site_id: int, moment: datetime, count: int, *, later: bool, skip_partial: bool = False
) -> list[StoredCapture]:
    """Up to `count` captures after or before `moment`, the nearest first. Misdated ones count too."""
    query = _beside(site_id, moment, count, later=later, skip_partial=skip_partial)
    return list(map(StoredCapture._make, connection.execute(query)))


def during(connection: sa.Connection, site_id: int, start: datetime, end: datetime) -> list[StoredCapture]:
    """The captures from `start` up to, but without, `end`. Misdated ones count too."""
    at = captures.c.captured_at
    query = CAPTURES.where(captures.c.site_id == site_id, at >= start, at < end)
    return list(map(StoredCapture._make, connection.execute(query)))


def next_screenshot(connection: sa.Connection, site_id: int, moment: datetime, *, later: bool) -> StoredCapture | None:
    """The nearest capture after or before `moment` that was read from pixels."""
    query = _beside(site_id, moment, 1, later=later, skip_partial=False).where(captures.c.from_pixels)
    row = connection.execute(query).first()
    return StoredCapture._make(row) if row else None


def whole_capture(store: BaseStore, near: StoredCapture, *, later: bool) -> StoredCapture | None:
    """The nearest capture after or before this one that is neither cut short nor partial."""
    query = _beside(near.site_id, near.captured_at, 1, later=later, skip_partial=True)
    return next(iter(_captures(store, query.where(~captures.c.cut))), None)


def _beside(site_id: int, moment: datetime | None, count: int, *, later: bool, skip_partial: bool) -> sa.Select[Any]:
    at = captures.c.captured_at
    query = CAPTURES.where(captures.c.site_id == site_id).order_by(at if later else at.desc()).limit(count)
    if moment:
        query = query.where(at > moment if later else at < moment)
    return query.where(_SOUND) if skip_partial else query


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


def top_articles(store: BaseStore, capture_ids: Sequence[int], places: int) -> dict[int, tuple[int, ...]]:
    """For each of these captures, the articles in its first places."""
    query = sa.select(placements.c.capture_id, teasers.c.article_id).join_from(placements, teasers)
    query = query.where(placements.c.standing <= places).order_by(placements.c.capture_id, placements.c.standing)
    found: dict[int, tuple[int, ...]] = dict.fromkeys(capture_ids, ())
    with store.reading() as connection:
        for batch in batches(capture_ids):
            for capture_id, article_id in connection.execute(query.where(placements.c.capture_id.in_(batch))):
                found[capture_id] += (article_id,)
    return found


def last_shown(store: BaseStore, capture_ids: Sequence[int]) -> list[tuple[int, str, datetime]]:
    """Each article and URL that these captures show, with the time of the last that does."""
    query = sa.select(teasers.c.article_id, teasers.c.url, sa.func.max(captures.c.captured_at))
    query = query.join_from(captures, placements).join(teasers).group_by(teasers.c.article_id, teasers.c.url)
    with store.reading() as connection:
        rows = connection.execute(query.where(captures.c.id.in_(capture_ids), teasers.c.url.is_not(None)))
        return [(article_id, url, at) for article_id, url, at in rows]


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


def _captures(store: BaseStore, query: sa.Select[Any], *, with_misdated: bool = False) -> list[StoredCapture]:
    with store.reading() as connection:
        rows = connection.execute(query if with_misdated else query.where(~is_misdated())).all()
    return list(map(StoredCapture._make, rows))


def _sightings(store: BaseStore, places: sa.Select[Any]) -> list[Sighting]:
    """Joining here, and not in SQL, reads each teaser's text once instead of once for each capture."""
    wordings = {}
    with store.reading() as connection:
        rows = connection.execute(places).all()
        for batch in batches({row[0] for row in rows}):
            query = sa.select(teasers.c.id, *_WORDING).where(teasers.c.id.in_(batch))
            wordings.update({row[0]: row[1:] for row in connection.execute(query).all()})
    return [Sighting._make(row[1:] + wordings[row[0]]) for row in rows]
