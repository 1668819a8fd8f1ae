"""The store: a database, the screenshots that go with it, and its settings."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Self

import sqlalchemy as sa

from locator.store import schema
from locator.store.database import SETTINGS_LOCK, Database

if TYPE_CHECKING:
    from locator.store.pages.screenshots import Screenshots


class BaseStore(Database):
    """Safe to share between threads. `location` is a path or a URL; without one, LOCATOR_DB or the default."""

    def __init__(self, location: str | Path | None = None, *, create: bool = True) -> None:
        super().__init__(str(location or os.environ.get("LOCATOR_DB") or _data_folder() / "tracking.db"), create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def setting(self, name: str) -> str | None:
        with self.reading() as connection:
            value: str | None = connection.scalar(sa.select(schema.settings.c.value).filter_by(name=name))
        return value

    def set_setting(self, name: str, value: str | None) -> None:
        with self.writing() as connection:
            self.lock(connection, SETTINGS_LOCK)
            connection.execute(sa.delete(schema.settings).where(schema.settings.c.name == name))
            if value is not None:
                connection.execute(sa.insert(schema.settings).values(name=name, value=value))

    @property
    def screenshots_location(self) -> str:
        beside = f"{self.path}-screenshots" if self.path else None
        return self.setting("screenshots") or beside or str(_data_folder() / "screenshots")

    @property
    def screenshots(self) -> Screenshots:
        """Looked up each time, so that running processes follow a change of location."""
        return self.screenshots_at(self.screenshots_location)

    def screenshots_at(self, location: str) -> Screenshots:
        """The store's screenshots, as they would be at `location`."""
        from locator.store.pages.screenshots import Screenshots

        return Screenshots(self.own_folder(location))

    def own_folder(self, location: str) -> str:
        """Each store has a subfolder of its own, so that tidying never touches what another one keeps there."""
        return f"{location.rstrip('/')}/{self.setting('store_id')}"


def tile_path(folder: str, digest: str) -> str:
    """Where a store's own folder has the screenshot tile with this digest."""
    return f"{folder}/{digest[:2]}/{digest}.webp"


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("locate", appauthor=False)
