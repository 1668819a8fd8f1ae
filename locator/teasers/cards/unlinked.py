"""The unlinked headline of a card whose link is an empty overlay, a picture or a "Read more"."""

from bisect import bisect_left
from itertools import islice

from locator.teasers.cards.linked import LinkedHeadlines
from locator.teasers.headlines.headline import BOLD, LARGER_TYPE, Headline, best_headline
from locator.teasers.headlines.sentences import is_in_sentence
from locator.teasers.headlines.text_kinds import FULL_WORDS, LONG_WORDS
from locator.teasers.news.addresses import SLUG, destination
from locator.teasers.survey import Element, Link
from locator.urls import address, names_story

CARD_DEPTH = 6  # how many levels above a link its card may start
CARD_TEXTS = 100  # a block with more texts than this is no card
CARD_GAP = 250  # px; things further apart than this are not in one card
PLAIN_WORDS = 18  # a longer text in plain type is a summary


def headline_beside(linked: LinkedHeadlines, link: Link) -> Headline | None:
    """The best unlinked headline in the smallest block round a link, short of the block that holds another story."""
    if not _needs_headline(linked, link):
        return None
    survey = linked.survey
    overlay = link.box if linked.is_overlay(link) and not link.pictures else None
    for block in islice(link.element.lineage(), 1, CARD_DEPTH + 1):
        if block.text_count > CARD_TEXTS:
            return None
        if overlay:
            texts = [text for text in survey.texts_in(block) if not text.element.link]
            headline = best_headline(survey, [text for text in texts if overlay.contains(*text.box.centre)])
            if headline and headline.words >= 2:
                return headline
        if _holds_other_story(linked, block, link):
            return None
        headline = linked.unlinked_headline(block)
        if headline and _stands_out(linked, headline, link):
            return headline
    return None


def _needs_headline(linked: LinkedHeadlines, link: Link) -> bool:
    """Whether the link's own words, if it has any, may be less than its card's headline."""
    own = linked.own[link]
    if not own or linked.is_stock(own):
        return True
    if own.is_full and own.prominence >= linked.survey.body_size:
        return False
    if not link.pictures and not names_story(address(link.url).path):  # a section's label, or an author's name
        return False
    return not is_in_sentence(linked.survey, link, own)


def _stands_out(linked: LinkedHeadlines, headline: Headline, link: Link) -> bool:
    own = linked.own[link]
    has_links_inside = headline.texts[-1].index - headline.texts[0].index >= len(headline.texts)
    is_large = headline.main.size >= LARGER_TYPE * linked.survey.body_size
    is_short_title = is_large and headline.words >= FULL_WORDS - 1
    if has_links_inside or not (headline.is_full or is_short_title) or headline.words > LONG_WORDS:
        return False
    if headline.box.gap(linked.extent(link)) > CARD_GAP or (own and own.prominence >= headline.prominence):
        return False
    if own and _is_kicker_of(headline, own, linked, link):
        return False
    is_plain = headline.main.weight < BOLD and not is_large and not headline.element.is_heading
    return headline.prominence > linked.survey.body_size and not (is_plain and headline.words > PLAIN_WORDS)


def _is_kicker_of(headline: Headline, own: Headline, linked: LinkedHeadlines, link: Link) -> bool:
    """Whether a link's words stand before a headline and name its section, which may have a number as articles do."""
    found = destination(link.url)
    is_label = not link.pictures and not linked.is_stock(own) and not found.is_dated and len(found.slug) < SLUG
    return is_label and own.texts[0].index < headline.texts[0].index


def _holds_other_story(linked: LinkedHeadlines, block: Element, link: Link) -> bool:
    first, end = (bisect_left(linked.stories, at, key=_start) for at in (block.index, block.end))
    return any(linked.stories[at].key != link.key for at in range(first, end))


def _start(link: Link) -> int:
    return link.element.index
