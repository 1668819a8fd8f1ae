"""Template matching by the normalised correlation coefficient (Lewis, "Fast normalized cross-correlation", 1995).

This is the coarse step, on shrunken images; `comparing` takes the fine one at the best peaks. The page is cut into
strips and Fourier-transformed once, so a search costs one inverse transform a strip.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np
from skimage.feature import peak_local_max

from locator.vision.arrays import Floats, Gray
from locator.vision.voting import Position

STRIP = 256  # rows of the shrunken page
TALLEST = 32  # rows of a shrunken template that are searched for; strips overlap by as many
QUIET = 1.0  # variance added to every window, so that a flat one correlates 0 and not 0/0
LEAST = 0.35
RIVAL_GAP = 0.25  # a peak this far under the best is not worth a look
MOST_PEAKS = 12


class CorrelationIndex:
    def __init__(self, page: Gray, shrink: int) -> None:
        self.slack = self._shrink = shrink
        small = self._shrunk(page)
        self._width = cv2.getOptimalDFTSize(small.shape[1])
        self._strips = [small[top : top + STRIP] for top in range(0, len(small), STRIP - TALLEST)]
        self._spectra = [self._spectrum(strip) for strip in self._strips]

    def propose(self, template: Gray) -> list[Position]:
        small = self._shrunk(template)
        energy = np.cumsum(np.square(small).sum(axis=1))
        skipped = int(np.argmax(energy[TALLEST:] - energy[:-TALLEST])) if len(small) > TALLEST else 0
        peaks: list[tuple[float, int, int]] = []
        floor = LEAST
        for top, scores in self._correlations(small[skipped : skipped + TALLEST]):
            best = float(scores.max())
            if best > floor:
                floor = max(floor, best - RIVAL_GAP)
                peaks += [(float(scores[y, x]), x, top + y - skipped) for x, y in _peaks(scores, floor)]
        peaks = sorted(peaks, reverse=True)[:MOST_PEAKS]
        return [(x * self._shrink, y * self._shrink) for score, x, y in peaks if score >= floor]

    def _correlations(self, small: Floats) -> Iterator[tuple[int, Floats]]:
        """Each strip's first row, and the coefficient for each position of `small` in it."""
        height, width = small.shape
        centred = small - small.mean()
        spread = float(np.linalg.norm(centred)) * small.size**0.5
        if not spread or width > self._strips[0].shape[1]:
            return
        spectrum = self._spectrum(centred / spread)
        for index, (strip, strip_spectrum) in enumerate(zip(self._strips, self._spectra, strict=True)):
            rows, columns = min(len(strip) - height + 1, STRIP - TALLEST), strip.shape[1] - width + 1
            if rows > 0:
                product = cv2.mulSpectrums(strip_spectrum, spectrum, 0, conjB=True)
                covariance = cv2.idft(product, flags=cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE)[:rows, :columns]
                mean = cv2.boxFilter(strip, -1, (width, height), anchor=(0, 0))
                variance = cv2.sqrBoxFilter(strip, cv2.CV_32F, (width, height), anchor=(0, 0)) - mean * mean
                scores = covariance / np.sqrt(variance[:rows, :columns] + QUIET)
                yield index * (STRIP - TALLEST), np.asarray(scores, np.float32)

    def _shrunk(self, image: Gray) -> Floats:
        """Without its slow changes along a row, in which all lines of text look alike."""
        for _ in range(self._shrink.bit_length() - 1):
            image = np.asarray(cv2.pyrDown(image), np.uint8)
        small = image.astype(np.float32)
        return np.asarray(small - cv2.blur(small, (7, 1)), np.float32)

    def _spectrum(self, small: Floats) -> Floats:
        padded = np.pad(small, ((0, STRIP - small.shape[0]), (0, self._width - small.shape[1])))
        return np.asarray(cv2.dft(padded), np.float32)


def _peaks(scores: Floats, floor: float) -> list[Position]:
    left, top, width, height = cv2.boundingRect((scores >= floor).view(np.uint8))
    part = scores[top : top + height, left : left + width]
    found = peak_local_max(np.pad(part, 1), threshold_abs=floor, num_peaks=MOST_PEAKS) - 1
    return [(left + x, top + y) for y, x in found.tolist()]
