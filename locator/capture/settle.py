"""Wait until a page that runs scripts has shown all that it will.

No fixed sleep and no idle network: the page is done when it has no request or short timer outstanding that could
still bring something. Polling does not count, and every wait has a bound.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from time import monotonic
from typing import Any

from locator.capture.devtools import DevTools
from locator.capture.limits import MAX_PAGE_HEIGHT
from locator.capture.traffic import Traffic

_POLL = 0.025
_STILL = 0.1  # without a change to the document, before scripts are taken to be done
_ANIMATION = 1.5  # given to changes that bring no new link or height
_STALE = 8.5  # given to requests and timers that bring nothing new
_BLANK = 10  # given to scripts to show a first link
_RESTLESS = 3  # given to a page that never stops adding links
_DWELL = 0.06  # at each screen, on a page that listens to scrolling: its handlers may be throttled
_LONGEST_DWELL = 0.6
_FEED_SECONDS = 5  # given to a page that keeps growing
_FEED_PIXELS = 30_000


class NavigatedError(Exception):
    """The page has replaced itself with another."""


class Settler:
    """Settles one document. All optional waiting ends at `until`, on the monotonic clock."""

    def __init__(self, devtools: DevTools, traffic: Traffic, until: float) -> None:
        self._devtools, self._traffic, self._until = devtools, traffic, until
        self._document = traffic.documents
        self._novelty, self._last_novelty = 0, monotonic()
        self._state: dict[str, Any] = {}
        self.cut = False  # we stopped before the page did

    async def parsed(self) -> list[str]:
        """Wait for the whole markup. Returns the stuck scripts and style sheets that keep it from being read."""
        while not (await self._look())["parsed"]:
            if stuck := self._traffic.overdue("script", "stylesheet"):
                return stuck
            is_stalled = self._state["hasLinks"] and monotonic() > self._last_novelty + _STALE
            if is_stalled or (self._state["hasLinks"] and monotonic() > self._until):
                self.cut = True
                break
            await asyncio.sleep(_POLL)
        return []

    async def quiet(self) -> None:
        """Wait until nothing more is on its way."""
        start = monotonic()
        busy_until = start  # when the network was last worth waiting for
        while True:
            state, now = await self._look(), monotonic()
            stale_for = now - max(start, self._last_novelty)
            if self._traffic.busy and now < start + 2 * _STALE:
                busy_until = now
            if self._traffic.navigating or (state["redirects"] and now < start + _STALE):
                waiting = True
            elif state["hasScripts"] and not state["hasLinks"]:
                waiting = now < start + _BLANK
            elif now > busy_until + _RESTLESS + _STILL or stale_for > _STALE:
                waiting = False
            else:
                is_changing = min(state["stillFor"], now - self._traffic.last_arrival) < _STILL
                scripts_busy = state["timers"] or (
                    is_changing and now - max(busy_until, self._last_novelty) < _ANIMATION
                )
                waiting = busy_until == now or (state["hasScripts"] and scripts_busy)
            if not waiting or now > self._until:
                return
            await asyncio.sleep(_POLL)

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
        self._state = state or defaultdict(int, parsed=True)
        if self._state["novelty"] != self._novelty:
            self._novelty, self._last_novelty = self._state["novelty"], monotonic()
            self._traffic.note_progress()
        return self._state
