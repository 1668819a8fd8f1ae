"""Is this the same article? One pure function answers that for the teasers that a page is the first to show.

It goes by the user's corrections, then by address, id and redirect, and last by headline and picture.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from locator import urls
from locator.derive.articles import following, succession
from locator.store.news.articles import StoredTeaser
from locator.urls import slots

Group = list[StoredTeaser]  # the new teasers of one article on one page


class PageOfTeasers(NamedTuple):
    """A capture's teasers."""

    teasers: list[StoredTeaser]
    is_partial: bool
    was_tracked_live: bool  # then the site was asked whether the addresses that had gone redirect
    text: str  # see `Traces.text`


def identify(page: PageOfTeasers, earlier: Sequence[PageOfTeasers], namesakes: Sequence[StoredTeaser]) -> list[Group]:
    """Give the teasers that have no article an earlier one. Returns those that are left, one group a new article.

    `earlier` are the captures before, the nearest first. `namesakes` are earlier teasers, the latest first, of the
    articles that share one of `urls.names` with a new URL.
    """
    new = [each for each in page.teasers if not each.article_id]
    known = [each for other in (page, *earlier[:2]) for each in other.teasers if each.article_id] + list(namesakes)
    groups = _by_address(page, [each for each in new if each.url], [each for each in known if each.url])
    _free_slots(groups, page, known)
    _follow_renamed(_strangers(groups), page, earlier)
    without_url = [[each] for each in new if not each.url]
    following.follow(_strangers(groups + without_url), page.teasers, [other.teasers for other in earlier], page.text)
    return following.with_twins(_strangers(groups + without_url), page.teasers)


def _strangers(groups: Iterable[Group]) -> list[Group]:
    return [group for group in groups if not group[0].article_id]


def _assign(group: Group, article_id: int | None) -> None:
    for each in group:
        each.article_id = article_id


def _by_address(page: PageOfTeasers, new: Sequence[StoredTeaser], known: Sequence[StoredTeaser]) -> list[Group]:
    """The new teasers in groups, as `urls.PageLinks` rules. Where two articles have one claim, the first known wins."""
    own_names = {name for each in new for url in (each.url, each.former_url) if url for name in urls.names(url)}

    def has_a_say(teaser: StoredTeaser) -> bool:
        """Another link may lead to the same article, or show that a parameter is a mere marker."""
        url = teaser.address
        return "?" in url or "#" in url or not own_names.isdisjoint(urls.names(url))

    at_address: dict[str, int | None] = {}
    mentions: dict[int | None, list[urls.Mention]] = defaultdict(list)
    for each in filter(has_a_say, known):
        at_address.setdefault(_address(each.address), each.article_id)
        mentions[each.article_id].append(urls.Mention(each.address, each.headline))
    linked = [each for each in page.teasers if each.url and has_a_say(each)]
    links = urls.PageLinks(urls.Mention(each.address, each.headline) for each in linked)
    matched = links.match(mentions)

    at_url = defaultdict(list)
    for each in new:
        at_url[each.address].append(each)
    groups = []
    for own_urls in links.groups():
        group = [each for url in own_urls for each in at_url.get(url, ())]
        claims = [at_address.get(_address(url)) for url in own_urls] + [matched.get(url) for url in own_urls]
        claims += [at_address.get(_address(each.former_url)) for each in group if each.former_url]
        for each in group:
            each.article_id = at_address.get(_address(each.address)) or next(filter(None, claims), None)
        if group:
            groups.append(group)
    return groups


def _address(url: str) -> str:
    return urls.names(url)[0]


def _free_slots(groups: Sequence[Group], page: PageOfTeasers, known: Sequence[StoredTeaser]) -> None:
    """Take new teasers from the article of their address, where that is a slot and now holds another story."""
    new = {each for group in groups for each in group}
    unchanged_urls = {each.url for each in page.teasers if each.headline and each not in new}
    for group in groups:
        article_id, address = group[0].article_id, group[0].address
        if not article_id or address in unchanged_urls or not slots.may_be_slot(address):
            continue
        earlier = [each for each in known if each.article_id == article_id and each.headline]
        pairs = [(old, teaser) for old in earlier for teaser in group if teaser.headline]
        if pairs and all(succession.is_replaced(*pair) for pair in pairs):
            _assign(group, None)


def _follow_renamed(strangers: Sequence[Group], page: PageOfTeasers, earlier: Sequence[PageOfTeasers]) -> None:
    """Give a group with an unknown address to an article that has just gone, if the two are one story."""
    before = next((other for other in earlier if not other.is_partial), None)
    if not before or not strangers:
        return
    present = {each.article_id for each in page.teasers}
    gone = [each for each in before.teasers if each.url and each.article_id not in present]
    recent = [*page.teasers, *(each for other in earlier for each in other.teasers)]
    with_headline = _by_headline([*page.teasers, *before.teasers])
    # Where the site could be asked and had no redirect, a teaser with other words is a follow-up story.
    may_be_reworded = not (page.was_tracked_live and before.was_tracked_live)

    def lookalikes(old: StoredTeaser, new: StoredTeaser) -> list[StoredTeaser]:
        """The teasers that have what ties these two: their headline, or else their picture in its place."""
        if old in (namesakes := with_headline.get(_wording(new), [])):
            return namesakes
        is_in_place = may_be_reworded and succession.shows_same_picture(old, new) and _have_one_place(old, new)
        return [each for each in recent if succession.shows_same_picture(new, each)] if is_in_place else []

    pairs = [
        (succession.sameness(old, new), old, group)
        for group in strangers
        for new in group
        for old in gone
        if _are_alone(old, group, lookalikes(old, new)) and succession.may_be_renamed(old, new)
    ]
    for score, old, group in sorted(pairs, key=lambda pair: -pair[0]):
        if score >= succession.ONE_STORY and old.article_id not in present and not group[0].article_id:
            _assign(group, old.article_id)
            present.add(old.article_id)


def _wording(teaser: StoredTeaser) -> str:
    return urls.Mention("", teaser.headline).wording


def _by_headline(some: Sequence[StoredTeaser]) -> Mapping[str, list[StoredTeaser]]:
    found = defaultdict(list)
    for each in some:
        if wording := _wording(each):
            found[wording].append(each)
    return found


def _are_alone(old: StoredTeaser, group: Group, alike: Sequence[StoredTeaser]) -> bool:
    """Whether these look alike, and no third article does. What three have in common tells nothing."""
    return bool(alike) and all(each in group or each.article_id == old.article_id for each in alike)


def _have_one_place(old: StoredTeaser, new: StoredTeaser) -> bool:
    """Whether they had one section, and one rank or one box. An ad may have moved the box."""
    if old.address == new.address or slots.folder(old.address) != slots.folder(new.address):
        return False
    pairs = ((one, other) for one in old.places for other in new.places)
    return any(old_rank == rank or (box.area and old_box.hits(box)) for (old_rank, old_box), (rank, box) in pairs)
