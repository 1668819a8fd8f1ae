"""Whether a news item is an article, a live blog, a video, a piece of audio or a gallery."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

from locator.model.teaser import Kind
from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate
from locator.teasers.cards.parts import Card
from locator.teasers.headlines.text_kinds import bare
from locator.teasers.news.addresses import destination

ICON_SIDE = 100  # px; a larger element is a player or a wrapper, whatever its class says
CARD_ELEMENTS = 150  # so many of a card's elements are searched for an icon
_KIND_BY_WORD = {word: kind for kind, words in vocabulary.KINDS.items() for word in words}
_DURATION = re.compile(r"\d\d?:\d\d")


def kind_of(candidate: Candidate, card: Card) -> Kind:
    """The kind that a badge, the address, an icon or a running time on the picture tells, in that order."""
    told = [
        *_named(_badges(candidate, card)),
        *kinds_in_address(candidate.url),
        *_icons(candidate, card),
    ]
    if told:
        return cast(Kind, told[0])
    picture = candidate.picture_box
    on_picture = [text for text in card.texts if picture and picture.contains(*text.box.centre)]
    return "video" if any(_DURATION.fullmatch(bare(text.text)) for text in on_picture) else "article"


def kinds_in_address(url: str) -> list[Kind]:
    """The kinds that the parts of a URL's path and its subdomain name.

    >>> kinds_in_address("https://post.example/video/ferry-returns")
    ['video']
    """
    found = destination(url)
    return cast(list[Kind], _named([*found.parts, found.host.partition(".")[0]]))


def _named(words: Iterable[str]) -> list[str]:
    return [_KIND_BY_WORD[word] for word in words if word in _KIND_BY_WORD]


def _badges(candidate: Candidate, card: Card) -> Iterator[str]:
    """The card's own words outside its headline, and a prefix such as "Video:" in it."""
    headline = candidate.headline.texts if candidate.headline else ()
    for text in card.texts:
        link = text.element.link
        leads_elsewhere = link is not None and link.key != candidate.link.key
        if text not in headline and not leads_elsewhere and not text.text.strip().islower():
            yield bare(text.text)
    if card.kicker:
        yield bare(card.kicker)
    prefix, colon, _ = candidate.text.replace("：", ":").partition(":")
    if colon:
        yield bare(prefix)


def _icons(candidate: Candidate, card: Card) -> Iterator[str]:
    root, survey = card.root, candidate.survey
    for element in survey.elements[root.index : min(root.end, root.index + CARD_ELEMENTS)]:
        names = element.hint_words & vocabulary.ICON_KINDS.keys()
        if not names or (element.link and element.link.key != candidate.link.key):
            continue
        box = survey.box_of(element)
        if box and max(box.width, box.height) <= ICON_SIDE:
            yield vocabulary.ICON_KINDS[min(names)]
