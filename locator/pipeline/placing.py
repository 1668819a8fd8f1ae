"""Where each teaser stands on a screenshot: the cascade that joins teasers, their templates and the search.

Headlines go first, since they are cheap to render. A picture is rendered only where its headline leaves doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.model.geometry import Box
from locator.pipeline.placements import Match
from locator.urls import article_key
from locator.vision.choosing import choose
from locator.vision.drawing import draw_matches
from locator.vision.evidence import Evidence, claims, in_doubt
from locator.vision.scene import Scene, first_guess
from locator.vision.verify import Agreement, Pattern, headline_pattern, picture_pattern

if TYPE_CHECKING:
    from locator.model.teaser import Teaser
    from locator.rewrite import Sheet

SAME_PLACE = 4  # pixels
NEARLY_SAME_PLACE = 0.5  # IoU: a page may shift a little between its survey and its screenshot
SEEN, PLAINLY_SEEN = 0.5, 0.9  # the correlations that confirm each of the two
UNPLACED_SHARE = 0.01  # of the teasers; with more left over, `auto` builds its slower finder too


class Searcher:
    """One screenshot, prepared once. `own` says that it is the capture which the teasers come from."""

    def __init__(self, image: NDArray[np.uint8], method: str, sheet: Sheet, *, own: bool, page_width: float) -> None:
        self._image = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
        self._method, self._sheet = method, sheet
        self._may_ask_page = own and method == "auto"
        self._finders = "keys" if self._may_ask_page else "brief" if method == "auto" else method
        self._scale_is_known = own
        if not own:
            import_module("locator.vision.scale")  # scikit-image is slow to import: do it while templates are drawn
        self._scene = Scene(self._image, self._finders, 1.0 if own else first_guess(image.shape[1], page_width))
        self._evidence: dict[Teaser, Evidence] = {}
        self._placed: dict[Teaser, tuple[Box, float]] = {}

    @property
    def scale(self) -> float:
        """The image's pixels for each CSS pixel: a guess until `place` has measured it."""
        return self._scene.scale

    def match(self, teasers: Sequence[Teaser]) -> dict[Teaser, Match]:
        """The teasers for which the pixels give a sure place. Teasers of earlier calls still compete."""
        sheet = self._sheet
        if new := [teaser for teaser in dict.fromkeys(teasers) if teaser not in self._evidence]:
            if not self._scale_is_known:
                self._measure_scale(new, sheet)
            for teaser, patch in zip(new, sheet.headlines(new), strict=True):
                self._evidence[teaser] = _evidence_of(teaser, headline_pattern(patch, self.scale))
            if self._may_ask_page:
                self._place_on_own_capture(new, sheet)
            else:
                self._place_blind(new, sheet)
        return {teaser: match for teaser in teasers if (match := self._spot(teaser))}

    def draw_matches(self, teaser: Teaser) -> NDArray[np.uint8]:
        """The teaser's template above the place where it was found, or else the likeliest place. BGR."""
        sheet = self._sheet
        self.match([teaser])
        evidence = self._evidence[teaser]
        picture = picture_pattern(sheet.pictures([teaser])[0], self.scale)
        patterns = [each for each in (picture, evidence.headline) if each]
        if found := teaser in self._placed:
            box = self._placed[teaser][0]
        else:
            tried = [each for pattern in patterns for each in self._scene.search(pattern)]
            box = evidence.box_at(max(tried, key=lambda each: each.score, default=Agreement(0, 0, 0, 0, 0)))
        patches = [pattern.patch for pattern in patterns]
        return draw_matches(self._scene.page, self._scene.finders[0](), patches, box, found=found)

    def _spot(self, teaser: Teaser) -> Match | None:
        if teaser not in self._placed:
            return None
        box, score = self._placed[teaser]
        height, width = self._image.shape
        shown = box.scaled(self.scale).intersection(Box(0, 0, width, height))
        return Match(shown, score, self._method) if shown else None

    def _measure_scale(self, teasers: Sequence[Teaser], sheet: Sheet) -> None:
        from locator.vision.scale import estimate_scale

        scale = estimate_scale(self._image, self.scale, sheet.headlines(teasers), lambda: sheet.pictures(teasers))
        if scale != self.scale:
            self._scene = Scene(self._image, self._finders, scale)
        self._scale_is_known = True

    def _add_pictures(self, teasers: Sequence[Teaser], sheet: Sheet) -> None:
        for teaser, patch in zip(teasers, sheet.pictures(teasers), strict=True):
            self._evidence[teaser].picture = picture_pattern(patch, self.scale)

    def _place_on_own_capture(self, teasers: Sequence[Teaser], sheet: Sheet) -> None:
        left = [teaser for teaser in teasers if not self._confirm(teaser, self._evidence[teaser].headline, 0)]
        self._add_pictures(left, sheet)
        left = [teaser for teaser in left if not self._confirm(teaser, self._evidence[teaser].picture, 0)]
        left = [teaser for teaser in left if self._evidence[teaser].headline or self._evidence[teaser].picture]
        if len(left) > UNPLACED_SHARE * len(self._evidence):
            for teaser in left:
                if not self._confirm(teaser, self._evidence[teaser].headline, 1):
                    self._confirm(teaser, self._evidence[teaser].picture, 1)

    def _confirm(self, teaser: Teaser, pattern: Pattern | None, level: int) -> bool:
        """Place the teaser at the one of the finder's proposals that carries its link, if the pixels there agree."""
        if not pattern:
            return False
        for x, y in self._scene.proposals(pattern, level):
            is_exact = max(abs(x - teaser.box.x), abs(y - teaser.box.y)) <= SAME_PLACE
            if is_exact or teaser.box.iou(teaser.box._replace(x=x, y=y)) >= NEARLY_SAME_PLACE:
                seen = self._scene.compare(pattern, x, y, level)
                if seen and seen.score >= (SEEN if is_exact else PLAINLY_SEEN):
                    self._placed[teaser] = self._evidence[teaser].box_at(seen), seen.score
                    return True
        return False

    def _place_blind(self, teasers: Sequence[Teaser], sheet: Sheet) -> None:
        scene, everyone = self._scene, self._evidence
        for teaser in teasers:
            everyone[teaser].look_for_headline(scene)
        doubted = in_doubt(everyone.values(), scene)
        doubtful = [teaser for teaser, each in everyone.items() if each in doubted and not each.picture]
        self._add_pictures(doubtful, sheet)
        for teaser in doubtful:
            everyone[teaser].look_for_picture(scene)
        chosen = choose(claims(everyone.values(), scene))
        self._placed = {teaser: (won.box, won.score) for teaser, each in everyone.items() if (won := chosen.get(each))}


def _evidence_of(teaser: Teaser, headline: Pattern | None) -> Evidence:
    x, y, _, _ = teaser.box
    headline_box, picture_box = (box and box.moved(-x, -y) for box in (teaser.headline_box, teaser.picture_box))
    return Evidence(article_key(teaser.url or ""), headline_box, picture_box, headline)
