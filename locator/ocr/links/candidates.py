"""Which links a block of text may belong to, going by the links' words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from locator.ocr.layout.blocks import Block
from locator.ocr.links.known_texts import Overlap, TextIndex, overlap
from locator.ocr.links.link_lists import ListedLink
from locator.ocr.text import breadth, is_wide, trails_off
from locator.teasers.headlines.text_kinds import count_words
from locator.text.words import letter_positions, letters

ALIKE = 0.8  # of the letters, where the block is all of the link's text
PART_ALIKE = 0.86  # where one is only a part of the other
MIN_PART = 12  # letters; a shorter text is part of many
MIN_PART_WORDS = 2  # however long, a single word is too
WHOLE = 0.85  # one text is all of the other if it has this share of its letters


class Tie(NamedTuple):
    """A block's link."""

    link: ListedLink
    likeness: float  # 0 to 1
    is_whole: bool  # the link says just what the block says, with no kicker or summary round it
    text: str  # the block's words, spelt as the link spells them where it can
    is_loose: bool = False  # a few words of the URL agree: that names a headline's link, but makes no headline
    is_cut: bool = False  # the block is the first half or more of the link's text, and breaks off


Pair = tuple[int, int]  # a block's position in its list, and a link's


def text_ties(blocks: Sequence[Block], links: Sequence[ListedLink]) -> dict[Pair, Tie]:
    """Every block with every link whose text fits it."""
    # Copies of one link are indexed once, or a story that the page repeats would crowd out the others.
    holders: dict[str, list[int]] = {}
    for position, link in enumerate(links):
        holders.setdefault(letters(link.text), []).append(position)
    texts = list(holders)
    index = TextIndex(texts)

    ties: dict[Pair, Tie] = {}
    for position, block in enumerate(blocks):
        candidates = (each for found in index.candidates(letters(block.text)) for each in holders[texts[found]])
        ties |= {(position, each): tie for each in candidates if (tie := _by_text(block, links[each]))}
    return ties


def _by_text(block: Block, link: ListedLink) -> Tie | None:
    read, known = letters(block.text), letters(link.text)
    fit = overlap(read, known)
    of_block, of_link = len(read[fit.read]) / len(read), len(known[fit.known]) / len(known)
    if min(of_block, of_link) >= WHOLE:
        return Tie(link, fit.likeness, True, _spelling(block, link, fit)) if fit.likeness >= ALIKE else None
    is_telling = breadth(read[fit.read]) >= MIN_PART and of_block >= 0.5 and count_words(block.text) >= MIN_PART_WORDS
    if is_telling and fit.likeness >= PART_ALIKE:
        is_cut = fit.known.start == 0 and of_block >= WHOLE and of_link >= 0.5 and _breaks_off(block, link, fit)
        return Tie(link, fit.likeness, False, _spelling(block, link, fit), is_cut=is_cut)
    return None


def _breaks_off(block: Block, link: ListedLink, fit: Overlap) -> bool:
    """Whether the block ends in an ellipsis or, since that is often not read, inside one of the link's words."""
    end = letter_positions(link.text)[fit.known.stop - 1] + 1
    following = link.text[end : end + 1]
    return trails_off(block.text) or (following.isalpha() and not is_wide(following))


def _spelling(block: Block, link: ListedLink, fit: Overlap) -> str:
    """The part of the link's text that the block shows. Where the link holds only a part of the block, the block's."""
    text, positions = link.text, letter_positions(link.text)
    if len(letters(block.text)[fit.read]) < WHOLE * len(letters(block.text)):
        return block.text
    start, end = positions[fit.known.start], positions[fit.known.stop - 1] + 1

    # A misread letter shifts the fit by one or two, and quotes and marks are no letters.
    start = _word_border(text, (start, start - 1, start + 1, start - 2), otherwise=start)
    end = _word_border(text, range(end, end + 4), otherwise=end)
    if fit.known.start == 0:
        start = 0
    if fit.known.stop == len(positions):
        end = len(text)
    return text[max(0, start) : end].strip()


def _word_border(text: str, places: Iterable[int], otherwise: int) -> int:
    """The first of `places` that is not inside a word."""
    for at in places:
        if not 0 < at < len(text):
            return at
        # Raw text runs a kicker into its headline, "LiveFerry returns", so a capital may start a word.
        before, after = text[at - 1], text[at]
        starts_word = after.isupper() and not (before.isupper() and text[at + 1 : at + 2].isupper())
        if before.isspace() or after.isspace() or starts_word or is_wide(before) or is_wide(after):
            return at
    return otherwise
