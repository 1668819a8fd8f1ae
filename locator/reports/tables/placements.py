"""One row for each teaser in each capture."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import numpy as np
import pyarrow as pa
from pyarrow import compute

from locator.reports.tables.listings import capture_fields
from locator.store.base import BaseStore
from locator.store.research.exports import PlacementBatch, placement_batches
from locator.store.tracking.sites import Site

_NEED_LAYOUT = {"x", "y", "width", "height", "above_fold", "lead", "prominence", "share", "font_size", "score"}
_NEED_LAYOUT |= {"card_x", "card_y", "card_width", "card_height"}


def batches(
    schema: pa.Schema, store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None
) -> Iterator[pa.RecordBatch]:
    """Batches of rows, by site, time and rank. What a capture or a teaser says is given once for all its rows."""
    by_id = {site.id: site for site in sites}
    read = _one_ahead(placement_batches(store, list(by_id), since, until))
    return _one_ahead(pa.record_batch(_columns(schema, by_id[each.captures[0].site_id], each)) for each in read)


def _columns(schema: pa.Schema, site: Site, batch: PlacementBatch) -> dict[str, pa.Array]:
    placed = batch.placements()
    capture_at = compute.index_in(placed["capture_id"], pa.array([each.id for each in batch.captures]))
    order = pa.array(np.lexsort((placed["rank"], capture_at)))
    own = {name: values.take(order) for name, values in placed.items()}
    own["lead"] = compute.equal(own["standing"], 1)
    if not all(capture.has_layout for capture in batch.captures):
        has_layout = pa.array([capture.has_layout for capture in batch.captures]).take(capture_at.take(order))
        own |= {name: compute.if_else(has_layout, own[name], None) for name in own.keys() & _NEED_LAYOUT}
    found = {name: values.cast(schema.field(name).type) for name, values in own.items() if name in schema.names}

    described = [capture_fields(site, capture) for capture in batch.captures]
    of_captures = {name: [each[name] for each in described] for name in described[0]}
    teaser_at = compute.index_in(own["teaser_id"], pa.array(batch.teasers["id"]))
    for shared, positions in ((of_captures, capture_at.take(order)), (batch.teasers, teaser_at)):
        for name in shared.keys() & schema.names:
            found[name] = pa.DictionaryArray.from_arrays(positions, pa.array(shared[name], schema.field(name).type))
    return found


def _one_ahead[T](items: Generator[T]) -> Iterator[T]:
    """The same items. While one is being used, a thread makes the next."""
    with closing(items), ThreadPoolExecutor(1) as thread:
        following = thread.submit(next, items, None)
        while (item := following.result()) is not None:
            following = thread.submit(next, items, None)
            yield item
