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
    if original(url) != url and (stamp := _STAMP.search(url)):
        with suppress(ValueError):
            digits = stamp[1] + "00000101000000"[len(stamp[1]) :]
            return datetime.strptime(digits, "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    return None
