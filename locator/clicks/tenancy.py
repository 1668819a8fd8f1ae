"""Clicks on a slot, such as /top-story, belong to the article that held it at the time."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from locator.clicks.overlap import Ints
from locator.store import identity
from locator.store.schema import aliases, captures, placements, teasers


class Tenancy(NamedTuple):
    """Which article one address led to, from when. Parallel arrays, oldest first."""

    start: Ints  # seconds since 1970
    article: Ints

    def at(self, seconds: Ints) -> Ints:
        """The article at each of these times.

        >>> Tenancy(np.array([100, 200]), np.array([7, 9])).at(np.array([50, 199, 200])).tolist()
        [7, 7, 9]
        """
        return np.asarray(self.article[(np.searchsorted(self.start, seconds, "right") - 1).clip(0)])


def tenancies(connection: sa.Connection, site_id: int, addresses: Collection[str]) -> dict[str, Tenancy]:
    """For those of these hashed addresses that several of the site's articles have had."""
    bearers = identity.bearers(connection, site_id, [list(addresses)])
    first_seen = sa.func.min(sa.type_coerce(captures.c.captured_at, sa.BigInteger))
    query = sa.select(first_seen, teasers.c.article_id, teasers.c.url).join_from(teasers, placements).join(captures)
    query = query.where(captures.c.site_id == site_id).group_by(teasers.c.id).order_by(first_seen)
    found = {}
    for address in (name for name, articles in bearers.items() if len(articles) > 1):
        holders = sa.select(aliases.c.article_id).filter_by(name=address)
        rows = connection.execute(query.where(teasers.c.article_id.in_(holders)))
        if starts := [(at, article) for at, article, url in rows if url and identity.filing_names(url)[0] == address]:
            found[address] = Tenancy(*np.array(starts, np.int64).T)
    return found
