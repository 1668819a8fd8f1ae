"""What the routes across outlets ask for: the sites, the period, and their stories."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Annotated, NamedTuple

from fastapi import Depends, Query
from pydantic import BeforeValidator, Field

from locator.errors import InputError
from locator.history.fronts import Front, day_bounds
from locator.history.outlets.scope import Scope, last_day, outlets, whole_record
from locator.history.outlets.stories import Stories
from locator.history.outlets.wall import day_of
from locator.limits import MAX_ID
from locator.store.base import BaseStore
from locator.store.tracking.sites import Panel, Site, all_sites, rivals_of
from locator.stories.model_files import NoModelError
from locator.web.context import Day, ThePanel, TheZone, Time, moment_of, site_of

FormDay = Annotated[Day, BeforeValidator(lambda typed: typed or None)]  # a form sends its empty fields too
SiteIds = Annotated[
    list[Annotated[int, Field(ge=1, le=MAX_ID)]] | None,
    Query(max_length=1000, description="A site's id. May be repeated. By default, all sites."),
]


class Period(NamedTuple):
    """A period, and the panel of sites that it is asked of."""

    since: datetime | None
    until: datetime | None
    panel: Panel


async def _period(panel: ThePanel, since: Time = None, until: Time = None) -> Period:
    return Period(moment_of(since), moment_of(until, end_of_day=True), panel)


async def _days(zone: TheZone, panel: ThePanel, first: FormDay = None, last: FormDay = None) -> Period:
    """A page's period: whole days in the dashboard's zone."""
    return Period(day_bounds(first, zone)[0] if first else None, day_bounds(last, zone)[1] if last else None, panel)


def grouped(store: BaseStore, scope: Scope) -> Stories:
    """No page waits for the model's download: its error says how far that has come."""
    return Stories(store, scope, wait=False)


ThePeriod = Annotated[Period, Depends(_period)]
TheDays = Annotated[Period, Depends(_days)]


def chosen_sites(store: BaseStore, site_ids: Sequence[int] | None) -> list[Site]:
    """The sites with these ids, or a 404; with none given, all."""
    return [site_of(store, site_id) for site_id in sorted(set(site_ids))] if site_ids else all_sites(store)


def outlet_scope(
    store: BaseStore, period: Period, site_ids: Sequence[int] | None = None, ours: Site | None = None
) -> Scope:
    """One site for each outlet, `ours` among them. By default its rivals, in the last captured 24 hours."""
    chosen = rivals_of(store, ours) if ours and not site_ids else chosen_sites(store, site_ids)
    chosen = [site for site in chosen if site in period.panel]
    return last_day(store, outlets(chosen, ours), period.since, period.until, ours)


def search_scope(store: BaseStore, period: Period, site_ids: Sequence[int] | None = None) -> Scope:
    """The sites on all their devices. By default, their whole record."""
    chosen = [site for site in chosen_sites(store, site_ids) if site in period.panel]
    return whole_record(store, chosen, period.since, period.until)


def same_stories(store: BaseStore, front: Front, zone: tzinfo) -> set[int]:
    """The articles, of any outlet, that are on the same stories as those lit on `front`. None without the model."""
    if not front.lit:
        return set()
    chosen = outlets(all_sites(store), front.site)
    try:
        stories = grouped(store, day_of(store, chosen, front.capture.captured_at, zone))
    except NoModelError, InputError:
        return set()
    return stories.on_same_stories(front.lit)
