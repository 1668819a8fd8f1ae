"""What each site gave to a subject: first when, how long as the lead, and its share over time.

A common word has some hundred thousand placements. They are read as arrays and summed in NumPy, in less than half the
time that the database takes to group them.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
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
THREADS = 2  # that read placements side by side
Numbers = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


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
    ids, site_ids, seconds, whole = _arrays(store, of_captures, scope.conditions)
    if not len(ids):
        return []
    shown, leads, shares = _in_each_capture(store, teaser_ids, ids)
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


def _in_each_capture(store: BaseStore, teaser_ids: sa.Select[int], capture_ids: Numbers) -> tuple[Mask, Mask, Floats]:
    """For each of these captures, whether it shows one of the teasers, whether it leads with one, and their share."""
    is_lead = sa.cast(placements.c.standing == 1, sa.Integer)
    units = sa.cast(placements.c.share * SHARE_UNITS, sa.Integer)
    # One number for each placement is read in two thirds of the time of three.
    packed = (placements.c.capture_id * 2 + is_lead) * (SHARE_UNITS + 1) + units

    def read(some: Numbers) -> Numbers:
        in_range = placements.c.capture_id.between(int(some[0]), int(some[-1]))
        return _arrays(store, [packed], [placements.c.teaser_id.in_(teaser_ids), in_range])[0]

    parts = np.array_split(np.sort(capture_ids), min(THREADS, len(capture_ids)))
    with ThreadPoolExecutor(THREADS) as threads:
        place, hit_shares = np.divmod(np.concatenate(list(threads.map(read, parts))), SHARE_UNITS + 1)
    size = 2 * (capture_ids.max() + 1)
    counts = np.bincount(place, minlength=size).reshape(-1, 2)[capture_ids]  # not as the lead, and as the lead
    shares = np.bincount(place, hit_shares, size).reshape(-1, 2)[capture_ids].sum(axis=1) / SHARE_UNITS
    return counts.sum(axis=1) > 0, counts[:, 1] > 0, shares


def _arrays(
    store: BaseStore, columns: Sequence[sa.ColumnElement[Any]], conditions: Sequence[sa.ColumnElement[bool]]
) -> list[Numbers]:
    """Columns of whole numbers. Each travels as one text, since rows are costly."""
    if not store.path:  # SQLite casts them itself, and faster
        columns = [sa.cast(each, sa.Text) for each in columns]
    query = sa.select(*(sa.func.aggregate_strings(each, ",") for each in columns)).where(*conditions)
    with store.reading() as connection:
        texts = connection.execute(query).one()
    return [np.fromstring(text or "", np.int64, sep=",") for text in texts]


def _seconds_held(seconds: Numbers, held: Mask, interrupted: Sequence[Failure]) -> int:
    """The sum of the waits with a capture at either end where it held, and no gap between."""
    waits = np.flatnonzero(held[:-1] & held[1:])
    if not len(waits):
        return 0
    moments = seconds.astype("datetime64[s]").tolist()  # in UTC, but without a zone
    failures = [each._replace(failed_at=each.failed_at.replace(tzinfo=None)) for each in interrupted]
    return int(np.diff(seconds)[np.setdiff1d(waits, list(gap_causes(moments, failures)))].sum())


def _means_in_steps(seconds: Numbers, shares: Floats, step: timedelta) -> dict[datetime, float]:
    starts, step_of = np.unique(seconds - (seconds - A_MONDAY) % int(step.total_seconds()), return_inverse=True)
    means = np.bincount(step_of, shares) / np.bincount(step_of)
    return dict(zip(map(_moment, starts.tolist()), means.tolist(), strict=True))


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
