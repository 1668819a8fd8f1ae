"""One row for each teaser in each capture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from locator.history.export import Row
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.captures import within
from locator.store.schema import captures, placements, teasers
from locator.store.sites import Site

COLUMNS = {
    "captured_at": "time",
    "site": "string",
    "device": "string",
    "url": "string",
    "rank": "int32",
    "x": "int32",
    "y": "int32",
    "width": "int32",
    "height": "int32",
    "above_fold": "bool",
    "headline": "string",
    "lead": "bool",
    "prominence": "double",
    "article_id": "int64",
    "picture": "string",
    "region": "string",
    "font_size": "double",
    "score": "double",
    "method": "string",
    "capture_id": "int64",
    "page_width": "int32",
    "page_height": "int32",
    "fold": "int32",
    "page_cut": "bool",
    "page_partial": "string",
    "source": "string",
    "rules": "int32",
    "share": "double",
    "kicker": "string",
    "summary": "string",
    "kind": "string",
    "external": "bool",
    "card_x": "int32",
    "card_y": "int32",
    "card_width": "int32",
    "card_height": "int32",
}
CAPTURES_PER_BATCH = 50

# The capture's own columns stand between these two parts.
_FIRST_PART = (
    teasers.c.url,
    *placements.c["rank", "x", "y", "width", "height", "above_fold"],
    teasers.c.headline,
    placements.c.standing == 1,
    placements.c.prominence,
    *teasers.c["article_id", "picture"],
    *placements.c["region", "font_size", "score", "method", "capture_id"],
)
_LAST_PART = (
    placements.c.share,
    *teasers.c["kicker", "summary", "kind", "external"],
    *placements.c["card_x", "card_y", "card_width", "card_height"],
)
_PLACEMENTS = (
    sa.select(*_FIRST_PART, *_LAST_PART)
    .join_from(placements, teasers)
    .order_by(placements.c.capture_id, placements.c.rank)
)


def rows(
    store: BaseStore, sites: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Iterator[list[Row]]:
    """Batches of rows, by site, time and rank, of the store as it was when the export began."""
    at = captures.c.captured_at
    with store.reading() as connection:
        for site in sites:
            query = sa.select(captures).where(captures.c.site_id == site.id, *within(at, None, until))
            query = query.order_by(at).limit(CAPTURES_PER_BATCH)
            batch = connection.execute(query.where(*within(at, since, None))).all()
            while batch:
                yield _rows_of(connection, site, batch)
                batch = connection.execute(query.where(at > batch[-1].captured_at)).all()


def _rows_of(connection: sa.Connection, site: Site, batch: Sequence[sa.Row[Any]]) -> list[Row]:
    """The rows of these captures."""
    split = len(_FIRST_PART)
    placed: dict[int, list[Any]] = {capture.id: [] for capture in batch}
    for row in connection.execute(_PLACEMENTS.where(placements.c.capture_id.in_(placed))).all():
        placed[row[split - 1]].append(row)  # the first part ends with the capture's id
    found: list[Row] = []
    for capture in batch:
        start = timestamp(capture.captured_at), site.url, site.device
        page = capture.width, capture.height, capture.fold, capture.cut, capture.partial, capture.source, capture.rules
        found += [start + row[:split] + page + row[split:] for row in placed[capture.id]]
    return found
