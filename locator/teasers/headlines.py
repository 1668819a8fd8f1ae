"""Which of the texts in a link or a card is the headline."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from locator.model.geometry import Box
from locator.teasers.survey import Element, Link, Survey, Text

FULL_WORDS = 4  # from this length on, a text reads as a headline rather than as a label
LONG_WORDS = 30  # and from this one, as a summary
_BOLD = 600
_JOINERS = (":", ",", "|", "/", "-", "–", "—")
_WORD = re.compile(r"[^\s\d\W]\S*")
# Scripts written without spaces, and the usual length of a word in each.
_UNSPACED = [(re.compile(r"[\u3040-\u30ff\u3400-\u9fff]"), 1.8), (re.compile(r"[\u0e00-\u109f\u1780-\u17ff]"), 5.0)]
_TITLE_HINTS = frozenset({"headline", "title", "hed", "heading", "titulo", "titre", "titel"})
_OTHER_HINTS = frozenset(
    {"kicker", "eyebrow", "rubric", "summary", "description", "desc", "dek", "standfirst", "excerpt", "byline"}
    | {"author", "credit", "copyright", "timestamp", "date", "meta", "metadata", "comments", "badge", "duration"}
)


def count_words(text: str) -> float:
    """The length of a text in words, in any script. Numbers and marks do not count."""
    words: float = len(_WORD.findall(text))
    if not text.isascii():
        words = max(words, *(len(letters.findall(text)) / length for letters, length in _UNSPACED))
    return words


class Headline:
    """Texts that a reader takes in as one phrase."""

    def __init__(self, element: Element, texts: Sequence[Text]) -> None:
        self.element, self.texts = element, texts
        self.box = Box.around(text.box for text in texts)
        self.text = _joined(texts)
        self.words = count_words(self.text)
        self.main = max(texts, key=lambda text: len(text.text.strip()))
        self.style = (self.main.size, self.main.weight)
        self.prominence = self._prominence()

    @property
    def is_full(self) -> bool:
        """Whether it can be taken for a headline without more evidence."""
        return self.words >= FULL_WORDS or (self.element.is_heading and self.words >= 2)

    def _prominence(self) -> float:
        hints = self.element.hint_words | self.main.element.hint_words
        if parent := self.main.element.parent:
            hints |= parent.hint_words
        score = self.main.size * min(1.0, (self.words + 0.1) / FULL_WORDS) ** 0.5
        score *= 1.2 if self.main.weight >= _BOLD else 1
        score *= 1.5 if self.element.is_heading else 1
        score *= 1.2 if hints & _TITLE_HINTS else 1
        score *= 0.6 if hints & _OTHER_HINTS else 1
        is_prose = self.words > LONG_WORDS or (self.words > 2 * FULL_WORDS and self.text.endswith("."))
        return float(score * (0.75 if is_prose else 1))


def best_headline(texts: Sequence[Text]) -> Headline | None:
    """The most prominent phrase; of equals, the first."""
    phrases = [phrase for phrase in _phrases(texts) if any(letter.isalnum() for letter in phrase.text)]
    kickers = {phrase for phrase, following in pairwise(phrases) if _is_kicker(phrase, following)}
    return max(phrases, key=lambda phrase: phrase.prominence * (0.5 if phrase in kickers else 1), default=None)


def is_in_sentence(survey: Survey, link: Link, headline: Headline) -> bool:
    """Whether a link's text is some words of a sentence: unlinked text in the same type shares its lines."""
    block, box = headline.main.element.block, headline.box
    if headline.element.is_heading or headline.main.element.link is not link or link.element.holds(block):
        return False
    nearby = slice(
        max(block.texts.start, link.element.texts.start - 4), min(block.texts.stop, link.element.texts.stop + 4)
    )
    prose = [
        text
        for text in survey.texts_at(nearby)
        if not text.element.link and text.element.block is block and (text.size, text.weight) == headline.style
    ]
    beside = [text for text in prose if text.box.y < box.bottom - 4 and text.box.bottom > box.y + 4]
    return sum(count_words(text.text) for text in beside) >= FULL_WORDS


def _is_kicker(phrase: Headline, following: Headline) -> bool:
    """A few words before larger type introduce it, whatever their markup says."""
    return phrase.words <= FULL_WORDS + 1 and following.words >= 2 and following.main.size >= 1.15 * phrase.main.size


def _phrases(texts: Sequence[Text]) -> list[Headline]:
    phrases: list[Headline] = []
    for element, group in groupby(texts, key=_phrase_element):
        phrase = Headline(element, _without_summary(list(group)))
        if phrases and _continues(phrases[-1], phrase):
            phrase = Headline(phrases[-1].element, [*phrases.pop().texts, *phrase.texts])
        phrases.append(phrase)
    return phrases


def _phrase_element(text: Text) -> Element:
    """The heading that the text is part of, else its block."""
    for depth, element in enumerate(text.element.lineage()):
        if element.is_heading:
            return element
        if depth == 5:
            break
    return text.element.block


def _without_summary(texts: list[Text]) -> list[Text]:
    """Cut off a summary that follows its headline in the same block in plainer type, on a new line or after a stop."""
    for at in range(1, len(texts)):
        last, following = texts[at - 1], texts[at]
        is_plainer = following.size < last.size or (following.size == last.size and following.weight < last.weight)
        on_new_line = following.box.y >= last.box.bottom - last.size / 3
        is_run_in = last.text.rstrip("\"'”’» ").endswith((".", "?", "!"))
        goes_on = last.text.rstrip().endswith(_JOINERS) or following.text.lstrip().startswith(_JOINERS)
        is_break = is_plainer and (on_new_line or is_run_in) and not goes_on
        if is_break and all(count_words(_joined(part)) >= 3 for part in (texts[:at], texts[at:])):
            return texts[:at]
    return texts


def _continues(first: Headline, second: Headline) -> bool:
    """Whether two blocks are one headline that is set line by line, or word by word."""
    a, b = first.texts[-1], second.texts[0]
    same_type = (a.size, a.weight, a.colour) == (b.size, b.weight, b.colour)
    same_markup = (a.element.tag, a.element.hints) == (b.element.tag, b.element.hints)
    are_close_kin = a.element.parent is b.element.parent and a.element.tag not in ("p", "li")
    return same_type and same_markup and are_close_kin and a.box.gap(b.box) < a.size * 0.6


def _joined(texts: Sequence[Text]) -> str:
    """Join texts, with a space wherever the page shows a gap."""
    parts = [texts[0].text]
    for before, text in pairwise(texts):
        one_line = max(before.box.height, text.box.height) < 2 * text.size
        is_apart = before.element.block is not text.element.block or before.element is text.element
        parts += [" " if is_apart or (one_line and before.box.gap(text.box) > 1) else "", text.text]
    return " ".join("".join(parts).replace("\xad", "").split())
