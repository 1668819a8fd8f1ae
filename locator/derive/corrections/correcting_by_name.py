"""Corrections as people type them, with an article named by its URL, its path or its id."""

from collections.abc import Sequence
from datetime import datetime

from locator.derive.corrections import correcting
from locator.errors import InputError
from locator.inputs import article_url
from locator.store.base import BaseStore
from locator.store.news import identity
from locator.store.news.identity import StoredArticle
from locator.store.news.lookups import first_and_last_seen
from locator.store.pages import captures
from locator.store.pages.captures import Sighting
from locator.store.pages.corrections import Correction
from locator.store.tracking.sites import Site

type ArticleName = str | int


def not_news(store: BaseStore, sites: Sequence[Site], name: ArticleName, *, whole_block: bool) -> list[Correction]:
    return [correcting.not_news(store, each, whole_block=whole_block) for each in _teasers(store, sites, name, None)]


def news(store: BaseStore, sites: Sequence[Site], url: str) -> list[Correction]:
    return [correcting.is_news(store, site.id, article_url(url, site.url)) for site in sites]


def lead(store: BaseStore, sites: Sequence[Site], name: ArticleName, at: datetime | None) -> list[Correction]:
    teasers = _teasers(store, sites, name, at)
    return [correcting.set_lead(store, each) for each in [each for each in teasers if not each.lead] or teasers]


def headline(
    store: BaseStore, sites: Sequence[Site], name: ArticleName, words: str, at: datetime | None
) -> list[Correction]:
    return [correcting.set_headline(store, each, words) for each in _teasers(store, sites, name, at)]


def join(store: BaseStore, sites: Sequence[Site], one: ArticleName, other: ArticleName) -> list[Correction]:
    """On each site that has both."""
    others = {each.site_id: each for each in _articles(store, sites, other)}
    pairs = [(each, others[each.site_id]) for each in _articles(store, sites, one) if each.site_id in others]
    if not pairs:
        raise InputError(f"no site has both {one} and {other}")
    return [correcting.join_articles(store, first.id, second.id) for first, second in pairs]


def split(store: BaseStore, sites: Sequence[Site], name: ArticleName, since: datetime | None) -> list[Correction]:
    """Without a time, the URL that names the article is split from its other ones."""
    urls = {site.id: None if since or _id_in(name) else article_url(str(name), site.url) for site in sites}
    found = _articles(store, sites, name)
    return [correcting.split_article(store, each.id, since=since, url=urls[each.site_id]) for each in found]


def story(
    store: BaseStore, sites: Sequence[Site], name: ArticleName, other: ArticleName, *, is_same: bool
) -> list[Correction]:
    """The `other` article may be of any site."""
    own, theirs = _articles(store, sites, name), [each.id for each in _articles(store, None, other)]
    if is_same:
        return [correcting.join_stories(store, each.id, other_id) for each in own for other_id in theirs]
    return [correcting.split_story(store, each.id, theirs) for each in own]


def _id_in(name: ArticleName) -> int | None:
    return int(name) if str(name).isdecimal() and len(str(name)) < 18 else None


def _articles(store: BaseStore, sites: Sequence[Site] | None, name: ArticleName) -> list[StoredArticle]:
    if article_id := _id_in(name):
        found = list(filter(None, [identity.get_article(store, article_id)]))
    else:
        found = identity.find_articles(store, str(name))
    site_ids = None if sites is None else {site.id for site in sites}
    found = [each for each in found if site_ids is None or each.site_id in site_ids]
    if found := [each for each in found if first_and_last_seen(store, each.id)]:
        return found
    raise InputError(f"no capture{f' of {sites[0].label}' if sites else ''} lists {name} as news")


def _teasers(store: BaseStore, sites: Sequence[Site], name: ArticleName, at: datetime | None) -> list[Sighting]:
    """On each site, the article's most prominent teaser in the capture nearest to `at`, or else in its last one."""
    found = []
    for article in _articles(store, sites, name):
        span = first_and_last_seen(store, article.id)
        if span and (capture := captures.capture_near(store, article.site_id, at or span[1])):
            found += [each for each in captures.sightings(store, capture.id) if each.article_id == article.id][:1]
    if not found:
        raise InputError(f"the capture nearest to that time does not show {name}")
    return found
