"""Folding text, cutting it into words, and comparing it, in any script."""

import re
import unicodedata
from functools import cache, lru_cache

# Letters that people type for one another, and that Unicode does not derive from one another.
_VARIANTS = {
    "æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ı": "i", "ə": "e",  # Latin
    "ي": "ی", "ى": "ی", "ې": "ی", "ك": "ک", "ة": "ه", "ە": "ه", "ہ": "ه", "ھ": "ه", "ٱ": "ا",  # Arabic script
    "ـ": "",  # the tatweel only stretches a word
    "ʼ": "'", "ʻ": "'",  # apostrophes that Unicode counts as letters
    "\u200b": " ", "\u200c": " ",  # the zero-width space, and the Persian half space
}  # fmt: skip
_LETTER_WITH_STROKE = re.compile(r"LATIN SMALL LETTER ([A-Z]) WITH ")  # or with a hook or bar: ł, đ, ø, ɗ
# Marks that writers may leave out. In other scripts, such as Devanagari and Thai, a mark is a letter of the word.
_OPTIONAL_MARKS = ("COMBINING", "ARABIC", "HEBREW", "SYRIAC", "VARIATION")
_KANA_VOICING = "\u3099\u309a"  # these tell パン (bread) from バン (van)
_INITIALS = re.compile(r"\b(?:[a-z]\.)+[a-z]\b")
# Arabic joins "the", and the "and", "in" or "for" before it, to the next word.
_ARABIC_ARTICLE = re.compile("^(?:[وبف]?ال|لل)(?=...)")
# Scripts that set no spaces between words: Thai, Lao, Myanmar, Khmer, kana and Han. Korean sets none before endings.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
_WORD = re.compile(f"[{_UNSPACED}]+|[^ {_UNSPACED}]+")
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_INVISIBLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_TYPED_MARKS = str.maketrans('‘’‚“”„«»"‐‑–—−', "'''''''''-----")

LEAST_OVERLAP = 12  # letters; a shorter text is part of too many headlines to stand for one
_STEM_LETTERS = 5  # "reopens" and "reopened" are one word
# Words of over three letters that say nothing of a story, in the most common languages of the web.
_FILLERS = set(
    """about after again against amid back been before could does down during first from have here into just last live
    more most news next over said says should some still than that their there these they this under updates were what
    when where which while will with would year years your aber auch eine einem einen einer gegen jetzt mehr nach nicht
    sich sind uber wegen wird apres avec cette contre dans plus pour sont como contra desde entre para sobre tras alla
    anche contro dalla degli della delle dopo nella apos mais pela pelo naar niet voor после""".split()
)


def fold(text: str) -> str:
    """The text in lower case, without accents, and with one spelling for each letter and digit.

    >>> fold("Łódź"), fold("thắng đẹp"), fold("Straße ۱۲")
    ('lodz', 'thang dep', 'strasse 12')
    >>> fold("علي") == fold("علی")
    True
    """
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", "".join(map(_plain_letter, letters)))


def without_typesetting(text: str) -> str:
    """The text without case, blanks, invisible marks, and the forms of quotes and dashes. Accents and punctuation stay.

    >>> without_typesetting("It’s  Here!")
    "it'shere!"
    """
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKD", text)).translate(_TYPED_MARKS)
    return text.casefold().replace(" ", "")


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """The folded letters and digits of a text, without spaces and punctuation.

    >>> letters("Café's 2nd act")
    'cafes2ndact'
    """
    return "".join(map(_letters_of, text))


def letter_positions(text: str) -> list[int]:
    """For each of `letters(text)`, where in `text` it comes from.

    >>> letter_positions("a, ß")
    [0, 3, 3]
    """
    return [position for position, character in enumerate(text) for _ in _letters_of(character)]


def words(text: str) -> list[str]:
    """The folded words of a text. In a script without spaces, a whole run of letters counts as one word.

    >>> words("U.S. strike on Maduro’s dock")
    ['us', 'strike', 'on', 'maduro', 's', 'dock']
    >>> words("iPhone在北京，开售")
    ['iphone', '在北京', '开售']
    """
    folded = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), fold(text))
    spaced = "".join(map(_letter_or_space, folded))
    return [_ARABIC_ARTICLE.sub("", word) for word in _WORD.findall(spaced)]


def is_unspaced(word: str) -> bool:
    """Whether one of `words` is a run in a script without spaces, and so may hold several real words."""
    return bool(_UNSPACED_LETTER.match(word))


def terms(text: str) -> list[str]:
    """What an index holds of a text: its words, and each letter of a run without spaces together with the next.

    >>> terms("Xi 在北京")
    ['xi', '在北', '北京', '京']
    """
    found = []
    for word in words(text):
        if is_unspaced(word):
            found += [word[start : start + 2] for start in range(len(word))]
        else:
            found.append(word)
    return found


@lru_cache(maxsize=4096)
def key_words(text: str) -> frozenset[str]:
    """The starts of the terms that tell one story from another. Short words are those that every sentence has.

    >>> sorted(key_words("Bridge reopens after the storm"))
    ['bridg', 'reope', 'storm']
    """
    long_terms = (term for term in terms(text) if len(term) > (1 if is_unspaced(term) else 3))
    return frozenset(term[:_STEM_LETTERS] for term in long_terms if term not in _FILLERS)


def likeness(one: str, other: str) -> float:
    """From 0 to 1: the share of their key words that two texts have in common. A single one counts for nothing.

    >>> likeness("Harbour bridge reopens", "Harbour bridge is still shut after winter storm")
    0.5
    """
    own, others = key_words(one), key_words(other)
    shared = len(own & others)
    return 2 * shared / (len(own) + len(others)) if shared > 1 else 0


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
    short, long = sorted(map(without_typesetting, (one, other)), key=lambda text: len(text.removesuffix("...")))
    start = short.removesuffix("...")
    is_cut_short = start != short and len(start) >= LEAST_OVERLAP
    return short == long or (is_cut_short and long.startswith(start))


@cache
def _letters_of(character: str) -> str:
    return "".join(map(_letter_or_space, fold(character))).replace(" ", "")


@cache
def _plain_letter(letter: str) -> str:
    name, category = unicodedata.name(letter, ""), unicodedata.category(letter)
    if letter in _VARIANTS:
        return _VARIANTS[letter]
    if base := _LETTER_WITH_STROKE.match(name):
        return base[1].lower()
    if category == "Nd":
        return str(unicodedata.digit(letter))
    is_accent = category == "Mn" and name.startswith(_OPTIONAL_MARKS) and letter not in _KANA_VOICING
    is_invisible = category == "Cf"  # soft hyphens, joiners and marks of direction
    return "" if is_accent or is_invisible else letter


@cache
def _letter_or_space(letter: str) -> str:
    """Python's `\\w` would not do: it leaves out the vowel signs of Indic scripts."""
    return letter if unicodedata.category(letter)[0] in "LMN" else " "
