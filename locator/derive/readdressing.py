"""Applying `succession` to a new capture, once its URLs have said what they can."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from locator import urls
from locator.derive import succession
from locator.derive.stored_teasers import StoredTeaser, assign, teasers_of_captures, titled_teasers
from locator.model.geometry import Box
from locator.store.identity import MAX_MENTIONS
from locator.store.schema import captures, placements, teasers
from locator.urls import slots

Group = list[StoredTeaser]  # the teasers of one article on one page


def free_slots(connection: sa.Connection, groups: Sequence[Group], page: Sequence[StoredTeaser]) -> None:
    """Take new teasers from the article of their address, where that is a slot and now holds another story."""
    new_teasers = {each for group in groups for each in group}
    unchanged_urls = {each.url for each in page if each.headline and each not in new_teasers}
    for group in groups:
        article_id, address = group[0].article_id, group[0].address
        if not article_id or address in unchanged_urls or not slots.may_be_slot(address):
            continue
        earlier = titled_teasers(connection, article_id, MAX_MENTIONS)
        pairs = [(old, new) for old in earlier for new in group if new.headline]
        if pairs and all(succession.is_replaced(old, new) for old, new in pairs):
            assign(group, None)


def follow_renamed(
    connection: sa.Connection, strangers: Sequence[Group], page: Sequence[StoredTeaser], capture_id: int, other_id: int
) -> None:
    """Give a group with an unknown address to an article that only the other capture shows, if the two are one story.

    A headline or a picture that two articles of either page have tells nothing.
    """
    strangers = [group for group in strangers if group[0].url and not group[0].article_id]
    if not strangers:
        return
    other_page = [each for each in teasers_of_captures(connection, other_id) if each.url and each.article_id]
    present = {each.article_id for each in page}
    gone = [each for each in other_page if each.article_id not in present]
    namesakes, rivals = _by_headline(gone), _by_headline([*page, *other_page])
    for group in strangers:
        pairs = [(old, new) for new in group for old in namesakes[_wording(new)]]
        pairs = [pair for pair in pairs if succession.is_one_with_namesake(*pair)]
        pairs = [(old, new) for old, new in pairs if _are_alone(old, group, rivals[_wording(new)])]
        _join(group, pairs, present)
    if _was_tracked_live(connection, capture_id, other_id):
        return
    for group in strangers:
        pairs = [(old, new) for new in group for old in gone if succession.shows_same_picture(old, new)]
        pairs = [
            (old, new)
            for old, new in pairs
            if _wording(old) != _wording(new)
            and succession.is_reworded(old, new)
            and _have_one_place(connection, (other_id, old), (capture_id, new))
            and _are_alone(old, group, _with_picture_of(new, [*page, *other_page]))
            and not _is_stock_picture(connection, old)
        ]
        _join(group, pairs, present)


def _join(group: Group, pairs: Sequence[tuple[StoredTeaser, StoredTeaser]], present: set[int | None]) -> None:
    for old, new in pairs:
        if not new.article_id and old.article_id not in present and succession.may_be_renamed(old, new):
            assign(group, old.article_id)
            present.add(old.article_id)


def _wording(teaser: StoredTeaser) -> str:
    return urls.Mention("", teaser.headline).wording


def _by_headline(some: Sequence[StoredTeaser]) -> dict[str, list[StoredTeaser]]:
    found = defaultdict(list)
    for each in some:
        if _wording(each):
            found[_wording(each)].append(each)
    return found


def _with_picture_of(teaser: StoredTeaser, some: Sequence[StoredTeaser]) -> list[StoredTeaser]:
    return [each for each in some if succession.shows_same_picture(teaser, each)]


def _are_alone(old: StoredTeaser, group: Group, alike: Sequence[StoredTeaser]) -> bool:
    """Whether no third article is among the teasers that look like these."""
    return all(each in group or each.article_id == old.article_id for each in alike)


def _was_tracked_live(connection: sa.Connection, *capture_ids: int) -> bool:
    """Then the site was asked whether the old address redirects. If not, a like teaser is a follow-up story."""
    imported = sa.select(captures.c.id).where(captures.c.id.in_(capture_ids), captures.c.slot.is_(None))
    return not connection.scalar(imported.limit(1))


def _have_one_place(connection: sa.Connection, *shown: tuple[int, StoredTeaser]) -> bool:
    """Whether two teasers, each given with its capture, had one rank or one box. An ad may have moved the box."""
    query = sa.select(*placements.c["rank", "x", "y", "width", "height"])
    one, other = (connection.execute(query.filter_by(capture_id=n, teaser_id=each.id)).all() for n, each in shown)
    return any(old.rank == new.rank or Box(*old[1:]).hits(Box(*new[1:])) for old in one for new in other)


def _is_stock_picture(connection: sa.Connection, teaser: StoredTeaser) -> bool:
    """Whether an earlier article of the site had this picture too."""
    site_id = sa.select(teasers.c.site_id).filter_by(id=teaser.id).scalar_subquery()
    earlier = sa.select(teasers.c.id).where(teasers.c.site_id == site_id, teasers.c.id < teaser.id)
    if teaser.fingerprint:
        earlier = earlier.where(teasers.c.fingerprint == teaser.fingerprint)
    else:
        earlier = earlier.where(teasers.c.picture == teaser.picture)
    return bool(connection.scalar(earlier.where(teasers.c.article_id != teaser.article_id).limit(1)))
