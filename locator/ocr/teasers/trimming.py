"""Cut what is no part of a headline off its block: bullets, and a kicker or a time in another colour."""

from locator.ocr.layout.blocks import Block
from locator.ocr.layout.ink import Colour, contrast, hue_contrast
from locator.ocr.layout.lines import Line
from locator.ocr.text import breadth

OTHER_HUE = 60  # a JPEG smears colours, so only a clear difference counts
OTHER_SHADE = 75
MAX_AFFIX = 0.4  # the share of a block's text that a kicker or a time may take up
_MARKS = " •·・▪■□●○◎◦©®►▶▷>|/_"  # bullets, and what icons are read as


def trimmed(block: Block) -> tuple[Block, str | None]:
    """The headline in a block, and the kicker that stood before it."""
    lines, kicker = list(block.lines), None
    limit = MAX_AFFIX * breadth(block.text)
    if block.look.plain > 0.7:
        first = lines[0]
        if _is_kicker_line(block, limit):
            kicker = lines.pop(0).text.strip(_MARKS)
        elif start := _colour_change(block, at_start=True, limit=limit):
            kicker = first.text[:start].strip(_MARKS + ":[]【】") or None
            lines[0] = first.part(start, len(first.text))
        if end := _colour_change(Block(tuple(lines)), at_start=False, limit=limit):
            lines[-1] = lines[-1].part(0, end)
    first = lines[0]
    if 0 < (marks := len(first.text) - len(first.text.lstrip(_MARKS))) < len(first.text):
        lines[0] = first.part(marks, len(first.text))
    return Block(tuple(lines)), kicker


def _is_kicker_line(block: Block, limit: float) -> bool:
    first, *rest = block.lines
    is_other_hue = (hue_contrast(first.look.colour, line.look.colour) > OTHER_HUE for line in rest)
    return bool(rest) and breadth(first.text) <= limit and first.look.box.width < block.box.width and all(is_other_hue)


def _colour_change(block: Block, *, at_start: bool, limit: float) -> int | None:
    """Where in its first line the block takes on its own colour or, in its last line, leaves it."""
    line = block.lines[0 if at_start else -1]
    words, colours = line.words(), line.colours
    if len(words) < 2 or len(colours) != len(words):
        return None
    if not at_start:
        words, colours = words[::-1], colours[::-1]
    own = max(zip(words[1:], colours[1:], strict=True), key=lambda each: _weight(line, each[0], words[0]))[1]
    count = next(index for index, colour in enumerate(colours) if not _differs(colour, own))
    if not count or any(_differs(colour, own, 1.5) for colour in colours[count:]):
        return None
    affix = "".join(line.text[start:end] for start, end in words[:count])
    if breadth(affix) > limit or (len(affix) < 3 and affix.isalpha()):  # a short word's colour is measured badly
        return None
    return words[count][0 if at_start else 1]


def _weight(line: Line, word: tuple[int, int], outermost: tuple[int, int]) -> float:
    """How well a word shows the headline's own colour: best if it is long, and far from the line's end."""
    return min(breadth(line.text[word[0] : word[1]]), 5) * abs(word[0] - outermost[0])


def _differs(first: Colour, second: Colour, times: float = 1) -> bool:
    return hue_contrast(first, second) > times * OTHER_HUE or contrast(first, second) > times * OTHER_SHADE
