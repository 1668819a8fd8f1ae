"""Rectangles. The origin is the page's top left; x runs right and y down, in CSS pixels unless said otherwise."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

HIT_IOU = 0.5


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> Box:
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Box:
        """The smallest box that holds all of `boxes`, of which there must be at least one."""
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls.from_edges(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    def moved(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def scaled(self, factor: float) -> Box:
        """This box on a page that is `factor` times as large."""
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def rounded(self) -> Box:
        """The nearest box whose edges are whole pixels."""
        return Box.from_edges(*(round(edge) for edge in self.edges))

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def intersection(self, other: Box) -> Box | None:
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box.from_edges(left, top, right, bottom) if left < right and top < bottom else None

    def overlap(self, other: Box) -> float:
        """The area that the two share."""
        shared = self.intersection(other)
        return shared.area if shared else 0.0

    def iou(self, other: Box) -> float:
        shared = self.overlap(other)
        return shared / (self.area + other.area - shared) if shared else 0.0

    def centre_distance(self, other: Box) -> float:
        return math.dist(self.centre, other.centre)

    def gap(self, other: Box) -> float:
        """The distance between the nearest edges; 0 when the two touch."""
        dx = max(self.x - other.right, other.x - self.right, 0)
        dy = max(self.y - other.bottom, other.y - self.bottom, 0)
        return math.hypot(dx, dy)

    def hits(self, truth: Box) -> bool:
        """The HIT rule: the centre lies inside `truth`, and the IoU is 0.5 or more."""
        return truth.contains(*self.centre) and self.iou(truth) >= HIT_IOU
