"""Writing and deleting captures, their derived rows, and failures. All of it happens inside `store.writing()`."""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.model.geometry import Box
from locator.model.reading import Reading, ReadTeaser
from locator.model.results import Placement
from locator.privacy import without_passwords
from locator.store.news.identity import batches
from locator.store.news.search import indexed_words
from locator.store.pages import evidence
from locator.store.pages.captures import StoredCapture, beside, teasers_on
from locator.store.schema import captures, failures, placements, sites, teasers, tiles, unlocated

MAX_TEXT = 2000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CARD = ("card_x", "card_y", "card_width", "card_height")
_OF_PLACEMENT = ("rank", "above_fold", "prominence", "share", "font_size", "region", "score", "method")


class _Wording(NamedTuple):
    """What a teaser says and shows. Captures that follow one another share a row for as long as none of it changes."""

    key: int
    url: str | None
    fingerprint: int | None
    headline: str = ""
    kicker: str | None = None
    summary: str | None = None
    picture: str | None = None
    kind: str | None = None
    external: bool | None = None
    unsure_words: bool = False
    block: str | None = None

    @classmethod
    def of(cls, teaser: ReadTeaser) -> _Wording:
        shown = [getattr(teaser.placement, name) for name in _OF_TEASER] if teaser.placement else []
        return cls(teaser.key, teaser.url, teaser.fingerprint, *shown)


_OF_TEASER = _Wording._fields[3:]


def storable_url(url: str) -> str:
    """A relative link on a page that was opened as https://user:password@host inherits the password."""
    return without_passwords(_UNSTORABLE.sub("", url))


def storable_text(text: str | None) -> str | None:
    return text and _UNSTORABLE.sub("", text[:MAX_TEXT])


def lock_site(connection: sa.Connection, site_id: int) -> str:
    """Keep other writers off the site's rows until the transaction ends. Returns its URL."""
    url: str | None = connection.scalar(sa.select(sites.c.url).filter_by(id=site_id).with_for_update(key_share=True))
    if not url:
        raise InputError("the site was removed meanwhile")
    return url


def record_failure(connection: sa.Connection, site_id: int, at: datetime, cause: str) -> None:
    """Note a gap in coverage."""
    lock_site(connection, site_id)
    if not connection.scalar(sa.select(failures.c.id).filter_by(site_id=site_id, failed_at=at)):
        plain = storable_text(without_passwords(" ".join(cause.split())))
        connection.execute(sa.insert(failures).values(site_id=site_id, failed_at=at, cause=plain))


def insert_capture(connection: sa.Connection, reading: Reading, **values: Any) -> int:
    """Add a capture that has no teasers yet, and return its id. `values` are its other columns."""
    row = _page_columns(reading) | values | {"article_count": 0}
    return int(connection.execute(sa.insert(captures).returning(captures.c.id), row).scalar_one())


def update_captures(connection: sa.Connection, capture_ids: Iterable[int], **values: Any) -> None:
    for batch in batches(capture_ids):
        connection.execute(sa.update(captures).where(captures.c.id.in_(batch)).values(values))


def insert_tiles(connection: sa.Connection, capture_id: int, digests: Sequence[str]) -> None:
    if rows := [{"number": number, "digest": digest} for number, digest in enumerate(digests)]:
        connection.execute(sa.insert(tiles).values(capture_id=capture_id), rows)


def delete_capture(connection: sa.Connection, capture_id: int) -> None:
    """With its evidence and its placements. `tidy_teasers` must follow."""
    evidence.delete(connection, capture_id)
    connection.execute(sa.delete(captures).filter_by(id=capture_id))


def write_teasers(connection: sa.Connection, capture: StoredCapture, reading: Reading) -> set[int]:
    """Replace a capture's placements, and return the ids of its teasers. New teasers have no article yet.

    `tidy_teasers` must follow for those that it had before.
    """
    teaser_ids = _teaser_ids(connection, capture, reading.teasers)
    for table in (placements, unlocated):
        connection.execute(sa.delete(table).filter_by(capture_id=capture.id))
    pairs = list(zip(reading.teasers, teaser_ids, strict=True))
    if rows := _placement_rows(pairs, may_have_lead=not capture.partial):
        connection.execute(sa.insert(placements).values(capture_id=capture.id), rows)
    if without_box := {teaser_id for teaser, teaser_id in pairs if not teaser.placement}:
        connection.execute(sa.insert(unlocated), [{"capture_id": capture.id, "teaser_id": n} for n in without_box])
    update_captures(connection, [capture.id], **_page_columns(reading))
    return set(teaser_ids)


