"""The dashboard's pages across outlets: search, stories, the wall, rivals and the digest."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from locator.errors import InputError
from locator.history.fronts import capture_at
from locator.history.outlets import subjects
from locator.history.outlets.appearances import standing_name
from locator.history.outlets.rivals import rivals
from locator.history.outlets.scope import outlets
from locator.history.outlets.stories import Story
from locator.history.outlets.wall import wall, window_top
from locator.reports.digest import digest
from locator.reports.links import Links
from locator.store.news import lookups
from locator.store.tracking.sites import all_sites
from locator.web.context import (
    Day,
    Id,
    OptionalId,
    Text,
    ThePanel,
    TheSite,
    TheStore,
    TheZone,
    Time,
    moment_of,
    site_of,
)
from locator.web.outlet_context import SiteIds, TheDays, chosen_sites, grouped, outlet_scope, search_scope
from locator.web.pages.rendering import render, render_no_capture

MAX_STORIES = 60  # in a list
CHART_HEIGHT, KEY_LINE_HEIGHT = 3, 0.2  # inches
router = APIRouter(include_in_schema=False)


@router.get("/search")
def search_page(request: Request, store: TheStore, days: TheDays, q: Text = "") -> HTMLResponse:
    subject = problem = None
    try:
        if q.strip():
            subject = subjects.search(store, search_scope(store, days), q.strip())
    except InputError as error:  # the form stays, to be put right
        problem = str(error)
    return _render(request, "search", 400 if problem else 200, q=q, subject=subject, problem=problem)


@router.get("/search/chart.svg")
def search_chart(store: TheStore, zone: TheZone, days: TheDays, q: Text, narrow: bool = False) -> Response:
    return _chart(subjects.search(store, search_scope(store, days), q, listed=0), zone, narrow)


@router.get("/stories")
def stories_page(request: Request, store: TheStore, days: TheDays) -> HTMLResponse:
    try:
        stories = grouped(store, outlet_scope(store, days))
    except InputError as error:  # the form stays, to be put right
        return _render(request, "stories", 400, problem=str(error))
    shared = [story for story in stories.all if len(story.articles) > 1]
    return _render(request, "stories", stories=stories, shared=shared, problem=None)


@router.get("/stories/{article_id}")
def story_page(request: Request, store: TheStore, days: TheDays, article_id: Id) -> HTMLResponse:
    """The story that an article is part of."""
    story, subject = _story(store, days, article_id)
    return _render(request, "story", story=story, subject=subject)


@router.get("/stories/{article_id}/chart.svg")
def story_chart(store: TheStore, zone: TheZone, days: TheDays, article_id: Id, narrow: bool = False) -> Response:
    return _chart(_story(store, days, article_id)[1], zone, narrow)


def _story(store: TheStore, days: TheDays, article_id: int) -> tuple[Story, subjects.Subject]:
    stories = grouped(store, outlet_scope(store, days))
    story = stories.of_article(article_id)
    if not story:
        raise HTTPException(404, f"article {article_id} is in no story of this period")
    return story, subjects.subject_of(store, stories.scope, "", [article.article_id for article in story.articles])


def _chart(subject: subjects.Subject, zone: TheZone, narrow: bool) -> Response:
    from locator.reports import plots, subject_plot  # Matplotlib takes a while to load

    figure = plots.page_figure(narrow, CHART_HEIGHT + narrow * KEY_LINE_HEIGHT * len(subject.plotted))
    subject_plot.draw(figure, subject, zone)
    return Response(plots.svg(figure), media_type="image/svg+xml")


@router.get("/wall")
def wall_page(
    request: Request,
    store: TheStore,
    zone: TheZone,
    panel: ThePanel,
    at: Time = None,
    day: Day = None,
    story: OptionalId = None,
    q: Text = "",
    site_id: SiteIds = None,
) -> HTMLResponse:
    """Lit is the story of the article `story`, else the words `q`, else the most prominent shared story."""
    site_id = [each.id for each in panel.among(chosen_sites(store, site_id))] if panel else site_id
    found = wall(store, outlets(chosen_sites(store, site_id)), zone, moment_of(at) or day, story or q, grouped)
    if not found:
        return _render(request, "no_outlets")
    asked = {"site_ids": site_id or [], "story_id": story, "at": moment_of(at), "day": day}
    return _render(request, "wall", 200, wall=found, window_top=window_top, **asked)


@router.get("/sites/{site_id}/rivals")
def rivals_page(
    request: Request, store: TheStore, site: TheSite, days: TheDays, against: SiteIds = None
) -> HTMLResponse:
    if not capture_at(store, site.id, None):
        return render_no_capture(request, store, site, "rivals")
    choices = [each for each in outlets(all_sites(store), site) if each != site]
    form: dict[str, Any] = {"site": site, "layouts": lookups.layouts_of(store, site), "pinned": None}
    form |= {"choices": choices, "against": against or []}
    try:
        stories = grouped(store, outlet_scope(store, days, against, site))
    except InputError as error:  # the form stays, to be put right
        return _render(request, "rivals", 400, problem=str(error), **form)
    found = rivals(stories, site) if any(article.site.id == site.id for article in stories.articles) else None
    latest = (capture_at(store, each, None) for each in stories.scope.sites if each != site.id)
    elsewhen = max((each.captured_at for each in latest if each), default=None)  # if they have none in the period
    return _render(request, "rivals", problem=None, scope=stories.scope, found=found, elsewhen=elsewhen, **form)


@router.get("/digest")
def digest_page(
    store: TheStore, zone: TheZone, days: TheDays, site_id: OptionalId = None, against: SiteIds = None
) -> HTMLResponse:
    """The page that `locate track digest --output` writes, with a link back that is not printed."""
    ours = site_of(store, site_id) if site_id else None
    found = digest(store, outlet_scope(store, days, against, ours), ours, grouped)
    return HTMLResponse(replace(found, links=Links("")).html(zone))


def _render(request: Request, name: str, status: int = 200, **values: Any) -> HTMLResponse:
    days = {end: request.query_params.get(end, "") for end in ("first", "last", "country", "language", "group")}
    helpers = {"standing_name": standing_name, "days": days, "most": MAX_STORIES}
    helpers["all_sites"] = all_sites(request.app.state.store)
    return render(request, f"outlets/{name}", status, **helpers, **values)
