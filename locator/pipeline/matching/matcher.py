"""What the two ways of matching teasers to a screenshot share. They are in `guided` and `blind`.

Headlines go first, since they are cheap to draw. A picture is drawn only where its headline leaves doubt.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.teaser import Teaser
from locator.pipeline.placements import Match
from locator.rendering import Sheet
from locator.urls import article_key
from locator.vision.arrays import Gray
from locator.vision.claims import Clues
from locator.vision.comparison import Comparison, filtered_headline, filtered_picture
from locator.vision.drawing import draw_matches
from locator.vision.indexed import IndexedScreenshot


class Matcher(ABC):
    """Finds teasers on one screenshot. `sheet` draws their templates, and `method` is the name that matches get."""

    def __init__(self, image: Gray, screenshot: IndexedScreenshot, sheet: Sheet, method: str) -> None:
        self._image, self._screenshot, self._sheet, self._method = image, screenshot, sheet, method
        self._evidence: dict[Teaser, Clues] = {}
        self._found: dict[Teaser, tuple[Box, float]] = {}  # the box in the page's pixels, and the score

    @property
    def scale(self) -> float:
        """The screenshot's pixels for each CSS pixel."""
        return self._screenshot.scale

    def match(self, teasers: Sequence[Teaser]) -> dict[Teaser, Match]:
        """The teasers for which the pixels give a sure place. Teasers of earlier calls still compete for places."""
        if new := [teaser for teaser in dict.fromkeys(teasers) if teaser not in self._evidence]:
            self._look_for(new)
        whole = Box(0, 0, self._image.shape[1], self._image.shape[0])
        matches = {}
        for teaser in filter(self._found.__contains__, teasers):
            box, score = self._found[teaser]
            if shown := box.scaled(self.scale).intersection(whole):
                matches[teaser] = Match(shown, score, self._method)
        return matches

    def draw_matches(self, teaser: Teaser) -> Image:
        """The teaser's template above the place where it was found, or else above the likeliest place."""
        self.match([teaser])
        evidence = self._evidence[teaser]
        picture = filtered_picture(self._sheet.pictures([teaser])[0], self.scale)
        wanted = [each for each in (picture, evidence.headline) if each]
        if teaser in self._found:
            box, _ = self._found[teaser]
        else:
            tried = [seen for each in wanted for seen in self._screenshot.comparisons(each)]
            box = evidence.box_at(max(tried, key=lambda seen: seen.score, default=Comparison(0, 0, 0, 0, 0)))
        page, index = self._screenshot.page, self._screenshot.indexes[0]()
        return draw_matches(page, index, [each.patch for each in wanted], box, found=teaser in self._found)

    @abstractmethod
    def _look_for(self, teasers: Sequence[Teaser]) -> None:
        """Gather the evidence on new teasers, and bring `_found` up to date."""

    def _add_headlines(self, teasers: Sequence[Teaser]) -> None:
        for teaser, patch in zip(teasers, self._sheet.headlines(teasers), strict=True):
            x, y, _, _ = teaser.box
            headline_box, picture_box = (box and box.moved(-x, -y) for box in (teaser.headline_box, teaser.picture_box))
            article = article_key(teaser.url or "")
            self._evidence[teaser] = Clues(article, headline_box, picture_box, filtered_headline(patch, self.scale))

    def _add_pictures(self, teasers: Sequence[Teaser]) -> None:
        for teaser, patch in zip(teasers, self._sheet.pictures(teasers), strict=True):
            self._evidence[teaser].picture = filtered_picture(patch, self.scale)
