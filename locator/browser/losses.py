"""Whether what failed to load was a part of the page.

Live sites always have failing requests: adverts, trackers, a widget that was taken down. So a failure counts by whose
it is, by what it is for, and by the marks that it left on the page.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from locator.urls import is_advert, on_one_site, original

Kind = Literal["style sheet", "script", "data", "frame", "picture"]
NO_ANSWER = "got no answer in time"

# Words of an address. These serve statistics or adverts, wherever they stand.
_STATISTICS = re.compile(r"\w*(analytics|beacon|telemetry|tracking|tracker|metrics|pixel|consent|fonts?)\w*|prebid|cmp")
# These bring no news either, unless the address also says that it does.
_ASIDE = re.compile(
    r"track|collect|stats?|logs?|logger|ping|rum|hits?|count(er)?s?|pageviews?|impressions?|vitals|errors?"
    r"|sentry|gtm|gtag|ga|matomo|piwik|plausible|insights|report|weather|newsletters?|cookies?|user|me|session|auth"
    r"|login|account|paywall|comments?|chat|poll|longpoll|heartbeat|socket|push|notifications?|share|social|typekit"
    r"|icons?|print|px|pxl|gif|tag|visits?|geo|geoip|stocks?|quotes|rates"
)
_NEWS = re.compile(r"stories|articles|teasers|headlines|news|posts|feed|latest|top|home(page)?|front(page)?|content")
# What a page is built with.
_CENTRAL = re.compile(r"app|main|bundle|index|chunks?|runtime|vendors?|site|styles?|graphql|ajax|query|data")
_WIDGET = re.compile(r"widgets?|embeds?")
# These two may take reports, push updates, or give the page's data.
_EVENTS = re.compile(r"events?")
_REPORT = re.compile(r"/[a-z](\.php)?(\?|$)|[?&](e|ev|event|en)=")  # a one-letter endpoint, or a named event
_LASTING = range(400, 500)  # a file that is gone or barred is so at every visit, as a rule
_PASSING = (408, 425, 429)
_NO_LOGIN = 401


class Loss(NamedTuple):
    """A request that failed or got no answer."""

    url: str
    kind: Kind
    cause: str  # such as "answered HTTP 500"
    status: int | None = None
    is_post: bool = False
    retry_after: float | None = None
    was_never_saved: bool = False  # saved pages and archives leave much out, and are whole all the same
    was_part: bool = False  # the archive shows that the page had it

    @property
    def may_pass(self) -> bool:
        return self.status not in _LASTING or self.status in _PASSING

    def __str__(self) -> str:
        parts = urlsplit(original(self.url))
        if not parts.hostname:  # a part of an MHTML file
            return f"a {self.kind} {self.cause}"
        return f"its {self.kind} {parts.hostname}/{parts.path[1:][-80:]} {self.cause}"


class Damage(NamedTuple):
    """What a capture says of its losses. See `Capture.partial` and `Capture.suspect`."""

    partial: str | None = None
    suspect: str | None = None
    losses: tuple[Loss, ...] = ()  # those that make it partial


def weigh(losses: Sequence[Loss], home: str, signs: Mapping[str, Any]) -> Damage:
    """`signs` is the answer of `signsOfLoss` in scripts/standing.js.

    >>> weigh([Loss("https://post.example/api/top", "data", "answered HTTP 500", 500)], "https://post.example/", {})[0]
    'its data post.example/api/top answered HTTP 500'
    >>> weigh([Loss("https://other.example/a.js", "script", "got no answer")], "https://post.example/", {})
    Damage(partial=None, suspect=None, losses=())
    """
    losses = sorted((each for each in losses if _would_show(each, signs)), key=is_aside)
    if proven := [each for each in losses if _is_proven(each, home, signs)]:
        return Damage(str(proven[0]), None, tuple(proven))
    losses = [each for each in losses if not is_aside(each)]
    if likely := [each for each in losses if is_likely_part(each, home) or _would_fill_hole(each, home, signs)]:
        return Damage(str(likely[0]), str(likely[0]), tuple(likely))
    if possible := [each for each in losses if _is_possible_part(each, home)]:
        return Damage(None, str(possible[0]))
    return Damage()


def is_likely_part(loss: Loss, home: str) -> bool:
    """Whether the page is taken to lack something, even where it does not show."""
    if is_aside(loss) or not _is_own(loss, home):
        return False
    if _has_weighty_name(loss):
        return True
    if loss.kind == "data":
        return not loss.is_post
    return loss.may_pass


def is_aside(loss: Loss) -> bool:
    """Whether the request serves something other than the news, such as statistics, adverts or the reader's login."""
    if serves_statistics(loss.url) or loss.status == _NO_LOGIN:
        return True
    return (_is_report(loss) or _says(_ASIDE, loss.url)) and not _says(_NEWS, _last_parts(loss))