def tidy_teasers(connection: sa.Connection, teaser_ids: Collection[int]) -> None:
    """Delete those of these teasers that no capture shows any more, and bring the others' `first_seen` up to date."""
    sights = sa.union_all(
        *(
            sa.select(table.c.teaser_id, captures.c.captured_at).join(captures).where(table.c.teaser_id.in_(teaser_ids))
            for table in (placements, unlocated)
        )
    ).subquery()
    query = sa.select(sights.c.teaser_id, sa.func.min(sights.c.captured_at)).group_by(sights.c.teaser_id)
    first_seen = dict(connection.execute(query).all()) if teaser_ids else {}
    connection.execute(sa.delete(teasers).where(teasers.c.id.in_(set(teaser_ids) - first_seen.keys())))
    update = sa.update(teasers).where(teasers.c.id == sa.bindparam("teaser")).values(first_seen=sa.bindparam("at"))
    if first_seen:
        connection.execute(update, [{"teaser": teaser_id, "at": at} for teaser_id, at in first_seen.items()])


def reading_in_rows(connection: sa.Connection, capture: StoredCapture) -> Reading:
    """What an earlier release read from a capture, of which it kept nothing else."""
    own = teasers.c["url", "fingerprint", "former_url"]
    shown = sa.select(placements, *own, *teasers.c[_OF_TEASER]).join_from(placements, teasers)
    found = []
    for row in connection.execute(shown.where(placements.c.capture_id == capture.id).order_by(placements.c.rank)):
        placement = Placement(
            box=Box(row.x, row.y, row.width, row.height),
            card=None if row.card_x is None else Box(*(getattr(row, name) for name in _CARD)),
            lead=row.standing == 1,
            **{name: getattr(row, name) for name in (*_OF_PLACEMENT, *_OF_TEASER)},
        )
        found.append(ReadTeaser(row.url, placement, row.fingerprint, row.former_url))
    without_box = sa.select(*own).join(unlocated).where(unlocated.c.capture_id == capture.id)
    found += [ReadTeaser(url, None, None, former_url) for url, _, former_url in connection.execute(without_box) if url]
    return Reading(tuple(found), **_page_columns(capture))


def _page_columns(page: Reading | StoredCapture) -> dict[str, Any]:
    return {
        name: getattr(page, name) for name in ("width", "height", "fold", "cut", "rules", "has_layout", "from_pixels")
    }


def _teaser_ids(connection: sa.Connection, capture: StoredCapture, read: Sequence[ReadTeaser]) -> list[int]:
    """A teaser that this capture or one beside it has in just the same way is not stored again."""
    site_id, at = capture.site_id, capture.captured_at
    near = [
        capture.id,
        *(each.id for later in (False, True) for each in beside(connection, site_id, at, 2, later=later)),
    ]
    columns = teasers.c.id, *teasers.c[_Wording._fields]
    stored = connection.execute(sa.select(*columns).where(teasers.c.id.in_(teasers_on(*near))))
    ids = {_Wording(*wording): teaser_id for teaser_id, *wording in stored}
    wordings = [_Wording.of(each) for each in read]
    shared = teasers.c.id.in_({ids[each] for each in wordings if each in ids})
    connection.execute(sa.update(teasers).where(shared, teasers.c.first_seen > at).values(first_seen=at))
    if new := [each for each in dict.fromkeys(wordings) if each not in ids]:
        rows = [each._asdict() | {"words": indexed_words(each.headline, each.kicker, each.summary)} for each in new]
        inserted = connection.execute(
            sa.insert(teasers).values(site_id=site_id, first_seen=at).returning(*columns), rows
        )
        ids |= {_Wording(*wording): teaser_id for teaser_id, *wording in inserted}
    teaser_ids = [ids[each] for each in wordings]
    note = sa.update(teasers).where(teasers.c.id == sa.bindparam("teaser"), teasers.c.former_url.is_(None))
    if redirected := [
        {"teaser": n, "old": each.former_url} for n, each in zip(teaser_ids, read, strict=True) if each.former_url
    ]:
        connection.execute(note.values(former_url=sa.bindparam("old")), redirected)
    return teaser_ids


def _placement_rows(pairs: Iterable[tuple[ReadTeaser, int]], *, may_have_lead: bool) -> list[dict[str, Any]]:
    shown = [(teaser.placement, teaser.is_corrected, teaser_id) for teaser, teaser_id in pairs if teaser.placement]
    shown.sort(key=lambda each: (not each[0].lead, -each[0].prominence, each[0].rank))
    has_lead = may_have_lead and any(placement.lead for placement, *_ in shown)
    return [
        {
            "standing": standing,
            "teaser_id": teaser_id,
            "corrected": is_corrected,
            **placement.box.rounded()._asdict(),
            **dict(zip(_CARD, placement.card.rounded() if placement.card else (None,) * 4, strict=True)),
            **{name: getattr(placement, name) for name in _OF_PLACEMENT},
        }
        for standing, (placement, is_corrected, teaser_id) in enumerate(shown, 1 if has_lead else 2)
    ]
