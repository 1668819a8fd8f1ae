"""What in a URL names a story: a slug, or an id, which outlives a rewritten slug and a move to another section.

Dates, prices and model numbers look like ids. So an id is sure only where little else would look like it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from locator.urls import words
from locator.urls.spelling import Address, address
from locator.urls.words import words_in

SLUG_WORDS = 3  # fewer make a section's name
_ID_DIGITS = 5  # a shorter number is as often a year, a score or a page
_SURE_DIGITS = 7  # a number this long is seldom a section's, a post code or a sum in a headline

_YEAR, _MONTH, _DAY = r"(19|20)\d\d", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_TIME = r"([01]\d|2[0-3])([0-5]\d){0,2}"
_DATE = re.compile(
    rf"{_YEAR}{_MONTH}({_DAY}({_TIME})?)?|({_DAY}{_MONTH}|{_MONTH}{_DAY}){_YEAR}({_TIME})?|{_MONTH}{_YEAR}|{_YEAR}{_YEAR}"
)
_SHORT_DATE = re.compile(rf"({_DAY}{_MONTH}|{_MONTH}{_DAY})\d\d|\d\d{_MONTH}{_DAY}")  # a fifth of all six-digit ids too
# Long numbers that may be an id or a date: one without leading zeros, Persian, Thai, Taiwanese, or with a time.
_ODD_DATE = re.compile(
    rf"20[0-3]\d{{4}}|\d{{3}}20[0-3]\d|(1[34]\d\d|25[5-9]\d|1[01]\d){_MONTH}{_DAY}|2\d{_MONTH}{_DAY}{_TIME}"
)
_DATED_PATH = re.compile(rf"/{_YEAR}/\w{{1,3}}/.*[^\d/]")
_NUMBERED_PATH = re.compile(rf"/(?!{_YEAR}\b)\d{{3,}}(\.\w+)?$")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_CODE = re.compile(r"(?=.{6})(.*(\d{5}|\d[a-z]{1,4}\d).*|(?=.{10,16}$)[a-z]+\d+[a-z]+)", re.IGNORECASE | re.ASCII)
_UNSPACED_PHRASE = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{6,}")
_WORD_BEFORE_NUMBER = re.compile(r"(?<=/)[a-z]+(?=\d{6,}(/|$))", re.IGNORECASE)
_MIRROR = re.compile(r"^(m|mobile|amp)\.(?=.+\.)")
_COPY = re.compile(r"^/amp(?=/)|[/.]amp$|/index\.(html?|php)$")


class StoryId(NamedTuple):
    name: str  # with the host, and the series where it is not that of articles
    is_sure: bool
    is_last: bool  # no slug follows it, so it is not a section's

    @property
    def code(self) -> str:
        """The last part of the name."""
        return self.name.rpartition("/")[2]

    @property
    def may_be_date(self) -> bool:
        """Whether it also reads as a day, as 040127 does. All of a day's stories may share it."""
        return any(map(_SHORT_DATE.fullmatch, re.findall(r"\d+", self.name.partition("/")[2])))

    @property
    def bare_name(self) -> str:
        """The name without the word before a long number: /article4471902 becomes /plus4471902 behind a paywall."""
        return _WORD_BEFORE_NUMBER.sub("", self.name)


@lru_cache(maxsize=8192)
def names_story(path: str) -> bool:
    """Whether a path holds a slug or an id, and so names one story with no help from the query.

    >>> [names_story(path) for path in ("/ferry-returns-today", "/n/4471902", "/sport", "/view_news_item")]
    [True, True, False, False]
    """
    if Address("", path, (), "").is_script:
        return any(_is_sure(word) for word in words_in(path))
    if _NUMBERED_PATH.search(path) or _DATED_PATH.search(path) or _UNSPACED_PHRASE.search(path):
        return True
    return any(_is_slug(segment) or _ids_in(segment) for segment in _segments(path))


def main_copy(found: Address) -> Address:
    """The address of a story's own page, given that of its copy for phones or its index file.

    >>> str(main_copy(address("https://m.post.example/ferry-returns-today/amp")))
    'post.example/ferry-returns-today'
    """
    path = _COPY.sub("", found.path)
    is_story = path != found.path and names_story(path) and not (found.is_script and found.query)
    return found._replace(host=_MIRROR.sub("", found.host), path=path if is_story else found.path)


@lru_cache(maxsize=8192)
def find_id(url: str) -> StoryId | None:
    """The id in a URL, or None.

    >>> find_id("https://post.example/local/ferry-returns-4471902")
    StoryId(name='post.example/4471902', is_sure=True, is_last=True)
    >>> find_id("https://post.example/local/44719/ferry-returns")
    StoryId(name='post.example/44719', is_sure=False, is_last=False)
    >>> find_id("https://post.example/formula1news/ferry-returns-04012027")
    """
    found = main_copy(address(url))
    if not names_story(found.path):
        return None
    ids, is_sure = _in_path(_segments(found.path))
    in_query = id_parameter(found)
    if not is_sure and len(in_query) >= _ID_DIGITS and not _DATE.fullmatch(in_query):
        ids, is_sure = [in_query], _is_sure(in_query)
    if not ids:
        return None
    series = [name for name, word in words.OTHER_SERIES.items() if any(map(word.fullmatch, _segments(found.path)))]
    name = "/".join([found.host, *series[:1], *ids])
    return StoryId(name, is_sure, is_last=ids[0] == in_query or ids[0] in found.path.rpartition("/")[2])


