"""Tell consent dialogs, bot checks and error pages from news."""

from __future__ import annotations

from collections.abc import Sequence

from locator.model.geometry import Box
from locator.reading.blocks import Block, contrast
from locator.reading.ink import Look
from locator.reading.layout import Layout
from locator.reading.nearby import BoxIndex
from locator.reading.wording import notice_words

TELLING_LINES = 3  # the first lines of this many paragraphs are read to see whether they are a notice
SPARSE = 25  # lines that may be headlines; a page with fewer may be a wall
PANEL_GAP = 3.5  # font sizes between the texts of one dialog
SAME_PAPER = 10
FEW_HEADLINES = 4  # a page with a notice, and no more headlines than this beside it, is a wall
SURE = 0.8


def telling_lines(layout: Layout, wanted: Sequence[Look]) -> list[Look]:
    """On a page with little that looks like news, the lines that would show it to be a wall."""
    if len(wanted) > SPARSE:
        return []
    blocks = layout.blocks(layout.wraps("wraps_by_layout"))
    longest = sorted(blocks, key=lambda block: -sum(line.look.box.width for line in block.lines))[:TELLING_LINES]
    largest = sorted(blocks, key=lambda block: -block.size)[:1]
    return [line.look for block in longest + largest for line in block.lines[:2]]


def in_notices(blocks: Sequence[Block], chances: Sequence[float], pictures: Sequence[Box]) -> set[int]:
    """The positions of the blocks that belong to a notice. `chances` tell how like a headline each is."""
    index = BoxIndex([block.box for block in blocks])
    counts = [notice_words(block.text) for block in blocks]
    # A headline about cookies and privacy is news, if it looks the part.
    seeds = [each for each, count in enumerate(counts) if count >= 3 or (count == 2 and chances[each] < SURE)]
    found = set(seeds)
    for seed in seeds:
        block = blocks[seed]
        for other in index.near(block.box, PANEL_GAP * block.size):
            if contrast(blocks[other].look.paper, block.look.paper) < SAME_PAPER and (
                counts[other] or chances[other] < 0.5
            ):
                found.add(other)
    photos = BoxIndex(pictures)
    news = [each for each, chance in enumerate(chances) if chance >= 0.5 and not counts[each]]
    is_illustrated = any(
        chances[each] >= SURE and photos.near(blocks[each].box, 2 * blocks[each].size) for each in news
    )
    is_wall = (
        notice_words(" ".join(block.text for block in blocks)) >= 2
        and len(news) <= FEW_HEADLINES
        and not is_illustrated
    )
    return set(range(len(blocks))) if is_wall else found
