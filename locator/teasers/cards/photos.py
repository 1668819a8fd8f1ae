"""Which pictures can be a teaser's, as icons, logos, portraits and patterns cannot."""

from itertools import islice

from locator.model.geometry import Box
from locator.teasers import vocabulary
from locator.teasers.news.addresses import destination
from locator.teasers.survey import Picture
from locator.urls import address, names_story

SMALLEST_SIDE = 36  # px; below this, a picture is an icon
THUMBNAIL_SIDE = 48  # px; an unlinked picture must have this much
PORTRAIT_SIDE = 70  # px; below this, it may be an author's portrait
LONGEST_SHAPE = 8  # times as long as wide; a longer picture is a rule, or a line of type
BANNER_WIDTH = 300  # px; a line of type this long may be a headline that is baked into a picture
LINKED_OVERLAP = 0.7  # IoU of a link with the background that it covers
BYLINE_DEPTH = 4  # how many levels above a portrait its byline may start


def is_photo(picture: Picture) -> bool:
    """Whether a picture has the size and shape of a teaser's."""
    short, long = sorted(picture.whole)
    if short < SMALLEST_SIDE or long > LONGEST_SHAPE * short:
        return False
    if picture.element.tag == "svg" or (picture.is_backdrop and not picture.is_fitted):
        return short >= PORTRAIT_SIDE
    return short >= PORTRAIT_SIDE or not picture.element.hint_words & vocabulary.DECORATION_HINTS


def is_banner(picture: Picture) -> bool:
    """Whether it is a linked image in the shape of one line of type."""
    width, height = picture.whole
    is_linked_image = picture.element.link is not None and picture.element.tag in ("img", "area")
    return is_linked_image and picture.box.width >= BANNER_WIDTH and width > LONGEST_SHAPE * height


def may_be_a_cards(picture: Picture) -> bool:
    """Whether a picture that does not link to a card's article can still be that card's.

    It may link to a section, to an author or to its own file, but not to another story. A small one in a byline is not.
    """
    link, side = picture.element.link, min(picture.whole)
    if link and not destination(link.url).place.endswith(vocabulary.IMAGE_FILES):
        found = address(link.url)
        return side >= PORTRAIT_SIDE and not found.query and not names_story(found.path)
    above = islice(picture.element.lineage(), BYLINE_DEPTH)
    in_byline = any(element.hint_words & vocabulary.BYLINE_HINTS for element in above)
    return side >= PORTRAIT_SIDE or (side >= THUMBNAIL_SIDE and not in_byline)


def is_wallpaper(picture: Picture, headline: Box, link: Box | None) -> bool:
    """Whether it is a pattern behind a headline. A background that is scaled, or that the link covers, is a photo."""
    is_linked = link is not None and link.iou(picture.box) > LINKED_OVERLAP
    return picture.is_backdrop and picture.box.contains(*headline.centre) and not (picture.is_fitted or is_linked)
