"""Stories whose words are still on a screenshot, though not as a teaser.

Reading takes a headline for other text now and then, above all once it has moved to a list in small type. Such a story
is noted as seen without a box, so that history does not tell that it left.
"""

from __future__ import annotations

import sqlalchemy as sa

from locator.history.wording import letters, may_be_misread
from locator.store.captures import teasers_on
from locator.store.schema import captures, page_texts, teasers, unlocated

SAME_HEADLINE = 90  # rapidfuzz's ratio, from 0 to 100
MAY_BE_THERE = 80  # the same for the stretch of a page's text that fits a headline best


def note_lingering(connection: sa.Connection, site_id: int, capture_id: int, text: str) -> None:
    """Keep the letters of all the `text` of a new screenshot, and compare them with the screenshots beside it.

    Call it before the new teasers get their articles: a story that still stands somewhere on the page is then not
    taken for another one that has a like picture. The order in which screenshots are stored does not matter.
    """
    connection.execute(
        sa.insert(page_texts).values(capture_id=capture_id, text="".join(map(letters, text.splitlines())))
    )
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


def stands_in(headline: str, text: str) -> bool:
    """Whether a headline is somewhere in a page's text, perhaps with misread letters. Both are given as `letters`.

    >>> page = letters("Most read: Harbour brldge reopens after 10 days. Ferry fares rise")
    >>> [stands_in(letters(f"Harbour bridge reopens after {days} days"), page) for days in (10, 12)]
    [True, False]
    """
    from rapidfuzz import fuzz

    if headline in text:
        return True
    fit = fuzz.partial_ratio_alignment(headline, text, score_cutoff=MAY_BE_THERE)
    return fit is not None and may_be_misread(headline, text[fit.dest_start : fit.dest_end])


def _carry(connection: sa.Connection, source: int, target: int) -> bool:
    """Note on `target` the teasers of `source` that it has only in its text. Returns whether there were any."""
    from rapidfuzz import fuzz, process

    text = connection.execute(sa.select(page_texts.c.text).filter_by(capture_id=target)).scalar_one()
    own = list(_headlines(connection, target).values())
    lingering = [
        {"capture_id": target, "teaser_id": teaser_id}
        for teaser_id, headline in _headlines(connection, source).items()
        if not process.extractOne(headline, own, scorer=fuzz.ratio, score_cutoff=SAME_HEADLINE)
        and stands_in(headline, text)
    ]
    if lingering:
        connection.execute(sa.insert(unlocated), lingering)
    return bool(lingering)


def _headlines(connection: sa.Connection, capture_id: int) -> dict[int, str]:
    """The `letters` of each of a capture's teasers that has any, by the teaser's id."""
    query = sa.select(teasers.c.id, teasers.c.headline).where(teasers.c.id.in_(teasers_on(capture_id)))
    return {teaser_id: letters(headline) for teaser_id, headline in connection.execute(query) if letters(headline)}
