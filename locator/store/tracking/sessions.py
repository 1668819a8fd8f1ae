"""The dashboard's sessions that were signed out. Each is a setting, kept until its cookie has expired anyway."""

import sqlalchemy as sa

from locator import times
from locator.store.base import BaseStore
from locator.store.schema import settings

_PREFIX = "ended_session:"


def end(store: BaseStore, name: str, expires: int) -> None:
    """`expires` is in seconds since 1970."""
    store.set_setting(_PREFIX + name, str(expires))
    with store.reading() as connection:
        ended = connection.execute(sa.select(settings).where(settings.c.name.startswith(_PREFIX))).all()
    for setting, expiry in ended:
        if int(expiry) < times.now().timestamp():
            store.set_setting(setting, None)


def has_ended(store: BaseStore, name: str) -> bool:
    return store.setting(_PREFIX + name) is not None
