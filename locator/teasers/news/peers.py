"""The signs of news that come of comparing a candidate with the others on its page.

A short title in a list of long headlines is news, and so is one whose address has the shape of theirs. A trait such
as a plain address counts against a link only as far as the page's headlines lack it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from math import log1p
from statistics import fmean, median

from locator.teasers.candidate import Candidate
from locator.teasers.headlines.text_kinds import FULL_WORDS, SENTENCE_WORDS, count_words
from locator.teasers.news.addresses import destination
from locator.teasers.news.signs import (
    NEAR_LEVELS,
    Signs,
    in_footer,
    is_partly_linked_paragraph,
    ramp,
)

BANNER_AREA = 970 * 250  # the largest of the usual ad slots
LABELS_TO_HEADLINES = (0.3, 0.7)  # the mean likeness to headlines of a list of labels, and of a list of news
SMALL_PRINT_TO_HEADLINES = (0.6, 1.0)  # likewise for a footer, whose labels are wordy
LIST_LENGTH = 3  # so many candidates that are set alike in one block make a list
LOOK_DEPTH = 4  # how many levels of tags the items of one kind of list have in common
MANY_ALIKE = 30  # headlines whose addresses have one shape show that it is the site's shape for articles
SECTION_LINKS = 2  # an address with so many others below it is a section's
PICTURE_WORDS = 2  # a picture makes a link as much like a teaser as so many more words do


def peer_signs(candidates: Sequence[Candidate], lists: Iterable[list[Candidate]], site: str) -> dict[Candidate, Signs]:
    """The signs of each of a page's candidates. `lists` are from `lists_of`, and `site` is the outlet's own."""
    page = _Page(candidates, site)
    signs = {each: page.signs_of(each) for each in candidates}
    likeness = {each: _headline_likeness(each) for each in candidates}
    for group in _groups(candidates, map(_look, candidates)):
        share = fmean(likeness[each] for each in group)
        _give(signs, group, "links set alike read as headlines", share)
        if len(group) >= LIST_LENGTH:
            _give(signs, group, "links set alike read as labels", 1 - ramp(share, 0, LABELS_TO_HEADLINES[0]))
    for group in lists:
        addresses = fmean(destination(each.url).story_likeness for each in group)
        share = fmean(likeness[each] for each in group)
        for each in group:
            signs[each] |= page.signs_in_list(each, share)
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


class _Page:
    """What is usual for a page's headlines, and which of its addresses have others below them."""

    def __init__(self, candidates: Sequence[Candidate], site: str) -> None:
        self._site = site
        headlines = [each for each in candidates if count_words(each.text) >= SENTENCE_WORDS] or candidates
        usual = [destination(each.url) for each in headlines]
        self._middle = median(each.box.y for each in headlines)
        self._story_likeness = sorted(found.story_likeness for found in usual)[len(usual) * 3 // 4]
        self._below: Counter[str] = Counter()
        for place in {destination(each.url).place for each in candidates}:
            while place := place.rpartition("/")[0]:
                self._below[place] += 1

    def signs_of(self, candidate: Candidate) -> Signs:
        found = destination(candidate.url)
        is_section = self._below[found.place] >= SECTION_LINKS and not found.has_id_in_query
        plainer = max(0.0, self._story_likeness - found.story_likeness)
        frame = candidate.survey.frame
        in_small_frame = bool(candidate.survey.number and frame.clip and frame.clip.area <= BANNER_AREA)
        return {
            "leads out of a small frame": found.site != self._site and in_small_frame,
            "address is plainer than the headlines'": plainer,
            "address has others below it": is_section,
        }

    def signs_in_list(self, candidate: Candidate, likeness: float) -> Signs:
        """The signs that depend on how far the links of its list read as headlines, from 0 to 1."""
        if candidate.picture and candidate.headline:
            return {}
        labels = 1 - ramp(likeness, *LABELS_TO_HEADLINES)
        found = destination(candidate.url)
        is_outward_label = found.site != self._site and not candidate.picture and _is_short(candidate)
        is_at_foot = candidate.box.y > self._middle and in_footer(candidate)
        is_in_menu = candidate.link.element.in_furniture and not is_at_foot
        return {
            "leads out, among labels": is_outward_label * labels,
            "in a menu of headlines": is_in_menu * (1 - labels),
            "in the page's footer, among labels": is_at_foot * (1 - ramp(likeness, *SMALL_PRINT_TO_HEADLINES)),
        }


def _is_short(candidate: Candidate) -> bool:
    return count_words(candidate.text) < FULL_WORDS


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
