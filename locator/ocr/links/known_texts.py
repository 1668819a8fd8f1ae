"""Which of many known texts a text that was read stands for, misread letters and all."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from locator.ocr.text import breadth, is_wide

COMMON = 40  # a run of letters that more texts than this share tells nothing
CANDIDATES = 12


class Overlap(NamedTuple):
    """Where two strings of letters agree, and how well: from 0 to 1."""

    likeness: float
    read: slice
    known: slice


class TextIndex:
    """Finds the texts that share runs of letters with another, in a time that does not grow with their number.

    >>> TextIndex(["ferryreturnstoday", "libraryopens"]).candidates("ferryretumstoday")
    [0]
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._sizes = []
        for position, text in enumerate(texts):
            runs = _runs(text)
            self._sizes.append(len(runs))
            for run in runs:
                self._holders[run].append(position)

    def candidates(self, text: str) -> list[int]:
        """The positions of the texts that may hold `text`, or be held by it, the likeliest first."""
        runs = _runs(text)
        holders = (self._holders.get(run, ()) for run in runs)
        shared = Counter(position for each in holders if len(each) <= COMMON for position in each)
        shares = {position: count / min(len(runs), self._sizes[position]) for position, count in shared.items()}
        likely = [position for position, share in shares.items() if share >= 0.25]
        return sorted(likely, key=lambda position: (-shared[position], position))[: CANDIDATES + len(runs) // 8]


def overlap(read: str, known: str) -> Overlap:
    """The best fit of the shorter string within the longer.

    >>> overlap("ferryretums", "liveferryreturnstoday").known
    slice(4, 15, None)
    """
    whole = Overlap(fuzz.ratio(read, known) / 100, slice(0, len(read)), slice(0, len(known)))
    if abs(breadth(read) - breadth(known)) <= 2:
        return whole
    part = fuzz.partial_ratio_alignment(read, known)
    if part is None or part.score / 100 <= whole.likeness:
        return whole
    return Overlap(part.score / 100, slice(part.src_start, part.src_end), slice(part.dest_start, part.dest_end))


def _runs(text: str) -> set[str]:
    """Every four letters in a row; in Chinese and Japanese, every two."""
    runs = (text[start : start + (2 if is_wide(letter) else 4)] for start, letter in enumerate(text))
    return {run for run in runs if breadth(run) >= 4}
