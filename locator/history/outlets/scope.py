"""The sites and the period that a question is about."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from locator import times
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.appearances import first_and_last_capture
from locator.store.news.lookups import one_layout_each
from locator.store.tracking.sites import Site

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
    """From the first capture of these sites in the period to the last. With none, the period as it was asked for."""
    times.check_order(since, until)
    first, last = first_and_last_capture(store, [site.id for site in chosen], since, until)
    last = last or until or max(times.now(), since or times.now())
    return Scope({site.id: site for site in chosen}, first or since or last, last)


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
