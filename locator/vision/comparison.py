"""How well a template agrees with the page at one place.

Both are band-pass filtered first. That forgives compression, resampling, and a photograph behind the text, and leaves
the strokes of the letters, which is what tells one headline from another.
"""

import math
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from locator.model.geometry import Box
from locator.vision.arrays import Floats, Gray, shrunk
from locator.vision.patch import MARGIN, Patch, trim

BLUR = 0.8  # pixels: finer detail is noise
BLUR_GROWTH = 0.7  # a screenshot that was shrunk N times is blurred N to this power times as much
RESAMPLING_BLUR = 0.15  # the variance that shrinking and enlarging again adds, for each square pixel that is lost
INKED_WINDOW = 10  # a window is compared if its energy is this times `ink` squared of the fullest one's
MOST_SHRINK = 4  # of a picture
LETTER = (12, 12)  # the window in which a single wrong letter shows
NUDGES = (-0.7, 0.7)  # pixels: at another zoom, each letter is rounded to its own place in the line
PICTURE_SIDE = 64  # large pictures are shrunk towards this
SMALLEST_PICTURE, SMALLEST_HEADLINE = 20, 28  # pixels: less could be an icon, or any single letter
LEAST_FILLED = 0.02  # of a picture's slot; less is a spinner or a broken-image icon, which any page may show
STRAY_INK = 1.1  # a window counts this much of the energy that it should have; the rest is a neighbour's or a photo's
HOPELESS = 0.3  # under this score, the windows are not looked at
SAME_FONT = 0.9  # the score that a kindred typeface does not reach, even at the size that suits it best
RUN_ON = 0.08  # of the headline's own energy: more, after its end, is a further word
HEADLINE_INK, PICTURE_INK = 0.15, 0.04  # of the strongest detail: what is fainter is not compared
READABLE = 0.7  # the least score of a headline that is read; JPEG at half size stays above it
WORST_LETTER = 0.62  # what its worst window must reach on a perfect screenshot; a wrong letter does not
NOISE_ALLOWANCE = 2.5  # that bar sinks this much faster than the typical window's score does
WORST_LETTER_IN_NOISE = 0.33  # but no lower than this
SAME_PICTURE = 0.75  # the least typical score of a picture that is recognised


class Comparison(NamedTuple):
    """How a patch compares with the screenshot when its teaser's box is at `x, y`. Scores run from -1 to 1."""

    x: float
    y: float
    score: float  # over the whole patch
    typical: float  # the median over windows of a letter's size
    worst: float  # the least of them
    runs_on: bool = False  # there is ink where the headline should have ended

    @property
    def reads_the_same(self) -> bool:
        """For a headline: it agrees throughout, and no letter is worse than the noise explains."""
        bar = max(WORST_LETTER_IN_NOISE, WORST_LETTER - NOISE_ALLOWANCE * (1 - self.typical))
        return self.score >= READABLE and self.worst >= bar and not self.runs_on

    @property
    def looks_the_same(self) -> bool:
        """For a picture: most of it agrees. The rest may lie under a headline, a shade or a badge."""
        return self.typical >= SAME_PICTURE and self.score >= HOPELESS


class _Strokes(NamedTuple):
    """A patch's strong detail, which is all of it that is compared."""

    detail: Floats
    mask: Floats  # 1 on and beside that detail
    energy: float
    ink: int  # pixels


