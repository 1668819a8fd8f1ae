"""What articles have in common to the letter: pieces of words, a picture, or the link itself."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from locator.text.words import is_unspaced, words

PIECE = 4  # letters: short enough to see past endings, long enough to mean something
SUMMARY_WEIGHT = 0.4  # of the kicker and the summary together, against the headline
SUMMARY_LETTERS = 200  # the first sentence names the event; the rest is background
# Among five headlines on one event, its name is in all. Counting these many unseen others keeps the name rare.
UNSEEN_ARTICLES = 30

# Words that English headlines often hold, and those of other languages hardly ever. Danish has "for", and Dutch "over".
_ENGLISH = frozenset(
    """the of to and with after from by that this how why what who new says are has have its his her their you your
    about into amid could would out up""".split()
)
ENGLISH_SHARE = 0.25  # of an outlet's headlines hold one. Terse English outlets come to about twice that.
FEW_HEADLINES = 10  # an outlet with fewer is mostly taken to write in the language of the others


def pieces(text: str) -> list[str]:
    """Every four letters in a row of each word, with its ends marked; every two in a script without spaces.

    >>> pieces("Rates up")
    [' rat', 'rate', 'ates', 'tes ', ' up ']
    >>> pieces("北京市")
    ['北京', '京市']
    """
    found = []
    for word in words(text):
        letters, size = (word, 2) if is_unspaced(word) else (f" {word} ", PIECE)
        found += [letters[start : start + size] for start in range(max(1, len(letters) - size + 1))]
    return found


def wording(headlines: Sequence[str], summaries: Sequence[str]) -> sparse.csr_array:
    """One row for each article: its pieces, of which the rarer weigh more (TF-IDF).

    The headline's part has length 1. A summary only adds to that, so that it cannot dilute a match of the headlines.
    """
    count = len(headlines)
    of_headlines = [dict.fromkeys(pieces(headline), 1.0) for headline in headlines]
    of_summaries = (
        {piece: 1.0 for piece in pieces(summary[:SUMMARY_LETTERS]) if piece not in in_headline}
        for summary, in_headline in zip(summaries, of_headlines, strict=True)
    )
    rows = matrix(chain(of_headlines, of_summaries))
    articles_with_piece = np.bincount(rows.indices, minlength=rows.shape[1])
    rarity = 1 + np.log((count + UNSEEN_ARTICLES) / (articles_with_piece + 1))
    rows.data *= rarity[rows.indices].astype(np.float32)
    lengths = np.sqrt((rows * rows).sum(axis=1))
    lengths[count:] = np.maximum(lengths[count:], lengths[:count]) / SUMMARY_WEIGHT  # a kicker alone stays small
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows[:count] + rows[count:]


def letter_count(text: str) -> int:
    """A letter of a script without spaces counts as three, since it says about as much.

    >>> letter_count("Rates up!"), letter_count("利率上调")
    (7, 12)
    """
    return sum(3 * len(word) if is_unspaced(word) else len(word) for word in words(text))


def matrix(rows: Iterable[Mapping[Any, float]]) -> sparse.csr_array:
    """The rows as a sparse matrix, with a column for each key that occurs."""
    column_of: dict[Hashable, int] = {}
    columns: list[int] = []
    values: list[float] = []
    starts = [0]
    for row in rows:
        columns += [column_of.setdefault(key, len(column_of)) for key in row]
        values += row.values()
        starts.append(len(columns))
    arrays = np.array(values, np.float32), np.array(columns, np.int32), np.array(starts, np.int32)
    return sparse.csr_array(arrays, shape=(len(starts) - 1, len(column_of)))


def in_english(sites: Sequence[str], headlines: Sequence[str]) -> list[bool]:
    """Which headlines are English. One headline is too short to tell, so its outlet's others decide.

    >>> in_english(["a", "a"], ["Storm shuts the ports", "Ports shut"])
    [True, True]
    >>> in_english(["a", "a"], ["Sturm legt Häfen lahm", "Häfen in Not"])
    [False, False]
    """
    latin = [_is_mostly_ascii(headline) for headline in headlines]
    latin_headlines = [(site, text) for site, text, is_latin in zip(sites, headlines, latin, strict=True) if is_latin]
    counts = Counter(site for site, _ in latin_headlines)
    english = Counter(site for site, text in latin_headlines if not _ENGLISH.isdisjoint(text.lower().split()))
    overall = english.total() / max(1, counts.total())
    share = {site: (english[site] + FEW_HEADLINES * overall) / (counts[site] + FEW_HEADLINES) for site in counts}
    return [is_latin and share[site] >= ENGLISH_SHARE for site, is_latin in zip(sites, latin, strict=True)]


def _is_mostly_ascii(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    return sum(map(str.isascii, letters)) > 0.85 * len(letters)  # an English headline may name Łódź
