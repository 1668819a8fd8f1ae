"""Links that hide where they lead, such as /r/Zk81QmTx. Only the site can tell, at the cost of a request each."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from time import monotonic
from typing import NamedTuple

from locator import urls
from locator.errors import CaptureError
from locator.urls import Mention

Ask = Callable[[str], str | None]  # from a URL to where one request leads; None when that cannot be learnt

MAX_REQUESTS = 25  # for one capture, one at a time
MAX_SECONDS = 15
_MAX_HOPS = 3
_PROBES = 2  # links of one form that lead nowhere else, before the rest of that form are taken for plain
_MAX_HEADLINES = 2  # that lead to one address; more lead to a consent page or the like
_FRESH = timedelta(hours=6)  # after that, a headline may be a daily column's next edition


class Answer(NamedTuple):
    """Where a link led. `target` is its own URL if it led nowhere else."""

    link: Mention
    target: str
    asked_at: datetime


def may_ask(url: str, home: str) -> bool:
    """Only the site's own links are ever requested, and never an advert's."""
    return urls.on_one_site(url, home) and not urls.is_advert(url)


def may_hide_target(url: str, home: str) -> bool:
    """Whether a link is the site's own and no advert's, and shows no slug or passes through a counter.

    >>> [may_hide_target(f"https://post.example{path}", "https://post.example") for path in ("/r/Zk8", "/ads/r/Zk8")]
    [True, False]
    """
    return may_ask(url, home) and (urls.is_counter(url) or not urls.has_slug(url))


def form(url: str) -> str:
    """What the links of one kind share: the host, a first folder that is a plain word, and the parameters' names.

    >>> form("https://post.example/r/Zk81QmTx"), form("https://post.example/read.php?id=7")
    ('post.example/r/*?', 'post.example/read.php?id')
    """
    found = urls.address(url)
    first, *rest = found.path.removeprefix("/").split("/")
    if rest:
        is_shared = bool(re.fullmatch(r"[a-z_.-]*", first))  # a folder, such as `r`
    else:
        is_shared = bool(found.query or re.fullmatch(r"[a-z_-]*\.\w+", first))  # a script, such as `read.php`
    if not is_shared:
        first = "*"
    return "/".join([found.host, first, *"*" * len(rest)]) + "?" + "&".join(name for name, _ in found.query)


class OpaqueLinks:
    """Finds out where the links of one capture lead, within one budget."""

    def __init__(self, home: str, ask: Ask, answers: list[Answer]) -> None:
        """`answers` has what is remembered of this site, the oldest first. New ones are added to it."""
        self._home, self._ask, self._answers = home, ask, answers
        self._requests, self._seconds = 0, 0.0
        self._tried: set[str] = set()
        self._by_link: dict[Mention, Answer] = {}
        self._by_headline: dict[tuple[str, str], Answer] = {}
        self._leading: Counter[str] = Counter()  # by form: the links that led elsewhere
        self._plain: Counter[str] = Counter()  # and those that did not
        for answer in answers:
            self._remember(answer)

    def resolve(self, links: Iterable[Mention]) -> Iterator[str]:
        """Ask about each link of which nothing is remembered, in the order given. Yields each target that is learnt.

        Links with a headline that was answered long ago come last, as that answer will do if the budget ends.
        """
        unknown = [link for link in links if not self._is_settled(link)]
        for link in sorted(unknown, key=lambda link: bool(self._recall(link))):
            if link.url in self._tried or self._is_plain(link.url):
                continue
            self._tried.add(link.url)
            if target := self._follow(link.url):
                self._answers.append(Answer(link, target, datetime.now(UTC)))
                self._remember(self._answers[-1])
                yield target

    def targets(self, links: Iterable[Mention]) -> dict[str, str]:
        """Where those of the links lead that are known to lead elsewhere."""
        found = {link: answer.target for link in links if (answer := self._recall(link)) and _leads_on(answer)}
        headlines = defaultdict(set)
        for link, target in found.items():
            headlines[urls.article_key(target)].add(link.wording)
        return {link.url: to for link, to in found.items() if len(headlines[urls.article_key(to)]) <= _MAX_HEADLINES}

    def hides_target(self, url: str) -> bool:
        """Whether links of this form lead elsewhere, as far as is known."""
        return bool(self._leading[form(url)]) or (urls.is_counter(url) and not self._plain[form(url)])

    def _recall(self, link: Mention) -> Answer | None:
        """A link that is made anew for each visit is known by its headline."""
        return self._by_link.get(link) or self._by_headline.get((form(link.url), link.wording))

    def _is_settled(self, link: Mention) -> bool:
        """The same URL under another headline is asked again: it may be a slot's, whatever stands there."""
        answer = self._recall(link)
        return bool(answer and (answer.link == link or datetime.now(UTC) - answer.asked_at < _FRESH))

    def _is_plain(self, url: str) -> bool:
        return self._plain[form(url)] >= _PROBES and not self._leading[form(url)]

    def _remember(self, answer: Answer) -> None:
        link = answer.link
        self._by_link[link] = answer
        (self._leading if _leads_on(answer) else self._plain)[form(link.url)] += 1
        if link.is_titled and _leads_on(answer):
            self._by_headline[form(link.url), link.wording] = answer

    def _follow(self, link: str) -> str | None:
        """Stops at the first address with a slug, so that the story's own page is spared the request."""
        url, story = link, None
        for _ in range(_MAX_HOPS):
            following = self._request(url)
            if not following or not urls.is_web_address(following) or urls.is_advert(following):
                break
            following = urls.target(following)
            if following == link:
                return link
            if following == url:
                self._plain[form(url)] += 1
                break
            if _shows_story(following):
                story = following
            if not _may_lead_on(following, self._home) or self._is_plain(following):
                break
            url = following
        return story

    def _request(self, url: str) -> str | None:
        if self._requests >= MAX_REQUESTS or self._seconds >= MAX_SECONDS:
            return None
        self._requests += 1
        start = monotonic()
        try:
            return self._ask(url)
        except CaptureError:  # the site is busy, or its robots.txt cannot be read
            self._requests = MAX_REQUESTS
            return None
        finally:
            self._seconds += monotonic() - start


def _may_lead_on(url: str, home: str) -> bool:
    """Another counter or a short link may. The homepage and /login are not worth a request."""
    found = urls.address(url)
    is_plain_page = found.path.count("/") <= 1 and not urls.is_counter(url) and not _shows_story(url)
    return may_hide_target(url, home) and not is_plain_page


def _shows_story(url: str) -> bool:
    """Unlike the homepage, a login page or another counter."""
    return urls.has_slug(url) or (urls.numbering(url).has_digit and not urls.is_counter(url))


def _leads_on(answer: Answer) -> bool:
    return urls.article_key(answer.target) != urls.article_key(answer.link.url)