class FilteredPatch:
    """A trimmed patch, filtered at most once for many comparisons."""

    def __init__(self, patch: Patch, scale: float = 1.0, *, shrink: int = 1, faintest: float = HEADLINE_INK) -> None:
        """For a screenshot that had this `scale`. Both are compared `shrink` times smaller."""
        self.patch, self._shrink, self._faintest = patch, shrink, faintest
        # Both are blurred more where the screenshot has lost detail, and the patch by that loss as well.
        lost = max(1 / (scale * shrink), 1)
        self._blur = BLUR * lost**BLUR_GROWTH
        self._patch_blur = math.sqrt(self._blur**2 + RESAMPLING_BLUR * (lost**2 - 1))

    @property
    def ink(self) -> int:
        """How many of its pixels have strong detail."""
        return self._strokes.ink

    @cached_property
    def _strokes(self) -> _Strokes:
        patch = self.patch
        detail = _detail(_small(patch.pixels, self._shrink), self._patch_blur)
        if patch.hole:
            hole = patch.hole.moved(-patch.x, -patch.y).scaled(1 / self._shrink)
            left, top, right, bottom = hole.rounded().edges
            cv2.rectangle(detail, (int(left) - 2, int(top) - 2), (int(right) + 2, int(bottom) + 2), (0,), cv2.FILLED)
        strong = np.abs(detail) > self._faintest * np.abs(detail).max()
        mask = cv2.dilate(strong.view(np.uint8), np.ones((3, 3), np.uint8)).astype(np.float32)
        detail = detail * mask
        return _Strokes(detail, mask, float(np.vdot(detail, detail)) + 1, int(np.count_nonzero(strong)))

    @cached_property
    def _inked_windows(self) -> tuple[NDArray[np.bool_], Floats]:
        """Which windows have ink, and the energy of each of those."""
        energy = _in_windows(np.square(self._strokes.detail))
        inked = energy >= INKED_WINDOW * self._faintest**2 * energy.max()
        return inked, energy[inked]

    def compare(self, page: Gray, x: float, y: float, slack: int, *, score_only: bool = False) -> Comparison | None:
        """The best fit with the teaser's box within `slack` pixels of `x, y`. None if that is off the page.

        `score_only` skips the check of each letter, which takes most of the time.
        """
        if score_only and (copy := self._exact_copy(page, x, y)):
            return copy
        detail, mask, energy, _ = self._strokes
        height, width = detail.shape
        steps = slack // self._shrink + 1 if slack else 0
        reach = steps * self._shrink
        left, top = round(x + self.patch.x) - reach, round(y + self.patch.y) - reach
        size = width * self._shrink + 2 * reach, height * self._shrink + 2 * reach
        area = _crop(page, Box(left, top, *size), reach + MARGIN)
        if area is None:
            return None
        small, dx, dy = _small(area, self._shrink), 0.0, 0.0
        if slack:
            dx, dy = _summit(cv2.matchTemplate(_detail(small, self._blur), detail, cv2.TM_CCORR))
            small = _moved(small, dx, dy, width, height)  # cut before it is filtered, so that no neighbour bleeds in
        seen = _detail(small, self._blur)
        masked = seen * mask
        theirs = float(np.vdot(masked, masked)) + 1
        score = float(np.vdot(masked, detail)) / math.sqrt(energy * theirs)
        x, y = left + dx * self._shrink - self.patch.x, top + dy * self._shrink - self.patch.y
        if score_only or score < HOPELESS:
            return Comparison(x, y, score, score, score)
        views = [masked]
        if slack:
            views += (_moved(seen, nudge, 0, width, height) * mask for nudge in NUDGES)
        gain = theirs / energy
        local = np.sort(np.max([self._local_scores(view, gain) for view in views], axis=0))
        return Comparison(x, y, score, float(local[len(local) // 2]), float(local[0]), self._runs_on(page, x, y, gain))

    def _exact_copy(self, page: Gray, x: float, y: float) -> Comparison | None:
        """On the page's own screenshot most patches agree to the last pixel, and then nothing needs filtering."""
        left, top = round(x + self.patch.x), round(y + self.patch.y)
        height, width = self.patch.pixels.shape
        if min(left, top) < 0 or not np.array_equal(page[top : top + height, left : left + width], self.patch.pixels):
            return None
        return Comparison(left - self.patch.x, top - self.patch.y, 1.0, 1.0, 1.0)

    def _local_scores(self, seen: Floats, gain: float) -> Floats:
        """The correlation in each letter-sized window. `gain` is the page's energy over the patch's."""
        inked, energy = self._inked_windows
        both, theirs = (_in_windows(seen * other)[inked] for other in (self._strokes.detail, seen))
        theirs = np.clip(theirs, 0, STRAY_INK * gain * energy)
        return np.asarray(np.minimum(both / np.sqrt(energy * theirs + 0.05), 1), np.float32)

    def _runs_on(self, page: Gray, x: float, y: float, gain: float) -> bool:
        area = self.patch.clear and _crop(page, self.patch.clear.moved(x, y).rounded(), 0)
        if area is None:
            return False
        # Letters have edges both ways, unlike a rule, an underline or the side of a picture.
        detail = _detail(_small(area, 1), self._blur)
        detail = detail - detail.mean(axis=0) - detail.mean(axis=1, keepdims=True) + detail.mean()
        _, energy = self._inked_windows
        return bool(np.square(detail).mean() > RUN_ON * gain * np.median(energy))


def filtered_headline(patch: Patch | None, scale: float) -> FilteredPatch | None:
    """For a screenshot of this scale. None if there is too little to recognise."""
    trimmed = patch and trim(patch)
    return FilteredPatch(trimmed, scale) if trimmed and max(trimmed.pixels.shape) >= SMALLEST_HEADLINE else None


def filtered_picture(patch: Patch | None, scale: float) -> FilteredPatch | None:
    """For a screenshot of this scale. None if the picture is blank, or holds no more than an icon."""
    trimmed = patch and trim(patch)
    if not patch or not trimmed:
        return None
    side = min(trimmed.pixels.shape)
    if side < SMALLEST_PICTURE or trimmed.pixels.size < LEAST_FILLED * patch.pixels.size:
        return None
    return FilteredPatch(trimmed, scale, shrink=min(MOST_SHRINK, 1 + side // PICTURE_SIDE), faintest=PICTURE_INK)


def _in_windows(values: Floats) -> Floats:
    return np.asarray(cv2.blur(values, LETTER)[::2, ::2], np.float32)


def _summit(scores: MatLike) -> tuple[float, float]:
    """The highest point, to a fraction of a pixel."""

    def vertex(line: MatLike, at: int) -> float:
        if not 0 < at < len(line) - 1:
            return at
        before, here, after = line[at - 1 : at + 2].tolist()
        return float(at + (after - before) / (2 * (2 * here - before - after) or 1))

    x, y = cv2.minMaxLoc(scores)[3]
    return vertex(scores[y], x), vertex(scores[:, x], y)


def _small(image: Gray, shrink: int) -> Floats:
    return (shrunk(image, shrink, shrink) if shrink > 1 else image).astype(np.float32)


def _moved(image: Floats, left: float, top: float, width: int, height: int) -> Floats:
    """A part of `image` that may start between pixels."""
    centre = left + (width - 1) / 2, top + (height - 1) / 2
    return np.asarray(cv2.getRectSubPix(image, (width, height), centre), np.float32)


def _detail(pixels: Floats, blur: float) -> Floats:
    side = 2 * round(2.5 * blur) + 1
    return np.asarray(cv2.GaussianBlur(pixels, (side, side), blur) - cv2.blur(pixels, (side + 2, side + 2)), np.float32)


def _crop(page: Gray, box: Box, overhang: int) -> Gray | None:
    """The pixels of `box`, which may reach `overhang` pixels past the page's edge."""
    left, top, right, bottom = (int(edge) for edge in box.edges)
    past = [max(0, each) for each in (-top, bottom - page.shape[0], -left, right - page.shape[1])]
    pixels = page[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if max(past) > overhang or not pixels.size:
        return None
    return np.pad(pixels, (past[:2], past[2:]), "edge") if any(past) else pixels
