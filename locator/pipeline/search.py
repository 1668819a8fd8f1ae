"""One method's search of one screenshot, and the placements that come of it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from locator.browser.tab import Tab
from locator.model.geometry import Box
from locator.model.results import Method, Placement
from locator.pipeline.placing import Searcher, Spot
from locator.pipeline.ranking import reading_order
from locator.rewrite import Sheet
from locator.teasers import Teaser
from locator.teasers.catalogue import Catalogue
from locator.teasers.page import uncovered
from locator.urls import original


class Search:
    """Places all the page's news at once, since a rank needs them all, and any other teaser when it is asked for."""

    def __init__(
        self,
        tab: Tab,
        catalogue: Catalogue,
        sheet: Sheet,
        image: NDArray[np.uint8],
        searcher: Searcher | None,
        method: Method,
        own: bool,
    ) -> None:
        """`own` says that the screenshot is the tab's. Without a searcher, the browser's geometry answers."""
        self._tab, self._catalogue, self._sheet = tab, catalogue, sheet
        self.image, self.searcher, self._method, self._own = image, searcher, method, own
        self._spots: dict[Teaser, Spot | None] = {}
        self._ranks: dict[Teaser, int] = {}
        self.covered: set[Teaser] = set()

    @property
    def scale(self) -> float:
        """The screenshot's pixels to a CSS pixel."""
        return self.searcher.scale if self.searcher else 1

    @property
    def fold(self) -> int:
        return round(self._tab.viewport[1] * self.scale)

    def place(self, teasers: Sequence[Teaser]) -> None:
        wanted = teasers if self._spots else [*self._catalogue.news, *teasers]
        new = [teaser for teaser in dict.fromkeys(wanted) if teaser not in self._spots]
        if not new:
            return
        spots = self.searcher.place(new, self._sheet) if self.searcher else [None] * len(new)
        self._spots |= zip(new, spots, strict=True)
        if self._own:
            self._ask_browser([teaser for teaser in new if not self._spots[teaser]])
        self._rank()

    def placements(self, teasers: Sequence[Teaser]) -> tuple[Placement, ...]:
        found = [self._placement(teaser, spot) for teaser in teasers if (spot := self._spots[teaser])]
        return tuple(sorted(found, key=lambda placement: placement.rank))

    def _ask_browser(self, missed: list[Teaser]) -> None:
        on_top = uncovered(self._tab, missed)
        self.covered |= set(missed) - on_top
        if self._method in ("auto", "dom"):
            self._spots |= {teaser: Spot(teaser.box, float(self._method == "dom"), "dom") for teaser in on_top}

    def _rank(self) -> None:
        """Only news takes up a rank, so that ranks do not depend on what was asked for."""
        boxes: dict[Teaser, Box] = {teaser: spot.box for teaser, spot in self._spots.items() if spot}
        news = [teaser for teaser in self._catalogue.news if teaser in boxes]
        order = reading_order([boxes[teaser] for teaser in news], self._catalogue.right_to_left, self.scale)
        self._ranks = {news[index]: rank for rank, index in enumerate(order, 1)}
        for teaser in boxes.keys() - self._ranks.keys():
            self._ranks[teaser] = 1 + sum(boxes[other].y < boxes[teaser].y for other in news)

    def _placement(self, teaser: Teaser, spot: Spot) -> Placement:
        picture = teaser.picture.address if teaser.picture else ""
        return Placement(
            box=spot.box.rounded(),
            headline=teaser.text,
            score=round(spot.score, 3),
            method=spot.method,
            rank=self._ranks[teaser],
            above_fold=spot.box.y < self.fold,
            picture=original(picture) if picture.startswith("http") else None,
            font_size=teaser.headline.main.size if teaser.headline else None,
            region=self._catalogue.regions.get(teaser),
        )
