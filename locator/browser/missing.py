"""Gather what a page asked for and did not get, whatever kind of source it came from. `losses` weighs that."""

from __future__ import annotations

from locator.browser.losses import NO_ANSWER, Loss
from locator.browser.patience import shows_wanted
from locator.browser.traffic import Traffic
from locator.browser.visit import Visit
from locator.browser.watcher import ask_watcher

RETRY_PAUSE = 1  # seconds
_LONGEST_RETRY_PAUSE = 5  # a server that asks for more is not tried again in this capture


async def lost_requests(visit: Visit, traffic: Traffic) -> list[Loss]:
    """What did not come, but for the requests whose answer the page would not have read."""
    losses = traffic.losses()
    if not visit.source.online:  # a replay gives the errors that it has stored, and 404 or nothing for the rest
        losses = [loss._replace(was_never_saved=loss.status in (None, 404)) for loss in losses]
    for url, reason in list(visit.source.flaws.items()):
        if url in traffic.kinds:
            losses.append(Loss(url, traffic.kinds[url], f"is missing: {reason}", was_part=True))
    if "data" in traffic.kinds.values():
        garbled = await ask_watcher(visit.devtools, "garbledAnswers") or ()
        losses += [Loss(url, "data", "was garbled") for url in garbled]
    if not losses:
        return []
    unread = await ask_watcher(visit.devtools, "unreadRequests") or ()
    return [loss for loss in losses if loss.url not in unread]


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
