"""How prominent each teaser is, and which one leads. A function of boxes and sizes alone."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from locator.model.geometry import Box
from locator.model.results import Placement
from locator.model.teaser import Teaser

LARGEST_TYPE = 64  # CSS pixels; a headline this large scores full marks for type
BANNER_SHAPE = 8  # a picture this many times as wide as high is a headline that was set as an image
BANNER_TYPE = 0.7  # of such a picture's height
UNUSUAL_FACTOR = 0.6  # what may be a promotion leads only where it clearly outweighs the news


class Standing(NamedTuple):
    """One teaser's weight on its page."""

    prominence: float  # 0 to 100
    share: float  # of the prominence of all the page's news, 0 to 1
    lead: bool
    place: int  # 1 is the lead, and the others follow by prominence


def standings(
    news: Sequence[Teaser | Placement], width: int, fold: int, unusual: Sequence[bool] = ()
) -> list[Standing]:
    """The standing of each of a page's news teasers, in the order given. One of them is the lead.

    The boxes, `width` and `fold` (the height of the first screen) are in the same pixels; `font_size` is in CSS
    pixels. `unusual` has each teaser's `Teaser.unusual`, where that is known.

    >>> top = Teaser("Ferry returns", Box(0, 100, 800, 400), font_size=40)
    >>> below = Teaser("Library opens", Box(0, 550, 300, 40), font_size=16)
    >>> print(*standings([below, top], width=1366, fold=900), sep="\\n")
    Standing(prominence=9.23, share=0.13991, lead=False, place=2)
    Standing(prominence=56.76, share=0.86009, lead=True, place=1)
    """
    depths = _depths([each.card or each.box for each in news])
    scores = [
        100 * _size(each, width * fold) / (1 + 2 * depth / fold) for each, depth in zip(news, depths, strict=True)
    ]
    on_top = [index for index, depth in enumerate(depths) if depth < fold]
    claims = {}
    for index in on_top:
        if not any(_is_cover_over(news[other], news[index], fold) for other in on_top):
            is_unusual = bool(unusual) and unusual[index]
            claims[index] = scores[index] * (UNUSUAL_FACTOR if is_unusual else 1)
    lead = max(claims, key=lambda index: claims[index], default=None)
    total = sum(scores) or 1
    in_order = sorted(range(len(news)), key=lambda index: (index != lead, -round(scores[index], 2)))
    places = {index: place for place, index in enumerate(in_order, 1)}
    return [
        Standing(round(score, 2), round(score / total, 5), index == lead, places[index])
        for index, score in enumerate(scores)
    ]


def _size(teaser: Teaser | Placement, screen_area: float) -> float:
    """From 0 to 1: the mean of the box's size and the type's, so that a banner headline can lead with no picture."""
    box = min(1.0, math.sqrt(teaser.box.area / screen_area))
    type_size = teaser.font_size
    if not type_size and teaser.box.width > BANNER_SHAPE * teaser.box.height:
        type_size = BANNER_TYPE * teaser.box.height
    if not type_size:
        return box
    return (box + min(1.0, type_size / LARGEST_TYPE)) / 2


def _is_cover_over(cover: Teaser | Placement, teaser: Teaser | Placement, fold: int) -> bool:
    """Whether a headline in larger type stands a whole screen above a teaser, however empty that screen is."""
    is_larger = cover.font_size and teaser.font_size and cover.font_size > teaser.font_size
    return bool(is_larger) and teaser.box.y - cover.box.y >= fold


def _depths(cards: Sequence[Box]) -> list[float]:
    """The pixels of news above each card. Bands with no card in them, such as mastheads and ads, don't count."""
    depths = [0.0] * len(cards)
    empty = reached = 0.0
    for index in sorted(range(len(cards)), key=lambda index: cards[index].y):
        card = cards[index].rounded()
        empty += max(0.0, card.y - reached)
        reached = max(reached, card.bottom)
        depths[index] = max(0.0, card.y - empty)
    return depths
