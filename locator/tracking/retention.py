"""Deleting screenshots that are too old, or that no capture uses. Positions are never touched."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import PurePosixPath

import sqlalchemy as sa

from locator.tracking.database import SCREENSHOTS_LOCK
from locator.tracking.identity import batches
from locator.tracking.schema import captures, tiles
from locator.tracking.store import Store


def tidy(store: Store, now: datetime) -> int:
    """Apply the retention rule, and sweep up after crashes and removed sites. Returns how many files went."""
    if days := store.setting("keep_days"):
        old = sa.select(captures.c.id).where(captures.c.captured_at < now - timedelta(days=int(days)))
        with store.writing() as connection:
            connection.execute(sa.delete(tiles).where(tiles.c.capture_id.in_(old)))
    return sum(delete_unused(store, paths) for paths in store.screenshots.folders())


def tidy_daily(store: Store, now: datetime) -> None:
    today = now.date().isoformat()
    if store.setting("tidied_on") != today:
        tidy(store, now)
        store.set_setting("tidied_on", today)


def delete_unused(store: Store, paths: Iterable[str]) -> int:
    """Recording writes files only under the same lock, so a file that is unused here is not about to be used."""
    screenshots, deleted = store.screenshots, 0
    for batch in batches(paths, 200):
        digests = {PurePosixPath(path).stem: path for path in batch}
        with store.writing() as connection:
            store.lock(connection, SCREENSHOTS_LOCK)
            used = connection.scalars(sa.select(tiles.c.digest).distinct().where(tiles.c.digest.in_(digests)))
            unused = digests.keys() - set(used)
            screenshots.delete(digests[digest] for digest in unused)
        deleted += len(unused)
    return deleted
