"""Join text lines into blocks: a headline, a summary, a menu item."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from locator.model.geometry import Box
from locator.ocr.layout.dividers import Dividers
from locator.ocr.layout.ink import Look, contrast, hue_contrast
from locator.ocr.layout.lines import Line
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.teasers.weighing import Measures
from locator.ocr.text import is_wide, joined

REACH = 1.6  # a line further below than this many line heights never carries on the text
OTHER_SIZE = 1.8  # nor does one whose type is this many times as large or as small
NO_NEIGHBOUR = 4  # stands for the pitch, in font sizes, to a line that is not there
BULLETS = "•·・▪■●○◦►▶"


@dataclass(frozen=True)
class Block:
    """Lines that read as one text."""

    lines: tuple[Line, ...]

    @cached_property
    def box(self) -> Box:
        return Box.around(line.look.box for line in self.lines)

    @cached_property
    def text(self) -> str:
        return joined(line.text for line in self.lines)

    @cached_property
    def size(self) -> float:
        return median(line.look.size for line in self.lines)

    @cached_property
    def length(self) -> float:
        """Of all its lines together, in font sizes."""
        return sum(line.look.box.width for line in self.lines) / self.size

    @cached_property
    def look(self) -> Look:
        """That of the longest line, which is measured best."""
        return max((line.look for line in self.lines), key=lambda look: look.box.width)


def stacked(lines: Sequence[Line]) -> dict[int, int]:
    """For each line that has one, the line straight below it that may carry on its text."""
    index = BoxIndex([line.look.box for line in lines])
    uppers: dict[int, list[int]] = {}
    for upper, line in enumerate(lines):
        lower = index.below(line.look.box, REACH * line.look.box.height)
        if lower is not None and _may_follow(line, lines[lower]):
            uppers.setdefault(lower, []).append(upper)

    def nearest(candidates: list[int], lower: Look) -> int:
        # Of a kicker and a headline in one row, the headline is the one in the next line's colour.
        last = max(lines[each].look.box.y for each in candidates)
        row = [each for each in candidates if lines[each].look.box.bottom > last]
        return min(
            row, key=lambda each: contrast(lines[each].look.colour, lower.colour) - lines[each].look.box.width / 8
        )

    return {nearest(candidates, lines[lower].look): lower for lower, candidates in uppers.items()}


def join(lines: Sequence[Line], next_line: dict[int, int]) -> list[Block]:
    """The blocks that come of following `next_line`, in the order of their first lines."""
    blocks = []
    continued = set(next_line.values())
    for first in range(len(lines)):
        if first not in continued:
            chain = [first]
            while chain[-1] in next_line:
                chain.append(next_line[chain[-1]])
            blocks.append(Block(tuple(lines[each] for each in chain)))
    return blocks


def wrap_measures(dividers: Dividers, lines: Sequence[Line], below: dict[int, int]) -> list[Measures]:
    """For each pair in `below`, what tells whether the lower line carries on the upper one."""
    above = {lower: upper for upper, lower in below.items()}
    pitches = {upper: _pitch(lines[upper].look, lines[lower].look) for upper, lower in below.items()}
    rows = []
    for upper, lower in below.items():
        first, second = lines[upper].look, lines[lower].look
        column = [lines[each].look for each in _column(upper, above, below) if lines[each].look.is_like(first)]
        widest = max(look.box.width for look in column)
        before, after = pitches.get(above.get(upper, -1), NO_NEIGHBOUR), pitches.get(lower, NO_NEIGHBOUR)
        rows.append(
            _pair_measures(dividers, first, second)
            | _word_measures(lines[upper].text, lines[lower].text)
            | {
                "pitch_over_neighbours": pitches[upper] - min(before, after),
                "pitch_under_neighbours": max(before, after) - pitches[upper],
                "lines_alike_in_column": len(column),
                "upper_fills_column": first.box.width / widest,
                "text_word_would_fit": (widest - first.box.width - _first_word_width(lines[lower])) / first.size,
            }
        )
    return rows


def _may_follow(upper: Line, lower: Line) -> bool:
    is_other_size = abs(math.log(lower.look.size / upper.look.size)) > math.log(OTHER_SIZE)
    is_next_item = lower.text.startswith(tuple(BULLETS)) or (
        upper.text.endswith(("...", "…")) and lower.text[:1].isupper()
    )
    return not (is_other_size or is_next_item)


def _pair_measures(dividers: Dividers, upper: Look, lower: Look) -> Measures:
    a, b, size = upper.box, lower.box, max(upper.size, lower.size)
    between = Box.from_edges(max(a.x, b.x), a.bottom + 2, min(a.right, b.right), b.y - 1)
    return {
        "size": size,
        "pitch": _pitch(upper, lower),
        "gap": (b.y - a.bottom) / size,
        "size_change": abs(math.log(lower.size / upper.size)),
        "height_change": abs(math.log(b.height / a.height)),
        "body_change": abs(math.log(lower.body * lower.size / (upper.body * upper.size))),
        "stroke_change": abs(math.log(lower.stroke / upper.stroke)),
        "colour_change": contrast(upper.colour, lower.colour),
        "hue_change": hue_contrast(upper.colour, lower.colour),
        "paper_change": contrast(upper.paper, lower.paper) * min(upper.plain, lower.plain),
        "misalignment": min(abs(a.x - b.x), abs(a.right - b.right), abs(a.centre[0] - b.centre[0])) / size,
        "indent": (b.x - a.x) / size,
        "lower_longer_by": (b.width - a.width) / size,
        "upper_length": a.width / size,
        "lower_length": b.width / size,
        "rule_between": dividers.across(between) * (not upper.underlined),
    }


def _word_measures(upper: str, lower: str) -> Measures:
    upper, lower = upper.strip(), lower.strip()
    last_word = upper.rpartition(" ")[2]
    words = [word for word in f"{upper} {lower}".split() if len(word) > 3]
    is_title_case = sum(word[0].isupper() for word in words) > 0.7 * len(words)
    return {
        "text_unread": bool(upper) != bool(lower),
        "text_upper_ends_sentence": upper.endswith((".", "…", "?", "!", "。")),
        "text_upper_ends_open": upper.endswith((",", "-", ":", "、")) or (last_word.islower() and len(last_word) <= 3),
        "text_lower_starts_small": lower[:1].islower(),
        "text_lower_starts_capital": lower[:1].isupper() and not is_title_case,
        "text_lower_starts_digit": lower[:1].isdigit(),
        "text_lower_starts_mark": lower.startswith(tuple(">»|-–—[【")),
        "text_case_changes": upper.isupper() != lower.isupper(),
        "text_wide": sum(map(is_wide, upper)) > len(upper) / 2,
    }


def _first_word_width(line: Line) -> float:
    """A browser wraps a line only when the next word does not fit. An unread word is taken to be of usual length."""
    word = line.text.partition(" ")[0]
    if not word:
        return 3 * line.look.size
    characters = 1 if is_wide(word[0]) else len(word) + 1
    return line.look.box.width * characters / len(line.text)


def _pitch(upper: Look, lower: Look) -> float:
    return (lower.baseline - upper.baseline) / max(upper.size, lower.size)


def _column(line: int, above: dict[int, int], below: dict[int, int]) -> list[int]:
    """The line, and up to four that are stacked on either side of it."""
    column = [line]
    for step in (above, below):
        at = line
        for _ in range(4):
            if at in step:
                at = step[at]
                column.append(at)
    return column
