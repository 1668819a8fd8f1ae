"""A line of text: how it looks, and what it says."""

import re
from typing import NamedTuple

from locator.model.geometry import Box
from locator.model.image import Image
from locator.ocr.layout.ink import Colour, Look, colour_of

TRUSTED = 0.9  # the confidence of a reading
_WORD = re.compile(r"[^\s\]】|]+[\]】|]?")


class Line(NamedTuple):
    """Its words are empty if it was not read, or could not be."""

    look: Look
    text: str = ""
    confidence: float = 0
    places: tuple[int, ...] = ()  # the x of each character's centre
    colours: tuple[Colour, ...] = ()  # of each of its `words`

    @property
    def is_unsure(self) -> bool:
        """Whether it was not read, or may have more than a wrong letter here and there."""
        return self.confidence < TRUSTED

    def words(self) -> list[tuple[int, int]]:
        """Where each word starts and ends in the text."""
        return [word.span() for word in _WORD.finditer(self.text)]

    def part(self, start: int, end: int) -> Line:
        """The characters from `start` up to `end`, in the box that they take up."""
        if (start, end) == (0, len(self.text)):
            return self
        worded = zip(self.words(), self.colours, strict=False)
        colours = tuple(colour for (first, last), colour in worded if first < end and last > start)
        look = self.look._replace(box=self._box_of(start, end))
        return Line(look, self.text[start:end], self.confidence, self.places[start:end], colours)

    def with_colours(self, image: Image) -> Line:
        """This line, with its words' colours as `image` has them."""
        return self._replace(
            colours=tuple(colour_of(image, self._box_of(*word), self.look.paper) for word in self.words())
        )

    def _box_of(self, start: int, end: int) -> Box:
        box, places = self.look.box, self.places[start:end]
        half_character = box.width / len(self.text) / 2
        left, right = max(box.x, min(places) - half_character), min(box.right, max(places) + half_character)
        return Box(min(left, box.right - 2), box.y, max(2, right - left), box.height)
