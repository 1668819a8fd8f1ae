"""Reading each capture's lead."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.schema import captures, placements, teasers


class CapturedLead(NamedTuple):
    site_id: int
    capture_id: int
    captured_at: datetime
    article_id: int
    headline: str
    url: str | None


def captured_leads(store: BaseStore, site_ids: Collection[int], since: datetime, until: datetime) -> list[CapturedLead]:
    """By site and time."""
    query = (
        sa.select(*captures.c["site_id", "id", "captured_at"], *teasers.c["article_id", "headline", "url"])
        .join_from(placements, captures)
        .join(teasers, teasers.c.id == placements.c.teaser_id)
        .where(placements.c.standing == 1, captures.c.site_id.in_(site_ids))
        .where(captures.c.captured_at.between(since, until))
        .order_by(captures.c.site_id, captures.c.captured_at)
    )
    with store.reading() as connection:
        return list(map(CapturedLead._make, connection.execute(query)))
