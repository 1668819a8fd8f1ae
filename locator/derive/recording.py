"""Adding, deleting and re-dating captures. Evidence, derived tables and screenshot change together."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import TYPE_CHECKING

import sqlalchemy as sa

from locator.derive.derivation import Derivation, verdict_of
from locator.errors import InputError, NotHomepageError
from locator.model.options import CaptureOptions
from locator.model.results import Result, timestamp
from locator.store.base import BaseStore
from locator.store.database import SCREENSHOTS_LOCK, StoreError
from locator.store.pages import captures, evidence, retention, writing
from locator.store.pages.captures import StoredCapture
from locator.store.pages.traces import write_traces
from locator.store.tracking.sites import get_site
from locator.wholeness import Verdict
from locator.wholeness.suspects import suspects_in

if TYPE_CHECKING:
    from locator.records import Wrapper


def record(
    store: BaseStore,
    site_id: int,
    result: Result,
    *,
    slot: datetime | None = None,
    former_urls: Mapping[str, str] | None = None,
    settings: str | None = None,
    claim: Callable[[sa.Connection], bool] | None = None,
    replacing: StoredCapture | None = None,
) -> int | None:
    """Store a result and return the capture's id; None when the site already has a capture of that second.

    `slot` is the time at which a live capture was due. If that page only stands in for the homepage, nothing is stored
    and NotHomepageError is raised. An import is kept all the same, since earlier captures may yet come.
    `former_urls` has, for a URL on the page, an earlier one that now redirects to it.
    `settings` is the `settings_digest` that it was taken with.
    `claim` runs in the same transaction, and stops the recording by returning False.
    `replacing` is a lesser copy of the same visit, which is deleted.
    """
    from locator.derive.evidence import Evidence  # it loads the rules

    site, screenshots, at = get_site(store, site_id), store.screenshots, result.captured_at.replace(microsecond=0)
    if not site:
        raise InputError("the site was removed meanwhile")
    tiles = screenshots.prepare(result.screenshot) if result.has_layout else []
    seen = Evidence.of(result, site.url, former_urls or {})
    reading, traces = seen.reading(result), seen.traces(result)
    with store.reading() as connection:
        packed = evidence.pack(connection, site_id, at, seen.to_dict(), reading)
    values = {
        "site_id": site_id,
        "captured_at": at,
        "slot": slot,
        "source": result.source and writing.storable_url(result.source[: writing.MAX_TEXT]),
        "settings": settings,
        "failed": writing.storable_text("\n".join(map(str, suspects_in(result.faults)))) or None,
        "partial": writing.storable_text(result.partial),
        "verdict": json.dumps(Verdict().to_dict()) if seen.survey else None,
    }
    old_tiles = captures.tile_digests(store, replacing.id) if replacing else []
    try:
        with store.writing() as connection:
            store.lock(connection, SCREENSHOTS_LOCK, shared=True)
            derivation = Derivation(connection, site_id)
            if replacing:
                _delete(connection, derivation, replacing.id)
            if (claim and not claim(connection)) or captures.capture_of_second(connection, site_id, at):
                return None
            capture_id = writing.insert_capture(connection, reading, **values)
            evidence.insert(connection, capture_id, packed)
            write_traces(connection, capture_id, traces)
            derivation.add(_capture(connection, capture_id), reading)
            derivation.finish()
            if slot:
                require_homepage(_capture(connection, capture_id))
            for tile in tiles:
                screenshots.put(tile)
            writing.insert_tiles(connection, capture_id, [tile.digest for tile in tiles])
    except StoreError:
        with suppress(StoreError):  # what cannot be deleted now goes at the next tidying
            retention.delete_unused(store, [screenshots.path(tile.digest) for tile in tiles])
        raise
    retention.delete_unused(store, map(screenshots.path, old_tiles))
    return capture_id


def require_homepage(capture: StoredCapture) -> None:
    """Raises NotHomepageError for a capture of a notice that came in the homepage's place."""
    if verdict_of(capture).is_stand_in:
        raise NotHomepageError(f"the page is not the homepage: {capture.partial}")


def settings_digest(options: CaptureOptions, wrapper: Wrapper | None) -> str:
    """Captures are compared only while this stays the same: another setting is no change of the page."""
    shaping = options.size, options.locale, bool(options.storage_state), sorted(options.hide), options.click
    return sha256(ascii((*shaping, wrapper and wrapper.to_json())).encode()).hexdigest()[:16]


def delete_capture(store: BaseStore, capture_id: int) -> None:
    """Delete a capture for good, with the teasers and screenshot tiles that no other capture shows."""
    digests = captures.tile_digests(store, capture_id)
    with store.writing() as connection:
        derivation = Derivation(connection, _capture(connection, capture_id).site_id)
        _delete(connection, derivation, capture_id)
        derivation.finish()
    retention.delete_unused(store, map(store.screenshots.path, digests))


def redate_capture(store: BaseStore, capture_id: int, at: datetime) -> None:
    """Move a capture to its true time."""
    at = at.replace(microsecond=0)
    with store.writing() as connection:
        derivation = Derivation(connection, _capture(connection, capture_id).site_id)
        capture = _capture(connection, capture_id)
        other = captures.capture_of_second(connection, capture.site_id, at)
        if other and other.id != capture_id:
            raise InputError(f"the site already has capture {other.id} at {timestamp(at)}")
        derivation.remove(capture)
        writing.update_captures(connection, [capture_id], captured_at=at)
        derivation.add(_capture(connection, capture_id))
        derivation.finish()


def _delete(connection: sa.Connection, derivation: Derivation, capture_id: int) -> None:
    derivation.remove(_capture(connection, capture_id))
    writing.delete_capture(connection, capture_id)


def _capture(connection: sa.Connection, capture_id: int) -> StoredCapture:
    if capture := captures.capture_with_id(connection, capture_id):
        return capture
    raise InputError(f"there is no capture {capture_id}")
