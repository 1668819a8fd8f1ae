"""A frozen page as a WARC file that lays out the same offline.

Chromium's own MHTML loses web fonts, `srcset`, hidden elements and some style rules, and so moves the boxes.
"""

import asyncio
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin

from playwright.async_api import Error, Response
from warcio.warcwriter import WARCWriter

from locator.browser.driver.devtools import library_function
from locator.browser.settle.watcher import ask_watcher
from locator.browser.visit import Visit
from locator.model.results import timestamp

_HTML = "text/html; charset=utf-8"


class _Resource(NamedTuple):
    url: str
    content_type: str
    body: bytes


async def snapshot(visit: Visit) -> bytes:
    """The page comes first, then its frames, styles, pictures and fonts. No request or header is kept, so no cookie."""
    assets = await asyncio.gather(*map(_asset, visit.traffic.assets if visit.traffic else ()))
    file = BytesIO()
    writer = WARCWriter(file, gzip=True)
    for url, content_type, body in [*await _documents(visit), *dict.fromkeys(filter(None, assets))]:
        about = {"WARC-Date": timestamp(visit.captured_at)}
        writer.write_record(
            writer.create_warc_record(url, "resource", BytesIO(body), len(body), content_type, warc_headers_dict=about)
        )
    return file.getvalue()


async def _documents(visit: Visit) -> list[_Resource]:
    devtools, main = visit.devtools, visit.frames[0]
    urls = {main.id: urldefrag(main.url).url}
    for number, frame in enumerate(visit.frames[1:]):
        # Frames may share an address or have none, so each is stored under a new one on its own site.
        site = frame.url if frame.url.startswith("http") else urls[frame.parent or main.id]
        urls[frame.id] = urljoin(site, f"/.locator-frame-{number}")
        await devtools.call_on(frame.element, library_function("markFrame"), urls[frame.id], frame.parent)
    font_rules = await ask_watcher(devtools, "fontRules")
    documents = []
    for frame_id, url in urls.items():
        page = await devtools.call("snapshotPage", font_rules if frame_id == main.id else None, frame_id)
        documents.append(_Resource(url, _HTML, page.encode()))
    return documents


async def _asset(response: Response) -> _Resource | None:
    request = response.request
    while request.redirected_from:  # the page knows it by its first address
        request = request.redirected_from
    with suppress(Error):  # cut off before its end, so the page does not use it
        return _Resource(request.url, response.headers.get("content-type", "text/css"), await response.body())
    return None
