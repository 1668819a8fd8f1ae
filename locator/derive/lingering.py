"""Stories that may still be on a screenshot, though they were not read as teasers.

Reading takes a headline for other text now and then, or cannot make it out. A story whose words or picture are still on
the page, or in whose place there is text that could not be read, is noted as seen without a box. History then does not
tell that it left, entered or was retitled.
"""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from locator.derive.stored_teasers import StoredTeaser, teasers_of_captures
from locator.derive.wording import letters, may_be_misread
from locator.model.geometry import Box
from locator.model.results import Result, TextPlace
from locator.store.fingerprints import fingerprint, same_picture
from locator.store.schema import captures, page_texts, placements, unlocated

SAME_HEADLINE = 90  # rapidfuzz's ratio, from 0 to 100
MAY_BE_THERE = 80  # the same for the stretch of a page's text that fits a headline best
SAME_TYPE = 1.25  # the factor by which two measures of one font size may differ


class Reading(NamedTuple):
    """All that is known of one screenshot."""

    teasers: list[StoredTeaser]  # with a box or without
    text: str  # its `letters`
    unread_lines: list[TextPlace]
    loose_pictures: list[int]  # the fingerprints of those that belong to no teaser


def note_lingering(connection: sa.Connection, site_id: int, capture_id: int, result: Result) -> None:
    """Keep what a new screenshot shows besides its teasers, and compare it with the screenshots beside it.

    Call it before the new teasers get their articles: a story that still stands somewhere on the page is then not
    taken for another one that has a like picture. The order in which screenshots are stored does not matter.
    """
    row = {
        "capture_id": capture_id,
        "text": "".join(map(letters, result.text.splitlines())),
        "unread_lines": [[*line.box, line.font_size] for line in result.unread_lines],
        "loose_pictures": [fingerprint(result.screenshot, box) for box in result.loose_pictures],
    }
    connection.execute(sa.insert(page_texts), row)
    at = sa.select(captures.c.captured_at).filter_by(id=capture_id).scalar_subquery()
    series = sa.select(captures.c.id).join(page_texts).where(captures.c.site_id == site_id)
    earlier = series.where(captures.c.captured_at < at).order_by(captures.c.captured_at.desc())
    later = series.where(captures.c.captured_at > at).order_by(captures.c.captured_at)
    sides = [list(connection.scalars(side)) for side in (earlier, later)]
    for side in filter(None, sides):
        _carry(connection, side[0], capture_id)
    for side in sides:
        source = capture_id
        for target in side:
            if not _carry(connection, source, target):
                break
            source = target


def stands_in(headline: str, text: str, *, is_unsure: bool = False) -> bool:
    """Whether a headline is somewhere in a page's text, perhaps with misread letters. Both are given as `letters`.

    >>> page = letters("Most read: Harbour brldge reopens after 10 days. Ferry fares rise")
    >>> [stands_in(letters(f"Harbour bridge reopens after {days} days"), page) for days in (10, 12)]
    [True, False]
    """
    from rapidfuzz import fuzz

    if headline in text:
        return True
    fit = fuzz.partial_ratio_alignment(headline, text, score_cutoff=MAY_BE_THERE)
    return fit is not None and (is_unsure or may_be_misread(headline, text[fit.dest_start : fit.dest_end]))


def _carry(connection: sa.Connection, source: int, target: int) -> bool:
    """Note on `target` the teasers of `source` that linger on it. Returns whether there were any."""
    page = _reading(connection, target)
    titled = [each for each in teasers_of_captures(connection, source) if letters(each.headline)]
    newcomers = [each.id for each in page.teasers if letters(each.headline) and not _is_among(each, titled)]
    taken = _places(connection, (placements.c.capture_id == target) & placements.c.teaser_id.in_(newcomers))
    missing = (each for each in titled if not _is_among(each, page.teasers))
    lingering = [each.id for each in missing if _lingers(connection, each, page, taken)]
    if lingering:
        connection.execute(sa.insert(unlocated), [{"capture_id": target, "teaser_id": each} for each in lingering])
    return bool(lingering)


def _is_among(teaser: StoredTeaser, others: Sequence[StoredTeaser]) -> bool:
    from rapidfuzz import fuzz

    for other in others:
        if fuzz.ratio(letters(teaser.headline), letters(other.headline)) >= SAME_HEADLINE:
            return True
        if teaser.look.may_be_garbled(other.look):
            return True
    return False


def _lingers(connection: sa.Connection, teaser: StoredTeaser, page: Reading, taken: Sequence[TextPlace]) -> bool:
    """`taken` are the places in which the page has new stories."""
    if stands_in(letters(teaser.headline), page.text, is_unsure=teaser.unsure_words):
        return True
    if teaser.url and any(each.url for each in page.teasers):
        return False  # the page's list of links tells whether it is there
    if any(same_picture(teaser.fingerprint, picture) for picture in page.loose_pictures):
        return True
    places = _places(connection, placements.c.teaser_id == teaser.id)
    return any(_has_text_at(place, page.unread_lines) and not _has_text_at(place, taken) for place in places)


def _has_text_at(place: TextPlace, texts: Sequence[TextPlace]) -> bool:
    """Whether one of `texts` lies mostly in this place, or the place in it, and is in type of that size."""
    there = (text for text in texts if 2 * place.box.overlap(text.box) > min(place.box.area, text.box.area))
    return any(_may_be_same_type(place.font_size, text.font_size) for text in there)


def _may_be_same_type(one: float | None, other: float | None) -> bool:
    return not (one and other) or max(one, other) <= SAME_TYPE * min(one, other)


def _reading(connection: sa.Connection, capture_id: int) -> Reading:
    row = connection.execute(sa.select(page_texts).filter_by(capture_id=capture_id)).one()
    return Reading(
        teasers=teasers_of_captures(connection, capture_id),
        text=row.text,
        unread_lines=[TextPlace(Box(*box), font_size) for *box, font_size in row.unread_lines or ()],
        loose_pictures=row.loose_pictures or [],
    )


def _places(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[TextPlace]:
    query = sa.select(*placements.c["x", "y", "width", "height", "font_size"]).where(condition).distinct()
    return [TextPlace(Box(*box), font_size) for *box, font_size in connection.execute(query)]
