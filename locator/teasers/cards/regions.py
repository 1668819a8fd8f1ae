"""The titled block that a teaser stands in, such as a most-read list. Where that is in doubt, there is none."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate, InOrder
from locator.teasers.cards.parts import Card
from locator.teasers.headlines.headline import BOLD, Headline, phrase_element
from locator.teasers.headlines.text_kinds import bare
from locator.teasers.survey import Element, Survey, Text

TITLE_WORDS = 6  # a longer heading is a headline or a slogan
TITLE_GAP = 110  # px from a title to the first card of its block
SIDE_GAP = 260  # px from a title in the margin to the cards beside it
PAGE_SHARE, MANY_CARDS = 0.8, 12  # a title over so much of the news is the page's
LARGE_TYPE = 1.3  # times the body's size; a text this large is a title with no other sign


def name_regions(survey: Survey, cards: dict[Candidate, Card]) -> dict[Candidate, str]:
    """The title of each teaser's innermost titled block. Teasers outside any are left out.

    `cards` has the card of each news item in one frame.
    """
    news = InOrder(cards)
    in_cards = {text for card in cards.values() for text in card.texts}
    titles = list(_titles(survey, in_cards, {each.link.key for each in cards}))
    names: dict[Candidate, str] = {}
    for at, title in enumerate(titles):
        head = news.head_round(title.element)
        if not head.parent or not _is_sole_title(title, survey.texts_in(head)):
            continue
        rivals = (other for other in titles[at + 1 :] if other.main.size >= title.main.size)
        end = next((other.element.index for other in rivals if not head.holds(other.element)), head.parent.end)
        members = news.between(head.end, _end_of_region(survey, head, min(end, head.parent.end), news))
        head_box = survey.box_of(head) or title.box
        headed = _headed_by(title.box, head_box, [cards[each].box for each in members], survey.right_to_left)
        if len(headed) >= PAGE_SHARE * len(cards) >= MANY_CARDS:  # such as "Welcome to the Post"
            continue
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
        if 0 < title.words <= TITLE_WORDS and not is_masthead and bare(title.text) not in vocabulary.AD_LABELS:
            yield title


def _is_set_as_title(text: Text, element: Element, survey: Survey) -> bool:
    if element.is_heading or text.size >= LARGE_TYPE * survey.body_size:
        return True
    return bool(element.hint_words & vocabulary.REGION_HINTS) and (text.size > survey.body_size or text.weight >= BOLD)


def _is_sole_title(title: Headline, in_head: Sequence[Text]) -> bool:
    """Whether nothing beside it is larger, or a title like it. Of a row of tabs, the open one is not known."""
    others = [text for text in in_head if phrase_element(text) is not title.element]
    is_tab = any(phrase_element(text).tag == title.element.tag and text.size == title.main.size for text in others)
    return not is_tab and all(text.size <= title.main.size for text in others)


def _end_of_region(survey: Survey, head: Element, end: int, news: InOrder) -> int:
    """The position in the document at which a title's reach ends: at `end`, or at a break before it."""
    siblings = _siblings_after(survey, head, end)
    if not news.opens_block(head):  # a title in the flow of a column heads the next block, and those like it
        filled = [each for each in siblings if news.within(each, most=1)]
        unlike = (b.index for a, b in pairwise(filled) if (a.tag, a.hints) != (b.tag, b.hints))
        end = next(unlike, end)
    rules = [each.index for each in siblings if each.tag == "hr" and news.between(head.end, each.index, most=1)]
    return min([end, *rules[:1]])


def _headed_by(title: Box, head: Box, cards: Sequence[Box], right_to_left: bool) -> set[Box]:
    """The cards that stand under a title's element, or beside a title in the margin where lines start."""
    below = [card for card in cards if card.x < head.right and card.right > head.x]
    is_at_far_end = title.right < head.x + head.width / 3 if right_to_left else title.x > head.right - head.width / 3
    if is_at_far_end:  # where "See all" stands
        return set()
    if below and -title.height <= min(card.y for card in below) - title.bottom <= TITLE_GAP:
        return set(below if len(below) < len(cards) / 2 else cards)  # it may head one column only
    if not cards:
        return set()
    whole = Box.around(cards)
    margin = title.x - whole.right if right_to_left else whole.x - title.right
    return set(cards) if 0 <= margin <= SIDE_GAP else set()


def _siblings_after(survey: Survey, element: Element, end: int) -> list[Element]:
    siblings = []
    while element.end < end:
        element = survey.elements[element.end]
        siblings.append(element)
    return siblings
