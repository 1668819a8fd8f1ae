"""What a page declares to be paid for: by a label in a card, by the title of a block, or in its markup."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate, InOrder, by_frame
from locator.teasers.headlines.lines import joined
from locator.teasers.headlines.text_kinds import FULL_WORDS, bare
from locator.teasers.news.addresses import destination
from locator.teasers.survey import Survey, Text, hint_words_in

LABEL_LETTERS = 60  # no label is longer
LABEL_GAP = 60  # px between a label and the teaser that it marks
BLOCK_TEASERS = 12  # a block with more is the page's own, whatever label stands in it
MARKUP_DEPTH = 6  # how many levels above a link a class name may speak of it
MARKUP_TEXTS = 24  # and how many texts that element may hold
_LABEL_PARTS = re.compile(r" [|·•/–—-] ")


class Paid(NamedTuple):
    """The candidates that stand under a label."""

    declared: set[Candidate]  # the label can only mean them
    under_ad_label: set[Candidate]  # it may as well mean an empty slot beside them


def find_paid(candidates: Sequence[Candidate]) -> Paid:
    """Read each label such as "Sponsored" or "Advertisement", and find what it marks."""
    paid = Paid(set(), set())
    for survey, in_frame in by_frame(candidates):
        teasers = InOrder(filter(_is_display, in_frame))
        for label in _short_phrases(survey):
            parts = [bare(part) for part in _LABEL_PARTS.split(joined(label))]
            says_paid = any(map(vocabulary.PAID_LABEL.fullmatch, parts))
            if says_paid or not vocabulary.AD_LABELS.isdisjoint(parts):
                _mark(paid, label, _block_of(label, teasers), says_paid)
        paid.declared.update(each for each in in_frame if vocabulary.PAID_LABEL.fullmatch(bare(each.text)))
    return paid


def _short_phrases(survey: Survey) -> Iterator[list[Text]]:
    """Each short block of text, and each short text among others."""
    for _, group in groupby(survey.texts, key=lambda text: text.element.block):
        line = list(group)
        if sum(len(text.text) for text in line) <= LABEL_LETTERS:
            yield line
        if len(line) > 1:  # a word in lower case is part of a sentence
            yield from ([text] for text in line if len(text.text) <= LABEL_LETTERS and not text.text.islower())


def _mark(paid: Paid, label: list[Text], members: list[Candidate], says_paid: bool) -> None:
    box = Box.around(text.box for text in label)
    comes_first = all(label[0].element.index < each.link.element.index for each in members)
    if len({each.link.key for each in members}) == 1:
        paid.declared.update(each for each in members if says_paid or each.box.gap(box) <= LABEL_GAP)
    elif comes_first and len(members) <= BLOCK_TEASERS:
        (paid.declared if says_paid else paid.under_ad_label).update(members)


def _block_of(label: list[Text], teasers: InOrder) -> list[Candidate]:
    """The teasers of the smallest element round a label that holds any besides the label itself."""
    nearby = teasers.round(label[0].element, BLOCK_TEASERS + 2)  # enough to tell that a block is too large
    others = [each for each in nearby if not each.headline or each.headline.main not in label]
    for block in label[0].element.lineage():
        if members := [each for each in others if block.holds(each.anchor)]:
            return members
    return []


def has_paid_markup(candidate: Candidate) -> bool:
    """Whether a class or an id of the card, or of a small block of cards, calls it an ad or a sign-up box."""
    for element in islice(candidate.link.element.lineage(), MARKUP_DEPTH):
        if element.text_count > MARKUP_TEXTS or element.tag in ("main", "body"):
            break
        if _names_paid(element.hints):
            return True
    return False


@lru_cache(maxsize=4096)
def _names_paid(hints: str) -> bool:
    """Whether any of an element's names says so.

    >>> [_names_paid(hints) for hints in ("card ad-slot", "isSponsored", "ad-free", "with-ad", "road-news")]
    [True, True, False, False, False]
    """
    names = [hint_words_in(name) for name in hints.split()]
    plain = ["-".join(words) for words in names if vocabulary.NEGATING_HINTS.isdisjoint(words)]
    return any(vocabulary.PAID_HINT.fullmatch(name) or vocabulary.SIGN_UP_HINT.fullmatch(name) for name in plain)


def _is_display(candidate: Candidate) -> bool:
    """Whether it is more than a label, a name or the title of a block."""
    least = 2 if destination(candidate.url).is_numbered else FULL_WORDS
    return candidate.picture is not None or (candidate.headline is not None and candidate.headline.words >= least)
