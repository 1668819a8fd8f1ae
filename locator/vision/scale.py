"""The scale of someone else's screenshot, from its pixels.

The templates are pasted into one atlas and indexed. A band of the screenshot is looked up in it at one trial scale
after another. Descriptors forgive a few percent, and RANSAC on the pairs of points then measures the rest.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.vision.arrays import Gray, Points, at_page_scale, shrunk
from locator.vision.comparison import READABLE, SAME_FONT, FilteredPatch
from locator.vision.descriptors import brief
from locator.vision.features import FeatureIndex
from locator.vision.indexed import LARGEST, SMALLEST
from locator.vision.patch import Patch, trim

Patches = Sequence[Patch | None]

ATLAS_WIDTH = 2048  # pixels, unless a template is wider
GUTTER = 16  # pixels round each template, so that no descriptor reaches into the next
NEIGHBOURS = 3  # of the atlas's corners, for each corner of the screenshot
CHECKS = 9  # leaves of the tree that are searched for them: few, since there are thousands of corners to spare
CELL = 24  # pixels: at a slightly wrong scale, a template's pairs agree on a shift only this roughly
LEAST_PAIRS = 8  # in one cell; chance brings fewer together
MOST_TEMPLATES = 10  # that are worth checking for one band

USUAL = (0.5, 2 / 3, 0.75, 0.8, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0)  # zoom levels and screen densities
STEP = 1.08  # between trial scales; descriptors forgive half of it
SNAP = 0.0015  # a measure this near to the guess or to a usual scale is that scale
AGREEING = 0.01  # two templates that measure scales this near to each other agree
BAND = 1000  # rows of the page in one band
BANDS = 3  # the top of a screenshot may be all advert
GLANCE, CLOSE_LOOK = 1500, 3000  # corners of a band that are looked up: to try a scale, and to measure it
CONVINCING = 6  # witnesses; fewer may be stories that the page repeats in another size
CONVINCING_AT_GUESS = 3
ENOUGH = 2  # witnesses after a whole band has been tried at every scale
FIT_PIXELS = 2  # how far a pair of points may lie from a fitted scale and shift
LEAST_INLIERS = 8  # pairs; fewer fit by chance
FIT_TRIALS = 50


class Atlas:
    """Here the roles are swapped: the templates are indexed, and the screenshot is looked up."""

    def __init__(self, patches: Patches) -> None:
        """The patches are laid in rows, the tallest first."""
        trimmed = filter(None, map(trim, filter(None, patches)))
        self._patches = sorted(trimmed, key=lambda patch: -len(patch.pixels))
        padded = [np.pad(patch.pixels, GUTTER, "edge") for patch in self._patches]
        self._width = max([ATLAS_WIDTH, *(each.shape[1] for each in padded)])
        places = []
        x, y, bottom = 0, 0, 1
        for each in padded:
            if x + each.shape[1] > self._width:
                x, y = 0, bottom
            places.append((x, y))
            x, bottom = x + each.shape[1], max(bottom, y + len(each))
        image = np.zeros((bottom, self._width), np.uint8)
        for each, (x, y) in zip(padded, places, strict=True):
            image[y : y + each.shape[0], x : x + each.shape[1]] = each
        self._places = np.array(places)
        self._index = FeatureIndex(image, brief(), NEIGHBOURS, CHECKS)

    def likeliest(self, page: Gray, corners: int) -> Iterator[tuple[Patch, Points, Points]]:
        """The templates with most pairs at about one shift, each with those pairs: its points, and the page's.

        So many of the page's `corners` are looked up.
        """
        theirs, in_atlas = self._index.pairs_of(page, corners)
        if not len(theirs):
            return
        owners = self._owners(in_atlas)
        ours = in_atlas - self._places[owners] - GUTTER
        shifts = theirs - ours
        fullest = _commonest(np.column_stack([owners, shifts // CELL]))
        one_for_each_owner = np.sort(np.unique(fullest[:, 0], return_index=True)[1])
        for owner, *cell in fullest[one_for_each_owner[:MOST_TEMPLATES]]:
            centre = (np.array(cell) + 0.5) * CELL
            near = (owners == owner) & (np.abs(shifts - centre).max(axis=1) <= 1.5 * CELL)
            yield self._patches[owner], ours[near], theirs[near]

    def _owners(self, points: Points) -> Points:
        """The patch that each point lies in. They stand in reading order, so bisection finds it."""
        row_tops = np.unique(self._places[:, 1])
        tops = row_tops[np.searchsorted(row_tops, points[:, 1], "right") - 1]
        after = np.searchsorted(self._places @ (1, self._width), tops * self._width + points[:, 0], "right")
        return np.asarray(after - 1, np.int32)


def _commonest(rows: Points) -> Points:
    """The rows that occur `LEAST_PAIRS` times or more, the commonest first. Packed into numbers, they sort quickly."""
    packed = np.ravel_multi_index(tuple((rows - rows.min(axis=0)).T), np.ptp(rows, axis=0) + 1)
    _, firsts, counts = np.unique(packed, return_index=True, return_counts=True)
    return rows[firsts[np.argsort(-counts)[: np.count_nonzero(counts >= LEAST_PAIRS)]]]


class _Measure(NamedTuple):
    scale: float
    witnesses: int = 0  # templates that are plainly seen at it
    hints: int = 0  # and those that are seen at all


class _Fit(NamedTuple):
    """The scale that one template gives."""

    scale: float
    precision: float  # the inverse of its variance
    is_plain: bool


def estimate_scale(image: Gray, guess: float, headlines: Patches, pictures: Callable[[], Patches]) -> float:
    """The image's pixels for each pixel of the templates; `guess` if none of them is seen at any scale.

    `pictures` is called only if the headlines do not bear out the guess.
    """

    def convinces(measure: _Measure) -> bool:
        return measure.witnesses >= min(_witnesses_needed(measure.scale, guess), len(headlines))

    atlas, best = Atlas(headlines), _Measure(guess)
    for band in range(BANDS):
        best = _best([best, _measure(atlas, _band(image, band, guess), guess, CLOSE_LOOK)])
        if convinces(best):
            return _snapped(best.scale, guess)
    atlas = Atlas([*headlines, *pictures()])
    for band in range(BANDS):
        with closing(_at_every_scale(atlas, image, band, guess)) as measures:
            for measure in measures:
                best = _best([best, measure])
                if convinces(best):
                    break
        if best.witnesses >= ENOUGH:
            break
    return _snapped(best.scale, guess)


def _at_every_scale(atlas: Atlas, image: Gray, band: int, guess: float) -> Generator[_Measure]:
    """What a glance at one band gives at each trial scale. All cores work ahead until this is closed."""

    def glance(trial: float) -> _Measure:
        return _measure(atlas, _band(image, band, trial), trial, GLANCE)

    with ThreadPoolExecutor(cv2.getNumThreads()) as cores:
        yield from cores.map(glance, _trial_scales(guess))


def _witnesses_needed(scale: float, guess: float) -> int:
    """Fewer are needed to confirm the guess than to refute it, and one if the guess is a usual scale too."""
    if abs(scale / guess - 1) > SNAP:
        return CONVINCING
    return 1 if guess in USUAL else CONVINCING_AT_GUESS


def _trial_scales(guess: float) -> list[float]:
    """From the smallest to the largest scale, those nearest to the guess first."""
    steps = range(math.floor(math.log(SMALLEST / guess, STEP)), math.ceil(math.log(LARGEST / guess, STEP)) + 1)
    return [guess * STEP**step for step in sorted(steps, key=abs)]


def _snapped(scale: float, guess: float) -> float:
    nearest = min((guess, *USUAL), key=lambda usual: abs(usual - scale))
    return nearest if abs(nearest / scale - 1) <= SNAP else scale


def _best(measures: Iterable[_Measure]) -> _Measure:
    return max(measures, key=lambda measure: (measure.witnesses, measure.hints))


def _band(image: Gray, number: int, scale: float) -> Gray:
    """The bands start at equal distances down the image, and do not overlap."""
    rows = round(BAND * scale)
    return image[number * max(rows, len(image) // BANDS) :][:rows]


def _measure(atlas: Atlas, band: Gray, trial: float, corners: int) -> _Measure:
    """The scale at which templates are seen in the band, if it is near `trial`."""
    rough = _agreed(list(_fits(atlas, band, trial, corners)), trial)
    is_exact = corners == CLOSE_LOOK and abs(rough.scale / trial - 1) <= SNAP
    if is_exact or not rough.hints:
        return rough
    return _best([_agreed(list(_fits(atlas, band, rough.scale, CLOSE_LOOK)), rough.scale), rough])


def _agreed(fits: list[_Fit], trial: float) -> _Measure:
    """The median scale, of the templates that are plainly seen if there are any."""
    if not fits:
        return _Measure(trial)
    surest = [fit for fit in fits if fit.is_plain] or fits
    scales, precisions = [fit.scale for fit in surest], [fit.precision for fit in surest]
    median = float(np.quantile(scales, 0.5, weights=precisions, method="inverted_cdf"))
    agreeing = [fit for fit in fits if abs(fit.scale / median - 1) < AGREEING]
    return _Measure(median, sum(fit.is_plain for fit in agreeing), len(agreeing))


def _fits(atlas: Atlas, band: Gray, trial: float, corners: int) -> Iterator[_Fit]:
    if not band.size:
        return
    page = _roughly_at_page_scale(band, trial) if corners == GLANCE else at_page_scale(band, trial)
    for patch, ours, theirs in atlas.likeliest(page, corners):
        scale, inliers = _fitted_scale(ours, theirs)
        if inliers.sum() < LEAST_INLIERS or not 1 / STEP <= scale <= STEP:
            continue
        x, y = theirs[inliers].mean(axis=0) / scale - ours[inliers].mean(axis=0)
        wanted = FilteredPatch(Patch(patch.pixels, 0, 0), trial)
        seen = wanted.compare(at_page_scale(page, scale), x, y, FIT_PIXELS, score_only=True)
        if seen and seen.score >= READABLE:
            yield _Fit(trial * scale, ours[inliers].var(axis=0).sum() * inliers.sum(), seen.score >= SAME_FONT)


def _roughly_at_page_scale(band: Gray, scale: float) -> Gray:
    """Several times as quick as `at_page_scale`, and good enough for a glance."""
    if scale >= 2:
        band, scale = shrunk(band, 2, 2), scale / 2
    if min(band.shape) < scale:
        return band[:1, :1]
    return np.asarray(cv2.resize(band, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_LINEAR), np.uint8)


def _fitted_scale(ours: Points, theirs: Points) -> tuple[float, NDArray[np.bool_]]:
    """The scale that takes most of our points to theirs, and for each pair whether it agrees."""
    matrix, inliers = cv2.estimateAffinePartial2D(
        ours.astype(np.float32), theirs.astype(np.float32), ransacReprojThreshold=FIT_PIXELS, maxIters=FIT_TRIALS
    )
    if matrix is None:
        return 1, np.zeros(len(ours), bool)
    return math.hypot(*matrix[:, 0]), np.asarray(inliers, bool).ravel()
