"""Tell a homepage from a page in its place: a bot check, a consent form, an outage notice, an advert.

Structure decides, so that it holds in any language. A homepage sets its links as stories: several alike, in headings,
with pictures, at dated addresses. A stand-in has a message of its own, perhaps a button, and a link or two after
that. A page with few headlines gets points for both, and is a homepage if its stories outweigh its message.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from locator.errors import CaptureError
from locator.urls import Mention, PageLinks, is_advert, is_counter, is_web_address, on_one_site, original, target
from locator.urls.words import words_in

Summary = Mapping[str, Any]  # the answer of `summary` in scripts/standing.js, for one frame

MANY_HEADLINES = 12  # outside menus and the footer; no stand-in has that many
_FEW_STORIES = 5
_RUNNING_NEWS = 3  # dated links inside sentences; fewer are those of a notice
_SENTENCE_BYTES = 15  # in UTF-8, which gives a sentence about the same length in any script
_MESSAGE_BYTES = 60
_SLUG_WORDS = 4  # a story's address has this many, and a policy's mostly fewer
_UNNAMED = "a notice or a form"

# Points for a story, beyond the one that each gets.
_NUMBERED = 3  # a date or an id in its address
_PICTURE = 2
_MINOR = 1  # for each of: a long slug, a heading or a list, a summary or a date after it
_PLAIN_LINKS = 4  # at most, for all the links that are only long: a consent form may list many
# Points for a message.
_SENTENCE = 1  # twice for a long one
_HEADING = 1  # a main heading that is not the site's name; twice above a single story
_BUTTON, _BUTTON_FIRST = 1, 3  # after the links, or ahead of them
_WORDS_IN_TEXT, _WORDS_IN_TITLE = 1, 3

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
_SECTION = re.compile(r"/[a-z]+/?", re.IGNORECASE)
_WAY_ON = re.compile(r"(?!(p|id)=)\w+=(1|true|yes)|", re.IGNORECASE)  # the query of a link to the homepage
_DATE_OR_ID = re.compile(r"/(19|20)\d\d[/-]\w{1,3}[/-]|\d{5}|[?&]\w+=\d+(&|$)")


@dataclass
class _Story:
    """All the links to one address that may be a story's."""

    url: str
    letters: int = 0
    has_picture: bool = False
    is_title: bool = False  # in a heading or an <article>
    is_listed: bool = False
    has_sequel: bool = False  # a summary or a date follows it
    is_external: bool = False

    @property
    def is_card(self) -> bool:
        return self.has_picture and self.letters > 0

    @property
    def is_numbered(self) -> bool:
        return _is_numbered(self.url)

    @property
    def has_long_slug(self) -> bool:
        return any(len(words_in(part)) >= _SLUG_WORDS for part in urlsplit(self.url).path.split("/"))

    @property
    def is_plain(self) -> bool:
        return not (self.is_numbered or self.has_long_slug or self.has_picture or self.is_title)

    @property
    def is_service(self) -> bool:
        """A help page, a section, or a partner's site."""
        parts = urlsplit(self.url)
        if self.is_card:
            return False
        if _SERVICE_FOLDER.search(parts.path) and not self.is_title:
            return True
        if self.is_external:
            return not (self.has_long_slug or self.is_numbered or self.is_title)
        return bool(_SECTION.fullmatch(parts.path)) and not (parts.query or parts.fragment)

    @property
    def points(self) -> int:
        address = _NUMBERED * (self.is_numbered and not self.is_external) + _MINOR * self.has_long_slug
        setting = _MINOR * (self.is_title or self.is_listed) + _MINOR * self.has_sequel
        return 1 + address + setting + _PICTURE * self.has_picture


def links_to(summaries: Sequence[Summary], articles: Sequence[str]) -> bool:
    """Whether a page with few headlines shows one of these articles, which settles that it is no stand-in."""
    page = PageLinks(Mention(link["url"]) for link in _candidates(summaries) if link["url"])
    return any(page.find(url) for url in articles)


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
    links = _candidates(summaries)
    found = _stories(links, home)
    has_way_on = bool(links) and _is_front(links[-1]["url"])
    if _is_advert(found, has_way_on):
        return "an advert"
    stories = [each for each in found if not each.is_service and not is_advert(each.url)]
    if any(each.is_card and each.is_numbered for each in stories):
        return None
    message = _message_points(summaries, len(stories))
    if not message or _story_points(stories) > message:
        return None
    return _named_by(_joined(summaries, "title", "text", "embeds")) or _UNNAMED


