"""The sites and the period that a question is about."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.captures import Failure, within
from locator.store.lookups import one_layout_each
from locator.store.schema import captures, failures, sites
from locator.store.sites import Site

DAY = timedelta(days=1)


class Scope(NamedTuple):
    sites: dict[int, Site]  # by their ids
    since: datetime  # both ends count
    until: datetime

    def to_dict(self) -> dict[str, Any]:
        return {"since": timestamp(self.since), "until": timestamp(self.until)}


def whole_record(
    store: BaseStore, chosen: Sequence[Site], since: datetime | None = None, until: datetime | None = None
) -> Scope:
    """From the first capture of these sites in the period to the last."""
    first, last = _first_and_last(store, chosen, since, until)
    return Scope({site.id: site for site in chosen}, first, last)


def last_day(
    store: BaseStore,
    chosen: Sequence[Site],
    since: datetime | None = None,
    until: datetime | None = None,
    ours: Site | None = None,
) -> Scope:
    """Likewise, but without `since` only the last 24 hours that were captured.

    If `ours` has no capture in those, as happens with imported pages, it is the 24 hours round its last capture.
    """
    scope = whole_record(store, chosen, since, until)
    if since:
        return scope
    end = scope.until
    if ours and not until:
        our_last = whole_record(store, [ours]).until
        if our_last < end - DAY:
            end = our_last + DAY / 2
    return whole_record(store, chosen, end - DAY, end)


def outlets(chosen: Sequence[Site], ours: Site | None = None, device: str | None = None) -> list[Site]:
    """Each homepage once, in the order of their ids: on our device, or else on `device`, where it is tracked on that.

    `ours` is always among them. An outlet's other devices are not its rivals.
    """
    found = one_layout_each(chosen, ours.device if ours else device)
    if ours:
        found = [ours, *(site for site in found if site.key != ours.key)]
    return sorted(found, key=lambda site: site.id)


def site_fields(site: Site) -> dict[str, Any]:
    """How JSON names a site."""
    return {"site_id": site.id, "site": site.url, "device": site.device}


def interruptions(store: BaseStore, scope: Scope) -> dict[int, list[Failure]]:
    """For each site's id, the captures that failed or were partial."""
    failed = sa.select(*failures.c["site_id", "failed_at", "cause"])
    failed = failed.where(failures.c.site_id.in_(scope.sites), *within(failures.c.failed_at, scope.since, scope.until))
    # Reading all captures for the few partial ones is faster than going through the index of sites and times.
    partial = sa.select(*captures.c["site_id", "captured_at", "partial"]).where(captures.c.partial.is_not(None))
    found: dict[int, list[Failure]] = {site_id: [] for site_id in scope.sites}
    with store.reading() as connection:
        for site_id, moment, cause in connection.execute(sa.union_all(failed, partial)):
            if site_id in found and scope.since <= moment <= scope.until:
                found[site_id].append(Failure(moment, cause))
    return found


def _first_and_last(
    store: BaseStore, chosen: Sequence[Site], since: datetime | None, until: datetime | None
) -> tuple[datetime, datetime]:
    """With no capture, the period as it was asked for."""
    times.check_order(since, until)
    at = captures.c.captured_at
    # Asked site by site, each end is one step in the index.
    of_a_site = sa.select(at).where(captures.c.site_id == sites.c.id, *within(at, since, until)).limit(1)
    first, last = of_a_site.order_by(at).scalar_subquery(), of_a_site.order_by(at.desc()).scalar_subquery()
    query = sa.select(sa.func.min(first), sa.func.max(last)).where(sites.c.id.in_([site.id for site in chosen]))
    with store.reading() as connection:
        start, end = connection.execute(query).one()
    end = end or until or max(times.now(), since or times.now())
    return start or since or end, end
