"""Gather what a page asked for and did not get, whatever kind of source it came from. `losses` weighs that."""

import asyncio
import re
from contextlib import suppress

from playwright.async_api import Error, Response

from locator.browser.faults import bodies
from locator.browser.faults.losses import EMPTY, GARBLED, NO_ANSWER, NO_MESSAGE, NOT_RUN, Loss
from locator.browser.faults.purposes import serves_statistics
from locator.browser.settle.late_content import shows_wanted
from locator.browser.settle.traffic import NO_CONTENT, Traffic, loss_of
from locator.browser.settle.watcher import ask_watcher, read_by_page
from locator.browser.visit import Visit
from locator.urls import on_one_site

RETRY_PAUSE = 1  # seconds
_LONGEST_RETRY_PAUSE = 5  # a server that asks for more is not tried again in this capture
_SEEN_BY_PAGE = {"notRun": NOT_RUN, "garbled": GARBLED, "empty": EMPTY}  # see scripts/watch/answers.js
_TEXT_TYPE = re.compile("text|json|xml")
_MOST_BODIES = 40  # that are read; the page's main files are among its first


async def lost_requests(visit: Visit, traffic: Traffic) -> list[Loss]:
    """What did not come or is of no use, but for the requests whose answer the page would not have read."""
    losses = traffic.losses()
    if not visit.source.online:  # a replay gives the errors that it has stored, and 404 or nothing for the rest
        losses = [loss._replace(was_never_saved=loss.status in (None, 404)) for loss in losses]
    for url, reason in list(visit.source.flaws.items()):
        if url in traffic.kinds:
            losses.append(Loss(url, traffic.kinds[url], f"is missing: {reason}", was_part=True))
    known = {loss.url for loss in losses}
    losses += [loss for loss in await _useless_answers(visit, traffic) if loss.url not in known]
    if visit.source.live:
        failed = await ask_watcher(visit.devtools, "failedChannels") or ()
        losses += [Loss(url, "data", NO_MESSAGE) for url in failed if url not in known]
    return await read_by_page(visit.devtools, losses)


async def _useless_answers(visit: Visit, traffic: Traffic) -> list[Loss]:
    """The answers that came with no error status, and yet are empty, cut off or garbled."""
    answers = [each for each in traffic.answers if not serves_statistics(each.url)]
    if not visit.source.online:  # a frame that was not saved has no content, and a saved script may lack its modules
        answers = [each for each in answers if each.request.resource_type not in ("document", "script")]
    if not answers:
        return []
    seen = await ask_watcher(visit.devtools, "uselessAnswers") or {}
    flaws = {url: cause for name, cause in _SEEN_BY_PAGE.items() for url in seen.get(name, ())}
    flaws |= {each.url: EMPTY for each in answers if _is_empty(each)}
    to_read = [each for each in answers if each.url not in flaws and _is_worth_reading(each, visit.page.url)]
    if to_read and visit.source.online and not await shows_wanted(visit):
        found = await asyncio.gather(*map(_flaw_of, to_read[:_MOST_BODIES]))
        flaws |= {each.url: flaw for each, flaw in zip(to_read, found, strict=False) if flaw}
    return [loss_of(each.request, flaws[each.url]) for each in answers if each.url in flaws]


async def _flaw_of(answer: Response) -> str | None:
    is_sheet = answer.request.resource_type == "stylesheet"
    with suppress(Error):  # the browser keeps no body of a frame that has gone
        return bodies.flaw_of(await answer.body(), "style sheet" if is_sheet else "data")
    return None


def _is_worth_reading(answer: Response, home: str) -> bool:
    """Not a script, whose faults the page notices itself, nor another site's frame, nor a piece of a video."""
    kind = answer.request.resource_type
    if kind == "script" or (kind == "document" and not on_one_site(answer.url, home)):
        return False
    return bool(_TEXT_TYPE.search(answer.headers.get("content-type", "text")))


def _is_empty(answer: Response) -> bool:
    return answer.status == NO_CONTENT or answer.headers.get("content-length") == "0"


async def missing_sheets(visit: Visit) -> list[Loss]:
    """The losses of an MHTML file, which Chromium reads itself with no request that fails."""
    resources = (await visit.devtools.send("Page.getResourceTree"))["frameTree"]["resources"]
    loaded = {each["url"] for each in resources}
    linked = await visit.devtools.evaluate("[...document.styleSheets].map(sheet => sheet.href?.split('#')[0])")
    return [Loss(url, "style sheet", "is missing", was_never_saved=True) for url in linked if url and url not in loaded]


async def pause_before_retry(visit: Visit) -> float | None:
    """The seconds after which another load may bring the missing parts; None if it is not worth trying.

    What got no answer has had its time already. Without its styles, a page has even the wanted articles out of place.
    """
    lost = [loss for loss in (await visit.damage()).losses if loss.may_pass and loss.cause != NO_ANSWER]
    pause = max([RETRY_PAUSE, *(loss.retry_after or 0 for loss in lost)])
    if not lost or pause > _LONGEST_RETRY_PAUSE:
        return None
    has_styles = all(loss.kind != "style sheet" for loss in lost)
    return None if has_styles and await shows_wanted(visit) else pause
