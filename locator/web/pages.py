"""The dashboard's pages."""

from __future__ import annotations

import datetime as dt
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from locator.clicks import ledger, live, report
from locator.clicks.attribution import NEAR
from locator.history.health import Health, health
from locator.store import captures, identity
from locator.store.base import BaseStore
from locator.store.captures import StoredCapture
from locator.store.sites import Site
from locator.web import fronts
from locator.web.charts import charts
from locator.web.context import Id, Text, TheSite, TheStore, TheZone, Time, capture_at, history_of, moment_of, site_of
from locator.web.rendering import render

MAX_FAILURES = 100
MAX_VERSIONS = 24
Day = Annotated[dt.date | None, Query(ge=dt.date(1971, 1, 1), le=dt.date(2999, 1, 1))]
Hours = Annotated[int, Query(ge=1, le=24)]
router = APIRouter(include_in_schema=False)


@router.get("/")
def sites_page(request: Request, store: TheStore) -> HTMLResponse:
    sites = sorted(health(store), key=lambda each: (each.site.key, each.site.device))
    return render(request, "sites", sites=sites)


@router.get("/sites/{site_id}")
def front_page(
    request: Request,
    store: TheStore,
    zone: TheZone,
    site: TheSite,
    at: Time = None,
    day: Day = None,
    beside: Text = "",
    against: Time = None,
    q: Text = "",
) -> HTMLResponse:
    """`beside` is a device, or `earlier` for the moment `against` of the same site."""
    layouts = fronts.layouts_of(store, site)
    capture = _chosen(store, site, zone, at, day)
    if not capture:
        return _no_capture(request, store, site, "front")
    twin = next((each for each in layouts if each.device == beside and each.id != site.id), None)
    if beside == "earlier":
        then = capture_at(store, site.id, moment_of(against)) if against else _hours_before(store, capture)
        older, newer = sorted([then or capture, capture], key=lambda each: each.captured_at)
        changed = fronts.front(store, site, newer, older)
        left = [change for change in changed.changes if change.kind == "left"]
        unchanged = fronts.front(store, site, older, older)._replace(changes=left)
        main, other = (changed, unchanged) if newer is capture else (unchanged, changed)
        panes, other_timeline = [other, main], fronts.timeline(store, other.capture, zone)
    else:
        changed = main = fronts.front(store, site, capture)
        nearest = capture_at(store, twin.id, capture.captured_at) if twin else None
        panes, other_timeline = [main, *([fronts.front(store, twin, nearest)] if twin and nearest else [])], None
    return render(
        request,
        "front",
        site=site,
        layouts=layouts,
        health=_health(store, site),
        front=main,
        changed=changed,
        panes=panes,
        timeline=fronts.timeline(store, capture, zone),
        other_timeline=other_timeline,
        beside=beside if twin or other_timeline else "",
        pinned=capture.captured_at if at or day else None,
        q=q.strip(),
        found=fronts.search(store, site, main.teasers, q),
    )


@router.get("/sites/{site_id}/clicks")
def clicks_page(
    request: Request,
    store: TheStore,
    zone: TheZone,
    site: TheSite,
    at: Time = None,
    day: Day = None,
    hours: Hours = report.DEFAULT_HOURS,
) -> HTMLResponse:
    last_click = ledger.latest(store, site.id)
    capture = _chosen(store, site, zone, at, day) if at or day else capture_at(store, site.id, last_click)
    if not capture:
        return _no_capture(request, store, site, "clicks")
    values: dict[str, Any] = {"site": site, "layouts": fronts.layouts_of(store, site)}
    values["pinned"] = capture.captured_at if at or day else None
    if not last_click:
        only_daily = ledger.latest(store, site.id, daily=True)
        return render(request, "no_clicks", only_daily=only_daily, is_live=live.is_enabled(store, site), **values)
    return render(
        request,
        "clicks",
        front=fronts.front(store, site, capture, capture),
        timeline=fronts.timeline(store, capture, zone),
        report=report.page_report(store, capture, hours),
        hours=hours,
        last_click=last_click,
        needed=report.MIN_PAGE_CLICKS,
        **values,
    )


@router.get("/sites/{site_id}/health")
def health_page(request: Request, store: TheStore, site: TheSite) -> HTMLResponse:
    return render(
        request,
        "health",
        site=site,
        layouts=fronts.layouts_of(store, site),
        pinned=None,
        health=_health(store, site),
        failures=captures.failures_between(store, site.id, limit=MAX_FAILURES)[::-1],
        most=MAX_FAILURES,
        is_live=live.is_enabled(store, site),
    )


@router.get("/articles/{article_id}")
def article_page(request: Request, store: TheStore, zone: TheZone, article_id: Id, whole: bool = False) -> HTMLResponse:
    history, since = history_of(store, article_id, whole=whole)
    site = site_of(store, history.article.site_id)
    twins = {each.site_id: each.id for each in identity.find_articles(store, history.article.url or "")}
    twins[site.id] = article_id
    most = None if whole else MAX_VERSIONS
    headlines, pictures = history.headlines[::-1][:most], history.pictures[::-1][:most]
    cropped = {version.sighting.capture_id for version in (*headlines, *pictures)}
    return render(
        request,
        "article",
        site=site,
        layouts=[each for each in fronts.layouts_of(store, site) if each.id in twins],
        twins=twins,
        pinned=None,
        history=history,
        headlines=headlines,
        pictures=pictures,
        is_shortened=bool(since),
        with_screenshot={capture_id for capture_id in cropped if captures.tile_digests(store, capture_id)},
        charts=charts(history, zone),
        clicks=report.article_clicks(store, history, since),
        near_minutes=NEAR // 60,
    )


def _health(store: BaseStore, site: Site) -> Health:
    return next(each for each in health(store) if each.site.id == site.id)


def _chosen(store: BaseStore, site: Site, zone: dt.tzinfo, at: str | None, day: dt.date | None) -> StoredCapture | None:
    """The last capture of `day`, or the one nearest to `at`, or the latest."""
    if not day:
        return capture_at(store, site.id, moment_of(at))
    start, end = (dt.datetime.combine(day, clock, zone) for clock in (dt.time.min, dt.time.max))
    that_day = captures.captures_between(store, site.id, start, end)
    return that_day[-1] if that_day else capture_at(store, site.id, start + (end - start) / 2)


def _hours_before(store: BaseStore, capture: StoredCapture) -> StoredCapture | None:
    """A capture worth comparing with: three hours back, or else the first."""
    earlier = captures.captures_before(store, capture.site_id, capture.captured_at - dt.timedelta(minutes=179))
    return next(iter(earlier or captures.captures_after(store, capture.site_id)), None)


def _no_capture(request: Request, store: BaseStore, site: Site, tab: str) -> HTMLResponse:
    failures = captures.failures_between(store, site.id, limit=1)
    layouts = fronts.layouts_of(store, site)
    return render(request, "no_capture", site=site, layouts=layouts, pinned=None, tab=tab, failures=failures)
