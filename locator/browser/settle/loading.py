"""Load a page, let it settle, and stop its scripts."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from locator import limits
from locator.archives import wayback
from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.context import set_viewport
from locator.browser.settle import failures, late_content, losses, replay_server
from locator.browser.settle.waiting import NavigatedError, Settler
from locator.browser.settle.watcher import ask_watcher
from locator.browser.survey.frames import find_frames
from locator.browser.visit import Visit
from locator.errors import CaptureError
from locator.model.faults import Cause, Faults, Loss, Mishap
from locator.model.geometry import Box
from locator.model.options import MAX_VIEWPORT, MIN_VIEWPORT
from locator.urls import original
from locator.wholeness.suspects import Weight, weight_of

_MAX_DOCUMENTS = 8  # redirects by script or by a refresh tag
_MAX_LOADS = 3  # of one address: a page may set a cookie and reload, but must not do so for ever
_SETTLING_SHARE = 0.6  # of the timeout; the rest is kept for screenshots and scripts
_PICTURE_SECONDS = 3  # for those of the rows that are put back
_LIST_ROWS = 3  # so many that never came back were a list's, and not a ticker's
RETRY_PAUSE = 1  # seconds
_LONGEST_RETRY_PAUSE = 5  # a server that asks for more is not tried again in this capture
_CLICK_SECONDS = 3  # for the element to appear

log = logging.getLogger(__name__)


class Loader:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._devtools, self._traffic = visit.devtools, visit.traffic
        self._source, self._options = visit.source, visit.options
        self._clicks = list(visit.options.click)  # those still to make: one may lead to another document
        self._may_retry = visit.source.live
        self._is_replayed_online = visit.source.online and wayback.is_replay(visit.source.location)
        self._runs_scripts = True
        self._recycles_rows = False

    async def load(self, deadline: float) -> None:
        """Leaves the page complete, with its scripts stopped."""
        if self._source.scripted:
            now = monotonic()
            await self._load_scripted(now + _SETTLING_SHARE * (deadline - now))
        else:
            await self._go_to(self._source.location)
            await self._devtools.loaded.wait()
            await self._fit_phone()
            while self._clicks:
                await self._click(self._clicks.pop(0), seconds=0)
            await self._check_layout(await losses.missing_sheets(self._visit))
        self._visit.url = self._source.url or self._devtools.url
        replayed = self._traffic.document if self._is_replayed_online else None
        archived_at = (replayed and replay_server.memento_time(replayed)) or wayback.moment(self._visit.url)
        self._visit.captured_at = archived_at or self._source.captured_at or datetime.now(UTC)
        if self._visit.url != original(self._visit.url):
            self._visit.url = original(self._visit.url)
            await self._devtools.evaluate("leaveWayback", self._visit.url)

    async def _load_scripted(self, until: float) -> None:
        traffic = self._traffic
        if self._is_replayed_online:
            await self._devtools.run_first(replay_server.STAY_UNFRAMED)
        await self._go_to(self._source.location)
        loads: Counter[str] = Counter()
        for _ in range(_MAX_DOCUMENTS):
            replayed = traffic.document if self._is_replayed_online else None
            if replayed and (behind := await replay_server.page_behind(traffic, replayed)):
                await self._go_to(behind)
                continue
            self._check_document()
            loads[self._devtools.url] += 1
            if loads[self._devtools.url] == _MAX_LOADS:
                self._may_retry = False
                await self._visit.interceptor.refuse(self._devtools.url.partition("#")[0])
            document = traffic.documents
            try:
                await (self._settle if self._runs_scripts else self._settle_without_scripts)(until)
                await self._devtools.send("Emulation.setScriptExecutionDisabled", value=True)
                await self._restore_rows()
                await self._devtools.send("Page.stopLoading")  # a late font or picture would move the page
            except NavigatedError:
                pass
            except ProtocolError:
                if traffic.documents == document and not (traffic.navigating or traffic.failure):
                    raise
            else:
                if traffic.documents == document:
                    return
            await self._devtools.send("Emulation.setScriptExecutionDisabled", value=not self._runs_scripts)
            await asyncio.sleep(0.1)  # the new document replaces the old a moment after its response
        raise CaptureError(f"{self._source.name} keeps reloading or redirecting")

    async def _go_to(self, url: str) -> None:
        try:
            await self._devtools.navigate(url)
        except ProtocolError:
            self._check_document()  # an error status with no body fails the navigation itself
            raise

    def _check_document(self) -> None:
        if document := self._traffic.document:
            failures.check_response(self._source.name, document.status, document.headers)
        if failed := self._traffic.failure:
            gate, host = self._visit.gate, urlsplit(failed.final_url).hostname or ""
            if gate and host in gate.failures:
                raise failures.from_gate(gate, host, self._source.name)
            raise failures.from_browser(failed.failure, self._source.name)

    async def _settle(self, until: float) -> None:
        settler = Settler(self._devtools, self._traffic, until)
        if stuck := await settler.parsed():
            # A request cannot be called off once it is sent, so the page is loaded again without these.
            await self._visit.interceptor.refuse(*stuck)
            self._may_retry = False
            await self._reload()
        await self._fit_phone()
        if not self._source.live:
            await settler.styled()
            await self._check_layout(self._traffic.losses())
        if self._visit.has_layout:
            await self._devtools.evaluate("reveal")
        await self._devtools.evaluate("stir")
        await settler.quiet()
        if self._visit.homepage:
            await late_content.sit_out_countdown(self._visit, settler)
        while self._clicks:
            await self._click(self._clicks.pop(0), seconds=min(_CLICK_SECONDS, until - monotonic()))
            await settler.quiet()
        if self._source.is_snapshot:  # it is whole already, and scrolling would move its carousels
            return
        if self._visit.has_layout:
            await self._go_through(settler)
        was_emptied = not self._options.click and await ask_watcher(self._devtools, "wasEmptied")
        if was_emptied and not self._source.live:
            await self._reload_without_scripts()
        shows_wanted = await late_content.shows_wanted(self._visit)
        lost = await self._losses(read_bodies=not shows_wanted)
        mishaps = {
            Mishap.STILL_LOADING: settler.ran_out,
            Mishap.STILL_WAITING: not shows_wanted and await late_content.is_still_waiting(self._visit),
            Mishap.EMPTIED_BY_SCRIPT: was_emptied,
            Mishap.ROWS_RECYCLED: settler.state["hasScripts"] and await self._devtools.evaluate("hasUndrawnRows"),
        }
        faults = await losses.with_marks(self._visit, lost)
        self._visit.faults = replace(faults, mishaps=frozenset(each for each in mishaps if mishaps[each]))
        self._visit.cut = settler.cut
        pause = _pause_before_retry(faults, shows_wanted) if self._may_retry and self._visit.homepage else None
        if pause is not None and monotonic() + pause + settler.clock < until:
            self._may_retry, self._clicks = False, list(self._options.click)
            await asyncio.sleep(pause)
            await self._reload()

    async def _reload_without_scripts(self) -> None:
        """A replayed page's scripts often miss something, throw, and take down what the server sent."""
        self._runs_scripts = False
        await self._devtools.send("Emulation.setScriptExecutionDisabled", value=True)
        await self._go_to(self._traffic.document.final_url if self._traffic.document else self._source.location)
        raise NavigatedError

    async def _settle_without_scripts(self, until: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._devtools.loaded.wait(), until - monotonic())
        await self._fit_phone()
        await self._check_layout(self._traffic.losses())
        lost = await self._losses(read_bodies=True)
        self._visit.faults = await losses.with_marks(self._visit, lost)

    async def _losses(self, *, read_bodies: bool) -> list[Loss]:
        if self._is_replayed_online:
            replay_server.check_parts(self._traffic)
            self._source.flaws.update(await replay_server.news_of_another_time(self._traffic))
        return await losses.lost_requests(self._visit, read_bodies=read_bodies)

    async def _check_layout(self, lost: Sequence[Loss]) -> None:
        """Notice a page that was saved without its style sheets. One that the visit itself lost makes it partial."""
        sheets = [each for each in lost if each.part == "style sheet" and each.url not in self._source.flaws]
        lacks_sheets = any(each.status in (None, 404) for each in sheets)
        self._visit.has_layout = not (lacks_sheets and await self._devtools.evaluate("isUnstyled"))

    async def _go_through(self, settler: Settler) -> None:
        """Have the page show all its parts."""
        await settler.scroll()
        unlocked = await self._devtools.evaluate("unlock")
        if unlocked["grown"] and not settler.cut:
            await settler.scroll()
        self._recycles_rows = bool(await ask_watcher(self._devtools, "droppedRows"))
        if self._recycles_rows:
            await settler.scroll(note_rows=True)
        await self._in_frames("reveal")
        await settler.quiet()
        if await late_content.wait_for_the_rest(self._visit, settler) and not settler.cut:
            await self._devtools.evaluate("reveal")
            await settler.scroll()
            await settler.quiet()
        await self._devtools.evaluate("pinScriptingQueries")
        self._visit.overlays = unlocked["overlays"]

    async def _reload(self) -> None:
        await self._devtools.navigate()
        raise NavigatedError

    async def _restore_rows(self) -> None:
        """Once scripts are stopped: see scripts/rows.js."""
        if not (self._recycles_rows and self._runs_scripts):
            return
        displaced = 0
        with suppress(TimeoutError):
            displaced = await asyncio.wait_for(self._devtools.evaluate("restoreRows"), _PICTURE_SECONDS)
        if displaced or (await ask_watcher(self._devtools, "droppedRows") or 0) >= _LIST_ROWS:
            self._visit.faults = self._visit.faults.with_mishap(Mishap.ROWS_RECYCLED)

    async def _fit_phone(self) -> None:
        """A phone shrinks a page that was not made for it. Boxes stay in the page's own CSS pixels."""
        if self._options.device == "desktop":
            return
        screen_width, screen_height = self._options.size
        width = min(max(await self._devtools.evaluate("phoneWidth") or screen_width, MIN_VIEWPORT), MAX_VIEWPORT)
        self._visit.viewport = width, round(screen_height * width / screen_width)
        await set_viewport(self._devtools, *self._visit.viewport)

    async def _click(self, selector: str, seconds: float) -> None:
        until = monotonic() + seconds
        while not any(await self._in_frames("click", selector)):
            if monotonic() >= until:
                log.warning("nothing to click: %s shows no %s", self._source.name, selector)
                return
            await asyncio.sleep(0.1)

    async def _in_frames(self, function: str, argument: Any = None) -> list[Any]:
        """Call a function in every frame that is shown. Inner frames may come and go meanwhile."""
        everywhere = Box(0, -limits.MAX_PAGE_HEIGHT, self._visit.viewport[0], 2 * limits.MAX_PAGE_HEIGHT)
        inner = (await find_frames(self._devtools, everywhere))[1:]
        answers = [await self._devtools.evaluate(function, argument)]
        for frame in inner:
            with suppress(ProtocolError, CaptureError):
                answers += [await self._devtools.evaluate(function, argument, frame.id)] if frame.clip else []
        return answers


def _pause_before_retry(faults: Faults, shows_wanted: bool) -> float | None:
    """The seconds after which another load may bring the missing parts; None if it is not worth trying.

    What got no answer has had its time already. Without its styles, a page has even the wanted articles out of place.
    """
    missed = [each for each in faults.losses if weight_of(each, faults.marks) >= Weight.LIKELY]
    passing = [each for each in missed if each.may_pass and each.cause is not Cause.NO_ANSWER]
    pause = max([RETRY_PAUSE, *(each.retry_after or 0 for each in passing)])
    if not passing or pause > _LONGEST_RETRY_PAUSE:
        return None
    has_styles = all(each.part != "style sheet" for each in passing)
    return None if has_styles and shows_wanted else pause
