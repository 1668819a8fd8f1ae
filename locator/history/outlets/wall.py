"""All front pages at one moment with one story lit, and the moments of their day."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, tzinfo
from itertools import groupby
from typing import NamedTuple

from locator.errors import InputError
from locator.history import fronts
from locator.history.fronts import Front, Timeline
from locator.history.outlets.scope import DAY, Scope, last_day, whole_record
from locator.history.outlets.stories import Stories, Story
from locator.store.base import BaseStore
from locator.store.news.search import holds, parse
from locator.store.pages.captures import StoredCapture, capture_near, captures_after, captures_before, captures_between
from locator.store.tracking.sites import Site
from locator.stories.model_files import NoModelError

MAX_STOPS = 96  # on the slider: a hundred sites are captured at thousands of moments
MAX_STORIES = 60  # to choose from


class Wall(NamedTuple):
    timeline: Timeline
    stop: StoredCapture
    pages: list[Front]  # each site's nearest to the stop, with the story or the words lit
    uncaptured: list[Site]  # on that day
    menu: list[Story]
    story: Story | None
    words: str  # that are lit in place of a story
    problem: str | None  # why there are no stories; the pages are worth seeing without


def wall(
    store: BaseStore,
    sites: Sequence[Site],
    zone: tzinfo,
    when: datetime | date | None,
    lit: int | str,
    grouped: Callable[[BaseStore, Scope], Stories],
) -> Wall | None:
    """At a moment, at the last capture of a day, or at the latest; None if there is no capture.

    `lit` is an article's id, for its story; or words; or empty, for the most prominent story that outlets share.
    """
    moment = when if when is None or isinstance(when, datetime) else _end_of_day(store, sites, when, zone)
    scope = day_of(store, sites, moment, zone)
    series = {site.id: captures_between(store, site.id, scope.since, scope.until) for site in sites}
    stops = _stops([capture for each in series.values() for capture in each])
    if not stops:
        return None
    stop = _nearest(stops, moment or scope.until)
    words, menu, story, problem = lit if isinstance(lit, str) else "", [], None, None
    try:
        stories = grouped(store, scope)
    except (NoModelError, InputError) as error:
        problem = str(error)
    else:
        menu = stories.all[:MAX_STORIES]
        if isinstance(lit, int):
            story = stories.of_article(lit)
        elif not words:
            story = max(menu, key=lambda each: (len(each.plays) > 1, each.share), default=None)
    shown = [(site, _nearest(series[site.id], stop.captured_at)) for site in sites if series[site.id]]
    pages = [_lit(fronts.unmarked(store, site, capture), story, words) for site, capture in shown]
    uncaptured = [site for site in sites if not series[site.id]]
    return Wall(_timeline(store, scope, stops), stop, pages, uncaptured, menu, story, words, problem)


def day_of(store: BaseStore, chosen: Sequence[Site], moment: datetime | None, zone: tzinfo) -> Scope:
    """The last captured 24 hours; or, for a moment before them, the calendar day of the capture nearest to it."""
    latest = last_day(store, chosen)
    near = [capture for site in chosen if moment and (capture := capture_near(store, site.id, moment))]
    if not (moment and near) or (nearest := _nearest(near, moment).captured_at) >= latest.until - DAY:
        return latest
    return whole_record(store, chosen, *fronts.day_bounds(nearest.astimezone(zone).date(), zone))


def window_top(page: Front, height: int) -> int:
    """Where a window on the page starts: at the top, or with the main lit teaser in its middle."""
    if not (lit := page.lit_teasers) or lit[0].box.bottom <= height:
        return 0
    return max(0, round(lit[0].y - max(0, height - lit[0].height) / 2))


def _end_of_day(store: BaseStore, sites: Sequence[Site], day: date, zone: tzinfo) -> datetime:
    """Its last capture, since the one nearest to midnight may be the next day's."""
    return whole_record(store, sites, *fronts.day_bounds(day, zone)).until


def _stops(captures: Sequence[StoredCapture]) -> list[StoredCapture]:
    """The moments at which some site was captured. Where they are too many, the last of each stretch of the clock."""
    # A stop stands for all sites, so it is not marked when one of them is partial.
    moments = sorted({capture.captured_at: capture for capture in captures}.items())
    stretch = (DAY / MAX_STOPS).total_seconds() if len(moments) > MAX_STOPS else 1
    stretches = groupby(moments, lambda each: each[0].timestamp() // stretch)
    return [list(each)[-1][1]._replace(partial=None) for _, each in stretches]


def _timeline(store: BaseStore, scope: Scope, stops: list[StoredCapture]) -> Timeline:
    earlier = [each for site_id in scope.sites for each in captures_before(store, site_id, scope.since)]
    later = [each for site_id in scope.sites for each in captures_after(store, site_id, scope.until)]
    before, after = _nearest(earlier, scope.since) if earlier else None, _nearest(later, scope.until) if later else None
    return Timeline(stops, [], before, after)


def _nearest(captures: Sequence[StoredCapture], moment: datetime) -> StoredCapture:
    return min(captures, key=lambda capture: abs(capture.captured_at - moment))


def _lit(page: Front, story: Story | None, words: str) -> Front:
    if words:
        query = parse(words)
        found = (each for each in page.teasers if holds(query, each.headline, each.kicker, each.summary))
        return page._replace(lit=frozenset(each.article_id for each in found))
    return page._replace(lit=frozenset(each.article_id for each in story.articles) if story else frozenset())
