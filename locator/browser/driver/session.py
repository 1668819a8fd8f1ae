"""One page's hold on a browser: its context, its deadline, and what happens when it hangs or crashes."""

import asyncio
import os
from collections.abc import Coroutine, Sequence
from time import monotonic
from typing import Any

from playwright.async_api import BrowserContext, Error

from locator.archives.source import Source
from locator.browser.driver.chromium import CLOSING_SECONDS, Chromium
from locator.browser.driver.context import new_context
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
        self._context: BrowserContext | None = None
        self._gate: Gate | None = None
        self._seconds = options.timeout * slowdown(chromium.tabs + 1)  # what is left of the deadline
        self._stage = "did not load"
        self._broken: asyncio.Future[CaptureError] = asyncio.get_running_loop().create_future()
        self._asked_at: float | None = None  # while the server has not answered the request for the page
        self._closed = False
        chromium.tabs += 1
        chromium.pages_opened += 1
        chromium.browser.on("disconnected", self._crashed)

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
        if self._source.online:
            self._gate = await Gate.before(self._source.location, self._options.proxy)
        self._context = await new_context(self._chromium.browser, self._source, self._options, self._gate)
        self.visit = await Visit.begin(self._context, self._source, self._options)
        self.visit.homepage, self.visit.wanted, self.visit.gate = homepage, wanted, self._gate
        self.visit.page.on("crash", self._crashed)
        self.visit.page.on("framenavigated", self._arrived)
        self._asked_at = monotonic() if self._source.online else None
        await Loader(self.visit).load(deadline)
        await self.visit.prepare()

    @property
    def silent_seconds(self) -> float:
        """How long the server has left the request for the page unanswered; 0 once it has answered."""
        return monotonic() - self._asked_at if self._asked_at else 0

    def give_up(self) -> None:
        """End the wait for a silent server."""
        self._end(UnansweredError(f"{self._source.name} did not answer while other sites waited"))

    async def guarded[T](self, work: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
        """The result of `work`, or a CaptureError as soon as the page crashes or the time is up."""
        if self._broken.done():
            work.close()
            raise self._broken.result()
        task = asyncio.ensure_future(work)
        either: list[asyncio.Future[Any]] = [task, self._broken]
        try:
            await asyncio.wait(either, timeout=seconds or self._seconds, return_when=asyncio.FIRST_COMPLETED)
            if task.done():
                return task.result()
        except Error as error:
            raise failures.from_browser(error.message, self._source.name) from error
        except Exception as error:
            if type(error) is not Exception:  # Playwright reports a dead driver with a bare one
                raise
            self._crashed(error)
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
        chromium.browser.remove_listener("disconnected", self._crashed)
        self._end(CaptureError("the page is closed"))
        try:
            if self._context and not (chromium.retired and chromium.tabs == 1):
                await asyncio.wait_for(self._context.close(), CLOSING_SECONDS * chromium.tabs)  # the tabs take turns
        except Exception:  # Playwright reports a dead driver with a bare Exception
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
