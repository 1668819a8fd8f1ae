"""A screenshot's lines and pictures, and the blocks of text that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from locator.model.geometry import Box
from locator.ocr.layout.blocks import Block, join, stacked, wrap_measures
from locator.ocr.layout.dividers import Divider, Dividers
from locator.ocr.layout.ink import Look
from locator.ocr.layout.lines import Line
from locator.ocr.teasers import weighing
from locator.ocr.teasers.headlines import company_measures, layout_measures, word_measures
from locator.ocr.teasers.weighing import Judge, Measures, Question

WRAPS = 0.5
MAY_WRAP = 0.1  # the next line is read too, in case its words show that it belongs


@dataclass(frozen=True)
class Layout:
    """Boxes are at the size of the web page, as are `width` and `height`."""

    width: int
    height: int
    lines: tuple[Line, ...]
    pictures: tuple[Box, ...] = ()
    dividers: tuple[Divider, ...] = ()
    smudges: tuple[Box, ...] = ()  # see `find_smudges`
    zoom: float = 1  # the screenshot's pixels for each of the layout's
    partly_illegible: bool = False
    judge: Judge = weighing.judge

    def with_words(self, read: Sequence[Line]) -> Layout:
        """This layout, once some of its lines have been read."""
        by_look = {line.look: line for line in read}
        return replace(self, lines=tuple(by_look.get(line.look, line) for line in self.lines))

    def wraps(self, question: Question = "wraps") -> dict[tuple[int, int], float]:
        """For each line and the one below it, the chance that they are one text."""
        below = stacked(self.lines)
        chances = self.judge(question, wrap_measures(Dividers(self.dividers), self.lines, below))
        return dict(zip(below.items(), chances, strict=True))

    def blocks(self, wraps: dict[tuple[int, int], float]) -> list[Block]:
        return join(self.lines, dict(pair for pair, chance in wraps.items() if chance >= WRAPS))

    @cached_property
    def beside_unread(self) -> set[Look]:
        """The lines whose text may go on in an unread line: one in the same type, right above or below."""
        found = set()
        for pair in stacked(self.lines).items():
            upper, lower = (self.lines[each] for each in pair)
            is_close = lower.look.box.y - upper.look.box.bottom < upper.look.size
            if is_close and upper.look.is_like(lower.look) and not (upper.text and lower.text):
                found |= {upper.look, lower.look}
        return found

    def text(self) -> str:
        """All that was read. Lines that stand one under another stay together, whether they are one text or not."""
        return "\n".join(column.text for column in join(self.lines, stacked(self.lines)) if column.text)

    def worth_reading(self, least: float) -> list[Look]:
        """The lines of the blocks that, by their layout, are headlines with a chance of `least` or more."""
        wraps = self.wraps("wraps_by_layout")
        blocks = self.blocks(wraps)
        chances = self.judge("headline_by_layout", self.layout_measures(blocks))
        likely = {
            line.look for block, chance in zip(blocks, chances, strict=True) if chance >= least for line in block.lines
        }
        wanted = set(likely)
        for pair, chance in wraps.items():
            looks = {self.lines[each].look for each in pair}
            if chance >= MAY_WRAP and looks & likely:
                wanted |= looks
        return [line.look for line in self.lines if line.look in wanted]

    def headline_chances(self, blocks: Sequence[Block]) -> list[float]:
        """For each of the page's blocks, the chance that it is a headline. One that was not read has none."""
        chances = self.judge("headline", self.measures(blocks))
        return [chance if block.text else 0 for block, chance in zip(blocks, chances, strict=True)]

    def layout_measures(self, blocks: Sequence[Block]) -> list[Measures]:
        return layout_measures(blocks, self.pictures, self.height)

    def measures(self, blocks: Sequence[Block]) -> list[Measures]:
        """For each block, all that tells whether it is a headline: its layout, its company and its words."""
        by_layout = self.layout_measures(blocks)
        by_company = company_measures(blocks, self.judge("headline_by_layout", by_layout))
        parts = zip(blocks, by_layout, by_company, strict=True)
        return [layout | company | word_measures(block.text) for block, layout, company in parts]
