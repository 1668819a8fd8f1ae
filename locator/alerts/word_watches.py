"""Alerts on words: an article that holds them comes onto a homepage, or becomes its lead."""

from collections.abc import Iterator

import sqlalchemy as sa

from locator.errors import InputError
from locator.history.coverage import read_alike
from locator.history.latest import new_lead
from locator.history.outlets.appearances import standing_name
from locator.store import captures, schema
from locator.store.base import BaseStore
from locator.store.captures import Sighting, StoredCapture
from locator.store.schema import placements, teasers, word_watches
from locator.store.search import Query, holds, key_of, matching_teasers, parse
from locator.store.sites import Site

MAX_LISTED = 5  # headlines in one message


def watch(store: BaseStore, words: str) -> None:
    """Start watching a query, as `Store.search` takes it. Another spelling of a watched one replaces it."""
    key = _key(words)
    with store.writing() as connection:
        connection.execute(sa.delete(word_watches).filter_by(key=key))
        connection.execute(sa.insert(word_watches).values(key=key, words=" ".join(words.split())))


def unwatch(store: BaseStore, words: str) -> None:
    """Stop watching a query, in any of its spellings."""
    with store.writing() as connection:
        if not connection.execute(sa.delete(word_watches).filter_by(key=_key(words))).rowcount:
            raise InputError(f"{words} is not watched; see: locate track watch")


def watched(store: BaseStore) -> list[str]:
    """The watched queries, as they were typed."""
    with store.reading() as connection:
        return list(connection.scalars(sa.select(word_watches.c.words).order_by(word_watches.c.key)))


def news(store: BaseStore, site: Site, capture_id: int) -> Iterator[tuple[str, str]]:
    """The title and the body of a message for each watch that this capture brings news of."""
    queries, capture = watched(store), captures.get_capture(store, capture_id)
    if not (queries and capture and _can_tell(store, capture)):
        return
    shown, leads = captures.sightings(store, capture.id), new_lead(store, capture)
    for words in queries:
        phrases = parse(words)
        matches = [teaser for teaser in shown if _holds(phrases, teaser)]
        told = _matched_before(store, capture, phrases, matches)
        took_the_lead = bool(leads and _holds(phrases, leads[1]))
        to_tell: dict[int, Sighting] = {}
        for teaser in matches:
            if teaser.article_id not in told or (teaser.lead and took_the_lead):
                to_tell.setdefault(teaser.article_id, teaser)
        if to_tell:
            yield _message(words, site, list(to_tell.values()))


def _can_tell(store: BaseStore, capture: StoredCapture) -> bool:
    """A partial page may be misread, and new rules may find words that were always there."""
    before = captures.captures_before(store, capture.site_id, capture.captured_at, skip_partial=True)
    return not capture.partial and all(read_alike(previous, capture) for previous in before)


def _key(words: str) -> str:
    return key_of(parse(words))


def _holds(phrases: Query, teaser: Sighting) -> bool:
    return holds(phrases, teaser.headline, teaser.kicker, teaser.summary)


def _matched_before(store: BaseStore, capture: StoredCapture, phrases: Query, matches: list[Sighting]) -> set[int]:
    """The articles among `matches` that another capture has shown with these words. A return is no news."""
    elsewhere = sa.select(1).select_from(placements.join(schema.captures)).where(placements.c.teaser_id == teasers.c.id)
    elsewhere = elsewhere.where(placements.c.capture_id != capture.id, schema.captures.c.partial.is_(None))
    query = matching_teasers(store, phrases).with_only_columns(teasers.c.article_id)
    query = query.where(teasers.c.article_id.in_([teaser.article_id for teaser in matches]), elsewhere.exists())
    with store.reading() as connection:
        return set(connection.scalars(query))


def _message(words: str, site: Site, found: list[Sighting]) -> tuple[str, str]:
    lines = [f"{each.title} ({standing_name(each.standing)})\n{each.url or ''}".strip() for each in found[:MAX_LISTED]]
    if len(found) > MAX_LISTED:
        lines.append(f"And {len(found) - MAX_LISTED} more.")
    return f"“{words}” {'leads' if found[0].lead else 'is on'} {site.label}", "\n".join(lines)
