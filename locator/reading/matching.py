"""Give blocks of text their links, as one assignment: each link serves at most one block."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from locator.reading.assignment import best_assignment
from locator.reading.blocks import Block
from locator.reading.likeness import Overlap, TextIndex, overlap
from locator.reading.links import Link
from locator.reading.nearby import BoxIndex
from locator.reading.text import breadth, is_wide, letter_positions, letters
from locator.teasers.addresses import destination
from locator.teasers.wording import count_words
from locator.urls import article_key
from locator.words import words

ALIKE = 0.8  # of the letters, where the block is all of the link's text
PART_ALIKE = 0.86  # where one is only a part of the other
MIN_PART = 12  # letters; a shorter text is part of many
MIN_PART_WORDS = 2  # however long, a single word is too
VERBATIM = 0.95
COMMONPLACE = 3  # articles
SUMMARY_GAP = 2  # font sizes between a summary and its headline
WHOLE = 0.85  # one text is all of the other if it has this share of its letters
SLUG_SHARE = 0.5  # of a slug's letters, in the words that the headline must have
MIN_SLUG_WORDS = 3
NEAR = 300  # pixels; a link's rectangle is only a hint, as it comes from another load of the page


class Tie(NamedTuple):
    """A block's link."""

    link: Link
    likeness: float  # 0 to 1
    is_whole: bool  # the link says just what the block says, with no kicker or summary round it
    text: str  # the block's words, spelt as the link spells them where it can


def match(blocks: Sequence[Block], chances: Sequence[float], links: Sequence[Link]) -> dict[int, Tie]:
    """The link of each block that has one, by the block's position. `chances` tell how like a headline each is."""
    worded = {link.url for link in links if breadth(letters(link.text)) >= MIN_PART}
    by_slug = [link.url not in worded and len(_slug(link)) >= MIN_SLUG_WORDS for link in links]
    # Copies of one link are indexed once, or a story that the page repeats would crowd out the others.
    holders: dict[str, list[tuple[int, bool]]] = {}
    for position, link in enumerate(links):
        holders.setdefault(letters(link.text), []).append((position, False))
        if by_slug[position]:
            holders.setdefault("".join(_slug(link)), []).append((position, True))
    texts = list(holders)
    index = TextIndex(texts)

    ties: dict[tuple[int, int], Tie] = {}
    for position, block in enumerate(blocks):
        own: dict[int, Tie] = {}
        for found in index.candidates(letters(block.text)):
            for each, is_slug in holders[texts[found]]:
                if tie := (_by_slug if is_slug else _by_text)(block, links[each]):
                    own.setdefault(each, tie)
        ties |= {(position, each): tie for each, tie in _without_commonplace(own).items()}
    ties = _short_headlines(blocks, ties) | ties
    worth = {(block, link): _worth(blocks[block], chances[block], tie) for (block, link), tie in ties.items()}
    return {block: ties[block, link] for block, link in best_assignment(worth)}


def headline_worth(block: Block, chance: float) -> float:
    """Of the blocks of one card, the headline has the highest: it is the likeliest, and mostly the largest."""
    return chance + 1.5 * math.log(block.size)


def _without_commonplace(ties: dict[int, Tie]) -> dict[int, Tie]:
    """One block's ties. Words that are a part of many articles' links, as a credit or a kicker is, point to none."""
    holders = {article_key(tie.link.url) for tie in ties.values() if not tie.is_whole and tie.likeness >= VERBATIM}
    return ties if len(holders) < COMMONPLACE else {each: tie for each, tie in ties.items() if tie.is_whole}


def _short_headlines(blocks: Sequence[Block], ties: dict[tuple[int, int], Tie]) -> dict[tuple[int, int], Tie]:
    """A headline that is too short to tell a link does tell it together with the summary below it."""
    index, found = BoxIndex([block.box for block in blocks]), {}
    for (position, each), tie in ties.items():
        summary = blocks[position]
        upper = index.above(summary.box, SUMMARY_GAP * summary.size)
        if upper is None or not letters(blocks[upper].text) or blocks[upper].size < summary.size:
            continue
        if letters(tie.link.text).startswith(letters(blocks[upper].text + tie.text)):
            found[upper, each] = Tie(tie.link, tie.likeness, False, blocks[upper].text)
    return found


def _by_text(block: Block, link: Link) -> Tie | None:
    read, known = letters(block.text), letters(link.text)
    fit = overlap(read, known)
    of_block, of_link = len(read[fit.read]) / len(read), len(known[fit.known]) / len(known)
    if min(of_block, of_link) >= WHOLE:
        return Tie(link, fit.likeness, True, _spelling(block, link, fit)) if fit.likeness >= ALIKE else None
    is_telling = breadth(read[fit.read]) >= MIN_PART and of_block >= 0.5 and count_words(block.text) >= MIN_PART_WORDS
    if is_telling and fit.likeness >= PART_ALIKE:
        return Tie(link, fit.likeness, False, _spelling(block, link, fit))
    return None


def _by_slug(block: Block, link: Link) -> Tie | None:
    slug, said = _slug(link), words(block.text)
    shared = [word for word in slug if any(fuzz.ratio(word, other) >= 80 for other in said)]
    share = len("".join(shared)) / len("".join(slug))
    if len(shared) < MIN_SLUG_WORDS or share < SLUG_SHARE:
        return None
    return Tie(link, ALIKE * share, False, block.text)


def _slug(link: Link) -> list[str]:
    return words(" ".join(destination(link.url).slug)) if link.url else []


def _spelling(block: Block, link: Link, fit: Overlap) -> str:
    """The part of the link's text that the block shows. Where the link holds only a part of the block, the block's."""
    text, positions = link.text, letter_positions(link.text)
    if len(letters(block.text)[fit.read]) < WHOLE * len(letters(block.text)):
        return block.text
    start, end = positions[fit.known.start], positions[fit.known.stop - 1] + 1

    def is_inside_word(at: int) -> bool:
        # Raw text runs a kicker into its headline, "LiveFerry returns", so a capital may start a word.
        before, after = text[at - 1], text[at]
        starts_word = after.isupper() and not (before.isupper() and text[at + 1 : at + 2].isupper())
        return not (before.isspace() or after.isspace() or starts_word or is_wide(before) or is_wide(after))

    # A misread letter shifts the fit by one or two, and quotes and marks are no letters.
    start = next(
        (
            at
            for at in (start, start - 1, start + 1, start - 2)
            if at <= 0 or (at < len(text) and not is_inside_word(at))
        ),
        start,
    )
    end = next((at for at in (end, end + 1, end + 2, end + 3) if at >= len(text) or not is_inside_word(at)), end)
    if fit.known.start == 0:
        start = 0
    if fit.known.stop == len(positions):
        end = len(text)
    return text[max(0, start) : end].strip()


def _worth(block: Block, chance: float, tie: Tie) -> float:
    """What speaks for a tie. Of a card's headline and its summary, both in one link, the headline must win."""
    is_near = tie.link.box is not None and tie.link.box.gap(block.box) < NEAR
    nearness = 1 - tie.link.box.gap(block.box) / NEAR if tie.link.box and is_near else 0
    return (
        3 * tie.likeness
        + headline_worth(block, chance)
        + 0.15 * tie.is_whole
        + 0.3 * tie.link.story_likeness
        + 0.1 * nearness
    )
