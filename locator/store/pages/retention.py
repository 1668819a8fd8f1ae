"""Where screenshots are kept, and for how long. Positions are never touched."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path, PurePosixPath

import sqlalchemy as sa

from locator.errors import InputError
from locator.privacy import without_passwords
from locator.store.base import BaseStore
from locator.store.database import SCREENSHOTS_LOCK
from locator.store.news.identity import batches
from locator.store.schema import captures, tiles
from locator.times import duration

MAX_DAYS = 36_500


def set_keep(store: BaseStore, rule: str) -> None:
    """`rule` is `forever`, or a number of days or weeks."""
    keep = duration(rule)
    if rule.lower() != "forever" and not (keep and 1 <= keep.days <= MAX_DAYS and not keep.seconds):
        raise InputError(f"--keep takes whole days or weeks, such as 90d, or forever; not {rule!r}")
    store.set_setting("keep_days", str(keep.days) if keep else None)


def set_location(store: BaseStore, location: str) -> None:
    """Refuses a location that cannot be written, or lacks the screenshots taken so far."""
    location = location if "://" in location else str(Path(location).expanduser().resolve())
    new = store.screenshots_at(location)
    with store.reading() as connection:
        latest = connection.scalar(sa.select(tiles.c.digest).order_by(tiles.c.capture_id.desc()).limit(1))
    if latest and not new.has(latest):
        old = without_passwords(store.screenshots_location)
        raise InputError(f"first copy what is in {old} to {without_passwords(location)}, then run this again")
    new.check_writable()
    store.set_setting("screenshots", location)


def tidy(store: BaseStore, now: datetime) -> int:
    """Apply the retention rule, and sweep up after crashes and removed sites. Returns how many files went."""
    if days := store.setting("keep_days"):
        old = sa.select(captures.c.id).where(captures.c.captured_at < now - timedelta(days=int(days)))
        with store.writing() as connection:
            connection.execute(sa.delete(tiles).where(tiles.c.capture_id.in_(old)))
    return sum(delete_unused(store, paths) for paths in store.screenshots.folders())


def tidy_daily(store: BaseStore, now: datetime) -> None:
    today = now.date().isoformat()
    if store.setting("tidied_on") != today:
        tidy(store, now)
        store.set_setting("tidied_on", today)


def delete_unused(store: BaseStore, paths: Iterable[str]) -> int:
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
