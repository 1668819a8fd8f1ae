"""The HTTP API's questions across outlets."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from locator.history.outlets import subjects
from locator.history.outlets.rivals import rivals
from locator.reports.digest import digest
from locator.web.api import outlet_schemas as schemas
from locator.web.context import OptionalId, Text, TheSite, TheStore, TheZone, site_of
from locator.web.outlet_context import SiteIds, ThePeriod, grouped, outlet_scope, search_scope

Json = dict[str, Any]
router = APIRouter(prefix="/api")


@router.get("/search", response_model=schemas.Subject)
def search_all_sites(
    store: TheStore,
    q: Text,
    period: ThePeriod,
    site_id: SiteIds = None,
    limit: Annotated[int, Query(ge=0, le=subjects.MAX_LISTED)] = subjects.LISTED,
) -> Json:
    """Who had these words in a headline, kicker or summary, with the latest `limit` articles. By default, ever."""
    return subjects.search(store, search_scope(store, period, site_id), q, limit).to_dict()


@router.get("/stories", response_model=schemas.Stories)
def list_stories(store: TheStore, period: ThePeriod, site_id: SiteIds = None) -> Json:
    """The articles of a period, grouped by event. By default, those of the last captured 24 hours."""
    return grouped(store, outlet_scope(store, period, site_id)).to_dict()


@router.get("/sites/{site_id}/rivals", response_model=schemas.Rivals)
def compare_with_rivals(store: TheStore, site: TheSite, period: ThePeriod, against: SiteIds = None) -> Json:
    """What rivals play high and this site lacks or buries, its exclusives, and who was first."""
    return rivals(grouped(store, outlet_scope(store, period, against, site)), site).to_dict()


@router.get("/digest", response_model=schemas.Digest)
def get_digest(
    store: TheStore,
    zone: TheZone,
    period: ThePeriod,
    site_id: OptionalId = None,
    against: SiteIds = None,
) -> Json:
    """The digest of one site or of all, as data and as text. `/digest` is its page."""
    ours = site_of(store, site_id) if site_id else None
    found = digest(store, outlet_scope(store, period, against, ours), ours, grouped)
    return {**found.to_dict(), "text": found.text(zone)}
