"""Where a known text stands whole on the page, it shows where a block starts and ends better than layout does."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from locator.ocr.layout.blocks import Block, join
from locator.ocr.layout.ink import hue_contrast
from locator.ocr.layout.lines import Line
from locator.ocr.layout.page_layout import WRAPS, Layout
from locator.ocr.links.known_texts import TextIndex, overlap
from locator.ocr.text import breadth, is_wide
from locator.text.words import letter_positions, letters

WHOLE = 0.84  # a known text is on the page if this much of it agrees
MIN_BREADTH = 8  # a shorter one may stand inside another text by chance
SLACK = 2  # letters at the end of a line that may have been misread, or be an icon

LetterPlace = tuple[int, int]  # a line's position in the layout, and a character's in the line


def recut(layout: Layout, known: Sequence[str]) -> list[Block]:
    """The page's blocks, cut and joined so that each of `known` that stands whole on the page is a block.

    `known` holds the `letters` of each text.
    """
    wraps = layout.wraps()
    lines, index = layout.lines, TextIndex(known)
    position_of = {line.look: position for position, line in enumerate(lines)}
    may_wrap = {a: b for (a, b), chance in wraps.items() if chance >= WRAPS or _alike(lines[a], lines[b])}
    blocks = []
    for run in join(lines, may_wrap):
        positions = [position_of[line.look] for line in run.lines]
        places = [(each, at) for each in positions for at in letter_positions(lines[each].text)]
        spans = _known_spans(lines, places, known, index)
        blocks += _cut(lines, positions, [(places[start], places[end - 1]) for start, end in spans], wraps)
    return sorted(blocks, key=lambda block: (block.box.y, block.box.x))


def _alike(upper: Line, lower: Line) -> bool:
    """Whether the two are in one type, unlike a kicker and its headline."""
    a, b = upper.look, lower.look
    is_one_type = a.is_like(b, 0.15)
    is_close = b.box.y - a.box.bottom < a.size
    return bool(upper.text and lower.text) and is_one_type and is_close and hue_contrast(a.colour, b.colour) < 50


def _known_spans(
    lines: Sequence[Line], places: list[LetterPlace], known: Sequence[str], index: TextIndex
) -> list[tuple[int, int]]:
    """The stretches of a run's letters that are known texts. Where two overlap, the one with more agreement wins."""
    read = "".join(letters(lines[each].text) for each in dict.fromkeys(line for line, _ in places))
    asked = [read, *(letters(lines[each].text) for each in dict.fromkeys(line for line, _ in places))]
    found = []
    for text in {known[each] for piece in asked for each in index.candidates(piece)}:
        if breadth(text) < MIN_BREADTH or len(text) * WHOLE > len(read):
            continue
        fit = overlap(read, text)
        if fit.likeness >= WHOLE and (fit.known.stop - fit.known.start) >= WHOLE * len(text):
            start, end = _at_border(lines, places, fit.read.start), _at_border(lines, places, fit.read.stop)
            if start is not None and end is not None and start < end:
                found.append((-(2 * fit.likeness - 1) * len(text), start, end))
    spans: list[tuple[int, int]] = []
    for _, start, end in sorted(found):
        if all(end <= other_start or start >= other_end for other_start, other_end in spans):
            spans.append((start, end))
    return sorted(spans)


def _at_border(lines: Sequence[Line], places: list[LetterPlace], letter: int) -> int | None:
    """The end of a line near this letter, or else the end of a word. None if it is in the middle of a word."""
    near = sorted(range(max(0, letter - SLACK), min(len(places), letter + SLACK) + 1), key=lambda at: abs(at - letter))

    def ends_line(at: int) -> bool:
        return at in (0, len(places)) or places[at - 1][0] != places[at][0]

    def ends_word(at: int) -> bool:
        return ends_line(at) or places[at][1] - places[at - 1][1] > 1

    if ends_word(letter):
        return letter
    border = next(filter(ends_line, near), None)
    if border is None and any(is_wide(lines[line].text[at]) for line, at in places[letter - 1 : letter + 1]):
        return letter
    return next(filter(ends_word, near), None) if border is None else border


def _cut(
    lines: Sequence[Line],
    positions: list[int],
    spans: list[tuple[LetterPlace, LetterPlace]],
    wraps: dict[tuple[int, int], float],
) -> list[Block]:
    """A block for each span, from its first place to its last. The rest is joined as the layout would have it."""
    pieces: list[tuple[int | None, int, Line]] = []  # the span that it is in, its line's position, and the piece
    for position in positions:
        line = lines[position]
        owners = [_span_at(spans, (position, at)) for at in letter_positions(line.text)]
        if len(set(owners)) <= 1:
            pieces.append((next(iter(owners), None), position, line))
            continue
        for owner, group in groupby(zip(owners, letter_positions(line.text), strict=True), key=lambda each: each[0]):
            characters = [at for _, at in group]
            pieces.append((owner, position, line.part(characters[0], characters[-1] + 1)))
    blocks = [[pieces[0][2]]]
    for (owner, position, _), (next_owner, next_position, piece) in pairwise(pieces):
        if owner == next_owner and (owner is not None or wraps.get((position, next_position), 0) >= WRAPS):
            blocks[-1].append(piece)
        else:
            blocks.append([piece])
    return [Block(tuple(block)) for block in blocks]


def _span_at(spans: list[tuple[LetterPlace, LetterPlace]], place: LetterPlace) -> int | None:
    return next((number for number, (first, last) in enumerate(spans) if first <= place <= last), None)
