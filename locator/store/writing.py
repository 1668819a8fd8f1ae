"""Writing captures. A capture's rows and its screenshot appear together or not at all."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from locator.errors import InputError
from locator.model.results import Article, Result
from locator.pipeline import prominence
from locator.privacy import without_passwords
from locator.store import identity, retention
from locator.store.base import BaseStore
from locator.store.captures import folded
from locator.store.database import SCREENSHOTS_LOCK, StoreError
from locator.store.schema import captures, failures, placements, sites, teasers, tiles

MAX_TEXT = 2000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def record(
    store: BaseStore,
    site_id: int,
    result: Result,
    *,
    slot: datetime | None = None,
    renamed: Mapping[str, int] | None = None,
    claim: Callable[[sa.Connection], bool] | None = None,
) -> int | None:
    """BaseStore a result and return the capture's id; None when the site already has a capture of that second.

    `claim` runs in the same transaction, and stops the recording by returning False.
    """
    screenshots = store.screenshots
    parts = screenshots.prepare(result.screenshot)
    try:
        with store.writing() as connection:
            store.lock(connection, SCREENSHOTS_LOCK, shared=True)
            _lock_site(connection, site_id)
            same = sa.select(captures.c.id).filter_by(site_id=site_id, captured_at=result.captured_at)
            if (claim and not claim(connection)) or connection.scalar(same):
                return None
            capture_id = _insert_capture(connection, site_id, result, slot, renamed or {})
            for number, tile in enumerate(parts):
                screenshots.put(tile)
                connection.execute(
                    sa.insert(tiles), {"capture_id": capture_id, "number": number, "digest": tile.digest}
                )
            return capture_id
    except StoreError:
        with suppress(StoreError):  # what cannot be deleted now goes at the next tidying
            retention.delete_unused(store, [screenshots.path(tile.digest) for tile in parts])
        raise


def record_failure(connection: sa.Connection, site_id: int, at: datetime, cause: str) -> None:
    """Note a gap in coverage, inside a `store.writing()` transaction."""
    _lock_site(connection, site_id)
    if not connection.scalar(sa.select(failures.c.id).filter_by(site_id=site_id, failed_at=at)):
        cause = _storable(without_passwords(" ".join(cause.split())))
        connection.execute(sa.insert(failures).values(site_id=site_id, failed_at=at, cause=cause))


def _lock_site(connection: sa.Connection, site_id: int) -> None:
    if not connection.scalar(sa.select(sites.c.id).filter_by(id=site_id).with_for_update(key_share=True)):
        raise InputError("the site was removed meanwhile")


def _insert_capture(
    connection: sa.Connection, site_id: int, result: Result, slot: datetime | None, renamed: Mapping[str, int]
) -> int:
    linked = [_cleaned(article) for article in result.articles if article.status in ("found", "not_located")]
    ids = identity.identify(connection, site_id, linked, renamed)
    shown = [(article.url, placement) for article in linked if article.url for placement in article.placements]
    located = {ids[url] for url, _ in shown}
    capture_id: int = connection.execute(
        sa.insert(captures).returning(captures.c.id),
        {
            "site_id": site_id,
            "slot": slot,
            "article_count": len(located),
            "unlocated": sorted(set(ids.values()) - located) or None,
            **{name: getattr(result, name) for name in ("captured_at", "width", "height", "fold", "cut")},
        },
    ).scalar_one()
    teaser_ids = _teaser_ids(connection, [(ids[url], url, each.headline, each.picture) for url, each in shown])
    found = prominence.standings([placement for _, placement in shown], result.width, result.fold)
    order = sorted(enumerate(found), key=lambda pair: (not pair[1].lead, -pair[1].prominence, shown[pair[0]][1].rank))
    rows = [
        {
            "capture_id": capture_id,
            "standing": standing,
            "teaser_id": teaser_ids[index],
            "prominence": score,
            **shown[index][1].box.rounded()._asdict(),
            **{
                name: getattr(shown[index][1], name)
                for name in ("rank", "above_fold", "font_size", "region", "score", "method")
            },
        }
        for standing, (index, (score, _, _)) in enumerate(order, 1)
    ]
    if rows:
        connection.execute(sa.insert(placements), rows)
    return capture_id


def _teaser_ids(connection: sa.Connection, wordings: list[tuple[int, str, str, str | None]]) -> list[int]:
    columns = "article_id", "url", "headline", "picture"
    known: dict[tuple[object, ...], int] = {}
    for batch in identity.batches({wording[0] for wording in wordings}):
        rows = connection.execute(sa.select(teasers.c.id, *teasers.c[columns]).where(teasers.c.article_id.in_(batch)))
        known.update((tuple(row[1:]), row.id) for row in rows)
    for wording in wordings:
        if wording not in known:
            values = {**dict(zip(columns, wording, strict=True)), "folded_headline": folded(wording[2])}
            known[wording] = connection.execute(sa.insert(teasers).returning(teasers.c.id), values).scalar_one()
    return [known[wording] for wording in wordings]


def _cleaned(article: Article) -> Article:
    shown = tuple(
        replace(
            each,
            headline=_storable(each.headline),
            picture=each.picture and without_passwords(_storable(each.picture)),
            region=each.region and _storable(each.region),
        )
        for each in article.placements
    )
    # A relative link on a page opened as https://user:password@host inherits the password.
    return replace(article, url=article.url and without_passwords(_UNSTORABLE.sub("", article.url)), placements=shown)


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("", text[:MAX_TEXT])
