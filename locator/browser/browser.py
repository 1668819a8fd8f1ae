"""The one owner of the browser's life: it starts Chromium, opens sources in it, and replaces it."""

import asyncio
import atexit
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from locator.browser.driver.loop import BackgroundLoop
from locator.late_imports import load
from locator.model.options import CaptureOptions

if TYPE_CHECKING:
    from locator.archives.source import Source
    from locator.browser.driver.chromium import Chromium
    from locator.browser.driver.session import Session
    from locator.browser.tab import Tab

PAGES_PER_CHROMIUM = 200  # Chromium grows with every page, and a new one is quick to start
SILENT_SECONDS = 5  # servers that work at all have sent their first byte by then


class Browser:
    """Opens sources as tabs. Any thread may use it, and Chromium starts when the first page is opened.

    The next page gets a new Chromium after a page has hung or crashed, and after `PAGES_PER_CHROMIUM` pages.
    The old Chromium ends with its last tab.
    """

    def __init__(self) -> None:
        self._loop = BackgroundLoop()
        self._chromiums: list[Chromium] = []
        self._opening: list[Session] = []  # the oldest first
        self._launching = asyncio.Lock()
        self._closing = threading.Lock()
        atexit.register(self.close)

    def start(self) -> None:
        """Launch Chromium in the background, unless it runs. If that fails, `open` says why."""
        # Imported here and not in the background, where it would compete with other imports and delay the launch.
        load("locator.browser.driver.chromium")
        self._loop.start(self._chromium())
        load("locator.browser.driver.session")  # these two load while Chromium starts
        load("locator.browser.tab")

    def open(
        self,
        source: str | os.PathLike[str] | Source,
        options: CaptureOptions | None = None,
        *,
        homepage: bool = True,
        wanted: Sequence[str] | None = None,
    ) -> Tab:
        """Load, settle, uncover and freeze a page. Each has a clean profile of its own.

        With `homepage`, a page that shows no links, a bot check or a consent form is a CaptureError.
        Late parts of the page are not waited for once it shows all the articles in `wanted`.
        """
        self.start()
        from locator.archives import resolve
        from locator.browser.tab import Tab

        resolved = resolve(source)
        try:
            options = resolved.adapt(options or CaptureOptions())
            return Tab(self._loop, self._loop.run(self._open(resolved, options, homepage, wanted)))
        except BaseException:
            resolved.files.close()
            raise

    def drop_unanswered(self, keep: int) -> None:
        """End with UnansweredError the opening pages whose server is silent, except the oldest `keep`."""

        async def drop() -> None:
            silent = [session for session in self._opening if session.silent_seconds > SILENT_SECONDS]
            for session in silent[keep:]:
                session.give_up()

        self._loop.run(drop())

    def close(self) -> None:
        with self._closing:
            if not self._loop.stopped:
                self._loop.run(self._close())
                self._loop.stop()
                atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _chromium(self) -> Chromium:
        from locator.browser.driver.chromium import Chromium

        async with self._launching:
            if self._chromiums and self._chromiums[-1].pages_opened >= PAGES_PER_CHROMIUM:
                self._chromiums[-1].retired = True
            if not self._chromiums or not self._chromiums[-1].usable:
                for old in [each for each in self._chromiums if not each.tabs]:
                    self._chromiums.remove(old)
                    await old.close()
                self._chromiums.append(await Chromium.launch())
            return self._chromiums[-1]

    async def _open(
        self, source: Source, options: CaptureOptions, homepage: bool, wanted: Sequence[str] | None
    ) -> Session:
        from locator.browser.driver.session import Session

        # Shielded, so that a launch is never left half done, with nobody to close it.
        chromium = await asyncio.shield(self._chromium())
        session = Session(chromium, source, options)
        self._opening.append(session)
        try:
            await session.open(homepage, wanted)
        finally:
            self._opening.remove(session)
        return session

    async def _close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._launching.acquire(), 10)  # never released: nothing launches from here on
        for chromium in self._chromiums:
            await chromium.close()
