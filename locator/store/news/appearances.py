"""Reading what several sites showed in a period, and when they were captured."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.news.identity import batches
from locator.store.news.search import TeaserIds, placed
from locator.store.news.sketches import DAY_OF_TEASER, TeaserText
from locator.store.pages.captures import Failure, within
from locator.store.schema import captures, failures, placements, sites, teasers

UNPLACED = 1_000_000  # is added to a standing on a page without layout, which tells no prominence
_AT, _IS_SOUND = captures.c.captured_at, captures.c.partial.is_(None)


class ShownTeaser(NamedTuple):
    """A teaser, with its placements of a period summed up."""

    text: TeaserText
    article_id: int
    fingerprint: int | None
    words: str  # see `indexed_words`
    first_seen: datetime
    last_seen: datetime
    standing: int  # its best
    above_fold: int  # 1 if ever
    share: float  # summed over the captures that are not partial


class CaptureTime(NamedTuple):
    site_id: int
    captured_at: datetime
    is_partial: bool
    is_cut: bool


def shown_teasers(
    store: BaseStore, site_ids: Collection[int], since: datetime, until: datetime, among: TeaserIds | None = None
) -> list[ShownTeaser]:
    """All, or those `among` some."""
    # Given a plain join, SQLite reads every placement of the period, however few teasers are wanted.
    capture_id = placements.c.capture_id if among is None else placements.c.capture_id + 0
    summed = (
        sa.select(
            placements.c.teaser_id,
            sa.func.min(_AT),
            sa.func.max(_AT),
            sa.func.min(placements.c.standing + sa.case((captures.c.has_layout, 0), else_=UNPLACED)),
            sa.func.max(sa.cast(placements.c.above_fold, sa.Integer)),
            sa.func.sum(sa.case((_IS_SOUND, placements.c.share), else_=0)),
        )
        .join_from(placements, captures, captures.c.id == capture_id)
        .where(_in_period(site_ids, since, until), *([] if among is None else [placed(among)]))
        .group_by(placements.c.teaser_id)
        .subquery()
    )
    text = *teasers.c[TeaserText._fields[:-1]], DAY_OF_TEASER
    query = sa.select(*text, *teasers.c["article_id", "fingerprint", "words"], *list(summed.c)[1:])
    with store.reading() as connection:
        rows = connection.execute(query.join_from(summed, teasers, teasers.c.id == summed.c.teaser_id)).all()
    return [ShownTeaser(TeaserText._make(row[: len(text)]), *row[len(text) :]) for row in rows]


def arrivals(store: BaseStore, article_ids: Collection[int]) -> dict[int, tuple[datetime, datetime | None]]:
    """When each article was first seen, ever, and when its site was last captured whole before that."""
    first = (
        sa.select(teasers.c.article_id, teasers.c.site_id, sa.func.min(teasers.c.first_seen).label("at"))
        .where(teasers.c.article_id.in_(sa.bindparam("ids", expanding=True)))
        .group_by(teasers.c.article_id, teasers.c.site_id)
        .subquery()
    )
    before = sa.select(_AT).where(captures.c.site_id == first.c.site_id, first.c.at > _AT, _IS_SOUND, ~captures.c.cut)
    query = sa.select(first.c.article_id, first.c.at, before.order_by(_AT.desc()).limit(1).scalar_subquery())
    with store.reading() as connection:
        rows = (row for batch in batches(article_ids) for row in connection.execute(query, {"ids": batch}).all())
        return {article_id: (at, missing_at) for article_id, at, missing_at in rows}


def capture_times(store: BaseStore, site_ids: Collection[int], since: datetime, until: datetime) -> list[CaptureTime]:
    """Oldest first."""
    query = sa.select(captures.c.site_id, _AT, ~_IS_SOUND, captures.c.cut).order_by(_AT, captures.c.site_id)
    query = query.where(_in_period(site_ids, since, until))
    with store.reading() as connection:
        return list(map(CaptureTime._make, connection.execute(query).all()))


def first_and_last_capture(
    store: BaseStore, site_ids: Collection[int], since: datetime | None, until: datetime | None
) -> tuple[datetime | None, datetime | None]:
    """Their times, within the period."""
    # Asked site by site, each end is one step in the index.
    of_a_site = sa.select(_AT).where(captures.c.site_id == sites.c.id, *within(_AT, since, until)).limit(1)
    first, last = of_a_site.order_by(_AT).scalar_subquery(), of_a_site.order_by(_AT.desc()).scalar_subquery()
    query = sa.select(sa.func.min(first), sa.func.max(last)).where(sites.c.id.in_(site_ids))
    with store.reading() as connection:
        start, end = connection.execute(query).one()
    return start, end


def interruptions(
    store: BaseStore, site_ids: Collection[int], since: datetime, until: datetime
) -> dict[int, list[Failure]]:
    """For each site's id, the captures that failed or were partial."""
    failed = sa.select(*failures.c["site_id", "failed_at", "cause"])
    failed = failed.where(failures.c.site_id.in_(site_ids), *within(failures.c.failed_at, since, until))
    # Reading all captures for the few partial ones is faster than going through the index of sites and times.
    partial = sa.select(*captures.c["site_id", "captured_at", "partial"]).where(~_IS_SOUND)
    found: dict[int, list[Failure]] = {site_id: [] for site_id in site_ids}
    with store.reading() as connection:
        for site_id, moment, cause in connection.execute(sa.union_all(failed, partial)):
            if site_id in found and since <= moment <= until:
                found[site_id].append(Failure(moment, cause))
    return found


def _in_period(site_ids: Collection[int], since: datetime, until: datetime) -> sa.ColumnElement[bool]:
    return sa.and_(captures.c.site_id.in_(site_ids), *within(_AT, since, until))
