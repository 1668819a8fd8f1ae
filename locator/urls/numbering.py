"""Whether an address is dated or numbered, as an article's is and a section's is not."""

import re
from functools import lru_cache
from typing import NamedTuple

from locator.urls import words
from locator.urls.counters import target
from locator.urls.spelling import address

_DATE = re.compile(r"(?<!\d)(19|20)\d\d([/-]?(0[1-9]|1[0-2])[/-]?[0-3]\d|[/-](\d\d?|[a-z]{3})[/-])")
_ENDS_IN_DATE = re.compile(r"/\d{4}[/-]\d\d?([/-]\d\d?)?$")  # an issue, or a day's archive
_YEAR = re.compile(r"(?<![a-z\d])(19|20)\d\d(?![a-z\d])")
_ID = re.compile(r"\d{4}|\d[a-z]{1,4}\d")
_LONG_ID = re.compile(r"\d{6}|(\d[a-z]{1,4}){2}\d")
_WORD_OR_NUMBER = re.compile(r".{,4}|\d+|[A-Z]?[a-z]+\d*|[A-Z]+")
_INDEX_FILE = re.compile(r"/(index|default|home|main)\.\w+$")
_PARAMETER = re.compile(r"/[^/]*=[^/]*(?=/)")  # as in /ref=home/story


class Numbering(NamedTuple):
    """The dates, numbers and codes of an address."""

    path: str  # in lower case, with the route of a one-page app, and without parameters or an index file
    has_index_file: bool
    is_dated: bool
    has_id: bool  # in the path's last two parts, where a shorter number or a year is none
    has_long_id: bool  # too long to number sections
    has_number_in_query: bool  # as a parameter's whole value
    has_code: bool  # anywhere, something that is neither a word nor a number, such as Zk81QmTx
    has_digit: bool  # anywhere

    @property
    def is_numbered(self) -> bool:
        """Whether the path is very likely one article's."""
        return self.is_dated or self.has_long_id

    @property
    def is_only_words(self) -> bool:
        """Whether nothing in it is made for one article, so that it may hold another tomorrow."""
        return not (self.has_digit or self.has_code)


@lru_cache(maxsize=8192)
def numbering(url: str) -> Numbering:
    """The numbering of the address that a link leads to, past any click counter.

    >>> paths = ("/2027/01/04/ferry", "/n/4471902", "/2027/01/04", "/formula1")
    >>> [numbering(f"https://post.example{path}").is_numbered for path in paths]
    [True, True, False, False]
    """
    found = address(target(url))
    whole = _PARAMETER.sub("", found.path.lower())
    if found.fragment.startswith(("/", "!")):  # the route of a one-page app
        whole += "/" + found.fragment.lstrip("!/").lower()
    whole += "".join(f"/{value.lower()}" for name, value in found.query if name == "q" and "/" in value)  # Drupal's
    path = _INDEX_FILE.sub("", whole)
    last_parts = [words.EXTENSION.sub("", each) for each in path.split("/") if each][-2:]
    values = [value for _, value in found.query]
    all_words = words.words_in(" ".join([found.path, *values]))
    return Numbering(
        path=path,
        has_index_file=path != whole,
        is_dated=bool(_DATE.search(path)) and not _ENDS_IN_DATE.search(path),
        has_id=any(_ID.search(_YEAR.sub("", each)) for each in last_parts),
        has_long_id=path == whole and any(map(_LONG_ID.search, last_parts)),
        has_number_in_query=any(map(str.isdigit, values)),
        has_code=any(word.isascii() and not _WORD_OR_NUMBER.fullmatch(word) for word in all_words),
        has_digit=bool(re.search(r"\d", "".join([*all_words, found.fragment]))),
    )
