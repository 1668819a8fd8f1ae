"""One Chromium process. It ends when its pipe to us closes, so it never outlives Python, however that dies."""

import asyncio
import ctypes
import os
import re
import sys
from asyncio.subprocess import Process
from contextlib import suppress
from tempfile import TemporaryDirectory, TemporaryFile

from locator.browser.driver.connection import Connection, ProtocolError
from locator.browser.driver.executable import INSTALL_HINT, find_executables
from locator.browser.driver.process import kill, start
from locator.errors import CaptureError
from locator.model.options import AGENT

NOWHERE = "nowhere.invalid"  # never resolves, and no name server is asked
CLOSING_SECONDS = 3
_LAUNCH_SECONDS = 30
_BLINK_SETTINGS = (
    "mainFrameClipsContent=false",  # paint beyond the window, or each screenshot of it restyles the page twice
    "imageAnimationPolicy=2",  # GIFs stand still
    "dnsPrefetchingEnabled=false",
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",  # a desktop's mouse
)
_SWITCHES = (
    *("--headless", "--remote-debugging-pipe", "--no-startup-window", "--hide-scrollbars", "--mute-audio"),
    # No requests of its own, and none of the user's settings.
    *("--disable-background-networking", "--disable-component-update", "--disable-field-trial-config"),
    *("--disable-extensions", "--disable-breakpad", "--no-first-run", "--password-store=basic", "--use-mock-keychain"),
    "--disable-features=HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
    f"--user-agent=Mozilla/5.0 {AGENT}",  # for the few requests that do not take their page's
    # Each page runs as the one in front does.
    *("--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-back-forward-cache"),
    "--block-new-web-contents",  # pop-up windows
    "--disable-dev-shm-usage",  # containers have little of it
    "--disable-site-isolation-trials",  # a page's frames share its process, to be frozen and painted with it
    f"--blink-settings={','.join(_BLINK_SETTINGS)}",
    *("--enable-features=CDPScreenshotNewSurface", "--enable-unsafe-swiftshader", "--force-color-profile=srgb"),
    "--disable-checker-imaging",  # never paint a blank in place of a picture that is slow to decode
    *("--default-tile-width=1408", "--default-tile-height=1024"),  # few large tiles are quicker to paint
    # No connection goes round a page's proxy.
    *("--disable-quic", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"),
    *("--webrtc-ip-handling-policy=disable_non_proxied_udp", f"--host-resolver-rules=MAP {NOWHERE} ~NOTFOUND"),
)


class Chromium:
    def __init__(
        self, process: Process, connection: Connection, profile: TemporaryDirectory[str], version: str
    ) -> None:
        self._process, self.connection, self._profile = process, connection, profile
        self.version = version  # the major one
        self.tabs = 0  # open or opening
        self.pages_opened = 0
        self.retired = False  # it takes no new page, and is killed with its last tab

    @classmethod
    async def launch(cls) -> Chromium:
        causes, profile = [], TemporaryDirectory(prefix="locate-", ignore_cleanup_errors=True)
        switches = [*_SWITCHES, f"--user-data-dir={profile.name}", *([] if _wants_sandbox() else ["--no-sandbox"])]
        for executable in find_executables():
            with TemporaryFile() as log:
                process, connection = await start([executable, *switches], log.fileno())
                with suppress(ProtocolError, TimeoutError):
                    about = await asyncio.wait_for(connection.send("Browser.getVersion"), _LAUNCH_SECONDS)
                    return cls(process, connection, profile, re.findall(r"\d+", about["product"])[0])
                kill(process)
                log.seek(0)
                causes.append(_launch_failure(log.read().decode(errors="replace")))
        profile.cleanup()
        raise CaptureError(next((each for each in causes if each != INSTALL_HINT), INSTALL_HINT), kind="browser")

    @property
    def usable(self) -> bool:
        return not self.retired and not self.connection.ended.done()

    async def close(self) -> None:
        if self.retired:  # it may not answer
            kill(self._process)
        self.retired = True
        self.connection.close()
        try:
            await asyncio.wait_for(self._process.wait(), CLOSING_SECONDS)
        except TimeoutError:
            kill(self._process)
        self._profile.cleanup()
        _return_free_memory()


def _return_free_memory() -> None:
    """glibc keeps what screenshots once took, in each thread's own heap, until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _wants_sandbox() -> bool:
    """Chromium cannot use its sandbox as root."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get("LOCATOR_SANDBOX") != "0"


def _launch_failure(log: str) -> str:
    if "snap to be installed" in log:
        return INSTALL_HINT
    if re.search(r"sandboxing failed|No usable sandbox|SUID sandbox|new namespace", log):
        return (
            "this system refuses Chromium's sandbox, as Ubuntu 24.04 does for a downloaded browser: install Google "
            "Chrome, whose sandbox it allows; or allow unprivileged user namespaces (on Ubuntu: sudo sysctl "
            "kernel.apparmor_restrict_unprivileged_userns=0); or set LOCATOR_SANDBOX=0 to run without a sandbox"
        )
    complaint = log.strip().partition("\n")[0][:200]
    return f"the browser did not start: {complaint or 'it gave no answer'}"
