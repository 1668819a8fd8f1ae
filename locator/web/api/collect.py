"""The one route that readers' browsers reach: a click, posted from the tracked homepage."""

from collections import Counter
from collections.abc import Hashable
from time import monotonic

import anyio
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect

from locator.clicks import live
from locator.store.base import BaseStore
from locator.store.tracking.sites import Site, get_site
from locator.web.context import Id, TheStore
from locator.web.guard import PUBLIC_PREFIX

MAX_BODY = 4096
READER_LIMIT, SITE_LIMIT = 60, 6000  # clicks a minute
router = APIRouter(prefix=PUBLIC_PREFIX.rstrip("/"))


class Click(BaseModel):
    """What the script on the homepage posts."""

    url: str = Field(pattern="^https?://", description="The link that was clicked.")


class Collector:
    """Counts this minute's clicks, in memory only, and lets few at a time wait for the store."""

    def __init__(self) -> None:
        self.turns = anyio.CapacityLimiter(2)
        self._minute, self._counts = 0, Counter[Hashable]()

    def admits(self, site: Site, reader: str) -> bool:
        """Count a click from this address, unless it or the site has reached this minute's limit."""
        if (minute := int(monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        if self._counts[site.key, reader] >= READER_LIMIT or self._counts[site.key] >= SITE_LIMIT:
            return False
        self._counts.update([(site.key, reader), site.key])
        return True


_BODY = {"schema": Click.model_json_schema()}


@router.post(
    "/{site_id}",
    status_code=204,
    responses={
        403: {"description": "Live clicks are off, or the Origin is not the site's."},
        413: {"description": f"The body is over {MAX_BODY} bytes."},
        429: {"description": f"Over {READER_LIMIT} a minute from one address, or {SITE_LIMIT} for one site."},
    },
    openapi_extra={"requestBody": {"required": True, "content": {"text/plain": _BODY, "application/json": _BODY}}},
)
async def post_click(request: Request, store: TheStore, site_id: Id) -> Response:
    """Count a click, now. It needs no token, but the tracked site's Origin, and `locate track clicks --live on`."""
    collector: Collector = request.app.state.collector
    site, headers = await anyio.to_thread.run_sync(_admitted, store, site_id, request)
    if not collector.admits(site, request.client.host if request.client else ""):
        raise HTTPException(429, "too many clicks; try again in a minute", {**headers, "Retry-After": "60"})
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_BODY:
                raise HTTPException(413, f"a click may have {MAX_BODY} bytes at most", headers)
        click = Click.model_validate_json(body)
    except ValidationError, ClientDisconnect:
        raise HTTPException(422, 'send JSON such as {"url": "https://example.com/story"}', headers) from None
    agent = request.headers.get("user-agent", "")
    await anyio.to_thread.run_sync(live.record_click, store, site, click.url, agent, limiter=collector.turns)
    return Response(status_code=204, headers=headers)


@router.options("/{site_id}", include_in_schema=False)
def preflight(request: Request, store: TheStore, site_id: Id) -> Response:
    """Tell a browser that the tracked site's pages may post here."""
    _, headers = _admitted(store, site_id, request)
    return Response(status_code=204, headers={**headers, "Access-Control-Allow-Headers": "Content-Type"})


def _admitted(store: BaseStore, site_id: int, request: Request) -> tuple[Site, dict[str, str]]:
    """The site, and the headers that let its page read the answer. One refusal for all, so that it tells nothing."""
    site, origin = get_site(store, site_id), request.headers.get("origin", "")
    if not (site and live.is_own_origin(site, origin) and live.is_enabled(store, site)):
        raise HTTPException(403, "clicks are taken only from the tracked site, after: locate track clicks --live on")
    return site, {"Access-Control-Allow-Origin": origin, "Cross-Origin-Resource-Policy": "cross-origin"}