def id_parameter(found: Address) -> str:
    """The value of a parameter such as `id=7`, or nothing."""
    return next((value for name, value in found.query if words.ID.fullmatch(name) and re.search(r"\d", value)), "")


def slug(found: Address) -> str:
    """The path's last slug and what follows it, in lower case and without an id.

    >>> slug(address("https://post.example/local-news/Ferry-returns-today-4471902.html"))
    'ferry-returns-today-'
    """
    segments = _segments(found.path)
    start = max((at for at, segment in enumerate(segments) if _is_slug(segment)), default=len(segments))
    pieces = [(piece, segment) for segment in segments[start:] for piece in re.split(r"([\W_])", "/" + segment)]
    return "".join(piece for piece, segment in pieces if piece not in _ids_in(segment)).removeprefix("/").casefold()


def has_slug(url: str) -> bool:
    """Whether the path tells a story in words.

    >>> has_slug("https://post.example/ferry-returns-today"), has_slug("https://post.example/n/4471902")
    (True, False)
    """
    found = address(url)
    return bool(_UNSPACED_PHRASE.search(found.path)) or sum(word.isalpha() for word in words_in(slug(found))) >= 2


def is_token(value: str) -> bool:
    """Whether a value looks drawn at random or read off a clock, as one that changes at each visit does.

    >>> [is_token(value) for value in ("9c1f04be", "1799050000", "4471902", "homepage2")]
    [True, True, False, False]
    """
    is_clock = re.fullmatch(r"1\d{9}(\d{3})?|0\.\d{8,}", value)
    is_hexadecimal = re.fullmatch(r"(?=.*[a-f])(?=.*\d)[\da-f-]{6,}", value, re.IGNORECASE)
    return bool(is_clock or is_hexadecimal) or any(map(_is_random, words_in(value)))


def without_tokens(url: str) -> str:
    """The URL without the parameters whose name or value is a token.

    >>> without_tokens("https://post.example/api?page=2&_=1799050000123")
    'https://post.example/api?page=2'
    """
    path, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if not any(map(is_token, pair.split("=")))]
    return f"{path}?{'&'.join(kept)}"


def _segments(path: str) -> list[str]:
    return words.EXTENSION.sub("", path).split("/")


def _is_slug(segment: str) -> bool:
    found = words_in(segment)
    return len(found) >= SLUG_WORDS and not all(map(words.PAGE_TYPE.fullmatch, found))


def _in_path(segments: list[str]) -> tuple[list[str], bool]:
    """The ids of the last segment that has any, and whether they are sure. Earlier ones are those of sections."""
    for at in reversed(range(len(segments))):
        # A code such as rtx5090ti names a story only where nothing else does.
        ids = [word for word in _ids_in(segments[at]) if word.isdigit() or _is_lettered_number(word) or is_token(word)]
        if not ids:
            continue
        rest = [segment for segment in segments[at + 1 :] if not words.PAGE_TYPE.fullmatch(segment)]
        is_sure = any(map(_is_sure, ids))
        if is_sure and _is_slug(segments[at]):  # in ferry-returns_6212345_82344, the shorter number is the section's
            ids = list(filter(_is_sure, ids))
        if not rest:  # at the very end, six digits will do
            last = words_in(segments[at])[-1]
            is_sure |= last in ids and bool(re.fullmatch(r"\d{6}", last)) and not _SHORT_DATE.fullmatch(last)
        # What follows an id is its slug, or else a page of its own, such as /comments or /photo/2.
        subpages = [segment for segment in rest if len(words_in(segment)) < 2 and not _UNSPACED_PHRASE.search(segment)]
        numbers = [word for word in words_in(segments[at]) if word.isdigit()]
        if not _is_slug(segments[at]):  # all of 4471902_2 is the id
            ids += [number for number in numbers if number not in ids]
        return ids + subpages, is_sure
    return [], False


@lru_cache(maxsize=8192)
def _ids_in(segment: str) -> tuple[str, ...]:
    """The words of a segment that a machine may have made: UUIDs, long numbers other than dates, and codes."""
    if uuid := _UUID.search(segment):
        return (uuid[0],)
    found = words_in(segment)
    ids = []
    for at, word in enumerate(found):
        is_inside = 0 < at < len(found) - 1
        is_prose = len(found) >= SLUG_WORDS and (word.endswith("000") or (is_inside and len(word) < _SURE_DIGITS))
        if word.isdigit():
            is_id = len(word) >= _ID_DIGITS and not _DATE.fullmatch(word)
        else:
            is_id = bool(_CODE.fullmatch(word)) or _is_random(word)
        if is_id and not is_prose:
            ids.append(word)
    return tuple(ids)


def _is_sure(word: str) -> bool:
    if word.isdigit():
        return len(word) >= _SURE_DIGITS and not _DATE.fullmatch(word) and not _ODD_DATE.fullmatch(word)
    if _is_lettered_number(word):
        return _is_sure(re.sub(r"\D", "", word))
    return bool(_UUID.fullmatch(word)) or (len(word) >= 10 and _is_random(word))


def _is_lettered_number(word: str) -> bool:
    """Whether it is a long number with a few letters at one end, as in article4471902."""
    number = re.fullmatch(r"[a-z]*(\d{6,})[a-z]{0,2}", word, re.IGNORECASE)
    return bool(number and not _DATE.fullmatch(number[1]))


def _is_random(word: str) -> bool:
    """Names and model numbers change between letters and digits, or between cases, only a few times."""
    if len(word) < 8 or word.isalpha() or not word.isascii():
        return False
    return len(re.findall(r"\d+|[A-Z]+[a-z]*|[a-z]+", word)) >= 5
