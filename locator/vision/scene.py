"""A screenshot made ready for searching: at the page's scale, with the finders of one method."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from locator.vision.arrays import Gray, at_page_scale
from locator.vision.descriptors import DESCRIPTORS
from locator.vision.features import FeatureFinder
from locator.vision.keys import KeyFinder
from locator.vision.verify import Agreement, Pattern
from locator.vision.voting import Finder

SMALLEST, LARGEST = 0.5, 3.0  # scales of a screenshot
COMMONPLACE = 8  # what is seen more often is a label or a placeholder, and marks no teaser
APART = 10  # pixels between two places that are not the same


def _features(name: str, page: Gray) -> Finder:
    return FeatureFinder(page, DESCRIPTORS[name]())


def _correlation(shrink: int, page: Gray) -> Finder:
    from locator.vision.correlation import CorrelationFinder  # scikit-image is slow to import

    return CorrelationFinder(page, shrink)


# Each method's finders, quickest first. A later one is built only when it is needed.
FINDERS: dict[str, list[Callable[[Gray], Finder]]] = {
    "keys": [KeyFinder, partial(_features, "brief")],
    "ncc": [partial(_correlation, 4), partial(_correlation, 2)],
    **{name: [partial(_features, name)] for name in DESCRIPTORS},
}


def first_guess(image_width: float, page_width: float) -> float:
    return min(max(image_width / page_width, SMALLEST), LARGEST)


class Sightings(NamedTuple):
    places: list[Agreement]
    best_score: float  # of all the places that were tried


class Scene:
    """Positions in and out are those of a teaser's box, in the page's pixels."""

    def __init__(self, image: Gray, method: str, scale: float = 1.0) -> None:
        self.scale = scale
        self.page = at_page_scale(image, scale)
        self.finders = [cache(partial(build, self.page)) for build in FINDERS[method]]
        self.finders[0]()

    def proposals(self, pattern: Pattern, level: int = 0) -> list[tuple[float, float]]:
        patch = pattern.patch
        return [(x - patch.x, y - patch.y) for x, y in self.finders[level]().find(patch.pixels)]

    def compare(self, pattern: Pattern, x: float, y: float, level: int = 0) -> Agreement | None:
        return pattern.compare(self.page, x, y, self.finders[level]().slack)

    def search(self, pattern: Pattern, level: int = 0) -> list[Agreement]:
        """The verdict on each proposal."""
        verdicts = (self.compare(pattern, x, y, level) for x, y in self.proposals(pattern, level))
        return [each for each in verdicts if each]

    def sightings(self, pattern: Pattern | None, accept: Callable[[Agreement], bool]) -> Sightings:
        """The distinct places that `accept` takes, by the quickest finder that gives any."""
        places: list[Agreement] = []
        best = 0.0
        for level in range(len(self.finders)):
            if not pattern or places:
                break
            for seen in sorted(self.search(pattern, level), key=lambda each: -each.score):
                best = max(best, seen.score)
                if accept(seen) and all(math.dist(seen[:2], other[:2]) > APART for other in places):
                    places.append(seen)
        return Sightings(places if len(places) <= COMMONPLACE else [], best)
