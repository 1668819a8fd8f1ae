"""A stored front page with its marks, and contact sheets of several."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo

import numpy as np

from locator.errors import InputError
from locator.history import fronts
from locator.history.fronts import Front
from locator.history.outlets.stories import Stories
from locator.history.outlets.wall import Wall, day_of, window_top
from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.marking import BoxMark, draw_marks
from locator.model.results import timestamp
from locator.reports.pictures.drawing import MARGIN, caption, flaws_of, paper, pixels_of, place_of, thinned, time_of
from locator.reports.pictures.picture import Picture
from locator.store.base import BaseStore
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture
from locator.store.tracking.sites import Site

CHANGE_WORDS = {"entered": "new", "promoted": "rising", "demoted": "falling", "retitled": "retitled"}
CELL_SCALE = 0.45  # of a desktop page: its larger headlines can still be read
LEAST_CELL_WIDTH = 300  # px; a phone's page is shrunk less
MAX_SCREENS = 10  # of each page on a sheet
MAX_PLACES = 4  # of a story, in a caption
TITLE_LETTERS = 140
MAX_HOURS = 48
MAX_OUTLETS = 100
SAME_MOMENT = timedelta(days=1)  # a capture further off than this cannot stand for the moment


def marked_page(
    store: BaseStore, site: Site, at: datetime | None, zone: tzinfo, story: str = "", screens: int | None = None
) -> Picture:
    """The capture nearest to `at`, or the latest, with each teaser's box, place and changes.

    The lead stands out in blue, or else the `story` that a URL or some words mean. `screens` keeps to the top.
    """
    capture = fronts.capture_at(store, site.id, at)
    if not capture:
        raise InputError(f"{site.label} has no capture yet")
    if screens is not None and screens < 1:
        raise InputError("a picture needs at least one screen")
    front = fronts.light(store, fronts.front(store, site, capture), [story])
    height = min(capture.height, screens * capture.fold) if screens else capture.height
    changes, marks = front.marks, []
    for teaser in front.teasers:
        full = " ".join([place_of(teaser), *(CHANGE_WORDS[kind] for kind in changes.get(teaser.article_id, []))])
        stands_out = teaser.article_id in front.lit if story else teaser.lead
        marks.append(BoxMark(teaser.box, (full, place_of(teaser), str(teaser.place)), stands_out))
    page = draw_marks(pixels_of(store, front, Box(0, 0, capture.width, height)), marks, capture.fold)
    return Picture([_captioned(page, site.title, front, zone, story)])


def sheet_of_outlets(
    store: BaseStore, sites: Sequence[Site], at: datetime | None, zone: tzinfo, story: str = "", screens: int = 1
) -> Picture:
    """Each site's first screens at one moment, or at its latest capture. A site with no capture near is left out.

    A `story` that is given by one article's URL stands out on the other sites too, each in its own words.
    """
    nearest = [(site, fronts.capture_at(store, site.id, at)) for site in sites]
    shown = [(site, each) for site, each in nearest if each and (not at or abs(each.captured_at - at) <= SAME_MOMENT)]
    if not shown:
        raise InputError(f"there is no capture {f'within a day of {timestamp(at)}' if at else 'yet'}")
    pages = _lit_pages(store, shown, story)
    lit = frozenset(article_id for page in pages for article_id in page.lit)
    if lit and len(pages) > 1 and "/" in story:
        stories = Stories(store, day_of(store, sites, at, zone))
        pages = [page._replace(lit=lit | stories.on_same_stories(lit)) for page in pages]
    return _sheet(store, pages, zone, story, screens)


def sheet_of_wall(store: BaseStore, wall: Wall, zone: tzinfo) -> Picture:
    """The wall's pages with what it has lit, each scrolled to that."""
    name = wall.story.main_article.title if wall.story else wall.words
    return _sheet(store, wall.pages, zone, name, screens=1, scrolled=True)


