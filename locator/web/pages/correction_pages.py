"""The list of a homepage's corrections, and the dialogs that make them. Their forms post to the HTTP API."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse

from locator.history import fronts
from locator.store.news import lookups
from locator.store.pages import staleness
from locator.store.pages.corrections import all_corrections
from locator.store.tracking.sites import all_sites
from locator.web.context import Id, Text, TheSite, TheStore, article_of, capture_of, site_of
from locator.web.pages.rendering import render, render_for_site

MAX_CANDIDATES = 30
router = APIRouter(include_in_schema=False)


@router.get("/sites/{site_id}/corrections")
def corrections_page(request: Request, store: TheStore, site: TheSite) -> HTMLResponse:
    """Those of all the homepage's devices, the latest first."""
    devices = {each.id: each.device for each in lookups.layouts_of(store, site)}
    return render_for_site(
        request,
        site,
        "corrections/list",
        corrections=[each for each in reversed(all_corrections(store)) if each.site_id in devices],
        devices=devices,
        waiting=sum(count for site_id, count in staleness.count_by_site(store).items() if site_id in devices),
    )


@router.get("/captures/{capture_id}/correct")
def teaser_dialog(request: Request, store: TheStore, capture_id: Id, article_id: int, rank: int) -> HTMLResponse:
    """What can be corrected on one box."""
    capture = capture_of(store, capture_id)
    front = fronts.unmarked(store, site_of(store, capture.site_id), capture)
    own = [each for each in front.teasers if each.article_id == article_id]
    if not own:
        raise HTTPException(404, "this capture no longer lists that story")
    teaser = min(own, key=lambda each: abs(each.rank - rank))  # corrections meanwhile may have moved the ranks
    block = [each for each in front.teasers if teaser.block and each.block == teaser.block]
    return render(request, "corrections/teaser", front=front, teaser=teaser, block=block)


@router.get("/sites/{site_id}/correct")
def link_dialog(request: Request, site: TheSite, url: Text, text: Text = "") -> HTMLResponse:
    """For a link that is not listed as news."""
    return render(request, "corrections/link", site=site, url=url, text=text)


@router.get("/articles/{article_id}/join")
def join_dialog(request: Request, store: TheStore, article_id: Id, q: Text = "", story: bool = False) -> HTMLResponse:
    """Finds another article of the same site, or with `story` one of any outlet."""
    site = site_of(store, article_of(store, article_id).site_id)
    rivals = lookups.one_layout_each([each for each in all_sites(store) if each.key != site.key])
    candidates = [
        (each, found)
        for each in ([*rivals, site] if story else [site])
        for found in fronts.search(store, each, [], q)
        if found.article_id != article_id
    ]
    return render(
        request,
        "corrections/join",
        article_id=article_id,
        headline=lookups.last_headline(store, article_id),
        story=story,
        q=q.strip(),
        candidates=sorted(candidates, key=lambda each: each[1].article_id, reverse=True)[:MAX_CANDIDATES],
    )
