"""Which stored article a URL means, even after its slug was rewritten.

Articles are filed in the `aliases` table under hashes of `urls.names`. That gives the candidates for a URL, and
`urls.PageLinks` chooses among them.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import urljoin

import sqlalchemy as sa

from locator import urls
from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.schema import aliases, articles, captures, placements, sites, teasers

Alias = tuple[str, int]  # a hashed name, and an article
MAX_BEARERS = 20  # of one name; more than this share only the name of a click counter or a section
MAX_MENTIONS = 20  # of one article; some get a new URL at every visit
_LATEST_FIRST = teasers.c.first_seen.desc(), teasers.c.id.desc()


class StoredArticle(NamedTuple):
    id: int
    site_id: int
    url: str | None  # the first that it had; None for one that was only ever read from pixels


def find_articles(store: BaseStore, url: str, site_id: int | None = None) -> list[StoredArticle]:
    """The article at `url` on each site that has shown it. A path alone is tried on each site's own host."""
    if url.startswith("/") and not url.startswith("//"):
        with store.reading() as connection:
            homes = connection.execute(sa.select(sites.c.id, sites.c.url).order_by(sites.c.id)).all()
        chosen = [(each, home) for each, home in homes if site_id in (None, each)]
        return [found for each, home in chosen for found in find_articles(store, urljoin(home, url), each)]
    whole_url = urls.with_scheme(url)
    try:
        names = filing_names(whole_url)
    except ValueError as error:
        raise InputError(f"{url} is not a URL: {error}") from error
    query = sa.select(articles.c.site_id).distinct().join(aliases).where(aliases.c.name.in_(names))
    with store.reading() as connection:
        site_ids = [each for each in sorted(connection.scalars(query)) if site_id in (None, each)]
        ids = [found for each in site_ids for found in article_ids(connection, each, [whole_url]).values()]
        rows = connection.execute(sa.select(articles).where(articles.c.id.in_(ids)).order_by(articles.c.site_id))
        return list(map(StoredArticle._make, rows))


def get_article(store: BaseStore, article_id: int) -> StoredArticle | None:
    with store.reading() as connection:
        row = connection.execute(sa.select(articles).where(articles.c.id == article_id)).first()
    return StoredArticle(*row) if row else None


def article_ids(connection: sa.Connection, site_id: int, links: Iterable[str]) -> dict[str, int]:
    """The article of each of these URLs that the site has shown. Raises ValueError for one that cannot be parsed."""
    names = {url: filing_names(url) for url in links}
    known = bearers(connection, site_id, names.values())
    found = {}
    for url, own in names.items():
        article_id = _holder(connection, known[own[0]])
        if not article_id and (candidates := {each for name in own for each in known[name]}):
            page = urls.PageLinks([urls.Mention(url)])
            fitting = {n for n, former in mentions(connection, candidates).items() if page.match({n: former})}
            article_id = only_bearer(own, {name: known[name] & fitting for name in own})
        if article_id:
            found[url] = article_id
    return found


def articles_named[T](connection: sa.Connection, site_id: int, names: Mapping[T, list[str]]) -> dict[T, int]:
    """Like `article_ids`, for whoever has kept only `names_of` each URL."""
    known = bearers(connection, site_id, names.values())
    found = {key: _holder(connection, known[own[0]]) or only_bearer(own, known) for key, own in names.items()}
    return {key: article_id for key, article_id in found.items() if article_id}


def _holder(connection: sa.Connection, article_ids: Collection[int]) -> int | None:
    """Of the articles with one address, the one that was seen last. Only a slot, such as /top-story, has several."""
    if len(article_ids) < 2:
        return next(iter(article_ids), None)
    query = sa.select(teasers.c.article_id).join_from(teasers, placements).join(captures)
    query = query.where(teasers.c.article_id.in_(article_ids)).order_by(captures.c.captured_at.desc())
    holder: int | None = connection.scalar(query.limit(1))
    return holder


def names_of(url: str) -> list[str]:
    """The hashed names that tell a URL's article with no other evidence: its address, its key and any sure id."""
    return filing_names(url)[: 3 if urls.story_id(url) else 2]


def filing_names(url: str) -> list[str]:
    """All of `urls.names`, the address first. Hashed, since an index cannot hold a URL of any length."""
    return [hashlib.sha256(name.encode()).hexdigest()[:24] for name in urls.names(url)]


def add_aliases(connection: sa.Connection, some: set[Alias]) -> None:
    """File articles under names, unless they are filed there already."""
    new = set(some)
    for batch in batches({name for name, _ in some}):
        new -= set(map(tuple, connection.execute(sa.select(aliases).where(aliases.c.name.in_(batch)))))
    if new:
        connection.execute(sa.insert(aliases), [{"name": name, "article_id": article_id} for name, article_id in new])


def bearers(connection: sa.Connection, site_id: int, names: Iterable[list[str]]) -> dict[str, set[int]]:
    """The site's newest articles that are filed under each of these names."""
    known: dict[str, set[int]] = defaultdict(set)
    # The site is checked here: in SQL, it would tempt the planner to walk all of the site's articles.
    query = sa.select(aliases.c.name, articles.c.id, articles.c.site_id).join(articles)
    for batch in batches({name for each in names for name in each}):
        rows = connection.execute(query.where(aliases.c.name.in_(batch)).order_by(aliases.c.article_id.desc()))
        for name, article_id, site in rows:
            if site == site_id and len(known[name]) < MAX_BEARERS:
                known[name].add(article_id)
    return known


def only_bearer(names: Iterable[str], known: Mapping[str, set[int]]) -> int | None:
    """The article of the first name that has just one. A name that two articles share tells nothing."""
    return next((next(iter(known[name])) for name in names if len(known[name]) == 1), None)


def mentions(connection: sa.Connection, article_ids: Iterable[int]) -> dict[int, list[urls.Mention]]:
    """The latest URLs and headlines of these articles. What was seen last comes first, among articles too."""
    found: dict[int, list[urls.Mention]] = defaultdict(list)
    age = sa.func.row_number().over(partition_by=teasers.c.article_id, order_by=_LATEST_FIRST)
    for batch in batches(article_ids):
        ages = sa.select(teasers.c.id, age.label("age")).where(teasers.c.article_id.in_(batch))
        aged = ages.where(teasers.c.url.is_not(None)).subquery()
        latest = sa.select(aged.c.id).where(aged.c.age <= MAX_MENTIONS)
        query = sa.select(*teasers.c["article_id", "url", "headline"]).where(teasers.c.id.in_(latest))
        for article_id, url, headline in connection.execute(query.order_by(*_LATEST_FIRST)):
            found[article_id].append(urls.Mention(url, headline))
    return dict(found)


def batches[T](items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    """Lists short enough for an SQL `IN`.

    >>> list(batches("abc", 2))
    [['a', 'b'], ['c']]
    """
    whole = list(items)
    return (whole[start : start + size] for start in range(0, len(whole), size))
