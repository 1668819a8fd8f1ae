"""Clicks against position: for a front page, and for one article."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import numpy as np

from locator.clicks import counting, model
from locator.clicks.attribution import NEAR, Stretches, attribute, clicks_between, in_rows, stretches
from locator.clicks.batch import DAY, HOUR
from locator.clicks.overlap import Counts, Floats, Ints
from locator.clicks.positions import positions
from locator.history.article.life import History
from locator.store.base import BaseStore
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture

Verdict = Literal["promote", "demote", "in_place", "too_little_data"]
LEARNED_FROM = timedelta(hours=24)
DEFAULT_HOURS = 6
MIN_PAGE_CLICKS = 200
MIN_STORY_CLICKS = 20  # got, or expected
NOTABLE = 1.25  # times the usual, or that much less
SURE = 1.96  # standard deviations: a 95% interval
WIDEST = 2.5  # an interval that takes in the usual, and whose ends are further apart than this, tells nothing


class StoryClicks(NamedTuple):
    """One article's clicks against what its positions usually get."""

    sighting: Sighting  # its most prominent teaser
    clicks: float
    expected: float | None  # what an average story would have got in the same positions at the same hours
    interval: tuple[float, float] | None  # of `ratio`
    verdict: Verdict

    @property
    def ratio(self) -> float | None:
        """Its clicks over the usual; None when there are too few to tell."""
        return self.clicks / self.expected if self.expected and self.interval else None

    def to_dict(self) -> dict[str, Any]:
        """The story as the HTTP API gives it."""
        return {
            "article_id": self.sighting.article_id,
            **self.sighting.to_dict(),
            "clicks": round(self.clicks, 1),
            "expected": self.expected and round(self.expected, 1),
            "ratio": self.ratio and round(self.ratio, 3),
            "interval": self.interval and [round(end, 3) for end in self.interval],
            "verdict": self.verdict,
        }


class Report(NamedTuple):
    """What the Clicks page shows for one capture."""

    stories: list[StoryClicks]  # those on the page, the best against their position first
    heat: dict[int, float]  # by standing: each teaser's clicks while this capture was the nearest
    placed: float  # the clicks of the period that have a position
    unplaced: float  # those that have none
    enough: bool


class ArticleClicks(NamedTuple):
    """All clicks on an article, and those that have a position by its rank and by its place at the time."""

    total: int
    by_rank: dict[int, float]
    by_place: dict[int, float]

    @property
    def unplaced(self) -> int:
        """The clicks that have no position."""
        return round(self.total - sum(self.by_rank.values()))

    def to_dict(self) -> dict[str, Any]:
        """The clicks as the HTTP API gives them."""
        by_rank = [{"rank": rank, "clicks": round(clicks, 1)} for rank, clicks in self.by_rank.items()]
        by_place = [{"place": place, "clicks": round(clicks, 1)} for place, clicks in self.by_place.items()]
        return {"total": self.total, "by_rank": by_rank, "by_place": by_place, "no_position": self.unplaced}


def page_report(store: BaseStore, capture: StoredCapture, hours: int = DEFAULT_HOURS) -> Report:
    """How the stories of a capture did in the `hours` up to it.

    The clicks of the last 24 hours are given to the captures nearest in time. `model.fit` learns from them what each
    position usually gets, and each story's clicks of the last `hours` are set against that. With fewer than
    `MIN_PAGE_CLICKS`, the stories are listed without a verdict.
    """
    series = captures.captures_between(store, capture.site_id, capture.captured_at - LEARNED_FROM, capture.captured_at)
    shown = captures.sightings(store, capture.id)
    if not shown:
        return Report([], {}, 0, 0, False)
    current = len(series) - 1
    rows, teasers, places = positions(store, series)
    captured = _times([*series, *captures.captures_after(store, capture.site_id, capture.captured_at)])
    now = int(captured[current])
    until = min([now + DAY, *captured[current + 1 :].tolist()])
    of_all_articles = counting.counts_between(store, capture.site_id, now - DAY - NEAR, until)
    counts = in_rows(of_all_articles, rows)
    # The next capture only marks where this one's time ends.
    time = stretches(captured, counts)
    in_period = _clicks_of_period(of_all_articles, time, current, now - hours * HOUR)
    time = time._replace(capture=np.where(time.capture > current, -1, time.capture))

    def placed_by(pull: Floats) -> Floats:
        """Each article's clicks in each stretch of time, given each teaser's pull."""
        by_capture = np.zeros((len(rows), len(series)))
        np.add.at(by_capture, (teasers.article, teasers.capture), pull)
        return attribute(counts, time, by_capture)

    pull = model.prior_pull(teasers)
    placed = placed_by(pull)
    clicks = np.add.reduceat(placed, np.flatnonzero(np.diff(time.hour, prepend=-1)), axis=1)  # article x hour
    last_hour = time.hour[time.capture == current].max()
    recent = np.unique(time.hour[(time.edges[1:] > now - hours * HOUR) & (time.hour <= last_hour)])
    got = clicks[:, recent].sum(axis=1)
    enough = bool(got.sum() >= MIN_PAGE_CLICKS)
    best = {rows[each.article_id]: each for each in reversed(shown)}  # each article's most prominent teaser
    if enough:
        traffic = np.zeros((len(series), clicks.shape[1]))
        np.add.at(traffic, (time.capture, time.hour), placed.sum(axis=0))
        fit = model.fit(teasers, places, traffic, clicks)
        pull, placed, expected = fit.pull, placed_by(fit.pull), fit.expected[:, recent].sum(axis=1)
        in_a_day = clicks.sum(axis=1)
        stories = [
            _judge(each, float(got[row]), float(expected[row]), float(in_a_day[row]), float(fit.doubt[row]))
            for row, each in best.items()
        ]
    else:
        stories = [StoryClicks(each, float(got[row]), None, None, "too_little_data") for row, each in best.items()]
    stories.sort(key=lambda story: (story.ratio is None, -(story.ratio or 0), story.sighting.rank))
    heat = _heat(shown, pull[teasers.capture == current], placed[:, time.capture == current].sum(axis=1), rows)
    return Report(stories, heat, float(got.sum()), max(0, in_period - float(got.sum())), enough)


