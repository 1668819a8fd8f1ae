"""Start a search, keeping both the browser and Python busy."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from locator.model.capture import Capture
from locator.model.image import Image
from locator.model.results import Method
from locator.pipeline.matching.blind import BlindMatcher, ForeignMatcher
from locator.pipeline.matching.guided import GuidedMatcher
from locator.pipeline.matching.matcher import Matcher
from locator.pipeline.matching.other_fonts import ReadingMatcher
from locator.pipeline.search import Search
from locator.rendering import Sheet
from locator.teasers.catalogue import Catalogue


def start_search(
    capture: Capture,
    get_screenshot: Callable[[], Image],
    get_catalogue: Callable[[], Catalogue],
    sheet: Sheet | None,
    method: Method,
    *,
    own_screenshot: bool,
) -> Search:
    """One thread takes the screenshot and indexes it, while this one reads the teasers and has their templates drawn.

    The method `dom` needs no `sheet`.
    """
    with ThreadPoolExecutor(1) as background:
        screenshot = background.submit(get_screenshot)
        catalogue = get_catalogue()
        matcher = None
        if sheet:
            indexing = background.submit(
                lambda: _matcher(screenshot.result(), sheet, method, capture.width, own_screenshot)
            )
            sheet.headlines(catalogue.news)
            matcher = indexing.result()
    return Search(capture, catalogue, screenshot.result(), matcher, method, own_screenshot=own_screenshot)


def _matcher(screenshot: Image, sheet: Sheet, method: Method, page_width: int, own_screenshot: bool) -> Matcher:
    if not own_screenshot and method == "auto":
        return ReadingMatcher(screenshot, sheet, page_width)
    if not own_screenshot:
        return ForeignMatcher(screenshot, sheet, method, page_width)
    if method == "auto":
        return GuidedMatcher(screenshot, sheet)
    return BlindMatcher(screenshot, sheet, method)
