"""Adding a capture to the history. Its rows, its articles and its screenshot appear together or not at all."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from locator.derive import articles
from locator.derive.deriving import derive_articles
from locator.derive.lingering import note_lingering
from locator.errors import InputError
from locator.model.results import Result, timestamp
from locator.store import identity, retention, writing
from locator.store.base import BaseStore
from locator.store.captures import neighbours, teasers_on
from locator.store.database import SCREENSHOTS_LOCK, StoreError
from locator.store.schema import captures, teasers, tiles


def record(
    store: BaseStore,
    site_id: int,
    result: Result,
    *,
    slot: datetime | None = None,
    renamed: Mapping[str, int] | None = None,
    claim: Callable[[sa.Connection], bool] | None = None,
) -> int | None:
    """Store a result and return the capture's id; None when the site already has a capture of that second.

    `slot` is the time at which the capture was due.
    `renamed` holds the URLs to which a known article's former URL now redirects, each with that article's id.
    `claim` runs in the same transaction, and stops the recording by returning False.
    """
    screenshots = store.screenshots
    parts = screenshots.prepare(result.screenshot)
    former_urls = {url: old for url, n in (renamed or {}).items() if (old := identity.latest_url(store, n))}
    observed = writing.observations(result, former_urls)
    try:
        with store.writing() as connection:
            store.lock(connection, SCREENSHOTS_LOCK, shared=True)
            writing.lock_site(connection, site_id)
            same = sa.select(captures.c.id).filter_by(site_id=site_id, captured_at=result.captured_at)
            if (claim and not claim(connection)) or connection.scalar(same):
                return None
            capture_id = writing.insert_capture(connection, site_id, result, observed, slot)
            if result.text:
                note_lingering(connection, site_id, capture_id, result)
            articles.identify(connection, site_id, capture_id)
            articles.count_articles(connection, [capture_id])
            for number, tile in enumerate(parts):
                screenshots.put(tile)
                row = {"capture_id": capture_id, "number": number, "digest": tile.digest}
                connection.execute(sa.insert(tiles), row)
            return capture_id
    except StoreError:
        with suppress(StoreError):  # what cannot be deleted now goes at the next tidying
            retention.delete_unused(store, [screenshots.path(tile.digest) for tile in parts])
        raise


def delete_capture(store: BaseStore, capture_id: int) -> None:
    """Delete a capture for good, with the teasers, articles and screenshot tiles that no other capture shows."""
    screenshots = store.screenshots
    with store.writing() as connection:
        writing.lock_site(connection, _site_of(connection, capture_id))
        digests = connection.scalars(sa.select(tiles.c.digest).filter_by(capture_id=capture_id)).all()
        writing.delete_capture(connection, capture_id)
    retention.delete_unused(store, map(screenshots.path, digests))


def redate_capture(store: BaseStore, capture_id: int, at: datetime) -> None:
    """Move a capture to its true time."""
    with store.writing() as connection:
        site_id = _site_of(connection, capture_id)
        writing.lock_site(connection, site_id)
        other = connection.scalar(sa.select(captures.c.id).filter_by(site_id=site_id, captured_at=at))
        if other not in (None, capture_id):
            raise InputError(f"the site already has capture {other} at {timestamp(at)}")
        affected = _articles_around(connection, site_id, capture_id)
        connection.execute(sa.update(captures).filter_by(id=capture_id).values(captured_at=at))
        derive_articles(connection, site_id, affected | _articles_around(connection, site_id, capture_id))


def _articles_around(connection: sa.Connection, site_id: int, capture_id: int) -> set[int]:
    """The articles of a capture, and of the captures beside it in which its teasers are sought."""
    at = connection.execute(sa.select(captures.c.captured_at).filter_by(id=capture_id)).scalar_one()
    beside = [each.id for each in neighbours(connection, site_id, at, articles.LOOK_AROUND)]
    shown = teasers.c.id.in_(teasers_on(capture_id, *beside))
    return set(connection.scalars(sa.select(teasers.c.article_id).where(shown)))


def _site_of(connection: sa.Connection, capture_id: int) -> int:
    site_id: int | None = connection.scalar(sa.select(captures.c.site_id).filter_by(id=capture_id))
    if not site_id:
        raise InputError(f"there is no capture {capture_id}")
    return site_id
