"""The titled block that a teaser stands in, such as a most-read list. Where that is in doubt, there is none."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate
from locator.teasers.headlines import BOLD, Headline, phrase_element
from locator.teasers.parts import Card
from locator.teasers.survey import Element, Survey, Text
from locator.teasers.wording import bare, is_note

TITLE_WORDS = 6  # a longer heading is a headline or a slogan
TITLE_GAP = 110  # px from a title to the first card of its block
SIDE_GAP = 260  # px from a title in the margin to the cards beside it
LARGE_TYPE = 1.3  # times the body's size; a text this large is a title with no other sign


def name_regions(survey: Survey, cards: dict[Candidate, Card]) -> dict[Candidate, str]:
    """The title of each teaser's innermost titled block. Teasers outside any are left out.

    `cards` has the card of each news item in one frame.
    """
    news = sorted(cards, key=_start)
    in_cards = {text for card in cards.values() for text in card.texts}
    titles = list(_titles(survey, in_cards, {each.link.key for each in news}))
    names: dict[Candidate, str] = {}
    for at, title in enumerate(titles):
        head = _head_of(title.element, news)
        members = _within(news, head.end, _end_of_region(survey, title, head, titles[at + 1 :], news))
        head_box = survey.box_of(head) or title.box
        headed = _headed_by(title.box, head_box, [cards[each].box for each in members], survey.right_to_left)
        name = title.text.strip(" ›»>→:")
        names |= {each: name for each in members if cards[each].box in headed}
    return names


def _titles(survey: Survey, in_cards: Container[Text], stories: Container[str]) -> Iterator[Headline]:
    """Short phrases that are set as titles and are no part of a teaser, in document order."""
    for element, group in groupby(survey.texts, key=phrase_element):
        first, *others = group
        link = first.element.link
        if first in in_cards or (link and link.key in stories) or not _is_set_as_title(first, element, survey):
            continue
        title = Headline(element, [first, *(text for text in others if text.size == first.size)])
        is_masthead = any(each.tag in ("h1", "nav") for each in element.lineage())
        is_other = is_note(title.text) or bare(title.text) in vocabulary.AD_LABELS | vocabulary.READ_ON
        if 0 < title.words <= TITLE_WORDS and not is_masthead and not is_other:
            yield title


def _is_set_as_title(text: Text, element: Element, survey: Survey) -> bool:
    if element.is_heading or text.size >= LARGE_TYPE * survey.body_size:
        return True
    return bool(element.hint_words & vocabulary.REGION_HINTS) and (text.size > survey.body_size or text.weight >= BOLD)


def _head_of(title: Element, news: Sequence[Candidate]) -> Element:
    """The largest element round a title that holds no teaser."""
    head = title
    while head.parent and not _within(news, head.parent.index, head.parent.end):
        head = head.parent
    return head


def _end_of_region(
    survey: Survey, title: Headline, head: Element, later: Sequence[Headline], news: Sequence[Candidate]
) -> int:
    """The position in the document at which a title's reach ends."""
    block = head.parent
    if not block:
        return head.end
    in_head = survey.texts_in(head)
    if any(text.size > title.main.size for text in in_head) or _is_a_tab(title, in_head):
        return head.end
    siblings = _following_siblings(survey, head)
    end = block.end
    opens_block = block.tag not in ("body", "main") and not _within(news, block.index, head.index)
    if not opens_block:  # a title in the flow of a column heads the next block, and those like it
        filled = [each for each in siblings if _within(news, each.index, each.end)]
        unlike = (b for a, b in pairwise(filled) if (a.tag, a.hints) != (b.tag, b.hints))
        end = next((each.index for each in unlike), end)
    rules = [each.index for each in siblings if each.tag == "hr" and _within(news, head.end, each.index)]
    parts_items = len(rules) > 1 and all(len(_within(news, a, b)) <= 1 for a, b in pairwise([head.end, *rules]))
    if rules and not parts_items:
        end = min(end, rules[0])
    for other in later:
        if other.element.index >= end:
            break
        if other.element.index >= head.end and other.main.size >= title.main.size:
            return other.element.index
    return end


def _is_a_tab(title: Headline, in_head: Sequence[Text]) -> bool:
    """Whether other titles stand beside it. Which of them is open is not known."""
    others = [text for text in in_head if text not in title.texts and phrase_element(text) is not title.element]
    return any(phrase_element(text).tag == title.element.tag and text.size == title.main.size for text in others)


def _headed_by(title: Box, head: Box, cards: Sequence[Box], right_to_left: bool) -> set[Box]:
    """The cards that stand under a title's element, or beside a title in the margin where lines start."""
    below = [card for card in cards if card.bottom > title.bottom and card.x < head.right and card.right > head.x]
    is_at_far_end = title.right < head.x + head.width / 3 if right_to_left else title.x > head.right - head.width / 3
    if is_at_far_end:  # where "See all" stands
        return set()
    if below and -title.height <= min(card.y for card in below) - title.bottom <= TITLE_GAP:
        top = min(card.y for card in below)
        starts_higher = any(card.y < min(top, title.y) - title.height for card in cards)
        return set(below if starts_higher or len(below) < len(cards) / 2 else cards)
    if not cards:
        return set()
    whole = Box.around(cards)
    margin = title.x - whole.right if right_to_left else whole.x - title.right
    return set(cards) if 0 <= margin <= SIDE_GAP and abs(whole.y - title.y) <= TITLE_GAP else set()


def _following_siblings(survey: Survey, element: Element) -> list[Element]:
    siblings = []
    while element.parent and element.end < element.parent.end:
        element = survey.elements[element.end]
        siblings.append(element)
    return siblings


def _within(news: Sequence[Candidate], start: int, end: int) -> Sequence[Candidate]:
    return news[bisect_left(news, start, key=_start) : bisect_left(news, end, key=_start)]


def _start(candidate: Candidate) -> int:
    return candidate.anchor.index
