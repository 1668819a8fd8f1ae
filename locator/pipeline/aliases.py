"""The teasers of a URL that the page links to under another address.

Either the user's URL is the alias, as a short link or an AMP copy is, or the page's own link hides its target.
"""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from locator.archives.source import UNKNOWN_SITE
from locator.errors import InputError
from locator.model.capture import Capture
from locator.model.teaser import Teaser
from locator.pipeline.opaque import OpaqueLinks, form, may_ask, may_hide_target
from locator.teasers.catalogue import Catalogue
from locator.text.words import fold
from locator.urls import Mention, address, is_counter, is_web_address, names, names_story, on_site, target

Follow = Callable[[str], list[str]]  # from a URL to where it redirects, and its canonical address
MAX_FOLLOWED = 100  # URLs that match no link, each of which costs the site a request
FOLLOWED_AT_ONCE = 4
_ECHO = 0.6  # the share of a URL's words that a teaser must have, to be worth a request


class Aliases:
    """Looks URLs up in a page's catalogue. Each URL that matches no link is followed once at most."""

    def __init__(self, capture: Capture, follow: Follow, opaque: OpaqueLinks) -> None:
        self._capture, self._follow, self._opaque = capture, follow, opaque
        self._known: dict[str, list[str]] = {}
        self.unresolved = 0  # of the page's links: they hide their target, and the last look-up could not learn it

    def teasers_of(self, urls: Sequence[str], catalogue: Catalogue) -> list[list[Teaser] | None]:
        """Each URL's teasers: empty when it is linked but not shown, and None when it is not linked."""
        self._follow_all([url for url in urls if catalogue.teasers_of(url) is None and url not in self._known])
        found = {url: self._look_up(url, catalogue) for url in urls}
        if missing := [url for url in found if found[url] is None]:
            resolved = self._resolve_links(missing, catalogue)
            found |= {url: self._look_up(url, resolved) for url in missing}
        return [found[url] for url in urls]

    def _look_up(self, url: str, catalogue: Catalogue) -> list[Teaser] | None:
        if (direct := catalogue.teasers_of(url)) is not None:
            return direct
        found = (catalogue.teasers_of(alias) for alias in self._known.get(url, ()))
        return max((teasers for teasers in found if teasers is not None), key=len, default=None)

    def _follow_all(self, unknown: list[str]) -> None:
        if self._capture.live and len(unknown) > MAX_FOLLOWED:
            unknown = [url for url in unknown if not self._is_own_story(url)]
            if len(unknown) > MAX_FOLLOWED:
                raise InputError(
                    f"{len(unknown):,} of the URLs match no link and may be redirects; "
                    f"at most {MAX_FOLLOWED} are followed in one search"
                )
        with ThreadPoolExecutor(FOLLOWED_AT_ONCE) as pool:
            self._known |= zip(unknown, pool.map(self._other_addresses, unknown), strict=True)

    def _resolve_links(self, missing: Sequence[str], catalogue: Catalogue) -> Catalogue:
        """The catalogue with as many of its opaque links resolved as it takes to find the missing URLs."""
        links = self._candidates([each for url in missing for each in (url, *self._known.get(url, ()))], catalogue)

        def resolved() -> Catalogue:
            targets = self._opaque.targets(links)
            return replace(catalogue, links=catalogue.links.redirected(targets)) if targets else catalogue

        def has_all(known: Catalogue) -> bool:
            return all(self._look_up(url, known) is not None for url in missing)

        learnt = self._opaque.resolve(links)
        while not has_all(known := resolved()) and next(learnt, None):
            pass
        open_links = {link.url for link in links} - self._opaque.targets(links).keys()
        self.unresolved = sum(map(self._opaque.hides_target, open_links))
        return known

    def _candidates(self, wanted: Sequence[str], catalogue: Catalogue) -> list[Mention]:
        """The news links that may lead to one of the wanted URLs, the likeliest first.

        Those are the links that hide their target, and those that resemble a wanted URL, as an older slug does.
        A link of the same form as a wanted URL, such as /read.php?id=7 for ?id=8, is just another story.
        """
        wanted_names = {name for url in wanted for name in names(url)}
        wanted_forms = set(map(form, wanted))
        slugs = [_telling_words(address(url).path) for url in wanted]
        likelihood: dict[Mention, tuple[bool, int, bool]] = {}
        for teaser in catalogue.news:
            url = teaser.url or ""
            own_words = _telling_words(f"{teaser.headline} {address(url).path}")
            has_same_name = not wanted_names.isdisjoint(names(url))
            is_lookalike = may_ask(url, self._capture.url) and (has_same_name or _echoes(own_words, slugs))
            is_opaque = target(url) == url and may_hide_target(url, self._capture.url)
            if is_lookalike or (is_opaque and (is_counter(url) or form(url) not in wanted_forms)):
                shared = max(len(own_words & slug) for slug in slugs)
                likelihood[Mention(url, teaser.headline)] = has_same_name, shared, is_counter(url)
        return sorted(likelihood, key=likelihood.__getitem__, reverse=True)

    def _is_own_story(self, url: str) -> bool:
        """Whether a URL has the plain form of this site's stories, unlike a short link or an AMP copy."""
        found = address(url)
        is_amp = re.search(r"\bamp\b", str(found))
        return found.host == address(self._capture.url).host and names_story(found.path) and not is_amp

    def _other_addresses(self, url: str) -> list[str]:
        if self._capture.url.startswith(UNKNOWN_SITE):  # a saved page that names no site: only the path can match
            return [on_site(url, UNKNOWN_SITE)]
        return [each for each in self._follow(url) if is_web_address(each)]


def _telling_words(text: str) -> set[str]:
    """The long words, and the long numbers other than years."""
    return set(re.findall(r"[^\W\d_]{4,}|\b(?!(?:19|20)\d\d\b)\d{4,}", fold(text)))


def _echoes(words: set[str], slugs: Sequence[set[str]]) -> bool:
    """Whether `words` has a number of one of the slugs, or most of its words."""
    for slug in slugs:
        shared = words & slug
        if any(map(str.isdigit, shared)) or len(shared) >= max(2, _ECHO * len(slug)):
            return True
    return False
