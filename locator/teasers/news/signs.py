"""The signs of news that a candidate shows by itself: in its words, its look and its address.

Each is a number from 0 to 1, and `news` weighs them. `peers` adds those that come of comparing candidates.
"""

from itertools import islice

from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate
from locator.teasers.headlines.sentences import is_in_sentence
from locator.teasers.headlines.text_kinds import (
    FULL_WORDS,
    SENTENCE_WORDS,
    bare,
    count_words,
)
from locator.teasers.news.addresses import LONG_SLUG, SLUG, destination
from locator.teasers.news.paid import has_paid_markup
from locator.urls import is_advert

Signs = dict[str, float]

AD_SIZES = {(728, 90), (970, 90), (970, 250), (468, 60), (300, 250), (336, 280), (300, 600), (160, 600), (320, 50)}
OFFER_LEVELS, OFFER_TEXTS = 3, 6  # how far above its link the card of a product starts, and how many texts it has
LABEL_WORDS = 3  # a shorter text is seldom a headline
NEAR_LEVELS = 6  # how many levels above a link a tag or a class name may speak of it


def own_signs(candidate: Candidate) -> Signs:
    """A candidate's signs, by name. One that is missing is 0."""
    return {"always": 1} | _of_words(candidate) | _of_look(candidate) | _of_address(candidate)


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high` on, and a straight line between.

    >>> ramp(2, 3, 5), ramp(4, 3, 5), ramp(9, 3, 5)
    (0.0, 0.5, 1.0)
    """
    return min(1.0, max(0.0, (value - low) / (high - low)))


def is_in_running_text(candidate: Candidate) -> bool:
    """Whether its words are only some of a paragraph's."""
    headline = candidate.headline
    return bool(headline and not candidate.picture and is_in_sentence(candidate.survey, candidate.link, headline))


def is_partly_linked_paragraph(candidate: Candidate) -> bool:
    """Whether it is a plain sentence with a link in it, as opposed to a heading or an item of a list."""
    headline = candidate.headline
    if not headline or candidate.picture or headline.element.is_heading or headline.element.tag == "li":
        return False
    return {text.element.link for text in headline.texts} >= {None, candidate.link}


def _of_words(candidate: Candidate) -> Signs:
    text, words = candidate.text, count_words(candidate.text)
    if not candidate.headline:
        return {"picture alone": 1, "picture described in a sentence": ramp(words, 2, 6)}
    is_bracketed = text.startswith(("[", "【")) and text.endswith(("]", "】")) and words < FULL_WORDS
    return {
        "up to 3 words": ramp(words, 0, 3),
        "3 to 5 words": ramp(words, 3, 5),
        "5 to 9 words": ramp(words, 5, 9),
        "call to action": _calls_to_action(candidate),
        "marked as a label": is_bracketed or text.startswith(("@", "©")) or text.endswith((":", "：")),
    }


def _calls_to_action(candidate: Candidate) -> bool:
    """A report can start like a call: "Sign up or lose out, pensioners told". But it has nothing to offer."""
    text = candidate.text.lower()
    if not vocabulary.CALL_TO_ACTION.search(text):
        return False
    found = destination(candidate.url)
    may_be_report = count_words(text) >= SENTENCE_WORDS and found.story_likeness == 1
    offers = vocabulary.OFFER.search(text) or vocabulary.WARES.search(f"{text} {found.place.lower()}")
    return bool(offers) or not may_be_report


def _of_look(candidate: Candidate) -> Signs:
    headline, picture = candidate.headline, candidate.picture
    near = list(islice(candidate.link.element.lineage(), NEAR_LEVELS))
    is_named_menu = any(each.hint_words & vocabulary.FURNITURE_HINTS for each in near)
    found = destination(candidate.url)
    # Menus also hold strips of the day's articles.
    is_wordy = count_words(candidate.text) > FULL_WORDS
    is_article = found.is_dated or (found.has_long_id and is_wordy) or len(found.slug) >= 2 * LONG_SLUG
    signs: Signs = {
        "in a menu or footer": candidate.link.element.in_furniture and not is_article,
        "class of a menu or footer": is_named_menu and not is_article,
        "paid by its markup": has_paid_markup(candidate),
        "beside a price": _is_beside_price(candidate),
        "picture of an ad's size": picture is not None and tuple(map(round, picture.whole)) in AD_SIZES,
    }
    if not headline:
        return signs | {"large picture alone": ramp(candidate.box.area**0.5, 70, 200)}
    is_heading = headline.element.is_heading or bool(headline.hints & vocabulary.TITLE_HINTS)
    return signs | {
        "heading": is_heading * ramp(headline.words, 1, 5),
        "in running text": is_in_running_text(candidate),
    }


def _is_beside_price(candidate: Candidate) -> bool:
    """Whether a price stands by itself in its link, or in a small block round that."""
    blocks = islice(candidate.link.element.lineage(), OFFER_LEVELS)
    texts = (text for block in blocks if block.text_count <= OFFER_TEXTS for text in candidate.survey.texts_in(block))
    return any(vocabulary.PRICE.fullmatch(text.text.strip().lower()) for text in texts)


def _of_address(candidate: Candidate) -> Signs:
    found = destination(candidate.url)
    has_long_slug = len(found.slug) >= LONG_SLUG
    is_plain = not found.is_numbered and not has_long_slug
    # Tags, authors and forecasts have numbers too, so a number tells little under a mere label.
    is_label = candidate.headline is not None and candidate.headline.words < LABEL_WORDS and not found.is_dated
    is_plain |= is_label and not has_long_slug
    reads_as_story = len(found.slug) >= SLUG and count_words(candidate.text) >= SENTENCE_WORDS
    is_branded = not vocabulary.BRANDED_NAMES.isdisjoint(found.parts)
    is_social = found.site in vocabulary.SOCIAL_SITES or found.place.startswith(vocabulary.APP_STORES)
    is_named_by_text = 0 < len(found.slug) <= FULL_WORDS and " ".join(found.slug) == bare(candidate.text)
    return {
        "address has a date": found.is_dated,
        "address has a date and a slug": found.is_dated and len(found.slug) >= 2,
        "address has a long id": found.has_long_id,
        "address has an id in its query": found.has_id_in_query and not found.names_story,
        "address has a slug": ramp(len(found.slug), 2, 6),
        "address is a home page": found.is_home,
        "address is a service's": found.is_service and is_plain,
        "address is a service's, with a long slug": found.is_service and has_long_slug and not found.is_numbered,
        "address is numbered, on a shop's host": found.is_on_shop_host and found.is_numbered,
        "address is a listing's": found.is_listing and is_plain and not reads_as_story,
        "address is in a section for advertisers": is_branded,
        "address is a search": found.is_search,
        "address is a social network's": is_social,
        "address is an ad's": is_advert(candidate.url) or bool(vocabulary.PAID_ADDRESS.search(candidate.url.lower())),
        "address only repeats a short text": is_named_by_text and not found.is_dated and not found.has_id,
    }
