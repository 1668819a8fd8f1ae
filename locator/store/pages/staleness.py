"""Which captures must be derived again, because a correction was made or undone."""

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.news import articles, identity
from locator.store.pages.captures import CAPTURES, StoredCapture
from locator.store.pages.corrections import Correction
from locator.store.pages.traces import as_numbers, link_numbers
from locator.store.pages.writing import update_captures
from locator.store.schema import captures, placements, teasers, traces

SAME_TYPE = 1.2  # a little more than `derive.corrections.corrected` allows


def mark_affected(connection: sa.Connection, correction: Correction) -> None:
    """Mark the captures that a new correction may change, and a few more."""
    if correction.parts or correction.article_ids:
        return  # it changes no capture's teasers
    if correction.kind == "news":
        mark_corrected(connection, correction.site_id)  # an earlier correction may have taken it out
        affected = _linking(connection, correction.site_id, correction.url or "")
    elif correction.lead:
        affected = _led_like(connection, correction)
    else:
        affected = articles.captures_showing(connection, _teasers_named(connection, correction))
    update_captures(connection, affected, stale=True)


def mark_corrected(connection: sa.Connection, site_id: int) -> None:
    """Mark the captures that any correction has changed."""
    connection.execute(sa.update(captures).filter_by(site_id=site_id, corrected=True).values(stale=True))


def count_by_site(store: BaseStore) -> dict[int, int]:
    """How many captures are marked."""
    query = sa.select(captures.c.site_id, sa.func.count()).where(captures.c.stale).group_by(captures.c.site_id)
    with store.reading() as connection:
        return dict(connection.execute(query).all())


def take_latest(connection: sa.Connection, site_id: int, count: int) -> list[StoredCapture]:
    """The latest marked captures, oldest first. Their marks are taken off."""
    query = CAPTURES.where(captures.c.site_id == site_id, captures.c.stale).order_by(captures.c.captured_at.desc())
    found = list(map(StoredCapture._make, connection.execute(query.limit(count))))
    update_captures(connection, [each.id for each in found], stale=False)
    return found[::-1]


def _teasers_named(connection: sa.Connection, correction: Correction) -> set[int]:
    own = sa.select(teasers.c.id).filter_by(site_id=correction.site_id)
    if correction.block:
        return set(connection.scalars(own.filter_by(block=correction.block)))
    named = set(connection.scalars(own.with_only_columns(teasers.c.article_id).filter_by(headline=correction.headline)))
    if correction.url:
        filed = articles.filed_under(connection, correction.site_id, identity.filing_names(correction.url))
        named = named.union(*filed.values())
    # A headline that was corrected before is not stored as it was read.
    return {each.id for each in articles.teasers_of_articles(connection, named)} | _corrected(connection, correction)


def _corrected(connection: sa.Connection, correction: Correction) -> set[int]:
    if correction.url:
        return set()
    query = sa.select(placements.c.teaser_id).join(captures).where(captures.c.site_id == correction.site_id)
    return set(connection.scalars(query.where(captures.c.corrected, placements.c.corrected)))


def _linking(connection: sa.Connection, site_id: int, url: str) -> set[int]:
    query = sa.select(traces.c.capture_id, traces.c.links).join(captures).where(captures.c.site_id == site_id)
    rows, wanted = connection.execute(query.where(traces.c.links.is_not(None))), link_numbers(url)
    return {capture_id for capture_id, links in rows if wanted & as_numbers(links)}


def _led_like(connection: sa.Connection, correction: Correction) -> set[int]:
    """The captures whose lead has about the type size of the one that the user replaced."""
    query = sa.select(captures.c.id).where(captures.c.site_id == correction.site_id, captures.c.has_layout)
    if correction.instead_of and (size := correction.instead_of.font_size):
        is_lead = (placements.c.capture_id == captures.c.id) & (placements.c.standing == 1)
        query = query.join(placements, is_lead).where(
            placements.c.font_size.between(size / SAME_TYPE, size * SAME_TYPE)
        )
    return set(connection.scalars(query))
