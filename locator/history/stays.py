"""How long stories usually stand high on a site, and which have stood there far longer."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import accumulate, pairwise, takewhile
from statistics import fmean, median

from locator.history.coverage import late_waits
from locator.store.base import BaseStore
from locator.store.news.advice import top_articles
from locator.store.pages.captures import StoredCapture

HIGH = 5  # places
LEARNED_FROM = timedelta(days=14)
MOST_CAPTURES = 3000
FEWEST_STAYS = 5  # that have ended: fewer tell nothing of a site's pace
TIMES_THE_USUAL = 2
RARE = 0.8  # a stay is rare when shorter ones make up this share of all the time that stories have stood there
QUIET = 0.25  # of the average hour's newcomers at the top


def overstayed(store: BaseStore, capture: StoredCapture) -> dict[int, timedelta]:
    """The articles that have led, or stood high, too long by this capture; for each, how long stories usually do."""
    until = capture.captured_at
    tops = top_articles(store, capture.site_id, until - LEARNED_FROM, until, HIGH, MOST_CAPTURES)
    if until not in tops:
        return {}
    waits, (lead, *others) = _working_seconds(tops), tops[until]
    found = _overstayed([set(top) for top in tops.values()], waits, set(others) - {lead})
    return _overstayed([{top[0]} for top in tops.values()], waits, [lead]) | found


def _overstayed(holders: Sequence[set[int]], waits: Sequence[float], asked: Collection[int]) -> dict[int, timedelta]:
    """`holders` has the articles in the places in question, capture by capture; `waits` the time after each."""
    totals: defaultdict[int, float] = defaultdict(float)  # a story that slips out for a moment still has one stay
    for articles, wait in zip(holders, waits, strict=False):
        for article in articles - holders[-1]:
            totals[article] += wait
    ended = sorted(filter(None, totals.values()))
    if len(ended) < FEWEST_STAYS:
        return {}
    usual, whole = median(ended), sum(ended)
    rare = next(stay for stay, so_far in zip(ended, accumulate(ended), strict=True) if so_far >= RARE * whole)
    latest_first = list(zip(holders, waits, strict=False))[::-1]

    def stood(article: int) -> float:
        return sum(wait for _, wait in takewhile(lambda step: article in step[0], latest_first))

    return {each: timedelta(seconds=usual) for each in asked if stood(each) > max(TIMES_THE_USUAL * usual, rare)}


def _working_seconds(tops: Mapping[datetime, list[int]]) -> list[float]:
    """The time from each capture to the next. A gap in the tracking and the site's night count as none."""
    moments = list(tops)
    unobserved, quiet = set(late_waits(moments)), _quiet_hours(tops)
    return [
        0 if index in unobserved or end.hour in quiet else (end - start).total_seconds()
        for index, (start, end) in enumerate(pairwise(moments))
    ]


def _quiet_hours(tops: Mapping[datetime, list[int]]) -> set[int]:
    """The hours of the day in which, on two days or more, hardly a story came to the top."""
    newcomers: Counter[int] = Counter()
    days: defaultdict[int, set[date]] = defaultdict(set)
    for (_, before), (moment, after) in pairwise(tops.items()):
        newcomers[moment.hour] += len(set(after) - set(before)) + (after[0] in before[1:])
        days[moment.hour].add(moment.date())
    a_day = {hour: newcomers[hour] / len(seen_on) for hour, seen_on in days.items()}
    return {hour for hour in days if len(days[hour]) > 1 and a_day[hour] < QUIET * fmean(a_day.values())}
