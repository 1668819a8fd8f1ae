"""Each topic's share of prominence and its time as the lead, by outlet and day."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

import numpy as np

from locator.history.outlets.attention import AttentionComparison, SiteCaptures
from locator.history.outlets.scope import Scope, site_fields
from locator.history.outlets.subjects import part_compared
from locator.store.base import BaseStore
from locator.store.news.search import TeaserIds
from locator.store.pages.captures import failures_between
from locator.store.research import topics as stored
from locator.store.research.attention import Mask, Numbers, Presence, articles_by_site
from locator.store.research.exports import articles_between
from locator.store.tracking.sites import Site


class TopicDay(NamedTuple):
    """One topic at one site on one day, and the coverage that the figures rest on."""

    site: Site
    day: date
    topic: str
    share: float | None  # the mean of the compared captures
    lead_seconds: int  # between consecutive captures that lead with it, without gaps: so, at the least
    lead_captures: int
    captures: int  # that were compared
    left_out: int  # partial, without layout, or cut above the compared part
    failures: int
    observed_seconds: int  # between consecutive captures, without gaps

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), **site_fields(self.site), "day": self.day.isoformat()}


class Topics(NamedTuple):
    scope: Scope
    zone: tzinfo  # of the days
    screens: float | None  # the shares are those of so many screens from the top; None: of whole pages
    names: list[str]
    days: list[TopicDay]  # by site, day and topic; only the days with a capture or a failure

    @property
    def note(self) -> str:
        return part_compared(self.screens)

    def to_dict(self) -> dict[str, Any]:
        about = {"timezone": str(self.zone), "screens": self.screens and round(self.screens, 2), "topics": self.names}
        return {**self.scope.to_dict(), **about, "days": [each.to_dict() for each in self.days]}


def topics(store: BaseStore, scope: Scope, zone: tzinfo = UTC) -> Topics:
    """The figures for the store's codebook and the user's own codes."""
    teasers = _teasers_by_topic(store, stored.own_topics(store))
    comparison = AttentionComparison(store, scope)
    days: list[TopicDay] = []
    if comparison.sites:
        measured = {topic: comparison.measure(teaser_ids) for topic, teaser_ids in teasers.items()}
        for captures in comparison.sites:
            failures = failures_between(store, captures.site.id, scope.since, scope.until)
            failed = Counter(each.failed_at.astimezone(zone).date() for each in failures)
            days += _days(comparison, captures, measured, failed, zone)
    return Topics(scope, zone, comparison.screens, list(teasers), days)


def article_topics(store: BaseStore, scope: Scope) -> Iterator[tuple[Site, int, str, bool]]:
    """Each article of the period with each of its topics, and whether the user coded it herself."""
    own = stored.own_topics(store)
    teasers = _teasers_by_topic(store, own)
    on_topic = {topic: articles_by_site(store, ids, scope.since, scope.until) for topic, ids in teasers.items()}
    for site in scope.sites.values() if teasers else ():
        for article_id in articles_between(store, site.id, scope.since, scope.until):
            its_topics = (topic for topic, articles in on_topic.items() if article_id in articles[site.id])
            yield from ((site, article_id, topic, article_id in own) for topic in its_topics)


def _teasers_by_topic(store: BaseStore, own: Mapping[int, set[str]]) -> dict[str, TeaserIds]:
    """The codebook's topics, and then those that only codes name. Letter case does not tell two topics apart."""
    names: dict[str, str] = {}
    queries, coded = defaultdict(list), defaultdict(list)
    for topic, query in stored.codebook(store):
        queries[names.setdefault(topic.casefold(), topic)].append(query)
    for topic, article_id in sorted((topic, article_id) for article_id, some in own.items() for topic in some):
        coded[names.setdefault(topic.casefold(), topic)].append(article_id)
    return {name: stored.teasers_of_topic(store, queries[name], list(own), coded[name]) for name in names.values()}


def _days(
    comparison: AttentionComparison,
    own: SiteCaptures,
    measured: Mapping[str, Presence],
    failed: Counter[date],
    zone: tzinfo,
) -> Iterator[TopicDay]:
    seconds = comparison.captures.seconds
    ends = [datetime.fromtimestamp(int(seconds[own.all[end]]), zone).date() for end in (0, -1)]
    first, last = min([*ends, *failed]), max([*ends, *failed])
    dates = [first + timedelta(days=number) for number in range((last - first).days + 2)]
    midnights = [datetime.combine(day, time.min, zone).timestamp() for day in dates]

    def sums(captures: Numbers, weights: Any = None) -> list[Any]:
        day_of = np.searchsorted(midnights, seconds[captures], side="right") - 1
        return list(np.bincount(day_of, weights, len(dates)).tolist())

    def seconds_held(held: Mask) -> list[int]:
        """A wait over midnight is shared between its days."""
        so_far = np.interp(midnights, np.r_[0, seconds[own.sound]], np.r_[0, own.seconds_held(held)])
        return list(np.diff(so_far).round().astype(int).tolist())

    compared = own.reaching(comparison.screens)
    made, used, observed = sums(own.all), sums(compared), seconds_held(comparison.captures.sound)
    figures = {
        topic: (sums(compared, shares[compared]), seconds_held(leads), sums(own.sound[leads[own.sound]]))
        for topic, (_, leads, shares) in measured.items()
    }
    for at, day in enumerate(dates):
        if made[at] or failed[day]:
            coverage = used[at], made[at] - used[at], failed[day], observed[at]
            for topic, (shares, lead_seconds, lead_captures) in figures.items():
                share = round(shares[at] / used[at], 5) if used[at] else None
                yield TopicDay(own.site, day, topic, share, lead_seconds[at], lead_captures[at], *coverage)
