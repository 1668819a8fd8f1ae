"""The queries by which teasers get their articles, and articles their numbers. `derive.articles` decides."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from itertools import starmap

import sqlalchemy as sa

from locator.model.geometry import Box
from locator.store.news.identity import MAX_BEARERS, MAX_MENTIONS, Alias, batches
from locator.store.schema import aliases, article_numbers, articles, captures, placements, teasers, unlocated


@dataclass(slots=True, eq=False)
class StoredTeaser:
    """A row of the teasers table, as far as it tells its article."""

    id: int
    key: int
    first_seen: datetime
    article_id: int | None  # None until it is known
    url: str | None
    former_url: str | None
    headline: str
    summary: str | None
    picture: str | None
    fingerprint: int | None
    unsure_words: bool
    places: list[tuple[int, Box]] = field(default_factory=list)  # its ranks and boxes on the page that it was read with

    @property
    def address(self) -> str:
        """Its URL, or nothing."""
        return self.url or ""


_TEASERS = sa.select(*(teasers.c[each.name] for each in fields(StoredTeaser)[:-1]))


def teasers_of_page(connection: sa.Connection, capture_id: int) -> list[StoredTeaser]:
    """A capture's teasers in reading order, and then those that have no box."""
    shown = _TEASERS.add_columns(*placements.c["rank", "x", "y", "width", "height"]).join(placements)
    found: dict[int, StoredTeaser] = {}
    for row in connection.execute(shown.where(placements.c.capture_id == capture_id).order_by(placements.c.rank)):
        teaser = found.setdefault(row.id, StoredTeaser(*row[:-5]))
        teaser.places.append((row.rank, Box(*row[-4:])))
    without_box = _TEASERS.join(unlocated).where(unlocated.c.capture_id == capture_id).order_by(teasers.c.key)
    return [*found.values(), *(each for each in _teasers(connection, without_box) if each.id not in found)]


def teasers_with(
    connection: sa.Connection, site_id: int, *, keys: Iterable[int] = (), urls: Iterable[str] = ()
) -> list[StoredTeaser]:
    """The site's teasers that have one of these keys or URLs, the earliest first."""
    own = _TEASERS.where(teasers.c.site_id == site_id)
    conditions = [*map(teasers.c.key.in_, batches(keys)), *map(teasers.c.url.in_, batches(urls))]
    return _in_order(each for condition in conditions for each in _teasers(connection, own.where(condition)))


def teasers_of_articles(connection: sa.Connection, article_ids: Iterable[int]) -> list[StoredTeaser]:
    """The earliest first."""
    queries = (_TEASERS.where(teasers.c.article_id.in_(batch)) for batch in batches(article_ids))
    return _in_order(each for query in queries for each in _teasers(connection, query))


def teasers_of_site(connection: sa.Connection, site_id: int) -> list[StoredTeaser]:
    """The earliest first."""
    return _in_order(_teasers(connection, _TEASERS.where(teasers.c.site_id == site_id)))


def first_sights(
    connection: sa.Connection, site_id: int, keys: Iterable[int]
) -> dict[int, tuple[datetime, int | None]]:
    """For each of these keys, when it was first seen, and the article of its teasers if one has any yet."""
    query = sa.select(teasers.c.key, sa.func.min(teasers.c.first_seen), sa.func.max(teasers.c.article_id))
    query = query.where(teasers.c.site_id == site_id).group_by(teasers.c.key)
    rows = (row for batch in batches(keys) for row in connection.execute(query.where(teasers.c.key.in_(batch))))
    return {key: (at, article_id) for key, at, article_id in rows}


def filed_under(connection: sa.Connection, site_id: int, names: Iterable[str]) -> dict[str, set[int]]:
    """The site's articles that are filed under each of these hashed names."""
    found = defaultdict(set)
    # The site is checked here: in SQL, it would tempt the planner to walk all of the site's articles.
    query = sa.select(aliases.c.name, articles.c.id, articles.c.site_id).join(articles)
    for batch in batches(names):
        for name, article_id, site in connection.execute(query.where(aliases.c.name.in_(batch))):
            if site == site_id:
                found[name].add(article_id)
    return found


def earlier_namesakes(
    connection: sa.Connection, site_id: int, names: Iterable[str], at: datetime
) -> list[StoredTeaser]:
    """The latest teasers before `at` of the latest articles that are filed under these names, the latest first."""
    filed = filed_under(connection, site_id, names)
    is_earlier = teasers.c.first_seen < at
    starts = sa.select(teasers.c.article_id, sa.func.min(teasers.c.first_seen)).where(is_earlier)
    born: dict[int, datetime] = {}
    for batch in batches(set[int]().union(*filed.values())):
        born.update(connection.execute(starts.where(teasers.c.article_id.in_(batch)).group_by("article_id")).all())
    chosen = {each for own in filed.values() for each in sorted(own & born.keys(), key=born.__getitem__)[-MAX_BEARERS:]}
    age = sa.func.row_number().over(partition_by=teasers.c.article_id, order_by=teasers.c.first_seen.desc())
    found = []
    for batch in batches(chosen):
        aged = sa.select(teasers.c.id, age.label("age")).where(teasers.c.article_id.in_(batch), is_earlier).subquery()
        latest = sa.select(aged.c.id).where(aged.c.age <= MAX_MENTIONS)
        found += _teasers(connection, _TEASERS.where(teasers.c.id.in_(latest)))
    return _in_order(found)[::-1]


