"""Which article each teaser belongs to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa

from locator import urls
from locator.store.identity import article_ids, bearers, names_of, only_bearer
from locator.store.schema import aliases, articles, captures, placements, teasers, unlocated


def identify(connection: sa.Connection, site_id: int, capture_id: int) -> None:
    """Give each of a capture's new teasers its article."""
    used = [sa.select(table.c.teaser_id).filter_by(capture_id=capture_id) for table in (placements, unlocated)]
    page = connection.execute(sa.select(teasers).where(teasers.c.id.in_(sa.union(*used))).order_by(teasers.c.id)).all()
    names = {each.url: names_of(each.url) for each in page if each.url}
    known = bearers(connection, site_id, names.values())
    renamed = article_ids(connection, site_id, (each.former_url for each in page if each.former_url))
    shared = _shared_names(names)
    twins: dict[tuple[str, str], int] = {}
    for teaser in sorted(page, key=lambda each: not (each.url and known[names[each.url][0]])):
        own = names.get(teaser.url, [])
        marks = [(name, teaser.headline) for name in own[1:] if teaser.headline]
        found = (
            teaser.article_id
            or only_bearer([*own[:1], *(name for name in own[1:] if name not in shared)], known)
            or renamed.get(teaser.former_url)
            or next((twins[mark] for mark in marks if mark in twins), None)
            or connection.execute(
                sa.insert(articles).returning(articles.c.id), {"site_id": site_id, "url": teaser.url}
            ).scalar_one()
        )
        twins.update(dict.fromkeys(marks, found))
        if not teaser.article_id:
            connection.execute(sa.update(teasers).filter_by(id=teaser.id).values(article_id=found))
        for name in own:
            if found not in known[name]:
                connection.execute(sa.insert(aliases), {"name": name, "article_id": found})
                known[name].add(found)
    count = sa.select(sa.func.count(teasers.c.article_id.distinct())).where(teasers.c.id.in_(used[0]))
    connection.execute(sa.update(captures).filter_by(id=capture_id).values(article_count=count.scalar_subquery()))


def _shared_names(names: Mapping[str, list[str]]) -> set[str]:
    """The names that several links on one page have, and that so cannot tell them apart.

    Two slugs that end in the same id are not among them: a most-read list often lags behind a rewrite.
    """
    bearers = defaultdict(list)
    for url, own in names.items():
        for name in own:
            bearers[name].append(url)

    def is_rewrite(links: list[str]) -> bool:
        two_slugs = len(links) == len(set(map(urls.article_key, links))) == 2
        return two_slugs and all(urls.story_id(url) != urls.story_id(_parent(url)) for url in links)

    return {name for name, links in bearers.items() if len(links) > 1 and not is_rewrite(links)}


def _parent(url: str) -> str:
    found = urls.address(url)
    return f"https://{found.host}{found.path.rpartition('/')[0]}"
