"""Take off a headline what shares its link or heading but is set apart: kicker, badge, number, age, byline, summary.

Only the two ends are trimmed, so emphasis in the middle always stays.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from locator.teasers import vocabulary
from locator.teasers.headlines.lines import is_spaced, joined, starts_new_line
from locator.teasers.headlines.text_kinds import (
    FULL_WORDS,
    SENTENCE_WORDS,
    count_words,
    is_byline,
    is_note,
    is_number,
    is_stock_phrase,
    starts_in_lower_case,
)
from locator.teasers.survey import Element, Survey, Text

KICKER_WORDS = 8  # a longer text is no kicker, unless its type is smaller
SMALL_WORD = 4  # letters; such words stay in lower case even in a title that has the others in capitals
SEPARATORS = " |/·•-–—»›>"
LABEL_MARKS = SEPARATORS + ":：[]【】"
_STOPS = (".", "。", "…")
_JOINERS = (":", "：", ",", "|", "/", "-", "–", "—")
_OPENING_BRACKETS = ("(", "[", "（", "【", "［")
_SET_APART_HINTS = vocabulary.KICKER_HINTS | vocabulary.NOTE_HINTS | vocabulary.BYLINE_HINTS | vocabulary.SUMMARY_HINTS


class Trimmed(NamedTuple):
    texts: list[Text]
    kicker: str | None


def trim(survey: Survey, texts: Sequence[Text]) -> Trimmed:
    """The headline among the texts of one heading or block, and the kicker that stood before it."""
    if len(texts) == 1:
        return Trimmed(list(texts), None)
    texts = _without_summary(list(texts))
    main = _main_text(texts[1:] if _opens_with_label(texts) else texts)
    pieces = [_Piece(survey, list(group), main) for _, group in groupby(texts, key=lambda text: _holder(text, main))]
    kickers = []
    while not pieces[-1].is_main and pieces[-1].is_appended_to(pieces[-2]):
        pieces.pop()
    while not pieces[0].is_main and pieces[0].is_prefixed_to(pieces[1]):
        piece = pieces.pop(0)
        if count_words(piece.text) and not is_note(piece.text):
            kickers.append(piece.text.strip(LABEL_MARKS))
    return Trimmed([text for piece in pieces for text in piece.texts], " ".join(kickers) or None)


def _opens_with_label(texts: Sequence[Text]) -> bool:
    """Whether the first text is a few words and a stop in a colour of their own, as in "Big read. Ferry returns"."""
    if len(texts) < 2:
        return False
    first, second = texts[:2]
    is_label = first.text.rstrip().endswith((".", ":")) and count_words(first.text) <= FULL_WORDS
    is_set_alike = (first.size, first.weight) == (second.size, second.weight)
    return is_label and is_set_alike and first.colour != second.colour and count_words(second.text) >= 2


def _main_text(texts: Sequence[Text]) -> Text:
    """The longest text in the style that fills the most room. Beyond a sentence's length, only size counts."""
    words: dict[object, float] = defaultdict(float)
    for text in texts:
        words[text.style] += count_words(text.text)

    def merit(text: Text) -> tuple[bool, float, float, float]:
        room = min(words[text.style], SENTENCE_WORDS) * text.size**2
        return not text.is_reading, room, words[text.style], count_words(text.text)

    return max(texts, key=merit)


def _holder(text: Text, main: Text) -> Element | Text:
    """The outermost of a text's wrappers, or the text itself if it has none."""
    wrappers = _wrappers(text, main)
    return wrappers[-1] if wrappers else text


def _wrappers(text: Text, main: Text) -> list[Element]:
    """The elements round a text that do not hold the main text too."""
    return list(takewhile(lambda element: not element.holds(main.element), text.element.lineage()))


