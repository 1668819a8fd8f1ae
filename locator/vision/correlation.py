"""Template matching by the normalised correlation coefficient (Lewis, "Fast normalized cross-correlation", 1995).

This is the coarse step, on shrunken images; `comparing` takes the fine one at the best peaks. The page is cut into
strips. Each strip's Fourier transform and running sums are computed once, so a search costs one inverse transform
a strip.
"""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np

from locator.vision.arrays import Floats, Gray
from locator.vision.voting import Position

STRIP = 256  # rows of the shrunken page
TALLEST = 32  # rows of a shrunken template that are searched for; strips overlap by as many
QUIET = 1.0  # variance added to every window, so that a flat one correlates 0 and not 0/0
LEAST = 0.35  # the coefficient under which a peak is chance
RIVAL_GAP = 0.25  # a peak this far under the best is not worth a look
MOST_PEAKS = 12  # each costs a comparison


class _Strip(NamedTuple):
    top: int
    spectrum: Floats
    sums: Floats  # of the pixels above and to the left of each place
    square_sums: Floats

    def correlate(self, template_spectrum: Floats, width: int, height: int) -> Floats:
        """The coefficient for each place of a template of this size, whose mean is 0 and whose norm is 1."""
        rows, area = min(len(self.sums) - height, STRIP - TALLEST), width * height
        sums = _in_windows(self.sums[: rows + height], width, height)
        square_sums = _in_windows(self.square_sums[: rows + height], width, height)
        variations = cv2.addWeighted(square_sums, 1, sums * sums, -1 / area, QUIET * area)
        norms = np.sqrt(np.maximum(variations, QUIET * area))  # rounding may leave less
        product = cv2.mulSpectrums(self.spectrum, template_spectrum, 0, conjB=True)
        covariances = cv2.idft(product, product, cv2.DFT_REAL_OUTPUT, rows)[:rows, : sums.shape[1]]
        return np.asarray(covariances / norms, np.float32)


class CorrelationIndex:
    """The shrunken page, ready to be correlated with many templates."""

    def __init__(self, page: Gray, shrink: int) -> None:
        """The page and every template are made `shrink` times smaller, which is a power of two."""
        self.slack = self._shrink = shrink
        small = self._shrunk(page)
        self._width = cv2.getOptimalDFTSize(small.shape[1])
        self._strips = [self._strip(top, small[top : top + STRIP]) for top in range(0, len(small), STRIP - TALLEST)]

    def propose(self, template: Gray) -> list[Position]:
        """The highest peaks of the correlation. Of a tall template, only the rows with most detail are used."""
        small = self._shrunk(template)
        energy = np.cumsum(np.square(small).sum(axis=1))
        skipped = int(np.argmax(energy[TALLEST:] - energy[:-TALLEST])) if len(small) > TALLEST else 0
        promising: list[tuple[float, int, Floats]] = []
        floor = LEAST
        for top, scores in self._correlations(small[skipped : skipped + TALLEST]):
            best = float(scores.max())
            floor = max(floor, best - RIVAL_GAP)
            promising = [strip for strip in (*promising, (best, top, scores)) if strip[0] >= floor]
        peaks = [(score, x, top + y) for _, top, scores in promising for score, x, y in _peaks(scores, floor)]
        return [
            (x * self._shrink, (y - skipped) * self._shrink) for _, x, y in sorted(peaks, reverse=True)[:MOST_PEAKS]
        ]

    def _correlations(self, small: Floats) -> Iterator[tuple[int, Floats]]:
        """Each strip's first row, and the coefficient for each position of `small` in it."""
        height, width = small.shape
        centred = small - small.mean()
        norm = float(np.linalg.norm(centred))
        if not norm or width >= self._strips[0].sums.shape[1]:
            return
        spectrum = self._spectrum(centred / (norm * STRIP * self._width))  # the inverse transform is unscaled
        strips = [strip for strip in self._strips if len(strip.sums) > height]
        with ThreadPoolExecutor(cv2.getNumThreads()) as cores:
            yield from cores.map(lambda strip: (strip.top, strip.correlate(spectrum, width, height)), strips)

    def _shrunk(self, image: Gray) -> Floats:
        """Without its slow changes along a row, in which all lines of text look alike."""
        for _ in range(self._shrink.bit_length() - 1):
            image = np.asarray(cv2.pyrDown(image), np.uint8)
        small = image.astype(np.float32)
        return np.asarray(small - cv2.blur(small, (7, 1)), np.float32)

    def _strip(self, top: int, small: Floats) -> _Strip:
        sums, square_sums = cv2.integral2(small, sdepth=cv2.CV_64F, sqdepth=cv2.CV_64F)
        return _Strip(top, self._spectrum(small), sums.astype(np.float32), square_sums.astype(np.float32))

    def _spectrum(self, small: Floats) -> Floats:
        padded = np.pad(small, ((0, STRIP - small.shape[0]), (0, self._width - small.shape[1])))
        return np.asarray(cv2.dft(padded), np.float32)


def _in_windows(running_sums: Floats, width: int, height: int) -> Floats:
    """The sum in a window of this size, for each place of its top left corner."""
    columns = running_sums[height:] - running_sums[:-height]
    return columns[:, width:] - columns[:, :-width]


def _peaks(scores: Floats, floor: float) -> list[tuple[float, int, int]]:
    """The score, x and y of the highest places that reach `floor` and have no higher neighbour."""
    rows, columns = np.nonzero((scores >= floor) & (scores == cv2.dilate(scores, np.ones((3, 3), np.uint8))))
    highest = np.argsort(-scores[rows, columns])[:MOST_PEAKS]
    return [(float(scores[y, x]), x, y) for x, y in zip(columns[highest].tolist(), rows[highest].tolist(), strict=True)]
