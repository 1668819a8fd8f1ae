"""Which article each teaser belongs to: by its URL, as `urls.PageLinks` rules, or else by its text and picture."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

import sqlalchemy as sa

from locator import urls
from locator.derive.following import Known, follow
from locator.derive.readdressing import follow_renamed, free_slots
from locator.derive.stored_teasers import StoredTeaser, assign, teasers_of_captures
from locator.derive.wording import may_be_misread
from locator.store import identity
from locator.store.captures import StoredCapture, neighbours, teasers_on
from locator.store.schema import articles, captures, placements, teasers

LOOK_AROUND = 4  # captures on either side in which a teaser without a URL is sought; reading misses some


def identify(
    connection: sa.Connection,
    site_id: int,
    capture_id: int,
    former_id: Callable[[list[int]], int | None] = lambda teaser_ids: None,
) -> None:
    """Give each of a capture's teasers that has no article one, which may be new.

    `former_id` may name an article that has no teasers, to be used again for these teasers instead of a new one.
    """
    page = teasers_of_captures(connection, capture_id)
    new = [each for each in page if not each.article_id]
    if not new:
        return
    at = connection.execute(sa.select(captures.c.captured_at).filter_by(id=capture_id)).scalar_one()
    around = neighbours(connection, site_id, at, LOOK_AROUND)
    beside = [each.id for each in around]
    groups = _by_url(connection, site_id, page, beside[:2])
    free_slots(connection, groups, page)
    for other in _nearest_whole(around, at):
        follow_renamed(connection, groups, page, capture_id, other.id)
    groups += [[each] for each in new if not each.url]
    strangers = [group for group in groups if not group[0].article_id]
    _by_look(connection, strangers, page, beside)
    newcomers = _with_twins([group for group in strangers if not group[0].article_id], page)
    for group in newcomers:
        assign(group, former_id([each.id for each in group]))
    if without_id := [group for group in newcomers if not group[0].article_id]:
        rows = [{"site_id": site_id}] * len(without_id)
        new_ids = sorted(connection.scalars(sa.insert(articles).returning(articles.c.id), rows))
        for group, article_id in zip(without_id, new_ids, strict=True):
            assign(group, article_id)
    _save(connection, new)


def count_articles(connection: sa.Connection, capture_ids: Iterable[int]) -> None:
    """Bring the captures' `article_count` up to date."""
    count = sa.select(sa.func.count(teasers.c.article_id.distinct())).join_from(placements, teasers)
    own = count.where(placements.c.capture_id == captures.c.id).scalar_subquery()
    for batch in identity.batches(capture_ids):
        connection.execute(sa.update(captures).where(captures.c.id.in_(batch)).values(article_count=own))


def _nearest_whole(around: Sequence[StoredCapture], at: datetime) -> list[StoredCapture]:
    """Of these captures, the last before `at` and the first after it that are not partial."""
    whole = [each for each in around if not each.partial]
    earlier = [each for each in whole if each.captured_at < at]
    later = [each for each in whole if each.captured_at > at]
    return earlier[:1] + later[:1]


def _by_url(
    connection: sa.Connection, site_id: int, page: Sequence[StoredTeaser], beside: Sequence[int]
) -> list[list[StoredTeaser]]:
    """The page's new teasers that have a URL, in groups of one article. Those of known articles are assigned."""
    new: dict[str, list[StoredTeaser]] = defaultdict(list)
    for each in page:
        if each.url and not each.article_id:
            new[each.url].append(each)
    names = {url: identity.filing_names(url) for url in new}
    bearers = identity.bearers(connection, site_id, names.values())
    exact = {url: identity.only_bearer(names[url][:1], bearers) for url in new}
    if all(exact.values()):  # only headlines or pictures have changed
        for url, group in new.items():
            assign(group, exact[url])
        return list(new.values())

    own_names = {name for url in new for name in urls.names(url)}

    def has_a_say(url: str) -> bool:
        """Another link may lead to the same article, or show that a parameter is a mere marker."""
        return "?" in url or "#" in url or not own_names.isdisjoint(urls.names(url))

    # The articles of the captures beside this one come first: they win where others have the same claim.
    known: dict[int, list[urls.Mention]] = defaultdict(list)
    for each in [*page, *teasers_of_captures(connection, *beside)]:
        if each.article_id and each.url and has_a_say(each.url):
            known[each.article_id].append(urls.Mention(each.url, each.headline))
    for article_id, mentions in identity.mentions(connection, set[int]().union(*bearers.values())).items():
        known[article_id] += mentions
    links = urls.PageLinks(urls.Mention(each.url, each.headline) for each in page if each.url and has_a_say(each.url))
    matched = links.match(known)
    former_urls = {each.former_url for group in new.values() for each in group if each.former_url}
    redirected = identity.article_ids(connection, site_id, former_urls)

    groups = []
    for own_urls in links.groups():
        group = [each for url in own_urls for each in new.get(url, ())]
        claims = [exact.get(url) for url in own_urls] + [matched.get(url) for url in own_urls]
        claims += [redirected.get(each.former_url or "") for each in group]
        for each in group:
            each.article_id = exact[each.address] or next(filter(None, claims), None)
        if group:
            groups.append(group)
    return groups


