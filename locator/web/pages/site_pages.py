"""The dashboard's pages, other than the front page."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from locator import urls
from locator.clicks import counting, live, report
from locator.clicks.attribution import NEAR
from locator.history import fronts
from locator.history.coverage import has_link_to
from locator.history.health import health
from locator.store.news import identity, lookups
from locator.store.pages import captures
from locator.store.tracking.outbox import undelivered
from locator.web.context import (
    Day,
    Hours,
    Id,
    ThePanel,
    TheSite,
    TheStore,
    TheZone,
    Time,
    chosen_capture,
    health_of,
    history_of,
    site_of,
)
from locator.web.pages.rendering import render, render_for_site, render_no_capture

MAX_FAILURES = 100
MAX_VERSIONS = 24
CHART_HEIGHT = 4.8  # inches
router = APIRouter(include_in_schema=False)


@router.get("/")
def sites_page(request: Request, store: TheStore, panel: ThePanel) -> HTMLResponse:
    """Each site's lead, last capture and health."""
    sites = sorted(health(store), key=lambda each: (each.site.key, each.site.device))
    chosen = [each for each in sites if each.site in panel]
    return render(request, "sites", all_sites=[each.site for each in sites], sites=chosen, query=request.query_params)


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
    """The heat map and the advice, by default for the capture nearest to the last click."""
    last_click = counting.latest(store, site.id)
    capture = chosen_capture(store, site, zone, at, day) if at or day else fronts.capture_at(store, site.id, last_click)
    if not capture:
        return render_no_capture(request, store, site, "clicks")
    values = {"is_live": live.is_enabled(store, site), "pinned": capture.captured_at if at or day else None}
    if not last_click:
        lacking = "hourly" if counting.latest(store, site.id, daily=True) else "any"
        return render_for_site(request, site, "import_clicks", lacking=lacking, **values)
    return render_for_site(
        request,
        site,
        "clicks",
        front=fronts.unmarked(store, site, capture),
        day=day,
        timeline=fronts.timeline(store, capture, zone),
        report=report.page_report(store, capture, hours),
        hours=hours,
        last_click=last_click,
        near_minutes=NEAR // 60,
        needed=report.MIN_PAGE_CLICKS,
        **values,
    )


@router.get("/sites/{site_id}/health")
def health_page(request: Request, store: TheStore, site: TheSite) -> HTMLResponse:
    """A site's schedule and failures, and the alerts that wait."""
    return render_for_site(
        request,
        site,
        "health",
        health=health_of(store, site),
        failures=captures.failures_between(store, site.id, limit=MAX_FAILURES)[::-1],
        most=MAX_FAILURES,
        undelivered=undelivered(store),
    )


@router.get("/articles/{article_id}")
def article_page(request: Request, store: TheStore, article_id: Id, whole: bool = False) -> HTMLResponse:
    """An article's last days on its front page, or with `whole` all of them."""
    history, since = history_of(store, article_id, whole=whole)
    site = site_of(store, history.article.site_id)
    url = history.article.url
    twins = {each.site_id: each.id for each in identity.find_articles(store, url)} if url else {}
    twins[site.id] = article_id
    layouts = lookups.layouts_of(store, site)
    most = None if whole else MAX_VERSIONS
    headlines, pictures = history.headlines[::-1][:most], history.pictures[::-1][:most]
    cropped = {version.sighting.capture_id for version in (*headlines, *pictures)}
    latest_capture = fronts.capture_at(store, site.id, None)
    assert latest_capture
    shown_urls = dict.fromkeys(point.sighting.url for point in history.points if point.sighting.url)
    return render_for_site(
        request,
        site,
        "article",
        layouts=[each for each in layouts if each.id in twins],
        story_article=twins.get(lookups.one_layout_each(layouts)[0].id),  # stories are made of one device's articles
        twins=twins,
        history=history,
        headlines=headlines,
        pictures=pictures,
        is_shortened=bool(since),
        with_screenshot={capture_id for capture_id in cropped if captures.tile_digests(store, capture_id)},
        latest_capture=latest_capture,
        is_hidden=history.last_seen < latest_capture.captured_at and has_link_to(store, latest_capture, article_id),
        addresses=list({urls.address(url): url for url in shown_urls}.values())[:MAX_VERSIONS],
        clicks=report.article_clicks(store, history, since),
        near_minutes=NEAR // 60,
    )


@router.get("/articles/{article_id}/chart.svg")
def article_chart(
    store: TheStore, zone: TheZone, article_id: Id, whole: bool = False, narrow: bool = False
) -> Response:
    """The chart on an article's page."""
    from locator.reports import article_plot, plots  # Matplotlib takes a while to load

    figure = plots.page_figure(narrow, CHART_HEIGHT)
    article_plot.draw(figure, history_of(store, article_id, whole=whole)[0], zone)
    return Response(plots.svg(figure), media_type="image/svg+xml")
