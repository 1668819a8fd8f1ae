"""Links whose address misleads: those that hide their target, and stories that only seem to have left."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rapidfuzz import fuzz

from locator import urls
from locator.errors import CaptureError
from locator.model.results import Article, Result
from locator.pipeline.opaque import OpaqueLinks, may_hide_target
from locator.store.base import BaseStore
from locator.store.news import identity, redirects
from locator.store.pages import captures
from locator.store.pages.captures import Sighting
from locator.urls import Mention

if TYPE_CHECKING:
    from locator.pipeline.homepage import Homepage

MAX_FOLLOWED = 25  # addresses of stories that have gone, for one capture
MAX_SECONDS = 15


def all_news(store: BaseStore, page: Homepage, *, ignore_robots: bool = False) -> Result:
    """The page's news, with the targets of its opaque links as far as the budget goes: the most prominent first."""
    result = page.news_for_history()
    by_prominence = sorted(result.articles, key=_prominence, reverse=True)
    links = [link for link in map(_mention, by_prominence) if _is_worth_asking(link.url, result.home)]
    if not links:
        return result
    host = urls.address(result.home).host
    answers = redirects.answers_of(store, host)
    remembered = len(answers)
    opaque = OpaqueLinks(result.home, partial(page.tab.ask, ignore_robots=ignore_robots), answers)
    if not result.partial:  # such a site has trouble enough
        list(opaque.resolve(links))
    redirects.remember(store, host, answers[remembered:])
    return replace(result, targets=opaque.targets(links))


def former_urls(store: BaseStore, site_id: int, result: Result, follow: Callable[[str], list[str]]) -> dict[str, str]:
    """The new URLs in `result` to which the address of a story that has just gone redirects, each with that address."""
    if result.partial:
        return {}
    linked = [replace(each, url=result.targets.get(each.url, each.url)) for each in result.articles if each.url]
    with store.reading() as connection:
        known = identity.article_ids(connection, site_id, (each.url for each in linked if each.url))
    new = [article for article in linked if article.url not in known]
    staying = set(known.values())
    gone = {
        sighting.article_id: sighting
        for capture in captures.captures_before(store, site_id, result.captured_at, skip_partial=True)
        for sighting in reversed(captures.sightings(store, capture.id))
        if sighting.url and sighting.article_id not in staying
    }
    return _by_redirect(new, list(gone.values()), follow)


def _is_worth_asking(url: str, home: str) -> bool:
    """A plain number, as in /read.php?id=7, names one story at every visit, whatever it leads to."""
    return may_hide_target(url, home) and (urls.is_counter(url) or urls.numbering(url).has_code)


def _by_redirect(
    new: Sequence[Article], gone: Sequence[Sighting], follow: Callable[[str], list[str]]
) -> dict[str, str]:
    """`follow` costs the site a request, so the stories that most resemble a new one go first, and few are tried."""
    unclaimed = {urls.article_key(article.url): article.url for article in new if article.url}
    arrivals = [placement for article in new for placement in article.placements]

    def likeness(old: Sighting) -> float:
        return max(
            (
                fuzz.ratio(old.headline, each.headline)
                + 100 * (bool(old.picture) and old.picture == each.picture)
                + 30 * old.box.iou(each.box)
                for each in arrivals
            ),
            default=0,
        )

    found, deadline = {}, time.monotonic() + MAX_SECONDS
    for old in sorted(gone, key=likeness, reverse=True)[:MAX_FOLLOWED]:
        if not unclaimed or time.monotonic() > deadline:
            break
        if not old.url or urls.is_advert(old.url) or urls.is_counter(old.url):  # a slot's counter leads to its heir
            continue
        with suppress(CaptureError, ValueError):
            for target in follow(old.url):
                if url := unclaimed.pop(urls.article_key(target), None):
                    found[url] = old.url
    return found


def _mention(article: Article) -> Mention:
    return Mention(article.url or "", article.placements[0].headline if article.placements else "")


def _prominence(article: Article) -> float:
    return max((each.prominence for each in article.placements), default=0)
