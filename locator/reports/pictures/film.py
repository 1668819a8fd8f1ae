"""A film that follows one story over its front page."""

from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo

import cv2
import numpy as np

from locator.errors import InputError
from locator.history import coverage, fronts
from locator.history.fronts import Front
from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.marking import BLUE, RED, WHITE, BoxMark, draw_marks
from locator.reports.pictures.drawing import (
    INK,
    MARGIN,
    caption,
    flaws_of,
    paper,
    pixels_of,
    place_of,
    thinned,
    time_of,
)
from locator.reports.pictures.picture import Picture
from locator.store.base import BaseStore
from locator.store.news import lookups
from locator.store.news.search import MAX_QUERY_LETTERS, holds, words_of
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.tracking.sites import Site
from locator.text.plurals import counted

MAX_FRAMES = 97  # a day of captures 15 minutes apart, with both ends
USUAL_PERIOD = timedelta(days=1)
LARGEST = 820, 640  # px, of the window on the page
MAP_WIDTH, CHART_HEIGHT = 56, 36  # px
FADED = 0.45  # how far the rest of the page is faded to white
GREY = (195, 195, 195)


def find_story(store: BaseStore, sites: Sequence[Site], story: str) -> tuple[Site, int]:
    """The site and the id of the one article that a URL, or some words, mean. Words in a headline come first."""
    found = [(site, each) for site in sites for each in fronts.search(store, site, [], story)]
    if not found:
        raise InputError(f"no capture shows {story[:200]!r}")
    if len(found) > 1:
        query = words_of(story[:MAX_QUERY_LETTERS])
        found = [(site, each) for site, each in found if holds(query, each.headline)] or found
    if len(found) > 1:
        examples = " and ".join(f"{each.headline[:80]!r} on {site.key}" for site, each in found[:2])
        is_one_site = len({site.id for site, _ in found}) == 1
        advice = "give its URL, or more of its words" if is_one_site else "name the site, or give its URL"
        raise InputError(f"several stories match, such as {examples}; {advice}")
    site, article = found[0]
    return site, article.article_id


def film(
    store: BaseStore, site: Site, article_id: int, since: datetime | None, until: datetime | None, zone: tzinfo
) -> Picture:
    """A frame for each capture, scrolled to the story. A period of more than MAX_FRAMES is thinned evenly."""
    series = captures.captures_between(store, site.id, *_period(store, site, article_id, since, until))
    if not series:
        raise InputError(f"{site.label} has no capture in that period")
    series = [capture for capture in series if capture.has_layout] or series  # with none, the first says why
    pages = [fronts.unmarked(store, site, capture) for capture in thinned(series, MAX_FRAMES)]
    teasers = [_best_teaser(page, article_id) for page in pages]
    if not any(teasers):
        raise InputError("no capture of that period shows the story")
    first = pages[0].capture
    scale = min(1, LARGEST[0] / first.width, LARGEST[1] / first.fold)
    frames = []
    for number, (page, teaser) in enumerate(zip(pages, teasers, strict=True)):
        window = _window(first, teaser)
        middle = np.hstack([_view(store, page, teaser, window, scale), _map(page.capture, teaser, window, scale)])
        title = _verdict(store, page.capture, article_id, teaser) + flaws_of(page)
        top = caption(middle.shape[1], title, f"{time_of(page.capture, zone)}   {site.key}")
        frames.append(np.vstack([top, middle, _chart(middle.shape[1], teasers, number)]))
    return Picture(frames, is_film=True)


def _period(
    store: BaseStore, site: Site, article_id: int, since: datetime | None, until: datetime | None
) -> tuple[datetime | None, datetime | None]:
    """By default the story's last day on the page, with the capture before it came and the one after it went."""
    seen = lookups.first_and_last_seen(store, article_id)
    if since or not seen:
        return since, until
    first, last = seen
    if until:
        return until - USUAL_PERIOD, until
    before, after = captures.captures_before(store, site.id, first), captures.captures_after(store, site.id, last)
    start = before[0].captured_at if before else first
    return max(start, last - USUAL_PERIOD), after[0].captured_at if after else last


def _best_teaser(page: Front, article_id: int) -> Sighting | None:
    own = (teaser for teaser in page.teasers if teaser.article_id == article_id)
    return min(own, key=lambda teaser: teaser.standing, default=None)


def _verdict(store: BaseStore, capture: StoredCapture, article_id: int, teaser: Sighting | None) -> str:
    if not teaser:
        return "Not on the page" if coverage.surely_absent(store, capture, article_id) else "Not seen in this capture"
    if teaser.lead:
        return "The lead"
    if teaser.above_fold:
        return f"{place_of(teaser)}, above the fold"
    return f"{place_of(teaser)}, {counted(teaser.y / capture.fold, 'screen')} down"


def _window(size: StoredCapture, teaser: Sighting | None) -> Box:
    """The screenful to show: the first where that holds the story, else the one with the story in its middle."""
    first_screen = Box(0, 0, size.width, size.fold)
    if not teaser or teaser.box.bottom <= size.fold:
        return first_screen
    return first_screen.moved(0, max(0, round(teaser.box.centre[1] - size.fold / 2)))


def _view(store: BaseStore, page: Front, teaser: Sighting | None, window: Box, scale: float) -> Image:
    """The window on the page, faded except for the story."""
    pixels = pixels_of(store, page, window, scale)
    faded = np.asarray(cv2.convertScaleAbs(pixels, alpha=1 - FADED, beta=255 * FADED), np.uint8)
    if not teaser:
        return faded
    box = teaser.box.moved(0, -window.y).scaled(scale)
    if inside := box.rounded().intersection(Box(0, 0, pixels.shape[1], pixels.shape[0])):
        faded[inside.slices] = pixels[inside.slices]
    fold = round((page.capture.fold - window.y) * scale)
    return draw_marks(faded, [BoxMark(box, (place_of(teaser),), highlighted=True)], fold)


def _map(capture: StoredCapture, teaser: Sighting | None, window: Box, scale: float) -> Image:
    """The whole page as a narrow strip, with the window, the fold and the story on it."""
    strip = paper(MAP_WIDTH, round(window.height * scale))
    across, down = (MAP_WIDTH - 2 * MARGIN) / capture.width, len(strip) / capture.height
    parts = [(Box(0, 0, capture.width, capture.height), GREY), (window, WHITE)]
    parts += [(Box(0, capture.fold, capture.width, 0), RED), *([(teaser.box, BLUE)] if teaser else [])]
    for box, colour in parts:
        on_strip = Box(MARGIN + box.x * across, box.y * down, box.width * across, max(2, box.height * down))
        cv2.rectangle(strip, [int(each) for each in on_strip.rounded()], colour, cv2.FILLED)
    return strip


def _chart(width: int, teasers: Sequence[Sighting | None], current: int) -> Image:
    """A bar for each frame, as high as the story is prominent in it. It is the film's progress bar too."""
    strip = paper(width, CHART_HEIGHT + MARGIN)
    highest = max(teaser.prominence for teaser in teasers if teaser) or 1
    step = (width - 2 * MARGIN) / len(teasers)
    for number, teaser in enumerate(teasers):
        height = 2 + (CHART_HEIGHT - MARGIN) * (teaser.prominence / highest if teaser else 0)
        bar = Box(MARGIN + number * step, CHART_HEIGHT + 2 - height, step - 1, height)
        cv2.rectangle(strip, [int(each) for each in bar.rounded()], INK if number == current else GREY, cv2.FILLED)
    return strip
