"""Many templates on one sheet, drawn in the homepage's own tab, where its fonts and pictures already are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.teaser import Nodes, Teaser
from locator.rendering.markup import TemplatePart, arrange, headline_piece, html_of, picture_piece, standalone
from locator.vision.arrays import Gray, gray
from locator.vision.patch import Patch

if TYPE_CHECKING:
    from locator.browser.tab import Tab

Key = tuple[Teaser, str]  # and "headline" or "picture"
SHEET_HEIGHT = 12_000  # px; more templates than fit go on further sheets


class Template(NamedTuple):
    """A teaser's standalone HTML document, and its screenshot (BGR)."""

    html: str
    image: Image


class Sheet:
    """Renders the pieces of teasers, each once. One call takes one screenshot, however many teasers it is given."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._patches: dict[Key, Patch | None] = {}

    def headlines(self, teasers: Sequence[Teaser]) -> list[Patch | None]:
        """None for a teaser that is a picture alone. Its picture, which any search needs, joins the same sheet."""
        self._render(teasers, [teaser for teaser in teasers if not teaser.headline_box])
        return [self._patches[teaser, "headline"] for teaser in teasers]

    def pictures(self, teasers: Sequence[Teaser]) -> list[Patch | None]:
        """None for a teaser without a picture, or whose picture has not loaded."""
        self._render([], teasers)
        return [self._patches[teaser, "picture"] for teaser in teasers]

    def template(self, teaser: Teaser) -> Template:
        """The picture and the headline together, as they stand to each other on the page."""
        pieces = [*self._picture_pieces([teaser]).values(), *self._headline_pieces([teaser]).values()]
        area = Box.around([teaser.box.rounded(), *(piece.area for piece in pieces)])
        places = [piece.area.moved(-area.x, -area.y) for piece in pieces]
        content = arrange(pieces, places, area.width, area.height)
        return Template(standalone(teaser.headline, content), self._draw(content, area.width, area.height))

    def _render(self, headlines: Sequence[Teaser], pictures: Sequence[Teaser]) -> None:
        pieces: dict[Key, TemplatePart] = {}
        wanted = [("headline", headlines, self._headline_pieces), ("picture", pictures, self._picture_pieces)]
        for kind, teasers, pieces_of in wanted:
            new = [teaser for teaser in teasers if (teaser, kind) not in self._patches]
            pieces |= {(teaser, kind): piece for teaser, piece in pieces_of(new).items()}
        width = self._tab.width
        for places in _shelve({key: piece.area for key, piece in pieces.items()}, width):
            height = max(place.bottom for place in places.values())
            content = arrange([pieces[key] for key in places], list(places.values()), width, height)
            pixels = gray(self._draw(content, width, height))
            self._patches |= {key: _cut(pixels, place, pieces[key], key[0].box) for key, place in places.items()}
        for kind, teasers, _ in wanted:
            self._patches |= {(teaser, kind): self._patches.get((teaser, kind)) for teaser in teasers}

    def _draw(self, content: Element, width: float, height: float) -> Image:
        return self._tab.draw(html_of(content), width, height)

    def _headline_pieces(self, teasers: Sequence[Teaser]) -> dict[Teaser, TemplatePart]:
        pieces = {}
        for frame, group in _by_frame(teaser for teaser in teasers if teaser.headline_box).items():
            origin = self._tab.frames()[frame].origin
            wanted = [text for nodes in group.values() for text in nodes.texts]
            drawn = dict(zip(wanted, self._tab.describe(frame, texts=wanted)["texts"], strict=True))
            for teaser, nodes in group.items():
                assert nodes.main_text is not None
                texts = [drawn[text] for text in nodes.texts]
                pieces[teaser] = headline_piece(teaser, texts, drawn[nodes.main_text], origin)
        return pieces

    def _picture_pieces(self, teasers: Sequence[Teaser]) -> dict[Teaser, TemplatePart]:
        pieces = {}
        for frame, group in _by_frame(teaser for teaser in teasers if teaser.picture_box).items():
            origin = self._tab.frames()[frame].origin
            wanted = [nodes.picture for nodes in group.values() if nodes.picture is not None]
            for teaser, picture in zip(group, self._tab.describe(frame, pictures=wanted)["pictures"], strict=True):
                if picture["address"] or picture["backdrop"]:
                    pieces[teaser] = picture_piece(teaser, picture, origin)
        return pieces


def _by_frame(teasers: Iterable[Teaser]) -> dict[int, dict[Teaser, Nodes]]:
    """Teasers and their nodes by the frame that they stand in, since a page script sees one frame."""
    groups: dict[int, dict[Teaser, Nodes]] = defaultdict(dict)
    for teaser in teasers:
        if teaser.nodes:
            groups[teaser.nodes.frame][teaser] = teaser.nodes
    return groups


def _cut(sheet: Gray, place: Box, piece: TemplatePart, box: Box) -> Patch:
    """A piece's pixels, with its offset from its teaser's box and not its place on the page."""
    clear, hole = (each and each.moved(-box.x, -box.y) for each in (piece.clear, piece.hole))
    return Patch(sheet[place.slices], piece.area.x - box.x, piece.area.y - box.y, piece.font, clear, hole)


def _shelve(areas: dict[Key, Box], width: float) -> Iterator[dict[Key, Box]]:
    """A place for each area on sheets of this width: tallest first, in rows."""
    places: dict[Key, Box] = {}
    x = y = row_height = 0.0
    for key, area in sorted(areas.items(), key=lambda item: (-item[1].height, -item[1].width)):
        if x and x + area.width > width:
            x, y, row_height = 0, y + row_height, 0
            if y + area.height > SHEET_HEIGHT:
                yield places
                places, y = {}, 0
        places[key] = Box(x, y, area.width, area.height)
        x, row_height = x + area.width, max(row_height, area.height)
    if places:
        yield places
