"""One display of a news item on a homepage, whether it was read from the page or from a screenshot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from locator.model.geometry import Box

Kind = Literal["article", "live", "video", "audio", "gallery"]


class Nodes(NamedTuple):
    """What a teaser is made of, as positions in its capture's survey. Its template is drawn from these."""

    frame: int  # 0 is the main frame
    texts: tuple[int, ...]  # the headline's, in reading order
    main_text: int | None  # the one among them that sets the headline's style
    picture: int | None


@dataclass(frozen=True)
class Teaser:
    """A headline, a picture or both. Boxes are in the pixels of the page or screenshot that it was read from."""

    headline: str  # where the words are baked into the picture, what the markup says of it
    headline_box: Box | None
    picture_box: Box | None = None
    url: str | None = None
    picture: str | None = None  # the picture's address
    font_size: float | None = None  # of the headline
    kicker: str | None = None
    summary: str | None = None
    card: Box | None = None  # the whole card, with kicker, summary and byline
    kind: Kind = "article"
    external: bool = False  # it leads to another site
    region: str | None = None  # the title of the list or block that it stands in
    block: str | None = None  # names that block in every capture of the page, whatever its links and its place
    unusual: bool = False  # its address is unlike those of the page's other news, so it may be a promotion
    unsure_words: bool = False  # the headline was read from pixels, and may have wrong or missing words
    nodes: Nodes | None = None  # None when it was read from pixels

    @cached_property
    def box(self) -> Box:
        """The smallest box round the headline and the picture."""
        return Box.around(box for box in (self.headline_box, self.picture_box) if box)
