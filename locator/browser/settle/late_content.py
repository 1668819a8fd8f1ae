"""What a settled page may still bring: the answers to slow requests, late timers, messages, the end of a countdown.

The page's time passes as a reader's does, so these waits are short, and what outlasts them makes the page partial.
"""

import asyncio
from time import monotonic
from typing import Any, NamedTuple

from locator.browser.settle.losses import attributed, party_of
from locator.browser.settle.waiting import Settler
from locator.browser.settle.watcher import ask_frames, ask_watcher
from locator.browser.visit import Visit
from locator.inputs import article_url
from locator.model.faults import Cause, Mark, Party
from locator.urls import Mention, PageLinks, is_advert, is_web_address, original
from locator.wholeness import stand_ins
from locator.wholeness.suspects import Weight, weight_of

# All in seconds.
_SLOW_REQUEST = 20  # for one of the site's own style sheets, scripts or data
_COUNTDOWN = 16  # for a page that stands in the homepage's place and may make way by itself
_STAY = 5  # from the start, for timers, workers, sockets, streams and polls
_STAY_FOR_WANTED = 9  # the same, before an article that was asked for is given up
_PAUSE = 0.2


class Pending(NamedTuple):
    """A timer, an animation or a channel for which a page is waiting."""

    due_in: float  # seconds; 0 where that is not known
    may_bring_stories: bool
    is_silent_channel: bool  # a worker, a socket or a stream that has said nothing yet


async def sit_out_countdown(visit: Visit, settler: Settler) -> None:
    """An advert or a check that leads on by itself is waited out, as a reader would. Raises NavigatedError."""
    while settler.state["headlines"] < stand_ins.MANY_HEADLINES and settler.clock < _COUNTDOWN and settler.has_time:
        leads_on = 0 < settler.state["redirectsIn"] < _COUNTDOWN or settler.state["hasTimerToLeave"]
        if not (leads_on or settler.state["hasAnyTimer"]):
            return
        is_lone_link = leads_on and settler.state["headlines"] <= 1
        if not is_lone_link and not stand_ins.stand_in([await visit.devtools.evaluate("summary")], visit.devtools.url):
            return
        await asyncio.sleep(_PAUSE)
        await settler.look()


async def wait_for_the_rest(visit: Visit, settler: Settler) -> bool:
    """Wait for what may still bring stories, unless all wanted articles show already.

    Returns whether the page has grown meanwhile. Raises NavigatedError.
    """
    if not settler.state["hasScripts"] and not visit.traffic.outstanding():
        return False
    novelty, has_waited = settler.state["novelty"], False
    while settler.has_time and await _is_worth_waiting(visit, settler) and not await shows_wanted(visit):
        await asyncio.sleep(_PAUSE)
        await settler.look()
        has_waited = True
    if has_waited:
        await settler.quiet()
    return bool(settler.state["novelty"] != novelty)


async def is_still_waiting(visit: Visit) -> bool:
    """Whether the page has a timer or a channel left that may bring stories."""
    return any(each.may_bring_stories for each in await _pending(visit))


async def shows_wanted(visit: Visit) -> bool:
    """Whether the page shows a link to each article that the caller is after. False when it is after all of them."""
    if visit.wanted is None:
        return False
    if not visit.wanted:
        return True
    links = await _ask_site(visit, "shownAddresses")
    page = PageLinks(Mention(link) for link in links if is_web_address(link))
    return all(page.find(article_url(url, original(visit.devtools.url))) for url in visit.wanted)


async def _is_worth_waiting(visit: Visit, settler: Settler) -> bool:
    fresh = [each for each in visit.traffic.outstanding() if monotonic() < each.since + _SLOW_REQUEST]
    awaited = await attributed(visit, [each.lost(Cause.NO_ANSWER) for each in fresh if each.part != "frame"])
    if any(weight_of(loss) >= Weight.LIKELY for loss in awaited):
        return True
    seconds_left = (_STAY_FOR_WANTED if visit.wanted else _STAY) - settler.clock
    if seconds_left <= 0:
        return False
    soon = [each for each in await _pending(visit) if each.due_in < seconds_left]
    return any(each.may_bring_stories or each.is_silent_channel for each in soon)


async def _pending(visit: Visit) -> list[Pending]:
    """What the site's own code is waiting for. On a page with a hole, any of it may be meant to fill that."""
    tasks = [each for each in await _ask_site(visit, "pending") if not is_advert(each["url"] or each["script"])]
    own = [each for each in tasks if party_of(each["url"], each, visit.devtools.url) is not Party.OTHER]
    if not own:
        return []
    has_hole = not {Mark.HOLE, Mark.EMPTY_MAIN}.isdisjoint((await visit.devtools.evaluate("signsOfLoss"))["marks"])
    return [Pending(each["dueIn"], has_hole or each["inserts"], each["isSilent"]) for each in own]


async def _ask_site(visit: Visit, method: str) -> list[Any]:
    """The lists that the main frame and the site's own inner frames give, as one."""
    answers = [await ask_watcher(visit.devtools, method), *await ask_frames(visit.devtools, method, own_only=True)]
    return [each for answer in answers for each in answer or ()]
