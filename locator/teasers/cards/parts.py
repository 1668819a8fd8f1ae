"""The rest of a teaser's card: its whole box, its kicker and its summary."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate, InOrder
from locator.teasers.headlines.extras import KICKER_WORDS, LABEL_MARKS, SEPARATORS
from locator.teasers.headlines.headline import Headline, phrase_element
from locator.teasers.headlines.lines import joined
from locator.teasers.headlines.text_kinds import FULL_WORDS, count_words, is_badge, is_byline, is_stock_phrase
from locator.teasers.survey import CARD_TAGS, Element, Survey, Text

CARD_TEXTS = 40  # a block with more texts is no card
TEXT_GAP = 120  # px; a text further from the rest of a card is not of it
KICKER_GAP = 32  # px between a kicker and its headline
LOOSE_GAP = 30  # px to a summary that no element binds to its headline
LOOSE_TEXTS = 12  # how many texts such a summary may have
BLANK_SHARE = 2.5  # an unpainted element this many times as large as its content is a column, and no card
_NOT_PROSE_HINTS = vocabulary.BYLINE_HINTS | vocabulary.CREDIT_HINTS


class Card(NamedTuple):
    box: Box
    root: Element  # the largest element that shows this teaser and nothing else
    texts: list[Text]
    kicker: str | None
    summary: str | None


class Cards:
    """Finds the card of any candidate of a frame. A card ends where another news item begins."""

    def __init__(self, survey: Survey, news: Sequence[Candidate]) -> None:
        self._survey = survey
        self._news = InOrder(news)
        self._headline_starts = sorted(each.headline.texts[0].index for each in news if each.headline)

    def card_of(self, candidate: Candidate) -> Card:
        blocks = self._own_blocks(candidate)
        root, headline = blocks[-1], candidate.headline
        texts = self._survey.texts_in(root)
        if headline and root.tag not in CARD_TAGS and not _summary(headline, texts):
            texts += self._loose_summary(candidate, root, texts)
        content = Box.around([candidate.box, *(text.box for text in texts)])
        box = Box.around([content, self._frame(blocks, content)])
        if not headline:
            return Card(box, root, texts, None, None)
        return Card(box, root, texts, headline.kicker or _kicker(candidate, headline, texts), _summary(headline, texts))

    def _own_blocks(self, candidate: Candidate) -> list[Element]:
        """The elements round a teaser that hold nothing but its card, from the inside out."""
        blocks = [candidate.anchor]
        while (parent := blocks[-1].parent) and self._is_card(parent, blocks[-1], candidate):
            blocks.append(parent)
            if parent.tag == "article" and (not candidate.picture or parent.holds(candidate.picture.element)):
                break
        return blocks

    def _is_card(self, block: Element, inner: Element, candidate: Candidate) -> bool:
        """Whether a block adds only parts of the card to the element inside it."""
        is_shared = any(other is not candidate for other in self._news.within(block, most=2))
        if is_shared or block.tag in ("main", "body", "html", "ul", "ol"):
            return False
        if block.text_count > CARD_TEXTS:
            return False
        if block.texts == inner.texts or candidate.link.element.holds(block):
            return True
        before = self._survey.texts_at(slice(block.texts.start, inner.texts.start))
        after = self._survey.texts_at(slice(inner.texts.stop, block.texts.stop))
        if any(_is_section_title(text, candidate) for text in before):
            return False
        shown = Box.around([candidate.box, *(text.box for text in self._survey.texts_in(inner))])
        return any(text.box.gap(shown) <= TEXT_GAP for text in before + after)

    def _loose_summary(self, candidate: Candidate, root: Element, texts: list[Text]) -> list[Text]:
        """The paragraph that follows a headline in a block which it shares with other stories."""
        if not root.parent or not texts:
            return []
        start = texts[-1].index + 1
        later = self._headline_starts[bisect_right(self._headline_starts, texts[-1].index) :][:1]
        following = self._survey.texts_at(slice(start, min(root.parent.texts.stop, start + LOOSE_TEXTS, *later)))
        for phrase in _phrases(following)[:1]:
            is_near = phrase[0].box.gap(candidate.box) <= LOOSE_GAP
            if is_near and not phrase_element(phrase[0]).is_heading and _is_prose(phrase, candidate.link.key):
                return phrase
        return []

    def _frame(self, blocks: list[Element], content: Box) -> Box:
        """The box of the element that a reader takes for the card, or else that of its content."""
        boxes = [(block, box) for block in blocks if (box := self._survey.box_of(block)) and not block.is_inline]
        whole = [(block, box) for block, box in boxes if box.overlap(content) > 0.9 * content.area]
        marked = [box for block, box in whole if block.is_painted or block.tag == "article"]
        snug = [box for _, box in whole if box.area <= BLANK_SHARE * content.area]
        return [*marked, *snug, content][0]


def _is_section_title(text: Text, candidate: Candidate) -> bool:
    """Whether a text above a teaser is set too large to be its kicker."""
    link, headline = text.element.link, candidate.headline
    if link and link.key == candidate.link.key:
        return False
    is_heading = phrase_element(text).is_heading
    if not headline:
        return is_heading
    return text.size > headline.main.size or (is_heading and text.size == headline.main.size)


def _phrases(texts: Sequence[Text]) -> list[list[Text]]:
    return [list(group) for _, group in groupby(texts, key=phrase_element)]


def _kicker(candidate: Candidate, headline: Headline, texts: list[Text]) -> str | None:
    """The few words that stand right before the headline."""
    before = [text for text in texts if text.index < headline.texts[0].index]
    for phrase in reversed(_phrases(before)):
        found = Headline(phrase_element(phrase[0]), phrase)
        if not found.words or found.box.gap(headline.box) > KICKER_GAP or found.is_caption:
            continue
        is_other = is_byline(found.text) or (is_stock_phrase(found.text) and not is_badge(found.text))
        if is_other or (_is_on_picture(found, candidate) and not _is_on_picture(headline, candidate)):
            continue
        links = {text.element.link for text in phrase}
        if found.words <= KICKER_WORDS and len(links) <= 2:
            return found.text.strip(LABEL_MARKS)
    return None


def _is_on_picture(phrase: Headline, candidate: Candidate) -> bool:
    return candidate.picture is not None and candidate.picture.box.contains(*phrase.box.centre)


def _summary(headline: Headline, texts: list[Text]) -> str | None:
    """The first paragraph after the headline, without the ages and counts in it."""
    link = headline.main.element.link
    after = [text for text in texts if text.index > headline.texts[-1].index]
    for phrase in _phrases(after):
        while phrase and (is_stock_phrase(phrase[-1].text) or is_byline(phrase[-1].text)):
            phrase.pop()
        if phrase and _is_prose(phrase, link.key if link else None):
            return joined(phrase).lstrip(SEPARATORS + ":").rstrip(" |·•")
    return None


def _is_prose(phrase: list[Text], key: str | None) -> bool:
    """Whether a phrase is a sentence about the story, and not a byline, a caption or a row of links."""
    own = [text for text in phrase if not text.element.link or text.element.link.key == key]
    if sum(count_words(text.text) for text in own) <= FULL_WORDS or phrase[0].text.startswith(","):
        return False
    is_row = max(count_words(text.text) for text in own) < FULL_WORDS  # such as a name, a section and an age
    found = Headline(phrase_element(phrase[0]), phrase)
    return not (is_row or found.is_caption or found.hints & _NOT_PROSE_HINTS)
