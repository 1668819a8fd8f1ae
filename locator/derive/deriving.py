"""Deriving a site's articles again from its observations, by today's rules.

An article that stays as it was keeps its id. Of one that is split, the oldest part does.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from locator import urls
from locator.derive.articles import count_articles, identify
from locator.store.base import BaseStore
from locator.store.database import SCHEMA_LOCK
from locator.store.identity import Alias, add_aliases, batches, filing_names
from locator.store.schema import aliases, articles, captures, placements, settings, sites, teasers, unlocated, watches
from locator.store.writing import lock_site
from locator.urls import slots

# Raised with each release whose `urls`, `succession` or `following` join other teasers than before.
IDENTITY_VERSION = "3"
_SETTING = "identity_version"


class _Link(NamedTuple):
    """A stored teaser, as far as it tells its article without its page."""

    teaser_id: int
    article_id: int  # as it was derived before
    url: str | None
    former_url: str | None
    headline: str
    picture: str | None


def bring_up_to_date(store: BaseStore) -> None:
    """Derive all that an older release derived by other rules. It happens whole or not at all."""
    if store.setting(_SETTING) == IDENTITY_VERSION:
        return
    with store.writing() as connection:
        store.lock(connection, SCHEMA_LOCK)
        if connection.scalar(sa.select(settings.c.value).filter_by(name=_SETTING)) == IDENTITY_VERSION:
            return  # another process was quicker
        for table in (sites, watches):
            _renew_keys(connection, table)
        for site_id in connection.scalars(sa.select(sites.c.id)).all():
            derive_articles(connection, site_id)
        connection.execute(sa.delete(settings).filter_by(name=_SETTING))
        connection.execute(sa.insert(settings).values(name=_SETTING, value=IDENTITY_VERSION))


def derive_articles(connection: sa.Connection, site_id: int, only: Collection[int] | None = None) -> None:
    """Derive one site's articles again, or `only` those with these ids, inside a `store.writing()` transaction.

    Most articles have one address, which shares no name with any other. They stay. The teasers of the rest are
    identified again, capture by capture, as if they had just been recorded.
    """
    lock_site(connection, site_id)
    chosen = sa.select(articles.c.id).filter_by(site_id=site_id)
    if only is not None:
        chosen = chosen.where(articles.c.id.in_(only))
    query = sa.select(teasers.c.id, *teasers.c[_Link._fields[1:]]).where(teasers.c.article_id.in_(chosen))
    links = list(map(_Link._make, connection.execute(query.order_by(teasers.c.id))))
    names = {url: filing_names(url) for url in {link.url for link in links} if url}
    in_doubt = _articles_in_doubt(links, names) | _may_succeed_others(links)
    filed = connection.execute(sa.select(aliases).where(aliases.c.article_id.in_(chosen)))
    old_aliases: set[Alias] = set(map(tuple, filed))

    for batch in batches(in_doubt):
        connection.execute(sa.update(teasers).where(teasers.c.article_id.in_(batch)).values(article_id=None))
        connection.execute(sa.update(articles).where(articles.c.id.in_(batch)).values(url=None))
    # Names that today's rules don't give would mislead the replay. They come back after it.
    staying = {(name, link.article_id) for link in links if link.url for name in names[link.url]}
    staying = {(name, article_id) for name, article_id in staying if article_id not in in_doubt}
    _delete_aliases(connection, old_aliases - staying)
    add_aliases(connection, staying - old_aliases)

    replayed = {link.teaser_id: link.article_id for link in links if link.article_id in in_doubt}
    _replay(connection, site_id, replayed)
    now = {link.teaser_id: link.article_id for link in links}
    for batch in batches(replayed):
        now.update(connection.execute(sa.select(*teasers.c["id", "article_id"]).where(teasers.c.id.in_(batch))).all())
    heirs = defaultdict(set)
    for link in links:
        heirs[link.article_id].add(now[link.teaser_id])
    _keep_old_names(connection, old_aliases, heirs, {name for own in names.values() for name in own})

    for batch in batches(in_doubt - set(now.values())):
        connection.execute(sa.delete(articles).where(articles.c.id.in_(batch)))
    for batch in batches(teaser_id for teaser_id, before in replayed.items() if now[teaser_id] != before):
        showing = sa.select(placements.c.capture_id).distinct().where(placements.c.teaser_id.in_(batch))
        count_articles(connection, connection.scalars(showing).all())


def _articles_in_doubt(links: Iterable[_Link], names: Mapping[str, list[str]]) -> set[int]:
    """Those with several addresses or none, a redirect, or a name that another article has too."""
    in_doubt = set()
    addresses: dict[int, set[str]] = defaultdict(set)
    bearers: dict[str, set[int]] = defaultdict(set)
    for link in links:
        if not link.url or link.former_url:
            in_doubt.add(link.article_id)
        if link.url:
            addresses[link.article_id].add(names[link.url][0])
            for name in names[link.url]:
                bearers[name].add(link.article_id)
    in_doubt.update(article_id for article_id, own in addresses.items() if len(own) > 1)
    return in_doubt.union(*(sharing for sharing in bearers.values() if len(sharing) > 1))


def _may_succeed_others(links: Iterable[_Link]) -> set[int]:
    """The articles without an id that `succession` may split or join.

    They have several headlines at an address that may be a slot, or share a headline or a picture with just one other.
    """
    slot_headlines: dict[int, set[str]] = defaultdict(set)
    bearers: dict[str, set[int]] = defaultdict(set)
    for link in links:
        if not link.url or not link.headline or urls.story_id(link.url):
            continue
        if slots.may_be_slot(link.url):
            slot_headlines[link.article_id].add(link.headline)
        for shown in filter(None, (link.headline, link.picture)):
            bearers[shown].add(link.article_id)
    reworded = {article_id for article_id, headlines in slot_headlines.items() if len(headlines) > 1}
    return reworded.union(*(sharing for sharing in bearers.values() if len(sharing) == 2))


def _replay(connection: sa.Connection, site_id: int, former_articles: Mapping[int, int]) -> None:
    """Identify these teasers, each in the first capture that shows it. The mapping gives their former articles."""
    unused = set(former_articles.values())

    def former_id(teaser_ids: list[int]) -> int | None:
        found = next((former_articles[each] for each in teaser_ids if former_articles[each] in unused), None)
        unused.discard(found or 0)
        return found

    first_times: set[datetime] = set()
    for table in (placements, unlocated):
        query = sa.select(sa.func.min(captures.c.captured_at)).join_from(table, captures).group_by(table.c.teaser_id)
        for batch in batches(former_articles):
            first_times.update(connection.scalars(query.where(table.c.teaser_id.in_(batch))))
    in_order = sa.select(captures.c.id, captures.c.captured_at).filter_by(site_id=site_id).order_by("captured_at")
    for capture_id, at in connection.execute(in_order).all():
        if at in first_times:
            identify(connection, site_id, capture_id, former_id)


def _keep_old_names(
    connection: sa.Connection, old: Iterable[Alias], heirs: Mapping[int, set[int]], in_use: set[str]
) -> None:
    """Clicks are stored under hashed names alone, so the names that older rules gave an article must stay with it.

    Where it was split, nobody can tell which part such a name meant.
    """
    lapsed = [(name, heirs[article_id]) for name, article_id in old if name not in in_use]
    add_aliases(connection, {(name, min(own)) for name, own in lapsed if len(own) == 1})


def _delete_aliases(connection: sa.Connection, some: Iterable[Alias]) -> None:
    delete = sa.delete(aliases).where(aliases.c.name == sa.bindparam("old"), aliases.c.article_id == sa.bindparam("of"))
    for batch in batches(some):
        connection.execute(delete, [{"old": name, "of": article_id} for name, article_id in batch])


def _renew_keys(connection: sa.Connection, table: sa.Table) -> None:
    """Sites and watches are filed under their address. Two that today's rules would make one keep their old keys."""
    rows = connection.execute(sa.select(table.c.key, table.c.url)).all()
    renewed = {row.key: str(urls.address(row.url)) for row in rows}
    claims = Counter(renewed.values())
    for old, new in renewed.items():
        if new not in renewed and claims[new] == 1:
            connection.execute(sa.update(table).filter_by(key=old).values(key=new))
