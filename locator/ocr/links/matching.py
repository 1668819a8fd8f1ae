"""Give blocks of text their links, as an assignment: each link serves at most one block."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from locator.ocr.layout.blocks import Block
from locator.ocr.links.assignment import best_assignment
from locator.ocr.links.candidates import MIN_PART, Pair, Tie, text_ties
from locator.ocr.links.hints import place_hints
from locator.ocr.links.link_lists import ListedLink
from locator.ocr.links.slugs import slug_ties
from locator.ocr.text import breadth
from locator.text.words import letters
from locator.urls import Mention, PageLinks

EQUAL = 0.03  # two assignments whose worth differs by less are equally good; a letter in a long headline is worth more


def match(blocks: Sequence[Block], chances: Sequence[float], links: Sequence[ListedLink]) -> dict[int, Tie]:
    """The link of each block that has one, by the block's position. `chances` tell how like a headline each is.

    Links with text choose first, and those without take from the blocks that are left. Where two articles fit a
    block equally well, its link has no URL.
    """
    by_text = text_ties(blocks, links)
    tied = _assigned(blocks, chances, by_text)
    untied = {position: block for position, block in enumerate(blocks) if position not in tied}
    texts_of: dict[str, list[int]] = defaultdict(list)
    wordless: dict[int, ListedLink] = {}
    for position, link in enumerate(links):
        if breadth(letters(link.text)) >= MIN_PART:
            texts_of[link.url].append(position)
        else:
            wordless[position] = link

    # A card with an empty link laid over it may repeat a headline that another link to the article spells out.
    repeated = {(block, tie.link.url): tie for (block, _), tie in by_text.items() if block in untied and tie.is_whole}
    by_repeat = {
        (block, position): tie._replace(link=link)
        for (block, url), tie in repeated.items()
        for position, link in wordless.items()
        if link.url == url and not letters(link.text)
    }
    never_worded = {position: link for position, link in wordless.items() if link.url not in texts_of}
    return tied | _assigned(blocks, chances, slug_ties(untied, never_worded, links) | by_repeat)


def headline_worth(block: Block, chance: float) -> float:
    """Of the blocks of one card, the headline has the highest: it is the likeliest, and mostly the largest."""
    return chance + 1.5 * math.log(block.size)


def _assigned(blocks: Sequence[Block], chances: Sequence[float], ties: Mapping[Pair, Tie]) -> dict[int, Tie]:
    hints = place_hints(blocks, ties)
    worth = {
        (block, link): _worth(blocks[block], chances[block], tie) + 0.1 * hints[block, link]
        for (block, link), tie in ties.items()
    }
    link_of = dict(best_assignment(worth))
    assigned = {block: ties[block, link] for block, link in link_of.items()}
    for block, rival in _as_good(link_of, worth):
        tie = assigned[block]
        if tie.link.url and _are_two_articles(tie.link, ties[block, rival].link):
            assigned[block] = tie._replace(link=tie.link._replace(url=""))
    return assigned


def _worth(block: Block, chance: float, tie: Tie) -> float:
    """What speaks for a tie. Of a card's headline and its summary, both in one link, the headline must win."""
    return 3 * tie.likeness + headline_worth(block, chance) + 0.15 * tie.is_whole + 0.3 * tie.link.story_likeness


def _as_good(link_of: Mapping[int, int], worth: Mapping[Pair, float]) -> list[Pair]:
    """The other links that blocks could take at no loss: free ones, or those that they could swap theirs for.

    >>> _as_good({0: 0, 1: 2}, {(0, 0): 5, (0, 1): 5, (1, 2): 5, (1, 3): 4})
    [(0, 1)]
    """
    block_of = {link: block for block, link in link_of.items()}
    found = []
    for block, rival in worth:
        own = link_of.get(block)
        if own is None or own == rival:
            continue
        loss = worth[block, own] - worth[block, rival]
        if (holder := block_of.get(rival)) is not None:
            loss += worth[holder, rival] - worth.get((holder, own), 0)
        if loss < EQUAL:
            found.append((block, rival))
    return found


def _are_two_articles(one: ListedLink, other: ListedLink) -> bool:
    if not other.url or one.url == other.url:
        return False
    return len(PageLinks(Mention(link.url, link.text) for link in (one, other)).groups()) > 1
