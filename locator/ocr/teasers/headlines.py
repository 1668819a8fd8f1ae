"""What tells a headline from a menu, a summary, a caption or an ad."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from locator.model.geometry import Box
from locator.ocr.layout.blocks import Block
from locator.ocr.layout.ink import contrast, hue_contrast
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.teasers import vocabulary
from locator.ocr.teasers.weighing import Measures
from locator.ocr.text import breadth, trails_off
from locator.teasers.headlines.text_kinds import count_words, is_credit, is_note

FAR = 8  # font sizes; a neighbour further off than this counts as none
PEERS = 150  # a block is compared with this many before it and after it, so that the time grows in step with the page
HEAD = 600  # pixels at the top, where a browser's window, an advert and the menus may stand
MAX_LIST = 4  # items of a list that are counted on either side
LIST_ITEM = 10  # font sizes; the items of a menu are shorter
_SENTENCE_END = re.compile(r"[^.][.。]$")


def layout_measures(blocks: Sequence[Block], pictures: Sequence[Box], height: int) -> list[Measures]:
    """For each block, what its look and its place say. None of it needs the words. `height` is the image's."""
    texts, photos = BoxIndex([block.box for block in blocks]), BoxIndex(pictures)
    styles = _Styles(blocks)
    uppers = [texts.above(block.box, FAR * block.size) for block in blocks]
    lowers = [texts.below(block.box, FAR * block.size) for block in blocks]
    follows_title = [
        upper is not None and _is_title_of(blocks[upper], block) for upper, block in zip(uppers, blocks, strict=True)
    ]
    rows = []
    for position, block in enumerate(blocks):
        box = block.box
        row = [blocks[each] for each in texts.within(0, box.centre[1], math.inf, box.centre[1]) if each != position]
        measures = _own_measures(block) | styles.measures(position) | _picture_measures(block, pictures, photos, texts)
        measures |= {
            "follows_title": follows_title[position],
            "style_follows_title": fmean(follows_title[each] for each in (position, *styles.twins(position))),
            "list_length": _list_length(position, blocks, uppers) + _list_length(position, blocks, lowers),
            "top": min(box.y, HEAD),
            "room_below": min((height - box.bottom) / block.size, 3),
            "short_in_row": sum(len(other.lines) == 1 and other.box.width < 9 * other.size for other in row),
            "gap_in_row": min((box.gap(other.box) / block.size for other in row), default=FAR),
        }
        for side, found in (("above", uppers[position]), ("below", lowers[position])):
            measures |= _neighbour_measures(side, block, block if found is None else blocks[found])
        rows.append(measures)
    return rows


def company_measures(blocks: Sequence[Block], chances: Sequence[float]) -> list[Measures]:
    """What the blocks in each one's style have in common, and how they and its neighbours were judged by layout."""
    texts, styles, rows = BoxIndex([block.box for block in blocks]), _Styles(blocks), []
    patterns = {"style_ends_sentence": _SENTENCE_END, "style_details": vocabulary.DETAILS}
    for position, block in enumerate(blocks):
        twins, reach = styles.twins(position), 2 * block.size
        family = [blocks[each].text for each in (position, *twins) if blocks[each].text] or [""]
        measures = {name: fmean(bool(each.search(text)) for text in family) for name, each in patterns.items()}
        measures["chance_of_style"] = fmean(chances[each] for each in twins) if twins else -1
        for side, found in (("above", texts.above(block.box, reach)), ("below", texts.below(block.box, reach))):
            measures[f"chance_{side}"] = 0 if found is None or found in twins else chances[found]
        rows.append(measures)
    return rows


def word_measures(text: str) -> Measures:
    """What the words say."""
    letters = [character for character in text if character.isalpha()]
    words = text.split()
    return {
        "text_length": breadth(text),
        "text_words": count_words(text),
        "text_word_length": breadth(text) / max(1, len(words)),
        "text_digits": sum(map(str.isdigit, text)) / max(1, len(text)),
        "text_capitals": sum(map(str.isupper, letters)) / max(1, len(letters)),
        "text_capital_words": sum(word[0].isupper() for word in words) / max(1, len(words)),
        "text_starts_small": text[:1].islower(),
        "text_ends_sentence": bool(_SENTENCE_END.search(text)),
        "text_trails_off": trails_off(text),
        "text_exclaims": text.endswith(("!", "！", ">", "»", "›", "→")),
        "text_sentences": len(re.findall(r"\w{3}\. \w|。.", text)),
        "text_separators": len(re.findall(r"[|/·•©]", text[1:])),
        "text_details": is_note(text) or is_credit(text) or bool(vocabulary.DETAILS.search(text)),
        "text_is_label": vocabulary.is_label(text),
        "text_invites": bool(vocabulary.INVITATION.search(text)),
    }


