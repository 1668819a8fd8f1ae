"""Wait until a page that runs scripts has shown all that it will.

No fixed sleep and no idle network: the page is done when it has no request or short timer outstanding that could
still bring something. Polling does not count, and every wait has a bound.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from contextlib import suppress
from time import monotonic
from typing import Any

from playwright.async_api import Error, Page

from locator.browser.devtools import WATCHER, DevTools
from locator.browser.traffic import Traffic
from locator.limits import MAX_PAGE_HEIGHT

# All in seconds.
_POLL = 0.025
_STILL = 0.1  # without a change to the document, before scripts are taken to be done
_ANIMATION = 1.5  # given to changes that bring no new link or height
_RESTLESS = 5  # given to timers and changes that never stop, once the network is quiet
_RESTLESS_AGAIN = 0.5  # on a page that has used that up before
_STALE = 9  # given to requests that bring nothing new
_UNFINISHED = 10  # from the start, for a page that shows placeholders or no headline
_DWELL = 0.06  # at each screen, on a page that listens to scrolling: its handlers may be throttled
_LONGEST_DWELL = 0.6
_FEED_SECONDS = 5  # given to a page that keeps growing

_FEED_PIXELS = 30_000


class NavigatedError(Exception):
    """The page has replaced itself with another."""


class Settler:
    """Settles one document. All optional waiting ends at `until`, on the monotonic clock."""

    def __init__(self, page: Page, devtools: DevTools, traffic: Traffic, until: float) -> None:
        self._page, self._devtools, self._traffic, self._until = page, devtools, traffic, until
        self._document = traffic.documents
        self._start = self._last_novelty = monotonic()
        self._restless: float = _RESTLESS
        self._state: dict[str, Any] = defaultdict(int)  # see `state` in scripts/watch.js
        self.cut = False  # we stopped before the page did

    async def parsed(self) -> list[str]:
        """Wait for the whole markup. Returns the stuck scripts and style sheets that keep it from being read."""
        while not (await self._look())["parsed"]:
            if stuck := self._traffic.overdue("script", "stylesheet"):
                return stuck
            if self._state["hasLinks"] and monotonic() > min(self._last_novelty + _STALE, self._until):
                self.cut = True
                break
            await asyncio.sleep(_POLL)
        return []

    async def quiet(self) -> None:
        """Wait until nothing more is on its way."""
        start = network_quiet = monotonic()
        while True:
            await self._look()
            now = monotonic()
            if self._traffic.busy and now < min(max(start, self._last_novelty) + _STALE, start + 2 * _STALE):
                network_quiet = now
            elif not self._is_unfinished(now):
                if not await self._scripts_are_busy(now - max(network_quiet, self._last_novelty)):
                    return
                if now > network_quiet + self._restless:
                    self._restless = _RESTLESS_AGAIN
                    return
            if now > self._until:
                return
            await asyncio.sleep(_POLL)

    def _is_unfinished(self, now: float) -> bool:
        state = self._state
        if self._traffic.navigating:
            return True
        if not state["hasHeadlines"] and self._traffic.overdue("script", "xhr", "fetch"):  # a slow line, perhaps
            return now < self._start + 2 * _UNFINISHED
        is_blank = state["hasScripts"] and not state["hasLinks"]
        is_filling = (state["hasPlaceholders"] or not state["hasHeadlines"]) and state["hasAnyTimer"]
        return bool(is_blank or is_filling or state["redirects"]) and now < self._start + _UNFINISHED

    async def _scripts_are_busy(self, stale_for: float) -> bool:
        state = self._state
        is_changing = min(state["stillFor"], monotonic() - self._traffic.last_arrival) < _STILL
        if state["timers"] or (state["hasScripts"] and is_changing and stale_for < _ANIMATION):
            return True
        asked = (frame.evaluate(f"{WATCHER}?.state().timers") for frame in self._page.frames[1:] if frame.url)
        with suppress(TimeoutError, Error):  # a frame that is still loading gives no answer
            return any(await asyncio.wait_for(asyncio.gather(*asked), _LONGEST_DWELL))
        return False

    async def scroll(self) -> None:
        """Go down the page as a reader does, so that lazy parts load, and return to the top."""
        if not self._state["hasScripts"]:
            return
        top, reach = 0, await self._devtools.call("scrollStep", 0)
        if reach["end"] > MAX_PAGE_HEIGHT:  # it will be refused
            return
        first_end, feed_start = reach["end"], None
        while top < reach["end"]:
            if top >= first_end:
                feed_start = feed_start or monotonic()
            is_endless = feed_start and (monotonic() > feed_start + _FEED_SECONDS or top > first_end + _FEED_PIXELS)
            if is_endless or reach["end"] > first_end + 2 * _FEED_PIXELS or monotonic() > self._until:
                self.cut = True
                break
            top = min(top + reach["step"], reach["end"])
            reach = await self._step(top)
            if top >= reach["end"]:
                await self.quiet()
                reach = await self._devtools.call("scrollStep", top)
        if top:
            await self._step(0)

    async def _step(self, top: int) -> Any:
        start = monotonic()
        reach = await self._devtools.call("scrollStep", top)
        while (spent := monotonic() - start) < _LONGEST_DWELL:
            state = await self._look()
            if not state["debouncing"] and not (state["watchesScroll"] and spent < _DWELL):
                break
            await asyncio.sleep(_POLL)
        return reach

    async def _look(self) -> dict[str, Any]:
        state = await self._devtools.ask_watcher("state")
        if self._traffic.documents != self._document or self._traffic.failure:
            raise NavigatedError
        # Without the watcher, this is no HTML document, or the page has broken it: there is nothing to learn.
        state = state or defaultdict(int, parsed=True)
        if state["novelty"] != self._state["novelty"]:
            self._last_novelty = monotonic()
            self._traffic.note_progress()
        self._state = state
        return self._state
