"""Where several links fit a block's words, their places may tell which is its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from locator.ocr.layout.blocks import Block
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.links.candidates import Pair, Tie

NEAR = 300  # pixels
NEIGHBOURS = 3  # blocks round a block, whose links tell where in the list its own should be
NEAR_IN_LIST = 12  # entries; a card has several links


def place_hints(blocks: Sequence[Block], ties: Mapping[Pair, Tie]) -> dict[Pair, float]:
    """For each tie, from 0 to 1, how near the link stood to the block.

    The link's rectangle tells that, or else its place in the list. Both are only hints, since the list may come from
    another load of the page.
    """
    hints = dict.fromkeys(ties, 0.0) | _by_order(blocks, ties)
    for (block, link), tie in ties.items():
        if tie.link.box:
            by_rectangle = max(0, 1 - tie.link.box.gap(blocks[block].box) / NEAR)
            hints[block, link] = max(hints[block, link] / 2, by_rectangle)
    return hints


def _by_order(blocks: Sequence[Block], ties: Mapping[Pair, Tie]) -> dict[Pair, float]:
    """Neighbours on the page are neighbours in the list. If they mostly are not, its order tells nothing."""
    links_of: dict[int, list[int]] = defaultdict(list)
    for block, link in ties:
        links_of[block].append(link)
    settled = [block for block, links in links_of.items() if len(links) == 1]
    index = BoxIndex([blocks[each].box for each in settled])

    steps: dict[Pair, int] = {}  # through the list, from a block's link to the nearest of its neighbours' links
    for block, links in links_of.items():
        box = blocks[block].box
        around = [settled[each] for each in index.near(box, NEAR) if settled[each] != block]
        nearest = sorted(around, key=lambda other: box.gap(blocks[other].box))[:NEIGHBOURS]
        for link in links:
            steps[block, link] = min((abs(link - links_of[other][0]) for other in nearest), default=NEAR_IN_LIST)
    if not settled or median(steps[block, links_of[block][0]] for block in settled) > NEAR_IN_LIST / 2:
        return {}
    return {pair: max(0, 1 - count / NEAR_IN_LIST) for pair, count in steps.items()}
