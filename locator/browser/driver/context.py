"""The clean browser profile in which one page is opened: the reader's device, language, proxy and login."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from locator.archives.source import Source
from locator.browser.driver.chromium import NOWHERE, Chromium
from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.devtools import DevTools
from locator.errors import InputError
from locator.model.options import AGENT, CaptureOptions

# Sites choose a layout by the browser's name, so it is the one that a reader's Chrome sends. Our own name follows it.
_USER_AGENT = "Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version}.0.0.0 {form}Safari/537.36"
_FONTS = {"standard": "Times New Roman", "sansSerif": "Arial", "fixed": "Monospace"}  # as in Chrome on Linux
_COOKIE_FIELDS = {"name", "value", "url", "domain", "path", "expires", "httpOnly", "secure", "sameSite"}
_FILL_STORAGE = """for (const { origin, localStorage: items } of %s)
  for (const { name, value } of origin === location.origin ? items : [])
    if (localStorage.getItem(name) === null) localStorage.setItem(name, value)"""


async def new_context(chromium: Chromium, source: Source, proxy: str | None) -> str:
    """Its id. A saved page is answered from its file; its sockets and preconnects end at a proxy that is not there."""
    settings = {}
    if proxy or not source.online:
        parts = urlsplit(proxy if proxy and source.online else f"http://{NOWHERE}")
        server = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        settings = {"proxyServer": server, "proxyBypassList": "<-loopback>"}  # by default, loopback goes round it
    context = (await chromium.connection.send("Target.createBrowserContext", **settings))["browserContextId"]
    await chromium.connection.send("Browser.setDownloadBehavior", behavior="deny", browserContextId=context)
    return str(context)


def user_agent(version: str, options: CaptureOptions) -> str:
    system = "X11; Linux x86_64" if options.device == "desktop" else "Linux; Android 10; K"
    form = "Mobile " if options.device == "mobile" else ""
    return f"{_USER_AGENT.format(system=system, version=version, form=form)} {AGENT}"


async def emulate_reader(devtools: DevTools, agent: str, options: CaptureOptions) -> None:
    is_desktop, locale = options.device == "desktop", (options.locale or "en-US").replace("_", "-")
    hints = {"platform": "Linux" if is_desktop else "Android", "mobile": options.device == "mobile"}
    hints |= dict.fromkeys(("platformVersion", "architecture", "model"), "")
    calls: dict[str, dict[str, Any]] = {
        "Emulation.setUserAgentOverride": {"userAgent": agent, "acceptLanguage": locale, "userAgentMetadata": hints},
        "Emulation.setLocaleOverride": {"locale": locale},
        "Emulation.setFocusEmulationEnabled": {"enabled": True},
        "Emulation.setEmulatedMedia": {"features": [{"name": "prefers-color-scheme", "value": "light"}]},
        "Page.setBypassCSP": {"enabled": True},  # templates are drawn in the page, with inline styles
    }
    if not is_desktop:
        calls["Emulation.setTouchEmulationEnabled"] = {"enabled": True}
    if sys.platform == "linux":
        calls["Page.setFontFamilies"] = {"fontFamilies": _FONTS}
    sent = (devtools.send(method, **parameters) for method, parameters in calls.items())
    await asyncio.gather(set_viewport(devtools, *options.size), *sent)
    if options.timezone:
        try:
            await devtools.send("Emulation.setTimezoneOverride", timezoneId=options.timezone)
        except ProtocolError as error:
            raise InputError(f"{options.timezone!r} is not a time zone: write it like Europe/Berlin") from error


async def set_viewport(devtools: DevTools, width: int, height: int) -> None:
    size = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
    await devtools.send("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)


async def log_in(devtools: DevTools, path: Path) -> None:
    """Give the page the cookies and the local storage of a state that Playwright has saved."""
    try:
        state = json.loads(path.read_bytes())
        cookies = state.get("cookies", []) if "origins" in state else state["cookies"]
        cookies = [{name: each[name] for name in _COOKIE_FIELDS & each.keys()} for each in cookies]
        await devtools.send("Network.setCookies", cookies=cookies)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError, TypeError, KeyError, AttributeError, ProtocolError) as error:
        raise InputError(f"{path} is not a storage state: save one with `playwright open --save-storage`") from error
    await devtools.run_first(_FILL_STORAGE % json.dumps(state.get("origins", [])))
