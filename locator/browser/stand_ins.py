"""Tell a homepage from a page in its place: a bot check, a consent form, an outage notice, an advert.

Structure decides, so that it holds in any language. A homepage sets its links as stories: several alike, in headings,
with pictures, at dated addresses. A stand-in has a message of its own, perhaps a button, and a link or two after
that. Words only name the kind of page, and settle a few close cases.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from locator.errors import CaptureError
from locator.urls import is_advert, is_counter, is_web_address, on_one_site, original, target

Summary = Mapping[str, Any]  # the answer of `summary` in scripts/standing.js, for one frame

MANY_HEADLINES = 12  # outside menus and the footer; no stand-in has that many
_FEW_STORIES = 5
_SENTENCE_BYTES = 15  # in UTF-8, which gives a sentence about the same length in any script
_MESSAGE_BYTES = 60
_UNNAMED = "a notice or a form"

_GATES = {
    "a consent page": r"consent|collectconsent|cookies?|cookiewall|gdpr|guce|privacy|myprivacy|zustimmung",
    "a bot check": r"captcha|challenge|sorry|blocked|perfdrive",
    "a login page": r"login|signin|sso|auth",
}
_WORDS = {
    "a bot check": (
        r"captcha|just a moment|checking (if|your)|verif\w+ (that )?you are|are you (a )?(human|robot)|not a (ro)?bot"
        r"|unusual (traffic|activity)|attention required|pardon our interruption|press (&|and) hold|security check"
        r"|access (to this page has been |is )?denied|you have been blocked"
        r"|request (was )?(blocked|rejected|unsuccessful)|challenge-platform|challenges\.cloudflare|_incapsula_"
        r"|kein roboter|pas un robot|eres un robot|не робот|验证"
    ),
    "a consent page": r"cookies|consent|before you continue|your privacy|zustimm|einwillig|toestemming",
    "an error page": (
        r"(service|temporarily|currently) unavailable|maintenance|not available in your|page not found|went wrong"
        r"|server error|bad gateway|too many requests|application error|(enable|turn on) javascript|has not archived"
    ),
}
_SERVICE_FOLDER = re.compile(
    r"/(help|hc|support|faq|legal|about|contact|status|abo|subscri\w+|login|account|promo\w*|offers?)(/|\.|$)", re.I
)
_DATE_OR_ID = re.compile(r"/(19|20)\d\d[/-]\w{1,3}[/-]|\d{5}|[?&]\w+=\d+(&|$)")


@dataclass
class _Story:
    """All the links to one address that may be a story's."""

    url: str
    letters: int = 0
    has_picture: bool = False
    is_title: bool = False  # in a heading or an <article>
    is_listed: bool = False
    is_external: bool = False

    @property
    def is_card(self) -> bool:
        return self.has_picture and self.letters > 0

    @property
    def is_numbered(self) -> bool:
        return bool(_DATE_OR_ID.search(urlsplit(self.url)._replace(netloc="").geturl()))


def check(name: str, asked: str, landed: str, summaries: Sequence[Summary], missing: str | None) -> None:
    """Raises CaptureError unless the page is a homepage.

    `summaries` are those of the frames that a reader sees, the main one first. `missing` says what did not load.
    """
    headlines = sum(each["headlines"] for each in summaries)
    kind = stand_in(summaries, landed)
    new_words = _words(landed) - _words(asked) if kind or headlines < _FEW_STORIES else set()
    for gate, pattern in _GATES.items():
        if any(re.fullmatch(pattern, word) for word in new_words):
            raise CaptureError(f"{name} redirected to {gate} ({landed.partition('?')[0][:120]})")
    if not headlines and "html" not in summaries[0]["type"] and summaries[0]["type"] != "multipart/related":
        raise CaptureError(f"{name} is {summaries[0]['type']}, not a web page")
    if missing and not headlines and kind in (None, _UNNAMED):
        raise CaptureError(f"{name} shows no headlines, and {missing}")
    if kind:
        raise CaptureError(f"{name} shows {kind} in place of the news")
    if not any(each["links"] for each in summaries):
        raise CaptureError(f"{name} is an empty page: it shows no links")


