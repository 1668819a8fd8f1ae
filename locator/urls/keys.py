"""The names under which a URL is filed. The store keeps their hashes, so their spelling must not change."""

import re
from functools import lru_cache

from locator.urls import words
from locator.urls.counters import is_counter, target
from locator.urls.ids import find_id, id_parameter, is_token, main_copy, names_story, slug
from locator.urls.spelling import Address, Parameter, address
from locator.urls.words import words_in

_TOKEN_LENGTH = 8  # of a folder that a site makes up for one visit


@lru_cache(maxsize=8192)
def names(url: str) -> tuple[str, ...]:
    """The names to file a URL under, its whole address first. Two URLs that share none are never one article.

    >>> print(*names("https://post.example/n/4471902#top"), sep="\\n")
    address post.example/n/4471902#top
    key post.example/n/4471902
    id post.example/4471902
    stem post.example 4471902
    """
    story, tokenless = find_id(target(url)), tokenless_path(url)
    found = [
        ("address", str(destination(url))),
        ("key", article_key(url)),
        ("id", story and story.name),
        ("stem", stem(url)),
        ("tokenless", str(tokenless) if token_folders(url) and names_story(tokenless.path) else None),
        ("id", story and story.bare_name),
    ]
    return tuple(dict.fromkeys(f"{kind} {name}" for kind, name in found if name))


@lru_cache(maxsize=8192)
def destination(url: str) -> Address:
    """The address of the page that a link leads to."""
    return main_copy(address(target(url)))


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
    query = tuple(pair for pair in found.query if _may_name_story(pair, id_parameter(found)))
    return str(found._replace(query=query, fragment=found.fragment if _is_route(found) else ""))


def story_id(url: str) -> str | None:
    """The host and the story's id, where the URL holds a sure one.

    >>> story_id("https://post.example/local/ferry-returns-4471902")
    'post.example/4471902'
    """
    story = find_id(target(url))
    return story.name if story and story.is_sure else None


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
    if own_words := words_in(slug(found)):
        if is_counter(target(url)):
            numbers = [number for number in numbers if not is_token(number)]
        return " ".join(filter(None, [found.host, *numbers, id_parameter(found), *own_words]))
    query = tuple(pair for pair in found.query if re.search(r"\d", pair[1]) and not is_token(pair[1]))
    if is_counter(target(url)):
        folders = [segment for segment in found.path.split("/") if not _may_be_token(segment)]
        return str(Address(found.host, "/".join(folders), query, ""))
    if numbers and names_story(found.path):  # by a number or a code
        return " ".join([found.host, *numbers])
    if own_id := id_parameter(found):
        query = tuple(pair for pair in found.query if pair[1] == own_id)
    return str(Address(found.host, found.path, query, "")) if query else None


@lru_cache(maxsize=8192)
def token_folders(url: str) -> tuple[str, ...]:
    """The folders of a path that look drawn at random: a story's id, or a token for one visit."""
    folders = destination(url).path.split("/")
    return tuple(each for each in folders if len(each) >= _TOKEN_LENGTH and each.isalnum() and is_token(each))


def tokenless_path(url: str) -> Address:
    """The host and the path, without the `token_folders`.

    >>> str(tokenless_path("https://post.example/9c1f04be77a2/ferry-returns-today?page=2"))
    'post.example/ferry-returns-today'
    """
    found, tokens = destination(url), token_folders(url)
    return Address(found.host, "/".join(folder for folder in found.path.split("/") if folder not in tokens), (), "")


def _may_name_story(parameter: Parameter, own_id: str) -> bool:
    """For a path that names none. Beside an id, neither a token nor a place on the page does."""
    name, value = parameter
    if own_id:
        return value == own_id or not (is_token(value) or words.PLACE.fullmatch(name))
    return not (words.PLACE.fullmatch(name) and value.isalpha())


def _is_route(found: Address) -> bool:
    """Whether the fragment chooses what a one-page site shows, as #/story/1 and /#story-1 do."""
    is_numbered = not found.path and not found.query and re.search(r"\d", found.fragment)
    return found.fragment.startswith(("/", "!")) or bool(is_numbered)


def _may_be_token(segment: str) -> bool:
    """In a counter's path, whatever is no plain word or number may be made anew for each visit."""
    return is_token(segment) or not re.fullmatch(r"[a-z.]*|\d+", segment)
