"""A page that the Wayback Machine or pywb replays: get past the archive's own pages, and notice throttling."""

from contextlib import suppress
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Request, Response

from locator.archives import wayback
from locator.archives.saved_pages.dates import time_in_header
from locator.archives.source import Source
from locator.browser.settle.failures import retry_after
from locator.errors import CaptureError
from locator.model.results import timestamp

_SAME_VISIT = timedelta(hours=1)  # a crawler may fetch the parts of a page long after the page
_SHAPING = {"stylesheet": "a style sheet", "script": "a script", "xhr": "data", "fetch": "data"}
# pywb sends a page that it finds outside its frame back to `wbinfo.top_url`, where a toolbar moves everything down.
# This makes the page take the server for one that is set to replay without a frame.
_STAY_UNFRAMED = """{
  let info;
  const staysFalse = { get: () => false, set() {}, configurable: true };
  const unframed = (value) => Object.defineProperties(value, { top_url: staysFalse, is_framed: staysFalse });
  Object.defineProperty(window, "wbinfo", { get: () => info, set: (value) => (info = unframed(value)) });
}"""


class ReplayServer:
    """Watches one page. An answer that has the header `Memento-Datetime` is the site's; any other is the archive's."""

    def __init__(self, page: Page, flaws: dict[str, str]) -> None:
        self._page, self._flaws = page, flaws
        self._refusal: CaptureError | None = None
        self.moment: datetime | None = None  # of the snapshot that was served, which need not be the one asked for
        page.on("response", self._answered)
        page.on("response", self._note_news_of_another_time)
        page.on("requestfailed", self._failed)

    @classmethod
    async def watch(cls, page: Page, source: Source) -> ReplayServer | None:
        """Call before the page is loaded. None for a source that is no online archive."""
        if not (source.online and wayback.is_replay(source.location)):
            return None
        await page.add_init_script(_STAY_UNFRAMED)
        return cls(page, source.flaws)

    async def page_behind(self, document: Response) -> str | None:
        """Where to go on to, if `document` is the archive's frame or its notice of a redirect."""
        self.moment = _memento_time(document)
        if self.moment and document.status in wayback.BUSY_STATUSES:  # trying again would not help
            raise CaptureError(f"the site answered the archive with HTTP {document.status}")
        with suppress(Error):  # the page may have gone on by itself
            if document.ok:
                return wayback.page_behind(document.url, (await document.body()).decode("latin-1"), self.moment)
        return None

    def check(self) -> None:
        """Raises CaptureError if the archive was too busy to send a part of the page. It will on a later try."""
        if self._refusal:
            raise self._refusal

    def _answered(self, response: Response) -> None:
        part = self._part(response.request)
        if part and response.status in wayback.BUSY_STATUSES and not _memento_time(response):
            wait = retry_after(response.headers.get("retry-after", ""))
            message = f"the archive answered HTTP {response.status} for {part} of the page"
            self._refusal = CaptureError(message, status=response.status, retry_after=wait)

    async def _note_news_of_another_time(self, response: Response) -> None:
        """An archive gives the nearest copy that it has, however far off. That harms only where it lists news."""
        recorded = _memento_time(response)
        if self._part(response.request) != "data" or not (recorded and self.moment and response.ok):
            return
        with suppress(Error):
            if abs(recorded - self.moment) > _SAME_VISIT and wayback.lists_news(await response.body()):
                self._flaws[response.url] = f"the archive has it only from {timestamp(recorded)}"

    def _failed(self, request: Request) -> None:
        part, cause = self._part(request), wayback.CONNECTION_DROPPED.search(request.failure or "")
        if part and cause:
            self._refusal = CaptureError(f"the archive did not send {part} of the page ({cause[0]})")

    def _part(self, request: Request) -> str | None:
        """What the request is for, if it goes to the archive and the page's layout may depend on it."""
        is_to_archive = urlsplit(request.url).netloc == urlsplit(self._page.url).netloc
        return _SHAPING.get(request.resource_type) if is_to_archive else None


def _memento_time(response: Response) -> datetime | None:
    return time_in_header(response.headers.get("memento-datetime", ""))
