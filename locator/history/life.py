"""One article's life on one homepage."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.history import coverage
from locator.history.coverage import Gap
from locator.model.results import timestamp
from locator.store import captures, schema
from locator.store.base import BaseStore
from locator.store.captures import SIGHTINGS, Sighting, StoredCapture
from locator.store.identity import StoredArticle

MARGIN = 8  # captures read on either side of the sightings, to find one that surely lacks the story
# The parts of a picture's address that only choose a size or sign the request.
_RENDITION = re.compile(
    r"[?&](w|h|q|s|width|height|quality|dpr|fit|resize|format|auto|sig\w*|token|expires|x-amz-[\w-]+)=[^&]*"
    r"|(?<![a-z0-9])\d{2,4}x\d{2,4}(?![a-z0-9])",
    re.IGNORECASE,
)
_ABOVE_FOLD, _STANDING = attrgetter("above_fold"), attrgetter("standing")


class Point(NamedTuple):
    """The article's most prominent teaser in one capture."""

    at: datetime
    sighting: Sighting


class Spell(NamedTuple):
    """An unbroken run of captures. It began between `after` and `first`, and ended between `last` and `before`."""

    after: datetime | None  # None: it may have begun before the record does
    first: datetime
    last: datetime
    before: datetime | None  # None: no capture has shown its end

    @property
    def min_seconds(self) -> int:
        return int((self.last - self.first).total_seconds())

    @property
    def max_seconds(self) -> int | None:
        return int((self.before - self.after).total_seconds()) if self.before and self.after else None

    def to_dict(self) -> dict[str, Any]:
        times = {name: moment and timestamp(moment) for name, moment in self._asdict().items()}
        return {**times, "min_seconds": self.min_seconds, "max_seconds": self.max_seconds}


class Version(NamedTuple):
    """A run of captures with one headline, or one picture."""

    value: str
    first: datetime
    last: datetime
    sighting: Sighting  # the first, to crop from
    possible_test: bool  # part of an A-B-A flip

    def to_dict(self, name: str) -> dict[str, Any]:
        times = {"first": timestamp(self.first), "last": timestamp(self.last)}
        return {name: self.value, **times, "possible_test": self.possible_test}


@dataclass(frozen=True)
class History:
    article: StoredArticle
    points: list[Point]  # oldest first; never empty
    captures: list[StoredCapture]  # the site's, from a few before the first point to a few after the last
    on_page: list[Spell]
    above_fold: list[Spell]
    lead: list[Spell]
    headlines: list[Version]
    pictures: list[Version]
    gaps: list[Gap]

    @property
    def first_seen(self) -> datetime:
        return self.points[0].at

    @property
    def last_seen(self) -> datetime:
        return self.points[-1].at

    def to_dict(self) -> dict[str, Any]:
        return {
            "urls": list(dict.fromkeys(point.sighting.url for point in self.points if point.sighting.url)),
            "first_seen": timestamp(self.first_seen),
            "last_seen": timestamp(self.last_seen),
            "spells": {
                name: [spell.to_dict() for spell in getattr(self, name)] for name in ("on_page", "above_fold", "lead")
            },
            "headlines": [version.to_dict("headline") for version in self.headlines],
            "pictures": [version.to_dict("picture") for version in self.pictures],
            "gaps": [gap.to_dict() for gap in self.gaps],
            "positions": [{"captured_at": timestamp(at), **sighting.to_dict()} for at, sighting in self.points],
        }


Seen = tuple[datetime, list[Sighting]]  # an article's teasers in one capture; none when it surely was not there


