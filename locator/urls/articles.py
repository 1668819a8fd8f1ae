"""The rule for "the same article".

Searching asks a page for the URL that a user gave. Tracking asks it for each article that the site has shown before.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from enum import IntEnum
from functools import cache

from locator.urls.counters import target
from locator.urls.ids import find_id, is_token, names_story
from locator.urls.likeness import (
    Mention,
    article_key,
    destination,
    have_one_headline,
    have_other_ids,
    key_without_tokens,
    says_its_id,
    stem,
    tell_one_story,
    token_folders,
)
from locator.urls.words import ID

Part = tuple[str, str]  # a query parameter, or ("#", fragment)
Group = tuple[str, frozenset[Part]]  # an `article_key`, and the parts that tell its articles apart

MARKER_REPEATS = 3  # a part that this many articles carry says where the link stands, not where it leads
_MAX_TEASERS = 2  # with one headline, each under a URL of its own
_MAX_SLUGS = 2  # of one id on one page: a most-read list may lag behind a rewrite, but more make it a section's id


class Tie(IntEnum):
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
        self._by_path: dict[tuple[str, str], list[Mention]] = defaultdict(list)
        for mention in self._mentions:
            self._by_key[article_key(mention.url)].append(mention)
            self._by_path[destination(mention.url)[:2]].append(mention)
            if story := find_id(target(mention.url)):
                self._by_id[story.name].setdefault(stem(mention.url), []).append(mention)
            if mention.is_titled and (own_stem := stem(mention.url)):
                self._by_stem[own_stem, mention.wording].append(mention)
        carried = Counter(
            part for links in self._by_key.values() for part in {part for each in links for part in _parts(each.url)}
        )
        self._markers = {part for part, articles in carried.items() if articles >= MARKER_REPEATS}
        self._by_tokenless_key = _with_visit_tokens(self._mentions)
        self._telling = cache(self._telling_names)
        self._by_group: dict[Group, list[Mention]] = defaultdict(list)
        for mention in self._mentions:
            self._by_group[self._group(mention.url)].append(mention)
        self._article_of = self._join()
        self._links: dict[Group, list[Mention]] = defaultdict(list)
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
                tie, articles = self._find(mention)
                for article in articles:
                    is_retitled = not any(have_one_headline(mention, each) for each in self._links[article])
                    claims.append(((tie, is_retitled, order), name, article))
        owners: dict[Group, K] = {}
        placed: set[K] = set()
        for (tie, *_), name, article in sorted(claims, key=lambda claim: claim[0]):
            # What the page tells apart stays apart, unless the article has had both addresses.
            if article not in owners and (name not in placed or tie is Tie.ADDRESS):
                owners[article] = name
                placed.add(name)
        return {url: name for article, name in owners.items() for url in self._urls([article])}

    def _urls(self, articles: Iterable[Group]) -> list[str]:
        return list(dict.fromkeys(each.url for article in articles for each in self._links[article]))

    def _find(self, wanted: Mention) -> tuple[Tie, list[Group]]:
        if links := self._with_key(wanted) or self._with_markers(wanted):
            is_exact = any(destination(each.url) == destination(wanted.url) for each in links)
            tie = Tie.ADDRESS if is_exact else Tie.KEY
        elif links := self._by_tokenless_key.get(key_without_tokens(wanted.url) or "", []):
            tie = Tie.KEY
        elif links := self._with_id(wanted):
            tie = Tie.ID
        else:
            tie, links = Tie.STEM, self._with_stem(wanted)
        return tie, list(dict.fromkeys(self._article_of[each.url] for each in links))

    def _join(self) -> dict[str, Group]:
        """Each URL's article. Links with different keys are one where their id or their stem says so."""
        articles: dict[Group, Group] = {}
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
        return [each for each in links if not have_other_ids(wanted, each)]

    def _with_markers(self, wanted: Mention) -> list[Mention]:
        """Where the query is the id, the page may add a marker to all its links, or a token for this visit."""
        found, parts = destination(wanted.url), _parts(wanted.url)
        if names_story(found.path) or not parts:
            return []
        renewed = {name for name, value in self._markers if is_token(value)}
        parts = frozenset(part for part in parts if part[0] not in renewed or not is_token(part[1]))
        on_path = self._by_path.get(found[:2], [])
        links = [each for each in on_path if parts and parts < _parts(each.url) <= parts | self._markers]
        is_one_article = len({article_key(each.url) for each in links}) == 1
        return links if is_one_article else []

    def _with_id(self, wanted: Mention) -> list[Mention]:
        """A doubtful id needs words that agree. So does a sure one that the page gives to different stories."""
        story = find_id(target(wanted.url))
        if not story:
            return []
        key = article_key(wanted.url)
        stems = self._by_id.get(story.name, {})
        if len(stems) > _MAX_SLUGS:
            bearers = stems.get(stem(wanted.url), [])
        else:
            bearers = [each for links in stems.values() for each in links]
        links = [each for each in bearers if article_key(each.url) != key and not have_other_ids(wanted, each)]
        is_sure = story.is_sure and (len(stems) == 1 or story.is_last) and not says_its_id(wanted)
        return [each for each in links if (is_sure and not says_its_id(each)) or tell_one_story(wanted, each)]

    def _with_stem(self, wanted: Mention) -> list[Mention]:
        """A text that many links have, such as "Read the whole story", proves nothing."""
        links = self._by_stem.get((stem(wanted.url) or "", wanted.wording), [])
        return links if len(links) <= _MAX_TEASERS else []

    def _group(self, url: str) -> Group:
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


def _with_visit_tokens(mentions: Iterable[Mention]) -> dict[str, list[Mention]]:
    """The links whose random folders are those of many articles, and so name none. By `key_without_tokens`."""
    carriers: dict[tuple[str, ...], dict[str, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in mentions:
        if (tokens := token_folders(mention.url)) and (key := key_without_tokens(mention.url)):
            carriers[tuple(tokens)][key].append(mention)
    shared = [by_key for by_key in carriers.values() if len(by_key) >= MARKER_REPEATS]
    return {key: links for by_key in shared for key, links in by_key.items()}


def _parts(url: str) -> frozenset[Part]:
    found = destination(url)
    fragment = [("#", found.fragment)] if found.fragment else []
    return frozenset([*found.query, *fragment])
