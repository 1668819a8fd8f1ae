"""Ask where a link leads, with the visit's cookies and without opening a page."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from playwright.async_api import BrowserContext, Error

from locator import saved_html
from locator.browser.settle.failures import check_response
from locator.errors import CaptureError
from locator.urls import is_web_address, on_one_site

SECONDS = 5  # for one request
MOST_HOPS = 6
_BUSY = (429, 503)
_HEAD_BYTES = 200_000
_FORWARD_BYTES = 5_000  # a page that only sends the reader on is no longer than this
_FORWARD = re.compile(
    r"""(?:content\s*=\s*["']?\s*\d[\d.]*\s*[;,]\s*url\s*=\s*["']?"""  # a refresh tag
    r"""|location(?:\.href\s*=|\s*=|\.replace\(|\.assign\()\s*["'])([^"'>\s]+)""",
    re.IGNORECASE,
)


class Hop(NamedTuple):
    url: str  # where a request leads: by a redirect, or else its page's canonical address or its own
    is_redirect: bool


async def next_hop(context: BrowserContext, url: str) -> Hop | None:
    """None when the site gives no answer. Raises CaptureError when it asks for fewer requests."""
    with suppress(Error, ValueError):
        response = await context.request.get(url, max_redirects=0, timeout=1000 * SECONDS)
        try:
            if response.status in _BUSY:
                check_response(url, response.status, response.headers)
            if 300 <= response.status < 400 and "location" in response.headers:
                return Hop(urljoin(url, response.headers["location"]), is_redirect=True)
            if response.ok:
                return _hop_in((await response.body())[:_HEAD_BYTES], url)
        finally:
            await response.dispose()
    return None


async def follow(context: BrowserContext, url: str, home: str) -> list[str]:
    """Each address that `url` redirects through, then the last page's canonical one.

    A short link may start elsewhere. Once on the site of `home`, no request leaves it.
    """
    addresses = [url]
    with suppress(CaptureError):  # the addresses seen so far still hold
        while _may_go_to(addresses, home) and (hop := await next_hop(context, addresses[-1])):
            addresses.append(hop.url)
            if not hop.is_redirect:
                break
    # Sites send a withdrawn article's readers to the homepage, which is not that article.
    others = [each for each in dict.fromkeys(addresses) if each != url and is_web_address(each)]
    return [each for each in others if not _is_front(each, home)]


def _may_go_to(addresses: list[str], home: str) -> bool:
    *before, last = addresses
    leaves_site = not on_one_site(last, home) and any(on_one_site(each, home) for each in before)
    return is_web_address(last) and last not in before and len(before) < MOST_HOPS and not leaves_site


def _hop_in(markup: bytes, url: str) -> Hop:
    text = saved_html.decode(markup)
    if len(markup) <= _FORWARD_BYTES and (forward := _FORWARD.search(text)):
        return Hop(urljoin(url, forward[1].replace("&amp;", "&").replace("\\/", "/")), is_redirect=True)
    return Hop(urljoin(url, saved_html.canonical(text) or url), is_redirect=False)


def _is_front(url: str, home: str) -> bool:
    parts = urlsplit(url)
    is_root = not (parts.path.strip("/") or parts.query or parts.fragment)
    return is_root or url.rstrip("/") == home.rstrip("/")
