"""A page that the Wayback Machine or pywb replays: get past the archive's own pages, and notice throttling."""

import asyncio
from datetime import datetime, timedelta

from locator.archives import wayback
from locator.archives.saved_pages.dates import time_in_header
from locator.browser.settle.traffic import Request, Traffic
from locator.errors import CaptureError
from locator.model.results import timestamp

_SAME_VISIT = timedelta(hours=1)  # a crawler may fetch the parts of a page long after the page
_SHAPING = {"style sheet": "a style sheet", "script": "a script", "data": "data"}
# pywb sends a page that it finds outside its frame back to `wbinfo.top_url`, where a toolbar moves everything down.
# This makes the page take the server for one that is set to replay without a frame.
STAY_UNFRAMED = """{
  let info;
  const staysFalse = { get: () => false, set() {}, configurable: true };
  const unframed = (value) => Object.defineProperties(value, { top_url: staysFalse, is_framed: staysFalse });
  Object.defineProperty(window, "wbinfo", { get: () => info, set: (value) => (info = unframed(value)) });
}"""


def memento_time(request: Request) -> datetime | None:
    """The time of the snapshot that was served. An answer that has one is the site's; any other is the archive's."""
    return time_in_header(request.headers.get("memento-datetime", ""))


async def page_behind(traffic: Traffic, document: Request) -> str | None:
    """Where to go on to, if `document` is the archive's frame or its notice of a redirect."""
    moment = memento_time(document)
    if moment and document.status in wayback.BUSY_STATUSES:  # trying again would not help
        raise CaptureError(f"the site answered the archive with HTTP {document.status}")
    while traffic.document is document and not (document.is_finished or document.failure):
        await asyncio.sleep(0.02)
    markup = await traffic.body(document) if document.is_ok else None
    return wayback.page_behind(document.final_url, markup.decode("latin-1"), moment) if markup else None


def check_parts(traffic: Traffic) -> None:
    """Raises CaptureError if the archive was too busy to send a part of the page. It will on a later try."""
    for request in traffic.requests:
        part = _SHAPING.get(request.part or "")
        if not (part and traffic.document and request.host == traffic.document.host):
            continue
        if request.loss and request.status in wayback.BUSY_STATUSES and not memento_time(request):
            message = f"the archive answered HTTP {request.status} for {part} of the page"
            raise CaptureError(message, status=request.status, retry_after=request.loss.retry_after)
        if cause := wayback.CONNECTION_DROPPED.search(request.failure):
            raise CaptureError(f"the archive did not send {part} of the page ({cause[0]})")


async def news_of_another_time(traffic: Traffic) -> dict[str, str]:
    """See Source.flaws. An archive gives its nearest copy, however far off. That harms only where it lists news."""
    flaws, moment = {}, traffic.document and memento_time(traffic.document)
    for request in list(traffic.requests):
        recorded = memento_time(request) if request.part == "data" and request.is_ok else None
        is_far_off = recorded and moment and abs(recorded - moment) > _SAME_VISIT
        if recorded and is_far_off and wayback.lists_news(await traffic.body(request) or b""):
            flaws[request.url] = f"the archive has it only from {timestamp(recorded)}"
    return flaws