def stand_in(summaries: Sequence[Summary], home: str) -> str | None:
    """What the page shows in place of the news, such as "a bot check". None for a homepage, however small."""
    if sum(each["headlines"] for each in summaries) >= MANY_HEADLINES:
        return None
    links = [
        link for each in summaries for link in each["candidates"] if is_web_address(link["url"]) or not link["url"]
    ]
    stories = _stories(links, home)
    if len(stories) == 1 and _is_advert(stories[0], ends_with_way_on=_is_front(links[-1]["url"])):
        return "an advert"
    if _are_set_as_news(stories):
        return None
    title, text, opening = (" ".join(each[part] for each in summaries) for part in ("title", "text", "opening"))
    embeds = " ".join(embed for each in summaries for embed in each["embeds"])
    named = _named_by(f"{title} {text} {embeds}")
    if (not stories and named) or (len(stories) < _FEW_STORIES and _named_by(title)):
        return named
    asks, asks_first = (any(each[how] for each in summaries) for how in ("asks", "asksFirst"))
    if _is_message(stories, len(opening.strip().encode()), asks, asks_first):
        return named or _UNNAMED
    return None


def _stories(links: Sequence[Mapping[str, Any]], home: str) -> list[_Story]:
    stories: dict[str, _Story] = {}
    for number, link in enumerate(links):
        url = target(link["url"]) or f"/{number}"  # an element with a click handler has no address
        if _is_front(url) or _SERVICE_FOLDER.search(urlsplit(url).path) or link["isInSentence"]:
            continue
        story = stories.get(url, _Story(url, is_external=bool(link["url"]) and not on_one_site(url, original(home))))
        if link["isHeadline"] or link["isTitle"] or link["hasPicture"] or story.is_numbered:
            story.letters = max(story.letters, link["letters"])
            story.has_picture |= link["hasPicture"]
            story.is_title |= link["isTitle"]
            story.is_listed |= link["isListed"]
            stories[url] = story
    return list(stories.values())


def _is_front(url: str) -> bool:
    parts = urlsplit(url)
    return bool(url) and not (parts.path.strip("/") or parts.query or parts.fragment)


def _is_advert(story: _Story, ends_with_way_on: bool) -> bool:
    """For a page's only story: it leads off the site or through a counter, or a link to the homepage follows it."""
    looks_paid = is_advert(story.url) or is_counter(story.url)
    leads_away = (story.is_external or ends_with_way_on) and not story.is_numbered
    return story.has_picture and (looks_paid or leads_away)


def _are_set_as_news(stories: Sequence[_Story]) -> bool:
    if any(story.is_card for story in stories):
        return True
    pictures = sum(story.has_picture for story in stories)
    numbered = sum(story.is_numbered for story in stories)
    titles = sum(story.is_title for story in stories)
    return pictures >= 2 or numbered >= 2 or titles >= 3


def _is_message(stories: Sequence[_Story], opening_bytes: int, asks: bool, asks_first: bool) -> bool:
    """Whether the page's own words, ahead of its first long link, are what it is there for.

    `asks` says that it has a button, and `asks_first` that a link comes after the button.
    """
    has_message = opening_bytes >= _MESSAGE_BYTES
    marked = sum(story.is_title or (story.is_numbered and not story.is_external) for story in stories)
    folders = {story.url.rpartition("/")[0] for story in stories}
    if marked:
        return has_message and (len(stories) == 1 or asks_first)
    if len(stories) >= 3 or (len(stories) == 2 and all(story.is_listed for story in stories)):
        outweighs_links = 2 * opening_bytes >= sum(story.letters for story in stories)
        return asks and has_message and outweighs_links
    if len(stories) == 2 and len(folders) == 1:
        return asks or has_message
    return asks or opening_bytes >= _SENTENCE_BYTES


def _named_by(text: str) -> str | None:
    return next((kind for kind, pattern in _WORDS.items() if re.search(pattern, text, re.IGNORECASE)), None)


def _words(url: str) -> set[str]:
    parts = urlsplit(url.lower())
    address = f"{parts.hostname}{parts.path}"
    return {*re.split(r"[^a-z]+", address), *re.split(r"[^a-z]+", address.replace("-", ""))}
