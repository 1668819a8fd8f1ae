"""Template matching by the normalised correlation coefficient, in two stages (Vanderbrug and Rosenfeld, 1977).

1. A few windows of the template are correlated with the page. Each is centred on a *spot*: a pixel that stands out
   more than all those round it. Such a window can fit only where the page has a spot too. So the page's windows are
   cut once for all templates, and this stage is one matrix product.
2. The whole template is correlated with the page wherever one of its windows fitted well.

A headline of a word or two fills no window. If the two stages miss it, it is correlated with the page at every place.

All this works on halved images, and the sizes here are in their pixels. `comparison` then looks at full size.
"""

import math

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from locator.vision.arrays import Floats, Gray, Points
from locator.vision.keypoints import spread
from locator.vision.votes import Position, distinct_places

Size = tuple[int, int]  # width, height

SHRINK = 2
OVERHANG = 4  # a template's blank margin may reach so far past the page's edge
BLUR = 0.8
SLOW_CHANGES = (15, 1)  # the mean over this area is taken away, since all lines of text are alike in it
SHORT_SLOW_CHANGES = (5, 1)  # for a short headline, whose neighbours would otherwise reach into it
SPARSE, DENSE = (13, 7), (5, 3)  # areas in which a spot stands out most; a template's spots are always dense
FAINT = 1.0  # gray levels: a spot stands out by more
WINDOW = (63, 7)  # about three words of one line
STEP = 2  # between the pixels that are read: the images are blurred, so those between add little
WINDOWS = 12  # of one template
FITS = 20  # of each window go on to the second stage
SAMPLES = 1000  # about so many pixels of a large template are read in the second stage
QUIET = 1.0  # added to every norm, so that a flat window correlates 0 and not 0/0
LEAST = 0.2  # the coefficient of a picture that is half covered; less is chance
RIVAL_GAP = 0.3  # a coefficient this far under the best is not worth a look
MOST_PLACES = 12  # each costs a comparison


class CorrelationIndex:
    """The halved page, ready to be correlated with many templates."""

    slack = 3

    def __init__(self, page: Gray, spot_area: Size) -> None:
        """`SPARSE` spots are quicker to search, but a template that is narrower than a window needs `DENSE` ones."""
        self._narrowest = WINDOW[0] if spot_area == SPARSE else 0
        self._page = np.pad(_prepared(page), OVERHANG)
        self._spots = _spots(self._page, spot_area)
        self._windows = _windows(self._page, self._spots)

    def propose(self, template: Gray) -> list[Position]:
        """The places at which the template's correlation with the page is highest, the best first."""
        small = _prepared(template)
        last_y, last_x = np.subtract(self._page.shape, small.shape)
        if min(last_x, last_y) < 0 or small.shape[1] < self._narrowest:
            return []
        places = self._where_windows_fit(small).clip(0, (last_x, last_y))
        best = _best(coefficients(self._page, small, places), len(places))
        return distinct_places((places[best] - OVERHANG) * SHRINK, self.slack, MOST_PLACES)

    def _where_windows_fit(self, small: Floats) -> Points:
        """The places of the template that lay one of its windows on a like window of the page."""
        spots = _telling_spots(small)
        scores = _windows(small, spots) @ self._windows.T
        places = [self._spots[_best(row, FITS)] - spot for spot, row in zip(spots, scores, strict=True)]
        return np.concatenate(places) if places else spots


class FullScan:
    """Plain template matching, only for the few templates that are narrower than a window: it is slow."""

    slack = 2

    def __init__(self, page: Gray) -> None:
        self._page = _prepared(page, SHORT_SLOW_CHANGES)

    def propose(self, template: Gray) -> list[Position]:
        """The highest peaks of the template's correlation with the page."""
        small = _prepared(template, SHORT_SLOW_CHANGES)
        if small.shape[1] >= WINDOW[0] or np.greater(small.shape, self._page.shape).any():
            return []
        scores = np.asarray(cv2.matchTemplate(self._page, small, cv2.TM_CCOEFF_NORMED), np.float32)
        rows, columns = np.unravel_index(_best(scores.ravel(), FITS * MOST_PLACES), scores.shape)
        return distinct_places(np.column_stack([columns, rows]).astype(np.int32) * SHRINK, self.slack, MOST_PLACES)


def coefficients(page: Floats, template: Floats, places: Points) -> Floats:
    """The correlation coefficient of `template` with `page`, when its top left corner is at each of `places`."""
    step = max(STEP, round(math.sqrt(template.size / SAMPLES)))
    theirs = sliding_window_view(page, template.shape)[places[:, 1], places[:, 0], ::step, ::step]
    return np.asarray(_normalised(theirs) @ _normalised(template[None, ::step, ::step])[0], np.float32)


def _best(scores: Floats, count: int) -> NDArray[np.intp]:
    """The indexes of at most `count` scores that are worth a look, the highest first."""
    good = np.flatnonzero(scores >= max(LEAST, scores.max(initial=0) - RIVAL_GAP))
    return good[np.argsort(-scores[good])[:count]]


def _prepared(image: Gray, slow_changes: Size = SLOW_CHANGES) -> Floats:
    """Halved and blurred, and without its slow changes along a row."""
    small = np.asarray(cv2.GaussianBlur(cv2.pyrDown(image).astype(np.float32), (3, 3), BLUR), np.float32)
    small -= cv2.blur(small, slow_changes, borderType=cv2.BORDER_REPLICATE)
    return small


def _spots(small: Floats, area: Size) -> Points:
    """The pixels that stand out more than all others in the `area` round them, in raster order."""
    strength = np.abs(small)
    strongest = cv2.dilate(strength, cv2.getStructuringElement(cv2.MORPH_RECT, area))
    is_spot = (strength == strongest) & (strength > FAINT)
    is_spot[1:] &= strength[1:] != strength[:-1]  # an upright edge is equally strong all the way down
    return np.argwhere(is_spot)[:, ::-1].astype(np.int32)


def _telling_spots(template: Floats) -> Points:
    """Some strong spots from all over a template. Those whose window lies wholly inside it are preferred."""
    spots = _spots(template, DENSE)
    reach = np.array(WINDOW) // 2
    inner = spots[((spots >= reach) & (spots + reach < template.shape[::-1])).all(axis=1)]
    if len(inner) >= WINDOWS // 2:
        spots = inner
    strongest = np.argsort(-np.abs(template[spots[:, 1], spots[:, 0]]))[: 2 * WINDOWS]
    return spread(spots[np.sort(strongest)], WINDOWS)


def _windows(small: Floats, spots: Points) -> Floats:
    """The window round each spot, as one normalised row."""
    width, height = WINDOW
    padded = np.pad(small, ((height // 2,), (width // 2,)))
    return _normalised(sliding_window_view(padded, (height, width))[spots[:, 1], spots[:, 0], ::STEP, ::STEP])


def _normalised(windows: Floats) -> Floats:
    """Each window as a row with mean 0 and norm 1. The product of two such rows is their correlation coefficient."""
    count, height, width = windows.shape
    rows = windows.reshape(count, height * width)
    rows = rows - rows.mean(axis=1, keepdims=True)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + QUIET
    return np.asarray(rows, np.float32)
