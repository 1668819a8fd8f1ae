"""Save a tab as a folder, which `archives.saved_pages.folder` reads."""

import json
import math
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from locator.archives.saved_pages.folder import MANIFEST, PAGES, SCREENSHOT, SETTINGS, VERSION
from locator.browser.browser import Browser
from locator.browser.tab import Tab
from locator.errors import InputError
from locator.files import replacing
from locator.model.image import encode_image
from locator.model.options import CaptureOptions
from locator.model.results import timestamp

_TOLERANCE = 2  # pixels


def capture(browser: Browser, source: str, folder: Path, options: CaptureOptions) -> tuple[int, int]:
    """Save a source and open it again, as a check. Returns how many links have moved, and how many there are."""
    _check_free(folder)
    with browser.open(source, options) as tab:
        before = tab.evaluate("linkBoxes")
        save(tab, folder)
    after = defaultdict(list)
    with browser.open(folder, CaptureOptions(timeout=options.timeout)) as tab:
        for url, *box in tab.evaluate("linkBoxes"):
            after[url].append(box)
    moved = sum(all(math.dist(box, other) > _TOLERANCE for other in after[url]) for url, *box in before)
    return moved, len(before)


def _check_free(folder: Path) -> None:
    """An earlier capture cannot be taken again, so it is never overwritten."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    if taken := [name for name in (*PAGES, SCREENSHOT, MANIFEST) if (folder / name).exists()]:
        raise InputError(f"{folder} already holds {taken[0]}: choose another folder")


def save(tab: Tab, folder: Path) -> None:
    """Write the page, its screenshot and its settings. The tab is of no further use afterwards."""
    _check_free(folder)
    settings = tab.options.to_dict()
    manifest = {
        "version": VERSION,
        "url": tab.url,
        "captured_at": timestamp(tab.captured_at),
        "width": tab.width,
        "height": tab.height,
        "cut": tab.cut,
        "partial": tab.partial,
        "faults": tab.faults.to_dict(),
        "overlays": tab.overlays,
        "settings": {name: settings[name] for name in SETTINGS},
    }
    contents = {
        SCREENSHOT: encode_image(tab.screenshot(), ".png"),
        MANIFEST: json.dumps(manifest, indent=2).encode() + b"\n",
    }
    suffix, page = tab.snapshot()
    contents[f"page{suffix}"] = page  # last: without it, a half-written folder does not open
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as drafts:  # all are written before the first gets its name
        for name, content in reversed(contents.items()):
            drafts.enter_context(replacing(folder / name)).write(content)
