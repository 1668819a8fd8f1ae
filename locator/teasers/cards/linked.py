"""What each link says by itself: its headline, and whether that makes it a story."""

from collections import Counter

from locator.model.geometry import Box
from locator.teasers.cards.photos import is_photo
from locator.teasers.headlines.headline import Headline, best_headline
from locator.teasers.headlines.lines import starts_new_line
from locator.teasers.headlines.sentences import whole_sentence
from locator.teasers.headlines.text_kinds import STOCK_REPEATS, is_stock_phrase
from locator.teasers.survey import Element, Link, Survey
from locator.urls import address, names_story

SLIVER_WIDTH = 0.7  # em; a headline that is narrower is the edge of a clipped slide
OVERLAY_SIZE = (80, 20)  # px; a smaller empty link is an icon, and does not lie over a card


class LinkedHeadlines:
    """The headline inside each link of a frame."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.own = {link: self._headline_in(link) for link in survey.links}
        self._join_split_headlines()
        self.links = [link for link in survey.links if link.box or link.pictures or self.own[link]]
        phrases = {(link.key, headline.text) for link, headline in self.own.items() if headline}
        self._repeats = Counter(text for _, text in phrases)
        self._unlinked: dict[Element, Headline | None] = {}
        self.stories = [link for link in self.links if self.is_story(link)]

    def is_stock(self, headline: Headline) -> bool:
        """Whether a text tells nothing of its own story, as "Read more" and "12 comments" don't."""
        return self._repeats[headline.text] >= STOCK_REPEATS or is_stock_phrase(headline.text)

    def is_full(self, headline: Headline | None) -> bool:
        """Whether it is a story's headline, with no more evidence."""
        if not headline or not headline.is_full:
            return False
        return headline.element.is_heading or not self.is_stock(headline)

    def is_story(self, link: Link) -> bool:
        """Whether a link starts a card of its own, as a byline, a section label or a share button does not."""
        if self.is_full(self.own[link]) or any(map(is_photo, link.pictures)):
            return True
        return self.is_overlay(link) and names_story(address(link.url).path)

    def is_overlay(self, link: Link) -> bool:
        """Whether it has no words, and is large enough to lie over a card."""
        if self.own[link] or not link.box:
            return False
        return link.box.width >= OVERLAY_SIZE[0] and link.box.height >= OVERLAY_SIZE[1]

    def unlinked_headline(self, block: Element) -> Headline | None:
        """The best of a block's texts that stand in no link."""
        if block not in self._unlinked:  # each of the block's links asks
            texts = [text for text in self.survey.texts_in(block) if not text.element.link]
            self._unlinked[block] = best_headline(self.survey, texts)
        return self._unlinked[block]

    def extent(self, link: Link) -> Box:
        """The box round all that a link shows."""
        headline = self.own[link]
        boxes = [link.box, headline.box if headline else None, *(picture.box for picture in link.pictures)]
        return Box.around(box for box in boxes if box)

    def _headline_in(self, link: Link) -> Headline | None:
        texts = [text for text in self.survey.texts_in(link.element) if text.element.link is link]
        headline = best_headline(self.survey, texts)
        if not headline:
            return None
        is_sliver = headline.is_full and headline.box.width < SLIVER_WIDTH * headline.main.size
        return None if is_sliver else whole_sentence(self.survey, link, headline)

    def _join_split_headlines(self) -> None:
        """Give a headline that is linked line by line to its first link, and nothing to the others."""
        first: Link | None = None
        for link, headline in self.own.items():
            if not headline or is_stock_phrase(headline.text):
                continue
            start = first and self.own[first]
            if first and start and first.url == link.url and _is_next_line(start, headline):
                self.own[first] = Headline(start.element, [*start.texts, *headline.texts], start.kicker)
                self.own[link] = None
                link.box = None
            else:
                first = link


def _is_next_line(start: Headline, rest: Headline) -> bool:
    last, following = start.texts[-1], rest.texts[0]
    is_set_alike = last.element.block is following.element.block and last.style == following.style
    return is_set_alike and starts_new_line(last, following) and rest.text != start.text
