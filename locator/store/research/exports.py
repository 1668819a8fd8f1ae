"""Reading the rows of the exports. Placements come as Arrow arrays, since there are millions."""

import json
from collections import defaultdict
from collections.abc import Collection, Generator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import sqlalchemy as sa
from pyarrow import compute

from locator.model.geometry import Box
from locator.store.base import BaseStore
from locator.store.news.identity import batches
from locator.store.pages.captures import CAPTURES, StoredCapture, within
from locator.store.schema import captures, placements, teasers, tiles

CAPTURES_PER_BATCH = 100


class PlacementBatch(NamedTuple):
    """The placements of some captures of one site, in no order, and the rows that they refer to."""

    captures: list[StoredCapture]  # oldest first
    as_json: dict[str, str]  # each column of the placements, as one array
    teasers: dict[str, Sequence[Any]]

    def placements(self) -> dict[str, pa.Array]:
        """This takes half as long as reading them, so it is left for another thread."""
        return {name: _array(text, placements.c[name].type) for name, text in self.as_json.items()}


class PlacedTeaser(NamedTuple):
    article_id: int
    rank: int
    box: Box


def placement_batches(
    store: BaseStore, site_ids: Sequence[int], since: datetime | None, until: datetime | None
) -> Generator[PlacementBatch]:
    """By site and time, of the store as it was when the first was read."""
    at = captures.c.captured_at
    with store.reading() as connection:
        for site_id in site_ids:
            query = CAPTURES.where(captures.c.site_id == site_id, *within(at, None, until))
            query = query.order_by(at).limit(CAPTURES_PER_BATCH)
            rows = connection.execute(query.where(*within(at, since, None))).all()
            while rows:
                placed = _placements_of(connection, [row.id for row in rows])
                if placed["teaser_id"] not in (None, "[]"):
                    shown = _teasers(connection, _array(placed["teaser_id"], sa.Integer()).unique().to_pylist())
                    yield PlacementBatch(list(map(StoredCapture._make, rows)), placed, shown)
                rows = connection.execute(query.where(at > rows[-1].captured_at)).all()


def _placements_of(connection: sa.Connection, capture_ids: Sequence[int]) -> dict[str, str]:
    """Each column travels as one JSON array, in less than half the time that the driver takes to make rows."""
    values = [sa.cast(each, sa.Integer) if isinstance(each.type, sa.Boolean) else each for each in placements.c]
    arrays: list[sa.ColumnElement[str]]
    if connection.dialect.name == "sqlite":
        arrays = [sa.func.json_group_array(each) for each in values]
    else:
        arrays = [sa.cast(sa.func.array_to_json(sa.func.array_agg(each)), sa.Text) for each in values]
    texts = connection.execute(sa.select(*arrays).where(placements.c.capture_id.in_(capture_ids))).one()
    return dict(zip(placements.c.keys(), texts, strict=True))


def _array(text: str, kind: sa.types.TypeEngine[Any]) -> pa.Array:
    """The values of a JSON array. NumPy and Arrow read numbers far faster than Python does."""
    if isinstance(kind, sa.Text):
        return pa.array(json.loads(text), "string")
    if not isinstance(kind, sa.Double) and "null" not in text:
        return pa.array(np.fromstring(text[1:-1], np.int64, sep=","))
    cells = compute.split_pattern(pa.array([text[1:-1]]), ",").flatten()
    if "null" in text:
        cells = compute.if_else(compute.equal(cells, "null"), None, cells)
    return cells.cast("double" if isinstance(kind, sa.Double) else "int64")


def _teasers(connection: sa.Connection, teaser_ids: Sequence[int]) -> dict[str, Sequence[Any]]:
    query = sa.select(*(each for each in teasers.c if each.name not in ("words", "first_seen")))  # these cost the most
    rows = [row for some in batches(teaser_ids) for row in connection.execute(query.where(teasers.c.id.in_(some)))]
    return dict(zip(query.selected_columns.keys(), zip(*rows, strict=True), strict=True))


def articles_between(store: BaseStore, site_id: int, since: datetime | None, until: datetime | None) -> list[int]:
    """The ids of the articles that a site showed in a period, by their first teasers. Ids tell the order of import."""
    query = sa.select(teasers.c.article_id).filter_by(site_id=site_id).order_by(*teasers.c["first_seen", "key"])
    if since or until:
        shown = sa.select(placements.c.teaser_id).join(captures).filter_by(site_id=site_id)
        query = query.where(teasers.c.id.in_(shown.where(*within(captures.c.captured_at, since, until))))
    with store.reading() as connection:
        return list(dict.fromkeys(connection.scalars(query)))


def reworded_articles(store: BaseStore, site_id: int) -> set[int]:
    """The ids of a site's articles that have had more than one headline."""
    query = sa.select(teasers.c.article_id).where(teasers.c.site_id == site_id, teasers.c.headline != "")
    query = query.group_by(teasers.c.article_id).having(sa.func.count(teasers.c.headline.distinct()) > 1)
    with store.reading() as connection:
        return set(connection.scalars(query))


def first_placements(
    store: BaseStore, site_id: int, since: datetime | None, until: datetime | None
) -> dict[int, list[PlacedTeaser]]:
    """By a capture's id, oldest first: the teasers that no earlier screenshot of the period shows."""
    at, has_screenshot = captures.c.captured_at, sa.exists().where(tiles.c.capture_id == captures.c.id)
    first = sa.select(placements.c.teaser_id, sa.func.min(at).label("at")).join(captures).filter_by(site_id=site_id)
    firsts = first.where(*within(at, since, until), has_screenshot).group_by(placements.c.teaser_id).subquery()
    query = sa.select(captures.c.id, teasers.c.article_id, *placements.c["rank", *Box._fields]).select_from(firsts)
    query = query.join(captures, (captures.c.site_id == site_id) & (at == firsts.c.at))
    query = query.join(placements).join(teasers).where(placements.c.teaser_id == firsts.c.teaser_id)
    query = query.where(placements.c.width > 0, placements.c.height > 0).order_by(at, placements.c.rank)
    found = defaultdict(list)
    with store.reading() as connection:
        for capture_id, article_id, rank, *box in connection.execute(query):
            found[capture_id].append(PlacedTeaser(article_id, rank, Box(*box)))
    return dict(found)


def count_articles(store: BaseStore, site_ids: Collection[int], since: datetime, until: datetime) -> int:
    """How many articles these sites showed in a period."""
    shown = sa.select(placements.c.teaser_id).join(captures)
    shown = shown.where(captures.c.site_id.in_(site_ids), *within(captures.c.captured_at, since, until))
    query = sa.select(sa.func.count(teasers.c.article_id.distinct())).where(teasers.c.id.in_(shown))
    with store.reading() as connection:
        return connection.scalar(query) or 0
