"""What `derive.upgrading` does to the settings, sites and watches of an earlier release."""

from collections import Counter

import sqlalchemy as sa

from locator import urls
from locator.store.schema import settings, sites, watches


def swap_setting(connection: sa.Connection, name: str, value: str) -> str | None:
    """Set it, and return the value that it had."""
    former: str | None = connection.scalar(sa.delete(settings).filter_by(name=name).returning(settings.c.value))
    connection.execute(sa.insert(settings).values(name=name, value=value))
    return former


def renew_keys(connection: sa.Connection) -> list[int]:
    """File sites and watches under their address as it is spelt today, and return the sites' ids.

    Two that today's rules would make one keep their old keys.
    """
    for table in (sites, watches):
        rows = connection.execute(sa.select(table.c.key, table.c.url)).all()
        renewed = {row.key: str(urls.address(row.url)) for row in rows}
        claims = Counter(renewed.values())
        for old, new in renewed.items():
            if new not in renewed and claims[new] == 1:
                connection.execute(sa.update(table).filter_by(key=old).values(key=new))
    return list(connection.scalars(sa.select(sites.c.id)))
