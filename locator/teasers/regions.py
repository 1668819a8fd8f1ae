"""The titled block that a teaser stands in, such as a most-read list."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from locator.teasers.candidate import Candidate, by_frame
from locator.teasers.headlines import Headline
from locator.teasers.survey import Element, Survey, Text

TITLE_WORDS = 6
TITLE_GAP = 110  # px from a title down to the first teaser of its block


def name_regions(news: Sequence[Candidate]) -> dict[Candidate, str]:
    """The title of each teaser's innermost titled block. Teasers outside any are left out."""
    names: dict[Candidate, str] = {}
    for survey, teasers in by_frame(news):
        teasers.sort(key=_start)
        starts = list(map(_start, teasers))
        for title in _titles(survey, teasers):
            block = _block_of(title.element, starts)
            first, end = bisect_left(starts, title.element.index), bisect_left(starts, block.end)
            members = teasers[first:end]
            if len(members) > 1 and _heads(title, members):
                names |= dict.fromkeys(members, title.text.strip(" ›»>→:"))
    return names


def _start(teaser: Candidate) -> int:
    return teaser.link.element.index


def _titles(survey: Survey, news: Sequence[Candidate]) -> Iterator[Headline]:
    """Short phrases that are set as titles and are no part of a teaser, in document order."""
    headlines = {text for teaser in news if teaser.headline for text in teaser.headline.texts}
    stories = {teaser.link.key for teaser in news}
    for block, group in groupby(survey.texts_in(survey.elements[0]), key=lambda text: text.element.block):
        texts = list(group)
        link = texts[0].element.link
        if _is_set_as_title(texts[0], survey) and headlines.isdisjoint(texts) and not (link and link.key in stories):
            title = Headline(block, texts)
            if 0 < title.words <= TITLE_WORDS:
                yield title


def _is_set_as_title(text: Text, survey: Survey) -> bool:
    if any(element.is_heading for element in islice(text.element.lineage(), 3)):
        return True
    is_named = bool(text.element.block.hint_words & {"title", "heading", "header"})
    return text.size >= survey.body_size * (1 if is_named else 1.3)


def _block_of(title: Element, starts: Sequence[int]) -> Element:
    """The smallest element round a title that holds a teaser."""
    for block in title.lineage():
        if bisect_left(starts, block.index) < bisect_left(starts, block.end):
            break
    return block


def _heads(title: Headline, members: Sequence[Candidate]) -> bool:
    """A masthead, or a title that stands far from the teasers, heads none of them."""
    is_masthead = any(each.tag in ("h1", "nav") for each in title.element.lineage())
    return not is_masthead and -TITLE_GAP <= min(member.box.y for member in members) - title.box.bottom <= TITLE_GAP
