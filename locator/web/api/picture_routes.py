"""The HTTP API's pictures. Their captions are in the dashboard's time zone."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from locator.history.outlets.scope import outlets
from locator.history.outlets.wall import wall
from locator.reports.pictures import stills
from locator.reports.pictures.film import film
from locator.reports.pictures.picture import Picture
from locator.store.news import lookups
from locator.store_api import default_start
from locator.web.context import Id, OptionalId, Text, TheSite, TheStore, TheZone, Time, article_of, moment_of, site_of
from locator.web.outlet_context import SiteIds, chosen_sites, grouped

MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "webp": "image/webp", "gif": "image/gif"}
Still = Literal["png", "jpg", "webp"]
Screens = Annotated[int, Query(ge=1, le=stills.MAX_SCREENS, description="Of each page.")]
_IMAGE: dict[int | str, dict[str, Any]] = {200: {"content": {"image/*": {}}}}
router = APIRouter(prefix="/api", default_response_class=Response, responses=_IMAGE)


@router.get("/sites/{site_id}/picture.{ending}")
def marked_page(
    store: TheStore,
    zone: TheZone,
    site: TheSite,
    ending: Still,
    at: Time = None,
    q: Text = "",
    screens: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    """The capture nearest to `at`, or the latest, with its marks. The story that `q` means stands out."""
    return _answer(stills.marked_page(store, site, moment_of(at), zone, q, screens), ending)


@router.get("/sites/{site_id}/sheet.{ending}")
def sheet_of_hours(
    store: TheStore,
    zone: TheZone,
    site: TheSite,
    ending: Still,
    since: Time = None,
    until: Time = None,
    q: Text = "",
    screens: Screens = 1,
) -> Response:
    """A contact sheet of one site, hour by hour. By default, of its last captured 24 hours."""
    end = moment_of(until, end_of_day=True)
    start = moment_of(since) or default_start(store, site, end)
    return _answer(stills.sheet_of_hours(store, site, start, end, zone, q, screens), ending)


@router.get("/sheet.{ending}")
def sheet_of_outlets(
    store: TheStore,
    zone: TheZone,
    ending: Still,
    at: Time = None,
    device: Text = "",
    q: Text = "",
    screens: Screens = 1,
    site_id: SiteIds = None,
) -> Response:
    """A contact sheet of all sites at one moment, or at their latest captures. By default, on desktop."""
    sites = lookups.one_layout_each([site for site in chosen_sites(store, site_id) if device in ("", site.device)])
    return _answer(stills.sheet_of_outlets(store, sites, moment_of(at), zone, q, screens), ending)


@router.get("/wall.{ending}")
def sheet_of_wall(
    store: TheStore,
    zone: TheZone,
    ending: Still,
    at: Time = None,
    story: OptionalId = None,
    q: Text = "",
    site_id: SiteIds = None,
) -> Response:
    """The wall as one picture. Lit is the story of the article `story`, else the words `q`, else the main story."""
    found = wall(store, outlets(chosen_sites(store, site_id)), zone, moment_of(at), story or q, grouped)
    if not found:
        raise HTTPException(404, "there is no capture yet")
    return _answer(stills.sheet_of_wall(store, found, zone), ending)


@router.get("/articles/{article_id}/film.{ending}")
def film_of_article(
    store: TheStore,
    zone: TheZone,
    article_id: Id,
    ending: Literal["gif", "webp"],
    since: Time = None,
    until: Time = None,
) -> Response:
    """An animated image that follows an article over its front page. By default, of its last day there."""
    article = article_of(store, article_id)
    period = moment_of(since), moment_of(until, end_of_day=True)
    return _answer(film(store, site_of(store, article.site_id), article_id, *period, zone), ending)


def _answer(picture: Picture, ending: str) -> Response:
    return Response(picture.encode(f".{ending}"), media_type=MEDIA_TYPES[ending])
