"""Links that are only some words of a sentence."""

import re

from locator.teasers.headlines.choosing import Headline, phrase_element
from locator.teasers.headlines.lines import is_spaced
from locator.teasers.headlines.text_kinds import (
    FULL_WORDS,
    LONG_WORDS,
    count_words,
    is_byline,
    is_stock_phrase,
    starts_in_lower_case,
)
from locator.teasers.survey import Link, Survey, Text

NEARBY_TEXTS = 4  # how many texts before and after a link may be of its sentence
_INSIDE_SENTENCE = (",", "'", "’", "，", "、")
_ENDS_OPEN = re.compile(r"[^\W\d][,'’]? *[\"“‘«]?$")  # with a word, and not with a stop, a bracket or a dash
_STARTS_OPEN = re.compile(r"[\"”’»]?,? *[^\W\d]")
_SECOND_SENTENCE = re.compile(r"\w{3}[.!?][\"”’»]? +\w|[。！？].")


def is_in_sentence(survey: Survey, link: Link, headline: Headline) -> bool:
    """Whether a link's text stands in running text: unlinked words in the same type share its lines."""
    block, box = headline.main.element.block, headline.box
    if headline.element.is_heading or link.element.holds(block) or not block.holds(link.element):
        return False
    if _opens_item(survey, link, headline):
        return False
    own = link.element.texts
    nearby = slice(max(block.texts.start, own.start - NEARBY_TEXTS), min(block.texts.stop, own.stop + NEARBY_TEXTS))
    prose = [
        text
        for text in survey.texts_at(nearby)
        if not text.element.link and text.element.block is block and (text.size, text.weight) == headline.style
    ]
    beside = [text for text in prose if text.box.y < box.bottom - 4 and text.box.bottom > box.y + 4]
    return sum(count_words(text.text) for text in beside if text not in headline.texts) >= FULL_WORDS


def _opens_item(survey: Survey, link: Link, headline: Headline) -> bool:
    """Whether a headline starts a paragraph or a line of a list, and a summary or a source follows it."""
    block, own = headline.main.element.block, link.element.texts
    before = survey.texts_at(slice(max(block.texts.start, own.start - 1), own.start))
    after = survey.texts_at(slice(own.stop, min(block.texts.stop, own.stop + 1)))
    breaks_line = survey.elements[link.element.index - 1].tag in ("br", "hr")
    is_first = breaks_line or not any(count_words(text.text) for text in before)
    goes_on = any(starts_in_lower_case(text.text) or text.text.startswith(_INSIDE_SENTENCE) for text in after)
    return is_first and not goes_on and headline.words >= FULL_WORDS - 1


def whole_sentence(survey: Survey, link: Link, linked: Headline) -> Headline:
    """The headline with its unlinked words, where a heading or block is one sentence of which a part is linked."""
    element = linked.element
    if link.element.holds(element) or element.texts.stop - element.texts.start > 2 * NEARBY_TEXTS:
        return linked
    texts = [text for text in survey.texts_in(element) if phrase_element(text) is element]
    if len(texts) == len(linked.texts) or not set(linked.texts) <= set(texts):
        return linked
    if any(text.element.link and text.element.link.key != link.key for text in texts):
        return linked
    first, last = texts.index(linked.texts[0]), texts.index(linked.texts[-1])
    while first > 0 and _runs_on(texts[first - 1], texts[first], texts[first - 1], linked):
        first -= 1
    while last + 1 < len(texts) and _runs_on(texts[last], texts[last + 1], texts[last + 1], linked):
        last += 1
    whole = Headline(element, texts[first : last + 1], linked.kicker)
    if whole.words > LONG_WORDS or _SECOND_SENTENCE.search(whole.text):
        return linked
    return whole


def _runs_on(before: Text, after: Text, added: Text, linked: Headline) -> bool:
    """Whether one sentence goes on from `before` to `after`. `added` is the one of them that is not linked."""
    if added.size != linked.main.size or before.element.block is not after.element.block:
        return False
    if not _ENDS_OPEN.search(before.text) or not _STARTS_OPEN.match(after.text.lstrip()):
        return False
    if is_byline(added.text) or is_byline(f"{before.text} {after.text}") or is_stock_phrase(added.text):
        return False
    if after.text.lstrip(' ,"“‘«')[:1].islower():
        return True
    is_plain = added.element is added.element.block and added.weight == linked.main.weight
    if linked.element.is_heading or not is_spaced(before, after):
        return is_plain
    return is_plain and added is before and count_words(added.text) >= 3 and not after.text.startswith(" ")
