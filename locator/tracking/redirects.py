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
from locator.store import captures, identity, redirects
from locator.store.base import BaseStore
from locator.store.captures import Sighting
from locator.urls import Mention

if TYPE_CHECKING:
    from locator.pipeline.homepage import Homepage

MAX_FOLLOWED = 25  # addresses of stories that have gone, for one capture
MAX_SECONDS = 15


def all_news(store: BaseStore, page: Homepage, *, ignore_robots: bool = False) -> Result:
    """The page's news, with its opaque links resolved as far as the budget goes: the most prominent first."""
    result = page.locate()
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
    return _with_targets(result, opaque.targets(links))


def renamed(
    store: BaseStore, site_id: int, result: Result, follow: Callable[[str], list[str]] | None = None
) -> dict[str, int]:
    """The new URLs in `result` that belong to a story that has just gone, each with that story's id.

    One of the two is an opaque link, or else the old address redirects to the new one, which only `follow` can tell.
    """
    with store.reading() as connection:
        known = identity.article_ids(connection, site_id, (each.url for each in result.articles if each.url))
    new = [article for article in result.articles if article.url and article.url not in known]
    staying = set(known.values())
    gone = {
        sighting.article_id: sighting
        for capture in captures.captures_before(store, site_id, result.captured_at, skip_partial=True)
        for sighting in reversed(captures.sightings(store, capture.id))
        if sighting.url and sighting.article_id not in staying
    }
    if not (new and gone):
        return {}
    found = _behind_opaque_links(store, result.home, new, list(gone.values()))
    if follow and not result.partial:
        still_new = [article for article in new if article.url not in found]
        found |= _by_redirect(still_new, [old for old in gone.values() if old.article_id not in found.values()], follow)
    return found


def _is_worth_asking(url: str, home: str) -> bool:
    """A plain number, as in /read.php?id=7, names one story at every visit, whatever it leads to."""
    return may_hide_target(url, home) and (urls.is_counter(url) or urls.has_code(url))


def _with_targets(result: Result, targets: dict[str, str]) -> Result:
    """A story's picture and its headline may each have had a link of their own."""
    articles: dict[str, Article] = {}
    for article in result.articles:
        url = targets.get(article.url or "", article.url or "")
        first = articles.setdefault(url, replace(article, url=url, placements=()))
        articles[url] = replace(first, placements=first.placements + article.placements)
    return replace(result, articles=tuple(articles.values()))


def _behind_opaque_links(
    store: BaseStore, home: str, new: Sequence[Article], gone: Sequence[Sighting]
) -> dict[str, int]:
    """Past the budget, a link is stored as it stands. At the next visit it may be resolved, or made anew."""
    answers = redirects.answers_of(store, urls.address(home).host)
    opaque = OpaqueLinks(home, lambda _: None, answers)
    targets = {answer.link.url: answer.target for answer in answers}
    by_target = {targets[old.url]: old for old in gone if old.url in targets}
    by_headline = {old.headline: old for old in gone}
    found = {}
    for link in map(_mention, new):
        namesake = by_headline.get(link.headline) if link.is_titled else None
        if link.url in by_target:
            found[link.url] = by_target[link.url].article_id
        elif namesake and (opaque.hides_target(link.url) or opaque.hides_target(namesake.url or "")):
            found[link.url] = namesake.article_id
    return found


def _by_redirect(
    new: Sequence[Article], gone: Sequence[Sighting], follow: Callable[[str], list[str]]
) -> dict[str, int]:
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
                    found[url] = old.article_id
    return found


def _mention(article: Article) -> Mention:
    return Mention(article.url or "", article.placements[0].headline if article.placements else "")


def _prominence(article: Article) -> float:
    return max((each.prominence for each in article.placements), default=0)
