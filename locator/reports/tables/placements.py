"""One row for each teaser in each capture."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from locator.model.results import timestamp
from locator.reports.export import Batch, Part, part_of
from locator.store.base import BaseStore
from locator.store.captures import within
from locator.store.database import plain_rows
from locator.store.identity import batches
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

_OF_CAPTURE = {  # with their names in the captures table
    "capture_id": "id",
    "page_width": "width",
    "page_height": "height",
    "fold": "fold",
    "page_cut": "cut",
    "page_partial": "partial",
    "source": "source",
    "rules": "rules",
}
_OF_TEASER = ("url", "headline", "article_id", "picture", "kicker", "summary", "kind", "external")
_OF_PLACEMENT = ("teaser_id", "standing", *(name for name in COLUMNS if name in placements.c))


def rows(
    store: BaseStore, sites: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Iterator[Batch]:
    """Batches of rows, by site, time and rank, of the store as it was when the export began."""
    at = captures.c.captured_at
    with store.reading() as connection:
        for site in sites:
            query = sa.select(captures).where(captures.c.site_id == site.id, *within(at, None, until))
            query = query.order_by(at).limit(CAPTURES_PER_BATCH)
            batch = connection.execute(query.where(*within(at, since, None))).all()
            while batch:
                yield _batch_of(connection, site, batch)
                batch = connection.execute(query.where(at > batch[-1].captured_at)).all()


def _batch_of(connection: sa.Connection, site: Site, some: Sequence[sa.Row[Any]]) -> Batch:
    """The rows of these captures. The texts of a capture and of a teaser are read once, however many rows have them."""
    capture_at = {capture.id: at for at, capture in enumerate(some)}
    query = sa.select(*placements.c[_OF_PLACEMENT]).where(placements.c.capture_id.in_(capture_at))
    found = plain_rows(connection, query)
    capture_id, rank = _OF_PLACEMENT.index("capture_id"), _OF_PLACEMENT.index("rank")
    found.sort(key=lambda row: (capture_at[row[capture_id]], row[rank]))
    own = dict(part_of(_OF_PLACEMENT, found).columns)
    own["lead"] = [standing == 1 for standing in own.pop("standing")]
    own["above_fold"] = list(map(bool, own["above_fold"]))
    of_captures = Part(_capture_columns(site, some), list(map(capture_at.__getitem__, own.pop("capture_id"))))
    of_teasers = _teaser_part(connection, own.pop("teaser_id"))
    return Part(own), of_captures, of_teasers


def _capture_columns(site: Site, some: Sequence[sa.Row[Any]]) -> dict[str, list[Any]]:
    return {
        "captured_at": [timestamp(capture.captured_at) for capture in some],
        "site": [site.url] * len(some),
        "device": [site.device] * len(some),
        **{name: [getattr(capture, column) for capture in some] for name, column in _OF_CAPTURE.items()},
    }


def _teaser_part(connection: sa.Connection, teaser_ids: Sequence[int]) -> Part:
    distinct = sorted(set(teaser_ids))
    query = sa.select(*teasers.c[_OF_TEASER]).order_by(teasers.c.id)
    found = [row for some in batches(distinct) for row in connection.execute(query.where(teasers.c.id.in_(some)))]
    position = {teaser_id: at for at, teaser_id in enumerate(distinct)}
    return part_of(_OF_TEASER, found, list(map(position.__getitem__, teaser_ids)))
