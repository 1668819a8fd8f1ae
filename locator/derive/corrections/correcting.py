"""Making and undoing corrections. History is derived again with them, past and future, so they cause no change.

Each function that makes one returns it once the latest captures obey it. `catch_up` then does the older ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator import times, urls
from locator.derive.corrections.corrected import slot_of
from locator.derive.derivation import Derivation, reading_of
from locator.errors import InputError
from locator.model.geometry import Box
from locator.model.reading import ReadTeaser
from locator.store.base import BaseStore
from locator.store.news import articles, identity
from locator.store.news.articles import StoredTeaser
from locator.store.pages import captures, corrections, evidence, staleness, writing
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.pages.corrections import Correction, Kind, Member, Slot
from locator.store.pages.traces import link_numbers
from locator.text.words import letters

CAPTURES_PER_TRANSACTION = 25
MAX_HEADLINE = 500


class OtherLink(NamedTuple):
    """A link that a capture shows, but that is not listed as news."""

    url: str
    text: str
    box: Box | None  # None on a page without layout


def not_news(store: BaseStore, teaser: Sighting, *, whole_block: bool = False) -> Correction:
    """Leave this teaser's link out of the news. With `whole_block`, whatever stands in its block."""
    capture, read = _as_read(store, teaser)
    if whole_block and not teaser.block:
        raise InputError("the blocks of this capture are not known; correct its links one by one, or a newer capture")
    if not (teaser.url or teaser.headline):
        raise InputError("a picture with no link and no words cannot be known again in other captures")
    details = {"block": teaser.block} if whole_block else {}
    return _add(store, capture.site_id, "block" if whole_block else "not_news", **_naming(read), **details)


def is_news(store: BaseStore, site_id: int, url: str, text: str = "") -> Correction:
    """List this link as news wherever a capture shows it."""
    return _add(store, site_id, "news", url=url, headline=text)


def set_lead(store: BaseStore, teaser: Sighting) -> Correction:
    """Make this teaser the lead, and its slot the lead of every capture that has this layout."""
    capture, read = _as_read(store, teaser)
    if not capture.has_layout or capture.partial:
        raise InputError(f"this capture has no lead, since it is {'partial' if capture.partial else 'without layout'}")
    if teaser.lead:
        raise InputError("that is the lead already")
    former = next((Slot(each.box, each.font_size) for each in captures.sightings(store, capture.id) if each.lead), None)
    slots = {"lead": Slot(teaser.box, teaser.font_size), "instead_of": former}
    return _add(store, capture.site_id, "lead", **_naming(read), **slots)


def set_headline(store: BaseStore, teaser: Sighting, headline: str) -> Correction:
    """Use a better headline wherever this article was read with this teaser's wording."""
    headline = writing.storable_text(" ".join(headline.split())) or ""
    if not letters(headline) or len(headline) > MAX_HEADLINE:
        raise InputError(f"a headline needs some words, and at most {MAX_HEADLINE} characters")
    capture, read = _as_read(store, teaser)
    if not (read.url or read.headline):
        raise InputError("a picture with no link and no words cannot be known again in other captures")
    return _add(store, capture.site_id, "headline", **_naming(read), new_headline=headline)


def join_articles(store: BaseStore, one_id: int, other_id: int) -> Correction:
    """Make two articles of one site one. It keeps the older id."""
    (site_id, one), (other_site_id, other) = _article(store, one_id), _article(store, other_id)
    if one_id == other_id or site_id != other_site_id:
        raise InputError("only two different articles of one site can be joined; those of two sites may be one story")
    title = f"{_title(one)} + {_title(other)}"
    return _add(store, site_id, "join", headline=title, article_ids=(one_id, other_id), parts=(_members(one + other),))


def split_article(
    store: BaseStore, article_id: int, *, since: datetime | None = None, url: str | None = None
) -> Correction:
    """Make another article of the wordings that were first seen at `since` or later, or of those at one `url`."""
    site_id, teasers = _article(store, article_id)
    if url:
        moving = [each for each in teasers if each.url and urls.address(each.url) == urls.address(url)]
    else:
        earlier = {each.key for each in teasers if not since or each.first_seen < since}
        moving = [each for each in teasers if each.key not in earlier]
    if not 0 < len(moving) < len(teasers):
        raise InputError(
            "to split an article, name one of its several addresses, or a time from which it has new words"
        )
    parts = _members([each for each in teasers if each not in moving]), _members(moving)
    return _add(store, site_id, "split", headline=_title(moving), article_ids=(article_id,), parts=parts)


def join_stories(store: BaseStore, article_id: int, other_id: int) -> Correction:
    """Make one story of those that these two articles are in."""
    return _about_stories(store, "join_stories", article_id, [other_id])


def split_story(store: BaseStore, article_id: int, other_ids: Sequence[int]) -> Correction:
    """Keep an article out of the story of these others."""
    return _about_stories(store, "split_story", article_id, other_ids)


