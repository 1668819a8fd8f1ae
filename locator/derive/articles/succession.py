"""Where an address without an id misleads: a story gets a new address, or an address gets a new story.

One score of the teasers' words and pictures decides both. These functions know no store.
"""

import re

from locator import urls
from locator.store.news.articles import StoredTeaser
from locator.store.pages.fingerprints import same_picture
from locator.text.words import key_words, same_headline
from locator.urls import slots, words

ONE_STORY = 2  # the `sameness` from which two addresses are one article
OWN_HEADLINE_BYTES = 30  # about six words. A shorter headline may be the name of a column.
_SERIES_WORDS = key_words("daily weekly briefing newsletter letters quiz podcast roundup horoscope forecast")
_SERIAL_NUMBER = re.compile(r"\b(?:no|nr|episode|ep|part|day|week|round|issue|folge|teil) \d+|\b\d{3,}$")


def sameness(old: StoredTeaser, new: StoredTeaser) -> float:
    """How much speaks for one story: up to 3 for the words, and 1 more or less for the picture.

    A picture alone counts for nothing, since it may be a stock photo or the slot's own.
    """
    for_words = _score_of_words(old, new)
    if not for_words:
        return 0
    return for_words + shows_same_picture(old, new) - _has_other_picture(old, new)


def _score_of_words(old: StoredTeaser, new: StoredTeaser) -> float:
    if old.summary and new.summary and same_headline(old.summary, new.summary):
        return 3
    if old.headline and same_headline(old.headline, new.headline):
        if len(new.headline.encode()) >= OWN_HEADLINE_BYTES:
            return 3
        return 0.5 if _has_own_subject(old, new) and _has_own_subject(new, old) else 2
    old_words, new_words = key_words(old.headline), key_words(new.headline)
    if old.address != new.address:
        shared = (old_words & (new_words | _slug_words(new))) | (new_words & _slug_words(old))
    elif slots.is_slot(new.address):  # its name may stand before each headline: "Cartoon of the day: ..."
        shared = (old_words & new_words) - _address_words(new)
    else:
        shared = old_words & new_words
    no_names = key_words(" ".join(filter(str.islower, f"{old.headline} {new.headline}".split())))
    is_lone_name = len(shared) == 1 and not shared & no_names  # then the picture may be that person's portrait
    return 0.5 if is_lone_name else min(2, len(shared))


def is_replaced(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether the address of `new`, which may be a slot, now holds another story than that of `old`."""
    if sameness(old, new) > 0:
        return False
    is_slot_by_use = _has_other_picture(old, new) and not _may_be_own_slug(old) and not _may_be_own_slug(new)
    return is_slot_by_use or slots.is_slot(new.address)


def may_be_renamed(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether the addresses allow one article. Another host, date or id makes another, whatever the teasers say."""
    if urls.address(old.address).host != urls.address(new.address).host:
        return False
    if any(slots.is_slot(each.address) or _is_opaque(each.address) for each in (old, new)):
        return True
    if urls.story_id(old.address) or urls.story_id(new.address) or _folder_numbers(old) != _folder_numbers(new):
        return False
    return not _are_parts_of_series(old, new)


def shows_same_picture(one: StoredTeaser, other: StoredTeaser) -> bool:
    """The pixels decide where both are known, since a slot may keep one address for all its pictures."""
    if one.fingerprint and other.fingerprint:
        return same_picture(one.fingerprint, other.fingerprint)
    return _have_one_picture_address(one, other)


def _is_opaque(url: str) -> bool:
    """Whether it may be a link that hides its target, such as /r/Zk81QmTx. Those may be new at each visit."""
    return urls.is_counter(url) or (urls.numbering(url).has_code and not urls.has_slug(url))


def _has_other_picture(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether both have a picture, and the two are surely not one at another crop."""
    if not all(each.picture or each.fingerprint for each in (old, new)):
        return False
    if old.url == new.url:
        return not shows_same_picture(old, new)
    return not (shows_same_picture(old, new) or _have_one_picture_address(old, new))


def _have_one_picture_address(one: StoredTeaser, other: StoredTeaser) -> bool:
    return bool(one.picture and other.picture and urls.picture_key(one.picture) == urls.picture_key(other.picture))


def _are_parts_of_series(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether both slugs name a series, or differ by a day, a month, a serial number or a word that no headline has.

    A small number that its headline spells out is none of these: /fire-3-hurt may become /fire-5-hurt.
    """
    if key_words(new.headline) & _slug_words(old) & _slug_words(new) & _SERIES_WORDS:
        return True
    old_words, new_words = slots.all_words(old.address), slots.all_words(new.address)
    went, came = set(old_words) - set(new_words), set(new_words) - set(old_words)
    if any(map(words.CALENDAR.fullmatch, went)) and any(map(words.CALENDAR.fullmatch, came)):
        return True
    if _SERIAL_NUMBER.findall(" ".join(old_words)) != _SERIAL_NUMBER.findall(" ".join(new_words)):
        return True
    unexplained = (went | came) - set(words.words_in(f"{old.headline} {new.headline}".casefold()))
    is_lone_swap = len(went) == len(came) == 1 and unexplained == went | came
    return is_lone_swap or any(re.search(r"\d", word) for word in unexplained)


def _has_own_subject(teaser: StoredTeaser, other: StoredTeaser) -> bool:
    """Whether its slug has words that neither its headline nor the other's address has, as a column's parts do."""
    is_worded = not slots.is_slot(teaser.address) and not _is_opaque(teaser.address)
    return is_worded and bool(_slug_words(teaser) - key_words(teaser.headline) - _address_words(other))


def _may_be_own_slug(teaser: StoredTeaser) -> bool:
    """Whether the slug has a word of the headline, or may spell a headline of another script in Latin letters."""
    in_headline = key_words(teaser.headline)
    is_spelt_in_latin = len(slots.last_words(teaser.address)) > 1 and not any(map(str.isascii, in_headline))
    return is_spelt_in_latin or bool(_slug_words(teaser) & in_headline)


def _address_words(teaser: StoredTeaser) -> frozenset[str]:
    return key_words(" ".join(slots.all_words(teaser.address)))


def _slug_words(teaser: StoredTeaser) -> frozenset[str]:
    return key_words(" ".join(slots.last_words(teaser.address)))


def _folder_numbers(teaser: StoredTeaser) -> list[str]:
    return re.findall(r"\d+", slots.folder(teaser.address))