def _by_look(
    connection: sa.Connection,
    strangers: Sequence[list[StoredTeaser]],
    page: Sequence[StoredTeaser],
    beside: Sequence[int],
) -> None:
    """Follow teasers by text and picture. One side must lack its URL."""
    without_url = [group for group in strangers if not group[0].url]
    with_url = [group for group in strangers if group[0].url]
    on_pages_beside = sa.select(articles.c.id).join(teasers).where(teasers.c.id.in_(teasers_on(*beside)))
    never_linked = set(connection.scalars(on_pages_beside.where(articles.c.url.is_(None)))) if with_url else set()
    if not without_url and not never_linked:
        return
    others = [teasers_of_captures(connection, capture_id) for capture_id in beside]
    pages = [[(each.article_id, each.look) for each in other if each.article_id] for other in others]
    _follow(with_url, [[known for known in other if known[0] in never_linked] for other in pages], page)
    _follow(without_url, pages, page)


def _follow(groups: Sequence[list[StoredTeaser]], beside: Sequence[list[Known]], page: Sequence[StoredTeaser]) -> None:
    present = {each.article_id for each in page if each.article_id}
    looks = [max(group, key=lambda each: len(each.headline)).look for group in groups]
    for group, article_id in zip(groups, follow(looks, beside, present), strict=True):
        assign(group, article_id)


def _may_have_one_headline(one: StoredTeaser, other: StoredTeaser) -> bool:
    return may_be_misread(one.headline, other.headline) or one.look.may_be_garbled(other.look)


def _with_twins(groups: Sequence[list[StoredTeaser]], page: Sequence[StoredTeaser]) -> list[list[StoredTeaser]]:
    """The groups that need a new article. A teaser without a URL joins another of its page with the same headline."""
    newcomers = [group for group in groups if group[0].url]
    for (teaser,) in (group for group in groups if not group[0].url):
        twins = [each for each in page if _may_have_one_headline(each, teaser)]
        teaser.article_id = next((each.article_id for each in twins if each.article_id), None)
        if teaser.article_id:
            continue
        if shared := next((group for group in newcomers if any(each in group for each in twins)), None):
            shared.append(teaser)
        else:
            newcomers.append([teaser])
    return newcomers


def _save(connection: sa.Connection, assigned: Sequence[StoredTeaser]) -> None:
    """Write the teasers' articles, and file those under the teasers' URLs."""
    update = sa.update(teasers).where(teasers.c.id == sa.bindparam("teaser")).values(article_id=sa.bindparam("article"))
    connection.execute(update, [{"teaser": each.id, "article": each.article_id} for each in assigned])
    linked = [(each.article_id, each.url) for each in assigned if each.url and each.article_id]
    if not linked:
        return
    first_url = sa.update(articles).where(articles.c.id == sa.bindparam("article"), articles.c.url.is_(None))
    connection.execute(first_url.values(url=sa.bindparam("first")), [{"article": n, "first": url} for n, url in linked])
    names = {(name, article_id) for article_id, url in linked for name in identity.filing_names(url)}
    identity.add_aliases(connection, names)
