"""Telling the language of an outlet from its headlines, roughly."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from locator.text.words import words

LATIN = "LATIN"  # a language in Latin letters that we cannot name
LEAST_WORDS = 5  # of a language's small words, and twice as many as of any other
# Small words that one language uses often, and the others hardly ever. They are spelt as `words` gives them.
_SMALL_WORDS = {
    "Dutch": "het een van voor naar bij niet wordt zijn ook uit",
    "French": "le les du et pour sur dans une aux avec apres est",
    "German": "der das und im mit fur nach von ist zum bei nicht auf",
    "Indonesian": "yang untuk dari dengan ini akan tidak jadi",
    "Italian": "il della che per nel dei gli alla delle dopo sul",
    "Polish": "w z sie nie jest dla oraz przez",
    "Portuguese": "em ao com nao uma apos os pelo pela diz",
    "Scandinavian": "och og att til till efter etter pa som ikke inte",
    "Spanish": "el los las y por tras sus",
    "Turkish": "ve bir icin ile bu oldu sonra",
    "Vietnamese": "cua nguoi khong cho duoc trong voi",
}


def language_of(headlines: Sequence[str]) -> str:
    """For headlines that are not English: their language, or else the script of most letters, such as ARABIC.

    >>> language_of(["Der Sturm und die Flut", "Streit im Rat nach der Wahl"]), language_of(["Мост открыт"])
    ('German', 'CYRILLIC')
    """
    text = " ".join(headlines)
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in text if letter.isalpha())
    scripts["CJK"] += scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)  # Japanese mixes the three
    script = scripts.most_common(1)[0][0]
    if script != LATIN:
        return script
    used = Counter(words(text))
    counts = Counter({name: sum(used[word] for word in small.split()) for name, small in _SMALL_WORDS.items()})
    (best, most), (_, next_most) = counts.most_common(2)
    return best if most >= max(LEAST_WORDS, 2 * next_most) else LATIN


def may_be_one_language(one: str, other: str) -> bool:
    """Whether two answers of `language_of` allow it.

    >>> may_be_one_language("German", LATIN), may_be_one_language("German", "French")
    (True, False)
    """
    if LATIN in (one, other):
        return {one, other} <= {LATIN, *_SMALL_WORDS}
    return one == other
