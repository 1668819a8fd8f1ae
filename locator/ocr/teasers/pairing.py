"""Which picture belongs to which headline."""

import math
from collections.abc import Sequence

import numpy as np

from locator.model.geometry import Box
from locator.ocr.layout.blocks import Block
from locator.ocr.layout.dividers import Dividers
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.layout.page_layout import Layout
from locator.ocr.layout.picture_boxes import composites
from locator.ocr.teasers.weighing import Measures

REACH = 260  # pixels; a summary and a byline may stand between a headline and its picture
LIKELY = 0.15
CLOSE_RIVAL = 40  # pixels by which another headline may be further from a picture, and still be likelier
SAME_PLACE = 6  # pixels by which two teasers of one design differ
SAME_TYPE = 0.15  # the same for the logarithm of their font sizes
PEERS = 150  # a pair is compared with this many on either side, so that the time grows in step with the page
MAX_REPEATS = 6
DOMINANT = 1.5  # times the area of any teaser beside it
LEAD_WIDTH = 400  # pixels; more than an advert in a side column has
PHOTO_SHAPE = (1.1, 2.6)  # width over height; adverts are mostly wider, or upright
TOP_ROW = 40  # pixels by which the tops of a row of teasers differ

Pairing = tuple[int, Box]  # a headline's position in its list, and a picture


def pictures_of(headlines: Sequence[Block], texts: Sequence[Box], layout: Layout) -> list[Box | None]:
    """Each headline's picture, if it has one. `texts` are the boxes of all the page's text.

    The likeliest pairs choose first. No picture serves twice, nor a montage and one of its panels.
    """
    pairs, measures = pair_measures(headlines, texts, layout)
    chosen: list[Box | None] = [None] * len(headlines)
    index, taken = BoxIndex([picture for _, picture in pairs]), set[int]()
    for number, chance in sorted(enumerate(layout.judge("picture", measures)), key=lambda each: -each[1]):
        headline, picture = pairs[number]
        if chance >= LIKELY and chosen[headline] is None and number not in taken:
            chosen[headline] = picture
            taken.update(each for each in index.near(picture) if pairs[each][1].iou(picture) > 0.2)
    return chosen


def wordless_lead(teasers: Sequence[Box], pictures: Sequence[Box]) -> Box | None:
    """A picture that dominates the top row of teasers, though its headline is covered or lies below the image.

    >>> wordless_lead([Box(650, 400, 270, 300)], [Box(150, 20, 970, 250), Box(50, 400, 570, 340)])
    Box(x=50, y=400, width=570, height=340)
    """
    for picture in sorted((box for box in pictures if box.width >= LEAD_WIDTH), key=lambda box: -box.area):
        rivals = [box for box in teasers if box.y < picture.bottom]
        is_free = all(DOMINANT * box.area < picture.area and not box.overlap(picture.grown(-4, -4)) for box in rivals)
        is_in_row = any(abs(box.y - picture.y) < TOP_ROW for box in rivals)
        if is_free and is_in_row and PHOTO_SHAPE[0] < picture.width / picture.height < PHOTO_SHAPE[1]:
            is_on_top = picture.y < min(box.y for box in rivals) + picture.height
            return picture if is_on_top else None
    return None


def pair_measures(
    headlines: Sequence[Block], texts: Sequence[Box], layout: Layout
) -> tuple[list[Pairing], list[Measures]]:
    """Every headline with every picture near it, and what speaks for each pair."""
    pictures, dividers = layout.pictures, Dividers(layout.dividers)
    candidates = [*pictures, *composites(pictures)]
    photos, heads = BoxIndex(candidates), BoxIndex([block.box for block in headlines])
    words, plain_photos = BoxIndex(texts), BoxIndex(pictures)
    pairs = [
        (position, each)
        for position, block in enumerate(headlines)
        for each in photos.near(block.box, REACH)
        if max(_shared(block.box, candidates[each])) > -2 * block.size
    ]
    distances = {pair: _distance(headlines[pair[0]].box, candidates[pair[1]]) for pair in pairs}
    of_headline: dict[int, list[int]] = {}
    of_picture: dict[int, list[int]] = {}
    for position, each in pairs:
        of_headline.setdefault(position, []).append(each)
        of_picture.setdefault(each, []).append(position)

    repeats = dict(zip(pairs, _repeats([(headlines[a], candidates[b]) for a, b in pairs]), strict=True))

    rows = []
    for position, each in pairs:
        block, picture, distance = headlines[position], candidates[each], distances[position, each]
        whole = Box.around([block.box, picture])
        rivals = [other for other in of_picture[each] if other != position]
        others = [other for other in of_headline[position] if not candidates[other].overlap(picture)]
        inside = [headlines[other] for other in heads.near(whole, -4) if other != position]
        close = [headlines[other] for other in rivals if distances[other, each] < distance + CLOSE_RIVAL]
        rows.append(
            _geometry(block, picture)
            | {
                "rule_between": _rule_between(dividers, block.box, picture),
                "is_composite": each >= len(pictures),
                "nearer_headline_by": distance - min((distances[other, each] for other in rivals), default=REACH),
                "nearer_picture_by": distance - min((distances[position, other] for other in others), default=REACH),
                "repeats": repeats[position, each],
                "repeats_over_rivals": repeats[position, each]
                - max((repeats[other, each] for other in rivals), default=0),
                "size_over_rivals": block.size / max((other.size for other in inside), default=block.size / 2),
                "stroke_over_rivals": block.look.stroke / max((other.look.stroke for other in close), default=0.5),
                "headlines_inside": len(inside),
                "headlines_above_inside": sum(other.box.y < block.box.y for other in inside),
                "texts_inside": len(words.near(whole, -4)) - len(words.near(picture, -4)),
                "texts_on_picture": len(words.near(picture, -4)),
                "pictures_inside": sum(not pictures[other].overlap(picture) for other in plain_photos.near(whole, -4)),
                "panels_beside": sum(
                    candidates[other].area > picture.area for other in photos.near(picture, -SAME_PLACE)
                ),
            }
        )
    return [(position, candidates[each]) for position, each in pairs], rows


