"""The pages of forms: a site's settings, the upload of clicks, and the alerts. The forms post to the HTTP API."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from locator.alerts.alerts import EVENTS
from locator.clicks import live
from locator.model.options import DEVICES
from locator.store.news import lookups
from locator.store.tracking import alerts
from locator.store.tracking.outbox import undelivered
from locator.store.tracking.sites import all_sites
from locator.web.context import TheSite, TheStore, health_of
from locator.web.pages.rendering import render, render_for_site

router = APIRouter(include_in_schema=False)


@router.get("/sites/{site_id}/settings")
def settings_page(request: Request, store: TheStore, site: TheSite) -> HTMLResponse:
    """A homepage's name, devices, schedules and rivals."""
    others = [each for each in lookups.one_layout_each(all_sites(store)) if each.key != site.key]
    return render_for_site(request, site, "settings", health=health_of(store, site), devices=DEVICES, others=others)


@router.get("/sites/{site_id}/clicks/import")
def import_page(request: Request, store: TheStore, site: TheSite) -> HTMLResponse:
    """The ways to bring in readers' clicks."""
    return render_for_site(request, site, "import_clicks", is_live=live.is_enabled(store, site), lacking=None)


@router.get("/alerts")
def alerts_page(request: Request, store: TheStore) -> HTMLResponse:
    """Alerts, watches and the digests' schedules."""
    return render(
        request,
        "alerts",
        sites={site.id: site for site in all_sites(store)},
        alerts=alerts.all_alerts(store),
        events=EVENTS,
        undelivered={each.alert: each for each in undelivered(store)},
        articles=alerts.watched_articles(store),
        words=alerts.watched_words(store),
        digests=alerts.digest_schedules(store),
    )
