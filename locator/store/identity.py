"""Which stored article a URL means, even after its slug was rewritten.

An article goes by three kinds of name, from the surest down: its whole address, its `article_key`, and its
`story_id`. A name that two articles share tells nothing, and is passed over.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin

import sqlalchemy as sa

from locator import urls
from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.schema import aliases, articles, sites, teasers

T = TypeVar("T")


class StoredArticle(NamedTuple):
    id: int
    site_id: int
    url: str | None


def find_articles(store: BaseStore, url: str, site_id: int | None = None) -> list[StoredArticle]:
    """The article at `url` on each site that has shown it. A path alone is tried on each site's own host."""
    if url.startswith("/") and not url.startswith("//"):
        with store.reading() as connection:
            homes = connection.execute(sa.select(sites.c.id, sites.c.url).order_by(sites.c.id)).all()
        chosen = [(each, home) for each, home in homes if site_id in (None, each)]
        return [found for each, home in chosen for found in find_articles(store, urljoin(home, url), each)]
    try:
        names = names_of(urls.with_scheme(url))
    except ValueError as error:
        raise InputError(f"{url} is not a URL: {error}") from error
    query = sa.select(aliases.c.name, articles).join(articles).where(aliases.c.name.in_(names))
    if site_id is not None:
        query = query.where(articles.c.site_id == site_id)
    by_site: dict[int, dict[str, set[StoredArticle]]] = defaultdict(lambda: defaultdict(set))
    with store.reading() as connection:
        for row in connection.execute(query):
            by_site[row.site_id][row.name].add(StoredArticle(row.id, row.site_id, row.url))
    return [found for _, known in sorted(by_site.items()) if (found := only_bearer(names, known))]


def get_article(store: BaseStore, article_id: int) -> StoredArticle | None:
    with store.reading() as connection:
        row = connection.execute(sa.select(articles).where(articles.c.id == article_id)).first()
    return StoredArticle(*row) if row else None


def latest_url(store: BaseStore, article_id: int) -> str | None:
    """The URL that was last stored for an article."""
    query = sa.select(teasers.c.url).where(teasers.c.article_id == article_id, teasers.c.url.is_not(None))
    with store.reading() as connection:
        url: str | None = connection.scalar(query.order_by(teasers.c.id.desc()).limit(1))
    return url


def article_ids(connection: sa.Connection, site_id: int, links: Iterable[str]) -> dict[str, int]:
    """The article of each of these URLs that the site has shown. Raises ValueError for one that cannot be parsed."""
    return articles_named(connection, site_id, {url: names_of(url) for url in links})


def articles_named(connection: sa.Connection, site_id: int, names: Mapping[T, list[str]]) -> dict[T, int]:
    """The same, for whoever has kept only `names_of` each URL."""
    known = bearers(connection, site_id, names.values())
    return {key: found for key in names if (found := only_bearer(names[key], known))}


def names_of(url: str) -> list[str]:
    """Hashed, since an index cannot hold a URL of any length."""
    names = {"address": str(urls.address(url)), "key": urls.article_key(url), "id": urls.story_id(url)}
    return [hashlib.sha256(f"{kind} {name}".encode()).hexdigest()[:24] for kind, name in names.items() if name]


def batches(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """Lists short enough for an SQL `IN`."""
    whole = list(items)
    return (whole[start : start + size] for start in range(0, len(whole), size))


def bearers(connection: sa.Connection, site_id: int, names: Iterable[list[str]]) -> dict[str, set[int]]:
    known: dict[str, set[int]] = defaultdict(set)
    # The site is checked here: in SQL, it would tempt the planner to walk all of the site's articles.
    query = sa.select(aliases.c.name, articles.c.id, articles.c.site_id).join(articles)
    for batch in batches({name for each in names for name in each}):
        for name, article_id, site in connection.execute(query.where(aliases.c.name.in_(batch))):
            if site == site_id:
                known[name].add(article_id)
    return known


def only_bearer(names: Sequence[str], known: Mapping[str, set[T]]) -> T | None:
    return next((next(iter(known[name])) for name in names if len(known[name]) == 1), None)
