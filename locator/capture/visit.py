"""One page's way through the browser: load, settle, freeze, uncover, check."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic
from typing import Any

from playwright.async_api import BrowserContext, Error, Page

from locator.capture import camera, failures, limits
from locator.capture.context import set_viewport
from locator.capture.devtools import DevTools, library_function
from locator.capture.frames import Frame, find_frames
from locator.capture.options import MAX_VIEWPORT, MIN_VIEWPORT, CaptureOptions
from locator.capture.settle import NavigatedError, Settler
from locator.capture.shadow import declares_closed_root, expose_closed_roots
from locator.capture.sources import wayback
from locator.capture.sources.source import Source
from locator.capture.traffic import Traffic
from locator.errors import CaptureError, InputError
from locator.geometry import Box
from locator.urls import original

_MAX_DOCUMENTS = 8  # redirects by script or by a refresh tag
_SETTLING_SHARE = 0.6  # of the timeout; the rest is kept for screenshots and scripts
_CLICK_SECONDS = 3  # for the element to appear

log = logging.getLogger(__name__)


class Visit:
    def __init__(self, page: Page, devtools: DevTools, source: Source, options: CaptureOptions) -> None:
        self.page, self.devtools, self.source, self.options = page, devtools, source, options
        self.traffic = Traffic(page) if source.scripted else None
        self.url, self.captured_at = source.url or source.location, source.captured_at or datetime.now(UTC)
        self.viewport, self.height = options.size, 0
        self.cut, self.overlays = source.cut, list(source.overlays)
        self.frames: list[Frame] = []
        self.distant_frames: list[camera.Shot] = []
        self._clicks = list(options.click)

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

    async def load(self, deadline: float) -> None:
        """Leaves the page complete, with its scripts stopped."""
        if self.traffic:
            await self._load_scripted(self.traffic, deadline - (1 - _SETTLING_SHARE) * self.options.timeout)
        else:
            await self.page.goto(self.source.location, timeout=0)
            self.devtools.forget_worlds()
            await self._fit_phone()
            while self._clicks:
                await self._click(self._clicks.pop(0), patience=0)
        self.url = self.source.url or self.page.url
        self.captured_at = wayback.moment(self.url) or self.source.captured_at or datetime.now(UTC)
        if self.url != original(self.url):
            self.url = original(self.url)
            await self.devtools.call("leaveWayback", self.url)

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
        linked = [each.clip for each in self.frames[1:] if each.clip and summaries.get(each.id, {}).get("links")]
        self.distant_frames = await camera.shoot_distant_frames(self.devtools, linked, self.viewport[1])
        if homepage:
            missing = self.traffic.missing() if self.traffic and self.source.online else []
            asked, landed = original(self.source.location), original(self.page.url)
            failures.check_content(self.source.name, asked, landed, list(summaries.values()), missing)

    async def _load_scripted(self, traffic: Traffic, until: float) -> None:
        try:
            await self.page.goto(self.source.location, wait_until="commit", timeout=0)
        except Error:
            self._check_document(traffic)  # an error status with no body fails the navigation itself
            raise
        for _ in range(_MAX_DOCUMENTS):
            self._check_document(traffic)
            self.devtools.forget_worlds()
            document = traffic.documents
            try:
                await self._settle(Settler(self.devtools, traffic, until), until)
                await self.devtools.send("Emulation.setScriptExecutionDisabled", value=True)
                await self.devtools.send("Page.stopLoading")  # a late font or picture would move the page
            except NavigatedError:
                pass
            except Error:
                if traffic.documents == document and not traffic.navigating:
                    raise
            else:
                if traffic.documents == document:
                    self.devtools.forget_worlds()
                    return
                await self.devtools.send("Emulation.setScriptExecutionDisabled", value=False)
            await asyncio.sleep(0.1)  # the new document replaces the old a moment after its response
        raise CaptureError(f"{self.source.name} keeps reloading or redirecting")

    def _check_document(self, traffic: Traffic) -> None:
        if traffic.document:
            failures.check_response(self.source.name, traffic.document.status, traffic.document.headers)
        if traffic.failure:
            raise failures.from_browser(traffic.failure, self.source.name)

    async def _settle(self, settler: Settler, until: float) -> None:
        if stuck := await settler.parsed():
            # A request cannot be called off once it is sent, so the page is loaded again without these.
            await self.page.route(lambda url: url in stuck, lambda route: route.abort())
            await self.page.reload(wait_until="commit", timeout=0)
            raise NavigatedError
        await self._fit_phone()
        await self.devtools.call("reveal")
        await settler.quiet()
        while self._clicks:
            await self._click(self._clicks.pop(0), patience=min(_CLICK_SECONDS, until - monotonic()))
            await settler.quiet()
        if self.source.is_snapshot:  # it is whole already, and scrolling would move its carousels
            return
        await settler.scroll()
        unlocked = await self.devtools.call("unlock")
        if unlocked["grown"] and not settler.cut:
            await settler.scroll()
        await self._in_frames("reveal")
        await settler.quiet()
        await self.devtools.call("pinScriptingQueries")
        self.cut, self.overlays = settler.cut, unlocked["overlays"]

    async def _fit_phone(self) -> None:
        """A phone shrinks a page that was not made for it. Boxes stay in the page's own CSS pixels."""
        if self.options.device == "desktop":
            return
        screen_width, screen_height = self.options.size
        width = min(max(await self.devtools.call("phoneWidth") or screen_width, MIN_VIEWPORT), MAX_VIEWPORT)
        self.viewport = width, round(screen_height * width / screen_width)
        await set_viewport(self.devtools, *self.viewport)

    async def _click(self, selector: str, patience: float) -> None:
        until = monotonic() + patience
        while not any(await self._in_frames("click", selector)):
            if monotonic() >= until:
                log.warning("nothing to click: %s shows no %s", self.source.name, selector)
                return
            await asyncio.sleep(0.1)

    async def _in_frames(self, function: str, argument: Any = None) -> list[Any]:
        """Call a function in every frame that is shown. Inner frames may come and go meanwhile."""
        self.devtools.forget_worlds()
        everywhere = Box(0, -limits.MAX_PAGE_HEIGHT, self.viewport[0], 2 * limits.MAX_PAGE_HEIGHT)
        inner = (await find_frames(self.devtools, everywhere))[1:]
        answers = [await self.devtools.call(function, argument)]
        for frame in inner:
            with suppress(Error, CaptureError):
                answers += [await self.devtools.call(function, argument, frame.id)] if frame.clip else []
        return answers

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
