"""Which teasers are news items, and which are navigation, topics, running text or ads."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import islice
from statistics import median_high

from locator.teasers.candidate import Candidate
from locator.teasers.headlines import FULL_WORDS, count_words, is_in_sentence
from locator.urls import address, names_story

_FURNITURE_TAGS = frozenset({"nav", "footer"})
_FURNITURE_ROLES = frozenset({"navigation", "contentinfo", "menu", "menubar", "search"})
_PAID_HINT = re.compile(
    r"(^| )ads?( |$|[-_][a-z]{3})|[a-z]{4}[-_]ad( |$)|(?i:sponsored|advertorial|advertisement|paid[-_]?(post|content)"
    r"|taboola|outbrain|newsletter[-_]?(sign|promo|card|box|form| |$))"
)
_PAID_LABEL = re.compile(
    r"(ad|advertisement|advertorial|ad feature|promoted|sponsored( content| by .*)?"
    r"|paid (content|post|partner content|for by .*)"
    r"|partner content|anzeige|werbung|publicidad|publicité|pubblicità|publicidade|(contenido )?patrocinado"
    r"|sponsorisé|advertentie|annons|reklama?|реклама|广告|廣告|広告|광고|إعلان|آگهی|تبلیغات|ממומן|quảng cáo)",
    re.IGNORECASE,
)
_PAID_URL = re.compile(
    r"^https?://[^/]*\b(doubleclick|googleadservices|taboola|outbrain|adnxs|mgid|revcontent)\.\w+/"
    r"|[?&]utm_(source|medium)=(taboola|outbrain|cpc|paid|sponsor|banner)",
    re.IGNORECASE,
)
_SERVICE_PATH = re.compile(
    r"/(tags?|topics?|temas?|themen?|category|categories|authors?|autor|profiles?|people|contributors?|by|search"
    r"|newsletters?|subscribe|subscriptions?|signup|sign-up|login|signin|account|register|privacy[\w-]*|terms[\w-]*"
    r"|about|about-us|contact|contact-us|help|share|sharer|intent|aclk|clk|click)(/|\.\w+$|$)",
    re.IGNORECASE,
)
_ID_VALUE = re.compile(r"\d|\w-\w+-\w")
_SEARCH_NAMES = frozenset({"q", "s", "query", "search", "keyword", "keywords", "word", "wd", "tag"})
SENTENCE_WORDS = 6  # a text this long is seldom a label
BANNER_AREA = 970 * 250  # the largest of the usual ad slots
SURE = 3  # points of evidence that make a teaser news by itself
LIST_LENGTH = 3  # teasers that are set alike are judged together from this many on


def select_news(teasers: Sequence[Candidate]) -> list[Candidate]:
    """The sure items, and the doubtful ones that the page sets just as it sets news."""
    lists: dict[Hashable, list[Candidate]] = defaultdict(list)
    own_hosts = {address(teaser.url).host for teaser in teasers if not _in_small_frame(teaser)}
    for teaser in teasers:
        is_banner = bool(own_hosts) and address(teaser.url).host not in own_hosts
        if not is_banner and not _in_running_text(teaser) and not _is_paid(teaser):
            lists[_look(teaser)].append(teaser)
    news = {teaser for alike in lists.values() for teaser in _news_among(alike)}
    return [teaser for teaser in teasers if teaser in news]


def _news_among(alike: list[Candidate]) -> list[Candidate]:
    """A list of long headlines is news whatever its URLs are like. Menus and footers must show more."""
    points = [_evidence(teaser) for teaser in alike]
    typical = median_high(points) if len(alike) >= LIST_LENGTH else 0
    if _in_furniture(alike[0]) or _is_topic_strip(alike):
        least = 2.5 if typical > SURE else SURE + 1.5
    else:
        are_long = median_high(teaser.headline.words if teaser.headline else 0 for teaser in alike) >= SENTENCE_WORDS
        least = 1 if typical >= SURE else 2 if typical >= 2 and are_long else SURE
    return [teaser for teaser, evidence in zip(alike, points, strict=True) if evidence >= least]


def _is_topic_strip(alike: list[Candidate]) -> bool:
    """Several short links side by side, each on one line."""
    headlines = [teaser.headline for teaser in alike if teaser.headline and not teaser.picture]
    labels = [each for each in headlines if each.words <= FULL_WORDS + 1 and each.box.height < 2 * each.main.size]
    in_a_row = max(Counter(round(label.box.y) for label in labels).values(), default=0)
    return in_a_row > LIST_LENGTH and 2 * len(labels) > len(alike)


def reads_as_teaser(teaser: Candidate) -> bool:
    """Whether it is a display of its own, wherever it leads, and not a label or a part of a sentence."""
    is_long = teaser.headline is not None and teaser.headline.words > FULL_WORDS
    return (is_long or teaser.picture is not None) and not _in_running_text(teaser)


def _evidence(teaser: Candidate) -> float:
    """Points for each way in which a teaser looks like news."""
    points = _address_evidence(teaser.url)
    if not teaser.headline:
        return points + (1.5 if min(teaser.box.width, teaser.box.height) >= 100 else 0)
    words = teaser.headline.words
    points += 2 if words >= SENTENCE_WORDS else 1.5 if words >= FULL_WORDS else 1 if words >= 3 else 0
    if teaser.headline.element.is_heading:
        points += 1 if words >= SENTENCE_WORDS else 0.5
    return points + (1 if teaser.picture else 0)


def _address_evidence(url: str) -> float:
    found = address(url)
    is_story = names_story(found.path)
    if not is_story and any(name in _SEARCH_NAMES for name, _ in found.query):
        return -SURE
    has_id = any(_ID_VALUE.search(value) for value in (found.fragment, *dict(found.query).values()))
    is_numbered = any(character.isdigit() for character in found.path)
    if _SERVICE_PATH.search(found.path):
        return 0 if is_story and is_numbered else -1.5
    if is_story and not is_numbered and len(re.findall(r"[^\W_]+", found.path)) <= FULL_WORDS:
        return 0.5  # so short a slug may name a section
    return 1.5 if is_story or has_id else 0 if found.path else -1.5


def _look(teaser: Candidate) -> Hashable:
    """What the items of one list have in common."""
    element, headline = teaser.link.element, teaser.headline
    tags = tuple(ancestor.tag for ancestor in islice(element.lineage(), 4))
    return tags, _in_furniture(teaser), (headline.style, headline.main.colour) if headline else teaser.box.rounded()[2:]


def _in_small_frame(teaser: Candidate) -> bool:
    """One that leads to a host which the rest of the page never links to is an ad."""
    frame = teaser.survey.frame
    return bool(teaser.survey.number and frame.clip and frame.clip.area <= BANNER_AREA)


def _in_furniture(teaser: Candidate) -> bool:
    lineage = teaser.link.element.lineage()
    return any(element.tag in _FURNITURE_TAGS or element.role in _FURNITURE_ROLES for element in lineage)


def _in_running_text(teaser: Candidate) -> bool:
    return bool(teaser.headline and not teaser.picture and is_in_sentence(teaser.survey, teaser.link, teaser.headline))


def _is_paid(teaser: Candidate) -> bool:
    """Whether the card's markup or a label in it says that it is an ad or a sign-up box."""
    if _PAID_URL.search(teaser.url):
        return True
    for element in islice(teaser.link.element.lineage(), 6):
        texts = teaser.survey.texts_in(element) if element.texts.stop - element.texts.start <= 12 else None
        if texts is None:
            return False
        if _PAID_HINT.search(element.hints):
            return True
        others = [text for text in texts if text.element.link and text.element.link.key != teaser.link.key]
        if any(count_words(text.text) >= FULL_WORDS for text in others):
            return False
        near = [text for text in texts if text.box.gap(teaser.box) < 40]
        if any(_PAID_LABEL.fullmatch(text.text.strip()) for text in near):
            return True
    return False
