"""Where each teaser stood in a series of captures, as the model needs it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from locator.clicks.model import TeaserArrays
from locator.clicks.overlap import Floats, Ints
from locator.store.base import BaseStore
from locator.store.clicks import placement_numbers
from locator.store.pages.captures import StoredCapture

COLUMN_WIDTH = 40  # pixels; teasers whose left edges are this close stand in one column


class Positions(NamedTuple):
    rows: dict[int, int]  # for each article's id, its number in `teasers.article`
    teasers: TeaserArrays  # in the order of `captures.sightings`
    places: Ints  # for each teaser


def positions(store: BaseStore, series: Sequence[StoredCapture]) -> Positions:
    """Of all placements of these captures, of which there must be at least one."""
    index = {capture.id: at for at, capture in enumerate(series)}
    with store.reading() as connection:
        found = placement_numbers(connection, index)
    article_ids, capture_ids, rank, prominence, x, y, font_size, above_fold = map(np.array, zip(*found, strict=True))
    ids, article = np.unique(article_ids, return_inverse=True)
    capture = np.array([index[each] for each in capture_ids.tolist()])
    return Positions(
        {each: row for row, each in enumerate(ids.tolist())},
        TeaserArrays(article, capture, rank, prominence, above_fold.astype(np.float64)),
        places(capture, x, y, font_size),
    )


def places(capture: Ints, x: Ints, y: Ints, font_size: Floats) -> Ints:
    """A number for each place in the layout, such as "the second headline of 16 px in the left column".

    Rank would not do: a longer headline in one column changes the ranks in the next.

    >>> capture, x, y = np.array([[0, 0, 0, 1, 1, 1], [0, 0, 500, 0, 0, 500], [0, 90, 100, 0, 120, 100]])
    >>> places(capture, x, y, np.full(6, 16.0)).tolist()
    [0, 1, 2, 0, 1, 2]
    """
    kind = _numbered(x // COLUMN_WIDTH, font_size.round().astype(np.int64))
    column = _numbered(capture, kind)
    downwards = np.lexsort((y, column))
    from_top = np.empty_like(downwards)
    from_top[downwards] = np.arange(len(y)) - np.searchsorted(column[downwards], column[downwards])
    return _numbered(kind, from_top)


def _numbered(one: Ints, other: Ints) -> Ints:
    """Equal pairs get equal numbers, from 0. `other` must not be negative."""
    return np.unique(one * (other.max() + 1) + other, return_inverse=True)[1]
