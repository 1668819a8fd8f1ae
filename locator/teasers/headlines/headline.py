"""Which of the texts in a link or a card is the headline."""

import re
from collections.abc import Sequence
from itertools import groupby, islice, pairwise

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.headlines.extras import SEPARATORS, trim
from locator.teasers.headlines.lines import joined
from locator.teasers.headlines.text_kinds import FULL_WORDS, LONG_WORDS, count_words, is_note
from locator.teasers.survey import Element, Survey, Text

BOLD = 600
LARGER_TYPE = 1.15  # a reader sees type that is so many times the size of another as larger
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
    phrases = (Headline(element, *trim(survey, list(group))) for element, group in groupby(texts, key=phrase_element))
    found = [each for each in phrases if any(map(str.isalnum, each.text))]
    scores = {phrase: phrase.prominence for phrase in found}
    for phrase, following in pairwise(found):
        if _introduces(phrase, following):
            scores[phrase] *= KICKER_FACTOR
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
    """A few words before larger type are a kicker, in any markup."""
    is_larger = following.main.size >= LARGER_TYPE * phrase.main.size
    return is_larger and phrase.words <= FULL_WORDS + 1 and following.words >= 2
