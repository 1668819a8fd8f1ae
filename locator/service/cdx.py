"""The Wayback Machine's index (its CDX server) of a site's snapshots."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple, TypeVar
from urllib.parse import unquote_plus

import httpx

from locator.errors import CaptureError
from locator.service.robots import AGENT, status_error
from locator.store.schedule import RETRIES, next_slot

PAGE_SIZE = 5000
FIRST_WAIT = 5
LONGEST_WAIT = 900
_STAMP = "%Y%m%d%H%M%S"
_MIDNIGHT = datetime(1990, 1, 1, tzinfo=UTC)
T = TypeVar("T")
log = logging.getLogger(__name__)


class Snapshot(NamedTuple):
    at: datetime
    url: str  # where the archive replays it


def snapshots(archive: str, url: str, since: datetime, until: datetime, every: str | None) -> Iterator[Snapshot]:
    """The first good snapshot in each slot of the schedule `every`, in UTC; without one, all of them."""
    wanted_from = since
    for snapshot in _index(archive.rstrip("/"), url, since, until):
        if wanted_from <= snapshot.at <= until:
            yield snapshot
            wanted_from = (
                next_slot(every, "UTC", _MIDNIGHT, snapshot.at) if every else snapshot.at + timedelta(seconds=1)
            )


def patiently(request: Callable[[], T]) -> T:
    """Try again, after a doubling wait or the one that the archive names, while it is busy."""
    for attempt in range(RETRIES):
        try:
            return request()
        except CaptureError as error:
            wait = FIRST_WAIT << attempt if error.retry_after is None else max(error.retry_after, 0)
            if not is_busy(error) or wait > LONGEST_WAIT:
                raise
            log.info("%s; trying again in %.0f s", error, wait)
            time.sleep(wait)
    return request()


def is_busy(error: CaptureError) -> bool:
    return error.status in (429, 502, 503, 504)


def _index(archive: str, url: str, since: datetime, until: datetime) -> Iterator[Snapshot]:
    query = {
        "url": url,
        "from": since.strftime(_STAMP),
        "to": until.strftime(_STAMP),
        "output": "json",
        "filter": "statuscode:200",
        "limit": str(PAGE_SIZE),
        "showResumeKey": "true",
    }
    while True:
        found, key = patiently(partial(_page, archive, query))
        yield from found
        if not key or key == query.get("resumeKey"):
            return
        query["resumeKey"] = key


def _page(archive: str, query: dict[str, str]) -> tuple[list[Snapshot], str | None]:
    """The answer is a header row, the snapshots and, when there are more, an empty row and the key to resume from."""
    try:
        response = httpx.get(
            f"{archive}/cdx/search/cdx", params=query, headers={"User-Agent": AGENT}, timeout=120, follow_redirects=True
        )
        if not response.is_success:
            raise status_error("the archive's index", response)
        header, *rows = (response.text.strip() and response.json()) or [[]]
        key = unquote_plus(rows[-1][0]) if len(rows) >= 2 and not rows[-2] else None
        entries = [dict(zip(header, row, strict=True)) for row in (rows[:-2] if key else rows)]
        return [
            Snapshot(
                datetime.strptime(entry["timestamp"], _STAMP).replace(tzinfo=UTC),
                f"{archive}/web/{entry['timestamp']}/{entry['original']}",
            )
            for entry in entries
        ], key
    except httpx.HTTPError as error:
        raise CaptureError(f"the archive's index could not be reached: {error}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise CaptureError("the archive answered with something other than its index") from error
