"""The folder that `locate capture` writes: the page, its screenshot, and the settings it was opened with."""

from __future__ import annotations

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from locator.capture.options import CaptureOptions
from locator.capture.sources import mhtml
from locator.capture.sources.source import Source, in_utc
from locator.errors import InputError

VERSION = 1
PAGE, SCREENSHOT, MANIFEST = "page.mhtml", "screenshot.png", "capture.json"
REPLAYED = ("device", "viewport", "locale", "timezone")


def read(folder: Path) -> Source:
    page = (folder / PAGE).resolve()
    if not page.is_file() or page.parent != folder:
        raise InputError(f"{folder} is not a capture's folder: it holds no {PAGE}")
    if not (folder / MANIFEST).exists():
        return mhtml.read(page)
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] > VERSION:
            raise InputError(f"{folder} was saved by a later release: upgrade to open it")
        options = CaptureOptions.from_dict(manifest["settings"])
        url, moment = str(manifest["url"]), in_utc(datetime.fromisoformat(manifest["captured_at"]))
        overlays, cut = tuple(map(str, manifest["overlays"])), bool(manifest["cut"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{folder / MANIFEST} is damaged") from error
    return replace(
        mhtml.read(page),
        name=folder.name,
        url=url,
        captured_at=moment,
        is_snapshot=True,
        settings={name: getattr(options, name) for name in REPLAYED},
        overlays=overlays,
        cut=cut,
    )
