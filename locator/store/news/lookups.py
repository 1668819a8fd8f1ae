"""Small questions about one site or one article."""

from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from locator.model.options import DEVICES
from locator.store import schema
from locator.store.base import BaseStore
from locator.store.tracking.sites import Site, all_sites


def layouts_of(store: BaseStore, site: Site) -> list[Site]:
    """The same homepage on each tracked device, `site` among them."""
    return all_sites(store, schema.sites.c.key == site.key)


def one_layout_each(sites: Iterable[Site], preferred: str | None = None) -> list[Site]:
    """Each homepage once: on the `preferred` device if that is among `sites`, else on the largest that is."""
    chosen: dict[str, Site] = {}
    for site in sorted(sites, key=lambda each: (each.device != preferred, list(DEVICES).index(each.device), each.id)):
        chosen.setdefault(site.key, site)
    return list(chosen.values())


def last_headline(store: BaseStore, article_id: int) -> str | None:
    """The wording of an article that came last."""
    column = schema.teasers.c
    query = (
        sa.select(column.headline)
        .where(column.article_id == article_id, column.headline != "")
        .order_by(column.first_seen.desc(), column.id.desc())
    )
    with store.reading() as connection:
        headline: str | None = connection.scalar(query.limit(1))
    return headline


def first_and_last_seen(store: BaseStore, article_id: int) -> tuple[datetime, datetime] | None:
    """The times of the first and the last capture that show an article. None when no capture does."""
    at = schema.captures.c.captured_at
    query = sa.select(sa.func.min(at), sa.func.max(at)).join_from(schema.teasers, schema.placements)
    query = query.join(schema.captures).where(schema.teasers.c.article_id == article_id)
    with store.reading() as connection:
        first, last = connection.execute(query).one()
    return (first, last) if first else None


def screenshot_sources(store: BaseStore, part: str) -> list[tuple[str, str]]:
    """Each site with captures from screenshots whose path holds `part`: its URL, and one such path."""
    captures, sites = schema.captures, schema.sites
    query = sa.select(sites.c.url, sa.func.max(captures.c.source)).join_from(captures, sites).group_by(sites.c.url)
    query = query.where(captures.c.from_pixels, captures.c.source.icontains(part, autoescape=True))
    with store.reading() as connection:
        return [(url, source) for url, source in connection.execute(query)]
