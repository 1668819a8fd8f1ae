"""A frozen page as MHTML that lays out the same offline."""

from __future__ import annotations

import base64
import re
from contextlib import suppress

from playwright.async_api import Error

from locator.capture.visit import Visit
from locator.errors import CaptureError


async def snapshot(visit: Visit) -> bytes:
    devtools = visit.devtools
    font_rules = await devtools.ask_watcher("fontRules")
    for frame in visit.frames:
        await devtools.call("beforeSnapshot", None if frame.parent else font_rules, frame.id)
    data: bytes = (await devtools.send("Page.captureSnapshot"))["data"].encode()
    boundary = re.search(rb'boundary="([^"]+)"', data)
    if not boundary:
        raise CaptureError(f"the browser could not save {visit.url}")
    # Chromium leaves out web fonts, and text in another font breaks in other places.
    parts = [data[: data.rindex(b"--" + boundary[1])]]
    for url, body in (await _fonts(visit)).items():
        if f"Content-Location: {url}\r\n".encode() not in data:
            headers = f"Content-Type: font/woff2\r\nContent-Transfer-Encoding: base64\r\nContent-Location: {url}\r\n"
            encoded = base64.encodebytes(body).replace(b"\n", b"\r\n")
            parts.append(b"--%b\r\n%b\r\n%b\r\n" % (boundary[1], headers.encode(), encoded))
    return b"".join([*parts, b"--%b--\r\n" % boundary[1]])


async def _fonts(visit: Visit) -> dict[str, bytes]:
    """Each font that the page loaded, by the URL in its style sheet."""
    fonts = {}
    for response in visit.traffic.fonts if visit.traffic else ():
        request = response.request
        while request.redirected_from:
            request = request.redirected_from
        with suppress(Error):  # cut off before its end, so the page does not use it
            fonts[request.url] = await response.body()
    return fonts
