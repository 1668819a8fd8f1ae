"""What each site gave to a subject: first when, how long as the lead, and its share of the part that all sites show."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from locator.history.coverage import gap_causes
from locator.history.outlets.scope import Scope, site_fields
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.appearances import interruptions
from locator.store.news.search import TeaserIds
from locator.store.pages.captures import Failure
from locator.store.research.attention import Floats, Mask, Numbers, Presence, capture_arrays, presence, shares_on_top
from locator.store.tracking.sites import Site

A_MONDAY = 4 * 86400  # seconds after 1970. Steps count from it, and so start on full hours, days and weeks.
SHORT_CAPTURES = 0.1  # this share of a site's captures is left out, before it narrows the comparison for all


class Attention(NamedTuple):
    """What one site gave to a subject in a period."""

    site: Site
    article_count: int
    first_seen: datetime
    last_seen: datetime
    lead_captures: int
    lead_seconds: int  # between consecutive captures that lead with it, without gaps: so, at the least
    shares: dict[datetime, float]  # the mean share of prominence, for each step that has a capture to compare

    @property
    def share(self) -> float | None:
        """The mean of the steps, so that hours with more captures do not weigh more. None if no capture tells."""
        return fmean(self.shares.values()) if self.shares else None

    def to_dict(self) -> dict[str, Any]:
        return {
            **site_fields(self.site),
            **{name: getattr(self, name) for name in ("article_count", "lead_captures", "lead_seconds")},
            "first_seen": timestamp(self.first_seen),
            "last_seen": timestamp(self.last_seen),
            "share": self.share and round(self.share, 4),
            "shares": [{"at": timestamp(at), "share": round(share, 4)} for at, share in self.shares.items()],
        }


class SiteCaptures:
    """One site's captures in a comparison, oldest first. Each is named by its position in the arrays there."""

    def __init__(self, site: Site, comparison: AttentionComparison, failures: list[Failure]) -> None:
        self.site, self._failures, self._captures = site, failures, comparison.captures
        self.all = np.arange(*np.searchsorted(self._captures.site_ids, [site.id, site.id + 1]))
        self.sound = self.all[self._captures.sound[self.all]]  # these tell the lead

    def reaching(self, screens: float | None) -> Numbers:
        """The sound captures that show so many screens, or with None the whole page."""
        return self.sound[self._captures.screens[self.sound] >= (screens or np.inf)]

    def seconds_held(self, held: Mask) -> Floats:
        """At each sound capture, the sum so far of the waits with `held` at either end, and no gap between."""
        waits = held[self.sound][:-1] & held[self.sound][1:]
        lengths = self._observed_waits * waits if waits.any() else np.zeros(len(waits))
        return np.r_[0.0, np.cumsum(lengths)][: len(self.sound)]

    @cached_property
    def _observed_waits(self) -> Numbers:
        """The seconds from each sound capture to the next; 0 for a gap."""
        moments = self._captures.seconds.astype("datetime64[s]")  # in UTC, but without a zone
        failures = [each._replace(failed_at=each.failed_at.replace(tzinfo=None)) for each in self._failures]
        failures += [Failure(at, "") for at in moments[np.setdiff1d(self.all, self.sound)].tolist()]
        waits = np.diff(self._captures.seconds[self.sound])
        waits[[at for at in gap_causes(moments[self.sound].tolist(), failures) if 0 <= at < len(waits)]] = 0
        return waits


class AttentionComparison:
    """The captures of some sites, on which subjects are measured alike.

    A story that fills most of a first screen has only a third of a whole page. So where some site's captures are cut,
    shares are those of the top `screens` of each page. `screens` is None where whole pages are compared.
    """

    def __init__(self, store: BaseStore, scope: Scope) -> None:
        self._store = store
        self.captures = capture_arrays(store, list(scope.sites), scope.since, scope.until)
        self.failures = interruptions(store, scope.sites, scope.since, scope.until)
        of_sites = (SiteCaptures(site, self, self.failures[site.id]) for site in scope.sites.values())
        self.sites = [each for each in of_sites if len(each.all)]
        usual_cuts = [
            np.quantile(self.captures.screens[each.sound], SHORT_CAPTURES, method="lower")
            for each in self.sites
            if len(each.sound)
        ]
        shortest = float(min(usual_cuts, default=np.inf))
        self.screens = shortest if np.isfinite(shortest) else None
        self._totals = shares_on_top(store, self.captures, self.screens) if self.screens else None

    def measure(self, teaser_ids: TeaserIds) -> Presence:
        """What each capture gives to these teasers."""
        found = presence(self._store, teaser_ids, self.captures.ids, self.screens)
        if self._totals is None:
            return found
        shares = np.divide(found.shares, self._totals, out=np.zeros_like(self._totals), where=self._totals > 0)
        return found._replace(shares=shares)


def attention(
    comparison: AttentionComparison, teaser_ids: TeaserIds, article_counts: Mapping[int, int], step: timedelta
) -> list[Attention]:
    """For each site that showed one of these teasers; the one that was seen with it first comes first."""
    if not comparison.sites:
        return []
    seconds, (shown, leads, shares) = comparison.captures.seconds, comparison.measure(teaser_ids)
    found = []
    for each in comparison.sites:
        seen, compared = seconds[each.all[shown[each.all]]], each.reaching(comparison.screens)
        if len(seen):
            when = _moment(seen[0]), _moment(seen[-1])
            as_lead = int(leads[each.sound].sum()), int(each.seconds_held(leads).max(initial=0))
            in_steps = _means_in_steps(seconds[compared], shares[compared], step)
            found.append(Attention(each.site, article_counts[each.site.id], *when, *as_lead, in_steps))
    return sorted(found, key=lambda each: (each.first_seen, each.site.id))


def _means_in_steps(seconds: Numbers, shares: Floats, step: timedelta) -> dict[datetime, float]:
    starts, step_of = np.unique(seconds - (seconds - A_MONDAY) % int(step.total_seconds()), return_inverse=True)
    means = np.bincount(step_of, shares) / np.bincount(step_of)
    return dict(zip(map(_moment, starts.tolist()), means.tolist(), strict=True))


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
