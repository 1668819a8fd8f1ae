"""What routes ask for: the store, and the things that a path or a query names."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Query, Request

from locator import times
from locator.errors import InputError
from locator.history.article.life import History, history
from locator.history.coverage import has_link_to
from locator.history.fronts import Found, capture_at, day_bounds
from locator.history.health import Health, health
from locator.limits import MAX_ID
from locator.store.base import BaseStore
from locator.store.news import identity, lookups
from locator.store.news.identity import StoredArticle
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture
from locator.store.tracking import sites

RECENT = timedelta(days=14)  # of an article's life: as much as is shown unless more is asked for
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
OptionalId = Annotated[int | None, Query(ge=1, le=MAX_ID)]
Time = Annotated[
    str | None,
    Query(max_length=40, description="ISO 8601, UTC unless it names an offset; or a length of time ago, such as 6h."),
]
Day = Annotated[date | None, Query(ge=date(1971, 1, 1), le=date(2999, 1, 1))]
Hours = Annotated[int, Query(ge=1, le=24)]
Text = Annotated[str, Query(max_length=8192, pattern=r"^[^\x00]*$")]
Labels = Annotated[list[str] | None, Query(max_length=100, description="Only sites filed under it. May be repeated.")]


async def _store(request: Request) -> BaseStore:
    store: BaseStore = request.app.state.store
    return store


async def _zone(request: Request) -> tzinfo:
    zone: tzinfo = request.app.state.zone
    return zone


async def _panel(country: Labels = None, language: Labels = None, group: Labels = None) -> sites.Panel:
    """A form sends its empty fields too."""
    return sites.Panel(*([each for each in labels or () if each] for labels in (country, language, group)))


ThePanel = Annotated[sites.Panel, Depends(_panel)]
TheStore = Annotated[BaseStore, Depends(_store)]
TheZone = Annotated[tzinfo, Depends(_zone)]


def site_of(store: TheStore, site_id: Id) -> sites.Site:
    """The site with this id, or a 404."""
    if site := sites.get_site(store, site_id):
        return site
    raise HTTPException(404, f"there is no site {site_id}")


TheSite = Annotated[sites.Site, Depends(site_of)]


def capture_of(store: BaseStore, capture_id: int) -> StoredCapture:
    """The capture with this id, or a 404."""
    if capture := captures.get_capture(store, capture_id):
        return capture
    raise HTTPException(404, f"there is no capture {capture_id}")


def article_of(store: BaseStore, article_id: int) -> StoredArticle:
    """The article with this id, or a 404."""
    if article := identity.get_article(store, article_id):
        return article
    raise HTTPException(404, f"no capture has shown article {article_id}")


def moment_of(text: str | None, *, end_of_day: bool = False) -> datetime | None:
    """A `Time` parameter as a time. With `end_of_day`, a bare date means its last second."""
    moment = (times.last_moment if end_of_day else times.moment)(text) if text else None
    if moment and not 1970 < moment.year < 3000:
        raise InputError(f"{text} is out of range")
    return moment


def chosen_capture(
    store: BaseStore, site: sites.Site, zone: tzinfo, at: str | None, day: date | None
) -> StoredCapture | None:
    """The capture nearest to `at`; else the last of `day`, or the nearest to that day; else the latest."""
    if at or not day:
        return capture_at(store, site.id, moment_of(at))
    start, end = day_bounds(day, zone)
    that_day = captures.captures_between(store, site.id, start, end)
    return that_day[-1] if that_day else capture_at(store, site.id, start + (end - start) / 2)


def hidden_among(store: BaseStore, capture: StoredCapture, found: Sequence[Found]) -> set[int]:
    """The found articles that the capture links but does not show."""
    return {each.article_id for each in found if not each.teaser and has_link_to(store, capture, each.article_id)}


def health_of(store: BaseStore, site: sites.Site) -> Health:
    """How one site is doing."""
    return next(each for each in health(store) if each.site.id == site.id)


def history_of(store: BaseStore, article_id: int, *, whole: bool) -> tuple[History, datetime | None]:
    """An article's history, and the time before which it was left out, if any was."""
    article, seen = identity.get_article(store, article_id), lookups.first_and_last_seen(store, article_id)
    if article and seen:
        first, last = seen
        since = None if whole or last - first <= RECENT else last - RECENT
        if found := history(store, article, since):
            return found, since
    raise HTTPException(404, f"no capture has shown article {article_id}")
