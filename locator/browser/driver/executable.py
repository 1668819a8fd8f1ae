"""Find the browser to run."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from locator.errors import CaptureError

# The headless shell comes first: it starts and paints much faster than the whole browser.
_HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
INSTALL_HINT = (
    f"no browser found: run `{sys.executable} -m playwright install --only-shell chromium` "
    "or `apt install chromium-headless-shell`, or set LOCATOR_BROWSER to a Chromium"
)


def find_executables() -> list[str]:
    """The browsers to try, the best first. When LOCATOR_BROWSER names one, that is the only one."""
    if named := os.environ.get("LOCATOR_BROWSER"):
        if found := shutil.which(named):
            return [found]
        raise CaptureError(f"LOCATOR_BROWSER names {named}, which is not a program", kind="browser")
    installed = [path for name in _HEADLESS_SHELLS + _BROWSERS if (path := shutil.which(name))]
    snaps = [path for path in installed if _starts_snap(path)]
    return [*(path for path in installed if path not in snaps), *_downloaded(), *snaps]


def _downloaded() -> list[str]:
    """What `playwright install` has fetched, the latest first."""
    usual = user_cache_path("ms-playwright", appauthor=False, opinion=False)
    folder = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or usual)
    programs = sorted(folder.glob("chromium_headless_shell-*/*/*headless?shell*"), reverse=True)
    return [str(each) for each in programs if shutil.which(each)]


def _starts_snap(path: str) -> bool:
    """Ubuntu's `chromium-browser` only starts a snap, which may be missing and cannot read pages in most folders."""
    program = Path(path).resolve()
    if program.name == "snap":
        return True
    with suppress(OSError), program.open("rb") as file:
        start = file.read(4096)
        return start.startswith(b"#!") and b"/snap/bin/" in start
    return False
