"""MHTML files. Chromium reads them itself, runs none of their scripts, and loads nothing from outside them."""

from __future__ import annotations

from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime
from pathlib import Path

from locator.capture.sources.source import Source


def read(path: Path) -> Source:
    with path.open("rb") as file:
        headers = BytesHeaderParser().parsebytes(file.read(16384))
    try:
        moment = parsedate_to_datetime(headers["Date"])
    except ValueError:
        moment = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    return Source(path.as_uri(), headers["Snapshot-Content-Location"], moment, scripted=False)
