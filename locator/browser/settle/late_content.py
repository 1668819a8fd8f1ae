"""What a settled page may still bring: the answers to slow requests, late timers, messages, the end of a countdown."""

import asyncio
from time import monotonic
from typing import Any, Literal

from locator.browser.settle.losses import attributed
from locator.browser.settle.traffic import Traffic
from locator.browser.settle.waiting import Settler
from locator.browser.settle.watcher import ask_frames, ask_watcher
from locator.browser.visit import Visit
from locator.inputs import article_url
from locator.urls import Mention, PageLinks, is_web_address, on_one_site, original
from locator.wholeness import stand_ins
from locator.wholeness.suspects import Weight, names_aside, weight_of

_SLOW_REQUEST = 20  # seconds, for one of the site's own style sheets, scripts or data
_COUNTDOWN = 16  # seconds, for a page that stands in the homepage's place and may make way by itself
_AHEAD = 20  # seconds of the page's time that are run ahead
_AHEAD_FOR_WANTED = 60  # the same, before an article that was asked for is called absent
_LISTENING = 5  # seconds from the start, for workers, sockets, streams and polls
_LISTENING_FOR_WANTED = 10
_ROUNDS = 6  # a late timer may ask for data, whose answer sets another timer
_FRAME_SECONDS = 2  # for an inner frame to answer, and so to run ahead
_PAUSE = 0.25


async def sit_out_countdown(visit: Visit, settler: Settler) -> None:
    """An advert or a check that leads on by itself is waited out, as a reader would. Raises NavigatedError."""
    while settler.state["headlines"] < stand_ins.MANY_HEADLINES and settler.clock < _COUNTDOWN and settler.has_time:
        leads_on = 0 < settler.state["redirectsIn"] < _COUNTDOWN
        if not (leads_on or settler.state["hasAnyTimer"]):
            return
        is_lone_link = leads_on and settler.state["headlines"] <= 1
        if not is_lone_link and not stand_ins.stand_in([await visit.devtools.call("summary")], visit.page.url):
            return
        await asyncio.sleep(_PAUSE)
        await settler.look()


async def wait_for_the_rest(visit: Visit, traffic: Traffic, settler: Settler) -> bool:
    """Wait for slow requests, run late timers and listen to open channels, unless all wanted articles show already.

    Returns whether more of the page may have come. Raises NavigatedError.
    """
    if not settler.state["hasScripts"] and not traffic.outstanding():
        return False
    has_grown = False
    for _ in range(_ROUNDS):
        wait = await _next_wait(visit, traffic, settler) if settler.has_time else None
        if wait is None or await shows_wanted(visit):
            break
        if wait == "answer":
            has_grown = True
            while settler.has_time and await _awaits_answer(visit, traffic):
                await asyncio.sleep(_PAUSE)
        elif wait == "timers":
            await _ask_site(visit, "runAhead", _seconds_ahead(visit))
        else:
            await _listen(visit, settler)
        await settler.quiet()
        has_grown |= await keep_late_stories(visit)
    return has_grown


async def keep_late_stories(visit: Visit) -> bool:
    """If the late timers have brought stories, let all that they did stand. Returns whether they have."""
    return any(await _ask_site(visit, "keepIfStoriesCame", await shows_wanted(visit)))


async def take_back_the_rest(visit: Visit) -> None:
    """Once scripts are stopped: undo what late timers did that brought no story, such as turning a carousel."""
    await _ask_site(visit, "takeBack")


async def shows_wanted(visit: Visit) -> bool:
    """Whether the page shows a link to each article that the caller is after. False when it is after all of them."""
    if visit.wanted is None:
        return False
    if not visit.wanted:
        return True
    links = [link for shown in await _ask_site(visit, "shownAddresses") for link in shown or ()]
    page = PageLinks(Mention(link) for link in links if is_web_address(link))
    return all(page.find(article_url(url, original(visit.page.url))) for url in visit.wanted)


async def _ask_site(visit: Visit, method: str, argument: object = None) -> list[Any]:
    """The answers of the main frame and of the site's own inner frames."""
    own = [frame for frame in visit.page.frames[1:] if on_one_site(frame.url, visit.page.url)]
    return [
        await ask_watcher(visit.devtools, method, argument),
        *await ask_frames(own, method, argument, _FRAME_SECONDS),
    ]


async def _next_wait(visit: Visit, traffic: Traffic, settler: Settler) -> Literal["answer", "timers", "message"] | None:
    if await _awaits_answer(visit, traffic):  # first, since a timer may be set to call the request off
        return "answer"
    question = {"seconds": _seconds_ahead(visit), "isWorking": settler.state["isWorking"]}
    if any(await _ask_site(visit, "hasTimeToPass", question)):
        return "timers"
    return "message" if await _may_hear_more(visit, settler) else None


def _seconds_ahead(visit: Visit) -> int:
    return _AHEAD_FOR_WANTED if visit.wanted else _AHEAD


async def _listen(visit: Visit, settler: Settler) -> None:
    await _ask_site(visit, "startTrial")
    while settler.has_time and await _may_hear_more(visit, settler) and not await shows_wanted(visit):
        await asyncio.sleep(_PAUSE)
        await settler.look()


async def _may_hear_more(visit: Visit, settler: Settler) -> bool:
    """Whether to wait for a worker, a socket, a stream or a poll. Their time cannot be put forward.

    One that has spoken already is waited for only while something is plainly missing.
    """
    if settler.clock > (_LISTENING_FOR_WANTED if visit.wanted else _LISTENING):
        return False
    opened = [channel for channels in await _ask_site(visit, "openChannels") for channel in channels or ()]
    channels = [each for each in opened if not names_aside(each["url"])]
    if not channels:
        return False
    if visit.wanted or not all(each["hasSpoken"] for each in channels):
        return True
    signs = await visit.devtools.call("signsOfLoss")
    return bool({"hole", "empty_main"} & set(signs["marks"]))


async def _awaits_answer(visit: Visit, traffic: Traffic) -> bool:
    fresh = [loss for loss, since in traffic.outstanding() if monotonic() < since + _SLOW_REQUEST]
    awaited = await attributed(visit, [loss for loss in fresh if loss.part != "frame"])
    return any(weight_of(loss) >= Weight.LIKELY for loss in awaited)
