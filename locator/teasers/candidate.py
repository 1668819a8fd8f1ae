"""A teaser in the making, which still points into its survey so that rules can look round it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from locator.model.geometry import Box
from locator.model.teaser import Nodes, Teaser
from locator.teasers.headlines.headline import Headline
from locator.teasers.survey import Element, Link, Picture, Survey


@dataclass(eq=False)
class Candidate:
    """A link with its headline, its picture or both. Boxes are the browser's geometry."""

    survey: Survey
    link: Link
    headline: Headline | None
    picture: Picture | None = None

    @property
    def url(self) -> str:
        return self.link.url

    @property
    def text(self) -> str:
        """The headline's words. Where they are baked into the picture, what the markup says of it."""
        if self.headline:
            return self.headline.text
        return " ".join((self.link.label or (self.picture.alt if self.picture else "")).split())

    @property
    def headline_box(self) -> Box | None:
        return self.headline.box if self.headline else None

    @property
    def picture_box(self) -> Box | None:
        return self.picture.box if self.picture else None

    @property
    def box(self) -> Box:
        return Box.around(box for box in (self.headline_box, self.picture_box) if box)

    @property
    def anchor(self) -> Element:
        """The element that shows its headline or, if it has none, its picture."""
        if self.headline:
            return self.headline.main.element
        assert self.picture
        return self.picture.element

    @property
    def is_covered(self) -> bool:
        """Whether the hit tests found something opaque over its headline or, if it has none, over its picture."""
        if self.headline:
            return self.headline.main.index in self.survey.covered_texts
        return self.picture is not None and self.picture.index in self.survey.covered_pictures

    def as_teaser(self) -> Teaser:
        """The plain value that the rest of the program sees."""
        headline, picture = self.headline, self.picture
        nodes = Nodes(
            frame=self.survey.number,
            texts=tuple(text.index for text in headline.texts) if headline else (),
            main_text=headline.main.index if headline else None,
            picture=picture.index if picture else None,
        )
        return Teaser(
            headline=self.text,
            headline_box=self.headline_box,
            picture_box=self.picture_box,
            url=self.url,
            picture=picture.address if picture else None,
            font_size=headline.main.size if headline else None,
            kicker=headline.kicker if headline else None,
            nodes=nodes,
        )


class InOrder:
    """Candidates of one frame, by the place of their anchors in the document."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._candidates = sorted(candidates, key=lambda each: each.anchor.index)
        self._starts = [each.anchor.index for each in self._candidates]

    def between(self, start: int, end: int, most: int | None = None) -> list[Candidate]:
        """Those from one element's position up to another's; with `most`, only the first so many."""
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        return self._candidates[first : min(last, first + most) if most else last]

    def within(self, block: Element, most: int | None = None) -> list[Candidate]:
        return self.between(block.index, block.end, most)

    def head_round(self, title: Element) -> Element:
        """The largest element round a title that holds none of them."""
        head = title
        while head.parent and not self.within(head.parent, most=1):
            head = head.parent
        return head

    def opens_block(self, head: Element) -> bool:
        """Whether an element comes before all of them in its parent, as opposed to standing in the flow of a column."""
        block = head.parent
        if not block or block.tag in ("body", "main"):
            return False
        return not self.between(block.index, head.index, most=1)

    def round(self, element: Element, reach: int) -> list[Candidate]:
        """The `reach` candidates before an element, and as many after it."""
        at = bisect_left(self._starts, element.index)
        return self._candidates[max(0, at - reach) : at + reach]


def by_frame(teasers: Iterable[Candidate]) -> Iterable[tuple[Survey, list[Candidate]]]:
    """Teasers by the frame that they stand in."""
    groups = defaultdict(list)
    for teaser in teasers:
        groups[teaser.survey].append(teaser)
    return groups.items()
