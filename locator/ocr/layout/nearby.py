"""Which boxes stand near a box, in a time that does not grow with the page."""

from collections import defaultdict
from collections.abc import Sequence

from locator.model.geometry import Box

SHELF = 64  # rows of pixels whose boxes are filed together


class BoxIndex:
    """Answers with positions in the list of boxes that it was made from.

    >>> index = BoxIndex([Box(0, 0, 50, 10), Box(0, 20, 50, 10), Box(0, 900, 50, 10)])
    >>> index.near(Box(0, 0, 50, 10), 15), index.below(Box(0, 0, 50, 10), 100), index.above(Box(0, 0, 50, 10), 100)
    ([0, 1], 1, None)
    """

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._edges = [box.edges for box in boxes]
        self._shelves: dict[int, list[int]] = defaultdict(list)
        for position, box in enumerate(boxes):
            for shelf in _shelves(box.y, box.bottom):
                self._shelves[shelf].append(position)

    def within(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        """The boxes that touch the area with these edges."""
        filed = {position for shelf in _shelves(top, bottom) for position in self._shelves.get(shelf, ())}
        edges = ((position, self._edges[position]) for position in sorted(filed))
        return [
            position
            for position, (x0, y0, x1, y1) in edges
            if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top
        ]

    def near(self, box: Box, reach: float = 0) -> list[int]:
        """The boxes that come within `reach` of `box`, across and down."""
        return self.within(box.x - reach, box.y - reach, box.right + reach, box.bottom + reach)

    def below(self, box: Box, reach: float) -> int | None:
        """The nearest box straight below `box`."""
        found = self.within(box.x + 1, box.bottom, box.right - 1, box.bottom + reach)
        lower = [each for each in found if self._edges[each][1] > box.bottom - min(box.height / 2, 8)]
        return min(lower, key=lambda each: self._edges[each][1], default=None)

    def above(self, box: Box, reach: float) -> int | None:
        """The nearest box straight above `box`."""
        found = self.within(box.x + 1, box.y - reach, box.right - 1, box.y)
        higher = [each for each in found if self._edges[each][3] < box.y + min(box.height / 2, 8)]
        return max(higher, key=lambda each: self._edges[each][3], default=None)


def _shelves(top: float, bottom: float) -> range:
    return range(int(top // SHELF), int(bottom // SHELF) + 1)
