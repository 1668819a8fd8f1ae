"""The user's topics: a codebook of queries, and her own codes for single articles. Neither can be made again."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from locator.store.base import BaseStore
from locator.store.database import SETTINGS_LOCK
from locator.store.news.identity import article_ids, batches, filing_names
from locator.store.news.search import TeaserIds, in_articles, matching_teasers, parse, teasers_of
from locator.store.schema import aliases, articles, teasers, topic_codes, topic_queries

MAX_QUERY_LETTERS = 1500  # SQLite refuses a condition of a thousand parts


class TopicQuery(NamedTuple):
    topic: str
    query: str


class Code(NamedTuple):
    """The user's word that an article is on a topic, or with None on no topic."""

    article_id: int | None
    url: str | None  # it stands in for an id that was not given, or that a join has ended
    topic: str | None


def set_codebook(store: BaseStore, queries: Sequence[TopicQuery]) -> None:
    with store.writing() as connection:
        store.lock(connection, SETTINGS_LOCK)
        connection.execute(sa.delete(topic_queries))
        if queries:
            connection.execute(sa.insert(topic_queries), [each._asdict() for each in queries])


def codebook(store: BaseStore) -> list[TopicQuery]:
    """In the order of her file."""
    query = sa.select(*topic_queries.c[TopicQuery._fields]).order_by(topic_queries.c.id)
    with store.reading() as connection:
        return list(map(TopicQuery._make, connection.execute(query)))


def add_codes(store: BaseStore, codes: Sequence[Code], *, replace: bool = False) -> None:
    """They take the place of the earlier codes of their articles, or with `replace` of all."""
    with store.writing() as connection:
        store.lock(connection, SETTINGS_LOCK)
        if replace:
            connection.execute(sa.delete(topic_codes))
        edition = (connection.scalar(sa.select(sa.func.max(topic_codes.c.edition))) or 0) + 1
        connection.execute(sa.insert(topic_codes), [{**each._asdict(), "edition": edition} for each in codes])


def forget_codes(store: BaseStore) -> None:
    with store.writing() as connection:
        connection.execute(sa.delete(topic_codes))


def own_topics(store: BaseStore) -> dict[int, set[str]]:
    """The topics that she gave to each article that she coded, by its id. The set is empty for "no topic"."""
    query = sa.select(topic_codes.c.edition, articles.c.id, topic_codes.c.url, topic_codes.c.topic)
    query = query.outerjoin_from(topic_codes, articles, articles.c.id == topic_codes.c.article_id)
    with store.reading() as connection:
        codes = connection.execute(query.order_by(topic_codes.c.edition)).all()
    at_url = articles_at(store, {code.url for code in codes if code.url and not code.id})
    latest: dict[int, tuple[int, set[str]]] = {}
    for edition, own_id, url, topic in codes:
        for article_id in [own_id] if own_id else at_url.get(url, ()):
            if article_id not in latest or latest[article_id][0] != edition:
                latest[article_id] = edition, set()
            latest[article_id][1].update([topic] if topic else [])
    return {article_id: topics for article_id, (_, topics) in latest.items()}


def articles_at(store: BaseStore, urls: Collection[str]) -> dict[str, list[int]]:
    """The ids of the articles at each of these URLs that some site has shown."""
    named = defaultdict(list)
    for url in urls:
        for name in filing_names(url):
            named[name].append(url)
    of_site: dict[int, set[str]] = defaultdict(set)
    found = defaultdict(list)
    query = sa.select(aliases.c.name, articles.c.site_id).join_from(aliases, articles)
    with store.reading() as connection:
        for batch in batches(named):
            for name, site_id in connection.execute(query.where(aliases.c.name.in_(batch))):
                of_site[site_id].update(named[name])
        for site_id, links in of_site.items():
            for url, article_id in article_ids(connection, site_id, links).items():
                found[url].append(article_id)
    return dict(found)


def urls_of(store: BaseStore, ids: Collection[int]) -> dict[int, str | None]:
    """The first URL of each of these articles that there is."""
    query = sa.select(articles.c.id, articles.c.url)
    with store.reading() as connection:
        rows = [row for some in batches(ids) for row in connection.execute(query.where(articles.c.id.in_(some)))]
    return dict(map(tuple, rows))


def teasers_of_topic(
    store: BaseStore, queries: Sequence[str], coded: Collection[int], coded_as_it: Collection[int]
) -> TeaserIds:
    """The teasers that one of `queries` matches, unless their article is `coded`, and those of `coded_as_it`."""
    parts = [matching_teasers(store, parse(each, MAX_QUERY_LETTERS)).where(~in_articles(coded)) for each in queries]
    parts.append(teasers_of(coded_as_it))
    return sa.select(teasers.c.id).where(teasers.c.id.in_(sa.union_all(*parts))).correlate(None)
