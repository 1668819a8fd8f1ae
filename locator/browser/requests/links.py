"""Ask where a link leads, with the visit's cookies and without opening a page."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import httpx

from locator import saved_html
from locator.browser.requests.client import beginning, new_client
from locator.browser.settle.failures import check_response
from locator.errors import CaptureError
from locator.urls import is_web_address, on_one_site

if TYPE_CHECKING:
    from locator.browser.visit import Visit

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


def client_of(visit: Visit, cookies: list[dict[str, Any]]) -> httpx.Client:
    """One that asks as the page does: through its gate or proxy, with its cookies and its site's password."""
    client = new_client(visit.proxy, SECONDS, visit.agent)
    for cookie in cookies:
        client.cookies.set(cookie["name"], cookie["value"], cookie["domain"], cookie["path"])
    if login := visit.source.login:
        site, basic = httpx.URL(visit.source.location).join("/"), httpx.BasicAuth(*login)
        client.auth = lambda request: next(basic.auth_flow(request)) if request.url.join("/") == site else request
    return client


def next_hop(client: httpx.Client, url: str) -> Hop | None:
    """None when the site gives no answer. Raises CaptureError when it asks for fewer requests."""
    with suppress(httpx.HTTPError, httpx.InvalidURL, ValueError), client.stream("GET", url) as response:
        if response.status_code in _BUSY:
            check_response(url, response.status_code, response.headers)
        if response.has_redirect_location:
            return Hop(urljoin(url, response.headers["location"]), is_redirect=True)
        if response.is_success:
            return _hop_in(beginning(response, _HEAD_BYTES, SECONDS), url)
    return None


def follow(client: httpx.Client, url: str, home: str) -> list[str]:
    """Each address that `url` redirects through, then the last page's canonical one.

    A short link may start elsewhere. Once on the site of `home`, no request leaves it.
    """
    addresses = [url]
    with suppress(CaptureError):  # the addresses seen so far still hold
        while _may_go_to(addresses, home) and (hop := next_hop(client, addresses[-1])):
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
