"""From a page that has been read to its teasers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from locator.model.geometry import Box
from locator.model.teaser import Teaser
from locator.ocr.layout.blocks import Block
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.layout.page_layout import Layout
from locator.ocr.links.candidates import MIN_PART_WORDS, Tie, text_ties
from locator.ocr.links.link_lists import ListedLink
from locator.ocr.links.matching import headline_worth, match
from locator.ocr.links.recutting import recut
from locator.ocr.teasers import notices
from locator.ocr.teasers.pairing import pictures_of, wordless_lead
from locator.ocr.teasers.trimming import trimmed
from locator.ocr.teasers.vocabulary import is_label
from locator.ocr.text import breadth
from locator.teasers.cards.kinds import kinds_in_address
from locator.teasers.headlines.text_kinds import FULL_WORDS, count_words
from locator.text.words import letters

# The chance that a block needs to count as a headline, by what else speaks for it.
LIKELY = 0.3  # nothing
LIKELY_DESPITE_DOUBT = 0.75  # less than nothing: a list of links lacks it, or has it as a label
LIKELY_AS_OTHER_LINK = 0.1  # it is all the long text of a link, whose URL is not like a story's
LIKELY_IN_LINK = 0.03  # it is part of the text of a link to a story
LIKELY_AS_LINK = 0.01  # it is all the text of a link to a story
LIKELY_AS_SURE_LINK = 0.0005  # and more than one word
NEVER = math.inf
SURE_STORY = 0.5  # a URL's story likeness
MIN_BREADTH = 8  # letters; a shorter text is a label, even on a link to a story
SAME_CARD = 5  # font sizes; two blocks of one link that stand this close are one teaser's headline and summary
LINE_MARGIN = 0.14  # font sizes; a browser's box round a line is this much higher than its ink, on either side


class Find(NamedTuple):
    """A teaser, with its boxes in the layout's pixels."""

    teaser: Teaser
    score: float  # 0 to 1: how well its words agree with its link's or, with no link, how like a headline it is
    tie: Tie | None


def find_teasers(layout: Layout, links: Sequence[ListedLink] = ()) -> list[Find]:
    """The teasers of a page, from the top down. Those that match one of `links` have its URL and its spelling."""
    if links:
        blocks = recut(layout, list({letters(link.text): None for link in links if link.may_be_story}))
        blocks = _kickers_apart(blocks, links)
    else:
        blocks = layout.blocks(layout.wraps())
    chances = layout.headline_chances(blocks)
    ties = match(blocks, chances, links) if links else {}
    aside = notices.in_notices(blocks, chances, layout.pictures)
    chosen = [
        position
        for position, block in enumerate(blocks)
        if chances[position] >= _chance_needed(block, ties.get(position), bool(links), position in aside)
    ]
    chosen = _one_for_each_card(chosen, blocks, chances, ties, layout.pictures)
    pictures = pictures_of([blocks[each] for each in chosen], [block.box for block in blocks], layout)
    finds = [
        _find(layout, blocks[each], chances[each], ties.get(each), picture)
        for each, picture in zip(chosen, pictures, strict=True)
    ]
    lead = wordless_lead([find.teaser.box for find in finds], layout.pictures)
    return [Find(Teaser("", None, lead), LIKELY, None), *finds] if lead else finds


def text_box(block: Block, layout: Layout) -> Box:
    """The box that a browser would give the block's text."""
    box, margin = block.box, LINE_MARGIN * block.size
    return Box.from_edges(box.x, max(0, box.y - margin), box.right, min(layout.height, box.bottom + margin))


def _kickers_apart(blocks: list[Block], links: Sequence[ListedLink]) -> list[Block]:
    """Split the first line off each block that has no link as a whole, but has one without that line."""
    tied = {block for block, _ in text_ties(blocks, links)}
    loose = [block for position, block in enumerate(blocks) if position not in tied and len(block.lines) > 1]
    rests = [Block(block.lines[1:]) for block in loose]
    split = {loose[each]: rests[each] for each, _ in text_ties(rests, links)}
    kickers = [Block(block.lines[:1]) for block in split]
    return sorted([*kickers, *(split.get(block, block) for block in blocks)], key=lambda each: (each.box.y, each.box.x))


def _chance_needed(block: Block, tie: Tie | None, has_links: bool, is_in_notice: bool) -> float:
    if tie and tie.is_loose:
        tie = None
    if tie and _leads_to_story(tie):
        if not tie.is_whole:
            return LIKELY_IN_LINK
        return LIKELY_AS_SURE_LINK if count_words(tie.text) >= MIN_PART_WORDS else LIKELY_AS_LINK
    if is_in_notice or breadth(block.text) < MIN_BREADTH:
        return NEVER
    if has_links and (not tie or is_label(block.text)):
        return LIKELY_DESPITE_DOUBT
    if tie and tie.is_whole and count_words(tie.text) >= FULL_WORDS:
        return LIKELY_AS_OTHER_LINK
    return LIKELY


def _leads_to_story(tie: Tie) -> bool:
    """Sections and authors have numbers in their URLs too, so a doubtful URL needs a text as long as a headline."""
    if tie.link.story_likeness >= SURE_STORY:
        return breadth(tie.text) >= MIN_BREADTH
    return tie.link.story_likeness > 0 and count_words(tie.text) >= FULL_WORDS


def _one_for_each_card(
    chosen: list[int], blocks: Sequence[Block], chances: Sequence[float], ties: dict[int, Tie], pictures: Sequence[Box]
) -> list[int]:
    """Of the blocks that stand together and lead to one URL, only the likeliest is a headline.

    A text on a picture, such as its credit, stands together with whatever is beside that picture.
    """
    photos = BoxIndex(pictures)
    kept: dict[str | int, list[int]] = {}
    for position in sorted(chosen, key=lambda position: -headline_worth(blocks[position], chances[position])):
        block = blocks[position]
        url = ties[position].link.url if position in ties else ""
        others = kept.setdefault(url or position, [])
        reach = Box.around([block.box, *(pictures[each] for each in photos.near(Box(*block.box.centre, 0, 0)))])
        if all(blocks[other].box.gap(reach) > SAME_CARD * block.size for other in others):
            others.append(position)
    return sorted(position for positions in kept.values() for position in positions)


def _find(layout: Layout, block: Block, chance: float, tie: Tie | None, picture: Box | None) -> Find:
    headline, kicker = trimmed(block)
    text = headline.text
    if tie:
        text = (tie if headline.text == block.text else match([headline], [chance], [tie.link]).get(0, tie)).text
    url = tie.link.url if tie and tie.link.url else None
    was_hard_to_read = any(line.is_unsure or line.look in layout.beside_unread for line in block.lines)
    is_spelt_by_link = tie is not None and tie.is_whole
    teaser = Teaser(
        headline=text,
        headline_box=text_box(headline, layout),
        picture_box=picture,
        url=url,
        font_size=round(block.size),
        kicker=kicker,
        kind=next(iter(kinds_in_address(url) if url else ()), "article"),
        unsure_words=was_hard_to_read and not is_spelt_by_link,
    )
    return Find(teaser, tie.likeness if tie else chance, tie)
