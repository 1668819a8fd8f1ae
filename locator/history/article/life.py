"""One article's life on one homepage."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from locator.history.article import versions
from locator.history.article.spells import MARGIN, CaptureSeries, Spell
from locator.history.article.versions import Version
from locator.history.coverage import Gap
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.identity import StoredArticle
from locator.store.news.lookups import first_and_last_seen
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.tracking.sites import Site, get_site

if TYPE_CHECKING:
    from locator.history.article.columns import Columns


class Point(NamedTuple):
    """The article's most prominent teaser in one capture."""

    at: datetime
    sighting: Sighting


@dataclass(frozen=True, repr=False)
class History:
    """Where an article stood on one site, and for how long. `to_dict()` gives the JSON of `locate track history`."""

    site: Site
    article: StoredArticle
    points: list[Point]  # oldest first; never empty
    captures: list[StoredCapture]  # the site's, from a few before the first point to a few after the last
    on_page: list[Spell]
    above_fold: list[Spell]
    lead: list[Spell]
    headlines: list[Version]
    pictures: list[Version]
    gaps: list[Gap]

    def __repr__(self) -> str:
        return f"<History of {self.points[-1].sighting.title!r} on {self.site.label}, in {len(self.points)} captures>"

    @property
    def first_seen(self) -> datetime:
        return self.points[0].at

    @property
    def last_seen(self) -> datetime:
        return self.points[-1].at

    @cached_property
    def columns(self) -> Columns:
        """The numbers of the captures and the points, as arrays."""
        from locator.history.article.columns import columns_of  # it loads NumPy

        return columns_of(self)

    def to_dict(self) -> dict[str, Any]:
        spells = {"on_page": self.on_page, "above_fold": self.above_fold, "lead": self.lead}
        return {
            "site": self.site.url,
            "device": self.site.device,
            "article_id": self.article.id,
            "urls": list(dict.fromkeys(point.sighting.url for point in self.points if point.sighting.url)),
            "first_seen": timestamp(self.first_seen),
            "last_seen": timestamp(self.last_seen),
            "spells": {name: [spell.to_dict() for spell in some] for name, some in spells.items()},
            "headlines": [version.to_dict("headline") for version in self.headlines],
            "pictures": [version.to_dict("picture") for version in self.pictures],
            "gaps": [gap.to_dict() for gap in self.gaps],
            "positions": [{"captured_at": timestamp(at), **sighting.to_dict()} for at, sighting in self.points],
        }


def history(store: BaseStore, article: StoredArticle, since: datetime | None = None) -> History | None:
    """None when the article has never been located. With `since`, the record is taken to start then."""
    site, span = get_site(store, article.site_id), first_and_last_seen(store, article.id)
    if not site or not span or (since and since > span[1]):
        return None
    around = _captures_around(store, site.id, max(span[0], since or span[0]), span[1], since)
    sightings = captures.sightings_of(store, [article.id], since)
    series = CaptureSeries(store, around, captures.failures_between(store, site.id, around[0].captured_at))
    shown = by_position(series, sightings)
    if not shown:  # only partial captures show it, and so they are all that there is to go by
        showing = {each.capture_id for each in sightings}
        own = [each._replace(partial=None) for each in around if each.id in showing]
        series = CaptureSeries(store, own + [each for each in around if each.captured_at > own[-1].captured_at])
        shown = by_position(series, sightings)
    spells = series.spells(shown, captures.captures_without_box(store, [article.id])[article.id])
    seen = [(series.captures[index], teasers) for index, teasers in shown.items()]
    start, end = spells.on_page[0].after or seen[0][0].captured_at, spells.on_page[-1].before
    if not end and seen[-1][0] != series.captures[-1]:  # no capture shows its end, but later ones lack it
        end = series.captures[max(shown) + 1].captured_at
    return History(
        site,
        article,
        points=[Point(capture.captured_at, teasers[0]) for capture, teasers in seen],
        captures=series.captures,
        **spells._asdict(),
        headlines=versions.headlines(seen),
        pictures=versions.pictures(seen),
        gaps=[gap for gap in series.gaps if start <= gap.start and not (end and gap.start >= end)],
    )


def by_position(series: CaptureSeries, sightings: Iterable[Sighting]) -> dict[int, list[Sighting]]:
    """One article's teasers in each capture of the series that shows it, oldest first and the most prominent first."""
    shown: dict[int, list[Sighting]] = {}
    for sighting in sorted(sightings, key=attrgetter("standing")):
        if (index := series.position.get(sighting.capture_id)) is not None:
            shown.setdefault(index, []).append(sighting)
    return dict(sorted(shown.items()))


def _captures_around(
    store: BaseStore, site_id: int, first: datetime, last: datetime, since: datetime | None
) -> list[StoredCapture]:
    """From `first` to `last`, and as far beyond on either side as `CaptureSeries` looks."""
    earlier = captures.captures_before(store, site_id, first, MARGIN, skip_partial=True)
    later = captures.captures_after(store, site_id, last, MARGIN, skip_partial=True)
    if earlier:
        first = (captures.whole_capture(store, earlier[0], later=False) or earlier[0]).captured_at
    end = None
    if later:
        end = (captures.whole_capture(store, later[-1], later=True) or later[-1]).captured_at
    return captures.captures_between(store, site_id, max(first, since or first), end)
