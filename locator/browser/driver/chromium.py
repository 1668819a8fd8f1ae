"""One Chromium process and the Playwright driver that runs it.

Both end when their pipe to us closes, so neither outlives Python, however that dies.
"""

import asyncio
import ctypes
import os
import re
import sys
import uuid
from contextlib import suppress

from platformdirs import user_cache_path
from playwright.async_api import Browser, Error, Playwright, async_playwright

from locator.browser.driver.executable import INSTALL_HINT, find_executables
from locator.errors import CaptureError

NOWHERE = "nowhere.invalid"  # never resolves, and no name server is asked
CLOSING_SECONDS = 3
_LAUNCH_SECONDS = 30
_BLINK_SETTINGS = (
    "mainFrameClipsContent=false",  # paint beyond the window, or each screenshot of it restyles the page twice
    "imageAnimationPolicy=2",  # GIFs stand still
    "dnsPrefetchingEnabled=false",
    # A desktop's mouse. Playwright sets these too, but the last --blink-settings wins.
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)
# None of these changes the layout.
_SWITCHES = (
    f"--blink-settings={','.join(_BLINK_SETTINGS)}",
    "--disable-site-isolation-trials",  # a page's frames share its process, to be frozen and painted with it
    "--disable-checker-imaging",  # never paint a blank in place of a picture that is slow to decode
    "--default-tile-width=1408",  # few large tiles are quicker to paint than many small ones
    "--default-tile-height=1024",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    f"--host-resolver-rules=MAP {NOWHERE} ~NOTFOUND",
)


class Chromium:
    def __init__(self, driver: Playwright, browser: Browser, mark: str) -> None:
        self._driver, self.browser, self._mark = driver, browser, mark
        self.tabs = 0  # open or opening
        self.pages_opened = 0
        self.retired = False  # it takes no new page, and is killed with its last tab
        self._closed = False

    @classmethod
    async def launch(cls) -> Chromium:
        executables = find_executables()
        mark = f"--locator-instance={uuid.uuid4()}"
        # The driver is a large Node.js program, which starts sooner when Node may keep it compiled.
        os.environ.setdefault("NODE_COMPILE_CACHE", str(user_cache_path("locate", appauthor=False) / "driver"))
        driver = await async_playwright().start()
        failures = []
        for executable in executables:
            try:
                browser = await driver.chromium.launch(
                    executable_path=executable,
                    args=[*_SWITCHES, mark],
                    chromium_sandbox=wants_sandbox(),
                    handle_sigint=False,
                    timeout=_LAUNCH_SECONDS * 1000,
                )
            except Error as error:
                failures.append(_launch_failure(error.message))
            else:
                return cls(driver, browser, mark)
        await driver.stop()
        cause = next((failure for failure in failures if failure != INSTALL_HINT), INSTALL_HINT)
        raise CaptureError(cause, kind="browser")

    @property
    def usable(self) -> bool:
        return not self.retired and self.browser.is_connected()

    async def close(self) -> None:
        if self._closed:
            return
        if self.retired:  # it may not answer
            self._kill()
        self.retired = self._closed = True
        try:
            await asyncio.wait_for(self.browser.close(), CLOSING_SECONDS)
        except Exception:  # Playwright reports a dead driver with a bare Exception
            self._kill()
        with suppress(Exception):
            await asyncio.wait_for(self._driver.stop(), CLOSING_SECONDS)
        _return_free_memory()

    def _kill(self) -> None:
        import psutil

        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if self._mark in process.cmdline():
                    for each in (*process.children(recursive=True), process):
                        with suppress(psutil.Error):
                            each.kill()


def _return_free_memory() -> None:
    """glibc keeps what screenshots once took, in each thread's own heap, until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def wants_sandbox() -> bool:
    """Chromium cannot use its sandbox as root."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get("LOCATOR_SANDBOX") != "0"


def _launch_failure(log: str) -> str:
    if "Executable doesn't exist" in log or "snap to be installed" in log:
        return INSTALL_HINT
    if re.search(r"sandboxing failed|No usable sandbox|SUID sandbox|new namespace", log):
        return (
            "this system refuses Chromium's sandbox, as Ubuntu 24.04 does for a downloaded browser: install Google "
            "Chrome, whose sandbox it allows; or allow unprivileged user namespaces (on Ubuntu: sudo sysctl "
            "kernel.apparmor_restrict_unprivileged_userns=0); or set LOCATOR_SANDBOX=0 to run without a sandbox"
        )
    complaint = re.search(r"\[err\] (.+)", log)
    return f"the browser did not start: {(complaint[1] if complaint else log.splitlines()[0])[:200]}"
