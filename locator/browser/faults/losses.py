"""Whether what failed to load was a part of the page.

Live sites always have failing requests: adverts, trackers, a widget that was taken down. So a failure counts by whose
it is, by what it is for, and by the marks that it left on the page.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from locator.browser.faults import purposes
from locator.urls import on_one_site, original

Kind = Literal["style sheet", "script", "data", "frame", "picture"]
Signs = Mapping[str, Any]  # the answer of `signsOfLoss` in scripts/signs.js

NO_ANSWER = "got no answer in time"
GARBLED = "was garbled"
# A healthy site gives such answers too, so they count only by the marks that they leave.
EMPTY = "was empty"
BREAKS_OFF = "breaks off"
REPORTED_ERROR = "reported an error"
NO_ITEMS = "listed nothing"
NO_LINKS = "had no links"
NOT_RUN = "could not be run"
NO_MESSAGE = "ended without a message"
_DOUBTFUL = (EMPTY, BREAKS_OFF, REPORTED_ERROR, NO_ITEMS, NO_LINKS, NOT_RUN, NO_MESSAGE)

_REPORT = re.compile(r"/[a-z](\.php)?(\?|$)|[?&](e|ev|event|en)=")  # a one-letter endpoint, or a named event
_LASTING = range(400, 500)  # a file that is gone or barred is so at every visit, as a rule
_PASSING = (408, 425, 429)
_NO_LOGIN = 401


class Loss(NamedTuple):
    """A request that failed, got no answer, or got one that is of no use."""

    url: str
    kind: Kind
    cause: str  # such as "answered HTTP 500"
    status: int | None = None
    is_post: bool = False
    retry_after: float | None = None
    was_never_saved: bool = False  # saved pages and archives leave much out, and are whole all the same
    was_part: bool = False  # the archive shows that the page had it
    asked_by: str = ""  # the address of the script that asked for data, or of the page that holds that script

    @property
    def may_pass(self) -> bool:
        return self.status not in _LASTING or self.status in _PASSING

    @property
    def is_doubtful(self) -> bool:
        return self.cause in _DOUBTFUL

    def __str__(self) -> str:
        parts = urlsplit(original(self.url))
        if not parts.hostname:  # a part of an MHTML file
            return f"a {self.kind} {self.cause}"
        return f"its {self.kind} {parts.hostname}/{parts.path[1:][-80:]} {self.cause}"


class Damage(NamedTuple):
    """What a capture says of its losses. See `Capture.partial`, `Capture.suspects` and `Capture.has_hole`."""

    partial: str | None = None
    suspects: tuple[str, ...] = ()
    has_hole: bool = False
    losses: tuple[Loss, ...] = ()  # those that make it partial


def weigh(losses: Sequence[Loss], home: str, signs: Signs) -> Damage:
    """Sort the losses into those that surely, probably and possibly cost the page a part.

    >>> weigh([Loss("https://post.example/api/top", "data", "answered HTTP 500", 500)], "https://post.example/", {})[0]
    'its data post.example/api/top answered HTTP 500'
    >>> weigh([Loss("https://other.example/a.js", "script", "got no answer")], "https://post.example/", {})
    Damage(partial=None, suspects=(), has_hole=False, losses=())
    """
    losses = sorted((each for each in losses if _would_show(each, signs)), key=is_aside)
    if proven := [each for each in losses if _is_proven(each, home, signs)]:
        return Damage(str(proven[0]), losses=tuple(proven))
    losses = [each for each in losses if not is_aside(each)]
    for_hole = [each for each in losses if _would_fill_hole(each, home, signs)]
    likely = [each for each in losses if is_likely_part(each, home) or _is_news_from_elsewhere(each, home, signs)]
    possible = [each for each in losses if _is_possible_part(each, home, signs)]
    parts = (*for_hole, *likely)
    suspects = tuple(dict.fromkeys(map(str, (*parts, *possible))))
    return Damage(suspects[0] if parts else None, suspects, bool(for_hole), parts)


def is_likely_part(loss: Loss, home: str) -> bool:
    """Whether the page is taken to lack something, even where it does not show."""
    if is_aside(loss) or not _is_own(loss, home):
        return False
    if loss.is_doubtful:
        return loss.cause in (EMPTY, BREAKS_OFF, REPORTED_ERROR) and _is_main_file(loss)
    if purposes.has_weighty_name(loss.url):
        return True
    if loss.kind == "data":
        return not loss.is_post
    return loss.may_pass and loss.cause != GARBLED  # many sites answer with a page for a script that is gone


def may_bring_news(loss: Loss, home: str) -> bool:
    """Whether a request that is still on its way is worth a long wait."""
    is_from_elsewhere = purposes.has_weighty_name(loss.url) and _is_site_file_elsewhere(loss, home, {})
    return is_likely_part(loss, home) or (is_from_elsewhere and not is_aside(loss))


def is_aside(loss: Loss) -> bool:
    """Whether the request serves something other than the news, such as statistics, adverts or the reader's login."""
    if purposes.serves_statistics(loss.url) or loss.status == _NO_LOGIN:
        return True
    return (_is_report(loss) or purposes.names_aside(loss.url)) and not purposes.may_name_news(loss.url)


