"""The Front page tab: one capture, alone or beside another."""

from datetime import timedelta

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from locator.derive.corrections import correcting
from locator.history import coverage, fronts
from locator.history.fronts import Front, capture_at
from locator.history.outlets.scope import outlets
from locator.reports.advice import advice
from locator.store.base import BaseStore
from locator.store.news import lookups
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture
from locator.store.pages.corrections import all_corrections
from locator.store.tracking.sites import Site, all_sites
from locator.web.access import may_change
from locator.web.context import (
    Day,
    OptionalId,
    Text,
    TheSite,
    TheStore,
    TheZone,
    Time,
    chosen_capture,
    health_of,
    hidden_among,
    moment_of,
)
from locator.web.outlet_context import grouped, same_stories
from locator.web.pages.rendering import render, render_no_capture

WORTH_COMPARING = timedelta(minutes=179)  # three hours back, with a minute's leeway for a capture that was late
router = APIRouter(include_in_schema=False)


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
    beside_at: Time = None,
    q: Text = "",
    correct: bool = False,
) -> HTMLResponse:
    """`beside` is a device, the id of a rival, or `earlier` for the moment `against` of the same site.

    The other device or the rival is shown at `beside_at`, or else at the time of this capture.
    With `correct`, a box opens its corrections, and the links that are no news are shown too.
    """
    capture = chosen_capture(store, site, zone, at, day)
    if not capture:
        return render_no_capture(request, store, site, "front")
    layouts = lookups.layouts_of(store, site)
    twin = next((each for each in layouts if each.device == beside and each.id != site.id), None)
    rivals = [each for each in outlets(all_sites(store), site) if each != site]
    rival = next((each for each in rivals if str(each.id) == beside), None)
    second_site = twin or rival
    other = other_timeline = None
    if beside == "earlier":
        then = capture_at(store, site.id, moment_of(against)) if against else _hours_before(store, capture)
        main, other = _compared(store, site, capture, then or capture)
        other_timeline = fronts.timeline(store, other.capture, zone)
        obstacle = _obstacle(capture, other.capture)
    else:
        main = fronts.front(store, site, capture)
        obstacle = _obstacle(capture, capture_at(store, site.id, main.since) if main.since else None)
        moment = moment_of(beside_at) or capture.captured_at
        if second_site and (nearest := capture_at(store, second_site.id, moment)):
            other = fronts.front(store, second_site, nearest)
    found = fronts.search(store, site, main.teasers, q)
    main = main._replace(lit=frozenset(each.article_id for each in found))
    if other:  # another device may word the story differently, so its address is sought too
        other = fronts.light(store, other, [q, *(each.teaser.url for each in found if each.teaser and each.teaser.url)])
    if other and rival:
        other = other._replace(lit=other.lit | same_stories(store, main, zone))
    is_correcting = correct and may_change(request)
    other_links = correcting.other_links(store, capture) if is_correcting else []
    return render(
        request,
        "front",
        site=site,
        layouts=layouts,
        rivals=rivals,
        rival=rival,
        health=health_of(store, site),
        front=main,
        other=other,
        obstacle=obstacle,
        timeline=fronts.timeline(store, capture, zone),
        other_timeline=other_timeline,
        beside=beside if second_site or other_timeline else "",
        pinned=capture.captured_at if at or day or other else None,
        day=day,
        q=q.strip(),
        found=found,
        hidden=hidden_among(store, capture, found),
        is_correcting=is_correcting,
        corrections=all_corrections(store, site.id) if is_correcting else [],
        other_links=sorted(other_links, key=lambda each: len(each.text), reverse=True),
    )


@router.get("/sites/{site_id}/next")
def what_to_move_next(request: Request, store: TheStore, site: TheSite, capture_id: OptionalId = None) -> HTMLResponse:
    """A part of the front page, which shows the capture `capture_id`."""
    return render(request, "next", advice=advice(store, site, grouped=grouped), capture_id=capture_id)


def _compared(store: BaseStore, site: Site, capture: StoredCapture, then: StoredCapture) -> tuple[Front, Front]:
    """Two moments of one site, in the order given. The newer marks what changed, and the older what has left since."""
    older, newer = sorted([then, capture], key=lambda each: each.captured_at)
    changed = fronts.front(store, site, newer, older)
    left = [change for change in changed.changes if change.kind == "left"]
    unchanged = fronts.unmarked(store, site, older)._replace(changes=left)
    return (changed, unchanged) if newer is capture else (unchanged, changed)


def _obstacle(capture: StoredCapture, other: StoredCapture | None) -> str | None:
    """Why it would be wrong to say that nothing moved between two captures."""
    if capture.partial:
        return f"This capture is partial: {capture.partial}. Stories may have moved unseen."
    if not other:
        return None
    if other.partial:
        return f"The other capture is partial: {other.partial}. Stories may have moved unseen."
    if other.id == capture.id:
        return "Both sides show the same capture. It takes two to see what changed."
    if not coverage.read_alike(capture, other):
        return "The two captures saw the page in different ways, so only the plainest changes show."
    return None


def _hours_before(store: BaseStore, capture: StoredCapture) -> StoredCapture | None:
    """A capture worth comparing with: some hours back, or else the first."""
    earlier = captures.captures_before(store, capture.site_id, capture.captured_at - WORTH_COMPARING)
    return next(iter(earlier or captures.captures_after(store, capture.site_id)), None)
