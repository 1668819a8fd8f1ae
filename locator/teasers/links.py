"""Which of a page's teasers belong to one article, and to the article that a user asks for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from locator.model.teaser import Teaser
from locator.urls import Mention, PageLinks, article_key, target


class ArticleLinks:
    """A page's teasers by article, under the rule of `locator.urls.PageLinks`."""

    def __init__(
        self, teasers: Iterable[Teaser], urls: Iterable[str], redirects: Mapping[str, str] | None = None
    ) -> None:
        """`urls` are those of all the page's links, shown or not. `redirects` says where some of them lead."""
        self.teasers, self.urls = list(teasers), list(dict.fromkeys(urls))
        self._redirects = dict(redirects or {})
        self._teasers_at: dict[str, list[Teaser]] = defaultdict(list)
        for teaser in self.teasers:
            self._teasers_at[self._destination(teaser.url)].append(teaser)
        self._page = PageLinks([*self._mentions(), *(Mention(self._destination(url)) for url in self.urls)])
        self._article_of = {url: number for number, group in enumerate(self._page.groups()) for url in group}

    def redirected(self, redirects: Mapping[str, str]) -> ArticleLinks:
        """The same links, now that it is known where more of them lead."""
        return ArticleLinks(self.teasers, self.urls, {**self._redirects, **redirects})

    def articles(self, teasers: Sequence[Teaser]) -> list[list[Teaser]]:
        """`teasers` in groups, one for each article, in the order given."""
        groups: dict[int, list[Teaser]] = defaultdict(list)
        for teaser in teasers:
            groups[self._article_of[self._destination(teaser.url)]].append(teaser)
        return list(groups.values())

    def url_of(self, teasers: Sequence[Teaser]) -> str:
        """The plainest URL of the article that these teasers show."""
        return min((target(self._destination(teaser.url)) for teaser in teasers), key=len)

    def teasers_of(self, url: str) -> list[Teaser] | None:
        """The article's teasers: empty when it is linked but not shown, and None when it is not linked."""
        links = self._page.find(self._destination(url))
        if not links:
            return None
        return [teaser for link in links for teaser in self._teasers_at.get(link, ())]

    def _destination(self, url: str | None) -> str:
        assert url, "a teaser that was read from a page has a link"
        return self._redirects.get(url, url)

    def _mentions(self) -> Iterable[Mention]:
        """Where an article has nothing but pictures, with their headlines baked in, those tell its links apart."""
        shown = [(url, teaser) for url, teasers in self._teasers_at.items() for teaser in teasers]
        with_headline = {article_key(url) for url, teaser in shown if teaser.headline_box}
        for url, teaser in shown:
            if teaser.headline_box:
                yield Mention(url, teaser.headline)
            elif article_key(url) in with_headline:
                yield Mention(url)
            else:
                yield Mention(url, teaser.picture or "")