def _is_report(loss: Loss) -> bool:
    """A report carries something in its body or query, and a channel for updates stays open."""
    sends_or_listens = loss.is_post or "?" in loss.url or loss.cause == NO_ANSWER
    if loss.kind != "data":
        return _says(_EVENTS, loss.url)
    return sends_or_listens and (_says(_EVENTS, loss.url) or bool(_REPORT.search(loss.url)))


def _would_fill_hole(loss: Loss, home: str, signs: Mapping[str, Any]) -> bool:
    """The page has an empty slot. Another host's file is blamed for it only where the page has little else."""
    if not signs.get("hasHole") or loss.was_never_saved:
        return False
    if _is_own(loss, home):
        return True
    return bool(signs.get("isSparse")) and _has_weighty_name(loss) and not _says(_WIDGET, loss.url)


def _is_possible_part(loss: Loss, home: str) -> bool:
    """Only earlier captures can tell whether such a loss did harm."""
    is_named_so = _has_weighty_name(loss) and not loss.was_never_saved
    return loss.kind == "style sheet" or _is_own(loss, home) or is_named_so


def _has_weighty_name(loss: Loss) -> bool:
    return _says(_CENTRAL, _last_parts(loss)) or _says(_NEWS, _last_parts(loss))


def serves_statistics(url: str) -> bool:
    """Whether an address is plainly a tracker's or an advert's."""
    return _says(_STATISTICS, url) or is_advert(original(url))


def _would_show(loss: Loss, signs: Mapping[str, Any]) -> bool:
    if loss.kind == "frame":
        return loss.url in signs.get("framesShown", ())
    return loss.url not in signs.get("sheetsOffScreen", ())


def _is_proven(loss: Loss, home: str, signs: Mapping[str, Any]) -> bool:
    """Sites keep their own files on other hosts too, which only the marks give away. Adverts leave placeholders."""
    if is_aside(loss):  # its name may mislead
        is_own_data = loss.kind == "data" and _is_own(loss, home) and not serves_statistics(loss.url)
        return is_own_data and bool(signs.get("hasEmptyMain"))
    if loss.kind == "style sheet":
        return loss.was_part or bool(signs.get("isUnstyled"))
    if loss.was_part and _is_own(loss, home):
        return True
    return bool(signs.get("hasEmptyMain") or (signs.get("hasPlaceholders") and is_likely_part(loss, home)))


def _is_own(loss: Loss, home: str) -> bool:
    return not loss.was_never_saved and on_one_site(original(loss.url), original(home))


def _last_parts(loss: Loss) -> str:
    """The file's name and its folder. Those above them hold all sorts of files."""
    return "/".join(urlsplit(original(loss.url)).path.rstrip("/").split("/")[-2:])


def _says(pattern: re.Pattern[str], url: str) -> bool:
    """Whether a word of the path or of the subdomain matches."""
    parts = urlsplit(original(url))
    subdomains = (parts.hostname or "").split(".")[:-2]
    return any(map(pattern.fullmatch, [*subdomains, *re.findall(r"[a-z]+", parts.path.lower())]))
