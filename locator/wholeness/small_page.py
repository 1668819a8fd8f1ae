"""The parts of a page with few headlines: its links that may be stories, its own message, and its buttons."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from locator.urls import is_advert, is_web_address, numbering, on_one_site, original, target
from locator.urls.words import words_in
from locator.wholeness.stand_in_words import announces_news, named_by

Summary = Mapping[str, Any]  # the answer of `summary` in scripts/standing.js, for one frame
LinkFacts = Mapping[str, Any]  # and that of `linkFacts`

_RUNNING_NEWS = 3  # dated links inside sentences; fewer are those of a notice
_SENTENCE_BYTES = 15  # in UTF-8, which gives a sentence about the same length in any script
_SLUG_WORDS = 4  # a story's address has this many, and a policy's mostly fewer
_SERVICE_FOLDER = re.compile(
    r"/(help|hc|support|faq|legal|about|contact|status|abo|subscri\w+|login|account|promo\w*|offers?)(/|\.|$)", re.I
)
_SECTION = re.compile(r"/[a-z]+/?", re.IGNORECASE)
_WAY_ON = re.compile(r"(?!(p|id)=)\w+=(1|true|yes)|", re.IGNORECASE)  # the query of a link to the homepage


@dataclass
class LinkGroup:
    """All the links to one address that may be a story's."""

    url: str
    is_external: bool
    letters: int = 0
    has_picture: bool = False  # inside a link
    is_title: bool = False  # in a heading or an <article>
    has_own_box: bool = False  # an <article>, or one with a picture
    has_sequel: bool = False  # a summary or a date follows it

    @property
    def is_numbered(self) -> bool:
        """Whether it has a date or an id of the site's own in its address."""
        return has_date_or_id(self.url) and not self.is_external

    @property
    def is_teaser(self) -> bool:
        """Whether it is set as news is. A notice's link is just a link, or at most a heading."""
        return self.has_picture or self.has_own_box or self.has_sequel

    @property
    def is_service(self) -> bool:
        """A help page, a section, or a partner's site."""
        parts = urlsplit(self.url)
        if self.has_picture and self.letters:
            return False
        if _SERVICE_FOLDER.search(parts.path) and not self.is_title:
            return True
        if self.is_external:
            return not (_has_long_slug(self.url) or has_date_or_id(self.url) or self.is_title)
        is_section = bool(_SECTION.fullmatch(parts.path)) and not (parts.query or parts.fragment)
        return is_section and not (self.is_title and self.is_teaser)


@dataclass(frozen=True)
class SmallPage:
    links: list[LinkGroup]  # all that may be a story's or an advert's
    has_way_on: bool  # it ends with a link to the homepage
    has_masthead: bool  # its main heading is the site's name, or announces the news
    has_own_heading: bool  # its main heading says something else
    has_message: bool  # a sentence stands before the first headline
    has_counter: bool  # a small number stands by itself, as in a countdown
    asks: bool  # it has a button, a check box or a field for a password
    asks_first: bool  # ahead of its last link
    named_in_heading: str | None  # the kind of stand-in of which its title or main heading speaks
    named: str | None  # or any of its own words

    @property
    def stories(self) -> list[LinkGroup]:
        return [each for each in self.links if not each.is_service and not is_advert(each.url)]


def read_small_page(summaries: Sequence[Summary], home: str) -> SmallPage:
    """`summaries` are those of the frames that a reader sees, the main one first."""

    def joined(*parts: str) -> str:
        return " ".join(each[part] for each in summaries for part in parts).strip()

    links, heading = candidates(summaries), joined("heading")
    is_name = heading.casefold() in joined("title").casefold() or announces_news(heading)
    return SmallPage(
        links=_by_address(links, home),
        has_way_on=bool(links) and _is_front(links[-1]["url"]),
        has_masthead=is_name if heading else any(each["hasHeader"] for each in summaries),
        has_own_heading=not is_name,
        has_message=len(joined("opening").encode()) >= _SENTENCE_BYTES,
        has_counter=any(each["hasCounter"] for each in summaries),
        asks=any(each["asks"] for each in summaries),
        asks_first=any(each["asksFirst"] for each in summaries),
        named_in_heading=named_by(joined("title", "heading")),
        named=named_by(joined("title", "text", "embeds")),
    )


def candidates(summaries: Sequence[Summary]) -> list[LinkFacts]:
    """The links outside menus. An element with a click handler is one too, and has no URL."""
    links = [link for each in summaries for link in each.get("candidates", ())]
    return [link for link in links if is_web_address(link["url"]) or not link["url"]]


def _by_address(links: Sequence[LinkFacts], home: str) -> list[LinkGroup]:
    stories: dict[str, LinkGroup] = {}
    has_running_news = sum(link["isInSentence"] and has_date_or_id(link["url"]) for link in links) >= _RUNNING_NEWS
    for number, link in enumerate(links):
        if link["isInSentence"] and not has_running_news:
            continue
        url = target(link["url"]) or f"/{number}"
        is_external = bool(link["url"]) and not on_one_site(url, original(home))
        if _is_front(url) and not (is_external and link["hasPicture"]):
            continue
        looks_like_news = link["isHeadline"] or link["isTitle"] or link["hasPicture"]
        if looks_like_news or has_date_or_id(url) or _has_long_slug(url):
            story = stories.setdefault(url, LinkGroup(url, is_external))
            story.letters = max(story.letters, link["letters"])
            story.has_picture |= link["hasPicture"]
            story.is_title |= link["isTitle"]
            story.has_own_box |= link["hasOwnBox"]
            story.has_sequel |= link["hasSequel"]
    return list(stories.values())


def has_date_or_id(url: str) -> bool:
    found = numbering(url)
    return found.is_numbered or found.has_id or found.has_number_in_query


def _has_long_slug(url: str) -> bool:
    return any(len(words_in(part)) >= _SLUG_WORDS for part in urlsplit(url).path.split("/"))


def _is_front(url: str) -> bool:
    parts = urlsplit(url)
    return bool(url and _WAY_ON.fullmatch(parts.query)) and not (parts.path.strip("/") or parts.fragment)
