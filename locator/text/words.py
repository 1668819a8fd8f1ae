"""Text as it is compared: without case, accents and letter variants, and cut into words in any script."""

import re
import unicodedata
from functools import cache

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
