"""What a link's address suggests about the page that it leads to."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from locator.teasers import vocabulary
from locator.urls import Numbering, address, is_counter, names_story, numbering, site_name, target

SLUG = 3  # words
LONG_SLUG = 5  # words; sections, topics and authors have shorter names

_EXTENSION = re.compile(r"\.[a-z]{2,5}$")
_BARE_CODE = re.compile(r"/[a-z]{1,2}/\d{1,5}([_-]\d+)?")
_NUMBERED_FRAGMENT = re.compile(r"\d{6}")
_DOMAIN = re.compile(r"[a-z]\.(com|org|net|io)[_/]")
_ID_VALUE = re.compile(r"\d|\w-\w+-\w")
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]+(?![^\W_])")  # letters with no digit among them


class Destination(NamedTuple):
    """The traits of one address."""

    site: str
    host: str
    place: str  # host and path, without an index file
    parts: tuple[str, ...]  # of the path
    slug: tuple[str, ...]  # the words of the path's wordiest part
    is_dated: bool
    has_id: bool  # in the path's last two parts
    has_long_id: bool  # too long to number sections
    has_id_in_query: bool
    names_story: bool
    says_news: bool
    is_service: bool
    is_listing: bool  # of a tag, an author or a section
    is_on_shop_host: bool
    forwards: bool  # its path names another site, as a redirect's does
    is_blind_counter: bool  # it counts clicks, and does not say where they go
    is_bare_code: bool  # a letter or two and a short number, as a short link has: /s/9093
    is_index: bool
    is_search: bool
    has_campaign: bool  # a parameter names a marketing campaign
    shape: Hashable  # equal for the addresses that one template of a site writes

    @property
    def is_numbered(self) -> bool:
        return self.is_dated or self.has_long_id

    @property
    def is_home(self) -> bool:
        return not self.parts and not self.has_id_in_query

    @property
    def tells_of_news(self) -> bool:
        """Whether it has a date or a story's words, or a number in a place for news."""
        return self.is_dated or len(self.slug) >= SLUG or (self.says_news and self.story_likeness > 0)

    @property
    def story_likeness(self) -> float:
        """From 0 to 1: how much the address alone looks like an article's."""
        if self.is_dated or len(self.slug) >= LONG_SLUG:
            return 1
        if self.is_index or not (self.has_id or self.names_story or self.has_id_in_query):
            return 0
        return 0.3 + 0.4 * self.has_long_id + 0.3 * self.says_news


@lru_cache(maxsize=8192)
def destination(url: str) -> Destination:
    """The traits of the address that a link leads to, past any click counter.

    >>> found = destination("https://www.post.example/2027/01/04/ferry-returns.html")
    >>> found.site, found.slug, found.is_dated, found.story_likeness
    ('post', ('ferry', 'returns'), True, 1)
    """
    found, numbers = address(target(url)), numbering(url)
    path, is_dated, has_id = numbers.path, numbers.is_dated, numbers.has_id
    segments = [_EXTENSION.sub("", each) for each in path.split("/") if each]
    slug = max((tuple(_WORD.findall(each)) for each in segments), key=len, default=())
    is_story = names_story(path)
    is_search = not is_story and any(name in vocabulary.SEARCH_PARAMETERS for name, _ in found.query)
    has_id_in_query = not is_search and any(_ID_VALUE.search(value or name) for name, value in found.query)
    has_id_in_query |= bool(_NUMBERED_FRAGMENT.search(found.fragment))
    is_coded = (has_id or has_id_in_query) and not is_dated and len(slug) < SLUG
    subdomain = found.host.split(".")[0]
    return Destination(
        site=site_name(found.host),
        host=found.host,
        place=found.host + path,
        parts=tuple(segments),
        slug=slug,
        is_dated=is_dated,
        has_id=has_id,
        has_long_id=numbers.has_long_id,
        has_id_in_query=has_id_in_query,
        names_story=is_story,
        says_news=bool(vocabulary.NEWS_IN_ADDRESS.search(found.host + path)),
        is_service=subdomain in vocabulary.SERVICE_HOSTS or not vocabulary.SERVICE_NAMES.isdisjoint(segments),
        is_listing=not vocabulary.LISTING_NAMES.isdisjoint([*segments, *(value for _, value in found.query)]),
        is_on_shop_host=subdomain in vocabulary.SHOP_HOSTS,
        forwards=bool(_DOMAIN.search(path)),
        is_blind_counter=is_coded and is_counter(target(url)),
        is_bare_code=bool(_BARE_CODE.fullmatch(path)) and not found.query,
        is_index=numbers.has_index_file and not is_dated and len(slug) < LONG_SLUG and not has_id_in_query,
        is_search=is_search,
        has_campaign=bool(vocabulary.CAMPAIGN_PARAMETER.search(url)),
        shape=(is_dated, _pattern(numbers), bool(found.query) and not is_story),
    )


def own_site(home: str, urls: Iterable[str]) -> str:
    """The outlet's site: that of its homepage or, where no link leads there, the one that most links lead to."""
    linked = Counter(destination(url).site for url in urls)
    site = destination(home).site
    return site if site in linked or not linked else linked.most_common(1)[0][0]


def _pattern(numbers: Numbering) -> Hashable:
    """What the path's last part is made of: a word or a slug, a short or a long number, and an extension."""
    if numbers.has_index_file:
        return "index"
    last = numbers.path.rpartition("/")[2]
    name = _EXTENSION.sub("", last)
    words = len(_WORD.findall(name))
    is_slug = words >= (2 if numbers.has_long_id else SLUG)
    return words > 0, is_slug, numbers.has_id, numbers.has_long_id, last[len(name) :]
