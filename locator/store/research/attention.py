"""Reading how much room some teasers had on the front pages.

A common word has some hundred thousand placements. They are read as arrays and summed in NumPy, in less than half the
time that the database takes to group them.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from locator.store.base import BaseStore
from locator.store.news.search import TeaserIds, placed
from locator.store.schema import captures, placements, teasers

UNITS = 1_000_000  # fractions are read as whole millionths
THREADS = 2  # that read placements side by side
type Numbers = NDArray[np.int64]
type Floats = NDArray[np.float64]
type Mask = NDArray[np.bool_]
_SECONDS = sa.type_coerce(captures.c.captured_at, sa.BigInteger)


class CaptureArrays(NamedTuple):
    """Some captures, by site and time."""

    ids: Numbers
    site_ids: Numbers
    seconds: Numbers  # since 1970
    sound: Mask  # it tells where its teasers stood
    screens: Floats  # after how many it was cut; infinite for a whole page


class Presence(NamedTuple):
    """For each of some captures, whether it shows a subject, whether it leads with it, and the subject's share."""

    shown: Mask
    leads: Mask
    shares: Floats


def capture_arrays(store: BaseStore, site_ids: Collection[int], since: datetime, until: datetime) -> CaptureArrays:
    is_sound = sa.cast(captures.c.partial.is_(None), sa.Integer)
    cut_at = sa.case((captures.c.cut, captures.c.height), else_=0)
    columns = captures.c.id, captures.c.site_id, _SECONDS, is_sound, cut_at, captures.c.fold
    chosen = captures.c.site_id.in_(site_ids), captures.c.captured_at.between(since, until)
    ids, of_sites, seconds, sound, cuts, folds = _arrays(store, columns, chosen)
    screens = np.where(cuts > 0, cuts / np.maximum(folds, 1), np.inf)
    order = np.lexsort((seconds, of_sites))
    return CaptureArrays(ids[order], of_sites[order], seconds[order], sound[order] == 1, screens[order])


def presence(store: BaseStore, teaser_ids: TeaserIds, capture_ids: Numbers, screens: float | None) -> Presence:
    """With `screens`, only the teasers on so many screens from the top add to the shares."""
    is_lead = sa.cast(placements.c.standing == 1, sa.Integer)
    # One number for each placement is read in two thirds of the time of three.
    packed = (placements.c.capture_id * 2 + is_lead) * (UNITS + 1) + _share_units(screens)

    def read(some: Numbers) -> Numbers:
        in_range = placements.c.capture_id.between(int(some[0]), int(some[-1]))
        return _arrays(store, [packed], [placed(teaser_ids), in_range])[0]

    parts = np.array_split(np.sort(capture_ids), min(THREADS, len(capture_ids)))
    with ThreadPoolExecutor(THREADS) as threads:
        place, hit_shares = np.divmod(np.concatenate(list(threads.map(read, parts))), UNITS + 1)
    size = 2 * (capture_ids.max() + 1)
    counts = np.bincount(place, minlength=size).reshape(-1, 2)[capture_ids]  # not as the lead, and as the lead
    shares = np.bincount(place, hit_shares, size).reshape(-1, 2)[capture_ids].sum(axis=1) / UNITS
    return Presence(counts.sum(axis=1) > 0, counts[:, 1] > 0, shares)


def shares_on_top(store: BaseStore, some: CaptureArrays, screens: float) -> Floats:
    """For each capture, the share of all its teasers on so many screens from the top."""
    own = captures.alias()
    total = sa.select(sa.func.sum(_share_units(screens))).where(placements.c.capture_id == own.c.id).scalar_subquery()
    of_sites = own.c.site_id.in_(np.unique(some.site_ids).tolist())
    in_range = own.c.id.between(int(some.ids.min()), int(some.ids.max()))
    ids, units = _arrays(store, [own.c.id, sa.func.coalesce(total, 0)], [of_sites, in_range])
    return np.bincount(ids, units, some.ids.max() + 1)[some.ids] / UNITS


def _share_units(screens: float | None) -> sa.ColumnElement[int]:
    """A placement's share; 0 if the middle of its box lies below so many screens."""
    units = sa.cast(placements.c.share * UNITS, sa.Integer)
    if screens is None:
        return units
    fold = sa.select(captures.c.fold).where(captures.c.id == placements.c.capture_id).scalar_subquery()
    is_on_top = 2 * placements.c.y + placements.c.height <= fold * sa.literal(2 * screens, sa.Double)
    return sa.case((is_on_top, units), else_=0)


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


def articles_by_site(
    store: BaseStore, teaser_ids: TeaserIds, since: datetime, until: datetime
) -> dict[int, dict[int, int]]:
    """For each site's id, the articles of these teasers in the period, each with an early time at which it was seen.

    The time is in seconds since 1970. Ids would not tell which are the latest, since old pages may be imported later.
    """
    sightings = sa.select(_SECONDS).select_from(placements.join(captures))
    sightings = sightings.where(placements.c.teaser_id == teasers.c.id, captures.c.captured_at.between(since, until))
    first_stored = sightings.order_by(placements.c.capture_id).limit(1).scalar_subquery()
    query = teaser_ids.with_only_columns(teasers.c.site_id, teasers.c.article_id, first_stored)
    articles: dict[int, dict[int, int]] = defaultdict(dict)
    with store.reading() as connection:
        for site_id, article_id, seconds in connection.execute(query).all():
            if seconds is not None:
                articles[site_id][article_id] = min(seconds, articles[site_id].get(article_id, seconds))
    return articles
