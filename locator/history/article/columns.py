"""An article's history as arrays, for the sums and charts that would be slow over a year of captures."""

from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from locator.history.article.life import History


class Columns(NamedTuple):
    """`seconds` has an item for each of `History.captures`, and the others for each of `History.points`."""

    seconds: NDArray[np.int64]  # since 1970
    capture: NDArray[np.int64]  # the point's index in `seconds`
    rank: NDArray[np.float64]
    standing: NDArray[np.float64]
    y: NDArray[np.float64]
    height: NDArray[np.float64]
    prominence: NDArray[np.float64]
    above_fold: NDArray[np.float64]


def columns_of(history: History) -> Columns:
    """The numbers of a history's captures and points."""
    seconds = np.array([capture.captured_at.timestamp() for capture in history.captures], np.int64)
    sightings = [point.sighting for point in history.points]
    is_shown = np.isin([capture.id for capture in history.captures], [each.capture_id for each in sightings])
    numbers = (np.fromiter(map(attrgetter(name), sightings), np.float64) for name in Columns._fields[2:])
    return Columns(seconds, np.flatnonzero(is_shown), *numbers)
