"""A front page at one moment, the day round it, and finding a story on it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time, tzinfo
from typing import NamedTuple

import sqlalchemy as sa

from locator.clicks.cells import is_url
from locator.errors import InputError
from locator.history import changes, coverage
from locator.history.changes import Change, Kind
from locator.inputs import article_url
from locator.store import captures, identity, schema
from locator.store.base import BaseStore
from locator.store.captures import Sighting, StoredCapture
from locator.store.screenshots import TILE_HEIGHT
from locator.store.sites import Site, all_sites

MIN_STOPS = 25  # a slider with fewer captures in its day reaches back into the days before
MAX_FOUND = 12


class Tile(NamedTuple):
    url: str
    height: int


class Front(NamedTuple):
    site: Site
    capture: StoredCapture
    tiles: list[Tile]
    teasers: list[Sighting]  # in reading order
    changes: list[Change]
    since: datetime | None  # of the capture that it is compared with

    @property
    def marks(self) -> dict[int, list[Kind]]:
        """What happened to each article."""
        marks = defaultdict(list)
        for change in self.changes:
            marks[change.sighting.article_id].append(change.kind)
        return dict(marks)


class Timeline(NamedTuple):
    stops: list[StoredCapture]
    gaps: list[coverage.Gap]
    earlier: StoredCapture | None  # the captures on either side
    later: StoredCapture | None


class Found(NamedTuple):
    article_id: int
    headline: str
    teaser: Sighting | None  # None: it is not on this front page


def front(store: BaseStore, site: Site, capture: StoredCapture, against: StoredCapture | None = None) -> Front:
    """A capture with what changed since `against`, or since the capture before."""
    at = capture.captured_at
    if against:
        changed = changes.compare(store, against, capture)
    else:
        changed = list(changes.changes(store, site.id, at, at))
        against = next(iter(captures.captures_before(store, site.id, at)), None)
    tiles = [
        Tile(f"/api/tiles/{digest}.webp", min(TILE_HEIGHT, capture.height - number * TILE_HEIGHT))
        for number, digest in enumerate(captures.tile_digests(store, capture.id))
    ]
    teasers = sorted(captures.sightings(store, capture.id), key=lambda teaser: teaser.rank)
    return Front(site, capture, tiles, teasers, changed, against.captured_at if against else None)


def crop_path(teaser: Sighting) -> str:
    return f"/api/captures/{teaser.capture_id}/teasers/{teaser.standing}.webp"


def timeline(store: BaseStore, capture: StoredCapture, zone: tzinfo) -> Timeline:
    """The captures of this one's day."""
    site_id, day = capture.site_id, capture.captured_at.astimezone(zone).date()
    start, end = (datetime.combine(day, clock, zone) for clock in (time.min, time(23, 59, 59, fold=1)))
    stops = captures.captures_between(store, site_id, start, end)
    stops = captures.captures_before(store, site_id, start, max(0, MIN_STOPS - len(stops))) + stops
    stops += captures.captures_after(store, site_id, end, max(0, MIN_STOPS - len(stops)))
    first, last = stops[0].captured_at, stops[-1].captured_at
    return Timeline(
        stops,
        [gap for gap in coverage.gaps(stops, captures.failures_between(store, site_id, first, last)) if gap.end],
        next(iter(captures.captures_before(store, site_id, first)), None),
        next(iter(captures.captures_after(store, site_id, last)), None),
    )


def layouts_of(store: BaseStore, site: Site) -> list[Site]:
    """The same homepage on each tracked device."""
    return all_sites(store, schema.sites.c.key == site.key)


def search(store: BaseStore, site: Site, teasers: Sequence[Sighting], text: str) -> list[Found]:
    """The articles that a URL or some words of a headline mean; those among `teasers` first."""
    best = {each.article_id: each for each in sorted(teasers, key=lambda teaser: -teaser.standing)}
    headlines: dict[int, str] = {}
    if is_url(typed := text.strip(" \t\"'<>")):
        with suppress(InputError):
            for article in identity.find_articles(store, article_url(typed, site.url), site.id):
                headlines[article.id] = _last_headline(store, article)
    if not headlines and (words := re.findall(r"\w+", captures.folded(text))):
        headlines = {
            each.article_id: each.headline
            for each in teasers
            if all(word in captures.folded(each.headline) for word in words)
        }
        for match in captures.search_headlines(store, " ".join(words), site.id, MAX_FOUND):
            headlines.setdefault(match.article_id, match.headline)
    found = [Found(key, best[key].headline if key in best else each, best.get(key)) for key, each in headlines.items()]
    return sorted(found, key=lambda each: each.teaser is None)[:MAX_FOUND]


def _last_headline(store: BaseStore, article: identity.StoredArticle) -> str:
    column = schema.teasers.c
    with store.reading() as connection:
        query = sa.select(column.headline).where(column.article_id == article.id).order_by(column.id.desc())
        return connection.scalar(query.limit(1)) or article.url or ""
