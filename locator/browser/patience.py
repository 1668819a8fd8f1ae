"""What a settled page may still bring: the answers to slow requests, late timers, the end of a countdown."""

from __future__ import annotations

import asyncio
from time import monotonic

from locator.browser import stand_ins
from locator.browser.losses import is_likely_part
from locator.browser.settle import Settler
from locator.browser.traffic import Traffic
from locator.browser.visit import Visit
from locator.browser.watcher import ask_watcher
from locator.inputs import article_url
from locator.urls import Mention, PageLinks, is_web_address, original

_SLOW_REQUEST = 20  # seconds, for one of the site's own style sheets, scripts or data
_COUNTDOWN = 16  # seconds, for a page that stands in the homepage's place and may make way by itself
_ROUNDS = 3  # a late timer may ask for data, whose answer sets another timer
_PAUSE = 0.25


async def sit_out_countdown(visit: Visit, settler: Settler) -> None:
    """An advert or a check that leads on by itself is waited out, as a reader would. Raises NavigatedError."""
    while settler.state["headlines"] < stand_ins.MANY_HEADLINES and settler.clock < _COUNTDOWN and settler.has_time:
        if not (settler.state["hasAnyTimer"] or 0 < settler.state["redirectsIn"] < _COUNTDOWN):
            return
        if not stand_ins.stand_in([await visit.devtools.call("summary")], visit.page.url):
            return
        await asyncio.sleep(_PAUSE)
        await settler.look()


async def wait_for_the_rest(visit: Visit, traffic: Traffic, settler: Settler) -> bool:
    """Wait for the site's slow requests and run its late timers, unless all wanted articles show already.

    Returns whether more of the page may have come. Raises NavigatedError.
    """
    has_grown = False
    for _ in range(_ROUNDS):
        is_waiting = await _awaits_answer(visit, traffic)
        if not (is_waiting or settler.state["hasLateTimer"]) or not settler.has_time or await shows_wanted(visit):
            break
        if is_waiting:  # first, since a timer may be set to call the request off
            while settler.has_time and await _awaits_answer(visit, traffic):
                await asyncio.sleep(_PAUSE)
        else:
            await ask_watcher(visit.devtools, "runLateTimers")
        await settler.quiet()
        is_kept = await ask_watcher(visit.devtools, "keepIfStoriesCame", await shows_wanted(visit))
        has_grown |= is_kept or is_waiting
    return has_grown


async def shows_wanted(visit: Visit) -> bool:
    """Whether the page shows a link to each article that the caller is after. False when it is after all of them."""
    if visit.wanted is None:
        return False
    if not visit.wanted:
        return True
    links = await ask_watcher(visit.devtools, "shownAddresses") or []
    page = PageLinks(Mention(link) for link in links if is_web_address(link))
    return all(page.find(article_url(url, original(visit.page.url))) for url in visit.wanted)


async def _awaits_answer(visit: Visit, traffic: Traffic) -> bool:
    awaited = {
        loss.url
        for loss, since in traffic.outstanding()
        if loss.kind != "frame" and monotonic() < since + _SLOW_REQUEST and is_likely_part(loss, visit.page.url)
    }
    return bool(awaited and awaited - set(await ask_watcher(visit.devtools, "unreadRequests") or ()))
