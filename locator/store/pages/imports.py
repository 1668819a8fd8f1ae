"""What has been imported, so that an import which is run again need not render it."""

from typing import NamedTuple

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.database import SITES_LOCK
from locator.store.pages.writing import lock_site
from locator.store.schema import captures, failed_imports, imports


class Imported(NamedTuple):
    """The capture that an import gave. It stays known when the user gives it another time."""

    capture_id: int
    partial: str | None
    settings: str | None
    bodies: int  # how many responses the archives then held for it


class FailedImport(NamedTuple):
    """Why an import gave no capture."""

    circumstances: str  # a hash of all else that the outcome depends on, such as the other files and the options
    cause: str


def find(store: BaseStore, fingerprint: str) -> Imported | None:
    """None if it was never imported, or its capture has been deleted."""
    query = sa.select(captures.c.id, captures.c.partial, captures.c.settings, imports.c.bodies).join_from(
        imports, captures
    )
    with store.reading() as connection:
        row = connection.execute(query.where(imports.c.fingerprint == fingerprint)).first()
    return Imported(*row) if row else None


def remember(store: BaseStore, site_id: int, fingerprint: str, capture_id: int, bodies: int) -> None:
    """Note which capture an import gave."""
    with store.writing() as connection:
        lock_site(connection, site_id)
        connection.execute(sa.delete(imports).filter_by(fingerprint=fingerprint))
        connection.execute(sa.insert(imports).values(fingerprint=fingerprint, capture_id=capture_id, bodies=bodies))


def find_failure(store: BaseStore, fingerprint: str) -> FailedImport | None:
    """None if no failure of this import has been noted."""
    query = sa.select(failed_imports.c.circumstances, failed_imports.c.cause).filter_by(fingerprint=fingerprint)
    with store.reading() as connection:
        row = connection.execute(query).first()
    return FailedImport(*row) if row else None


def remember_failure(store: BaseStore, fingerprint: str, failure: FailedImport) -> None:
    """Note a failure that the same circumstances would bring again."""
    with store.writing() as connection:
        store.lock(connection, SITES_LOCK)  # the site need not exist, so it cannot be locked
        connection.execute(sa.delete(failed_imports).filter_by(fingerprint=fingerprint))
        connection.execute(sa.insert(failed_imports).values(fingerprint=fingerprint, **failure._asdict()))
