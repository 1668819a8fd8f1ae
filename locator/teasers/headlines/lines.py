"""How neighbouring texts stand to each other, and how they read together."""

import re
from collections.abc import Sequence
from itertools import pairwise

from locator.teasers.survey import Text

WORD_GAP = 0.15  # em; texts further apart than this are two words, though the markup has no space between them
# The soft hyphen, other hints on where a line may break, and the private letters that fonts of icons use.
_NO_LETTERS = re.compile("[\xad\u200b\u2060\ufeff\ue000-\uf8ff]")


def starts_new_line(before: Text, text: Text) -> bool:
    """Whether a text starts on a later line than the one on which the text before it ends."""
    last, first = before.last_line, text.first_line
    if not text.face.endswith("horizontal-tb"):
        return abs(first.centre[0] - last.centre[0]) > max(first.width, last.width) / 2
    return first.y >= last.bottom - min(first.height, last.height) / 2


def is_spaced(before: Text, text: Text) -> bool:
    """Whether a reader sees two words where these texts meet, and not one word that changes its style."""
    if before.text.endswith(" ") or text.text.startswith(" "):
        return True
    if before.element.block is not text.element.block:
        return True
    if before.element.tag == "ruby" or text.element.tag == "ruby":  # a wide reading spreads its letters out
        return False
    return not starts_new_line(before, text) and before.last_line.gap(text.first_line) > WORD_GAP * text.size


def joined(texts: Sequence[Text]) -> str:
    """The words of texts that follow each other, without the readings that stand over Japanese letters."""
    texts = [text for text in texts if not text.is_reading]
    parts = [text.text for text in texts[:1]]
    for before, text in pairwise(texts):
        if is_spaced(before, text):
            parts.append(" ")
        parts.append(text.text)
    return " ".join(_NO_LETTERS.sub("", "".join(parts)).split())