def _is_title_of(upper: Block, lower: Block) -> bool:
    """Whether `upper` stands to `lower` as a headline does to its summary."""
    is_stronger = upper.size > 1.12 * lower.size or upper.look.stroke > 1.2 * lower.look.stroke
    return is_stronger and upper.box.gap(lower.box) < 1.6 * lower.size


def _list_length(position: int, blocks: Sequence[Block], neighbours: Sequence[int | None]) -> int:
    """How many long blocks in the same type follow this one in a column, going from each to its neighbour."""
    first = blocks[position]
    for count in range(MAX_LIST):
        if (following := neighbours[position]) is None:
            return count
        position, other = following, blocks[following]
        if not other.look.is_like(first.look) or other.length < LIST_ITEM:
            return count
    return MAX_LIST


def _own_measures(block: Block) -> Measures:
    look = block.look
    return {
        "size": block.size,
        "lines": len(block.lines),
        "length": block.length,
        "line_length": block.box.width / block.size,
        "weight": look.stroke / block.size,
        "body": look.body,
        "contrast": abs(sum(look.colour) - sum(look.paper)) / 3,
        "colourful": hue_contrast(look.colour, (0, 0, 0)),
        "paper_colourful": hue_contrast(look.paper, (0, 0, 0)),
        "plain": look.plain,
    }


def _neighbour_measures(side: str, block: Block, other: Block) -> Measures:
    """`other` is `block` itself where it has no neighbour on that side."""
    is_alone = other is block
    return {
        f"{side}_gap": FAR if is_alone else block.box.gap(other.box) / block.size,
        f"{side}_size": math.log(other.size / block.size),
        f"{side}_stroke": math.log(other.look.stroke / block.look.stroke),
        f"{side}_colour": contrast(other.look.colour, block.look.colour),
        f"{side}_length": 0 if is_alone else other.length,
    }


def _picture_measures(block: Block, pictures: Sequence[Box], photos: BoxIndex, texts: BoxIndex) -> Measures:
    box, reach = block.box, FAR * block.size
    near = [pictures[each] for each in photos.near(box, reach)]
    under = max((each for each in near if each.contains(*box.centre)), key=lambda each: each.area, default=None)
    beside = [each for each in near if each is not under and each.y < box.centre[1] < each.bottom]
    column = [each for each in near if each is not under and each.x < box.centre[0] < each.right]

    def gap(found: list[Box]) -> float:
        return min((box.gap(each) / block.size for each in found), default=FAR)

    return {
        "picture_above": gap([each for each in column if each.y < box.y]),
        "picture_below": gap([each for each in column if each.y > box.y]),
        "picture_beside": gap(beside),
        "on_picture_texts": len(texts.near(under, -4)) if under else 0,
        "on_picture_depth": (box.bottom - under.y) / under.height if under else 0,
        "on_picture_shape": under.width / under.height if under else 0,
    }


class _Styles:
    """Compares each block's type with that of the blocks round it."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._sizes = np.log([block.size for block in blocks])
        self._strokes = np.log([block.look.stroke for block in blocks])
        self._colours = np.array([block.look.colour for block in blocks])
        self._lengths = np.array([each.length for each in blocks])
        self._contrasts = np.array([abs(sum(each.look.colour) - sum(each.look.paper)) / 3 for each in blocks])

    def twins(self, position: int) -> list[int]:
        """The other blocks in the same type."""
        peers = self._peers(position)
        is_twin = (
            (np.abs(self._sizes[peers] - self._sizes[position]) < 0.12)
            & (np.abs(self._strokes[peers] - self._strokes[position]) < 0.12)
            & (np.abs(self._colours[peers] - self._colours[position]).max(axis=1) < 45)
        )
        return [each for each in (peers.start + np.flatnonzero(is_twin)).tolist() if each != position]

    def measures(self, position: int) -> Measures:
        peers, twins = self._peers(position), self.twins(position)
        lengths = np.minimum(self._lengths[peers], 40)  # so that a long paragraph does not set the norm alone
        family = self._lengths[[position, *twins]]

        def over_usual(values: np.typing.NDArray[np.float64]) -> float:
            return float(values[position] - np.average(values[peers], weights=lengths))

        return {
            "size_over_usual": over_usual(self._sizes),
            "stroke_over_usual": over_usual(self._strokes),
            "contrast_over_usual": over_usual(self._contrasts),
            "style_share": float(np.minimum(family, 40).sum() / lengths.sum()),
            "style_count": min(len(twins), 6),
            "style_length": float(np.median(family)),
        }

    def _peers(self, position: int) -> slice:
        return slice(max(0, position - PEERS), position + PEERS)
