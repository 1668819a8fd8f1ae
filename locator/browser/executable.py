"""Find the browser to run."""

from __future__ import annotations

import os
import shutil
import sys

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


def find_executable() -> str | None:
    """LOCATOR_BROWSER, else an installed browser. None means Playwright's own download."""
    if named := os.environ.get("LOCATOR_BROWSER"):
        if found := shutil.which(named):
            return found
        raise CaptureError(f"LOCATOR_BROWSER names {named}, which is not a program")
    return next(filter(None, map(shutil.which, _HEADLESS_SHELLS + _BROWSERS)), None)
