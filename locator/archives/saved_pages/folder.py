"""The folder that `locate capture` writes: the page, its screenshot, and the settings it was opened with."""

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from locator.archives import resolve
from locator.archives.saved_pages.dates import in_utc
from locator.archives.source import Source
from locator.archives.walk import MANIFEST as MANIFEST
from locator.errors import InputError
from locator.model.faults import NO_FAULTS, Faults
from locator.model.options import CaptureOptions

VERSION = 1
SCREENSHOT = "screenshot.png"
PAGES = ("page.warc.gz", "page.mhtml")  # a folder holds one: a source that is MHTML is kept as it is
SETTINGS = ("device", "viewport", "locale", "timezone", "hide", "click")  # never the proxy or the login


def read(folder: Path) -> Source:
    """The page in the folder, with the address, time and settings of its capture."""
    page = next((folder / name for name in PAGES if (folder / name).is_file()), None)
    if not page or page.is_symlink():
        raise InputError(f"{folder} is not a capture's folder: it holds no {PAGES[1]} and no archive")
    if not (folder / MANIFEST).exists():
        return resolve(page)
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] > VERSION:
            raise InputError(f"{folder} was saved by a later release: upgrade to open it")
        options = CaptureOptions.from_dict(manifest["settings"])
        url, moment = str(manifest["url"]), in_utc(datetime.fromisoformat(manifest["captured_at"]))
        overlays, cut = tuple(map(str, manifest["overlays"])), bool(manifest["cut"])
        in_words = Faults(remark=str(manifest.get("partial") or "") or None)  # all that earlier releases wrote
        faults = Faults.from_dict(manifest["faults"]) if "faults" in manifest else in_words
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{folder / MANIFEST} is damaged") from error
    source = resolve(page)
    done = ("hide", "click") if source.scripted else ()  # a snapshot holds their effect
    return replace(
        source,
        name=folder.name,
        url=url,
        captured_at=moment,
        is_dated=True,
        is_snapshot=source.scripted,
        settings={name: getattr(options, name) for name in SETTINGS if name not in done},
        overlays=overlays,
        cut=cut,
        faults=source.faults if faults == NO_FAULTS else faults,
    )
