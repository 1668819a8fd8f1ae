"""The clean browser profile in which one page is opened: the reader's device, language, proxy and login."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.async_api import Browser, BrowserContext, Error, ProxySettings, Route

from locator.archives.source import Replay, Source
from locator.browser.driver.chromium import NOWHERE
from locator.browser.driver.devtools import DevTools
from locator.browser.driver.gate import Gate
from locator.browser.settle.watcher import watcher_script
from locator.errors import InputError
from locator.model.options import AGENT, CaptureOptions

# Sites choose a layout by the browser's name, so it is the one that a reader's Chrome sends. Our own name follows it.
_USER_AGENT = "Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version}.0.0.0 {form}Safari/537.36"
_SYSTEMS = {"desktop": "X11; Linux x86_64", "tablet": "Linux; Android 10; K", "mobile": "Linux; Android 10; K"}
_NO_BYPASS = "<-loopback>"  # by default, loopback and link-local addresses go round a proxy
# Routes see only ordinary requests. Sockets, preconnects and workers end at this proxy, on loopback too.
_DEAD_END = ProxySettings(server=f"http://{NOWHERE}", bypass=_NO_BYPASS)


async def new_context(browser: Browser, source: Source, options: CaptureOptions, gate: Gate | None) -> BrowserContext:
    version, form = browser.version.partition(".")[0], "Mobile " if options.device == "mobile" else ""
    chrome = _USER_AGENT.format(system=_SYSTEMS[options.device], version=version, form=form)
    context = await browser.new_context(
        no_viewport=True,  # see set_viewport
        user_agent=f"{chrome} {AGENT}",
        has_touch=options.device != "desktop",
        locale=options.locale and options.locale.replace("_", "-"),
        timezone_id=options.timezone,
        bypass_csp=True,  # templates are drawn in the page, with inline styles
        accept_downloads=False,
        service_workers="block" if source.scripted else None,
        **(_online(source, options, gate) if source.online else {"proxy": _DEAD_END}),
    )
    if source.scripted:
        await context.add_init_script(watcher_script())
    if replay := source.replay:
        await context.route("**/*", lambda route: _answer(route, replay))
    return context


async def set_viewport(devtools: DevTools, width: int, height: int) -> None:
    """A screenshot restores only the metrics that its own DevTools session has set, so Playwright must not set them."""
    size = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
    await devtools.send("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)


def _online(source: Source, options: CaptureOptions, gate: Gate | None) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    proxy = urlsplit((gate.proxy if gate else options.proxy) or "")
    if gate:
        settings["proxy"] = {"server": gate.url, "bypass": _NO_BYPASS}
    elif options.proxy:
        settings["proxy"] = {"server": f"{proxy.scheme}://{proxy.netloc.rpartition('@')[2]}"}
    if proxy.username:
        settings["proxy"] |= {"username": unquote(proxy.username), "password": unquote(proxy.password or "")}
    if options.storage_state:
        settings["storage_state"] = _read_login(Path(options.storage_state))
    if source.login:
        site = urlsplit(source.location)
        username, password = source.login
        origin = f"{site.scheme}://{site.netloc}"
        settings["http_credentials"] = {"username": username, "password": password, "origin": origin}
    return settings


def _read_login(path: Path) -> dict[str, Any]:
    try:
        state = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except ValueError, RecursionError:
        state = None
    if not isinstance(state, dict) or not {"cookies", "origins"} & state.keys():
        raise InputError(f"{path} is not a storage state: save one with `playwright open --save-storage`")
    return state


async def _answer(route: Route, replay: Replay) -> None:
    request = route.request
    with suppress(Error):  # the page may be gone by now
        # In a thread, since an archive may have to be unpacked first, and other pages wait on this loop.
        if reply := await asyncio.to_thread(replay, request.method, request.url, request.post_data_buffer or b""):
            # Stored headers may lack the permission that fonts and modules need; no other site is there to protect.
            access = {"access-control-allow-origin": request.headers.get("origin", "*")}
            headers = reply.headers | access | {"access-control-allow-credentials": "true"}
            await route.fulfill(status=reply.status, headers=headers, body=reply.body)
        elif request.is_navigation_request():
            await route.fulfill(status=204)  # leaves the document in place, where a failure would replace it
        else:
            await route.abort()
