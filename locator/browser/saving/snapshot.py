"""A frozen page as a WARC file that lays out the same offline.

Chromium's own MHTML loses web fonts, `srcset`, hidden elements and some style rules, and so moves the boxes.
"""

import asyncio
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin

from warcio.warcwriter import WARCWriter

from locator.browser.settle.traffic import Request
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
    assets = await asyncio.gather(*(_asset(visit, each) for each in visit.traffic.requests if _is_asset(each)))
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
        await devtools.call_on(frame.element, "markFrame", urls[frame.id], frame.parent)
    font_rules = await ask_watcher(devtools, "fontRules")
    documents = []
    for frame_id, url in urls.items():
        page = await devtools.evaluate("snapshotPage", font_rules if frame_id == main.id else None, frame_id)
        documents.append(_Resource(url, _HTML, page.encode()))
    return documents


def _is_asset(request: Request) -> bool:
    is_sprite = request.kind == "other" and "svg" in request.content_type
    return request.is_ok and (request.kind in ("stylesheet", "image", "font") or is_sprite)


async def _asset(visit: Visit, request: Request) -> _Resource | None:
    """None if it was cut off before its end, so that the page does not use it."""
    body = await visit.traffic.body(request)
    return None if body is None else _Resource(request.url, request.content_type or "text/css", body)
