"""Where each teaser stands on a screenshot: the cascade that joins teasers, their templates and the search.

Headlines go first, since they are cheap to render. A picture is rendered only where its headline leaves doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.geometry import Box
from locator.urls import article_key
from locator.vision.choosing import Claim, choose, rivals
from locator.vision.drawing import draw_matches
from locator.vision.scene import Scene, first_guess
from locator.vision.template import trim
from locator.vision.verify import Agreement, Pattern, headline_pattern, picture_pattern

if TYPE_CHECKING:
    from locator.rewrite import Sheet
    from locator.teasers import Teaser

SAME_PLACE = 4  # pixels
SEEN = 0.5  # the correlation that confirms a place on our own capture, where no twin can be mistaken for it
UNPLACED_SHARE = 0.01  # of the teasers; with more left over, `auto` builds its slower finder too
PICTURE_FACTOR = 2.0  # a picture that agrees multiplies a headline's claim by this, and one that differs divides it


class Spot(NamedTuple):
    box: Box  # in the image's pixels
    score: float
    method: str


@dataclass
class _Evidence:
    """What the pixels say of one teaser."""

    headline: Pattern | None
    picture: Pattern | None = None
    headlines: list[Agreement] = field(default_factory=list)  # wherever each was seen
    pictures: list[Agreement] = field(default_factory=list)


class Searcher:
    """One screenshot, prepared once. `own` says that it is the capture which the teasers come from."""

    def __init__(self, image: NDArray[np.uint8], method: str, *, own: bool, page_width: float) -> None:
        self._image = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
        self._method = method
        self._may_ask_page = own and method == "auto"
        self._finders = "keys" if self._may_ask_page else "brief" if method == "auto" else method
        self._scale_is_known = own
        self._scene = Scene(self._image, self._finders, 1.0 if own else first_guess(image.shape[1], page_width))
        self._evidence: dict[Teaser, _Evidence] = {}
        self._placed: dict[Teaser, tuple[Box, float]] = {}

    @property
    def scale(self) -> float:
        """The image's pixels for each CSS pixel: a guess until `place` has measured it."""
        return self._scene.scale

    def place(self, teasers: Sequence[Teaser], sheet: Sheet) -> list[Spot | None]:
        """The spot of each teaser, or None if the pixels give no sure one. Teasers of earlier calls still compete."""
        if new := [teaser for teaser in dict.fromkeys(teasers) if teaser not in self._evidence]:
            if not self._scale_is_known:
                self._measure_scale(new, sheet)
            for teaser, patch in zip(new, sheet.headlines(new), strict=True):
                self._evidence[teaser] = _Evidence(headline_pattern(patch, self.scale))
            if self._may_ask_page:
                self._place_on_own_capture(new, sheet)
            else:
                self._place_blind(new, sheet)
        return [self._spot(teaser) for teaser in teasers]

    def draw_matches(self, teaser: Teaser, sheet: Sheet) -> NDArray[np.uint8]:
        """The teaser's template beside the place where it was found, or else the likeliest place. BGR."""
        self.place([teaser], sheet)
        picture = picture_pattern(sheet.pictures([teaser])[0], self.scale)
        patterns = [each for each in (picture, self._evidence[teaser].headline) if each]
        if found := teaser in self._placed:
            box = self._placed[teaser][0]
        else:
            tried = [each for pattern in patterns for each in self._scene.search(pattern)]
            box = _box_at(teaser, max(tried, key=lambda each: each.score, default=Agreement(0, 0, 0, 0, 0)))
        patches = [pattern.patch for pattern in patterns]
        return draw_matches(self._scene.page, self._scene.finders[0](), patches, box, found=found)

    def _spot(self, teaser: Teaser) -> Spot | None:
        if teaser not in self._placed:
            return None
        box, score = self._placed[teaser]
        height, width = self._image.shape
        shown = box.scaled(self.scale).intersection(Box(0, 0, width, height))
        return Spot(shown, score, self._method) if shown else None

    def _measure_scale(self, teasers: Sequence[Teaser], sheet: Sheet) -> None:
        from locator.vision.scale import estimate_scale  # scikit-image is slow to import

        for render in (sheet.headlines, sheet.pictures):
            patches = [trimmed for patch in render(teasers) if patch and (trimmed := trim(patch))]
            if scale := estimate_scale(self._image, patches, self.scale):
                if scale != self.scale:
                    self._scene = Scene(self._image, self._finders, scale)
                break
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
        for x, y in self._scene.proposals(pattern, level) if pattern else []:
            if pattern and max(abs(x - teaser.box.x), abs(y - teaser.box.y)) <= SAME_PLACE:
                seen = self._scene.compare(pattern, x, y, level)
                if seen and seen.score >= SEEN:
                    self._placed[teaser] = _box_at(teaser, seen), seen.score
                    return True
        return False

    def _place_blind(self, teasers: Sequence[Teaser], sheet: Sheet) -> None:
        """Of a teaser's boxes, only sizes and the offset between headline and picture are used from here on."""
        for teaser in teasers:
            evidence = self._evidence[teaser]
            evidence.headlines = self._scene.sightings(evidence.headline, lambda each: each.reads_the_same)
        contested = {claim.owner for claim, others in rivals(self._claims()).items() if others}
        doubtful = [teaser for teaser, each in self._evidence.items() if teaser in contested or not each.headlines]
        self._add_pictures(doubtful, sheet)
        for teaser in doubtful:
            evidence = self._evidence[teaser]
            evidence.pictures = self._scene.sightings(evidence.picture, lambda each: each.looks_the_same)
        chosen = choose(self._claims())
        self._placed = {each: (chosen[each].box, chosen[each].score) for each in self._evidence if each in chosen}

    def _claims(self) -> list[Claim]:
        return [claim for teaser in self._evidence for claim in self._claims_of(teaser)]

    def _claims_of(self, teaser: Teaser) -> list[Claim]:
        evidence = self._evidence[teaser]
        claims = []
        for seen in evidence.headlines:
            assert evidence.headline
            weight = evidence.headline.ink * seen.score**4 * seen.worst**0.25
            if evidence.picture:
                beside = evidence.picture.compare(self._scene.page, seen.x, seen.y, SAME_PLACE)
                weight *= PICTURE_FACTOR if beside and beside.looks_the_same else 1 / PICTURE_FACTOR
            claims.append(_claim(teaser, seen, weight, by_headline=True))
        for seen in evidence.pictures:
            if any(max(abs(seen.x - each.x), abs(seen.y - each.y)) <= SAME_PLACE for each in evidence.headlines):
                continue
            weight = seen.typical
            if evidence.headline:
                beside = evidence.headline.compare(self._scene.page, seen.x, seen.y, SAME_PLACE)
                weight += max(beside.score - SEEN, 0) if beside else 0
            claims.append(_claim(teaser, seen, weight, by_headline=False))
        return claims


def _box_at(teaser: Teaser, seen: Agreement) -> Box:
    return Box(seen.x, seen.y, teaser.box.width, teaser.box.height)


def _claim(teaser: Teaser, seen: Agreement, weight: float, *, by_headline: bool) -> Claim:
    dx, dy = seen.x - teaser.box.x, seen.y - teaser.box.y
    headline = teaser.headline_box.moved(dx, dy) if teaser.headline_box and by_headline else None
    picture = teaser.picture_box.moved(dx, dy) if teaser.picture_box else None
    return Claim(teaser, article_key(teaser.url), _box_at(teaser, seen), headline, picture, seen.score, weight)
