"""The last step of `auto` on someone else's screenshot: where its fonts are not ours, headlines are read."""

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rapidfuzz import fuzz

from locator.errors import LocatorError
from locator.model.image import Image
from locator.model.teaser import Teaser
from locator.pipeline.matching.blind import ForeignMatcher
from locator.pipeline.placements import Match
from locator.rendering import Sheet
from locator.urls import article_key

if TYPE_CHECKING:
    from locator.ocr.layout.page_layout import Layout
    from locator.ocr.teasers.finding import Find

MOST = 0.5  # fonts differ if fewer than this share of the headlines that should be in the image were seen
MIN_IN_TYPE = 3  # the same holds for the headlines of one size, if there are this many
SURE = 0.88  # of a headline's letters
TOP = 1200  # CSS px; a homepage has shown a headline by then, even under a large advert
GLANCED_LINES = 10  # of that top are read
TELLING_LINE = 12  # letters; a shorter line may be in a headline by chance
log = logging.getLogger(__name__)


class ReadingMatcher(ForeignMatcher):
    """Finds by their words the teasers that templates do not find. The screenshot is read at most once."""

    def __init__(self, screenshot: Image, sheet: Sheet, page_width: int) -> None:
        super().__init__(screenshot, sheet, "auto", page_width)
        self._colour_image = screenshot
        self._layout = cache(self._read)

    def match(self, teasers: Sequence[Teaser]) -> dict[Teaser, Match]:
        """The teasers for which the templates, or else the words, give a sure place."""
        matches = super().match(teasers)
        seen = {teaser for teaser, evidence in self._evidence.items() if evidence.headlines}
        is_needed = any(teaser.headline_box and teaser not in matches for teaser in teasers)
        if is_needed and has_other_fonts(list(self._evidence), seen, len(self._image) / self.scale):
            read = self._by_words()
            matches |= {teaser: read[teaser] for teaser in teasers if teaser in read}
        return matches

    def _by_words(self) -> dict[Teaser, Match]:
        from locator.ocr.links.link_lists import ListedLink
        from locator.ocr.teasers.finding import find_teasers

        if (layout := self._layout()) is None:
            return {}
        worded = [teaser for teaser in self._evidence if teaser.headline_box]
        missing: dict[tuple[str, str], list[Teaser]] = {}
        for teaser in worded:
            if teaser not in self._found:
                missing.setdefault(_wording(teaser.headline, teaser.url), []).append(teaser)
        articles_with = Counter(headline for headline, _ in missing)
        taken = [box.scaled(self.scale) for box, _ in self._found.values()]
        matches = {}
        # Headlines that were found are listed too, so that the text of one is not taken for a similar one's.
        for find in find_teasers(layout, [ListedLink(teaser.headline, teaser.url or "") for teaser in worded]):
            if not (find.tie and (find.tie.is_whole or find.tie.is_cut) and find.score >= SURE):
                continue
            if articles_with[find.tie.link.text] > 1:  # words cannot tell which of them this is
                continue
            rivals = missing.get(_wording(find.tie.link.text, find.tie.link.url), [])
            if (fit := _best_fit(find, rivals)) and find.teaser.headline_box:
                box = (find.teaser.box if fit.picture_box else find.teaser.headline_box).scaled(layout.zoom)
                if all(box.overlap(other) < box.area / 2 for other in taken):
                    rivals.remove(fit)
                    matches[fit] = Match(box, find.score, "ocr")
        return matches

    def _read(self) -> Layout | None:
        from locator.ocr.page import POSSIBLE_LINES, read_page

        found = [box.scaled(self.scale) for box, _ in self._found.values()]
        try:
            if not found and not self._may_be_of_this_page():
                return None
            return read_page(self._colour_image, POSSIBLE_LINES, skip=found)
        except LocatorError as error:
            log.warning("locate: the screenshot seems to be in other fonts, but %s", error)
            return None

    def _may_be_of_this_page(self) -> bool:
        """Reading a long image is slow, so it goes on only if its top has one of the page's headlines."""
        from locator.ocr.page import glance
        from locator.ocr.text import breadth
        from locator.text.words import letters

        rows = round(TOP * self.scale)
        if len(self._colour_image) <= rows:
            return True
        lines = map(letters, glance(self._colour_image[:rows], GLANCED_LINES))
        headlines = " ".join(letters(teaser.headline) for teaser in self._evidence)
        return any(fuzz.partial_ratio(line, headlines) >= 100 * SURE for line in lines if breadth(line) >= TELLING_LINE)


def has_other_fonts(teasers: Sequence[Teaser], seen: Collection[Teaser], depth: float) -> bool:
    """Whether too few headlines were `seen` as we draw them. The screenshot shows the page down to `depth`.

    >>> from locator.model.geometry import Box
    >>> top, bottom = Teaser("Ferry returns", Box(0, 0, 90, 20)), Teaser("Library opens", Box(0, 2000, 90, 20))
    >>> has_other_fonts([top, bottom], [top], depth=900), has_other_fonts([top, bottom], [], depth=900)
    (False, True)
    """
    expected = [teaser for teaser in teasers if teaser.headline_box and teaser.headline_box.bottom <= depth]
    by_size: dict[float | None, list[Teaser]] = {}
    for teaser in expected:
        by_size.setdefault(teaser.font_size, []).append(teaser)
    groups = [expected, *(group for group in by_size.values() if len(group) >= MIN_IN_TYPE)]
    return any(sum(teaser in seen for teaser in group) < MOST * len(group) for group in groups)


def _wording(headline: str, url: str | None) -> tuple[str, str]:
    """What two teasers share if reading cannot tell them apart. A page often repeats a story with other parameters."""
    return headline, article_key(url or "")


def _best_fit(find: Find, teasers: Sequence[Teaser]) -> Teaser | None:
    """Of the teasers with the headline that was read, one that it can be. A teaser's box needs its picture."""
    fitting = [teaser for teaser in teasers if find.teaser.picture_box or not teaser.picture_box]
    return max(fitting, key=lambda teaser: bool(teaser.picture_box), default=None)
