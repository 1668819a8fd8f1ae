"""Tell consent dialogs, bot checks and error pages from news."""

from collections.abc import Sequence

import numpy as np

from locator.model.geometry import Box
from locator.ocr.layout.blocks import Block
from locator.ocr.layout.ink import Colour, Look, contrast
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.layout.page_layout import Layout
from locator.ocr.teasers.vocabulary import notice_words

LONG_LINE = 40  # font sizes; a banner's paragraph runs wider than a teaser's summary
PARAGRAPHS = 2  # the first lines of this many paragraphs are read to see whether they are a notice
SPARSE = 25  # lines that may be headlines; a page with fewer may be a wall
PANEL_GAP = 3.5  # font sizes between the texts of one dialog
SAME_PAPER = 10
OWN_PAPER = 30  # levels by which a banner stands out from the page
FEW_HEADLINES = 4  # a page with a notice, and no more headlines than this beside it, is a wall
FEW_BLOCKS = 10
PHOTO = 100  # pixels; a picture with a shorter side may be a logo or a button
SURE = 0.8


def telling_lines(layout: Layout, wanted: Sequence[Look]) -> list[Look]:
    """The lines whose words would give a notice away, though they look like no headline and are not among `wanted`."""
    blocks = sorted(layout.blocks(layout.wraps("wraps_by_layout")), key=lambda block: -block.length)
    if len(wanted) <= SPARSE:
        telling = blocks[:PARAGRAPHS] + sorted(blocks, key=lambda block: -block.size)[:1]
    else:
        paper = _usual_paper(blocks)
        wide = (block for block in blocks if block.box.width > LONG_LINE * block.size and len(block.lines) > 1)
        telling = [block for block in wide if contrast(block.look.paper, paper) > OWN_PAPER][:1]
    return [
        look for look in dict.fromkeys(line.look for each in telling for line in each.lines[:2]) if look not in wanted
    ]


def in_notices(blocks: Sequence[Block], chances: Sequence[float], pictures: Sequence[Box]) -> set[int]:
    """The positions of the blocks that belong to a notice. `chances` tell how like a headline each is."""
    index = BoxIndex([block.box for block in blocks])
    counts = [notice_words(block.text) for block in blocks]
    # A headline about cookies and privacy is news, if it looks the part.
    seeds = [each for each, count in enumerate(counts) if count >= 3 or (count == 2 and chances[each] < SURE)]
    found = set(seeds)
    for seed in seeds:
        block = blocks[seed]
        is_on_own_paper = contrast(block.look.paper, _usual_paper(blocks)) > OWN_PAPER
        for other in index.near(block.box, PANEL_GAP * block.size):
            is_on_panel = contrast(blocks[other].look.paper, block.look.paper) < SAME_PAPER
            if is_on_panel and (is_on_own_paper or counts[other] or chances[other] < 0.5):
                found.add(other)
    photos = BoxIndex(pictures)
    news = [each for each, chance in enumerate(chances) if chance >= 0.5 and not counts[each]]
    is_illustrated = any(photos.near(blocks[each].box, 2 * blocks[each].size) for each in news)
    speaks_like_wall = notice_words(" ".join(block.text for block in blocks)) >= 2
    is_wall = speaks_like_wall and len(news) <= FEW_HEADLINES and not is_illustrated
    # In any language, a page with one title, little else and no photo is a message.
    has_photo = any(min(each.width, each.height) >= PHOTO for each in pictures)
    is_message = sum(chance >= 0.5 for chance in chances) <= 1 and len(blocks) <= FEW_BLOCKS and not has_photo
    return set(range(len(blocks))) if is_wall or is_message else found


def _usual_paper(blocks: Sequence[Block]) -> Colour:
    blue, green, red = np.median([block.look.paper for block in blocks], axis=0)
    return round(blue), round(green), round(red)