def _clicks_of_period(counts: Counts, time: Stretches, capture: int, since: int) -> float:
    """All clicks from the start of the hour of `since`, until the next capture is the nearest, or for a day."""
    later = time.edges[:-1][time.capture > capture]
    end = int(later[0]) if len(later) else int(time.edges[-1]) + DAY
    return clicks_between(counts, since - (since - time.offset) % HOUR, end)


def article_clicks(store: BaseStore, history: History, since: datetime | None = None) -> ArticleClicks:
    """An article's clicks by the rank and the place of its most prominent teaser."""
    stored = counting.counts_of(store, history.article, int(since.timestamp()) if since else 0)
    if not len(stored.clicks):
        return ArticleClicks(0, {}, {})
    columns = history.columns
    captured, shown = columns.seconds, columns.capture
    ranks, places = np.zeros((2, len(captured)), np.int64)
    ranks[shown], places[shown] = columns.rank, [point.sighting.place for point in history.points]
    teasers = model.TeaserArrays(0 * shown, shown, ranks[shown], columns.prominence, columns.above_fold)
    pull = np.zeros((1, len(captured)))
    pull[0, shown] = model.prior_pull(teasers)
    counts = in_rows(stored, {history.article.id: 0})
    time = stretches(captured, counts)
    placed = attribute(counts, time, pull)[0]

    def summed_by(positions: Ints) -> dict[int, float]:
        return {at: float(each) for at, each in enumerate(np.bincount(positions[time.capture], placed)) if each}

    return ArticleClicks(round(stored.clicks.sum()), summed_by(ranks), summed_by(places))


def _times(series: Sequence[StoredCapture]) -> Ints:
    return np.array([capture.captured_at.timestamp() for capture in series], np.int64)


def _judge(sighting: Sighting, got: float, expected: float, in_a_day: float, doubt: float) -> StoryClicks:
    """`got` and `expected` are the clicks of the chosen hours. `doubt` is the variance of the story's log appeal."""
    if not (in_a_day and expected) or max(got, expected) < MIN_STORY_CLICKS:
        return StoryClicks(sighting, got, expected, None, "too_little_data")
    # The fit's doubt is that of a whole day's clicks; fewer hours add chance of their own.
    margin = math.exp(SURE * math.sqrt(doubt + 1 / (got + 1) - 1 / (in_a_day + 1)))
    ratio = got / expected
    low, high = ratio / margin, max(got, 1) / expected * margin
    verdict: Verdict = "in_place"
    if low > 1 and ratio >= NOTABLE:
        verdict = "in_place" if sighting.lead else "promote"
    elif high < 1 and ratio <= 1 / NOTABLE:
        verdict = "demote"
    elif margin**2 > WIDEST:
        verdict = "too_little_data"
    return StoryClicks(sighting, got, expected, (low, high), verdict)


def _heat(shown: Sequence[Sighting], pull: Floats, clicks: Floats, rows: dict[int, int]) -> dict[int, float]:
    """A URL doesn't tell which of an article's teasers was clicked, so they share its clicks by their pull."""
    whole: Counter[int] = Counter()
    for sighting, each in zip(shown, pull, strict=True):
        whole[sighting.article_id] += each
    return {
        sighting.standing: float(clicks[rows[sighting.article_id]] * each / whole[sighting.article_id])
        for sighting, each in zip(shown, pull, strict=True)
    }
