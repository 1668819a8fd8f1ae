"""A page in the browser and what is known of it. `loading` brings it in; `prepare` uncovers, measures and checks it."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from locator import limits
from locator.archives.source import Source
from locator.browser.driver.context import emulate_reader, log_in, set_viewport
from locator.browser.driver.devtools import DevTools
from locator.browser.driver.gate import Gate
from locator.browser.driver.interceptor import Interceptor
from locator.browser.settle.shadow import expose_closed_roots
from locator.browser.settle.traffic import Traffic
from locator.browser.settle.watcher import watcher_script
from locator.browser.survey import camera
from locator.browser.survey.frames import Frame, find_frames
from locator.errors import CaptureError, InputError, NotHomepageError
from locator.inputs import article_url
from locator.model.faults import NO_FAULTS, Cause, Faults, Mishap
from locator.model.geometry import Box
from locator.model.options import CaptureOptions
from locator.saved_html import declares_closed_root, is_cut_off
from locator.urls import original
from locator.wholeness import Flaw, flaw_alone, stand_ins
from locator.wholeness.suspects import weight_of

_FAILURES = (Cause.STATUS, Cause.NO_CONNECTION, Cause.NO_ANSWER, Cause.GARBLED, Cause.LOST_BY_ARCHIVE)
_BUTTON_AREA = 20_000  # square pixels; a smaller frame without a headline is a share button


class Visit:
    def __init__(
        self, devtools: DevTools, source: Source, options: CaptureOptions, agent: str, proxy: str | None
    ) -> None:
        self.devtools, self.source, self.options, self.agent, self.proxy = devtools, source, options, agent, proxy
        self.traffic = Traffic(devtools)  # empty for a source that runs no scripts
        self.interceptor = Interceptor(devtools, source, proxy)
        self.url, self.captured_at = source.url or source.location, source.captured_at or datetime.now(UTC)
        self.viewport, self.height = options.size, 0
        self.cut, self.overlays = source.cut, list(source.overlays)
        self.has_layout = True  # see Capture.has_layout
        self.gate: Gate | None = None  # None for a saved page, and for a site at a private address
        self.homepage = True  # a page that stands in for one is refused
        self.wanted: Sequence[str] | None = None  # the articles that the caller is after; None for all
        self.faults = NO_FAULTS
        self.frames: list[Frame] = []
        self.distant_frames: list[camera.Shot] = []

    async def begin(self) -> None:
        """Set the blank page up."""
        devtools, options = self.devtools, self.options
        steps = [emulate_reader(devtools, self.agent, options)]
        if self.source.scripted:
            steps += [devtools.follow_scripts(), devtools.run_first(watcher_script()), self.interceptor.start()]
        if self.source.online and options.storage_state:
            steps.append(log_in(devtools, Path(options.storage_state)))
        await asyncio.gather(*steps)
        selectors = [*options.hide, *options.click]
        if selectors and (invalid := await devtools.evaluate("invalidSelectors", selectors)):
            raise InputError(f"{invalid[0]!r} is not a CSS selector")

    async def prepare(self) -> None:
        """Uncover and measure the page. Raises CaptureError if it only stands in for the homepage."""
        markup = await self._markup()
        if self.source.closed_roots or declares_closed_root(markup):
            await expose_closed_roots(self.devtools)
        settings = {"hide": self.options.hide, "isMain": True, "wasWalled": bool(self.overlays)}
        self.overlays += await self.devtools.evaluate("prepare" if self.has_layout else "prepareUnstyled", settings)
        summaries = {self.devtools.main_frame: await self._measure()}
        changed = False
        shown = [each for each in self.frames[1:] if each.clip]
        prepared = await asyncio.gather(*(self._prepare_inner(frame, settings) for frame in shown))
        for frame, (hidden, summary) in zip(shown, prepared, strict=True):
            self.overlays += hidden
            summaries[frame.id] = summary
            if frame.parent == self.devtools.main_frame and summary["headlines"]:
                changed |= await self._unroll(frame, summary["height"])
            changed |= bool(hidden)
        if changed:
            await self._measure()
        linked = [
            each.clip for each in self.frames[1:] if each.clip and _may_hold_news(each.clip, summaries.get(each.id))
        ]
        self.distant_frames = await camera.shoot_distant_frames(self.devtools, linked, self.viewport[1])
        if self.homepage:
            self._note_mishaps(list(summaries.values()), markup)

    @property
    def partial(self) -> str | None:
        """See Capture.partial."""
        flaw = flaw_alone(self.faults) if self.homepage else None
        return str(flaw) if flaw else None

    async def _prepare_inner(self, frame: Frame, settings: dict[str, Any]) -> tuple[list[str], Any]:
        """What was hidden in the frame, and its summary."""
        hidden = await self.devtools.evaluate("prepare", settings | {"isMain": False}, frame.id)
        return hidden, await self.devtools.evaluate("summary", frame=frame.id)

    def _note_mishaps(self, summaries: list[Any], markup: bytes) -> None:
        if not self._is_surely_homepage(summaries):
            self.faults = self.faults.with_mishap(Mishap.MAY_BE_A_NOTICE)
        if self.source.online and _breaks_off(markup):
            self.faults = self.faults.with_mishap(Mishap.MARKUP_BREAKS_OFF)
        saved = self.source.faults
        marks, mishaps = self.faults.marks | saved.marks, self.faults.mishaps | saved.mishaps
        self.faults = Faults((*saved.losses, *self.faults.losses), marks, mishaps, saved.remark)

    def _is_surely_homepage(self, summaries: list[Any]) -> bool:
        """Raises CaptureError for a stand-in. So it does for a doubtful page that shows none of the wanted articles."""
        wanted = [article_url(url, original(self.url)) for url in self.wanted or ()]
        if stand_ins.links_to(summaries, wanted):
            return True
        asked, landed = original(self.source.location), original(self.devtools.url)
        failed = [each for each in self.faults.losses if each.cause in _FAILURES and each.part != "style sheet"]
        missing = next((str(each) for each in failed if weight_of(each, self.faults.marks)), None)
        if Mishap.EMPTIED_BY_SCRIPT in self.faults.mishaps:
            missing = str(Flaw(mishap=Mishap.EMPTIED_BY_SCRIPT))
        try:
            return stand_ins.check(self.source.name, asked, landed, summaries, missing, allow_doubt=not wanted)
        except CaptureError as error:
            if Mishap.STILL_LOADING in self.faults.mishaps:  # with more time, the news might have come
                raise
            raise NotHomepageError(str(error), kind=error.kind) from error

    async def _unroll(self, frame: Frame, height: int) -> bool:
        """Give a frame that holds the news the height of its content. Returns whether the page has changed."""
        more = await self.devtools.call_on(frame.element, "unrollFramesetFrame", height)
        if not more:
            return bool(await self.devtools.call_on(frame.element, "unrollFrame", height))
        width, limit = self.viewport[0], limits.max_height(self.viewport[0])
        self.cut |= self.height + more > limit
        self.height = min(self.height + more, limit)
        await set_viewport(self.devtools, width, self.height)  # a frameset is always as tall as the window
        return True

    async def _markup(self) -> bytes:
        """The document as the server sent it. Empty for one that is cut or very large, which is not kept."""
        document = None if self.cut else self.traffic.document
        return (await self.traffic.body(document) if document else None) or b""

    async def _measure(self) -> Any:
        """Find the page's height and frames, and return the main frame's summary."""
        summary = await self.devtools.evaluate("summary")
        width, limit = self.viewport[0], limits.max_height(self.viewport[0])
        if summary["height"] > limit and self.has_layout and not self.cut:
            error = CaptureError if self.source.online else InputError
            raise error(f"{self.source.name} is {summary['height']:,} pixels high; the limit is {limit:,}")
        self.height = min(max(summary["height"], self.viewport[1]), limit)
        self.frames = await find_frames(self.devtools, Box(0, 0, width, self.height))
        return summary


def _breaks_off(markup: bytes) -> bool:
    """Most pages end plainly, which spares them the search."""
    return b"</html>" not in markup[-2000:] and is_cut_off(markup.decode("latin-1"))


def _may_hold_news(clip: Box, summary: dict[str, Any] | None) -> bool:
    return bool(summary and (summary["headlines"] or (summary["links"] and clip.area > _BUTTON_AREA)))
