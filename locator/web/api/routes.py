"""The HTTP API. It answers from the store, and fetches nothing."""

import io
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated
from urllib.parse import urljoin

from fastapi import APIRouter, HTTPException, Path, Query, Response
from pydantic_core import to_json

from locator import times, urls
from locator.clicks import counting, report
from locator.clicks.attribution import NEAR
from locator.errors import InputError
from locator.history import changes, coverage, fronts
from locator.history.fronts import capture_at
from locator.history.health import health
from locator.model.geometry import Box
from locator.reports.advice import advice
from locator.reports.links import Links
from locator.store.base import BaseStore
from locator.store.news import identity
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.web.api import schemas
from locator.web.api.schemas import Json
from locator.web.context import (
    Hours,
    Id,
    OptionalId,
    Text,
    ThePanel,
    TheSite,
    TheStore,
    Time,
    hidden_among,
    history_of,
    moment_of,
)
from locator.web.links import crop_path, tiles_of
from locator.web.outlet_context import grouped

MAX_CHANGE_CAPTURES = 1000
DEFAULT_PERIOD = timedelta(days=1)
CROP_MARGIN = 4  # pixels
_WEBP: dict[int | str, Json] = {200: {"content": {"image/webp": {}}}}
router = APIRouter(prefix="/api")


@router.get("/sites", response_model=list[schemas.Site])
def list_sites(store: TheStore, panel: ThePanel) -> list[Json]:
    """Each site's lead, last capture and health. A site is one homepage on one device."""
    return [each.to_dict() for each in health(store) if each.site in panel]


@router.get("/sites/{site_id}/failures", response_model=list[schemas.Failure])
def list_failures(store: TheStore, site: TheSite, limit: Annotated[int, Query(ge=1, le=10_000)] = 100) -> list[Json]:
    """The latest failed captures, oldest first."""
    return [{"at": at, "cause": cause} for at, cause in captures.failures_between(store, site.id, limit=limit)]


@router.get("/sites/{site_id}/captures", response_model=schemas.Captures)
def list_captures(store: TheStore, site: TheSite, since: Time = None, until: Time = None) -> Json:
    """The captures of a period, and the gaps between them. By default, the day up to the latest."""
    period = _period(store, site.id, since, until)
    series = captures.captures_between(store, site.id, *period)
    gaps = coverage.gaps(series, captures.failures_between(store, site.id, *period))
    return {"captures": list(map(_capture, series)), "gaps": [gap.to_dict() for gap in gaps]}


@router.get("/sites/{site_id}/changes", response_model=list[schemas.Change])
def list_changes(store: TheStore, site: TheSite, since: Time = None, until: Time = None) -> list[Json]:
    """What entered, left, moved or was retitled. By default, in the day up to the latest capture."""
    period = _period(store, site.id, since, until)
    if len(captures.captures_between(store, site.id, *period)) > MAX_CHANGE_CAPTURES:
        raise InputError(f"that period has over {MAX_CHANGE_CAPTURES:,} captures; ask for it in parts")
    return [change.to_dict() for change in changes.changes(store, site.id, *period)]


@router.get("/sites/{site_id}/front-page", response_model=schemas.FrontPage)
def front_page(store: TheStore, site: TheSite, at: Time = None, against: Time = None) -> Json:
    """The capture nearest to `at`, or the latest, with what changed since `against`, or since the capture before."""
    earlier = _nearest(store, site.id, moment_of(against)) if against else None
    front = fronts.front(store, site, _nearest(store, site.id, moment_of(at)), earlier)
    return {
        "capture": _capture(front.capture),
        "tiles": tiles_of(front),
        "teasers": list(map(_teaser, front.teasers)),
        "changes": [change.to_dict() for change in front.changes],
    }


@router.get("/sites/{site_id}/search", response_model=list[schemas.Match])
def search(store: TheStore, site: TheSite, q: Text, at: Time = None) -> list[Json]:
    """The articles that a URL or words of a headline mean, and their places on the capture nearest to `at`."""
    capture = _nearest(store, site.id, moment_of(at))
    found = fronts.search(store, site, captures.sightings(store, capture.id), q)
    hidden = hidden_among(store, capture, found)
    return [
        {**each._asdict(), "teaser": each.teaser and _teaser(each.teaser), "hidden": each.article_id in hidden}
        for each in found
    ]


@router.get("/sites/{site_id}/clicks", response_model=schemas.Clicks)
def clicks(store: TheStore, site: TheSite, at: Time = None, hours: Hours = report.DEFAULT_HOURS) -> Json:
    """Each story's clicks against its position, in the hours up to `at`, or up to the last click."""
    capture = _nearest(store, site.id, moment_of(at) or counting.latest(store, site.id))
    found = report.page_report(store, capture, hours)
    shown = captures.sightings(store, capture.id)
    return {
        "capture": _capture(capture),
        "hours": hours,
        "placed": round(found.placed, 1),
        "no_position": round(found.unplaced, 1),
        "enough_data": found.enough,
        "stories": [story.to_dict() for story in found.stories],
        "heat": [{**_teaser(each), "clicks": round(found.heat[each.standing], 1)} for each in shown],
    }


