"""One Chromium, driven from a background thread."""

from __future__ import annotations

import asyncio
import os
import shutil
import threading
from collections.abc import Coroutine
from typing import Any, Self

from locator.capture import sources
from locator.capture.devtools import DevTools
from locator.capture.options import CaptureOptions
from locator.capture.tab import Tab
from locator.errors import CaptureError


class Browser:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._launched = asyncio.run_coroutine_threadsafe(self._launch(), self._loop)

    async def _launch(self) -> Any:
        from playwright.async_api import async_playwright

        self._playwright = await async_playwright().start()
        path = os.environ.get("LOCATOR_BROWSER") or shutil.which("chromium-headless-shell")
        return await self._playwright.chromium.launch(executable_path=path, args=["--disable-site-isolation-trials"])

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        from playwright.async_api import Error

        try:
            return asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, 60), self._loop).result()
        except (Error, TimeoutError) as error:
            raise CaptureError(str(error) or "timed out") from error

    def open(self, source: str | os.PathLike[str], options: CaptureOptions | None = None) -> Tab:
        tab: Tab = self._run(self._open(self._launched.result(), sources.resolve(source), options or CaptureOptions()))
        return tab

    async def _open(self, browser: Any, source: sources.Source, options: CaptureOptions) -> Tab:
        width, height = options.size
        page = await browser.new_page(
            viewport={"width": width, "height": height}, offline=not source.live, bypass_csp=True
        )
        if replay := source.replay:

            async def answer(route: Any) -> None:
                reply = replay(route.request.method, route.request.url)
                await (route.fulfill(**reply._asdict()) if reply else route.abort())

            await page.route("**/*", answer)
        response = await page.goto(source.location)
        if response and response.status >= 400:
            raise CaptureError(f"HTTP {response.status}", status=response.status)
        devtools = await DevTools.attach(await page.context.new_cdp_session(page))
        await devtools.send("Emulation.setScriptExecutionDisabled", value=True)
        tall = await devtools.evaluate("""() => { for (const el of document.querySelectorAll("*"))
            if (getComputedStyle(el).contentVisibility === "auto") el.style.setProperty("content-visibility", "visible", "important");
            return document.scrollingElement.scrollHeight }""")
        return Tab(self._run, page, devtools, source, options.size, tall)

    def close(self) -> None:
        self._run(self._launched.result().close())
        self._run(self._playwright.stop())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
