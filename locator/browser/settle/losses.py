"""Record what a page asked for and did not get, whatever kind of source it came from. `wholeness` weighs that."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from locator.browser.settle import bodies
from locator.browser.settle.traffic import NO_CONTENT, Request
from locator.browser.settle.watcher import ask_watcher
from locator.model.faults import Cause, Faults, Loss, Mark, Party
from locator.urls import on_one_site, original

if TYPE_CHECKING:
    from locator.browser.visit import Visit

_TEXT_TYPE = re.compile("text|json|xml")
_MOST_BODIES = 40  # that are read; the page's main files are among its first


async def lost_requests(visit: Visit, *, read_bodies: bool) -> list[Loss]:
    """What did not come or is of no use. Some answers show that only to one who has time to `read_bodies`."""
    losses = {each.url: each for each in await _useless_answers(visit, read_bodies)}
    if visit.source.live:
        failed = await ask_watcher(visit.devtools, "failedChannels") or ()
        losses |= {url: Loss(url, "data", Cause.NO_MESSAGE) for url in failed}
    for loss in visit.traffic.losses():
        # A replay gives the errors that it has stored, and 404 or nothing for the rest.
        was_never_saved = not visit.source.online and loss.status in (None, 404)
        losses[loss.url] = replace(loss, cause=Cause.NEVER_SAVED) if was_never_saved else loss
    for request in visit.traffic.requests:
        if (request.part or request.kind == "image") and (reason := visit.source.flaws.get(request.url)):
            losses[request.url] = replace(request.lost(Cause.LOST_BY_ARCHIVE), detail=reason)
    return await attributed(visit, list(losses.values()))


async def attributed(visit: Visit, losses: Sequence[Loss]) -> list[Loss]:
    """The losses, each with its party, but for the requests whose answer the page would not have read."""
    if not losses:
        return []
    senders = await ask_watcher(visit.devtools, "describeRequests", [loss.url for loss in losses]) or {}
    found = []
    for loss in losses:
        sender = senders.get(loss.url, {"script": "", "isRead": True, "isInOrder": False, "inserts": False})
        if sender["isRead"]:
            party = party_of(loss.url, sender, visit.devtools.url)
            found.append(replace(loss, party=party, script=sender["script"], inserts=sender["inserts"]))
    return found


def party_of(url: str, sender: Mapping[str, Any], home: str) -> Party:
    """`sender` is the answer of that function in scripts/watch/requests.js."""
    if on_one_site(original(url), original(home)):
        return Party.SITE
    if on_one_site(original(sender["script"]), original(home)):
        return Party.SITE_CODE
    return Party.ORDERED_SCRIPT if sender["isInOrder"] else Party.OTHER


async def with_marks(visit: Visit, losses: Sequence[Loss]) -> Faults:
    """The losses that could show on the page, and the marks that it has."""
    if not losses:
        return Faults()
    signs = await visit.devtools.evaluate("signsOfLoss")

    def would_show(loss: Loss) -> bool:
        if loss.part == "style sheet":
            return visit.has_layout and loss.url not in signs["sheetsOffScreen"]
        if loss.part == "picture":
            return loss.url not in signs["specks"]
        return loss.part != "frame" or loss.url in signs["framesShown"]

    shown = [replace(each, url=_plain(each.url), script=_plain(each.script)) for each in losses if would_show(each)]
    return Faults(tuple(dict.fromkeys(shown)), frozenset(map(Mark, signs["marks"])))


async def missing_sheets(visit: Visit) -> list[Loss]:
    """The losses of an MHTML file, which Chromium reads itself with no request that fails."""
    resources = (await visit.devtools.send("Page.getResourceTree"))["frameTree"]["resources"]
    loaded = {each["url"] for each in resources}
    linked = await visit.devtools.evaluate("[...document.styleSheets].map(sheet => sheet.href?.split('#')[0])")
    return [Loss(url, "style sheet", Cause.NEVER_SAVED) for url in linked if url and url not in loaded]


def _plain(url: str) -> str:
    """The site's own address, without a login or a query: those may hold secrets, and change with each visit."""
    return re.sub(r"(?<=//)[^/]*@|[?#].*", "", original(url))


async def _useless_answers(visit: Visit, read_bodies: bool) -> list[Loss]:
    """The answers that came with no error status, and yet are empty, cut off or garbled."""
    came = (each for each in visit.traffic.needed() if each.is_ok)
    answers = [each for each in came if (each.is_finished and each.status == 200) or each.status == NO_CONTENT]
    if not visit.source.online:  # a frame that was not saved has no content, and a saved script may lack its modules
        answers = [each for each in answers if each.kind not in ("document", "script")]
    if not answers:
        return []
    seen = await ask_watcher(visit.devtools, "uselessAnswers") or {}
    causes = {url: Cause(cause) for cause, urls in seen.items() for url in urls}
    causes |= {each.url: Cause.EMPTY for each in answers if _is_empty(each)}
    if read_bodies and visit.source.online:
        to_read = [each for each in answers if each.url not in causes and _is_worth_reading(each, visit.devtools.url)]
        found = await asyncio.gather(*(_cause_in_body(visit, each) for each in to_read[:_MOST_BODIES]))
        causes |= {each.url: cause for each, cause in zip(to_read, found, strict=False) if cause}
    return [each.lost(causes[each.url]) for each in answers if each.url in causes]


async def _cause_in_body(visit: Visit, answer: Request) -> Cause | None:
    body = await visit.traffic.body(answer)
    return None if body is None else bodies.flaw_of(body, answer.part or "data")


def _is_worth_reading(answer: Request, home: str) -> bool:
    """Not a script, whose faults the page notices itself, nor another site's frame, nor a piece of a video."""
    kind = answer.kind
    if kind == "script" or (kind == "document" and not on_one_site(answer.url, home)):
        return False
    return bool(_TEXT_TYPE.search(answer.content_type or "text"))


def _is_empty(answer: Request) -> bool:
    return answer.status == NO_CONTENT or answer.headers.get("content-length") == "0"
