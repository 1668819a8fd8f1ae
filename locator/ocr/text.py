"""Small measures of text that hold in every script."""

import re
import unicodedata
from collections.abc import Iterable

_LOOK_ALIKES = set("ABCEHKMOPTXYabcekmnoprtuxy")  # Latin letters that a Cyrillic or Greek one is mistaken for
_INITIALS = re.compile(r"\b[A-Z]{3,4}\b")


def is_wide(character: str) -> bool:
    """Whether it is a Chinese or Japanese character, or one of their marks."""
    return unicodedata.east_asian_width(character) in "WF"


def breadth(text: str) -> int:
    """The length of `text`, where a Chinese or Japanese character counts twice, since it says about that much more.

    >>> breadth("news"), breadth("新闻")
    (4, 4)
    """
    return len(text) + sum(map(is_wide, text))


def is_right_to_left(text: str) -> bool:
    """Whether most of its letters run from right to left.

    >>> is_right_to_left("أخبار BBC"), is_right_to_left("news")
    (True, False)
    """
    directions = [unicodedata.bidirectional(character) for character in text]
    return directions.count("AL") + directions.count("R") > directions.count("L")


def trails_off(text: str) -> bool:
    """Whether it ends in an ellipsis, of which only two dots may have been read.

    >>> [trails_off(text) for text in ("Ferry ret…", "Ferry ret..", "Ferry returns.")]
    [True, True, False]
    """
    return text.endswith(("..", "…"))


def has_only_look_alikes(text: str) -> bool:
    """Whether a line was read with Latin letters, all of which may be Cyrillic or Greek. Initials don't count.

    >>> [has_only_look_alikes(text) for text in ("3ABACTOBKY", "Паром Ha остров", "Новый iPhone", "Репортаж BBC")]
    [True, True, False, False]
    """
    latin = set(re.findall("[A-Za-z]", text if text.isupper() else _INITIALS.sub("", text)))
    return bool(latin) and latin <= _LOOK_ALIKES


def joined(lines: Iterable[str]) -> str:
    """Wrapped lines as one text. No space follows a hyphen, or stands between Chinese, Japanese or Thai letters.

    >>> joined(["Storm hits the south-", "east coast", "today"]), joined(["打ち", "上げ"])
    ('Storm hits the south-east coast today', '打ち上げ')
    """
    text = ""
    for line in filter(None, (" ".join(line.split()) for line in lines)):
        is_hyphenated = text.endswith("-") and not text.endswith(" -")
        runs_on = not text or is_hyphenated or _sets_no_spaces(text[-1]) or _sets_no_spaces(line[0])
        text += line if runs_on else f" {line}"
    return text


def _sets_no_spaces(character: str) -> bool:
    script = unicodedata.name(character, "").partition(" ")[0]
    return script == "THAI" or (is_wide(character) and script != "HANGUL")
