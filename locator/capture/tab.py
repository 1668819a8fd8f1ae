"""A page that is loaded, settled, uncovered and frozen."""

from __future__ import annotations

import base64
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Self

from locator.capture.devtools import DevTools
from locator.capture.sources.source import Source
from locator.geometry import Box

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from playwright.async_api import Page

    from locator.capture.frames import Frame


class Tab:
    def __init__(
        self,
        run: Callable[[Coroutine[Any, Any, Any]], Any],
        page: Page,
        devtools: DevTools,
        source: Source,
        viewport: tuple[int, int],
        height: int,
    ) -> None:
        self._run, self._page, self._devtools = run, page, devtools
        self.url = source.url or page.url
        self.captured_at = source.captured_at or datetime.now(UTC)
        self.live = source.live
        self.viewport = viewport
        self.width, self.height = viewport[0], height
        self.cut = False
        self.overlays: tuple[str, ...] = ()

    def evaluate(self, script: str, argument: Any = None, frame: Frame | None = None) -> Any:
        return self._run(self._devtools.evaluate(script, argument, frame.id if frame else None))

    def frames(self) -> list[Frame]:
        from locator.capture.frames import frames

        return list(self._run(frames(self._devtools, Box(0, 0, self.width, self.height))))

    def screenshot(self, area: Box | None = None) -> NDArray[np.uint8]:
        clip = {**(area or Box(0, 0, self.width, self.height)).rounded()._asdict(), "scale": 1}
        shot = self._run(
            self._devtools.send("Page.captureScreenshot", clip=clip, captureBeyondViewport=True, optimizeForSpeed=True)
        )
        import cv2
        import numpy as np

        return np.asarray(
            cv2.imdecode(np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR), np.uint8
        )

    def html(self) -> str:
        return str(self.evaluate("document.documentElement.outerHTML"))

    def follow(self, url: str) -> list[str]:
        return []

    def close(self) -> None:
        self._run(self._page.context.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
