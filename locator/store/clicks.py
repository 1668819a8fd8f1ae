"""The tables of clicks, and the queries on them. They hold nothing about a reader, and no URL in the clear."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from locator.store.news import identity
from locator.store.schema import Id, aliases, captures, metadata, owner, placements, sites, teasers

CLICKS_LOCK = 0x10CA7F0

# What was clicked, by the hashed names of `store.news.identity`. Its article is looked up when it is read, so it makes
# no difference whether the click or the capture was stored first.
links = sa.Table(
    "click_links",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id"),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False, index=True),
    sa.Column("story", sa.Text, index=True),
    sa.UniqueConstraint("site_id", "address"),
)

# One link's clicks in one hour, as one source counted them. Packing the hour keeps a busy day to a few thousand rows.
clicks = sa.Table(
    "clicks",
    metadata,
    owner("site_id", "sites.id", primary_key=True),
    sa.Column("hour", sa.BigInteger, primary_key=True),  # its start, in seconds since 1970
    owner("link_id", "click_links.id", primary_key=True, index=True),
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("span", sa.Integer, primary_key=True),  # the seconds that each count covers
    sa.Column("total", sa.BigInteger, nullable=False),
    sa.Column("counts", sa.LargeBinary, nullable=False),  # `clicks.batch.COUNT` records
)


class HourRow(NamedTuple):
    """A row of `clicks`."""

    site_id: int
    hour: int
    link_id: int
    source: str
    span: int
    total: int
    counts: bytes


def link_ids(connection: sa.Connection, site_id: int, names: Iterable[list[str]]) -> dict[str, int]:
    """For links with these `identity.names_of`, the ids by the name of the address. New links are stored."""
    wanted = {each[0]: each for each in names}
    ids: dict[str, int] = {}
    for some in identity.batches(wanted):
        query = sa.select(links.c.address, links.c.id).where(links.c.site_id == site_id, links.c.address.in_(some))
        ids.update(connection.execute(query).all())
    missing = [
        {"site_id": site_id, "address": address, "key": key, "story": story[0] if story else None}
        for address, key, *story in wanted.values()
        if address not in ids
    ]
    if missing:
        ids.update(connection.execute(sa.insert(links).returning(links.c.address, links.c.id), missing).all())
    return ids


def names_of_links(connection: sa.Connection, ids: Iterable[int]) -> dict[int, list[str]]:
    """The hashed names of each of these links, its address first."""
    query = sa.select(*links.c["id", "address", "key", "story"])
    rows = (row for some in identity.batches(ids) for row in connection.execute(query.where(links.c.id.in_(some))))
    return {link_id: list(filter(None, names)) for link_id, *names in rows}


def links_to(connection: sa.Connection, article: identity.StoredArticle) -> list[int]:
    """The links that share a name with an article. The site is checked here, so that SQL uses the other indexes."""
    names = sa.select(aliases.c.name).where(aliases.c.article_id == article.id)
    query = sa.select(links.c.id, links.c.site_id).where(links.c.key.in_(names) | links.c.story.in_(names))
    return [link_id for link_id, site_id in connection.execute(query) if site_id == article.site_id]


def holders_of(connection: sa.Connection, site_id: int, address: str) -> list[tuple[int, int]]:
    """For each teaser with this hashed address, the second at which it was first seen and its article. Oldest first."""
    first_seen = sa.func.min(sa.type_coerce(captures.c.captured_at, sa.BigInteger))
    bearers = sa.select(aliases.c.article_id).filter_by(name=address)
    query = sa.select(first_seen, teasers.c.article_id, teasers.c.url).join_from(teasers, placements).join(captures)
    query = query.where(captures.c.site_id == site_id, teasers.c.article_id.in_(bearers))
    rows = connection.execute(query.group_by(teasers.c.id).order_by(first_seen))
    return [(at, article_id) for at, article_id, url in rows if url and identity.filing_names(url)[0] == address]


def placement_numbers(connection: sa.Connection, capture_ids: Collection[int]) -> Sequence[Sequence[float]]:
    """Each placement's article, capture, rank, prominence, x, y, font size and fold, in the order of `sightings`."""
    column = placements.c
    numbers = *column["capture_id", "rank", "prominence", "x", "y"], sa.func.coalesce(column.font_size, 0)
    query = sa.select(teasers.c.article_id, *numbers, sa.cast(column.above_fold, sa.Integer))
    query = query.join_from(placements, teasers).where(column.capture_id.in_(capture_ids))
    return connection.execute(query.order_by(column.capture_id, column.standing)).all()


def rows_between(connection: sa.Connection, site_ids: Sequence[int], first: int, last: int) -> list[HourRow]:
    """Those whose hours start from `first` to `last`."""
    return _rows(connection, clicks.c.site_id.in_(site_ids), clicks.c.hour.between(first, last))


def rows_of_links(connection: sa.Connection, ids: Sequence[int], since: int) -> list[HourRow]:
    return _rows(connection, clicks.c.link_id.in_(ids), clicks.c.hour >= since)


def rows_of_last_hour(connection: sa.Connection, site_id: int, spans: Collection[int]) -> list[HourRow]:
    """Of the last hour that has counts with one of these spans."""
    chosen = clicks.c.site_id == site_id, clicks.c.span.in_(spans)
    last_hour = sa.select(clicks.c.hour).where(*chosen).order_by(clicks.c.hour.desc()).limit(1).scalar_subquery()
    return _rows(connection, *chosen, clicks.c.hour == last_hour)


def rows_of_keys(connection: sa.Connection, site_id: int, hour: int, keys: Iterable[str]) -> list[tuple[str, HourRow]]:
    """One hour's rows for links with these hashed keys, each with its key, on all devices of the site's homepage."""
    homepage = sa.select(sites.c.key).where(sites.c.id == site_id).scalar_subquery()
    layouts = sa.select(sites.c.id).where(sites.c.key == homepage)
    query = sa.select(links.c.key, clicks).join_from(clicks, links)
    query = query.where(clicks.c.site_id.in_(layouts), clicks.c.hour == hour)
    rows = (row for some in identity.batches(keys) for row in connection.execute(query.where(links.c.key.in_(some))))
    return [(key, HourRow(*row)) for key, *row in rows]


def replace_rows(connection: sa.Connection, old: Sequence[HourRow], new: Sequence[HourRow]) -> None:
    if old:
        same_key = [column == sa.bindparam(column.name) for column in clicks.primary_key]
        connection.execute(sa.delete(clicks).where(*same_key), [row._asdict() for row in old])
    if new:
        connection.execute(sa.insert(clicks), [row._asdict() for row in new])


def delete_imported(connection: sa.Connection, site_ids: Sequence[int], first: int, last: int) -> int:
    """Delete the rows whose hours start from `first` to `last`, but not live ones. Returns the number of clicks."""
    chosen = clicks.c.site_id.in_(site_ids), clicks.c.source != "live", clicks.c.hour.between(first, last)
    return sum(connection.scalars(sa.delete(clicks).where(*chosen).returning(clicks.c.total)))


def _rows(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[HourRow]:
    return list(map(HourRow._make, connection.execute(sa.select(clicks).where(*conditions)).all()))