def history(store: BaseStore, article: StoredArticle, since: datetime | None = None) -> History | None:
    """None when the article has never been located. With `since`, the record is taken to start then."""
    shown: dict[int, list[Sighting]] = defaultdict(list)
    at = schema.captures.c.captured_at
    query = SIGHTINGS.where(schema.teasers.c.article_id == article.id)
    timed = query.join(schema.captures).where(*captures.within(at, since, None))
    with store.reading() as connection:
        first, last = connection.execute(timed.with_only_columns(sa.func.min(at), sa.func.max(at))).one()
        for sighting in sorted(map(Sighting._make, connection.execute(timed if since else query)), key=_STANDING):
            shown[sighting.capture_id].append(sighting)
    if not shown:
        return None
    earlier = captures.captures_before(store, article.site_id, first, MARGIN)
    later = captures.captures_after(store, article.site_id, last, MARGIN)
    if later and all(each.cut for each in later):
        later += filter(None, [captures.whole_capture(store, later[-1], later=True)])
    start = earlier[0].captured_at if earlier else first
    series = captures.captures_between(
        store, article.site_id, max(start, since or start), later[-1].captured_at if later else last
    )
    unsure = captures.unlocated_articles(store, *(each.id for each in series if each.id not in shown))
    seen = _observations([each for each in series if (each.id, article.id) not in unsure], shown)
    on_page = _spells(seen, bool)
    start, end = on_page[0].after or first, on_page[-1].before
    failures = captures.failures_between(
        store, article.site_id, start, end or (later[-1].captured_at if later else None)
    )
    present = [each for each in seen if each[1]]
    return History(
        article,
        points=[Point(moment, teasers[0]) for moment, teasers in present],
        captures=series,
        on_page=on_page,
        above_fold=_spells(seen, lambda teasers: any(map(_ABOVE_FOLD, teasers))),
        lead=_spells(seen, lambda teasers: bool(teasers) and teasers[0].lead),
        headlines=_versions(present, "headline", str),
        pictures=_versions(present, "picture", lambda url: _RENDITION.sub("", url)),
        gaps=[gap for gap in coverage.gaps(series, failures) if start <= gap.start and not (end and gap.start >= end)],
    )


def _observations(series: Sequence[StoredCapture], shown: dict[int, list[Sighting]]) -> list[Seen]:
    """The captures that tell whether the story was there. Those cut short above it tell nothing, and are left out."""
    nearest = next(shown[capture.id][0] for capture in series if capture.id in shown)
    seen: list[Seen] = []
    begun = False
    for index, capture in enumerate(series):
        if teasers := shown.get(capture.id):
            nearest, begun = teasers[0], True
            seen.append((capture.captured_at, teasers))
        elif coverage.would_show(capture, series[index - 1 if begun else index + 1], nearest):
            seen.append((capture.captured_at, []))
    return seen


def _spells(seen: Sequence[Seen], holds: Callable[[list[Sighting]], bool]) -> list[Spell]:
    spells, start = [], 0
    for held, run in groupby([holds(teasers) for _, teasers in seen]):
        end = start + len(list(run))
        if held:
            after, before = seen[start - 1][0] if start else None, seen[end][0] if end < len(seen) else None
            spells.append(Spell(after, seen[start][0], seen[end - 1][0], before))
        start = end
    return spells


def _versions(present: Sequence[Seen], field: str, key: Callable[[str], str]) -> list[Version]:
    """The runs of one value. A value holds while any of the article's teasers shows it."""
    firsts: list[tuple[datetime, Sighting]] = []
    lasts: list[datetime] = []
    keys: list[str] = []
    value = None
    for moment, teasers in present:
        if value and getattr(teasers[0], field) == value:
            lasts[-1] = moment
        elif having := [each for each in teasers if getattr(each, field)]:
            if keys and keys[-1] in (key(getattr(each, field)) for each in having):
                lasts[-1] = moment
            else:
                value = getattr(having[0], field)
                firsts.append((moment, having[0]))
                lasts.append(moment)
                keys.append(key(value))
    # A flip lasts from a value's first run to its last.
    last_run = {each: index for index, each in enumerate(keys)}
    versions, flips_until = [], -1
    for index, ((first, sighting), last) in enumerate(zip(firsts, lasts, strict=True)):
        if last_run[keys[index]] > index:
            flips_until = max(flips_until, last_run[keys[index]])
        versions.append(Version(getattr(sighting, field), first, last, sighting, index <= flips_until))
    return versions
