"""All front pages at one moment, and the moments of their day."""

from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.history import fronts
from locator.history.fronts import Front, Timeline
from locator.history.outlets.scope import DAY, Scope, last_day, whole_record
from locator.store.base import BaseStore
from locator.store.captures import CAPTURES, Sighting, StoredCapture, capture_near
from locator.store.schema import captures
from locator.store.sites import Site

MAX_STOPS = 96  # on the slider: a hundred sites are captured at thousands of moments


class Pane(NamedTuple):
    site: Site
    front: Front | None  # None: the site has no capture in the day
    lit: list[Sighting]  # the most prominent first

    @property
    def top(self) -> int:
        """Where a square window on the page starts: at the top, or with the main lit teaser in its middle."""
        if not (self.front and self.lit):
            return 0
        box, side = self.lit[0].box, self.front.capture.width
        return 0 if box.bottom <= side else max(0, round(box.y - max(0, side - box.height) / 2))


def day_of(store: BaseStore, chosen: Sequence[Site], moment: datetime | None, zone: tzinfo) -> Scope:
    """The last captured 24 hours; or, for a moment before them, the calendar day of the capture nearest to it."""
    latest = last_day(store, chosen)
    near = [capture for site in chosen if moment and (capture := capture_near(store, site.id, moment))]
    if not (moment and near):
        return latest
    nearest = min((capture.captured_at for capture in near), key=lambda at: abs(at - moment))
    if nearest >= latest.until - DAY:
        return latest
    return whole_record(store, chosen, *fronts.day_bounds(nearest.astimezone(zone).date(), zone))


def timeline(store: BaseStore, scope: Scope) -> Timeline:
    """The moments at which some site was captured. Where they are too many, the last of each stretch."""
    at, of_sites = captures.c.captured_at, CAPTURES.where(captures.c.site_id.in_(scope.sites))
    in_scope = _captures(store, CAPTURES.where(*scope.conditions).order_by(at))
    # A stop stands for all sites, so it is not marked when one of them is partial.
    stops = list({capture.captured_at: capture._replace(partial=None) for capture in in_scope}.values())
    earlier = _first(store, of_sites.where(at < scope.since).order_by(at.desc()))
    later = _first(store, of_sites.where(at > scope.until).order_by(at))
    if len(stops) > MAX_STOPS:
        stretches = groupby(stops, lambda stop: (stop.captured_at - scope.since) // (DAY / MAX_STOPS))
        stops = [list(stretch)[-1] for _, stretch in stretches]
    return Timeline(stops, [], earlier, later)


def panes(store: BaseStore, scope: Scope, moment: datetime, is_lit: Callable[[Sighting], bool]) -> list[Pane]:
    """Each site's capture that is nearest to `moment` within the scope. Sites without one come last."""
    found = []
    for site in scope.sites.values():
        if capture := _nearest(store, scope, site, moment):
            front = fronts.unmarked(store, site, capture)
            lit = sorted(filter(is_lit, front.teasers), key=lambda teaser: teaser.standing)
            found.append(Pane(site, front, lit))
        else:
            found.append(Pane(site, None, []))
    return sorted(found, key=lambda pane: pane.front is None)


def _nearest(store: BaseStore, scope: Scope, site: Site, moment: datetime) -> StoredCapture | None:
    away = sa.func.abs(sa.type_coerce(captures.c.captured_at, sa.BigInteger) - int(moment.timestamp()))
    query = CAPTURES.where(*scope._replace(sites={site.id: site}).conditions).order_by(away, captures.c.captured_at)
    return _first(store, query)


def _first(store: BaseStore, query: sa.Select[Any]) -> StoredCapture | None:
    return next(iter(_captures(store, query.limit(1))), None)


def _captures(store: BaseStore, query: sa.Select[Any]) -> list[StoredCapture]:
    with store.reading() as connection:
        return list(map(StoredCapture._make, connection.execute(query)))
