"""Which of the texts in a link or a card is the headline."""

import re
from collections.abc import Sequence
from itertools import groupby, islice, pairwise

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.headlines.lines import joined
from locator.teasers.headlines.text_kinds import (
    FULL_WORDS,
    LONG_WORDS,
    count_words,
    is_credit,
    is_in_title_case,
    is_note,
    may_be_name,
)
from locator.teasers.headlines.trimming import SEPARATORS, trim
from locator.teasers.survey import Element, Survey, Text

BOLD = 600
LARGER_TYPE = 1.15  # a reader sees type that is so many times the size of another as larger
TITLE_WORDS = 16  # a longer text beside a name may be its summary
CREDIT_SIZE = 14  # px; no picture credit is set larger
CAPTION_DEPTH = 6  # how many levels above its text a caption may start
# What each trait multiplies a phrase's font size by, when the phrases of a card compete to be its headline.
BOLD_FACTOR, HEADING_FACTOR, TITLE_HINT_FACTOR = 1.2, 1.5, 1.2
OTHER_HINT_FACTOR, PROSE_FACTOR, KICKER_FACTOR = 0.6, 0.75, 0.5
_OTHER_HINTS = (
    vocabulary.KICKER_HINTS
    | vocabulary.NOTE_HINTS
    | vocabulary.SUMMARY_HINTS
    | vocabulary.BYLINE_HINTS
    | vocabulary.CREDIT_HINTS
)
_BULLETS = " |·•■▪●◆▶►▸→"
_LAST_CLAUSE = re.compile(r" [(\[|·•–—-] ?([^(\[|·•–—]+)$")


class Headline:
    """Texts that a reader takes in as one phrase."""

    def __init__(self, element: Element, texts: Sequence[Text], kicker: str | None = None) -> None:
        self.element, self.texts, self.kicker = element, texts, kicker
        self.box = texts[0].box if len(texts) == 1 else Box.around(text.box for text in texts)
        self.text = _without_age(joined(texts)).strip(_BULLETS).rstrip(SEPARATORS).removeprefix("- ")
        self.words = count_words(self.text)
        self.main = max(texts, key=lambda text: len(text.text.strip()) * (not text.is_reading))
        self.style = (self.main.size, self.main.weight)
        self.hints = self.element.hint_words | self.main.element.hint_words
        if parent := self.main.element.parent:
            self.hints |= parent.hint_words
        self.prominence = self._prominence()

    @property
    def is_full(self) -> bool:
        """Whether it can be taken for a headline without more evidence."""
        return self.words >= FULL_WORDS or (self.element.is_heading and self.words >= 2)

    @property
    def is_credit(self) -> bool:
        """Whether it names a picture's maker."""
        if self.element.is_heading or self.main.weight >= BOLD or self.main.size > CREDIT_SIZE:
            return False
        return bool(self.main.element.hint_words & vocabulary.CREDIT_HINTS) or is_credit(self.text)

    @property
    def is_caption(self) -> bool:
        """Whether it is marked up as a picture's caption, which on some pages is the headline too."""
        return any(element.tag == "figcaption" for element in islice(self.main.element.lineage(), CAPTION_DEPTH))

    def _prominence(self) -> float:
        score = self.main.size * min(1.0, (self.words + 0.1) / FULL_WORDS) ** 0.5
        if self.main.weight >= BOLD:
            score *= BOLD_FACTOR
        if self.element.is_heading:
            score *= HEADING_FACTOR
        if self.hints & vocabulary.TITLE_HINTS:
            score *= TITLE_HINT_FACTOR
        if self.hints & _OTHER_HINTS:
            score *= OTHER_HINT_FACTOR
        if self.words > LONG_WORDS or (self.words > 2 * FULL_WORDS and self.text.endswith(".")):
            score *= PROSE_FACTOR
        return float(score)


def best_headline(survey: Survey, texts: Sequence[Text]) -> Headline | None:
    """The most prominent phrase among some texts; of equals, the first."""
    found = [each for each in _phrases(survey, texts) if any(map(str.isalnum, each.text)) and not each.is_credit]
    scores = {phrase: phrase.prominence for phrase in found}
    for phrase, following in pairwise(found):
        if _introduces(phrase, following):
            scores[phrase] *= KICKER_FACTOR
        for name, title in ((phrase, following), (following, phrase)):
            if _is_author_of(survey, name, title):
                scores[name] = min(scores[name], KICKER_FACTOR * title.prominence)
    return max(found, key=lambda phrase: scores[phrase], default=None)


def phrase_element(text: Text) -> Element:
    """The heading that a text is part of, else its block."""
    return text.element.heading or text.element.block


def _without_age(text: str) -> str:
    """Cut off an age or a count that is typed after a headline, behind a dash or in brackets.

    >>> _without_age("Ferry returns (5 minutes ago)"), _without_age("Ferry left 5 minutes ago")
    ('Ferry returns', 'Ferry left 5 minutes ago')
    """
    clause = _LAST_CLAUSE.search(text)
    if clause and len(clause[1].split()) > 1 and clause[1][0].isdigit() and is_note(clause[1]):
        return text[: clause.start()]
    return text


def _introduces(phrase: Headline, following: Headline) -> bool:
    """A few words before larger type, or on a plate before type as large, are a kicker, in any markup."""
    step = following.main.size / phrase.main.size
    is_larger = step >= LARGER_TYPE or (step > 1 and following.main.weight >= BOLD)
    is_badge = phrase.main.element.is_painted and step > 1 / LARGER_TYPE and following.words > phrase.words
    return (is_larger or is_badge) and phrase.words <= FULL_WORDS + 1 and following.words >= 2


def _is_author_of(survey: Survey, name: Headline, title: Headline) -> bool:
    """Whether one phrase is a columnist's name, and the other a title that is set about as large."""
    if title.main.size * LARGER_TYPE < name.main.size or not 2 <= title.words <= TITLE_WORDS:
        return False
    is_summary = title.text.endswith((".", "…")) or bool(title.hints & _OTHER_HINTS)
    if is_summary or not may_be_name(name.text) or may_be_name(title.text):
        return False
    return is_in_title_case(title.text) or survey.is_name(name.text)


def _phrases(survey: Survey, texts: Sequence[Text]) -> list[Headline]:
    phrases: list[Headline] = []
    for element, group in groupby(texts, key=phrase_element):
        phrase = Headline(element, *trim(survey, list(group)))
        if phrases and _continues(phrases[-1], phrase):
            first = phrases.pop()
            phrase = Headline(first.element, [*first.texts, *phrase.texts], first.kicker)
        phrases.append(phrase)
    return phrases


def _continues(first: Headline, second: Headline) -> bool:
    """Whether two blocks are one headline that is set line by line, or word by word."""
    a, b = first.texts[-1], second.texts[0]
    are_close_kin = a.element.parent is b.element.parent and a.element.tag not in ("p", "li")
    return a.markup == b.markup and are_close_kin and a.box.gap(b.box) < a.size * 0.6 and not is_note(second.text)
