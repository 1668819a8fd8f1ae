"""A teaser as HTML that holds only its headline and picture, with the computed styles inlined.

Each line of text is placed by itself, so that it breaks as on the page. Places are relative to the teaser's
own top left: of its place on the page, the HTML keeps only the fraction of a pixel at which it starts.
"""

import math
from collections.abc import Sequence
from copy import deepcopy
from html import escape
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from locator.model.geometry import Box
from locator.model.teaser import Teaser

Drawing = dict[str, Any]  # what describe.js says of one text or picture
Origin = tuple[float, float]  # of a frame, on the page
MARGIN = (12, 6)  # blank pixels beside, and above and below, a headline
NEXT_WORD, ELLIPSIS = (0.2, 0.75), (-1.7, 0.5)  # em from the end of a line
LEAST_CONTRAST = 60  # grey levels; with less, the text must stand on a picture or a gradient
LIGHT_INK = 110  # grey level; lighter text is then drawn on the dark ground
DARK_GROUND, LIGHT_GROUND = (40, 40, 40), (235, 235, 235)
# A plate is the element that paints the colour behind a text: a badge, a highlight or the card.
UNDER_ALL = 0.95  # of a headline's area; a plate under this much of it is its ground
OWN_PLATE = 0.9  # of a picture's area; a smaller plate lies on the picture, and not under it


class TemplatePart(NamedTuple):
    """A headline or a picture as one element, and the whole pixels that it covers on the page."""

    element: Element
    area: Box
    ground: Sequence[float]  # the colour behind it
    font: str = ""
    clear: Box | None = None  # these two are on the page: see `Patch`
    hole: Box | None = None


def headline_piece(teaser: Teaser, texts: Sequence[Drawing], main: Drawing, origin: Origin) -> TemplatePart:
    """The headline, line by line. `main` is the one of its `texts` that sets its style."""
    assert teaser.headline_box
    area = _area_round(teaser.headline_box, [_on_page(origin, plate) for plate in main["plates"]])
    element = Element("div", style="overflow:hidden;white-space:pre;")
    for text in texts:
        if text["behind"] != main["behind"]:  # a badge, or a kicker on a colour of its own
            fill = f"background:{_rgb(text['behind'])};"
            for plate in text["plates"]:
                element.insert(0, Element("div", style=fill + _position(_inside(area, origin, plate))))
        style = f"{text['css']}color:{_rgb(text['colour'])};"
        for line in text["lines"]:
            rect, seen = (_inside(area, origin, line[name]) for name in ("rect", "seen"))
            # A line as high as its own text has no leading, so the baseline falls where it does on the page.
            line_height = rect.width if text["isVertical"] else rect.height
            place = f"{_position(rect)}line-height:{line_height}px;{_clip(rect, seen)}"
            SubElement(element, "div", lang=text["language"], style=style + place).text = line["text"]
    return TemplatePart(element, area, _ground(teaser, main), main["font"], *_ending(teaser, texts[-1], origin))


def _area_round(headline: Box, plates: Sequence[Box]) -> Box:
    """The headline and a margin, which ends where the colour behind the headline does."""
    area = _whole_pixels(headline.grown(*MARGIN))
    for plate in plates:
        if plate.overlap(headline) > UNDER_ALL * headline.area:
            return area.intersection(plate.grown(-1, -1).rounded()) or area
    return area


def _ending(teaser: Teaser, last: Drawing, origin: Origin) -> tuple[Box | None, Box | None]:
    """The blank where a further word would start, if the page has one; and where an ellipsis may hide letters."""
    if last["isVertical"] or not last["lines"]:
        return None, None
    size, line = last["size"], _on_page(origin, last["lines"][-1]["seen"])

    def past_end(near: float, far: float, height: float) -> Box:
        left = line.x - far * size if last["isRightToLeft"] else line.right + near * size
        return Box(left, line.centre[1] - height / 2, (far - near) * size, height)

    if last["isCut"]:
        return None, past_end(*ELLIPSIS, line.height)
    clear = past_end(*NEXT_WORD, 2 * size / 3)
    is_taken = last["isFollowed"] or (teaser.picture_box and teaser.picture_box.gap(clear) < 2)
    if is_taken:
        return None, None
    return clear, None


