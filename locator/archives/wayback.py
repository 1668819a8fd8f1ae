"""Wayback Machine URLs: `https://HOST/web/TIMESTAMP[FLAG_]/ORIGINAL`."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime

from locator.urls import original

_STAMP = re.compile(r"/web/(\d{4,14})(?:[a-z]{2}_)?/")


def replayable(url: str) -> str:
    """Without the flag `id_`: the unrewritten page would take its styles and pictures from today's site."""
    return url if original(url) == url else re.sub(r"(/web/\d+)id_/", r"\1/", url, count=1)


def moment(url: str) -> datetime | None:
    """When the page at a Wayback URL was archived. The service redirects to the full timestamp of what it serves."""
    stamp = _STAMP.search(url) if original(url) != url else None
    return parse_stamp(stamp[1]) if stamp else None


def parse_stamp(digits: str) -> datetime | None:
    """YYYYMMDDhhmmss in UTC, or its beginning."""
    with suppress(ValueError):
        return datetime.strptime(digits + "00000101000000"[len(digits) :], "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    return None
