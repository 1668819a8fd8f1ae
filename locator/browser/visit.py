"""A page in the browser and what is known of it. `loading` brings it in; `prepare` uncovers, measures and checks it."""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from playwright.async_api import BrowserContext, Error, Page

from locator import limits
from locator.archives.source import Source
from locator.browser import camera, failures
from locator.browser.context import set_viewport
from locator.browser.devtools import DevTools, library_function
from locator.browser.frames import Frame, find_frames
from locator.browser.shadow import expose_closed_roots
from locator.browser.traffic import Traffic
from locator.errors import CaptureError, InputError
from locator.model.geometry import Box
from locator.model.options import CaptureOptions
from locator.saved_html import declares_closed_root
from locator.urls import original

_BUTTON_AREA = 20_000  # square pixels; a smaller frame without a headline is a share button


class Visit:
    def __init__(self, page: Page, devtools: DevTools, source: Source, options: CaptureOptions) -> None:
        self.page, self.devtools, self.source, self.options = page, devtools, source, options
        self.traffic = Traffic(page) if source.scripted else None
        self.url, self.captured_at = source.url or source.location, source.captured_at or datetime.now(UTC)
        self.viewport, self.height = options.size, 0
        self.cut, self.overlays = source.cut, list(source.overlays)
        self.partial: str | None = None  # what part of the page did not arrive, in a few words
        self.frames: list[Frame] = []
        self.distant_frames: list[camera.Shot] = []

    @classmethod
    async def begin(cls, context: BrowserContext, source: Source, options: CaptureOptions) -> Visit:
        page = await context.new_page()
        page.on("popup", lambda popup: popup.close())
        devtools = await DevTools.attach(await context.new_cdp_session(page))
        await set_viewport(devtools, *options.size)
        selectors = [*options.hide, *options.click]
        if selectors and (invalid := await devtools.call("invalidSelectors", selectors)):
            raise InputError(f"{invalid[0]!r} is not a CSS selector")
        return cls(page, devtools, source, options)

    async def prepare(self, homepage: bool) -> None:
        """Uncover and measure the page. With `homepage`, refuse a page that stands in for one."""
        await self._expose_closed_roots()
        settings = {"hide": self.options.hide, "isMain": True, "wasWalled": bool(self.overlays)}
        self.overlays += await self.devtools.call("prepare", settings)
        summaries = {self.devtools.main_frame: await self._measure()}
        changed = False
        for frame in (each for each in self.frames[1:] if each.clip):
            hidden = await self.devtools.call("prepare", settings | {"isMain": False}, frame.id)
            self.overlays += hidden
            summary = summaries[frame.id] = await self.devtools.call("summary", frame=frame.id)
            if frame.parent == self.devtools.main_frame and summary["headlines"]:
                changed |= await self.devtools.call_on(
                    frame.element, library_function("unrollFrame"), summary["height"]
                )
            changed |= bool(hidden)
        if changed:
            await self._measure()
        linked = [
            each.clip for each in self.frames[1:] if each.clip and _may_hold_news(each.clip, summaries.get(each.id))
        ]
        self.distant_frames = await camera.shoot_distant_frames(self.devtools, linked, self.viewport[1])
        if homepage:
            missing = self.traffic.missing() if self.traffic and self.source.online else []
            asked, landed = original(self.source.location), original(self.page.url)
            failures.check_content(self.source.name, asked, landed, list(summaries.values()), missing)

    async def _expose_closed_roots(self) -> None:
        declared = self.source.closed_roots
        if self.traffic and self.traffic.document:
            with suppress(Error):  # the body of a cut or very large document is not kept
                declared = not self.cut and declares_closed_root(await self.traffic.document.body())
        if declared:
            await expose_closed_roots(self.devtools)

    async def _measure(self) -> Any:
        """Find the page's height and frames, and return the main frame's summary."""
        summary = await self.devtools.call("summary")
        width, limit = self.viewport[0], limits.max_height(self.viewport[0])
        if summary["height"] > limit and not self.cut:
            error = CaptureError if self.source.online else InputError
            raise error(f"{self.source.name} is {summary['height']:,} pixels high; the limit is {limit:,}")
        self.height = min(max(summary["height"], self.viewport[1]), limit)
        self.frames = await find_frames(self.devtools, Box(0, 0, width, self.height))
        return summary


def _may_hold_news(clip: Box, summary: dict[str, Any] | None) -> bool:
    return bool(summary and (summary["headlines"] or (summary["links"] and clip.area > _BUTTON_AREA)))
