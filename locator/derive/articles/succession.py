"""Where an address without an id misleads: a story gets a new address, or an address gets a new story.

The teasers' words and pictures decide. These functions know no store.
"""

import re

from locator import urls
from locator.store.articles import StoredTeaser
from locator.store.fingerprints import same_picture
from locator.text.words import key_words, same_headline
from locator.urls import slots, words

OWN_HEADLINE_BYTES = 30  # about six words. A shorter headline may be the name of a column.
_SERIES_WORDS = key_words("daily weekly briefing newsletter letters quiz podcast roundup horoscope forecast")
_SERIAL_NUMBER = re.compile(r"\b(?:no|nr|episode|ep|part|day|week|round|issue|folge|teil) \d+|\b\d{3,}$")


def is_replaced(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether the address of `new`, which may be a slot, now holds another story than that of `old`."""
    if same_headline(old.headline, new.headline) or _have_one_summary(old, new):
        return False
    old_words, new_words = key_words(old.headline), key_words(new.headline)
    if slots.is_slot(new.address):  # its name may stand before each headline: "Cartoon of the day: ..."
        old_words, new_words = old_words - _address_words(new), new_words - _address_words(new)
    shared = len(old_words & new_words)
    if shared >= 2 or 2 * shared >= min(len(old_words), len(new_words)):
        return False
    if slots.is_slot(new.address):
        return not shared or _has_other_picture(old, new)
    return _has_other_picture(old, new) and not _may_be_own_slug(old) and not _may_be_own_slug(new)


def may_be_renamed(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether the addresses allow one article. Another host, date or id makes another, whatever the teasers say."""
    if urls.address(old.address).host != urls.address(new.address).host:
        return False
    if any(slots.is_slot(each.address) or _is_opaque(each.address) for each in (old, new)):
        return True
    if urls.story_id(old.address) or urls.story_id(new.address) or _folder_numbers(old) != _folder_numbers(new):
        return False
    return not _are_parts_of_series(old, new)


def is_one_with_namesake(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether two teasers with one headline are one article.

    /letters-on-the-tram and /letters-on-ferry-fares are both "Letters to the editor". So where each address has words
    that neither the other nor the headline explains, it takes more to join them.
    """
    has_other_picture = _has_other_picture(old, new)
    if _have_one_summary(old, new):
        return True
    if old.summary and new.summary and has_other_picture:
        return False
    is_own_headline = len(new.headline.encode()) >= OWN_HEADLINE_BYTES
    old_words, new_words = _address_words(old), _address_words(new)
    explained = key_words(new.headline) | (old_words & new_words)
    has_slot = slots.is_slot(old.address) or slots.is_slot(new.address)
    if (
        has_slot
        or _is_opaque(old.address)
        or _is_opaque(new.address)
        or old_words <= explained
        or new_words <= explained
    ):
        return is_own_headline or not has_other_picture
    is_name_of_series = bool(key_words(new.headline) & _slug_words(old) & _slug_words(new) & _SERIES_WORDS)
    return is_own_headline and not has_other_picture and not is_name_of_series


def is_reworded(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether two teasers with one picture, in one place, are one article with a new headline and a new slug.

    They must be in one section and have words in common, since a picture may be a stock photo or the slot's own.
    One word is enough only if it is no name, for the picture may be that person's portrait.
    """
    if old.address == new.address or slots.folder(old.address) != slots.folder(new.address):
        return False
    old_words, new_words = key_words(old.headline), key_words(new.headline)
    shared = (old_words | _slug_words(old)) & (new_words | _slug_words(new))
    in_a_headline = shared & (old_words | new_words)  # all of a site's slugs may have a word such as "story"
    no_names = key_words(" ".join(filter(str.islower, f"{old.headline} {new.headline}".split())))
    return len(in_a_headline) >= 2 or bool(in_a_headline & no_names) or _have_one_summary(old, new)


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


def _have_one_summary(one: StoredTeaser, other: StoredTeaser) -> bool:
    return bool(one.summary and other.summary and same_headline(one.summary, other.summary))


def _are_parts_of_series(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether the addresses differ by a day, a month or a serial number, or by a lone word that no headline has.

    A small number that its headline spells out is none of these: /fire-3-hurt may become /fire-5-hurt.
    """
    old_words, new_words = slots.all_words(old.address), slots.all_words(new.address)
    went, came = set(old_words) - set(new_words), set(new_words) - set(old_words)
    if any(map(words.CALENDAR.fullmatch, went)) and any(map(words.CALENDAR.fullmatch, came)):
        return True
    if _SERIAL_NUMBER.findall(" ".join(old_words)) != _SERIAL_NUMBER.findall(" ".join(new_words)):
        return True
    unexplained = (went | came) - set(words.words_in(f"{old.headline} {new.headline}".casefold()))
    is_lone_swap = len(went) == len(came) == 1 and unexplained == went | came
    return is_lone_swap or any(re.search(r"\d", word) for word in unexplained)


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
