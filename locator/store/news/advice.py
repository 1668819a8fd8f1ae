"""What advice rests on, and which of it alerts have told."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.schema import captures, placements, sent_advice, teasers


def top_articles(
    store: BaseStore, site_id: int, since: datetime, until: datetime, places: int, most: int
) -> dict[datetime, list[int]]:
    """The articles in the first `places`, the lead first, of the period's latest `most` captures that have a lead.

    The oldest capture comes first.
    """
    at = captures.c.captured_at
    latest = sa.select(captures.c.id, at).where(captures.c.site_id == site_id, at.between(since, until))
    chosen = latest.order_by(at.desc()).limit(most).subquery()
    query = sa.select(chosen.c.captured_at, placements.c.standing, teasers.c.article_id).select_from(
        chosen.join(placements, placements.c.capture_id == chosen.c.id).join(teasers)
    )
    query = query.where(placements.c.standing <= places).order_by(chosen.c.captured_at, placements.c.standing)
    tops: dict[datetime, list[int]] = {}
    with store.reading() as connection:
        for moment, standing, article_id in connection.execute(query).all():
            if standing == 1 or moment in tops:
                tops.setdefault(moment, []).append(article_id)
    return tops


def mark_as_sent(store: BaseStore, site_id: int, kind: str, article_ids: Collection[int]) -> bool:
    """Note that a site's desk is told this of these articles. Returns False if it was told so of any of them before."""
    known = sa.select(sent_advice.c.article_id).filter_by(site_id=site_id, kind=kind)
    with store.writing() as connection:
        told = set(connection.scalars(known.where(sent_advice.c.article_id.in_(article_ids))))
        if rows := [{"site_id": site_id, "kind": kind, "article_id": each} for each in set(article_ids) - told]:
            connection.execute(sa.insert(sent_advice), rows)
    return not told
