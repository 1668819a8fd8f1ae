"""One page's hold on a browser: its context, its deadline, and what happens when it hangs or crashes."""

import asyncio
import os
from collections.abc import Coroutine, Sequence
from time import monotonic
from typing import Any

from locator.archives.source import Source
from locator.browser.driver.chromium import CLOSING_SECONDS, Chromium
from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.context import new_context, user_agent
from locator.browser.driver.devtools import DevTools
from locator.browser.driver.gate import Gate
from locator.browser.settle import failures
from locator.browser.settle.loading import Loader
from locator.browser.visit import Visit
from locator.errors import CaptureError, UnansweredError
from locator.model.options import CaptureOptions

MOST_SLOWDOWN = 4


def slowdown(open_pages: int) -> float:
    """How many times its timeout a page gets, because it shares overloaded cores with others. 1 for a page alone."""
    if open_pages == 1:
        return 1
    import psutil

    waiting_per_core = psutil.getloadavg()[0] / (os.cpu_count() or 1)
    return max(1, min(waiting_per_core, open_pages, MOST_SLOWDOWN))


class Session:
    visit: Visit

    def __init__(self, chromium: Chromium, source: Source, options: CaptureOptions) -> None:
        self._chromium, self._source, self._options = chromium, source, options
        self._context: str | None = None
        self._gate: Gate | None = None
        self._seconds = options.timeout * slowdown(chromium.tabs + 1)  # what is left of the deadline
        self._stage = "did not load"
        self._broken: asyncio.Future[CaptureError] = asyncio.get_running_loop().create_future()
        self._asked_at: float | None = None  # while the server has not answered the request for the page
        self._closed = False
        chromium.tabs += 1
        chromium.pages_opened += 1
        chromium.connection.ended.add_done_callback(self._crashed)

    async def open(self, homepage: bool, wanted: Sequence[str] | None) -> None:
        deadline = monotonic() + self._seconds
        # A busy machine gives a page more time, but is no excuse for a server's silence.
        silence = asyncio.get_running_loop().call_later(self._options.timeout, self._end_if_silent)
        try:
            await self.guarded(self._open(deadline, homepage, wanted))
        except BaseException:
            await self.close()
            raise
        finally:
            silence.cancel()
        self._seconds, self._stage = max(deadline - monotonic(), 1), "hung the browser: it gave no answer"

    async def _open(self, deadline: float, homepage: bool, wanted: Sequence[str] | None) -> None:
        chromium, source, options = self._chromium, self._source, self._options
        self._gate = await Gate.before(source.location, options) if source.online else None
        proxy = self._gate.url if self._gate else options.proxy
        self._context = await new_context(chromium, source, proxy)
        devtools = await DevTools.open(chromium.connection, self._context)
        devtools.on("Inspector.targetCrashed", self._crashed)
        self.visit = Visit(devtools, source, options, user_agent(chromium.version, options), proxy)
        self.visit.homepage, self.visit.wanted, self.visit.gate = homepage, wanted, self._gate
        await self.visit.begin()
        devtools.on("Page.frameNavigated", self._arrived)
        self._asked_at = monotonic() if source.online else None
        await Loader(self.visit).load(deadline)
        await self.visit.prepare()

    @property
    def silent_seconds(self) -> float:
        """How long the server has left the request for the page unanswered; 0 once it has answered."""
        return monotonic() - self._asked_at if self._asked_at else 0

    def give_up(self) -> None:
        """End the wait for a silent server."""
        self._end(UnansweredError(f"{self._source.name} did not answer while other sites waited"))

    async def guarded[T](self, work: Coroutine[Any, Any, T]) -> T:
        """The result of `work`, or a CaptureError as soon as the page crashes or the time is up."""
        if self._broken.done():
            work.close()
            raise self._broken.result()
        task = asyncio.ensure_future(work)
        either: list[asyncio.Future[Any]] = [task, self._broken]
        try:
            await asyncio.wait(either, timeout=self._seconds, return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
        except ProtocolError as error:
            raise failures.from_browser(str(error), self._source.name) from error
        finally:
            task.cancel()
        self._end_if_silent()
        if not self._broken.done():
            self._break(self._lateness())
        raise self._broken.result()

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        chromium = self._chromium
        chromium.connection.ended.remove_done_callback(self._crashed)
        self._end(CaptureError("the page is closed"))
        try:
            if self._context and not (chromium.retired and chromium.tabs == 1):
                closing = chromium.connection.send("Target.disposeBrowserContext", browserContextId=self._context)
                await asyncio.wait_for(closing, CLOSING_SECONDS * chromium.tabs)  # the tabs take turns
        except ProtocolError, TimeoutError:
            chromium.retired = True
        chromium.tabs -= 1
        if self._gate:
            self._gate.close()
        self._source.files.close()
        if chromium.retired and not chromium.tabs:
            await chromium.close()

    def _end_if_silent(self) -> None:
        """The server is to blame then, so the browser is not replaced."""
        if self.silent_seconds:
            self._end(self._lateness())

    def _lateness(self) -> CaptureError:
        message = f"{self._source.name} {self._stage} within {self._options.timeout:g} s (see --timeout)"
        return CaptureError(message, kind="slow")

    def _arrived(self, _: object) -> None:
        self._stage, self._asked_at = "hung the browser: it did not finish loading", None

    def _crashed(self, _: object) -> None:
        self._break(CaptureError(f"the browser crashed on {self._source.name}", kind="browser"))

    def _break(self, error: CaptureError) -> None:
        self._chromium.retired = True
        self._end(error)

    def _end(self, error: CaptureError) -> None:
        if not self._broken.done():
            self._broken.set_result(error)
