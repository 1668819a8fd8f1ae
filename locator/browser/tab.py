"""A page that is loaded, settled, uncovered and frozen: whatever is asked of it describes the same moment."""

import asyncio
from collections.abc import Coroutine, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from locator.browser.driver.devtools import drawn_page_script, script
from locator.browser.driver.loop import BackgroundLoop, wait
from locator.browser.survey import camera
from locator.browser.survey.capturing import capture_of
from locator.errors import CaptureError
from locator.model.capture import Capture
from locator.model.geometry import Box

if TYPE_CHECKING:
    import httpx
    import numpy as np
    from numpy.typing import NDArray

    from locator.browser.driver.session import Session
    from locator.browser.survey.frames import Frame


class Tab:
    """Any thread may use it. Every call has a deadline, and raises CaptureError if the page hangs or crashes."""

    def __init__(self, loop: BackgroundLoop, session: Session) -> None:
        self._loop, self._session, self._visit = loop, session, session.visit
        self._camera = asyncio.Lock()
        self._top_strip: Future[camera.Shot] | None = None  # see `begin_screenshot`
        visit = session.visit
        self.url = visit.url
        self.captured_at = visit.captured_at
        self.options = visit.options  # those in force: a saved capture brings its own
        self.viewport = visit.viewport
        self.width, self.height = visit.viewport[0], visit.height
        self.cut = visit.cut  # the page went on below `height`
        self.has_layout = visit.has_layout
        self.faults, self.partial = visit.faults, visit.partial
        self.overlays = tuple(dict.fromkeys(visit.overlays))  # what was hidden because it covered the content
        self.live = visit.source.live

    def capture(self, *, with_html: bool = False) -> Capture:
        """The page as plain data, as yet without its screenshot. A wrapper needs `with_html`."""
        return self._run(capture_of(self._visit, with_html))

    def describe(self, frame: int, texts: Sequence[int] = (), pictures: Sequence[int] = ()) -> Any:
        """How some texts and pictures are drawn. All three arguments are positions in the capture."""
        wanted = {"texts": list(texts), "pictures": list(pictures)}
        return self.evaluate(drawn_page_script(script("describe")), wanted, self._visit.frames[frame])

    def draw(self, html: str, width: float, height: float) -> NDArray[np.uint8]:
        """A picture (BGR) of `html`, drawn with the page's fonts and pictures. The page is left as it was.

        It is drawn below the page's bottom, so another thread may be taking the page's screenshot meanwhile.
        """
        show = drawn_page_script(script("show_sheet"))
        self.evaluate(show, {"html": html, "top": self.height})
        try:
            return self.screenshot(Box(0, self.height, width, height))
        finally:
            # Nobody need wait for this. The browser takes later calls after this one.
            self._loop.start(self._visit.devtools.evaluate(show, {}))

    def evaluate(self, code: str, argument: Any = None, frame: Frame | None = None) -> Any:
        """The JSON value of an expression, or of a function's call with `argument`.

        Promises are awaited, but timers, animation frames and event handlers never fire.
        """
        return self._run(self._visit.devtools.evaluate(code, argument, frame.id if frame else None))

    def frames(self) -> list[Frame]:
        """The main frame first."""
        return list(self._visit.frames)

    def begin_screenshot(self) -> None:
        """Start on the top of the next whole `screenshot`, so that the browser paints it during the survey."""
        (self._top_strip,) = self._start_shots(camera.strips(self._whole_page)[:1])
        self._run(camera.wait_for_handover(self._visit.devtools))

    def screenshot(self, area: Box | None = None) -> NDArray[np.uint8]:
        """Height x width x 3, BGR, one pixel for each CSS pixel.

        An `area` is for what the caller has drawn: it may lie below the page's bottom, and other sites' frames
        below the first screen are blank in it.
        """
        patches = [] if area else self._visit.distant_frames
        pending = []
        if self._top_strip and not area:
            pending, self._top_strip = [self._top_strip], None
        area = (area or self._whole_page).rounded()
        pending += self._start_shots(camera.strips(area)[len(pending) :])
        try:
            import numpy as np

            image = np.empty((int(area.height), int(area.width), 3), np.uint8)
            while pending:
                wait(pending.pop(0)).paste(image, area)
        finally:
            for shot in pending:
                shot.cancel()
        for patch in patches:
            patch.paste(image, area)
        return image

    def html(self) -> str:
        """The document as it is rendered."""
        return str(self._run(self._visit.devtools.evaluate("documentHtml")))

    def snapshot(self) -> tuple[str, bytes]:
        """The page as one file: its suffix and content. This alters the document, so it is the tab's last use."""
        from locator.browser.saving.snapshot import snapshot

        if mhtml := self._visit.source.mhtml:
            return ".mhtml", mhtml.read_bytes()
        return ".warc.gz", self._run(snapshot(self._visit))

    def follow(self, url: str) -> list[str]:
        """Where `url` redirects to, and its canonical address. Empty unless the page is live."""
        from locator.browser.requests import links

        if not self.live:
            return []
        with self._client(url) as client:
            return links.follow(client, url, self.url)

    def ask(self, url: str, *, ignore_robots: bool = False) -> str | None:
        """Where one request to a link of the page leads. None unless the page is live and robots.txt allows it."""
        from locator.browser.requests import hosts, links, robots

        gate = self._visit.gate
        if not self.live or (gate and hosts.is_private(hosts.host_of(url), look_up=not gate.proxy)):
            return None
        if not (ignore_robots or robots.allows(url, self.options)):
            return None
        with self._client(url) as client:
            hop = links.next_hop(client, url)
        return hop.url if hop else None

    def close(self) -> None:
        with suppress(CaptureError):  # the browser was closed first
            self._loop.run(self._session.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _client(self, url: str) -> httpx.Client:
        from locator.browser.requests import links

        cookies = self._run(self._visit.devtools.send("Network.getCookies", urls=[url, self.url]))["cookies"]
        return links.client_of(self._visit, cookies)

    def _run[T](self, work: Coroutine[Any, Any, T]) -> T:
        if self._loop.stopped:
            work.close()
            raise CaptureError("the browser is closed")
        return self._loop.run(self._session.guarded(work))

    @property
    def _whole_page(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def _start_shots(self, strips: Sequence[Box]) -> list[Future[camera.Shot]]:
        overflow = self._run(camera.left_overflow(self._visit.devtools))
        return [self._loop.start(self._shoot(strip, overflow)) for strip in strips]

    async def _shoot(self, area: Box, overflow: float) -> camera.Shot:
        async with self._camera:
            return await self._session.guarded(camera.shoot(self._visit.devtools, area, overflow))
