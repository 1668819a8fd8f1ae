"""The way from a screenshot to its lines, its pictures and the words worth reading."""

from collections.abc import Sequence
from dataclasses import replace

from locator.model.geometry import Box
from locator.model.image import Image
from locator.ocr.engines import networks
from locator.ocr.engines.detection import find_lines
from locator.ocr.engines.recognition import illegible_share, read_lines
from locator.ocr.layout.dividers import find_dividers
from locator.ocr.layout.ink import Look
from locator.ocr.layout.lines import Line
from locator.ocr.layout.nearby import BoxIndex
from locator.ocr.layout.page_layout import Layout
from locator.ocr.layout.picture_boxes import find_pictures
from locator.ocr.layout.unread import find_smudges
from locator.ocr.layout.zoom import at_page_size, zoom_of
from locator.ocr.progress import Progress
from locator.ocr.teasers import notices

# How much is read, as the least chance of being a headline. Reading takes most of the time.
SURE_LINES = 0.8  # for a glance at what page this is
LIKELY_LINES = 0.04  # to list the teasers
POSSIBLE_LINES = 0.001  # where a list of links or a search knows the words
ALL_LINES = 0.0  # to be sure that some words are not on the page
PARTLY_ILLEGIBLE = 0.2  # with a greater share of its plain lines unreadable, a page counts as partial
PHOTO = 80  # pixels; a lower picture may be a blurred headline
LINE_SHAPE = 4.5  # if it is this many times as wide as high


def glance(screenshot: Image, count: int) -> list[str]:
    """What at most `count` lines of headlines say, from all over a screenshot. That tells which page it is."""
    image = at_page_size(screenshot, zoom_of(screenshot))
    layout = _unread_layout(image)
    sure = layout.worth_reading(SURE_LINES)
    chosen = sure[:: 1 + len(sure) // (count + 1)]
    if len(sure) < count:  # the layout of a sparse page says little
        chosen += [look for look in layout.worth_reading(POSSIBLE_LINES) if look not in sure]
    return [line.text for line in read_lines(image, chosen[:count])]


def read_page(
    screenshot: Image, least: float = LIKELY_LINES, *, skip: Sequence[Box] = (), progress: Progress | None = None
) -> Layout:
    """Find a screenshot's lines and pictures, and read the lines that may be headlines.

    A line is read if its layout gives it a chance of `least` or more of being a headline.
    Text in the boxes `skip`, which are in the screenshot's pixels, is not read.
    """
    networks.load()
    zoom = zoom_of(screenshot)
    image = at_page_size(screenshot, zoom)
    layout = _unread_layout(image, progress)
    skipped = BoxIndex([box.scaled(1 / zoom) for box in skip])
    wanted = [look for look in lines_to_read(layout, least) if not skipped.near(Box(*look.box.centre, 0, 0))]
    read = read_lines(image, wanted, progress)
    photos = [box for box in layout.pictures if box.height >= PHOTO or box.width < LINE_SHAPE * box.height]
    smudges = find_smudges(image, photos + [line.look.box for line in read if line.text]) if least == ALL_LINES else []
    is_partly_illegible = illegible_share(read) > PARTLY_ILLEGIBLE
    return replace(layout.with_words(read), smudges=tuple(smudges), zoom=zoom, partly_illegible=is_partly_illegible)


def lines_to_read(layout: Layout, least: float) -> list[Look]:
    """The lines that are headlines with a chance of `least` or more, and those that would give a notice away."""
    wanted = layout.worth_reading(least)
    return wanted + notices.telling_lines(layout, wanted)


def _unread_layout(image: Image, progress: Progress | None = None) -> Layout:
    looks = find_lines(image, progress)
    pictures = find_pictures(image, looks)
    return Layout(
        width=image.shape[1],
        height=image.shape[0],
        lines=tuple(map(Line, looks)),
        pictures=tuple(pictures),
        dividers=tuple(find_dividers(image, [*pictures, *(look.box for look in looks)])),
    )
