"""The signs of news that come of comparing a candidate with the others on its page.

A short title in a list of long headlines is news, and so is one whose address has the shape of theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from math import log1p
from statistics import fmean

from locator.teasers.candidate import Candidate
from locator.teasers.headlines.text_kinds import FULL_WORDS, SENTENCE_WORDS, count_words
from locator.teasers.news.addresses import destination
from locator.teasers.news.signs import (
    NEAR_LEVELS,
    Signs,
    is_partly_linked_paragraph,
    ramp,
)

LABELS_TO_HEADLINES = (0.3, 0.7)  # the mean likeness to headlines of a list of labels, and of a list of news
SMALL_PRINT_TO_HEADLINES = (0.6, 1.0)  # likewise for a footer, whose labels are wordy
LIST_LENGTH = 3  # so many candidates that are set alike in one block make a list
LOOK_DEPTH = 4  # how many levels of tags the items of one kind of list have in common
MANY_ALIKE = 30  # headlines whose addresses have one shape show that it is the site's shape for articles
PICTURE_WORDS = 2  # a picture makes a link as much like a teaser as so many more words do


def peer_signs(candidates: Sequence[Candidate], lists: Iterable[list[Candidate]], site: str) -> dict[Candidate, Signs]:
    """The signs of each of a page's candidates. `lists` are from `lists_of`, and `site` is the outlet's own."""
    signs: dict[Candidate, Signs] = {each: {} for each in candidates}
    likeness = {each: _headline_likeness(each) for each in candidates}
    for group in _groups(candidates, map(_look, candidates)):
        share = fmean(likeness[each] for each in group)
        _give(signs, group, "links set alike read as headlines", share)
        if len(group) >= LIST_LENGTH:
            _give(signs, group, "links set alike read as labels", 1 - ramp(share, 0, LABELS_TO_HEADLINES[0]))
    for group in lists:
        addresses = fmean(destination(each.url).story_likeness for each in group)
        share = fmean(likeness[each] for each in group)
        outward = [each for each in group if _is_label(each) and destination(each.url).site != site]
        small_print = [each for each in group if each.link.element.in_footer and not each.picture]
        _give(signs, small_print, "in a footer, among labels", 1 - ramp(share, *SMALL_PRINT_TO_HEADLINES))
        _give(signs, outward, "leads out, among labels", 1 - ramp(share, *LABELS_TO_HEADLINES))
        _give(signs, group, "links of its list read as headlines", share)
        _give(signs, group, "links of its list have story addresses", addresses)
        if len(group) == 1:
            _give(signs, group, "lone sentence with a link in it", is_partly_linked_paragraph(group[0]))
    shapes = ((found.site == site, found.shape) for found in (destination(each.url) for each in candidates))
    for group in _groups(candidates, shapes):
        share = fmean(likeness[each] for each in group)
        _give(signs, group, "links addressed alike read as headlines", share)
        for each in group:
            others = share * len(group) - likeness[each]
            signs[each]["many headlines are addressed alike"] = ramp(log1p(others * share), 0, log1p(MANY_ALIKE))
    return signs


def _is_label(candidate: Candidate) -> bool:
    return not candidate.picture and count_words(candidate.text) < FULL_WORDS


def _headline_likeness(candidate: Candidate) -> float:
    return ramp(count_words(candidate.text) + PICTURE_WORDS * bool(candidate.picture), 2, SENTENCE_WORDS)


def _groups(candidates: Sequence[Candidate], keys: Iterable[Hashable]) -> list[list[Candidate]]:
    groups = defaultdict(list)
    for candidate, key in zip(candidates, keys, strict=True):
        groups[key].append(candidate)
    return list(groups.values())


def _give(signs: dict[Candidate, Signs], group: list[Candidate], name: str, value: float) -> None:
    for candidate in group:
        signs[candidate][name] = value


def lists_of(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """The candidates by list: the smallest block that holds several in one type. One that is in none stands alone."""
    choices = []
    for candidate in candidates:
        own_type = _type(candidate)
        choices.append([(block, own_type) for block in islice(candidate.link.element.lineage(), 1, NEAR_LEVELS + 1)])
    lengths = Counter(choice for own in choices for choice in own)
    lists = [
        next((choice for choice in own if lengths[choice] >= LIST_LENGTH), candidate)
        for candidate, own in zip(candidates, choices, strict=True)
    ]
    return _groups(candidates, lists)


def _type(candidate: Candidate) -> Hashable:
    """The style of its headline or, for a picture alone, the size of that."""
    return candidate.headline.main.style if candidate.headline else candidate.box.rounded()[2:]


def _look(candidate: Candidate) -> Hashable:
    """What the items of one kind of list have in common, wherever on the page they stand."""
    tags = tuple(each.tag for each in islice(candidate.link.element.lineage(), LOOK_DEPTH))
    return tags, candidate.link.element.in_furniture, _type(candidate)