@router.get("/sites/{site_id}/advice", response_model=list[schemas.LinkedAdvice])
def what_to_move_next(store: TheStore, site: TheSite, at: Time = None) -> list[Json]:
    """What to move on the last whole capture up to `at`, the most urgent first. Empty where the data is too thin."""
    return [
        {**each.to_dict(), "view": Links("").box(each.capture, each.teaser)}
        for each in advice(store, site, moment_of(at), grouped=grouped)
    ]


@router.get("/position", response_model=list[schemas.Position])
def position(store: TheStore, url: Text, at: Time = None, site_id: OptionalId = None) -> list[Json]:
    """Where an article was at a time, or is now, on each site that has ever shown it."""
    moment = moment_of(at) or times.now()
    answers = []
    for article in identity.find_articles(store, url, site_id):
        capture = _nearest(store, article.site_id, moment)
        teasers = captures.sightings(store, capture.id)
        article_id = _holder(teasers, url) or article.id
        shown = [each for each in teasers if each.article_id == article_id]
        if abs(capture.captured_at - moment).total_seconds() > NEAR:
            status = "unknown"
        elif shown:
            status = "found"
        else:
            status = "absent" if coverage.surely_absent(store, capture, article_id) else "unknown"
        is_hidden = not shown and coverage.has_link_to(store, capture, article_id)
        answer = {"article_id": article_id, "site_id": article.site_id, "status": status, "hidden": is_hidden}
        answers.append({**answer, "capture": _capture(capture), "teasers": list(map(_teaser, shown))})
    return answers


@router.get("/articles/{article_id}", response_model=schemas.Article)
def article(store: TheStore, article_id: Id, whole: bool = False) -> Response:
    """An article's positions, spells, headlines, pictures and clicks. `/api/position` gives a URL's id."""
    history, since = history_of(store, article_id, whole=whole)
    answer = history.to_dict()
    for name in ("headlines", "pictures"):
        for described, version in zip(answer[name], getattr(history, name), strict=True):
            described["crop"] = crop_path(version.sighting)
    answer["clicks"] = report.article_clicks(store, history, since).to_dict()
    answer |= {"id": article_id, "site_id": history.article.site_id, "shortened": bool(since)}
    # FastAPI's check against the model would take as long as all the rest, for a long life.
    return Response(to_json(answer), media_type="application/json")


@router.get("/tiles/{digest}.webp", response_class=Response, responses=_WEBP)
def tile(store: TheStore, digest: Annotated[str, Path(pattern="^[0-9a-f]{32}$")]) -> Response:
    """A strip of a screenshot. Its name is the hash of its pixels."""
    try:
        image = store.screenshots.read(digest)
    except FileNotFoundError:
        raise HTTPException(404, "this screenshot is no longer kept") from None
    return Response(image, media_type="image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"})


@router.get("/captures/{capture_id}/teasers/{standing}.webp", response_class=Response, responses=_WEBP)
def crop(store: TheStore, capture_id: Id, standing: Id) -> Response:
    """A teaser as it looked. Take the path from a `crop` field."""
    digests = captures.tile_digests(store, capture_id)
    teaser = next((each for each in captures.sightings(store, capture_id) if each.standing == standing), None)
    if not (teaser and digests and all(map(store.screenshots.has, digests))):
        raise HTTPException(404, "there is no screenshot of this teaser")
    left, top, right, bottom = teaser.box.edges
    area = Box.from_edges(
        max(0, left - CROP_MARGIN), max(0, top - CROP_MARGIN), right + CROP_MARGIN, bottom + CROP_MARGIN
    )
    image, buffer = store.screenshots.crop(digests, area), io.BytesIO()
    image.thumbnail((1000, 1000))
    image.save(buffer, "WEBP", quality=85, method=1)
    return Response(buffer.getvalue(), media_type="image/webp", headers={"Cache-Control": "private, no-cache"})


def _holder(teasers: Sequence[Sighting], url: str) -> int | None:
    """The article that has this very address on a page. A slot, such as /top-story, has another at other times."""
    wanted = url if url.startswith("/") else urls.with_scheme(url)
    for teaser in teasers:
        if teaser.url and urls.address(teaser.url) == urls.address(urljoin(teaser.url, wanted)):
            return teaser.article_id
    return None


def _nearest(store: BaseStore, site_id: int, moment: datetime | None) -> StoredCapture:
    if capture := capture_at(store, site_id, moment):
        return capture
    raise HTTPException(404, f"site {site_id} has no capture yet")


def _period(store: BaseStore, site_id: int, since: str | None, until: str | None) -> tuple[datetime, datetime | None]:
    """Without `since`, the period starts a day before `until`, or else before the latest capture."""
    start, end = moment_of(since), moment_of(until, end_of_day=True)
    if start:
        return start, end
    if end:
        return end - DEFAULT_PERIOD, end
    latest = capture_at(store, site_id, None)
    last_moment = latest.captured_at if latest else times.now()
    return last_moment - DEFAULT_PERIOD, None


def _capture(capture: StoredCapture) -> Json:
    return {name: getattr(capture, name) for name in schemas.Capture.model_fields}


def _teaser(sighting: Sighting) -> Json:
    return {
        **sighting.to_dict(),
        "article_id": sighting.article_id,
        "block": sighting.block,
        "crop": crop_path(sighting),
    }