def _candidates(summaries: Sequence[Summary]) -> list[Mapping[str, Any]]:
    """An element with a click handler is one too, and has no URL."""
    links = [link for each in summaries for link in each.get("candidates", ())]
    return [link for link in links if is_web_address(link["url"]) or not link["url"]]


def _stories(links: Sequence[Mapping[str, Any]], home: str) -> list[_Story]:
    stories: dict[str, _Story] = {}
    has_running_news = sum(link["isInSentence"] and _is_numbered(link["url"]) for link in links) >= _RUNNING_NEWS
    for number, link in enumerate(links):
        if link["isInSentence"] and not has_running_news:
            continue
        url = target(link["url"]) or f"/{number}"
        is_external = bool(link["url"]) and not on_one_site(url, original(home))
        if _is_front(url) and not (is_external and link["hasPicture"]):
            continue
        story = stories.get(url, _Story(url, is_external=is_external))
        if link["isHeadline"] or link["isTitle"] or link["hasPicture"] or not story.is_plain:
            story.letters = max(story.letters, link["letters"])
            story.has_picture |= link["hasPicture"]
            story.is_title |= link["isTitle"]
            story.is_listed |= link["isListed"]
            story.has_sequel |= link["hasSequel"]
            stories[url] = story
    return list(stories.values())


def _is_numbered(url: str) -> bool:
    return bool(_DATE_OR_ID.search(urlsplit(url)._replace(netloc="").geturl()))


def _is_front(url: str) -> bool:
    parts = urlsplit(url)
    return bool(url and _WAY_ON.fullmatch(parts.query)) and not (parts.path.strip("/") or parts.fragment)


def _is_advert(stories: Sequence[_Story], has_way_on: bool) -> bool:
    """One or two links that look paid for. `has_way_on` says that the page ends with a link to the homepage."""
    if not 1 <= len(stories) <= 2:
        return False
    if all(is_advert(each.url) for each in stories):
        return True
    if has_way_on and all(each.is_external or is_counter(each.url) for each in stories):
        return True
    only, *others = stories
    if others or not only.has_picture or only.is_numbered:
        return False
    return has_way_on or only.is_external or not only.letters


def _story_points(stories: Sequence[_Story]) -> int:
    folders = [each.url.rpartition("/")[0] for each in stories]
    share_a_folder = len(set(folders)) < len(folders)
    plain = sum(each.points for each in stories if each.is_plain) + _MINOR * share_a_folder
    return min(plain, _PLAIN_LINKS) + sum(each.points for each in stories if not each.is_plain)


def _message_points(summaries: Sequence[Summary], stories: int) -> int:
    """How much of the page is its own words and buttons. `stories` is the number of links that may be news."""
    opening = len(_joined(summaries, "opening").strip().encode())
    points = _SENTENCE * ((opening >= _SENTENCE_BYTES) + (opening >= _MESSAGE_BYTES))
    heading = _joined(summaries, "heading").strip()
    if heading.casefold() not in _joined(summaries, "title").casefold():
        points += 2 * _HEADING if stories == 1 else _HEADING
    if any(each["asksFirst"] for each in summaries):
        points += _BUTTON_FIRST
    elif any(each["asks"] for each in summaries):
        points += _BUTTON
    if _named_by(_joined(summaries, "title", "heading")):
        points += _WORDS_IN_TITLE
    elif _named_by(_joined(summaries, "text", "embeds")):
        points += _WORDS_IN_TEXT
    if points and stories == 1:  # few sites have one story, and most notices have one link
        points += 1
    return points


def _joined(summaries: Sequence[Summary], *parts: str) -> str:
    return " ".join(each[part] for each in summaries for part in parts)


def _named_by(text: str) -> str | None:
    return next((kind for kind, pattern in _WORDS.items() if re.search(pattern, text, re.IGNORECASE)), None)


def _words(url: str) -> set[str]:
    parts = urlsplit(url.lower())
    address = f"{parts.hostname}{parts.path}"
    return {*re.split(r"[^a-z]+", address), *re.split(r"[^a-z]+", address.replace("-", ""))}
