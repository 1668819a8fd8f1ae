"""What a text is, judged by its words alone."""

import re
from functools import lru_cache

from locator.teasers import vocabulary

FULL_WORDS = 4  # from this length on, a text reads as a headline rather than as a label
SENTENCE_WORDS = 6  # from this one, it is seldom anything else
LONG_WORDS = 30  # and from this one, it reads as a summary
STOCK_REPEATS = 3  # a text that links to this many articles is a stock phrase, in whatever language
NOTE_LETTERS = 40  # no age, date or count is longer

_WORD = re.compile(r"[^\s\d\W]\S*")
_LETTERS_IN_A_WORD = 6  # with more on average, a language packs several words into one, as Finnish and German do
_VIETNAMESE = re.compile("[ăđơưạ-ỹ]")
_SYLLABLES_IN_A_WORD = 1.4  # Vietnamese sets a space after each
# Scripts in which spaces do not tell the length, and how many of their letters say as much as one English word.
_DENSE_SCRIPTS = [
    (re.compile("[\u3400-\u9fff]"), 1.7),  # Han
    (re.compile("[\u3040-\u309f]"), 2.5),  # hiragana
    (re.compile("[\u30a1-\u30fa\u30fc]"), 4.0),  # katakana
    (re.compile("[\uac00-\ud7a3]"), 2.3),  # Hangul
    (re.compile("[\u0e00-\u109f\u1780-\u17ff]"), 5.0),  # Thai, Lao, Tibetan, Myanmar and Khmer
]
_DENSE_LETTER = re.compile("|".join(letters.pattern for letters, _ in _DENSE_SCRIPTS))
_AMOUNT = re.compile(rf"\d[\d.,½]*k? ?(?:{vocabulary.UNITS})(?!\w)")
_CLOCK_OR_DATE = re.compile(r"\d[:h]\d\d|\d[./-]\d\d?[./-]\d|\d[月時时]\d|\b\d\d?,? (\w+\.? )?(19|20)\d\d\b")
_BADGES = vocabulary.BADGES.union(*vocabulary.KINDS.values())
_MARKS = " .,:;|/·•-–—()[]（）【】［］<>«»›→…!"


@lru_cache(maxsize=8192)
def count_words(text: str) -> float:
    """How much a text says, as a number of English words, in any script. Numbers and marks do not count.

    >>> count_words("Ferry is back after 9 days"), round(count_words("渡轮九天后恢复运营"))
    (5, 5)
    """
    dense = 0.0
    if not text.isascii() and _DENSE_LETTER.search(text):
        dense = sum(len(letters.findall(text)) / length for letters, length in _DENSE_SCRIPTS)
        text = _DENSE_LETTER.sub(" ", text)
    words = _WORD.findall(text)
    if _VIETNAMESE.search(text):
        return dense + len(words) / _SYLLABLES_IN_A_WORD
    by_letters = min(sum(map(len, words)) / _LETTERS_IN_A_WORD, 1.4 * len(words))
    spaced = max(len(words), by_letters)
    return spaced + dense if dense else spaced


def bare(text: str) -> str:
    """The text as the word lists spell it: in lower case, without the marks round it.

    >>> bare(" [Read more »] ")
    'read more'
    """
    return text.strip(_MARKS).lower()


def starts_in_lower_case(text: str) -> bool:
    """Whether a text's first word has no capital, so that it carries on a sentence.

    >>> [starts_in_lower_case(text) for text in (" returns today", "iPhone sales fall", "(by Ann Lee)")]
    [True, False, False]
    """
    word = text.lstrip().partition(" ")[0]
    return word[:1].islower() and word.islower()


def is_number(text: str) -> bool:
    """Whether a text is one number, perhaps with marks round it.

    >>> is_number(" (47)"), is_number("3."), is_number("47 dead")
    (True, True, False)
    """
    return bare(text).replace(",", "").isdigit()


@lru_cache(maxsize=8192)
def is_note(text: str) -> bool:
    """Whether a text is an age, a time, a length or a count, which changes while its story does not.

    >>> [is_note(text) for text in ("5 minutes ago", "vor 3 Std.", "12:45", "47 comments", "3 days of rain")]
    [True, True, True, True, False]
    """
    text = bare(text)
    if len(text) > NOTE_LETTERS:
        return False
    if _CLOCK_OR_DATE.search(text):
        return count_words(text) < FULL_WORDS
    rest, amounts = _AMOUNT.subn(" ", text)
    if amounts:
        return all(bare(word) in vocabulary.AGE_WORDS for word in _WORD.findall(rest))
    return text in vocabulary.TIMES


def is_credit(text: str) -> bool:
    """Whether a text names a picture's maker.

    >>> is_credit("Ann Lee/Getty Images"), is_credit("Photos show the damage")
    (True, False)
    """
    return count_words(text) <= 2 * FULL_WORDS and bool(vocabulary.CREDIT.search(text.strip().lower()))


def is_byline(text: str) -> bool:
    """Whether a text names an author.

    >>> is_byline("By Ann Lee"), is_byline("By the end of May")
    (True, False)
    """
    first, _, name = text.strip(_MARKS).partition(" ")
    return first.lower() in vocabulary.BYLINE_STARTS and name[:1].isupper() and len(name.split()) <= 2 * FULL_WORDS


def is_badge(text: str) -> bool:
    """Whether a text is a word such as "New" or "Video" and no more."""
    return bare(text) in _BADGES


@lru_cache(maxsize=8192)
def is_stock_phrase(text: str) -> bool:
    """Whether a text could stand by any story, as "Read more", "Video" and "12 comments" could."""
    return bare(text) in vocabulary.READ_ON or is_badge(text) or is_note(text) or is_number(text)
