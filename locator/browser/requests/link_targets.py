"""Ask a site where one of its own links leads, with the visit's cookies and without opening a page."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from playwright.async_api import BrowserContext, Error

from locator import saved_html
from locator.browser.settle.failures import check_response

SECONDS = 5
_BUSY = (429, 503)
_HEAD_BYTES = 200_000
_FORWARD_BYTES = 5_000  # a page that only sends the reader on is no longer than this
_FORWARD = re.compile(
    r"""(?:content\s*=\s*["']?\s*\d[\d.]*\s*[;,]\s*url\s*=\s*["']?"""  # a refresh tag
    r"""|location(?:\.href\s*=|\s*=|\.replace\(|\.assign\()\s*["'])([^"'>\s]+)""",
    re.IGNORECASE,
)


async def next_address(context: BrowserContext, url: str) -> str | None:
    """Where one request to `url` leads: by a redirect, or by its page's canonical address. `url` if nowhere else.

    None when the site gives no answer. Raises CaptureError when it asks for fewer requests.
    """
    with suppress(Error, ValueError):
        response = await context.request.get(url, max_redirects=0, timeout=1000 * SECONDS)
        try:
            if response.status in _BUSY:
                check_response(url, response.status, response.headers)
            if 300 <= response.status < 400 and "location" in response.headers:
                return urljoin(url, response.headers["location"])
            if response.ok:
                return urljoin(url, _named_in((await response.body())[:_HEAD_BYTES]) or url)
        finally:
            await response.dispose()
    return None


def _named_in(markup: bytes) -> str | None:
    text = saved_html.decode(markup)
    if len(markup) <= _FORWARD_BYTES and (forward := _FORWARD.search(text)):
        return forward[1].replace("&amp;", "&").replace("\\/", "/")
    return saved_html.canonical(text)
