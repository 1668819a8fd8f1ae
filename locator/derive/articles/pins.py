"""The teasers that the user has tied to an article, by joining or splitting."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from locator.store.news.articles import StoredTeaser
from locator.store.pages.corrections import Correction


class Part(NamedTuple):
    """The teasers that a correction makes one article."""

    keys: frozenset[int]
    urls: frozenset[str]  # those that the correction's other part lacks, and that so tell it under any headline


class Pins:
    """Where two corrections speak of one teaser, the later one holds."""

    def __init__(self, corrections: Iterable[Correction]) -> None:
        self._newest_first: list[Part] = []
        for correction in corrections:
            parts_with = Counter(url for members in correction.parts for url in {each.url for each in members})
            for members in correction.parts:
                own_urls = {each.url for each in members if each.url and parts_with[each.url] == 1}
                self._newest_first.insert(0, Part(frozenset(each.key for each in members), frozenset(own_urls)))

    def part_of(self, teaser: StoredTeaser) -> Part | None:
        return next((part for part in self._newest_first if teaser.key in part.keys or teaser.url in part.urls), None)

    def groups(self, teasers: Iterable[StoredTeaser]) -> dict[Part, list[StoredTeaser]]:
        """Those of the teasers that are pinned."""
        found = defaultdict(list)
        for teaser in teasers:
            if part := self.part_of(teaser):
                found[part].append(teaser)
        return found
