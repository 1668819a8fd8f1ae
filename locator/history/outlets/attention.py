"""What each site gave to a subject: first when, how long as the lead, and its share over time.

A common word has some hundred thousand placements. They are read as arrays and summed in NumPy, in less than half the
time that the database takes to group them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from locator.history.coverage import gap_causes
from locator.history.outlets.scope import Scope, interruptions, site_fields
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.captures import Failure
from locator.store.schema import captures, placements
from locator.store.sites import Site

A_MONDAY = 4 * 86400  # seconds after 1970. Steps count from it, and so start on full hours, days and weeks.
SHARE_UNITS = 1_000_000  # shares are read as whole millionths
Numbers = NDArray[np.int64]


class Attention(NamedTuple):
    """What one site gave to a subject in a period."""

    site: Site
    article_count: int
    first_seen: datetime
    last_seen: datetime
    lead_captures: int
    lead_seconds: int  # between consecutive captures that lead with it, without gaps: so, at the least
    shares: dict[datetime, float]  # the mean share of the page's prominence, for each step that has a whole capture

    @property
    def share(self) -> float:
        """The mean of the steps, so that hours with more captures do not weigh more."""
        return fmean(self.shares.values()) if self.shares else 0

    def to_dict(self) -> dict[str, Any]:
        return {
            **site_fields(self.site),
            **{name: getattr(self, name) for name in ("article_count", "lead_captures", "lead_seconds")},
            "first_seen": timestamp(self.first_seen),
            "last_seen": timestamp(self.last_seen),
            "share": round(self.share, 4),
            "shares": [{"at": timestamp(at), "share": round(share, 4)} for at, share in self.shares.items()],
        }


def attention(
    store: BaseStore, scope: Scope, teaser_ids: sa.Select[int], article_counts: Mapping[int, int], step: timedelta
) -> list[Attention]:
    """For each site that showed one of these teasers; the one that was seen with it first comes first."""
    at, is_whole = sa.type_coerce(captures.c.captured_at, sa.BigInteger), captures.c.partial.is_(None)
    of_captures = captures.c.id, captures.c.site_id, at, sa.cast(is_whole, sa.Integer)
    with store.reading() as connection:
        ids, site_ids, seconds, whole = _arrays(connection, of_captures, scope.conditions)
        if not len(ids):
            return []
        shown_in = placements.c.capture_id
        units = sa.cast(placements.c.share * SHARE_UNITS, sa.Integer)
        lead_in = sa.case((placements.c.standing == 1, shown_in))
        chosen = [placements.c.teaser_id.in_(teaser_ids), shown_in.between(int(ids.min()), int(ids.max()))]
        hits, hit_shares, lead_hits = _arrays(connection, (shown_in, units, lead_in), chosen)

    def per_capture(capture_ids: Numbers, weights: Numbers | None = None) -> Any:
        return np.bincount(capture_ids, weights, minlength=ids.max() + 1)[ids]

    shown, leads = per_capture(hits) > 0, per_capture(lead_hits) > 0
    shares = per_capture(hits, hit_shares) / SHARE_UNITS
    order = np.lexsort((seconds, site_ids))
    interrupted = interruptions(store, scope)
    found = []
    for own in np.split(order, np.flatnonzero(np.diff(site_ids[order])) + 1):
        site, seen, sound = scope.sites[int(site_ids[own[0]])], seconds[own[shown[own]]], own[whole[own] == 1]
        if len(seen):
            when = _moment(seen[0]), _moment(seen[-1])
            as_lead = int(leads[sound].sum()), _seconds_held(seconds[sound], leads[sound], interrupted[site.id])
            in_steps = _means_in_steps(seconds[sound], shares[sound], step)
            found.append(Attention(site, article_counts[site.id], *when, *as_lead, in_steps))
    return sorted(found, key=lambda each: each.first_seen)


def _arrays(
    connection: sa.Connection, columns: tuple[sa.ColumnElement[Any], ...], conditions: Sequence[sa.ColumnElement[bool]]
) -> list[Numbers]:
    """Columns of whole numbers, without their nulls. Each travels as one text, since rows are costly."""
    if connection.dialect.name != "sqlite":  # which casts them itself, and faster
        columns = tuple(sa.cast(each, sa.Text) for each in columns)
    query = sa.select(*(sa.func.aggregate_strings(each, ",") for each in columns)).where(*conditions)
    return [np.fromstring(text or "", np.int64, sep=",") for text in connection.execute(query).one()]


def _seconds_held(seconds: Numbers, held: NDArray[np.bool_], interrupted: Sequence[Failure]) -> int:
    """The sum of the waits with a capture at either end where it held, and no gap between."""
    waits = np.flatnonzero(held[:-1] & held[1:])
    if not len(waits):
        return 0
    moments = seconds.astype("datetime64[s]").tolist()  # in UTC, but without a zone
    failures = [each._replace(failed_at=each.failed_at.replace(tzinfo=None)) for each in interrupted]
    return int(np.diff(seconds)[np.setdiff1d(waits, list(gap_causes(moments, failures)))].sum())


def _means_in_steps(seconds: Numbers, shares: NDArray[np.float64], step: timedelta) -> dict[datetime, float]:
    starts, step_of = np.unique(seconds - (seconds - A_MONDAY) % int(step.total_seconds()), return_inverse=True)
    means = np.bincount(step_of, shares) / np.bincount(step_of)
    return dict(zip(map(_moment, starts.tolist()), means.tolist(), strict=True))


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