class _Piece:
    """Neighbouring texts in one element, and the ways in which they differ from the headline's main text."""

    def __init__(self, survey: Survey, texts: list[Text], main: Text) -> None:
        self.texts, self.text = texts, joined(texts)
        self.words = count_words(self.text)
        self.is_main = main in texts
        self.is_ruby = any(text.is_reading or text.element.tag == "ruby" for text in texts)
        own = max(texts, key=lambda text: len(text.text))
        wrappers = _wrappers(own, main)
        is_emphasis = any(element.tag in vocabulary.EMPHASIS_TAGS for element in wrappers)
        self.is_smaller = own.size < 0.95 * main.size
        self.is_larger = own.size > 1.05 * main.size
        self.is_recoloured = own.colour != main.colour
        is_restyled = own.weight != main.weight or (own.face != main.face and not is_emphasis)
        self.is_in_capitals = _is_in_capitals(own) and not _is_in_capitals(main)
        self.is_boxed = any(element.is_painted or not element.is_inline for element in wrappers)
        self.is_named = any(element.tag == "time" or element.hint_words & _SET_APART_HINTS for element in wrappers)
        self.is_set_apart = self.is_smaller or self.is_larger or self.is_recoloured or is_restyled
        self.is_counter = survey.is_note_slot(own) and bool(wrappers)

    def is_prefixed_to(self, rest: _Piece) -> bool:
        """Whether it stands before the headline, and is not its first words."""
        if self._is_plainly_extra():
            return True
        if self.is_ruby or not self.is_set_apart:
            return self.is_named
        if is_number(self.text):
            return self.is_boxed or not self.text[-1].isdigit()
        if (self.words > KICKER_WORDS or (self.is_larger and self.words >= 2)) and not self.is_smaller:
            return False
        if self.is_named or self.text.startswith(_OPENING_BRACKETS) or self.text.endswith(_JOINERS):
            return True
        if starts_in_lower_case(rest.text) or rest.text.startswith((",", "'s", "’s")):  # the sentence goes on
            return False
        if not is_spaced(self.texts[-1], rest.texts[0]):
            return self.is_boxed
        is_marked = self.is_boxed or self.is_smaller or self.is_recoloured or self.is_in_capitals
        return is_marked or starts_new_line(self.texts[-1], rest.texts[0]) or _starts_sentence(rest.text)

    def is_appended_to(self, rest: _Piece) -> bool:
        """Whether it stands after the headline, and is not its last words."""
        if self._is_plainly_extra() or self.is_named:
            return True
        if self.is_ruby or not self.is_set_apart:
            return False
        if is_byline(self.text) or self.text.startswith(_OPENING_BRACKETS):
            return True
        if is_stock_phrase(self.text) and not is_number(self.text) and not self.text.islower():
            return True
        is_marked = self.is_smaller or (self.is_boxed and self.is_recoloured)
        return is_marked and is_spaced(rest.texts[-1], self.texts[0]) and not starts_in_lower_case(self.text)

    def _is_plainly_extra(self) -> bool:
        is_separator = not self.text.strip(SEPARATORS)
        is_marked = self.is_smaller or self.is_recoloured or self.is_boxed
        return not self.is_ruby and (is_separator or self.is_counter or (is_marked and is_note(self.text)))


def _starts_sentence(text: str) -> bool:
    """Whether a text starts with a capital that is not due to a style in which every word has one.

    >>> [_starts_sentence(text) for text in ("Ferry returns to port", "Returns to the Islands", "NATO plan fails")]
    [True, False, False]
    """
    first, *others = text.split()
    return first.istitle() and any(word.islower() and len(word) > SMALL_WORD for word in others)


def _is_in_capitals(text: Text) -> bool:
    return text.text.isupper() or "uppercase" in text.face


def _without_summary(texts: list[Text]) -> list[Text]:
    """Cut off a summary that follows its headline in plainer type, on a new line or after a stop."""
    for at in range(1, len(texts)):
        last, following = texts[at - 1], texts[at]
        is_plainer = following.size < last.size or (following.size == last.size and following.weight < last.weight)
        is_run_in = last.text.rstrip("\"'”’» ").endswith((".", "?", "!"))
        goes_on = last.text.rstrip().endswith(_JOINERS) or following.text.lstrip().startswith(_JOINERS)
        goes_on |= starts_in_lower_case(following.text) and not is_run_in
        if not is_plainer or following.is_reading or goes_on or not (is_run_in or starts_new_line(last, following)):
            continue
        before, after = count_words(joined(texts[:at])), count_words(joined(texts[at:]))
        ends_as_title = following.element.heading is not None and not joined(texts).endswith(_STOPS)
        is_label = _is_in_capitals(last) or (is_run_in and ends_as_title)
        is_kicker = following.size == last.size and before <= FULL_WORDS and is_label
        least = 2 if following.size < 0.85 * last.size else 3
        if before >= least and after >= 3 and not is_kicker:
            return texts[:at]
    return texts
