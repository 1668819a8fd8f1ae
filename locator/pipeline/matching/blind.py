"""Blind matching, which the named methods use, and any search of someone else's screenshot.

Nothing is known of where a teaser stands. Each claims the places that look like it, and rival claims are settled.
"""

from collections.abc import Sequence

from locator.model.image import Image
from locator.model.teaser import Teaser
from locator.pipeline.matching.matcher import Matcher
from locator.rendering import Sheet
from locator.vision.arrays import gray
from locator.vision.claims import choose, claims, in_doubt
from locator.vision.indexed import IndexedScreenshot, first_guess
from locator.vision.scale import estimate_scale

AUTO_INDEX = "brief"  # the quickest of the indexes that forgive compression and resizing


class BlindMatcher(Matcher):
    """For a screenshot whose scale is known."""

    def __init__(self, screenshot: Image, sheet: Sheet, method: str, scale: float = 1.0) -> None:
        """`screenshot` has `scale` pixels for each CSS pixel."""
        image = gray(screenshot)
        self._index = AUTO_INDEX if method == "auto" else method
        super().__init__(image, IndexedScreenshot(image, self._index, scale), sheet, method)

    def _look_for(self, teasers: Sequence[Teaser]) -> None:
        screenshot, evidence = self._screenshot, self._evidence
        self._add_headlines(teasers)
        for teaser in teasers:
            evidence[teaser].look_for_headline(screenshot)
        doubted = in_doubt(evidence.values(), screenshot)
        doubtful = [teaser for teaser, each in evidence.items() if each in doubted and not each.picture]
        self._add_pictures(doubtful)
        for teaser in doubtful:
            evidence[teaser].look_for_picture(screenshot)
        chosen = choose(claims(evidence.values(), screenshot))
        self._found = {teaser: (won.box, won.score) for teaser, each in evidence.items() if (won := chosen.get(each))}


class ForeignMatcher(BlindMatcher):
    """For someone else's screenshot. Its scale is a guess until the first teasers are looked for."""

    def __init__(self, screenshot: Image, sheet: Sheet, method: str, page_width: int) -> None:
        super().__init__(screenshot, sheet, method, first_guess(screenshot.shape[1], page_width))

    def _look_for(self, teasers: Sequence[Teaser]) -> None:
        if not self._evidence:
            self._measure_scale(teasers)
        super()._look_for(teasers)

    def _measure_scale(self, teasers: Sequence[Teaser]) -> None:
        sheet = self._sheet
        scale = estimate_scale(self._image, self.scale, sheet.headlines(teasers), lambda: sheet.pictures(teasers))
        if scale != self.scale:
            self._screenshot = IndexedScreenshot(self._image, self._index, scale)
