"""Links that stand for weeks while the page turns over. Where the rules were unsure of such a link, it is no news.

A capture is compared with one of each of the weeks before it. So the link's first weeks stay in the history, and from
then on it counts as linked but not shown: it never `left`.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from locator.model.reading import Reading
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture

WEEK, SECOND = timedelta(weeks=1), timedelta(seconds=1)
AGES = (WEEK, 2 * WEEK, 3 * WEEK)
MOST_STAYING = 0.5  # of the oldest page's articles; where more are still there, standing still tells nothing


def evergreens(reading: Reading, earlier: Sequence[Reading]) -> set[str]:
    """The unsure links that each of the `weekly_captures` shows under the same words."""
    if len(earlier) < len(AGES):
        return set()
    oldest = {each.url for each in earlier[-1].teasers}
    if len(oldest.intersection(each.url for each in reading.teasers)) > MOST_STAYING * len(oldest):
        return set()
    lasting = set.intersection(*({each.key for each in page.teasers} for page in earlier))
    return set(reading.unsure_links) - {each.url for each in reading.teasers if each.key not in lasting}


def weekly_captures(connection: sa.Connection, capture: StoredCapture) -> Iterator[StoredCapture]:
    """For each of AGES, the latest whole capture of that age or up to a week more, until one is missing."""
    for age in AGES:
        end = capture.captured_at - age + SECOND
        found = captures.beside(connection, capture.site_id, end, 1, later=False, skip_partial=True)
        if not found or found[0].captured_at < end - WEEK:
            return
        yield found[0]


def periods_that_look_at(connection: sa.Connection, site_id: int, at: datetime) -> list[tuple[datetime, datetime]]:
    """The start and the end of each period whose `weekly_captures` a whole capture at this time is one of."""
    following = captures.beside(connection, site_id, at, 1, later=True, skip_partial=True)
    end = min([at + WEEK, *(each.captured_at for each in following)])
    return [(at + age, end + age) for age in AGES]
