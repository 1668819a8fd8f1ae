"""The scale of someone else's screenshot, from its pixels.

The templates are pasted into one atlas and indexed. A sample of the screenshot is looked up in it at one trial scale
after another. Descriptors forgive a few percent, and RANSAC on the matches then measures the rest.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from skimage.measure import ransac
from skimage.transform import SimilarityTransform

from locator.vision.arrays import Gray, Points, at_page_scale
from locator.vision.comparing import SAME_FONT, FilteredPatch
from locator.vision.descriptors import brief
from locator.vision.features import FeatureIndex
from locator.vision.indexed import LARGEST, SMALLEST
from locator.vision.patch import Patch, trim

USUAL = (0.5, 2 / 3, 0.75, 0.8, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0)  # zoom levels and screen densities
STEP = 1.08  # between trial scales
SNAP = 0.0015  # a measure this near to the guess or to a usual scale is that scale
BAND = 1000  # rows of the page in one sample
SAMPLES = 3
ASKED = 3000  # corners of a sample
CELL = 24  # pixels: at a slightly wrong scale, a template's matches agree only this roughly
CHECKED = 10  # templates that are checked at a trial scale
CONVINCING = 6  # witnesses; fewer may be stories that the page repeats in another size
ATLAS_WIDTH = 2048
GUTTER = 16


Patches = Sequence[Patch | None]


class _Measure(NamedTuple):
    scale: float
    witnesses: int = 0  # templates that are plainly seen at it
    hints: int = 0  # and those that are seen at all

    @property
    def support(self) -> tuple[int, int]:
        return self.witnesses, self.hints


def estimate_scale(image: Gray, guess: float, headlines: Patches, pictures: Callable[[], Patches]) -> float:
    """The image's pixels for each pixel of the templates; `guess` if none of them is seen at any scale.

    `pictures` is called only if the headlines do not bear out the guess.
    """

    def convinces(measure: _Measure) -> bool:
        # Chance seldom hits the guess, and still less a guess that is a usual scale.
        is_as_guessed = abs(measure.scale / guess - 1) <= SNAP
        needed = CONVINCING if not is_as_guessed else 1 if guess in USUAL else CONVINCING // 2
        return measure.witnesses >= min(needed, len(headlines))

    atlas, best = _Atlas(headlines), _Measure(guess)
    for sample in range(SAMPLES):
        best = max(best, atlas.measure(image, guess, sample), key=lambda each: each.support)
        if convinces(best):
            return _snapped(best.scale, guess)
    atlas = _Atlas([*headlines, *pictures()])
    steps = range(math.floor(math.log(SMALLEST / guess, STEP)), math.ceil(math.log(LARGEST / guess, STEP)) + 1)
    for sample in range(SAMPLES):
        for step in sorted(steps, key=abs):
            best = max(best, atlas.measure(image, guess * STEP**step, sample), key=lambda each: each.support)
            if convinces(best):
                break
        if best.witnesses >= 2:
            break
    return _snapped(best.scale, guess)


def _snapped(scale: float, guess: float) -> float:
    nearest = min((guess, *USUAL), key=lambda usual: abs(usual - scale))
    return nearest if abs(nearest / scale - 1) <= SNAP else scale


class _Atlas:
    def __init__(self, patches: Patches) -> None:
        trimmed = filter(None, map(trim, filter(None, patches)))
        self._patches = sorted(trimmed, key=lambda patch: -len(patch.pixels))
        padded = [np.pad(patch.pixels, GUTTER, "edge") for patch in self._patches]
        width = max([ATLAS_WIDTH, *(each.shape[1] for each in padded)])
        places, x, y, bottom = [], 0, 0, 1
        for each in padded:
            if x + each.shape[1] > width:
                x, y = 0, bottom
            places.append((x, y))
            x, bottom = x + each.shape[1], max(bottom, y + len(each))
        sheet = np.zeros((bottom, width), np.uint8)
        for each, (x, y) in zip(padded, places, strict=True):
            sheet[y : y + each.shape[0], x : x + each.shape[1]] = each
        self._places = np.array(places)
        self._index = FeatureIndex(sheet, brief(), asked=ASKED, neighbours=3)

    def measure(self, image: Gray, trial: float, sample: int) -> _Measure:
        """The scale at which templates are seen in this band of the image, if it is near `trial`."""
        rows = round(BAND * trial)
        top = sample * max(rows, len(image) // SAMPLES)
        if top >= len(image) or not self._patches:
            return _Measure(trial)
        rough = self._fit(image[top : top + rows], trial)
        if abs(rough.scale / trial - 1) <= SNAP:
            return rough
        return max(self._fit(image[top : top + rows], rough.scale), rough, key=lambda each: each.support)

    def _fit(self, band: Gray, trial: float) -> _Measure:
        page = at_page_scale(band, trial)
        fits = []
        for patch, ours, theirs in self._likeliest(page):
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # "no inliers" is an answer
                model, inliers = ransac(
                    (ours, theirs), SimilarityTransform, 2, 2.0, is_data_valid=_apart, max_trials=20, rng=0
                )
            if not model or abs(math.log(model.scale)) > math.log(STEP) or inliers.sum() < 8:
                continue
            x, y = theirs[inliers].mean(axis=0) / model.scale - ours[inliers].mean(axis=0)
            verdict = FilteredPatch(Patch(patch.pixels, 0, 0), trial).compare(at_page_scale(page, model.scale), x, y, 2)
            if verdict and verdict.score >= 0.7:
                precision = ours[inliers].var(axis=0).sum() * inliers.sum()  # the inverse of the fit's variance
                fits.append((trial * model.scale, precision, verdict.score >= SAME_FONT))
        if not fits:
            return _Measure(trial)
        scales, weights, _ = zip(*([fit for fit in fits if fit[2]] or fits), strict=True)
        median = float(np.quantile(scales, 0.5, weights=weights, method="inverted_cdf"))
        agreeing = [is_plain for scale, _, is_plain in fits if abs(scale / median - 1) < 0.01]
        return _Measure(median, sum(agreeing), len(agreeing))

    def _likeliest(self, page: Gray) -> Iterator[tuple[Patch, Points, Points]]:
        """The templates with most matches at about one shift, each with those matches: its points, and the page's."""
        theirs, ours = self._index.pairs(page)
        # The patches stand in reading order on shelves, so a point's owner is found by bisection.
        width = ours[:, 0].max(initial=0) + self._places[:, 0].max() + 1
        shelves = np.unique(self._places[:, 1])
        shelf = shelves[np.searchsorted(shelves, ours[:, 1], "right") - 1]
        owners = np.searchsorted(self._places @ (1, width), shelf * width + ours[:, 0], "right") - 1
        ours = ours - self._places[owners] - GUTTER
        shifts = theirs - ours
        cells, counts = np.unique(np.column_stack([owners, shifts // CELL]), axis=0, return_counts=True)
        best = cells[np.argsort(-counts)[: np.count_nonzero(counts >= 8)]]
        for index in np.sort(np.unique(best[:, 0], return_index=True)[1])[:CHECKED]:
            owner, centre = best[index, 0], (best[index, 1:] + 0.5) * CELL
            near = (owners == owner) & (np.abs(shifts - centre).max(axis=1) <= 1.5 * CELL)
            yield self._patches[owner], ours[near], theirs[near]


def _apart(ours: Points, theirs: Points) -> bool:
    return min(math.dist(*ours), math.dist(*theirs)) > 8
