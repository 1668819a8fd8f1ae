"""Text as classified tokens: tags, blanks, numbers, words and punctuation."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

TokenKind = Literal["tag", "blank", "number", "word", "punctuation"]

_FORM_LENGTH = 60  # characters at the start of a text that give its form
_NUMBER = r"\d+(?:[.,:]\d+)*"
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u0900-\u0dff\u0e31-\u0e4e\u200c])+"  # with their combining marks
_WORD = rf"{_LETTERS}(?:['’-]{_LETTERS})*"
_TOKEN = re.compile(rf"(\s+)|({_NUMBER})|({_WORD})|(.)")
_KINDS: tuple[TokenKind, ...] = ("tag", "blank", "number", "word", "punctuation")  # by group of _TOKEN
_PHRASE, _FIGURE = re.compile(rf"{_WORD}(?:[\s,.]+{_WORD})*"), re.compile(_NUMBER)


class Token(NamedTuple):
    """A stretch `start:end` of a text. A tag has no length, and its `text` is the formatting that starts there."""

    kind: TokenKind
    text: str
    start: int
    end: int


def tokenise(text: str, tags: Iterable[tuple[int, str]] = (), cuts: Iterable[int] = ()) -> list[Token]:
    """The tokens of a text. `tags` are names at offsets in it, and no token reaches across a tag or one of `cuts`."""
    names = dict(tags)
    tokens, start = [], 0
    for stop in sorted({*names, *cuts, len(text)}):
        for found in _TOKEN.finditer(text, start, stop):
            tokens.append(Token(_KINDS[found.lastindex or 0], found[0], *found.span()))
        if stop in names:
            tokens.append(Token("tag", names[stop], stop, stop))
        start = stop
    return tokens


@lru_cache(maxsize=4096)
def form(text: str) -> str:
    """How a text starts, with `a` for each phrase and `0` for each number.

    >>> form("Was $12.50")
    'a$0'
    """
    return _FIGURE.sub("0", _PHRASE.sub("a", text[:_FORM_LENGTH])).replace(" ", "")
