"""The teasers of a URL that the page links to under another address, such as a short link or an AMP copy."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from locator.archives.source import UNKNOWN_SITE
from locator.errors import InputError
from locator.model.capture import Capture
from locator.model.teaser import Teaser
from locator.teasers.catalogue import Catalogue
from locator.urls import address, names_story, on_site

Follow = Callable[[str], list[str]]  # from a URL to where it redirects, and its canonical address
MAX_FOLLOWED = 100  # URLs that match no link, each of which costs the site a request
FOLLOWED_AT_ONCE = 4


class Aliases:
    """Looks URLs up in a page's catalogue. Each URL that matches no link is followed once at most."""

    def __init__(self, capture: Capture, follow: Follow) -> None:
        self._capture, self._follow = capture, follow
        self._known: dict[str, list[str]] = {}

    def teasers_of(self, urls: Sequence[str], catalogue: Catalogue) -> list[list[Teaser] | None]:
        """Each URL's teasers: empty when it is linked but not shown, and None when it is not linked."""
        direct = {url: catalogue.teasers_of(url) for url in urls}
        unknown = [url for url, teasers in direct.items() if teasers is None and url not in self._known]
        if self._capture.live and len(unknown) > MAX_FOLLOWED:
            unknown = [url for url in unknown if not self._is_own_story(url)]
            if len(unknown) > MAX_FOLLOWED:
                raise InputError(
                    f"{len(unknown):,} of the URLs match no link and may be redirects; "
                    f"at most {MAX_FOLLOWED} are followed in one search"
                )
        with ThreadPoolExecutor(FOLLOWED_AT_ONCE) as pool:
            self._known |= zip(unknown, pool.map(self._other_addresses, unknown), strict=True)

        def by_alias(url: str) -> list[Teaser] | None:
            found = (catalogue.teasers_of(alias) for alias in self._known.get(url, ()))
            return max((teasers for teasers in found if teasers is not None), key=len, default=None)

        return [by_alias(url) if direct[url] is None else direct[url] for url in urls]

    def _is_own_story(self, url: str) -> bool:
        """Whether a URL has the plain form of this site's stories, unlike a short link or an AMP copy."""
        found = address(url)
        is_amp = re.search(r"\bamp\b", str(found))
        return found.host == address(self._capture.url).host and names_story(found.path) and not is_amp

    def _other_addresses(self, url: str) -> list[str]:
        if self._capture.url.startswith(UNKNOWN_SITE):  # a saved page that names no site: only the path can match
            return [on_site(url, UNKNOWN_SITE)]
        return self._follow(url)
