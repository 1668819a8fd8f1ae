"""From links to teasers: one headline for each card, however many links the card has."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from locator.model.geometry import Box
from locator.teasers.candidate import Candidate
from locator.teasers.headlines import FULL_WORDS, LONG_WORDS, Headline, best_headline, is_in_sentence
from locator.teasers.pictures import attach_pictures, is_photo
from locator.teasers.survey import Element, Link, Survey, Text
from locator.urls import address, names_story

CARD_DEPTH = 6  # how many levels above a link its card may start
CARD_TEXTS = 100  # a block with more texts than this is no card
CARD_GAP = 250  # px; links further apart than this are not in one card
CAPTION_GAP = 80  # px
STOCK_REPEATS = 3  # a text that links to this many articles is a stock phrase, such as "Read more"


def find_teasers(survey: Survey) -> list[Candidate]:
    """A teaser for everything that is linked and seen, news or not."""
    return attach_pictures(survey, _without_captions(_one_per_headline(_Cards(survey).teasers())))


def _one_per_headline(teasers: Iterable[Candidate]) -> list[Candidate]:
    """Where several links of a card claim its unlinked headline, the story's gets it, and not a share button."""

    def strength(teaser: Candidate) -> tuple[bool, float]:
        return names_story(address(teaser.url).path), teaser.link.box.area if teaser.link.box else 0

    owners: dict[Text, Candidate] = {}
    for teaser in teasers:
        assert teaser.headline
        main = teaser.headline.main
        owners[main] = max(owners.get(main, teaser), teaser, key=strength)
    return list(owners.values())


def _without_captions(teasers: list[Candidate]) -> list[Candidate]:
    """Drop a linked caption or summary that other stories part from its headline in the markup, but not on the page."""
    by_address = defaultdict(list)
    for teaser in teasers:
        by_address[address(teaser.url)].append(teaser)

    def is_caption(teaser: Candidate, of: Candidate) -> bool:
        assert teaser.headline and of.headline
        extent = Box.around([teaser.box, *(picture.box for picture in teaser.link.pictures)])
        is_lesser = teaser.headline.prominence < 0.6 * of.headline.prominence and teaser.text != of.text
        return is_lesser and not of.link.pictures and bool(teaser.link.pictures) and extent.gap(of.box) < CAPTION_GAP

    return [each for each in teasers if not any(is_caption(each, of) for of in by_address[address(each.url)])]


