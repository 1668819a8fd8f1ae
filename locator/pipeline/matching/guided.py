"""Guided matching, which `auto` uses on its own capture.

The pixels propose places. Of those, the one that carries the teaser's link is taken, if the pixels there agree.
"""

from collections.abc import Sequence

from locator.model.image import Image
from locator.model.teaser import Teaser
from locator.pipeline.matching.matcher import Matcher
from locator.rendering import Sheet
from locator.vision.arrays import gray
from locator.vision.comparison import FilteredPatch
from locator.vision.indexed import IndexedScreenshot

SAME_PLACE = 4  # pixels between a proposal and the browser's box
NEARLY_SAME_PLACE = 0.5  # IoU: a page may shift a little between its survey and its screenshot
SEEN, PLAINLY_SEEN = 0.5, 0.9  # the scores that confirm each of the two
FEW_LEFT = 0.01  # of the teasers; the slower index is not worth building for so few
EXACT, TOLERANT = 0, 1  # the levels of the two indexes


class GuidedMatcher(Matcher):
    """For the capture's own screenshot, on which template and page agree to the pixel."""

    def __init__(self, screenshot: Image, sheet: Sheet) -> None:
        image = gray(screenshot)
        super().__init__(image, IndexedScreenshot(image, "keys"), sheet, "auto")

    def _look_for(self, teasers: Sequence[Teaser]) -> None:
        evidence = self._evidence
        self._add_headlines(teasers)
        left = [teaser for teaser in teasers if not self._confirm(teaser, evidence[teaser].headline, EXACT)]
        self._add_pictures(left)
        left = [teaser for teaser in left if not self._confirm(teaser, evidence[teaser].picture, EXACT)]
        left = [teaser for teaser in left if evidence[teaser].headline or evidence[teaser].picture]
        if len(left) > FEW_LEFT * len(evidence):
            for teaser in left:
                if not self._confirm(teaser, evidence[teaser].headline, TOLERANT):
                    self._confirm(teaser, evidence[teaser].picture, TOLERANT)

    def _confirm(self, teaser: Teaser, wanted: FilteredPatch | None, level: int) -> bool:
        """Whether the index at `level` finds the teaser's headline or picture where its link is."""
        if not wanted:
            return False
        box = teaser.box
        for x, y in self._screenshot.proposals(wanted, level):
            if max(abs(x - box.x), abs(y - box.y)) <= SAME_PLACE:
                needed = SEEN
            elif box.iou(box._replace(x=x, y=y)) >= NEARLY_SAME_PLACE:
                needed = PLAINLY_SEEN
            else:
                continue
            seen = self._screenshot.compare(wanted, x, y, level, score_only=True)
            if seen and seen.score >= needed:
                self._found[teaser] = self._evidence[teaser].box_at(seen), seen.score
                return True
        return False
