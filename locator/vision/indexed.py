"""A screenshot made ready for searching: at the page's scale, with the indexes of one method."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial

from locator.vision.arrays import Gray, at_page_scale
from locator.vision.comparison import Comparison, FilteredPatch
from locator.vision.correlation import DENSE, SPARSE, CorrelationIndex, FullScan
from locator.vision.descriptors import DESCRIPTORS
from locator.vision.features import FeatureIndex
from locator.vision.keys import KeyIndex
from locator.vision.votes import Index

SMALLEST, LARGEST = 0.5, 3.0  # scales of a screenshot: from half size to a phone's densest screen
COMMONPLACE = 8  # what is seen more often is a label or a placeholder, and marks no teaser
APART = 10  # pixels between two places that are not the same


def _features(name: str, page: Gray) -> Index:
    return FeatureIndex(page, DESCRIPTORS[name]())


# Each method's indexes, quickest first. Their position in the list is their `level`.
INDEXES: dict[str, list[Callable[[Gray], Index]]] = {
    "keys": [KeyIndex, partial(_features, "brief")],
    "ncc": [partial(CorrelationIndex, spot_area=SPARSE), partial(CorrelationIndex, spot_area=DENSE), FullScan],
    **{name: [partial(_features, name)] for name in DESCRIPTORS},
}


def first_guess(image_width: float, page_width: float) -> float:
    """The scale of a screenshot, if its window was as wide as ours.

    >>> first_guess(image_width=2732, page_width=1366)
    2.0
    """
    return min(max(image_width / page_width, SMALLEST), LARGEST)


class IndexedScreenshot:
    """Places, in and out, are those of the top left corner of a teaser's box, in the page's pixels."""

    def __init__(self, image: Gray, method: str, scale: float = 1.0) -> None:
        """`image` has `scale` pixels for each of the page's. The first index is built now, later ones when needed."""
        self.scale = scale
        self.page = at_page_scale(image, scale)
        self.indexes = [cache(partial(build, self.page)) for build in INDEXES[method]]
        self.indexes[0]()

    def proposals(self, wanted: FilteredPatch, level: int = 0) -> list[tuple[float, float]]:
        """Where the index at `level` thinks that the patch's teaser may stand, likeliest first."""
        patch = wanted.patch
        return [(x - patch.x, y - patch.y) for x, y in self.indexes[level]().propose(patch.pixels)]

    def compare(
        self, wanted: FilteredPatch, x: float, y: float, level: int = 0, *, score_only: bool = False
    ) -> Comparison | None:
        """The patch against the screenshot at one proposal. None if that is off the screenshot."""
        return wanted.compare(self.page, x, y, self.indexes[level]().slack, score_only=score_only)

    def comparisons(self, wanted: FilteredPatch, level: int = 0) -> Iterator[Comparison]:
        """The patch against the screenshot at every proposal."""
        return filter(None, (self.compare(wanted, x, y, level) for x, y in self.proposals(wanted, level)))

    def find(
        self, wanted: FilteredPatch | None, accept: Callable[[Comparison], bool]
    ) -> tuple[list[Comparison], float]:
        """The distinct places that `accept` takes, and the best score of all the places that were tried.

        The places come from the quickest index that gives any.
        """
        places: list[Comparison] = []
        best_score = 0.0
        for level in range(len(self.indexes)):
            if not wanted or places:
                break
            for seen in sorted(self.comparisons(wanted, level), key=lambda each: -each.score):
                best_score = max(best_score, seen.score)
                if accept(seen) and all(math.dist(seen[:2], other[:2]) > APART for other in places):
                    places.append(seen)
        if len(places) > COMMONPLACE:
            return [], best_score
        return places, best_score