def _is_report(loss: Loss) -> bool:
    """A report carries something in its body or query, and a channel for updates stays open."""
    if loss.kind != "data":
        return purposes.names_events(loss.url)
    sends_or_listens = loss.is_post or "?" in loss.url or loss.cause == NO_ANSWER
    return sends_or_listens and (purposes.names_events(loss.url) or bool(_REPORT.search(loss.url)))


def _is_main_file(loss: Loss) -> bool:
    if loss.kind == "data":
        return purposes.names_stories(loss.url)
    return purposes.has_weighty_name(loss.url)


def _would_show(loss: Loss, signs: Signs) -> bool:
    if loss.kind == "frame":
        return loss.url in signs.get("framesShown", ())
    return loss.url not in signs.get("sheetsOffScreen", ())


def _is_proven(loss: Loss, home: str, signs: Signs) -> bool:
    """Sites keep their own files on other hosts too, which only the marks give away. Adverts leave placeholders."""
    if is_aside(loss):  # its name may mislead
        is_own_data = loss.kind == "data" and _is_own(loss, home) and not purposes.serves_statistics(loss.url)
        return is_own_data and bool(signs.get("hasEmptyMain"))
    if loss.kind == "style sheet":
        return loss.was_part or bool(signs.get("isUnstyled"))
    if loss.was_part and _is_own(loss, home):
        return True
    return bool(signs.get("hasEmptyMain") or (signs.get("hasPlaceholders") and is_likely_part(loss, home)))


def _would_fill_hole(loss: Loss, home: str, signs: Signs) -> bool:
    """Whether the loss is to blame for a hole in the page, or for a slot that may have no height yet."""
    if loss.was_never_saved or loss.kind == "style sheet":
        return False
    has_hole, has_slot, is_sparse = (bool(signs.get(name)) for name in ("hasHole", "hasSlot", "isSparse"))
    has_weighty_name = purposes.has_weighty_name(loss.url)
    if loss.kind == "frame" and loss.is_doubtful:  # it is the hole
        return is_sparse and _is_own(loss, home)
    if loss.is_doubtful:
        is_as_usual = (
            loss.is_post or not has_weighty_name or loss.cause == NO_ITEMS
        )  # as on a day with no breaking news
        if is_as_usual and not is_sparse:
            return False
    if _is_own(loss, home):
        return has_hole or (has_slot and has_weighty_name)
    if _is_site_file_elsewhere(loss, home, signs):
        return has_hole or has_slot
    return has_hole and is_sparse and has_weighty_name and not purposes.names_add_on(loss.url)


def _is_news_from_elsewhere(loss: Loss, home: str, signs: Signs) -> bool:
    is_named_so = loss.kind == "data" and purposes.names_stories(loss.url)
    return is_named_so and loss.cause != NO_ITEMS and _is_site_file_elsewhere(loss, home, signs)


def _is_possible_part(loss: Loss, home: str, signs: Signs) -> bool:
    """Only earlier captures can tell whether such a loss did harm."""
    if _is_own(loss, home) or _is_site_file_elsewhere(loss, home, signs):
        return True
    if purposes.names_add_on(loss.url):
        return False
    if loss.kind == "style sheet":
        return True
    is_in_order = _script_of(loss) in signs.get("scriptsInOrder", ())
    is_named_so = purposes.names_stories(loss.url) or purposes.names_bundle(loss.url)
    return (is_in_order or is_named_so) and not loss.was_never_saved


def _is_site_file_elsewhere(loss: Loss, home: str, signs: Signs) -> bool:
    """Whether it is the site's main script on another host, or data there that the site's own code asked for.

    Other firms' scripts load apart from the page, and ask for their data themselves.
    """
    if loss.was_never_saved or purposes.names_add_on(loss.url):
        return False
    if loss.is_post and not purposes.has_weighty_name(loss.url):
        return False
    script = _script_of(loss)
    if purposes.serves_statistics(script) or purposes.names_add_on(script):
        return False
    is_main_script = script in signs.get("scriptsInOrder", ()) and purposes.has_weighty_name(script)
    return is_main_script or on_one_site(original(script), original(home))


def _script_of(loss: Loss) -> str:
    return loss.url if loss.kind == "script" else loss.asked_by


def _is_own(loss: Loss, home: str) -> bool:
    return not loss.was_never_saved and on_one_site(original(loss.url), original(home))