def undo(store: BaseStore, correction_id: int) -> Correction:
    """Take a correction back, and return it."""
    correction = next((each for each in corrections.all_corrections(store) if each.id == correction_id), None)
    if not correction:
        raise InputError(f"there is no correction {correction_id}")
    with store.writing() as connection:
        writing.lock_site(connection, correction.site_id)
        corrections.delete_correction(connection, correction_id)
        staleness.mark_corrected(connection, correction.site_id)
        _apply(connection, correction)
    return correction


def catch_up(store: BaseStore) -> Iterator[int]:
    """Apply the corrections to the captures that still lack them. Yields how many are left, before each batch."""
    while waiting := staleness.count_by_site(store):
        yield sum(waiting.values())
        with store.writing() as connection:
            _correct_latest(connection, min(waiting))


def other_links(store: BaseStore, capture: StoredCapture) -> list[OtherLink]:
    """The links with words or a picture that are not listed as news, from the top. None where there is no survey."""
    from locator.derive.evidence import Evidence  # it loads the rules

    with store.reading() as connection:
        packed = evidence.load(connection, capture.id)
    if not packed or not (stored := packed.unpack_survey()):
        return []
    seen = Evidence.from_dict(stored)
    listed = frozenset[int]().union(
        *(link_numbers(each.url) for each in captures.sightings(store, capture.id) if each.url)
    )
    found: dict[str, OtherLink] = {}
    for teaser in sorted(seen.all_teasers(), key=lambda each: (not each.headline, each.box.y, each.box.x)):
        if teaser.url and not listed & link_numbers(url := seen.address(teaser.url)):
            box = teaser.box.rounded() if capture.has_layout else None
            found.setdefault(url, OtherLink(url, teaser.headline, box))
    return list(found.values())


def _add(store: BaseStore, site_id: int, kind: Kind, **details: Any) -> Correction:
    correction = Correction(site_id=site_id, made_at=times.now(), kind=kind, **details)
    with store.writing() as connection:
        writing.lock_site(connection, site_id)
        correction = replace(correction, id=corrections.insert_correction(connection, correction))
        staleness.mark_affected(connection, correction)
        _apply(connection, correction)
    return correction


def _apply(connection: sa.Connection, correction: Correction) -> None:
    _correct_latest(connection, correction.site_id)
    if members := [each for part in correction.parts for each in part]:
        derivation = Derivation(connection, correction.site_id)
        keys, links = {each.key for each in members}, {each.url for each in members if each.url}
        for teaser in articles.teasers_with(connection, correction.site_id, keys=keys, urls=links):
            derivation.identify_again(teaser.first_seen)
        derivation.finish()


def _correct_latest(connection: sa.Connection, site_id: int) -> None:
    """The latest come first, since the front page and the alerts rest on them."""
    derivation = Derivation(connection, site_id)
    for capture in staleness.take_latest(connection, site_id, CAPTURES_PER_TRANSACTION):
        derivation.correct(capture)
    derivation.finish()


def _about_stories(store: BaseStore, kind: Kind, article_id: int, other_ids: Sequence[int]) -> Correction:
    site_id, teasers = _article(store, article_id)
    others = [_article(store, each)[1] for each in other_ids if each != article_id]
    if not others:
        raise InputError("name another article than this one")
    title = f"{_title(teasers)} + {_title(others[0])}"
    ids = article_id, *(each for each in other_ids if each != article_id)
    return _add(store, site_id, kind, url=teasers[-1].url, headline=title, article_ids=ids)


def _as_read(store: BaseStore, teaser: Sighting) -> tuple[StoredCapture, ReadTeaser]:
    """A teaser's capture, and the teaser as the rules read it, before any better headline."""
    capture = captures.get_capture(store, teaser.capture_id)
    if not capture:
        raise InputError("the capture was deleted meanwhile")
    with store.reading() as connection:
        own = [each for each in reading_of(connection, capture).teasers if each.url == teaser.url and each.placement]
    same = [each for each in own if slot_of(each).box == teaser.box]
    as_shown = ReadTeaser(teaser.url, None, read_as=teaser.headline)  # the rules did not list it
    return capture, next((each for each in same if each.headline == teaser.headline), same[0] if same else as_shown)


def _naming(teaser: ReadTeaser) -> dict[str, Any]:
    return {"url": teaser.url, "headline": teaser.as_read}


def _article(store: BaseStore, article_id: int) -> tuple[int, list[StoredTeaser]]:
    """Its site, and its teasers from the earliest on."""
    article = identity.get_article(store, article_id)
    with store.reading() as connection:
        teasers = articles.teasers_of_articles(connection, [article_id])
    if not article or not teasers:
        raise InputError(f"there is no article {article_id}")
    return article.site_id, teasers


def _members(teasers: Sequence[StoredTeaser]) -> tuple[Member, ...]:
    return tuple(dict.fromkeys(Member(each.url, each.key) for each in teasers))


def _title(teasers: Sequence[StoredTeaser]) -> str:
    return next((each.headline for each in reversed(teasers) if each.headline), teasers[-1].url or "a picture")
