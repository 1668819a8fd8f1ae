"""When two texts may be one headline, although pixels or other rules gave other letters."""

from locator.text.words import LEAST_OVERLAP, letters, words

LETTERS_PER_MISREADING = 10  # a reader of pixels gets fewer letters wrong than one in this many
WORTH_A_LOOK = 70  # rapidfuzz's partial ratio, from 0 to 100; texts below it have nothing to do with each other
GARBLED_PART = 80  # the same, for one badly read line of a headline
LOST_WORDS = 8  # letters; a reader of pixels may lose a piece of a line, but hardly one short word
WORD_SPAN = 5  # three wrong letters this close together make another word
MAY_BE_THERE = 80  # the partial ratio for the stretch of a page's text that fits a headline best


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


def stands_in(headline: str, text: str, *, is_unsure: bool) -> bool:
    """Whether a headline is somewhere in the `letters` of a page's text, perhaps misread.

    >>> page = letters("Most read: Harbour brldge reopens after 10 days. Ferry fares rise")
    >>> [stands_in(f"Harbour bridge reopens after {days} days", page, is_unsure=False) for days in (10, 12)]
    [True, False]
    """
    if not text or not (own := letters(headline)):
        return False
    from rapidfuzz import fuzz

    fit = fuzz.partial_ratio_alignment(own, text, score_cutoff=MAY_BE_THERE)
    return own in text or (fit is not None and (is_unsure or may_be_misread(own, text[fit.dest_start : fit.dest_end])))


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
