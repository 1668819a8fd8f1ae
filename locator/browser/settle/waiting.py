"""Wait until a page that runs scripts has shown all that it will.

No fixed sleep and no idle network: the page is done when it has no request or short timer outstanding that could
still bring something, and has been idle. Polling does not count, and every wait has a bound.
"""

import asyncio
from collections import defaultdict
from time import monotonic
from typing import Any

from locator.browser.driver.devtools import DevTools
from locator.browser.settle.traffic import Traffic
from locator.browser.settle.watcher import ask_frames, ask_watcher
from locator.limits import MAX_PAGE_HEIGHT

# All in seconds.
_LOOK = 0.25  # the longest wait between two looks at the page
_PAUSE = 0.05  # and the shortest
_LONGEST_TICK = 0.6  # of the page's clock, from one look to the next
_STILL = 0.1  # after the last answer from the network, before scripts are taken to have dealt with it
_ANIMATION = 1.5  # given to changes that bring no new link or height
_RESTLESS = 5  # given to timers and work that never stop, once the network is quiet
_RESTLESS_AGAIN = 0.5  # on a page that has used that up before
_STALE = 9  # given to requests that bring nothing new
_UNFINISHED = 10  # from the start, for a page that shows no headline
_SOON = 5.5  # a refresh tag with a longer delay renews the page, and does not lead on from it
_LONGEST_DWELL = 0.6  # at one screen
_ROW_PAUSE = 0.15  # a list that recycles its rows may draw them by the clock, and not on scrolling
_FEED_SECONDS = 5  # given to a page that keeps growing

_FEED_PIXELS = 30_000


class NavigatedError(Exception):
    """The page has replaced itself with another."""


class Settler:
    """Settles one document. All waiting ends at `until`, on the monotonic clock.

    The other bounds run on the page's own clock, which stands still while the page does not answer: on a busy
    machine a page gets more time, and is not taken for finished because it was starved.
    """

    def __init__(self, devtools: DevTools, traffic: Traffic, until: float) -> None:
        self._devtools, self._traffic, self._until = devtools, traffic, until
        self._document = traffic.documents
        self._last_look = monotonic()
        self._lag = 0.0  # how long the last look took to get there and back
        self._last_novelty = 0.0
        self._restless: float = _RESTLESS
        self.clock = 0.0  # seconds since the document came
        self.state: dict[str, Any] = defaultdict(int)  # see scripts/watch/state.js
        self.cut = False  # we stopped before the page's end
        self.ran_out = False  # the time was up while the page was still at work

    @property
    def has_time(self) -> bool:
        return monotonic() < self._until

    async def parsed(self) -> list[str]:
        """Wait for the whole markup. Returns the stuck scripts and style sheets that keep it from being read."""
        while not (await self.look())["parsed"]:
            if stuck := self._traffic.overdue("script", "stylesheet"):
                return stuck
            if self.state["hasLinks"] and (self.clock > self._last_novelty + _STALE or not self.has_time):
                self.cut = True
                break
        return []

    async def styled(self) -> None:
        """Wait for the style sheets that the markup names."""
        while self._traffic.awaits("stylesheet") and self.has_time:
            await asyncio.sleep(_PAUSE / 5)

    async def quiet(self) -> None:
        """Wait until nothing more is on its way."""
        start = network_quiet = self.clock
        while True:
            await self.look()
            is_fruitful = self._traffic.is_draining or self.clock < max(start, self._last_novelty) + _STALE
            if self._traffic.busy and is_fruitful and self.clock < start + 2 * _STALE:
                await self._traffic.until_calm(_LOOK)
                network_quiet = self.clock
            elif self._is_unfinished():
                await asyncio.sleep(2 * _PAUSE)
            elif not await self._scripts_are_busy(self.clock - max(network_quiet, self._last_novelty)):
                return
            elif self.clock > network_quiet + self._restless:
                self._restless = _RESTLESS_AGAIN
                return
            else:
                await asyncio.sleep(_PAUSE)
            if not self.has_time:
                self.ran_out |= not self.cut
                return

    def _is_unfinished(self) -> bool:
        state = self.state
        if self._traffic.navigating:
            return True
        if not state["headlines"] and self._traffic.overdue("script", "xhr", "fetch"):  # a slow line, perhaps
            return self.clock < 2 * _UNFINISHED
        is_blank = state["hasScripts"] and not (state["hasLinks"] or state["hadHeadlines"])
        is_filling = not state["headlines"] and state["hasAnyTimer"]
        return bool(is_blank or is_filling or 0 < state["redirectsIn"] < _SOON) and self.clock < _UNFINISHED

    async def _scripts_are_busy(self, stale_for: float) -> bool:
        state = self.state
        if state["hasLoadingTimer"] or state["isWorking"]:
            return True
        has_fresh_answer = monotonic() - self._traffic.last_arrival < _STILL + 2 * self._lag
        if state["hasScripts"] and (state["isChanging"] or has_fresh_answer) and stale_for < _ANIMATION:
            return True
        return any(await ask_frames(self._devtools, "hasLoadingTimer"))

    async def scroll(self, *, note_rows: bool = False) -> None:
        """Go down the page as a reader does, so that lazy parts load, and return to the top."""
        if not self.state["hasScripts"]:
            return
        top, reach = 0, await self._devtools.evaluate("scrollStep", 0)
        if reach["end"] > MAX_PAGE_HEIGHT:  # it will be refused
            return
        first_end, feed_start = reach["end"], None
        while top < reach["end"]:
            if top >= first_end:
                feed_start = feed_start or self.clock
            is_endless = feed_start and (self.clock > feed_start + _FEED_SECONDS or top > first_end + _FEED_PIXELS)
            if is_endless or reach["end"] > first_end + 2 * _FEED_PIXELS or not self.has_time:
                self.cut = True
                break
            top = min(top + reach["step"], reach["end"])
            reach = await self._step(top)
            if note_rows:
                await asyncio.sleep(_ROW_PAUSE)
                await self._devtools.evaluate("noteRows")
            if top >= reach["end"]:
                await self.quiet()
                reach = await self._devtools.evaluate("scrollStep", top)
        if top:
            await self._step(0)

    async def _step(self, top: int) -> Any:
        reach = await self._devtools.evaluate("scrollStep", top)
        await self._ask("dwell", _LONGEST_DWELL)
        return reach

    async def look(self) -> dict[str, Any]:
        """The page's state, as soon as it is calm or after a moment. Raises NavigatedError."""
        return await self._ask("look", _LOOK)

    async def _ask(self, method: str, longest: float) -> dict[str, Any]:
        asked = monotonic()
        state = await ask_watcher(self._devtools, method, 1000 * longest)
        if self._traffic.documents != self._document or self._traffic.failure:
            raise NavigatedError
        # Without the watcher, this is no HTML document, or the page has broken it: there is nothing to learn.
        state = state or defaultdict(int, parsed=True)
        now = monotonic()
        self.clock += min(now - self._last_look, _LONGEST_TICK)
        self._last_look, self._lag = now, max(0, now - asked - state["waited"])
        if state["novelty"] != self.state["novelty"]:
            self._last_novelty = self.clock
            self._traffic.note_progress()
        self.state = state
        return state
