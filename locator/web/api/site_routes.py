"""The HTTP API that adds and changes sites, and takes their clicks. It calls what the commands call."""

import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from locator.clicks import live
from locator.clicks.importing import TableOptions, import_file
from locator.derive.joining import join_sites
from locator.history.health import health
from locator.limits import MEGABYTE
from locator.store.base import BaseStore
from locator.store.news.lookups import layouts_of
from locator.store.tracking import due, sites
from locator.store.tracking.schedule import NEVER
from locator.store.tracking.sites import Plan, Site
from locator.tracking import sites as tracking
from locator.web import reach
from locator.web.access import MAY_CHANGE
from locator.web.api import schemas
from locator.web.api.schemas import Body, Json, Line, RowId
from locator.web.context import TheSite, TheStore, site_of

MAX_UPLOAD = 1000 * MEGABYTE
Device = Literal["desktop", "tablet", "mobile"]
router = APIRouter(prefix="/api/sites", dependencies=[MAY_CHANGE])


class _Description(Body):
    """All devices of a homepage share it."""

    name: Line | None = None
    country: Line | None = None
    language: Line | None = None
    groups: list[Line] | None = Field(None, max_length=100)

    def description(self) -> Json:
        return self.model_dump(include=set(_Description.model_fields))


class NewSite(_Description):
    """A homepage to track. One that is tracked already keeps what is not given."""

    url: Line
    devices: list[Device] = Field(["desktop"], min_length=1, max_length=3)
    every: Line | None = Field(None, description="daily (the default), an interval such as 15m, or cron.")
    ignore_robots: bool | None = None
    rival_of: RowId | None = Field(None, description="The id of a site among whose rivals it is to be.")


class SiteChanges(_Description):
    """Only what is given changes. An empty value drops the setting."""

    schedules: dict[Device, Line] = Field({}, description="Each device's `every`. With never, it is not tracked.")
    rivals: list[RowId] | None = Field(None, max_length=1000, description="Sites' ids. With none, all are rivals.")
    ignore_robots: bool | None = None
    locale: Line | None = Field(None, description="Like the fields below, for this site's device alone.")
    timeout: float | None = Field(None, description="Seconds for the whole capture.")
    hide: list[Line] | None = Field(None, max_length=100)
    click: list[Line] | None = Field(None, max_length=100)


class ClickFile(Body):
    """What a file of clicks may leave open, as in `locate track clicks`."""

    name: Line = Field("the file", description="What messages call it.")
    timezone: Line | None = None
    day: datetime.date | None = None
    day_first: bool | None = None
    time_column: Line | None = None
    url_column: Line | None = None
    count_column: Line | None = None
    where: Line | None = Field(None, pattern="=", description="COLUMN=VALUE: read only these rows.")


class OtherSite(Body):
    other_id: RowId


class Switch(Body):
    on: bool


@router.post("", status_code=201, response_model=list[schemas.Site])
def add_site(request: Request, store: TheStore, new: NewSite) -> list[Json]:
    """Track a homepage. The answer has a site for each device. A running tracker captures them at once."""
    reach.check_homepage(request, new.url)
    ours = site_of(store, new.rival_of) if new.rival_of else None
    options = {"public_only": reach.is_limited(request)}  # its name may lead elsewhere by the time of a capture
    plans = [
        Plan(new.url, options | {"device": each}, new.every, new.ignore_robots, **new.description())
        for each in new.devices
    ]
    added = sites.add_sites(store, plans)
    if ours and ours.rivals:  # else all other sites are its rivals already
        sites.change_site(store, ours, rivals=[str(each.id) for each in (*sites.rivals_of(store, ours), added[0])])
    return _described(store, added)


@router.patch("/{site_id}", response_model=list[schemas.Site])
def change_site(store: TheStore, site: TheSite, changes: SiteChanges) -> list[Json]:
    """Change a homepage's settings, all of them or none. The answer has its site on each device."""
    layouts = {each.device: each for each in layouts_of(store, site)}
    schedules = {device: NEVER if each.state == "archived" else None for device, each in layouts.items()}
    schedules |= {device: every for device, every in changes.schedules.items() if every != NEVER or device in layouts}
    rivals = None if changes.rivals is None else [str(site_of(store, each).id) for each in changes.rivals]
    plans = []
    for device, every in schedules.items():
        if device == site.device:
            options = changes.model_dump(include={"locale", "timeout", "hide", "click"}, exclude_none=True)
        else:  # a new device starts with this one's settings
            options = {} if device in layouts else {**site.options, "viewport": None}
        known = layouts.get(device, site)
        ignore_robots = known.ignore_robots if changes.ignore_robots is None else changes.ignore_robots
        options["device"] = device
        plans.append(Plan(known.source, options, every, ignore_robots, rivals=rivals, **changes.description()))
    changed = sites.add_sites(store, plans)
    live.stop_if_removed(store, site)
    return _described(store, changed)


