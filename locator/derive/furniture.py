"""What a series of screenshots tells of itself: a text that stands still while the news changes is no news."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from locator.derive.articles.misreadings import may_be_garbled, may_be_misread
from locator.derive.corrections.corrected import weighed_again
from locator.derive.evergreens import SECOND
from locator.model.reading import Reading, ReadTeaser
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture

SHELF_LIFE = timedelta(days=3)  # a capture is compared with the nearest ones that lie further from it than this
LEAST_NEW = 0.7  # the share of its teasers that such a capture must lack
SAME_EDGE = 0.01  # of the page's width
STRIP = 10  # the least width of a strip of topics, in its own heights


def without_furniture(reading: Reading, distant: Sequence[Reading]) -> Reading:
    """Leave out the bare texts that the `distant_screenshots` show in the same place, amid other stories."""
    shown = [each for each in reading.teasers if each.placement]
    furniture: list[ReadTeaser] = []
    for other in distant:
        lasting = [each for each in shown if any(_stands_still(each, reading, old, other) for old in other.teasers)]
        if len(lasting) <= (1 - LEAST_NEW) * len(shown):
            furniture += filter(_is_bare_text, lasting)
    kept = [each for each in reading.teasers if each not in furniture]
    return replace(reading, teasers=tuple(weighed_again(kept, reading))) if furniture else reading


def distant_screenshots(connection: sa.Connection, capture: StoredCapture) -> list[StoredCapture]:
    """The nearest one on either side, beyond SHELF_LIFE."""
    site_id, at = capture.site_id, capture.captured_at
    before = captures.next_screenshot(connection, site_id, at - SHELF_LIFE, later=False)
    after = captures.next_screenshot(connection, site_id, at + SHELF_LIFE, later=True)
    return list(filter(None, (before, after)))


def screenshots_that_look_at(connection: sa.Connection, site_id: int, at: datetime) -> list[StoredCapture]:
    """Those whose `distant_screenshots` one at this time may be among."""
    found = []
    if before := captures.next_screenshot(connection, site_id, at, later=False):
        found += captures.during(connection, site_id, before.captured_at - SHELF_LIFE, at - SHELF_LIFE)
    if after := captures.next_screenshot(connection, site_id, at, later=True):
        found += captures.during(connection, site_id, at + SHELF_LIFE, after.captured_at + SHELF_LIFE + SECOND)
    return [each for each in found if each.from_pixels]


def _stands_still(teaser: ReadTeaser, page: Reading, other: ReadTeaser, other_page: Reading) -> bool:
    if not (teaser.placement and other.placement):
        return False
    box, other_box = teaser.placement.box.scaled(1 / page.width), other.placement.box.scaled(1 / other_page.width)
    if abs(box.y - other_box.y) < SAME_EDGE and box.width > STRIP * box.height:  # its topics come and go one by one
        return may_be_garbled(teaser.headline, other.headline)
    return abs(box.x - other_box.x) < SAME_EDGE and may_be_misread(teaser.headline, other.headline)


def _is_bare_text(teaser: ReadTeaser) -> bool:
    """A link, a picture, the lead or the user's word make a story of it."""
    shown = teaser.placement
    return bool(shown and not (teaser.url or teaser.is_corrected or shown.picture_box or shown.lead))
