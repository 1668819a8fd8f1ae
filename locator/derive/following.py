"""Following a teaser from capture to capture without a URL: by its words, which may be misread, and its picture."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from locator.derive.wording import LEAST_OVERLAP, letters, may_be_garbled, may_be_misread
from locator.store.fingerprints import same_picture

FAINTLY_ALIKE = 50  # rapidfuzz's partial ratio, from 0 to 100; it only spares the closer look at the rest
REWORDED = 85  # rapidfuzz's ratio, from 0 to 100: a word or a number has changed
LONG_HEADLINE = 2 * LEAST_OVERLAP  # letters; shorter ones that are alike belong to a series, as horoscopes do


class Look(NamedTuple):
    """What a reader sees of a teaser."""

    headline: str
    fingerprint: int | None
    unsure_words: bool = False

    def may_be_garbled(self, other: Look) -> bool:
        """Whether one of the two was hard to read, and they may be one headline."""
        return (self.unsure_words or other.unsure_words) and may_be_garbled(self.headline, other.headline)


class Evidence(IntEnum):
    """What makes two teasers one article, the surest first."""

    SAME_LETTERS = 0
    MISREAD = 1
    GARBLED = 2
    SAME_PICTURE = 3
    REWORDED = 4


Known = tuple[int, Look]  # an article, and one of its teasers


def follow(new: Sequence[Look], pages: Sequence[Sequence[Known]], present: Collection[int]) -> list[int | None]:
    """The article of each new teaser of a page, where there is one.

    `pages` are the captures beside it, the nearest first. `present` are the articles that it is known to show.

    >>> earlier = [(7, Look("Harbour bridge reopens after the storm", None))]
    >>> follow([Look("Ferry fares rise", None), Look("Harbour brldge reopens after the storm", None)], [earlier], [])
    [None, 7]
    """
    claims = [
        (evidence, distance, -likeness, index, article_id)
        for distance, page in enumerate(pages)
        for evidence, likeness, index, article_id in [*_by_words(new, page), *_by_picture(new, page)]
        if evidence <= Evidence.GARBLED or distance < 2  # a weaker sign must come from right beside it
    ]
    found: list[int | None] = [None] * len(new)
    taken = set(present)
    for evidence, _, _, index, article_id in sorted(claims):
        # A page may show one article twice. But other words beside the old ones are another story.
        if found[index] is None and (evidence <= Evidence.GARBLED or article_id not in taken):
            found[index] = article_id
            taken.add(article_id)
    return found


def _by_words(new: Sequence[Look], page: Sequence[Known]) -> Iterator[tuple[Evidence, float, int, int]]:
    from rapidfuzz import fuzz, process

    known = [letters(look.headline) for _, look in page]
    for index, look in enumerate(new):
        own = letters(look.headline)
        similar = process.extract(own, known, scorer=fuzz.partial_ratio, score_cutoff=FAINTLY_ALIKE, limit=None)
        for other, _, position in similar if own else ():
            article_id, old = page[position]
            likeness = fuzz.ratio(own, other)
            has_other_picture = bool(look.fingerprint and old.fingerprint) and not _same_picture(look, old)
            if own == other:
                yield Evidence.SAME_LETTERS, likeness, index, article_id
            elif may_be_misread(own, other):
                yield Evidence.MISREAD, likeness, index, article_id
            elif look.may_be_garbled(old):
                yield Evidence.GARBLED, likeness, index, article_id
            elif likeness >= REWORDED and len(own) >= LONG_HEADLINE and not has_other_picture:
                yield Evidence.REWORDED, likeness, index, article_id


def _by_picture(new: Sequence[Look], page: Sequence[Known]) -> Iterator[tuple[Evidence, float, int, int]]:
    """A picture that several stories have is a logo or a stand-in, and tells nothing."""
    for index, look in enumerate(new):
        bearers = {article_id for article_id, old in page if _same_picture(look, old)}
        if len(bearers) == 1 and sum(_same_picture(look, other) for other in new) == 1:
            yield Evidence.SAME_PICTURE, 0, index, bearers.pop()


def _same_picture(one: Look, other: Look) -> bool:
    return same_picture(one.fingerprint, other.fingerprint)
