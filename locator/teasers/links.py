"""Which of a page's teasers belong to one article, and to the article that a user asks for."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from locator.model.teaser import Teaser
from locator.urls import address, article_key

Part = tuple[str, str]  # a query parameter, or ("#", fragment)
MARKER_REPEATS = 3  # a part that this many articles carry says where the link stands, not where it leads


class Links:
    """A page's links, by article.

    Where a path names a story, a parameter or a fragment matters only when it tells that path's headlines apart.
    """

    def __init__(self, teasers: Iterable[Teaser], urls: Iterable[str]) -> None:
        self._teasers: dict[str, list[Teaser]] = defaultdict(list)
        for teaser in teasers:
            self._teasers[article_key(teaser.url or "")].append(teaser)
        self._urls: dict[str, set[str]] = defaultdict(set)
        self._on_path: dict[tuple[str, str], set[str]] = defaultdict(set)
        for url in urls:
            self._urls[article_key(url)].add(url)
            self._on_path[address(url)[:2]].add(url)
        carried = Counter(part for urls in self._urls.values() for part in set().union(*map(_parts, urls)))
        self._markers = {part for part, articles in carried.items() if articles >= MARKER_REPEATS}

    def articles(self, teasers: Sequence[Teaser]) -> list[list[Teaser]]:
        """`teasers` in groups, one for each article, in the order given."""
        groups: dict[tuple[str, frozenset[Part]], list[Teaser]] = defaultdict(list)
        for teaser in teasers:
            key = article_key(teaser.url or "")
            groups[key, self._variant(teaser.url, self._telling(key))].append(teaser)
        return list(groups.values())

    def teasers_of(self, url: str) -> list[Teaser] | None:
        """The article's teasers: empty when it is linked but not shown, and None when it is not linked."""
        key = self._key_on_page(url)
        if key is None:
            return None
        teasers, telling = self._teasers[key], self._telling(key)
        wanted = self._variant(url, telling)
        if exact := [teaser for teaser in teasers if self._variant(teaser.url, telling) == wanted]:
            return exact
        if not wanted:
            return teasers
        if any(self._variant(other, telling) == wanted for other in self._urls[key]):
            return []
        return [teaser for teaser in teasers if not self._variant(teaser.url, telling)] or None

    def _key_on_page(self, url: str) -> str | None:
        key = article_key(url)
        if key in self._urls:
            return key
        # Where the query is the id, the page's link may still add a marker of its own.
        parts, links = _parts(url), self._on_path.get(address(url)[:2], ())
        marked = {article_key(link) for link in links if parts < _parts(link) <= parts | self._markers}
        return marked.pop() if len(marked) == 1 else None

    def _telling(self, key: str) -> set[str]:
        """The names of the parts that differ between an article's links to different headlines."""
        teasers = self._teasers[key]
        variants = {(each.headline.casefold(), _parts(each.url)) for each in teasers if each.headline_box}
        variants = variants or {(each.picture or "", _parts(each.url)) for each in teasers}
        headlines_with = defaultdict(set)
        for text, parts in variants:
            for part in parts - self._markers:
                headlines_with[part].add(text)
        every_headline = {text for text, _ in variants}
        return {name for (name, _), texts in headlines_with.items() if texts != every_headline}

    def _variant(self, url: str | None, telling: set[str]) -> frozenset[Part]:
        return frozenset(part for part in _parts(url) - self._markers if part[0] in telling)


def _parts(url: str | None) -> frozenset[Part]:
    found = address(url or "")
    return frozenset([*found.query, ("#", found.fragment)] if found.fragment else found.query)
