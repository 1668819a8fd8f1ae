"""A front page at one moment, the day round it, and finding a story on it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, tzinfo
from typing import NamedTuple

from locator.errors import InputError
from locator.history import changes, coverage
from locator.history.changes import Change, Kind
from locator.inputs import article_url
from locator.store.base import BaseStore
from locator.store.news import identity, lookups
from locator.store.news.identity import StoredArticle
from locator.store.news.search import holds, latest_matches, words_of
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.tracking.sites import Site

MIN_STOPS = 25  # a slider with fewer captures in its day reaches into the days beside it
MAX_FOUND = 12  # more results than this are no help in finding one story


class Front(NamedTuple):
    """One stored front page, with what a picture of it marks."""

    site: Site
    capture: StoredCapture
    tiles: list[str]  # the screenshot's digests, from the top down; none once it has been deleted
    teasers: list[Sighting]  # in reading order
    changes: list[Change]
    since: datetime | None  # the time of the capture that it is compared with
    lit: frozenset[int] = frozenset()  # the articles that were asked for

    @property
    def lit_teasers(self) -> list[Sighting]:
        """The most prominent first."""
        return sorted((each for each in self.teasers if each.article_id in self.lit), key=lambda each: each.standing)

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


def capture_at(store: BaseStore, site_id: int, moment: datetime | None) -> StoredCapture | None:
    """The capture nearest to `moment`; with no time given, the latest."""
    if moment:
        return captures.capture_near(store, site_id, moment)
    return next(iter(captures.captures_before(store, site_id)), None)


def day_bounds(day: date, zone: tzinfo) -> tuple[datetime, datetime]:
    """The first and the last second of a day in a zone."""
    return datetime.combine(day, time.min, zone), datetime.combine(day, time(23, 59, 59, fold=1), zone)


def unmarked(store: BaseStore, site: Site, capture: StoredCapture) -> Front:
    """A capture's screenshot and teasers, compared with nothing."""
    teasers = sorted(captures.sightings(store, capture.id), key=lambda teaser: teaser.rank)
    return Front(site, capture, captures.tile_digests(store, capture.id), teasers, [], None)


def front(store: BaseStore, site: Site, capture: StoredCapture, against: StoredCapture | None = None) -> Front:
    """A capture with what changed since `against`, or since the last capture before it that is not partial."""
    at = capture.captured_at
    if against:
        changed = changes.compare(store, against, capture)
    else:
        changed = list(changes.changes(store, site.id, at, at))
        against = next(iter(captures.captures_before(store, site.id, at, skip_partial=True)), None)
    changed.sort(key=lambda change: change.weight, reverse=True)
    return unmarked(store, site, capture)._replace(changes=changed, since=against.captured_at if against else None)


def timeline(store: BaseStore, capture: StoredCapture, zone: tzinfo) -> Timeline:
    """The captures of this one's day."""
    site_id = capture.site_id
    start, end = day_bounds(capture.captured_at.astimezone(zone).date(), zone)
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


def search(store: BaseStore, site: Site, teasers: Sequence[Sighting], text: str) -> list[Found]:
    """The articles that a URL or some words of a headline mean; those among `teasers` first."""
    headlines = {
        article.id: lookups.last_headline(store, article.id) or text for article in _articles_at(store, site, text)
    }
    headlines = headlines or _articles_with_words(store, site, teasers, text)
    best = {each.article_id: each for each in sorted(teasers, key=lambda teaser: -teaser.standing)}
    shown = [Found(article, best[article].headline, best[article]) for article in headlines if article in best]
    gone = [Found(article, headline, None) for article, headline in headlines.items() if article not in best]
    return (shown + gone)[:MAX_FOUND]


def _articles_with_words(store: BaseStore, site: Site, teasers: Sequence[Sighting], text: str) -> dict[int, str]:
    """Their headlines, by their ids. Here the start of a word is enough, since the reader picks from what is found."""
    try:
        query = words_of(text, open_ended=True)
    except InputError:
        return {}
    shown = [each for each in teasers if holds(query, each.headline, each.kicker, each.summary)]
    return dict(latest_matches(store, query, site.id, MAX_FOUND)) | {each.article_id: each.headline for each in shown}


def light(store: BaseStore, page: Front, texts: Sequence[str]) -> Front:
    """The same front page, with the articles lit that any of these URLs or words mean."""
    found = (each for text in texts for each in search(store, page.site, page.teasers, text))
    return page._replace(lit=frozenset(each.article_id for each in found))


def _articles_at(store: BaseStore, site: Site, text: str) -> list[StoredArticle]:
    """The site's article at a URL, which may lack its scheme or its host. None for words."""
    typed, found = text.strip(" \t\"'<>"), []
    if "/" in typed:
        with suppress(InputError):
            found = identity.find_articles(store, typed, site.id)
            found = found or identity.find_articles(store, article_url(typed, site.url), site.id)
    return found
