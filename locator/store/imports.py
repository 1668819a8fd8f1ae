"""What has been imported, so that an import which is run again need not render it."""

from __future__ import annotations

from typing import NamedTuple

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.schema import captures, imports
from locator.store.writing import lock_site


class Imported(NamedTuple):
    """The capture that an import gave. It stays known when the user gives it another time."""

    capture_id: int
    partial: str | None
    bodies: int  # how many responses the archives then held for it


def find(store: BaseStore, fingerprint: str) -> Imported | None:
    """None if it was never imported, or its capture has been deleted."""
    query = sa.select(captures.c.id, captures.c.partial, imports.c.bodies).join_from(imports, captures)
    with store.reading() as connection:
        row = connection.execute(query.where(imports.c.fingerprint == fingerprint)).first()
    return Imported(*row) if row else None


def remember(store: BaseStore, site_id: int, fingerprint: str, capture_id: int, bodies: int) -> None:
    """Note which capture an import gave."""
    with store.writing() as connection:
        lock_site(connection, site_id)
        connection.execute(sa.delete(imports).filter_by(fingerprint=fingerprint))
        connection.execute(sa.insert(imports).values(fingerprint=fingerprint, capture_id=capture_id, bodies=bodies))