def _repeats(pairs: Sequence[tuple[Block, Box]]) -> list[int]:
    """For each headline and picture, how many pairs round it are set in just the same way.

    A design fixes the distance from a picture to its own headline. That to the next one goes with the text's length.
    """
    measures = np.array([_setting(block.box, picture) for block, picture in pairs])
    sizes = np.log([block.size for block, _ in pairs])
    counts = []
    for position in range(len(pairs)):
        peers = slice(max(0, position - PEERS), position + PEERS)
        width, left, right, *down = (np.abs(measures[peers] - measures[position]) <= SAME_PLACE).T
        is_same_type = np.abs(sizes[peers] - sizes[position]) < SAME_TYPE
        alike = width & is_same_type & (left | right) & np.any(down, axis=0)
        counts.append(min(int(alike.sum()) - 1, MAX_REPEATS))
    return counts


def _setting(text: Box, picture: Box) -> tuple[float, ...]:
    """The picture's width; two ways of measuring the text's place across; and three of measuring it down."""
    across = text.x - picture.x, text.right - picture.right
    return picture.width, *across, text.y - picture.y, text.y - picture.bottom, text.bottom - picture.y


def _rule_between(dividers: Dividers, text: Box, picture: Box) -> float:
    """How clearly a line or the edge of a card runs between the two, in gray levels."""
    across, down = _shared(text, picture)
    left, right = sorted((max(text.x, picture.x), min(text.right, picture.right)))
    top, bottom = sorted((max(text.y, picture.y), min(text.bottom, picture.bottom)))
    if across > 0 > down:
        return dividers.across(Box.from_edges(picture.x, top + 4, picture.right, bottom - 4))
    if down > 0 > across:
        return dividers.down(Box.from_edges(left + 4, picture.y, right - 4, picture.bottom))
    return 0


def _shared(text: Box, picture: Box) -> tuple[float, float]:
    """How far the two run side by side, across and down. It is negative where they are apart."""
    return (
        min(text.right, picture.right) - max(text.x, picture.x),
        min(text.bottom, picture.bottom) - max(text.y, picture.y),
    )


def _distance(text: Box, picture: Box) -> float:
    """The gap, and a part of the amount by which the two are out of line."""
    across, down = _shared(text, picture)
    return text.gap(picture) + (_misalignment(text, picture) if across > down else abs(text.y - picture.y)) / 2


def _misalignment(text: Box, picture: Box) -> float:
    return min(abs(text.x - picture.x), abs(text.right - picture.right), abs(text.centre[0] - picture.centre[0]))


def _geometry(block: Block, picture: Box) -> Measures:
    text = block.box
    across, down = _shared(text, picture)
    is_beside = across <= 0
    return {
        "gap": text.gap(picture),
        "distance": _distance(text, picture),
        "on_picture": text.overlap(picture) / text.area,
        "picture_above": not is_beside and picture.bottom <= text.centre[1],
        "picture_below": not is_beside and picture.y >= text.centre[1],
        "picture_beside": is_beside,
        "shared_across": across / min(text.width, picture.width),
        "shared_down": down / min(text.height, picture.height),
        "misalignment": _misalignment(text, picture),
        "top_offset": text.y - picture.y,
        "middle_offset": abs(text.centre[1] - picture.centre[1]) / picture.height,
        "width_ratio": text.width / picture.width,
        "picture_size": math.sqrt(picture.area),
        "picture_over_type": math.sqrt(picture.area) / block.size,
        "picture_shape": picture.width / picture.height,
        "size": block.size,
    }
