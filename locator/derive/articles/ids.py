"""The ids of articles. Researchers key their codes on them, so they outlive every derivation.

The store notes, for good, the id that each teaser key was first given. An article takes the id of the oldest such note
among its keys. So of two articles that are joined the older id stays, and both come back when they are split again.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import sqlalchemy as sa

from locator.store.news import articles
from locator.store.news.articles import StoredTeaser
from locator.store.news.identity import Alias, add_aliases, filing_names


def give_ids(
    connection: sa.Connection,
    site_id: int,
    at: datetime,
    groups: Sequence[Sequence[StoredTeaser]],
    former: Mapping[int, int | None],
) -> None:
    """Give each group that begins an article at this time an id: one that its keys have had, if that is free."""
    claims = defaultdict(list, {key: [article_id] for key, article_id in former.items() if article_id})
    for key, article_id in articles.numbers_given(connection, site_id, former):
        claims[key].append(article_id)
    taken = articles.with_teasers(connection, {each for own in claims.values() for each in own}, before=at)
    chosen: list[int | None] = []
    for group in groups:
        free = (claim for each in group for claim in claims[each.key] if claim not in taken and claim not in chosen)
        chosen.append(next(free, None))
    unused = iter(articles.new_articles(connection, site_id, chosen.count(None)))
    for group, found in zip(groups, chosen, strict=True):
        article_id = found or next(unused)
        for each in group:
            each.article_id = article_id


def note_new_keys(connection: sa.Connection, site_id: int, article_of_key: Mapping[int, int]) -> None:
    """Note the ids of those keys that have never had one."""
    noted = dict(articles.numbers_given(connection, site_id, article_of_key))
    articles.note_numbers(connection, site_id, {key: n for key, n in article_of_key.items() if key not in noted})


def settle(
    connection: sa.Connection, site_id: int, moves: Collection[tuple[int, int]], removed: Collection[StoredTeaser]
) -> None:
    """Give the articles that have lost or won teasers their due ids, first URLs and aliases."""
    touched = {each for move in moves for each in move} | {each.article_id for each in removed if each.article_id}
    if not touched:
        return
    members = articles.teasers_of_articles(connection, touched)
    due = _due_ids(connection, site_id, members, touched)
    articles.assign(connection, site_id, {each.key: due[each.article_id] for each in members if each.article_id})
    heirs = defaultdict(set)
    for old, new in [*moves, *((each, each) for each in due)]:
        if new in due:
            heirs[old].add(due[new])

    linked = [(due[each.article_id], each.url) for each in members if each.article_id and each.url]
    touched |= set(due.values())
    articles.set_first_urls(connection, dict.fromkeys(touched) | dict(reversed(linked)))
    filed = articles.aliases_of(connection, touched)
    wanted: set[Alias] = {(name, article_id) for article_id, url in set(linked) for name in filing_names(url)}
    # Clicks are stored under hashed names alone, so the names that older rules gave an article must stay with it.
    # Where it was split, nobody can tell which part such a name meant.
    in_use = {name for name, _ in wanted} | {name for each in removed if each.url for name in filing_names(each.url)}
    lapsed = [(name, heirs[old] or {old}) for name, old in filed if name not in in_use]
    wanted |= {(name, min(own)) for name, own in lapsed if len(own) == 1}
    articles.delete_aliases(connection, filed - wanted)
    add_aliases(connection, wanted - filed)


def _due_ids(
    connection: sa.Connection, site_id: int, members: Sequence[StoredTeaser], touched: set[int]
) -> dict[int, int]:
    """For each article of these teasers, the id that it should have."""
    article_of_key = {each.key: each.article_id for each in members if each.article_id}
    notes = articles.numbers_given(connection, site_id, article_of_key)
    taken = articles.with_teasers(connection, {article_id for _, article_id in notes} - touched)
    due: dict[int, int] = {}
    for key, article_id in notes:
        if article_of_key[key] not in due and article_id not in taken:
            due[article_of_key[key]] = article_id
            taken.add(article_id)
    for key, own in article_of_key.items():
        if own not in due:
            due[own] = articles.new_articles(connection, site_id, 1)[0] if own in taken else own
            taken.add(due[own])
            articles.note_numbers(connection, site_id, {key: due[own]})
    return due