def next_sights(connection: sa.Connection, article_ids: Iterable[int], after: datetime) -> set[datetime]:
    """For each of these articles, the first time after this one at which it showed a new teaser."""
    query = sa.select(sa.func.min(teasers.c.first_seen)).where(teasers.c.first_seen > after)
    query = query.group_by(teasers.c.article_id)
    return {
        at for batch in batches(article_ids) for at in connection.scalars(query.where(teasers.c.article_id.in_(batch)))
    }


def with_teasers(connection: sa.Connection, article_ids: Iterable[int], before: datetime | None = None) -> set[int]:
    """Those of these articles that have a teaser, or had one before that time."""
    query = sa.select(teasers.c.article_id).distinct().where(*([teasers.c.first_seen < before] if before else []))
    return {
        n for batch in batches(article_ids) for n in connection.scalars(query.where(teasers.c.article_id.in_(batch)))
    }


def new_articles(connection: sa.Connection, site_id: int, count: int) -> list[int]:
    """Their ids. An article's row is never deleted, so that its id can come back, and never serves another."""
    rows = [{"site_id": site_id}] * count
    return sorted(connection.scalars(sa.insert(articles).returning(articles.c.id), rows)) if count else []


def assign(connection: sa.Connection, site_id: int, article_of_key: Mapping[int, int]) -> None:
    """Give all teasers with each of these keys their article."""
    update = sa.update(teasers).where(teasers.c.site_id == site_id, teasers.c.key == sa.bindparam("own_key"))
    update = update.where(teasers.c.article_id.is_distinct_from(sa.bindparam("article")))
    if rows := [{"own_key": key, "article": article_id} for key, article_id in article_of_key.items()]:
        connection.execute(update.values(article_id=sa.bindparam("article")), rows)


def set_first_urls(connection: sa.Connection, url_of_article: Mapping[int, str | None]) -> None:
    update = sa.update(articles).where(articles.c.id == sa.bindparam("article")).values(url=sa.bindparam("first"))
    if rows := [{"article": article_id, "first": url} for article_id, url in url_of_article.items()]:
        connection.execute(update, rows)


def without_url(connection: sa.Connection, article_ids: Iterable[int]) -> set[int]:
    """Those of these articles that have no first URL yet."""
    query = sa.select(articles.c.id).where(articles.c.url.is_(None))
    return {n for batch in batches(article_ids) for n in connection.scalars(query.where(articles.c.id.in_(batch)))}


def numbers_given(connection: sa.Connection, site_id: int, keys: Iterable[int]) -> list[tuple[int, int]]:
    """Each id that was ever given to one of these keys, with that key. The oldest comes first."""
    query = sa.select(*article_numbers.c["id", "key", "article_id"]).filter_by(site_id=site_id)
    rows = (row for batch in batches(keys) for row in connection.execute(query.where(article_numbers.c.key.in_(batch))))
    return [(key, article_id) for _, key, article_id in sorted(map(tuple, rows))]


def note_numbers(connection: sa.Connection, site_id: int, article_of_key: Mapping[int, int]) -> None:
    if rows := [{"key": key, "article_id": article_id} for key, article_id in article_of_key.items()]:
        connection.execute(sa.insert(article_numbers).values(site_id=site_id), rows)


def aliases_of(connection: sa.Connection, article_ids: Iterable[int]) -> set[Alias]:
    queries = (sa.select(aliases).where(aliases.c.article_id.in_(batch)) for batch in batches(article_ids))
    return {(name, article_id) for query in queries for name, article_id in connection.execute(query)}


def delete_aliases(connection: sa.Connection, some: Collection[Alias]) -> None:
    delete = sa.delete(aliases).where(aliases.c.name == sa.bindparam("old"), aliases.c.article_id == sa.bindparam("of"))
    if some:
        connection.execute(delete, [{"old": name, "of": article_id} for name, article_id in some])


def count_articles(connection: sa.Connection, capture_ids: Iterable[int], teaser_ids: Iterable[int] = ()) -> None:
    """Bring `article_count` up to date for these captures, and for those that show these teasers."""
    count = sa.select(sa.func.count(teasers.c.article_id.distinct())).join_from(placements, teasers)
    own = count.where(placements.c.capture_id == captures.c.id).scalar_subquery()
    for batch in batches({*capture_ids, *captures_showing(connection, teaser_ids)}):
        connection.execute(sa.update(captures).where(captures.c.id.in_(batch)).values(article_count=own))


def captures_showing(connection: sa.Connection, teaser_ids: Iterable[int]) -> set[int]:
    """The ids of the captures that have one of these teasers, with a box or without."""
    return {
        capture_id
        for batch in batches(teaser_ids)
        for table in (placements, unlocated)
        for capture_id in connection.scalars(sa.select(table.c.capture_id).where(table.c.teaser_id.in_(batch)))
    }


def _teasers(connection: sa.Connection, query: sa.Select[*tuple[object, ...]]) -> list[StoredTeaser]:
    return list(starmap(StoredTeaser, connection.execute(query).all()))


def _in_order(some: Iterable[StoredTeaser]) -> list[StoredTeaser]:
    return sorted(some, key=lambda each: (each.first_seen, each.key))
