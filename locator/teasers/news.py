"""Which teasers are news items, and which are navigation, topics, running text or ads."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import islice

from locator.teasers.headlines import FULL_WORDS, count_words
from locator.teasers.survey import Element
from locator.teasers.teaser import Teaser
from locator.urls import address, names_story

_FURNITURE_TAGS = frozenset({"nav", "footer"})
_FURNITURE_ROLES = frozenset({"navigation", "contentinfo", "menu", "menubar", "search"})
_PAID_HINTS = frozenset(
    {"ad", "advert", "advertisement", "advertorial", "sponsored", "paid", "taboola", "outbrain", "newsletter"}
)
_PAID_LABEL = re.compile(
    r"(ad|advertisement|advertorial|ad feature|promoted|sponsored( content| by .*)?|paid (content|post|partner content|for by .*)"
    r"|partner content|anzeige|werbung|publicidad|publicité|pubblicità|publicidade|(contenido )?patrocinado|sponsorisé"
    r"|advertentie|annons|reklama?|реклама|广告|廣告|広告|광고|إعلان|آگهی|تبلیغات|ממומן|quảng cáo)",
    re.IGNORECASE,
)
_SERVICE_PATH = re.compile(
    r"/(tags?|topics?|temas?|themen?|category|categories|authors?|autor|profiles?|people|contributors?|by|search"
    r"|newsletters?|subscribe|subscriptions?|signup|sign-up|login|signin|account|register|privacy[\w-]*|terms[\w-]*"
    r"|about|about-us|contact|contact-us|help|share|sharer|intent|aclk|clk|click)(/|\.\w+$|$)",
    re.IGNORECASE,
)
_ID_VALUE = re.compile(r"\d|\w-\w+-\w")
PEERS = 2  # sure items that must share a doubtful one's markup


def select_news(teasers: Sequence[Teaser]) -> list[Teaser]:
    """The sure items, and the doubtful ones that the page sets just as it sets sure ones."""
    possible = [teaser for teaser in teasers if not _is_excluded(teaser)]
    sure = {teaser for teaser in possible if _is_sure(teaser)}
    sure_looks, all_looks = Counter(map(_look, sure)), Counter(map(_look, possible))

    def has_peers(teaser: Teaser) -> bool:
        peers = sure_looks[_look(teaser)]
        return peers >= PEERS and 2 * peers >= all_looks[_look(teaser)] and _evidence(teaser) >= 1

    return [teaser for teaser in possible if teaser in sure or has_peers(teaser)]


def reads_as_teaser(teaser: Teaser) -> bool:
    """Whether it is a display of its own, wherever it leads, and not a label or a part of a sentence."""
    is_long = teaser.headline is not None and teaser.headline.words > FULL_WORDS
    return (is_long or teaser.picture is not None) and not _in_running_text(teaser)


def _is_sure(teaser: Teaser) -> bool:
    in_furniture = any(map(_is_furniture, teaser.link.element.lineage()))
    return _evidence(teaser) >= (4.5 if in_furniture else 3)


def _evidence(teaser: Teaser) -> float:
    """Points for each way in which a teaser looks like news. Three make it sure."""
    found = address(teaser.url)
    names_item = names_story(found.path) or any(
        _ID_VALUE.search(value) for value in (found.fragment, *dict(found.query).values())
    )
    points = 1.5 if names_item else 0.0
    if _SERVICE_PATH.search(found.path) or not (found.path or names_item):
        points -= 1.5
    if teaser.headline:
        words = teaser.headline.words
        points += 2 if words >= FULL_WORDS + 2 else 1.5 if words >= FULL_WORDS + 1 else 1 if words >= 3 else 0
        points += 0.5 if teaser.headline.element.is_heading else 0
        return points + (1 if teaser.picture else 0)
    return points + (1.5 if min(teaser.box.width, teaser.box.height) >= 100 else 0)


def _look(teaser: Teaser) -> Hashable:
    """What the items of one list have in common."""
    element, headline = teaser.link.element, teaser.headline
    tags = tuple(ancestor.tag for ancestor in islice(element.lineage(), 4))
    return tags, (headline.style, headline.main.colour) if headline else teaser.box.rounded()[2:]


def _is_furniture(element: Element) -> bool:
    return element.tag in _FURNITURE_TAGS or element.role in _FURNITURE_ROLES


def _is_excluded(teaser: Teaser) -> bool:
    return _in_running_text(teaser) or _is_paid(teaser)


def _in_running_text(teaser: Teaser) -> bool:
    """Whether the link is some words of a sentence: unlinked text of its own size leads up to it or goes on from it."""
    headline = teaser.headline
    if not headline or teaser.picture or headline.element.is_heading or not headline.main.element.link:
        return False
    block = headline.main.element.block
    if teaser.link.element.holds(block):
        return False
    prose = [
        text
        for text in teaser.survey.texts_in(block)
        if not text.element.link and text.element.block is block and (text.size, text.weight) == headline.style
    ]
    same_line = [
        text for text in prose if text.box.y < headline.box.bottom - 4 and text.box.bottom > headline.box.y + 4
    ]
    return bool(same_line) and sum(count_words(text.text) for text in same_line) >= FULL_WORDS


def _is_paid(teaser: Teaser) -> bool:
    """Whether the card's markup or a label in it says that it is an ad or a sign-up box."""
    for element in islice(teaser.link.element.lineage(), 6):
        texts = teaser.survey.texts_in(element) if element.texts.stop - element.texts.start <= 12 else None
        if texts is None:
            return False
        if element.hint_words & _PAID_HINTS:
            return True
        others = [text for text in texts if text.element.link and text.element.link.key != teaser.link.key]
        if any(count_words(text.text) >= FULL_WORDS for text in others):
            return False
        near = [text for text in texts if text.box.gap(teaser.box) < 40]
        if any(_PAID_LABEL.fullmatch(text.text.strip()) for text in near):
            return True
    return False
