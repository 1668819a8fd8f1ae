"""When two headlines are the same words."""

import re
import unicodedata
from functools import lru_cache

from locator.text.words import is_unspaced, terms, words

LEAST_OVERLAP = 12  # letters; a shorter text is part of too many headlines to stand for one
LETTERS_PER_MISREADING = 10  # a reader of pixels gets fewer letters wrong than one in this many
WORTH_A_LOOK = 70  # rapidfuzz's partial ratio, from 0 to 100; texts below it have nothing to do with each other
GARBLED_PART = 80  # the same, for one badly read line of a headline
LOST_WORDS = 8  # letters; a reader of pixels may lose a piece of a line, but hardly one short word
WORD_SPAN = 5  # three wrong letters this close together make another word
STEM_LETTERS = 5  # "reopens" and "reopened" are one word
# Words of over three letters that say nothing of a story, in the most common languages of the web.
_FILLERS = set(
    """about after again against amid back been before could does down during first from have here into just last live
    more most news next over said says should some still than that their there these they this under updates were what
    when where which while will with would year years your aber auch eine einem einen einer gegen jetzt mehr nach nicht
    sich sind uber wegen wird apres avec cette contre dans plus pour sont como contra desde entre para sobre tras alla
    anche contro dalla degli della delle dopo nella apos mais pela pelo naar niet voor после""".split()
)
_INVISIBLE = re.compile("[\\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_PLAIN_MARKS = str.maketrans('‘’‚“”„«»"‐‑–—', "'''''''''----")


def same_headline(one: str, other: str) -> bool:
    """Whether they differ only in typesetting, or one is the other cut short with an ellipsis.

    >>> same_headline("Har\\xadbour ‘reopens’", "HARBOUR 'reopens'")
    True
    >>> same_headline("Harbour bridge reopens…", "Harbour bridge reopens after the storm")
    True
    >>> same_headline("Storm kills 3", "Storm kills 5")
    False
    """
    if one == other:
        return True
    short, long = sorted(map(_plain, (one, other)), key=lambda text: len(text.removesuffix("...")))
    start = short.removesuffix("...")
    is_cut_short = start != short and len(start) >= LEAST_OVERLAP
    return short == long or (is_cut_short and long.startswith(start))


def may_be_misread(one: str, other: str) -> bool:
    """Whether they could be two readings of one headline from pixels: with wrong letters, or a line more or less.

    >>> may_be_misread("Harbour bridge reopens after 10 days", "Harbour brldge reopens after l0 days")
    True
    >>> may_be_misread("Harbour bridge reopens after 10 days", "Harbour bridge reopens after 12 days")
    False
    >>> may_be_misread("City win the final on penalties", "City lose the final on penalties")
    False
    """
    from rapidfuzz import fuzz
    from rapidfuzz.distance import Levenshtein

    short, long = sorted(map(letters, (one, other)), key=len)
    if len(short) < LEAST_OVERLAP:
        return bool(short) and short == long
    if 2 * len(short) < len(long):
        return long.startswith(short) and len(short) >= 2 * LEAST_OVERLAP
    if len(long) - len(short) >= LOST_WORDS and _lacks_one_stretch(short, long):
        return True
    shared = fuzz.partial_ratio_alignment(short, long, score_cutoff=WORTH_A_LOOK)
    if not shared:
        return False
    if len(long) - len(short) > 2:
        long = long[shared.dest_start : shared.dest_end]
    edits = Levenshtein.editops(short, long)
    places = [edit.src_pos for edit in edits]
    has_other_word = any(last - first < WORD_SPAN for first, last in zip(places, places[2:], strict=False))
    is_too_far = len(edits) > len(short) / LETTERS_PER_MISREADING
    return not (is_too_far or has_other_word or _have_other_numbers(short, long))


def may_be_garbled(one: str, other: str) -> bool:
    """Whether they could be one headline, given that one of them was hard to read: with wrong words, or lines lost.

    >>> may_be_garbled("Harbour bridge reopens after 10 days", "Hnrhaur bridge rcapcus after 18 days")
    True
    >>> may_be_garbled("Harbour bridge reopens after 10 days", "Harbour master retires in the spring")
    False
    """
    from rapidfuzz import fuzz

    short, long = sorted(map(letters, (one, other)), key=len)
    if fuzz.ratio(short, long) >= WORTH_A_LOOK:
        return True
    return len(short) >= LEAST_OVERLAP and fuzz.partial_ratio(short, long) >= GARBLED_PART


def is_part_of(one: str, other: str) -> bool:
    """Whether one of the two holds all the words of the other, as a headline with its kicker does."""
    short, long = sorted((set(words(one)), set(words(other))), key=len)
    return short <= long or letters(one) in letters(other) or letters(other) in letters(one)


def key_words(text: str) -> set[str]:
    """The starts of the words that tell one story from another.

    >>> sorted(key_words("Bridge reopens after the storm"))
    ['bridg', 'reope', 'storm']
    """
    found = set()
    for term in terms(text):
        is_long = len(term) > 1 if is_unspaced(term) else len(term) > 3
        if is_long and term not in _FILLERS:
            found.add(term[:STEM_LETTERS])
    return found


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """The text without case, accents, spaces and punctuation, all of which are easily misread."""
    return "".join(words(text))


def _lacks_one_stretch(short: str, long: str) -> bool:
    from rapidfuzz.distance import Postfix, Prefix

    return Prefix.similarity(short, long) + Postfix.similarity(short, long) >= len(short)


def _have_other_numbers(one: str, other: str) -> bool:
    """A digit may be misread as a letter, but hardly as another number."""
    from rapidfuzz.distance import Levenshtein

    for change in Levenshtein.opcodes(one, other):
        old, new = one[change.src_start : change.src_end], other[change.dest_start : change.dest_end]
        beside = one[max(0, change.src_start - 1) : change.src_end + 1]
        if change.tag != "equal" and (old + new).isdigit() and any(map(str.isdigit, beside)):
            return True
    return False


def _plain(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(_PLAIN_MARKS).casefold()
