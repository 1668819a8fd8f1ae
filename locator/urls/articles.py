"""The rule for "the same article".

Searching asks a page for the URL that a user gave. Tracking asks it for each article that the site has shown before.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from enum import IntEnum
from functools import cache
from itertools import chain

from locator.urls.ids import is_token, names_story
from locator.urls.keys import article_key, destination, stem, token_folders, tokenless_path
from locator.urls.mentions import Mention, have_one_headline, name_other_items, tell_one_story
from locator.urls.spelling import Address
from locator.urls.words import ID

UrlPart = tuple[str, str]  # a query parameter, ("#", fragment), or ("/", a random folder)
ArticleGroup = tuple[str, frozenset[UrlPart]]  # an `article_key`, and the parts that tell its articles apart

MARKER_REPEATS = 3  # a part that this many articles carry says where the link stands, not where it leads
_MAX_TEASERS = 2  # with one headline, each under a URL of its own
_MAX_SLUGS = 2  # of one id on one page: a most-read list may lag behind a rewrite, but more make it a section's id


class Ground(IntEnum):
    """What makes two links one article, the surest first."""

    ADDRESS = 0
    KEY = 1
    ID = 2
    STEM = 3


class PageLinks:
    """The links of one page, by article.

    >>> page = PageLinks([Mention("https://post.example/local/ferry-returns-4471902", "Ferry returns")])
    >>> page.find("https://post.example/travel/ferry-is-back-4471902")
    ['https://post.example/local/ferry-returns-4471902']
    >>> page.match({"old": [Mention("https://post.example/n/4471902", "Ferry is late")]})
    {'https://post.example/local/ferry-returns-4471902': 'old'}
    """

    def __init__(self, mentions: Iterable[Mention]) -> None:
        """Raises ValueError for a URL that cannot be parsed."""
        self._mentions = list(dict.fromkeys(mentions))
        self._by_key: dict[str, list[Mention]] = defaultdict(list)
        self._by_id: dict[str, dict[str | None, list[Mention]]] = defaultdict(dict)  # and then by stem
        self._by_stem: dict[tuple[str, str], list[Mention]] = defaultdict(list)  # with the headline
        self._by_path: dict[Address, list[Mention]] = defaultdict(list)
        for mention in self._mentions:
            self._by_key[article_key(mention.url)].append(mention)
            self._by_path[tokenless_path(mention.url)].append(mention)
            if story := mention.story:
                self._by_id[story.bare_name].setdefault(stem(mention.url), []).append(mention)
            if mention.is_titled and (own_stem := stem(mention.url)):
                self._by_stem[own_stem, mention.wording].append(mention)
        parts = ({part for each in links for part in _parts(each.url)} for links in self._by_key.values())
        self._markers = {part for part, count in Counter(chain.from_iterable(parts)).items() if count >= MARKER_REPEATS}
        self._telling = cache(self._telling_names)
        self._by_group: dict[ArticleGroup, list[Mention]] = defaultdict(list)
        for mention in self._mentions:
            self._by_group[self._group(mention.url)].append(mention)
        self._article_of = self._join()
        self._links: dict[ArticleGroup, list[Mention]] = defaultdict(list)
        for mention in self._mentions:
            self._links[self._article_of[mention.url]].append(mention)

    def groups(self) -> list[list[str]]:
        """The page's URLs in one list for each article, in the order given."""
        return [self._urls([article]) for article in self._links]

    def find(self, url: str, headline: str = "") -> list[str]:
        """The page's links to the article at `url`: none when it is not linked."""
        _, articles = self._find(Mention(url, headline))
        return self._urls(articles)

    def match[K: Hashable](self, known: Mapping[K, Iterable[Mention]]) -> dict[str, K]:
        """For each of the page's URLs that leads to a known article, which one.

        `known` has the earlier mentions of each article. Where two have the same claim, the first wins.
        """
        claims = []
        for order, (name, mentions) in enumerate(known.items()):
            for mention in mentions:
                ground, articles = self._find(mention)
                for article in articles:
                    is_retitled = not any(have_one_headline(mention, each) for each in self._links[article])
                    claims.append(((ground, is_retitled, order), name, article))
        owners: dict[ArticleGroup, K] = {}
        placed: set[K] = set()
        for (ground, *_), name, article in sorted(claims, key=lambda claim: claim[0]):
            # What the page tells apart stays apart, unless the article has had both addresses.
            if article not in owners and (name not in placed or ground is Ground.ADDRESS):
                owners[article] = name
                placed.add(name)
        return {url: name for article, name in owners.items() for url in self._urls([article])}

    def _urls(self, articles: Iterable[ArticleGroup]) -> list[str]:
        return list(dict.fromkeys(each.url for article in articles for each in self._links[article]))

    def _find(self, wanted: Mention) -> tuple[Ground, list[ArticleGroup]]:
        if links := self._with_key(wanted):
            is_exact = any(destination(each.url) == destination(wanted.url) for each in links)
            ground = Ground.ADDRESS if is_exact else Ground.KEY
        elif links := self._with_markers(wanted):
            ground = Ground.KEY
        elif links := self._with_id(wanted):
            ground = Ground.ID
        else:
            ground, links = Ground.STEM, self._with_stem(wanted)
        return ground, list(dict.fromkeys(self._article_of[each.url] for each in links))

    def _join(self) -> dict[str, ArticleGroup]:
        """Each URL's article. Links with different keys are one where their id or their stem says so."""
        articles: dict[ArticleGroup, ArticleGroup] = {}
        for own, links in self._by_group.items():
            twins = (self._group(twin.url) for each in links for twin in self._with_id(each) + self._with_stem(each))
            earlier = (articles[twin] for twin in twins if twin in articles and twin[1] == own[1])
            articles[own] = next(earlier, own)
        return {mention.url: articles[self._group(mention.url)] for mention in self._mentions}

    def _with_key(self, wanted: Mention) -> list[Mention]:
        """Where a path names a story, a parameter or a fragment matters only when it tells its headlines apart."""
        group = key, variant = self._group(wanted.url)
        exact = self._by_group.get(group, [])
        on_key = self._by_key.get(key, [])
        if exact and (variant or any(each.wording for each in exact)):
            links = exact
        elif same_headline := [each for each in on_key if have_one_headline(wanted, each)]:
            links = same_headline
        elif variant:  # the page has no link with these parts, so its plain link stands for them
            links = self._by_group.get((key, frozenset()), [])
        else:
            links = on_key
        return [each for each in links if not name_other_items(wanted, each)]

    def _with_markers(self, wanted: Mention) -> list[Mention]:
        """The page may add a marker to all its links, or a token that is new at each visit."""
        renewed = {name for name, value in self._markers if is_token(value)}
        own = {(name, value) for name, value in _parts(wanted.url) if name not in renewed or not is_token(value)}
        place = tokenless_path(wanted.url)
        if not own and not names_story(place.path):
            return []
        links = [each for each in self._by_path.get(place, []) if own <= _parts(each.url) <= own | self._markers]
        return links if len({article_key(each.url) for each in links}) == 1 else []

    def _with_id(self, wanted: Mention) -> list[Mention]:
        """A doubtful id needs words that agree. So does a sure one that the page gives to different stories."""
        if not (story := wanted.story):
            return []
        stems = self._by_id.get(story.bare_name, {})
        bearers = stems.get(stem(wanted.url), []) if len(stems) > _MAX_SLUGS else chain.from_iterable(stems.values())
        is_sure = story.is_sure and (len(stems) == 1 or story.is_last) and not wanted.spells_out_id

        def is_one_article(link: Mention) -> bool:
            if article_key(link.url) == article_key(wanted.url) or name_other_items(wanted, link):
                return False
            has_same_id = link.story and link.story.name == story.name and not link.spells_out_id
            return bool(is_sure and has_same_id) or tell_one_story(wanted, link)

        return list(filter(is_one_article, bearers))

    def _with_stem(self, wanted: Mention) -> list[Mention]:
        """A text that many links have, such as "Read the whole story", proves nothing."""
        links = self._by_stem.get((stem(wanted.url) or "", wanted.wording), [])
        return links if len(links) <= _MAX_TEASERS else []

    def _group(self, url: str) -> ArticleGroup:
        key = article_key(url)
        return key, frozenset(part for part in _parts(url) - self._markers if part[0] in self._telling(key))

    def _telling_names(self, key: str) -> set[str]:
        """The names of the parts that differ between one key's links to different headlines."""
        titled = [each for each in self._by_key.get(key, []) if each.wording]
        if not titled:
            return {name for each in self._by_key.get(key, []) for name, _ in _parts(each.url) if ID.fullmatch(name)}
        headlines_with = defaultdict(set)
        for mention in titled:
            for part in _parts(mention.url) - self._markers:
                headlines_with[part].add(mention.wording)
        every_headline = {each.wording for each in titled}
        return {name for (name, _), headlines in headlines_with.items() if headlines != every_headline}


def _parts(url: str) -> frozenset[UrlPart]:
    found = destination(url)
    fragment = [("#", found.fragment)] if found.fragment else []
    return frozenset([*found.query, *fragment, *(("/", folder) for folder in token_folders(url))])