def sheet_of_hours(
    store: BaseStore,
    site: Site,
    since: datetime | None,
    until: datetime | None,
    zone: tzinfo,
    story: str = "",
    screens: int = 1,
) -> Picture:
    """One site's first screens, hour by hour. A period of more than MAX_HOURS is thinned evenly."""
    hours: dict[str, StoredCapture] = {}
    for capture in sorted(captures.captures_between(store, site.id, since, until), key=lambda each: bool(each.partial)):
        hours.setdefault(f"{capture.captured_at.astimezone(zone):%F %H %z}", capture)
    if not hours:
        raise InputError(f"{site.label} has no capture in that period")
    in_order = sorted(hours.values(), key=lambda each: each.captured_at)
    pages = _lit_pages(store, [(site, capture) for capture in thinned(in_order, MAX_HOURS)], story)
    return _sheet(store, pages, zone, story, screens)


def _lit_pages(store: BaseStore, shown: Sequence[tuple[Site, StoredCapture]], story: str) -> list[Front]:
    return [fronts.light(store, fronts.unmarked(store, site, capture), [story]) for site, capture in shown]


def _sheet(
    store: BaseStore, pages: Sequence[Front], zone: tzinfo, story: str, screens: int, *, scrolled: bool = False
) -> Picture:
    if not 1 <= screens <= MAX_SCREENS:
        raise InputError(f"a sheet shows from 1 to {MAX_SCREENS} screens of each page")
    if len(pages) > MAX_OUTLETS:
        raise InputError(f"a sheet holds {MAX_OUTLETS} sites at most; name those that you want")
    drawable = [page for page in pages if page.capture.has_layout] or pages  # with none, the first says why
    cells = [_cell(store, page, zone, story, screens, scrolled) for page in drawable]
    height, width = (max(cell.shape[axis] for cell in cells) + MARGIN for axis in (0, 1))
    columns = min(len(cells), math.ceil(math.sqrt(1.5 * len(cells) * height / width)))  # a sheet of about 3 by 2
    rows = math.ceil(len(cells) / columns)
    sheet = paper(columns * width + MARGIN, rows * height + MARGIN)
    for number, cell in enumerate(cells):
        row, column = divmod(number, columns)
        sheet[Box(MARGIN + column * width, row * height, cell.shape[1], cell.shape[0]).slices] = cell
    title = f"Story: {story[:TITLE_LETTERS]}" if story else "Front pages"
    key = "Blue: the story. Red: the lead, where it is another." if story else "Red: the lead."
    return Picture([np.vstack([caption(sheet.shape[1], title, key), sheet])])


def _cell(store: BaseStore, front: Front, zone: tzinfo, story: str, screens: int, scrolled: bool) -> Image:
    """A window on a page, small, with its lead and the story that is lit."""
    capture = front.capture
    scale = min(1, max(CELL_SCALE, LEAST_CELL_WIDTH / capture.width))
    top = window_top(front, capture.fold) if scrolled else 0
    marks = [
        BoxMark(teaser.box.moved(0, -top).scaled(scale), (place_of(teaser),), teaser.article_id in front.lit)
        for teaser in front.teasers
        if teaser.lead or teaser.article_id in front.lit
    ]
    pixels = pixels_of(store, front, Box(0, top, capture.width, screens * capture.fold), scale)
    page = draw_marks(pixels, marks, round(capture.fold * scale) if screens > 1 else None)
    return _captioned(page, front.site.title, front, zone, story)


def _captioned(page: Image, title: str, front: Front, zone: tzinfo, story: str) -> Image:
    """A page under its title, its time and, if a story was asked for, where that stands."""
    if story:
        places = [place_of(teaser) for teaser in front.lit_teasers]
        title += f"   Story: {', '.join(places[:MAX_PLACES]) or 'not seen'}"
    return np.vstack([caption(page.shape[1], title, time_of(front.capture, zone) + flaws_of(front)), page])
