"""robots.txt, as RFC 9309 has it: no file allows everything, and a server that fails allows nothing."""

import time
from functools import lru_cache
from urllib.parse import urljoin

import httpx
from protego import Protego

from locator.browser.requests import hosts
from locator.browser.requests.client import beginning, new_client
from locator.browser.settle.failures import network_cause, retry_after
from locator.errors import CaptureError
from locator.model.options import AGENT, CaptureOptions
from locator.urls import on_one_site

MOST_REDIRECTS = 5  # as the RFC asks
MAX_BYTES = 512_000  # the least that the RFC lets a crawler read
TIMEOUT = 20
CACHE_SECONDS = 3600


class DisallowedError(CaptureError):
    """The site asks not to be visited. Trying again soon will not help."""


def allows(url: str, options: CaptureOptions) -> bool:
    """Raises CaptureError when the rules cannot be fetched."""
    if options.public_only and hosts.is_private(hosts.host_of(url), look_up=not options.proxy):
        raise CaptureError(f"{hosts.host_of(url)} is a private address, which this site may not reach")
    rules = _rules(urljoin(url, "/robots.txt"), options.proxy, int(time.monotonic() // CACHE_SECONDS))
    return rules.can_fetch(url, AGENT)


def require(url: str, options: CaptureOptions) -> None:
    if not allows(url, options):
        raise DisallowedError("robots.txt disallows this page; if the site is yours, add it with --ignore-robots")


def status_error(what: str, response: httpx.Response) -> CaptureError:
    wait = retry_after(response.headers.get("Retry-After", ""))
    return CaptureError(f"{what} answered HTTP {response.status_code}", status=response.status_code, retry_after=wait)


@lru_cache(maxsize=4096)
def _rules(url: str, proxy: str | None, _period: int) -> Protego:
    try:
        with new_client(proxy, TIMEOUT) as client:
            return Protego.parse(_fetch(client, url, look_up=not proxy).decode("utf-8-sig", "replace"))
    except httpx.TimeoutException as error:
        raise CaptureError(f"the server did not answer within {TIMEOUT} s", kind="slow") from error
    except httpx.ProxyError as error:
        raise CaptureError("the server could not be reached: the proxy failed", kind="proxy") from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        cause, kind = network_cause(error)
        raise CaptureError(f"the server could not be reached: {cause}", kind=kind) from error


def _fetch(client: httpx.Client, first: str, *, look_up: bool) -> bytes:
    """A redirect that leaves the site, or leads from a public address to a private one, counts as no file."""
    url = first
    for _ in range(MOST_REDIRECTS + 1):
        with client.stream("GET", url) as response:
            if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                raise status_error("the server, asked for /robots.txt,", response)
            if not response.next_request:
                return _whole_lines(beginning(response, MAX_BYTES + 1, TIMEOUT)) if response.is_success else b""
            url = str(response.next_request.url)
        if not on_one_site(url, first):
            break
        was_private, is_private = (hosts.is_private(hosts.host_of(each), look_up=look_up) for each in (first, url))
        if is_private and not was_private:
            break
    return b""


def _whole_lines(start: bytes) -> bytes:
    """A file that is too long loses its last, unfinished line, which could turn into a far wider rule."""
    return start if len(start) <= MAX_BYTES else start[: max(start.rfind(b"\n"), start.rfind(b"\r")) + 1]
