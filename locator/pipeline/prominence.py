"""How prominent each teaser is, and which one leads."""

from __future__ import annotations

import math
from collections.abc import Sequence

from locator.model.results import Placement

LARGEST_TYPE = 64  # CSS pixels; a headline this large scores full marks for type


def standings(placements: Sequence[Placement], width: int, fold: int) -> list[tuple[int, float]]:
    """(index, prominence from 0 to 100) of every placement: the lead first, then by falling prominence.

    The lead is the most prominent teaser among those that start in the first screenful of news.
    """
    depths = _depths(placements)
    scores = [
        round(100 * _size(placement, width * fold) / (1 + 2 * depth / fold), 2)
        for placement, depth in zip(placements, depths, strict=True)
    ]
    order = sorted(range(len(placements)), key=lambda index: (-scores[index], placements[index].rank))
    lead = next((index for index in order if depths[index] < fold), None)
    return [(index, scores[index]) for index in sorted(order, key=lambda index: index != lead)]


def _size(placement: Placement, screen_area: float) -> float:
    """From 0 to 1: the mean of the box's size and the type's, so that a banner headline can lead with no picture."""
    box = min(1.0, math.sqrt(placement.box.area / screen_area))
    return (box + min(1.0, placement.font_size / LARGEST_TYPE)) / 2 if placement.font_size else box


def _depths(placements: Sequence[Placement]) -> list[float]:
    """The pixels of news above each teaser. Bands with no teaser in them, such as mastheads and ads, don't count."""
    depths = [0.0] * len(placements)
    empty = reached = 0.0
    for index in sorted(range(len(placements)), key=lambda index: placements[index].box.y):
        box = placements[index].box.rounded()
        empty += max(0.0, box.y - reached)
        reached = max(reached, box.bottom)
        depths[index] = max(0.0, box.y - empty)
    return depths
