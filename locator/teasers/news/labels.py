"""Links that lead to an article, but whose words are not its headline: topics, badges, desks' names and counters.

Such a label is found when its article is asked for. It is never listed, so it gives no rank, prominence or wording.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from locator.teasers.candidate import Candidate
from locator.teasers.headlines.text_kinds import (
    FULL_WORDS,
    SENTENCE_WORDS,
    STOCK_REPEATS,
    bare,
    count_words,
    is_byline,
    is_stock_phrase,
)
from locator.teasers.news.peers import LIST_LENGTH, lists_of

DESK_WORDS = 2.5  # no desk has a longer name
STORIES_ABOVE_STRIP = 3  # a ticker or a banner may stand above a strip of topics
TOPIC_LENGTH = 0.55  # of the length of the page's headlines; a strip's usual label is no longer
_COUNT = re.compile(r"^\d[\d.,]*[kK]?\+? ?\D+$|^\D+ \(?\d[\d.,]*\)?$")


def find_labels(candidates: Sequence[Candidate]) -> set[Candidate]:
    """The labels among a page's candidates."""
    texts = [each for each in candidates if each.headline and not each.picture]
    stories = [each for each in candidates if each.headline and each.headline.words >= FULL_WORDS]
    headlined = {each.link.key for each in stories}
    desks = {bare(each.text): each.link.key for each in texts if each.link.element.in_furniture}
    articles_by_wording = Counter(wording for wording, _ in {(_wording(each), each.link.key) for each in texts})
    labels = set(_in_topic_strips(texts, stories))
    for each in texts:
        if (words := count_words(each.text)) >= FULL_WORDS:
            continue
        names_desk = words <= DESK_WORDS and desks.get(bare(each.text), each.link.key) != each.link.key
        is_counter = each.link.key in headlined and _COUNT.match(each.text)
        is_stock = is_stock_phrase(each.text) or articles_by_wording[_wording(each)] >= STOCK_REPEATS
        if names_desk or is_counter or is_stock or is_byline(each.text):
            labels.add(each)
    return labels


def _wording(candidate: Candidate) -> str:
    """Its text, whatever the numbers in it."""
    return re.sub(r"\d[\d.,]*", "0", candidate.text)


def _in_topic_strips(texts: Sequence[Candidate], stories: Sequence[Candidate]) -> Iterator[Candidate]:
    """The members of each row of short links that stands above the page's stories."""
    tops = sorted(each.box.y for each in stories if not each.link.element.in_furniture)
    for members in lists_of(texts):
        above = bisect_left(tops, min(each.box.y for each in members))
        if len(members) < LIST_LENGTH or above > STORIES_ABOVE_STRIP or not _is_row(members):
            continue
        others = set(stories).difference(members)
        if above < len(others) and _usual_length(members) <= min(FULL_WORDS, TOPIC_LENGTH * _usual_length(others)):
            yield from (each for each in members if count_words(each.text) <= SENTENCE_WORDS)


def _is_row(members: Sequence[Candidate]) -> bool:
    """Whether most stand in one line. With no layout, any list that has no headings may be set so."""
    if not members[0].survey.has_layout:
        return not any(each.anchor.heading for each in members)
    line = median(each.box.centre[1] for each in members)
    return sum(each.box.y < line < each.box.bottom for each in members) >= LIST_LENGTH


def _usual_length(candidates: Iterable[Candidate]) -> float:
    return median(count_words(each.text) for each in candidates)
