"""What routes ask for: the store, and the things that a path or a query names."""

from __future__ import annotations

from datetime import datetime, timedelta, tzinfo
from typing import Annotated

import sqlalchemy as sa
from fastapi import Depends, HTTPException, Path, Query, Request

from locator import times
from locator.errors import InputError
from locator.history.life import History, history
from locator.store import captures, identity, schema, sites
from locator.store.base import BaseStore
from locator.store.captures import StoredCapture

MAX_ID = 2**62
RECENT = timedelta(days=14)  # of an article's life: as much as is shown unless more is asked for
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
OptionalId = Annotated[int | None, Query(ge=1, le=MAX_ID)]
Time = Annotated[
    str | None,
    Query(max_length=40, description="ISO 8601, UTC unless it names an offset; or a length of time ago, such as 6h."),
]
Text = Annotated[str, Query(max_length=8192, pattern=r"^[^\x00]*$")]


async def _store(request: Request) -> BaseStore:
    store: BaseStore = request.app.state.store
    return store


async def _zone(request: Request) -> tzinfo:
    zone: tzinfo = request.app.state.zone
    return zone


TheStore = Annotated[BaseStore, Depends(_store)]
TheZone = Annotated[tzinfo, Depends(_zone)]


def site_of(store: TheStore, site_id: Id) -> sites.Site:
    if site := sites.get_site(store, site_id):
        return site
    raise HTTPException(404, f"there is no site {site_id}")


TheSite = Annotated[sites.Site, Depends(site_of)]


def moment_of(text: str | None, *, end_of_day: bool = False) -> datetime | None:
    moment = (times.last_moment if end_of_day else times.moment)(text) if text else None
    if moment and not 1970 < moment.year < 3000:
        raise InputError(f"{text} is out of range")
    return moment


def capture_at(store: BaseStore, site_id: int, moment: datetime | None) -> StoredCapture | None:
    """The nearest capture; with no time given, the latest."""
    if moment:
        return captures.capture_near(store, site_id, moment)
    return next(iter(captures.captures_before(store, site_id)), None)


def history_of(store: BaseStore, article_id: int, *, whole: bool) -> tuple[History, datetime | None]:
    """An article's history, and the time before which it was left out, if any was."""
    at = schema.captures.c.captured_at
    seen = (
        sa.select(sa.func.min(at), sa.func.max(at)).join_from(schema.teasers, schema.placements).join(schema.captures)
    )
    with store.reading() as connection:
        first, last = connection.execute(seen.where(schema.teasers.c.article_id == article_id)).one()
    if first and (article := identity.get_article(store, article_id)):
        since = None if whole or last - first <= RECENT else last - RECENT
        if found := history(store, article, since):
            return found, since
    raise HTTPException(404, f"no capture has shown article {article_id}")
