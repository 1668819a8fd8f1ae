"""Rectangles. The origin is the page's top left; x runs right and y down, in CSS pixels unless said otherwise."""

import math
from collections.abc import Iterable
from operator import add
from typing import NamedTuple

HIT_IOU = 0.5  # the usual bar in object detection


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size.

    >>> box = Box(x=10, y=20, width=100, height=50)
    >>> box.right, box.bottom, box.centre, box.area
    (110, 70, (60.0, 45.0), 5000)
    """

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> Box:
        """The box between these four edges.

        >>> Box.from_edges(10, 20, 110, 70)
        Box(x=10, y=20, width=100, height=50)
        """
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        """The smallest box that holds all of `boxes`, of which there must be at least one.

        >>> Box.around([Box(0, 0, 10, 10), Box(30, 20, 10, 10)])
        Box(x=0, y=0, width=40, height=30)
        """
        lefts, tops, widths, heights = zip(*boxes, strict=True)
        rights, bottoms = map(add, lefts, widths, strict=True), map(add, tops, heights, strict=True)
        return cls.from_edges(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns, so that `image[box.slices]` is the part of an image that it covers.

        >>> Box(-5, 20, 100, 50).slices
        (slice(20, 70, None), slice(0, 95, None))
        """
        left, top, right, bottom = (max(0, round(edge)) for edge in self.edges)
        return slice(top, bottom), slice(left, right)

    def moved(self, dx: float, dy: float) -> Box:
        """This box, `dx` further right and `dy` further down."""
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, across: float, down: float) -> Box:
        """This box with a margin on each side. Negative margins shrink it.

        >>> Box(10, 10, 20, 20).grown(5, 1)
        Box(x=5, y=9, width=30, height=22)
        """
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def scaled(self, factor: float) -> Box:
        """This box on a page that is `factor` times as large.

        >>> Box(10, 20, 100, 50).scaled(2)
        Box(x=20, y=40, width=200, height=100)
        """
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def rounded(self) -> Box:
        """The nearest box whose edges are whole pixels.

        >>> Box(0.4, 0.6, 10.2, 10.2).rounded()
        Box(x=0, y=1, width=11, height=10)
        """
        return Box.from_edges(*(round(edge) for edge in self.edges))

    def contains(self, x: float, y: float) -> bool:
        """Whether the point lies inside the box, or on its edge."""
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def intersection(self, other: Box) -> Box | None:
        """The box that the two share. None if they only touch, or lie apart.

        >>> Box(0, 0, 20, 20).intersection(Box(10, 5, 20, 20))
        Box(x=10, y=5, width=10, height=15)
        """
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box.from_edges(left, top, right, bottom) if left < right and top < bottom else None

    def overlap(self, other: Box) -> float:
        """The area that the two share."""
        shared = self.intersection(other)
        return shared.area if shared else 0.0

    def lines_up_with(self, other: Box, tolerance: float) -> bool:
        """Whether their left edges, their right edges or their middles are within `tolerance` of each other."""
        offsets = self.x - other.x, self.right - other.right, self.centre[0] - other.centre[0]
        return min(map(abs, offsets)) <= tolerance

    def iou(self, other: Box) -> float:
        """Intersection over union: 1 for equal boxes, and 0 for boxes that lie apart.

        >>> Box(0, 0, 10, 10).iou(Box(0, 0, 10, 40))
        0.25
        """
        shared = self.overlap(other)
        return shared / (self.area + other.area - shared) if shared else 0.0

    def centre_distance(self, other: Box) -> float:
        """The distance between the two centres."""
        return math.dist(self.centre, other.centre)

    def gap(self, other: Box) -> float:
        """The distance between the nearest edges; 0 when the two touch or overlap.

        >>> Box(0, 0, 10, 10).gap(Box(13, 14, 10, 10))
        5.0
        """
        dx = max(self.x - other.right, other.x - self.right, 0)
        dy = max(self.y - other.bottom, other.y - self.bottom, 0)
        return math.hypot(dx, dy)

    def hits(self, truth: Box) -> bool:
        """The HIT rule: the centre lies inside `truth`, and the IoU is 0.5 or more.

        >>> truth = Box(0, 0, 100, 100)
        >>> Box(10, 10, 100, 100).hits(truth), Box(0, 0, 100, 40).hits(truth)
        (True, False)
        """
        return truth.contains(*self.centre) and self.iou(truth) >= HIT_IOU