@router.post("/{site_id}/pause", response_model=list[schemas.Site])
def pause(store: TheStore, site: TheSite) -> list[Json]:
    """Stop capturing the homepage, on all of its devices."""
    return _described(store, tracking.pause(store, layouts_of(store, site)))


@router.post("/{site_id}/resume", response_model=list[schemas.Site])
def resume(store: TheStore, site: TheSite) -> list[Json]:
    """Capture it again, with the settings that it had."""
    return _described(store, tracking.resume(store, layouts_of(store, site)))


@router.post("/{site_id}/capture", status_code=202, response_model=list[schemas.Site])
def capture_now(store: TheStore, site: TheSite) -> list[Json]:
    """Make the homepage due now, on each device that is tracked and not paused."""
    layouts = [each for each in layouts_of(store, site) if each.state == "active"]
    if not layouts:
        raise HTTPException(409, "this site is paused, or has no schedule")
    due.make_due(store, layouts)
    return _described(store, layouts)


@router.delete("/{site_id}", status_code=204)
def remove_site(store: TheStore, site: TheSite, delete_history: bool = False) -> None:
    """Stop tracking the homepage on all of its devices. Its history is kept unless you ask."""
    tracking.remove(store, layouts_of(store, site), delete_history=delete_history)


@router.post("/{site_id}/join", response_model=list[schemas.Site])
def join(request: Request, store: TheStore, site: TheSite, other: OtherSite) -> list[Json]:
    """Make one site of two that are one outlet, for good. This one stays, and takes over the other's history."""
    join_sites(store, site, layouts_of(store, site_of(store, other.other_id)))
    request.app.state.catching_up.start()
    return _described(store, layouts_of(store, site))


@router.put("/{site_id}/live-clicks", status_code=204)
def switch_live_clicks(store: TheStore, site: TheSite, switch: Switch) -> None:
    """Start or stop taking clicks at /collect/{site_id}."""
    live.set_enabled(store, site, switch.on)


@router.post(
    "/{site_id}/clicks",
    response_model=schemas.ImportedClicks,
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": {}}}},
)
async def upload_clicks(request: Request, store: TheStore, site: TheSite, file: Annotated[ClickFile, Query()]) -> Json:
    """Import the body, an analytics export or an access log. Readers whose device it omits count for this site's."""
    column, _, value = (file.where or "").partition("=")
    options = TableOptions(
        device=site.device,
        day=file.day.isoformat() if file.day else None,
        where=((column, value.strip()),) if file.where else (),
        **file.model_dump(exclude={"name", "day", "where"}),
    )
    with TemporaryDirectory(prefix="locate-upload-") as folder:
        path = Path(folder) / "upload"
        await _save_body(request, path)
        layouts = await run_in_threadpool(layouts_of, store, site)
        summaries = await run_in_threadpool(import_file, store, path, layouts, options, file.name)
    lines = [line for each in summaries for line in (each.headline, *each.remarks)]
    return {
        "read": sum(each.read for each in summaries),
        "new": sum(each.new for each in summaries),
        "message": "\n".join(lines),
    }


async def _save_body(request: Request, path: Path) -> None:
    too_large = HTTPException(413, f"an upload may have {MAX_UPLOAD // MEGABYTE:,} MB; pack it with gzip, or split it")
    if int(request.headers.get("content-length", 0)) > MAX_UPLOAD:
        raise too_large
    with path.open("wb") as file:
        async for chunk in request.stream():
            await run_in_threadpool(file.write, chunk)
            if file.tell() > MAX_UPLOAD:
                raise too_large


def _described(store: BaseStore, chosen: list[Site]) -> list[Json]:
    by_id = {each.site.id: each for each in health(store)}
    return [by_id[site.id].to_dict() for site in chosen]
