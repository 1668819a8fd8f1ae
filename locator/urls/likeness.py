"""How strongly two links suggest one article, judged from the two alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from locator.urls import words
from locator.urls.counters import is_counter, target
from locator.urls.ids import find_id, id_parameter, is_token, main_copy, may_be_date, names_story, slug
from locator.urls.spelling import Address, Parameter, address
from locator.urls.words import words_in

_TITLE_BYTES = 20  # about four words, in any script
_ALIKE = 1 / 3  # the share of their words that two wordings of one story have in common
_TOKEN_LENGTH = 8  # of a folder that a site makes up for one visit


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


def token_folders(url: str) -> list[str]:
    """The folders of a path that look drawn at random: a story's id, or a token for one visit."""
    folders = destination(url).path.split("/")
    return [each for each in folders if len(each) >= _TOKEN_LENGTH and each.isalnum() and is_token(each)]


def key_without_tokens(url: str) -> str | None:
    """The `article_key` without its `token_folders`. None unless the rest still names a story.

    >>> key_without_tokens("https://post.example/9c1f04be77a2/ferry-returns-today")
    'post.example/ferry-returns-today'
    """
    found, tokens = destination(url), token_folders(url)
    if not tokens:
        return article_key(url)
    path = "/".join(folder for folder in found.path.split("/") if folder not in tokens)
    return found.host + path if names_story(path) else None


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
    if token_folders(url):
        found["tokenless"] = key_without_tokens(url)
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
    if own_id := id_parameter(found):
        query = tuple(pair for pair in found.query if pair[1] == own_id)
    return str(Address(found.host, found.path, query, "")) if query else None


def have_other_ids(a: Mention, b: Mention) -> bool:
    """Whether two links to one path name different items in their queries, as ?id=7 and ?id=8 do.

    Any parameter may do that where the path only looks like a slug: /ver_noticia_completa?codigo=7.
    """
    one, other = destination(a.url), destination(b.url)
    if one.query == other.query or have_one_headline(a, b):
        return False
    if len({id_parameter(one), id_parameter(other)} - {""}) > 1:
        return True
    if one.path != other.path or _is_told_by_path(a) or _is_told_by_path(b) or _are_alike(a.wording, b.wording):
        return False
    values = dict(other.query)
    differing = [(name, value) for name, value in one.query if values.get(name, value) != value]
    named = [value for name, value in differing if not words.PLACE.fullmatch(name) and not is_token(value)]
    has_headlines = bool(a.wording and b.wording)
    return any(has_headlines or value.isdigit() or names_story(value) for value in named)


def have_one_headline(a: Mention, b: Mention) -> bool:
    return bool(a.wording) and a.wording == b.wording


def says_its_id(mention: Mention) -> bool:
    """Whether the headline spells out what looks like the link's id. Then that is a model's number or a sum."""
    story = find_id(target(mention.url))
    if not story or "://" in mention.headline:  # a link whose text is its own address
        return False
    return bool(re.search(r"\d", story.code)) and story.code.casefold() in mention.wording.replace(" ", "")


def tell_one_story(a: Mention, b: Mention) -> bool:
    """Whether the words of two links bear out the id that they share."""
    slug_a, slug_b = (" ".join(slug(destination(each.url))) for each in (a, b))
    if have_one_headline(a, b) or (slug_a and slug_a == slug_b):
        return True
    story = find_id(target(a.url))
    if (story and may_be_date(story)) or says_its_id(a) or says_its_id(b):
        return False
    return _are_alike(slug_a, slug_b) or _are_alike(a.wording, b.wording)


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


def _is_told_by_path(mention: Mention) -> bool:
    """Whether the path is surely one story's: it has a number, or a word of the headline."""
    path = destination(mention.url).path
    return bool(re.search(r"\d", path) or _long_words(_wording(path)) & _long_words(mention.wording))


@lru_cache(maxsize=8192)
def _wording(headline: str) -> str:
    return " ".join(words_in(headline.replace("\N{SOFT HYPHEN}", "").casefold()))


def _long_words(wording: str) -> set[str]:
    """Short words are left out: in most languages they are the ones that every sentence has."""
    return {word for word in wording.split() if len(word) > 3}


def _are_alike(a: str, b: str) -> bool:
    long_a, long_b = _long_words(a), _long_words(b)
    shared = len(long_a & long_b)
    return shared >= 2 and shared >= _ALIKE * max(len(long_a), len(long_b))


def _may_be_token(segment: str) -> bool:
    """In a counter's path, whatever is no plain word or number may be made anew for each visit."""
    return is_token(segment) or not re.fullmatch(r"[a-z.]*|\d+", segment)
