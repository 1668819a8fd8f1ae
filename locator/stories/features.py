"""What articles have in common to the letter: pieces of words, a picture, or the link itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse

from locator.words import is_unspaced, words

PIECE = 4  # letters: short enough to see past endings, long enough to mean something
SUMMARY_WEIGHT = 0.5  # of a piece in the kicker or summary, against one in the headline
SUMMARY_LETTERS = 200  # the first sentence names the event; the rest is background
# Among five headlines on one event, its name is in all. Counting these many unseen others keeps the name rare.
UNSEEN_ARTICLES = 30

# Words of which most English headlines hold one, and those of other languages hardly any.
_ENGLISH = frozenset(
    """the of to for and with after from by at that this how why what who new says are has have its his her their you
    your about into amid could would over out up""".split()
)
ENGLISH_SHARE = 0.45  # of an outlet's headlines. English ones have about 0.8; Dutch and Danish, which share a few, 0.3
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
    """One row of length 1 for each article: its pieces, of which the rarer weigh more (TF-IDF)."""
    rows = matrix(
        dict.fromkeys(pieces(summary[:SUMMARY_LETTERS]), SUMMARY_WEIGHT) | dict.fromkeys(pieces(headline), 1.0)
        for headline, summary in zip(headlines, summaries, strict=True)
    )
    articles_with_piece = np.bincount(rows.indices, minlength=rows.shape[1])
    rarity = 1 + np.log((len(headlines) + UNSEEN_ARTICLES) / (articles_with_piece + 1))
    rows.data *= rarity[rows.indices].astype(np.float32)
    lengths = np.sqrt((rows * rows).sum(axis=1))
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows


def matrix(rows: Iterable[Mapping[Hashable, float]]) -> sparse.csr_array:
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