class _Cards:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.own = {link: self._own_headline(link) for link in survey.links}
        self.links = [link for link in survey.links if link.box or link.pictures or self.own[link]]
        phrases = {(link.key, headline.text) for link, headline in self.own.items() if headline}
        self.repeats = Counter(text for _, text in phrases)
        self.stories = [link for link in self.links if self._is_story(link)]
        self.story_starts = [link.element.index for link in self.stories]

    def teasers(self) -> Iterator[Candidate]:
        minor: list[Candidate] = []
        shown = set()
        for card in self._cards():
            found = list(self._teasers_of(card))
            yield from found
            if found:
                shown.add(card[0].key)
            elif not any(map(is_photo, (picture for link in card for picture in link.pictures))):
                minor += self._most_prominent([Candidate(self.survey, link, self.own[link]) for link in card])
        # A short text is an article's teaser only where it has no better one, or where it is set as a title.
        titles = {teaser.headline.style for teaser in minor if teaser.headline and teaser.headline.element.is_heading}
        for teaser in minor:
            if teaser.link.key not in shown or (teaser.headline and teaser.headline.style in titles):
                yield teaser

    def _own_headline(self, link: Link) -> Headline | None:
        headline = best_headline([text for text in self.survey.texts_in(link.element) if text.element.link is link])
        # The edge of a clipped slide shows less than a letter.
        return None if headline and headline.is_full and headline.box.width < 0.7 * headline.main.size else headline

    def _is_full(self, headline: Headline | None) -> bool:
        if not headline or not headline.is_full:
            return False
        return self.repeats[headline.text] < STOCK_REPEATS or headline.element.is_heading

    def _is_story(self, link: Link) -> bool:
        """Whether a link starts a card of its own, as a byline, a section label or a share button does not."""
        if self._is_full(self.own[link]) or any(map(is_photo, link.pictures)):
            return True
        return not self.own[link] and _is_overlay(link) and names_story(address(link.url).path)

    def _cards(self) -> Iterator[list[Link]]:
        """Links to one article that stand together, with no other story between them."""
        stories = set(self.stories)
        open_cards: dict[str, list[Link]] = {}
        for link in self.links:
            card = open_cards.pop(link.key, [])
            if card and self._extent(card[-1]).gap(self._extent(link)) > CARD_GAP:
                yield card
                card = []
            if link in stories:
                yield from open_cards.values()
                open_cards.clear()
            open_cards[link.key] = [*card, link]
        yield from open_cards.values()

    def _extent(self, link: Link) -> Box:
        headline = self.own[link]
        boxes = [link.box, headline.box if headline else None, *(picture.box for picture in link.pictures)]
        return Box.around(box for box in boxes if box)

    def _teasers_of(self, card: list[Link]) -> Iterator[Candidate]:
        linked = [Candidate(self.survey, link, own) for link in card if (own := self.own[link]) and self._is_title(own)]
        full = [teaser for teaser in linked if self._is_full(teaser.headline)]
        beside = [
            Candidate(self.survey, link, self._headline_beside(link)) for link in card if link.pictures or not full
        ]
        if full:  # the words in a picture's link may be only its caption
            beside = [teaser for teaser in beside if teaser.headline and teaser.headline.words >= FULL_WORDS]
        if any(teaser.headline for teaser in beside) or any(map(self._is_story, card)):
            for best in self._most_prominent(linked + beside):
                yield best
                yield from (
                    teaser for teaser in full if teaser.link is not best.link and _is_second_teaser(teaser, best)
                )

    def _is_title(self, headline: Headline) -> bool:
        return self._is_full(headline) or (headline.words >= 1 and self.repeats[headline.text] < STOCK_REPEATS)

    @staticmethod
    def _most_prominent(teasers: list[Candidate]) -> list[Candidate]:
        scored = [(teaser.headline.prominence, teaser) for teaser in teasers if teaser.headline]
        return [max(scored, key=lambda pair: pair[0])[1]] if scored else []

    def _headline_beside(self, link: Link) -> Headline | None:
        """The unlinked headline of a card whose link is an empty overlay, a picture or a "Read more"."""
        own = self.own[link]
        is_stock = own is not None and self.repeats[own.text] >= STOCK_REPEATS
        if own and own.is_full and own.prominence >= self.survey.body_size and not is_stock:
            return None
        if own and not is_stock and not link.pictures and not names_story(address(link.url).path):
            return None
        if own and is_in_sentence(self.survey, link, own) and not is_stock:
            return None
        overlay = link.box if not own and not link.pictures and _is_overlay(link) else None
        for ancestor in islice(link.element.lineage(), 1, CARD_DEPTH + 1):
            if ancestor.texts.stop - ancestor.texts.start > CARD_TEXTS:
                return None
            texts = [text for text in self.survey.texts_in(ancestor) if not text.element.link]
            if overlay and (covered := [text for text in texts if overlay.contains(*text.box.centre)]):
                headline = best_headline(covered)
                if headline and headline.words >= 2:
                    return headline
            if self._holds_other_story(ancestor, link):
                return None
            headline = best_headline(texts)
            if headline and self._stands_out(headline, link):
                return headline
        return None

    def _stands_out(self, headline: Headline, link: Link) -> bool:
        own = self.own[link]
        is_title = headline.is_full and (headline.element.is_heading or headline.prominence > self.survey.body_size)
        if headline.texts[-1].index - headline.texts[0].index >= len(headline.texts):
            return False  # a paragraph with links in it
        is_near = headline.box.gap(self._extent(link)) <= CARD_GAP
        return (
            is_title and is_near and headline.words <= LONG_WORDS and (not own or headline.prominence > own.prominence)
        )

    def _holds_other_story(self, element: Element, link: Link) -> bool:
        first, end = bisect_left(self.story_starts, element.index), bisect_left(self.story_starts, element.end)
        return any(self.stories[at].key != link.key for at in range(first, end))


def _is_overlay(link: Link) -> bool:
    return link.box is not None and link.box.width >= 80 and link.box.height >= 20


def _is_second_teaser(teaser: Candidate, best: Candidate) -> bool:
    """Whether another linked text beside a headline is a teaser too, and not its summary or its kicker."""
    assert teaser.headline and best.headline
    if teaser.headline.element is best.headline.element or teaser.headline.box.overlap(best.headline.box):
        return False
    if all(any(map(is_photo, each.link.pictures)) for each in (teaser, best)):
        return True
    is_repeat = teaser.text[:30] == best.text[:30] and len(teaser.text) <= len(best.text)
    is_twin = is_repeat or teaser.headline.style == best.headline.style
    return is_twin or (address(teaser.url) != address(best.url) and teaser.headline.words <= LONG_WORDS)
