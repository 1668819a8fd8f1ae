"""How strongly two links suggest one article, judged from the two alone."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from locator.urls.counters import is_counter, target
from locator.urls.ids import find_id, id_parameter, is_token, may_be_date, names_story, slug
from locator.urls.spelling import Address, address
from locator.urls.words import words_in

_TITLE_BYTES = 20  # about four words, in any script
_ALIKE = 0.5  # the share of their words that two wordings of one story have in common


class Mention(NamedTuple):
    """A link to an article, with the headline that it had. A link can have several mentions, or no headline."""

    url: str
    headline: str = ""

    @property
    def wording(self) -> str:
        """The headline without case, punctuation and soft hyphens."""
        return _wording(self.headline)

    @property
    def is_titled(self) -> bool:
        """Whether the headline is long enough to be one story's own, as "Read more" is not."""
        return len(self.wording.encode()) >= _TITLE_BYTES


def destination(url: str) -> Address:
    """The address of the page that a link leads to."""
    return address(target(url))


@lru_cache(maxsize=8192)
def article_key(url: str) -> str:
    """Equal for the URLs of one article, as far as a URL alone can tell. A page can tell more: see `PageLinks`.

    >>> article_key("https://post.example/ferry-returns-today?page=2#video")
    'post.example/ferry-returns-today'
    >>> article_key("https://post.example/read.php?id=7&t=9c1f04be77a2#top")
    'post.example/read.php?id=7'
    """
    found = destination(url)
    if names_story(found.path):
        return str(found._replace(query=(), fragment=""))
    if not found.fragment.startswith(("/", "!")):  # those are routes, as in #/story/1
        found = found._replace(fragment="")
    if own_id := id_parameter(found):
        found = found._replace(query=tuple(pair for pair in found.query if pair[1] == own_id or not is_token(pair[1])))
    return str(found)


def story_id(url: str) -> str | None:
    """The host and the story's id, where the URL holds a sure one.

    >>> story_id("https://post.example/local/ferry-returns-4471902")
    'post.example/4471902'
    """
    story = find_id(target(url))
    return story.name if story and story.is_sure else None


@lru_cache(maxsize=8192)
def names(url: str) -> tuple[str, ...]:
    """The names to file a URL under, its whole address first. Two URLs that share none are never one article.

    >>> print(*names("https://post.example/n/4471902#top"), sep="\\n")
    address post.example/n/4471902#top
    key post.example/n/4471902
    id post.example/4471902
    stem post.example 4471902
    """
    story = find_id(target(url))
    found = {"address": str(destination(url)), "key": article_key(url), "id": story and story.name, "stem": stem(url)}
    return tuple(f"{kind} {name}" for kind, name in found.items() if name)


@lru_cache(maxsize=8192)
def stem(url: str) -> str | None:
    """What is left of a URL when all that might change under one story is taken away: sections, labels and tokens.

    Links with one stem are one article if they also have one headline. Numbers stay, so that today's crossword
    is not yesterday's.

    >>> stem("https://post.example/2027/local/ferry-returns-today")
    'post.example 2027 ferry returns today'
    >>> stem("https://post.example/read.php?n=7&from=top&t=1799050000")
    'post.example/read.php?n=7'
    """
    found = destination(url)
    numbers = [word for word in words_in(found.path) if re.search(r"\d", word)]
    if own_words := slug(found):
        if is_counter(target(url)):
            numbers = [number for number in numbers if not is_token(number)]
        return " ".join(filter(None, [found.host, *numbers, id_parameter(found), *own_words]))
    query = tuple(pair for pair in found.query if re.search(r"\d", pair[1]) and not is_token(pair[1]))
    if is_counter(target(url)):
        folders = [segment for segment in found.path.split("/") if not _may_be_token(segment)]
        return str(Address(found.host, "/".join(folders), query, ""))
    if numbers and names_story(found.path):  # by a number or a code
        return " ".join([found.host, *numbers])
    return str(Address(found.host, found.path, query, "")) if query else None


def have_other_ids(a: Mention, b: Mention) -> bool:
    """Whether two links to one path name different items in their queries, as ?id=7 and ?id=8 do."""
    ids = {id_parameter(destination(each.url)) for each in (a, b)}
    return len(ids - {""}) > 1 and not have_one_headline(a, b)


def have_one_headline(a: Mention, b: Mention) -> bool:
    return bool(a.wording) and a.wording == b.wording


def tell_one_story(a: Mention, b: Mention) -> bool:
    """Whether the words of two links bear out the id that they share."""
    slug_a, slug_b = slug(destination(a.url)), slug(destination(b.url))
    if have_one_headline(a, b) or (slug_a and slug_a == slug_b):
        return True
    story = find_id(target(a.url))
    if story and may_be_date(story):
        return False
    return _are_alike(slug_a, slug_b) or _are_alike(a.wording.split(), b.wording.split())


@lru_cache(maxsize=8192)
def _wording(headline: str) -> str:
    return " ".join(words_in(headline.replace("\N{SOFT HYPHEN}", "").casefold()))


def _are_alike(a: list[str], b: list[str]) -> bool:
    """Short words are left out: in most languages they are the ones that every sentence has."""
    long_a, long_b = ({word for word in each if len(word) > 3} for each in (a, b))
    shared = len(long_a & long_b)
    return shared >= 2 and shared >= _ALIKE * max(len(long_a), len(long_b))


def _may_be_token(segment: str) -> bool:
    """In a counter's path, whatever is no plain word or number may be made anew for each visit."""
    return is_token(segment) or not re.fullmatch(r"[a-z.]*|\d+", segment)