def picture_piece(teaser: Teaser, picture: Drawing, origin: Origin) -> TemplatePart:
    """The picture, cropped and fitted to its slot as on the page."""
    assert teaser.picture_box
    area = teaser.picture_box.rounded()
    element = Element("div", style="overflow:hidden;")
    style = f"{picture['css']}box-sizing:border-box;{_position(_inside(area, origin, picture['rect']))}"
    if picture["address"]:
        element.append(Element("img", src=picture["address"], style=style))
    else:
        element.append(Element("div", style=style))
    if picture["backdrop"]:  # an image element can be waited for, and a background cannot
        element.append(Element("img", src=picture["backdrop"], hidden=""))
    return TemplatePart(element, area, picture["behind"], hole=teaser.headline_box)


def arrange(pieces: Sequence[TemplatePart], places: Sequence[Box], width: float, height: float) -> Element:
    """One white element that holds a copy of each piece at its place."""
    size = f"width:{width}px;height:{height}px;"
    holder = Element("div", style=f"position:relative;overflow:hidden;background:#fff;direction:ltr;{size}")
    for piece, place in zip(pieces, places, strict=True):
        holder.insert(0, Element("div", style=f"background:{_rgb(piece.ground)};{_position(place)}"))  # under all
        holder.append(element := deepcopy(piece.element))
        element.set("style", element.get("style", "") + _position(place))
    return holder


def standalone(title: str, content: Element) -> str:
    """A whole document that shows `content` and can run nothing."""
    policy = """<meta http-equiv="Content-Security-Policy" content="script-src 'none'">"""
    head = f'<!doctype html>\n<meta charset="utf-8">{policy}<title>{escape(title)}</title>'
    return f'{head}<body style="margin:0">{html_of(content)}</body>'


def html_of(element: Element) -> str:
    return tostring(element, encoding="unicode", method="html")


def _position(box: Box) -> str:
    return f"position:absolute;left:{box.x}px;top:{box.y}px;width:{box.width}px;height:{box.height}px;"


def _on_page(origin: Origin, rect: Sequence[float]) -> Box:
    return Box.from_edges(*rect).moved(*origin)


def _inside(area: Box, origin: Origin, rect: Sequence[float]) -> Box:
    return _on_page(origin, rect).moved(-area.x, -area.y)


def _clip(rect: Box, seen: Box) -> str:
    """The style that shows only the `seen` part of a line. Letters may reach past the sides that are not cut."""
    cuts = [seen.y - rect.y, rect.right - seen.right, rect.bottom - seen.bottom, seen.x - rect.x]
    if max(cuts) < 0.5:
        return ""
    top, right, bottom, left = (cut if cut >= 0.5 else -rect.height for cut in cuts)
    return f"clip-path:inset({top}px {right}px {bottom}px {left}px);"


def _whole_pixels(box: Box) -> Box:
    return Box.from_edges(math.floor(box.x), math.floor(box.y), math.ceil(box.right), math.ceil(box.bottom))


def _ground(teaser: Teaser, text: Drawing) -> Sequence[float]:
    """The colour behind a text; where it stands on a picture or a gradient, a grey on which it can be read."""
    ink, paper = (0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue, *_ in (text["colour"], text["behind"]))
    headline, picture = teaser.headline_box, teaser.picture_box
    has_own_plate = picture and any(Box.from_edges(*plate).area < OWN_PLATE * picture.area for plate in text["plates"])
    is_on_picture = headline and picture and picture.contains(*headline.centre) and not has_own_plate
    if abs(ink - paper) >= LEAST_CONTRAST and not is_on_picture:
        return list(text["behind"])
    return DARK_GROUND if ink > LIGHT_INK else LIGHT_GROUND


def _rgb(channels: Sequence[float]) -> str:
    return f"rgb({','.join(map(str, channels))})"
