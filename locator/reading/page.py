"""The way from a screenshot to its teasers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.teaser import Teaser
from locator.reading import networks, notices
from locator.reading.blocks import Block
from locator.reading.layout import Layout
from locator.reading.lines import find_lines
from locator.reading.links import Link
from locator.reading.matching import Tie, headline_worth, match
from locator.reading.nearby import BoxIndex
from locator.reading.pairing import pictures_of
from locator.reading.pictures import find_pictures
from locator.reading.progress import Progress
from locator.reading.recognition import Line, illegible_share, read_lines
from locator.reading.recutting import recut
from locator.reading.text import breadth, letters
from locator.reading.trimming import trimmed
from locator.reading.wording import is_label
from locator.reading.zoom import at_page_size, zoom_of
from locator.teasers.kinds import kinds_in_address
from locator.teasers.wording import FULL_WORDS, count_words

# A block is read if its layout gives it this chance of being a headline. Reading takes most of the time.
WORTH_READING = 0.04
WORTH_READING_FOR_KNOWN = 0.001  # where its words may be recognised
# The chance that a block needs to count as a headline, by what else speaks for it.
LIKELY = 0.35  # nothing
LIKELY_WITHOUT_LINK = 0.7  # less than nothing: there is a list of links, and it is in none
LIKELY_IN_LINK = 0.06  # it is part of the text of a link to a story
LIKELY_AS_LINK = 0.01  # it is all of such a link's text
LIKELY_AS_SURE_LINK = 0.001  # and that text is long, and the URL surely a story's
SURE_STORY = 0.6  # see Link.story_likeness
MIN_BREADTH = 8  # letters; a shorter text is a label, even on a link to a story
SAME_CARD = 5  # font sizes; two blocks of one link that stand this close are one teaser's headline and summary
LINE_MARGIN = 0.14  # font sizes; a browser's box round a line is this much higher than its ink, on either side
PARTLY_ILLEGIBLE = 0.2


class Page(NamedTuple):
    """A screenshot that has been read."""

    layout: Layout  # at the size of the web page
    zoom: float  # the screenshot's pixels for each of the layout's
    partly_illegible: bool


class Find(NamedTuple):
    """A teaser, with its boxes in the layout's pixels."""

    teaser: Teaser
    score: float  # 0 to 1: how well its words agree with its link's or, with no link, how like a headline it is
    tie: Tie | None


def read_page(
    screenshot: Image, *, for_known_texts: bool = False, skip: Sequence[Box] = (), progress: Progress | None = None
) -> Page:
    """Find a screenshot's lines and pictures, and read the lines that may be headlines.

    With `for_known_texts`, unlikely lines are read too, since a link list or a search may know their words.
    Text in the boxes `skip`, which are in the screenshot's pixels, is not read.
    """
    networks.load()
    zoom = zoom_of(screenshot)
    image = at_page_size(screenshot, zoom)
    looks = find_lines(image, progress)
    layout = Layout(image, tuple(map(Line, looks)), tuple(find_pictures(image, looks)))
    wanted = layout.worth_reading(WORTH_READING_FOR_KNOWN if for_known_texts else WORTH_READING)
    wanted += notices.telling_lines(layout, wanted)
    skipped = BoxIndex([box.scaled(1 / zoom) for box in skip])
    read = read_lines(image, [look for look in wanted if not skipped.near(Box(*look.box.centre, 0, 0))], progress)
    return Page(layout.with_words(read), zoom, illegible_share(read) > PARTLY_ILLEGIBLE)


def find_teasers(layout: Layout, links: Sequence[Link] = ()) -> list[Find]:
    """The teasers of a page, from the top down. Those that match one of `links` have its URL and its spelling."""
    if links:
        blocks = recut(layout, list({letters(link.text): None for link in links if link.story_likeness}))
    else:
        blocks = layout.blocks(layout.wraps())
    chances = layout.headline_chances(blocks)
    ties = match(blocks, chances, links) if links else {}
    in_notice = notices.in_notices(blocks, chances, layout.pictures)
    stories = {
        position for position, tie in ties.items() if tie.link.story_likeness and breadth(tie.text) >= MIN_BREADTH
    }
    chosen = [
        position
        for position, block in enumerate(blocks)
        if chances[position] >= _chance_needed(ties.get(position), bool(links))
        and (position in stories or not (position in in_notice or is_label(block.text)))
    ]
    chosen = _one_for_each_card(chosen, blocks, chances, ties)
    pictures = pictures_of([blocks[each] for each in chosen], [block.box for block in blocks], layout)
    return [
        _find(layout, blocks[each], chances[each], ties.get(each), picture)
        for each, picture in zip(chosen, pictures, strict=True)
    ]


def text_box(block: Block, layout: Layout) -> Box:
    """The box that a browser would give the block's text."""
    box, margin = block.box, LINE_MARGIN * block.size
    return Box.from_edges(box.x, max(0, box.y - margin), box.right, min(len(layout.image), box.bottom + margin))


def _chance_needed(tie: Tie | None, has_links: bool) -> float:
    if tie is None:
        return LIKELY_WITHOUT_LINK if has_links else LIKELY
    if not tie.link.story_likeness:
        return LIKELY
    if not tie.is_whole:
        return LIKELY_IN_LINK
    is_sure = tie.link.story_likeness >= SURE_STORY and count_words(tie.text) >= FULL_WORDS
    return LIKELY_AS_SURE_LINK if is_sure else LIKELY_AS_LINK


def _one_for_each_card(
    chosen: list[int], blocks: Sequence[Block], chances: Sequence[float], ties: dict[int, Tie]
) -> list[int]:
    """Of the blocks that stand together and lead to one URL, only the likeliest is a headline."""
    kept: dict[str | int, list[int]] = {}
    for position in sorted(chosen, key=lambda position: -headline_worth(blocks[position], chances[position])):
        block = blocks[position]
        others = kept.setdefault(ties[position].link.url if position in ties else position, [])
        if all(blocks[other].box.gap(block.box) > SAME_CARD * block.size for other in others):
            others.append(position)
    return sorted(position for positions in kept.values() for position in positions)


def _find(layout: Layout, block: Block, chance: float, tie: Tie | None, picture: Box | None) -> Find:
    headline, kicker = trimmed(layout.image, block)
    text = headline.text
    if tie:
        text = (tie if headline.text == block.text else match([headline], [chance], [tie.link]).get(0, tie)).text
    url = tie.link.url if tie and tie.link.url else None
    teaser = Teaser(
        headline=text,
        headline_box=text_box(headline, layout),
        picture_box=picture,
        url=url,
        font_size=round(block.size),
        kicker=kicker,
        kind=next(iter(kinds_in_address(url) if url else ()), "article"),
    )
    return Find(teaser, tie.likeness if tie else chance, tie)
