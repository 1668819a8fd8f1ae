"""Links that are only some words of a sentence."""

import re

from locator.teasers.headlines.headline import Headline, phrase_element
from locator.teasers.headlines.text_kinds import FULL_WORDS, LONG_WORDS, count_words, is_byline
from locator.teasers.survey import Element, Link, Survey, Text

NEARBY_TEXTS = 4  # how many texts before and after a link may be of its sentence
_ENDS_OPEN = re.compile(r"[^\W\d][,'’]? *[\"“‘«]?$")  # with a word, and not with a stop, a bracket or a dash
_SECOND_SENTENCE = re.compile(r"\w{3}[.!?][\"”’»]? +\w|[。！？].")


def is_in_sentence(survey: Survey, link: Link, headline: Headline) -> bool:
    """Whether a link's text stands in running text: unlinked words in the same type share its lines."""
    block, box = headline.main.element.block, headline.box
    if headline.element.is_heading or link.element.holds(block) or not block.holds(link.element):
        return False
    own = link.element.texts
    before = survey.texts_at(slice(max(block.texts.start, own.start - 1), own.start))
    starts_line = survey.elements[link.element.index - 1].tag == "br" or not any(count_words(t.text) for t in before)
    if starts_line and headline.words >= FULL_WORDS:  # its summary or its source follows
        return False
    nearby = slice(max(block.texts.start, own.start - NEARBY_TEXTS), min(block.texts.stop, own.stop + NEARBY_TEXTS))
    prose = [
        text
        for text in survey.texts_at(nearby)
        if not text.element.link and text.element.block is block and (text.size, text.weight) == headline.style
    ]
    beside = [text for text in prose if text.box.y < box.bottom - 4 and text.box.bottom > box.y + 4]
    return sum(count_words(text.text) for text in beside if text not in headline.texts) >= FULL_WORDS


def whole_sentence(survey: Survey, link: Link, linked: Headline) -> Headline:
    """The headline with its unlinked words, where a heading or block is one sentence of which a part is linked."""
    element = linked.element
    if link.element.holds(element) or element.text_count > 2 * NEARBY_TEXTS:
        return linked
    texts = [text for text in survey.texts_in(element) if phrase_element(text) is element]
    if any(text.element.link and text.element.link.key != link.key for text in texts):
        return linked
    first, last = texts.index(linked.texts[0]), texts.index(linked.texts[-1])
    while first > 0 and not texts[first - 1].element.link and _runs_on(texts[first - 1], texts[first], element):
        first -= 1
    while (
        last + 1 < len(texts) and not texts[last + 1].element.link and _runs_on(texts[last], texts[last + 1], element)
    ):
        last += 1
    whole = Headline(element, texts[first : last + 1], linked.kicker)
    return linked if whole.words > LONG_WORDS or _SECOND_SENTENCE.search(whole.text) else whole


def _runs_on(before: Text, after: Text, element: Element) -> bool:
    """Whether one sentence goes on from one text to the next. In a heading, any word may have a capital."""
    if before.size != after.size or is_byline(after.text) or not _ENDS_OPEN.search(before.text):
        return False
    start = after.text.lstrip(' ,"“‘«')[:1]
    is_plain = element in (before.element, after.element) and before.style[:2] == after.style[:2]
    return start.islower() or (start.isalpha() and element.is_heading and is_plain)
