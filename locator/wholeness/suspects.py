"""How much each fault of a capture weighs, by the page alone.

Live sites always have failing requests: adverts, counters, a widget that was taken down. So a loss weighs by whose it
is and by the marks on the page. Its name only tips the scale: every loss on the site itself stays a suspect.
"""

import re
from collections.abc import Set
from enum import IntEnum
from urllib.parse import urlsplit

from locator.model.faults import Cause, Faults, Loss, Mark, Mishap, Party
from locator.urls import is_advert
from locator.wholeness.verdict import Flaw

_ASIDE = re.compile(
    r"\w*(analytics|beacon|telemetry|metrics|pixel|consent|fonts?)\w*|collect|track(ing)?|stats|log|ping|rum|gtm|gtag"
    r"|matomo|sentry|cmp|prebid|bid|widgets?|sdk|longpoll|heartbeat|session|auth|login|comments|weather"
)
_MAIN = re.compile(
    r"stories|articles|teasers|headlines|news|posts|homepage|frontpage|feed|latest|top|home|front|content"
    r"|app|main|bundle|index|chunks?|runtime|vendors?|site|styles?|graphql|ajax|query|data"
)
_BUILT_SCRIPT = re.compile(r"[/.-](?=[a-z]*\d)[0-9a-f]{8,}\.m?js$")
_HEALTHY_TOO = {Cause.EMPTY, Cause.REPORTED_ERROR, Cause.NO_ITEMS, Cause.NO_LINKS, Cause.NOT_RUN, Cause.NO_MESSAGE}
_NO_LOGIN = 401


class Weight(IntEnum):
    NONE = 0
    POSSIBLE = 1  # the page is whole, unless earlier captures show that it lacks something
    LIKELY = 2  # it is partial, unless they show that it lacks nothing
    SURE = 3


def suspects_in(faults: Faults) -> dict[Flaw, Weight]:
    """Whatever may have cost the page a part, the weightiest first."""
    weights = {Flaw(remark=faults.remark): Weight.SURE} if faults.remark else {}
    for loss in faults.losses:
        weights[Flaw(loss)] = weight_of(loss, faults.marks)
    for mishap in sorted(faults.mishaps):
        is_cut_off = mishap in (Mishap.FILE_CUT_OFF, Mishap.ARCHIVE_CUT_OFF)
        weights[Flaw(mishap=mishap)] = Weight.SURE if is_cut_off else Weight.LIKELY
    in_order = sorted(weights.items(), key=lambda each: (-each[1], each[0].mishap is None and each[1] == Weight.SURE))
    return {flaw: weight for flaw, weight in in_order if weight}


def flaw_alone(faults: Faults) -> Flaw | None:
    """Why the page is partial, as far as it can tell itself."""
    return next((flaw for flaw, weight in suspects_in(faults).items() if weight >= Weight.LIKELY), None)


def weight_of(loss: Loss, marks: Set[Mark] = frozenset()) -> Weight:
    """
    >>> weight_of(Loss("https://post.example/api/tag/politics", "data", Cause.STATUS, Party.SITE, 500)).name
    'LIKELY'
    >>> weight_of(Loss("https://other.example/a.js", "script", Cause.NO_ANSWER)).name
    'NONE'
    """
    is_own = loss.party is Party.SITE
    if is_aside(loss):
        if not is_own or loss.cause in (Cause.NEVER_SAVED, Cause.LOST_BY_ARCHIVE):
            return Weight.NONE
        return Weight.LIKELY if loss.part == "data" and Mark.EMPTY_MAIN in marks else Weight.POSSIBLE
    is_sheet = loss.part == "style sheet"
    if loss.cause is Cause.LOST_BY_ARCHIVE and (is_own or is_sheet):
        return Weight.SURE
    if (Mark.UNSTYLED if is_sheet else Mark.EMPTY_MAIN) in marks:
        return Weight.SURE
    if loss.cause is Cause.NEVER_SAVED:
        return Weight.NONE
    if is_own or _is_site_file_elsewhere(loss):
        return Weight.LIKELY if _is_missed(loss, marks) else Weight.POSSIBLE
    if _has_main_name(loss.url) and not is_sheet and {Mark.SPARSE, Mark.HOLE} <= marks:
        return Weight.LIKELY
    may_be_own = is_sheet or loss.party is not Party.OTHER or _BUILT_SCRIPT.search(loss.url)
    return Weight.POSSIBLE if may_be_own else Weight.NONE


def is_aside(loss: Loss) -> bool:
    """Whether the request seems to serve statistics, adverts or the reader's login."""
    if loss.status == _NO_LOGIN or is_advert(loss.url):
        return True
    return names_aside(loss.url) and not (loss.party is Party.SITE and loss.part == "data" and _has_main_name(loss.url))


def names_aside(url: str) -> bool:
    """Whether a word of the path or of the subdomain names something beside the news."""
    parts = urlsplit(url.lower())
    subdomains = (parts.hostname or "").split(".")[:-2]
    return any(map(_ASIDE.fullmatch, [*subdomains, *re.findall(r"[a-z]+", parts.path)]))


def _is_site_file_elsewhere(loss: Loss) -> bool:
    """Whether it is the site's main script on another host, or data there that the site's code asked for."""
    if names_aside(loss.script) or (loss.is_post and not _has_main_name(loss.url)):
        return False
    return loss.party is Party.SITE_CODE or (loss.party is Party.ORDERED_SCRIPT and _has_main_name(loss.script))


def _is_missed(loss: Loss, marks: Set[Mark]) -> bool:
    """Whether the page is taken to lack one of the site's files."""
    is_main, is_sheet = _has_main_name(loss.url), loss.part == "style sheet"
    has_hole = not is_sheet and (Mark.HOLE in marks or (loss.part == "frame" and Mark.SPARSE in marks))
    has_room = has_hole or Mark.SLOT in marks
    if loss.cause in _HEALTHY_TOO:
        is_unusual = is_main and not loss.is_post and loss.cause is not Cause.NO_ITEMS
        return (has_hole and Mark.SPARSE in marks) or (is_unusual and (has_room or is_sheet))
    if loss.party is not Party.SITE:
        return has_room or (is_main and loss.part == "data")
    if is_main or has_hole:
        return True
    if loss.part == "data":
        return not loss.is_post
    return loss.may_pass and loss.cause is not Cause.GARBLED  # many sites answer with a page for a script that is gone


def _has_main_name(url: str) -> bool:
    """Whether the file or its folder is named like the news, or like what a page is built with.

    >>> _has_main_name("https://cdn.example/v2/top-stories.json"), _has_main_name("https://cdn.example/news/js/zoom.js")
    (True, False)
    """
    path = urlsplit(url.lower()).path
    words = re.findall(r"[a-z]+", "/".join(path.rstrip("/").split("/")[-2:]))
    return any(map(_MAIN.fullmatch, words)) or bool(_BUILT_SCRIPT.search(path))
