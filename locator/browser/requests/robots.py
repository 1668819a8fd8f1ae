"""robots.txt, as RFC 9309 has it: no file allows everything, and a server that fails allows nothing."""

import ssl
import time
from functools import cache, lru_cache
from urllib.parse import urljoin

import httpx
from protego import Protego

from locator.browser.settle.failures import retry_after
from locator.errors import CaptureError

AGENT = "locate"
MAX_BYTES = 512_000  # the least that the RFC lets a crawler read
TIMEOUT = 20
CACHE_SECONDS = 3600


class DisallowedError(CaptureError):
    """The site asks not to be visited. Trying again soon will not help."""


def allows(url: str, proxy: str | None = None) -> bool:
    """Raises CaptureError when the rules cannot be fetched."""
    rules = _rules(urljoin(url, "/robots.txt"), proxy, int(time.monotonic() // CACHE_SECONDS))
    return rules.can_fetch(url, AGENT)


def require(url: str, proxy: str | None = None) -> None:
    if not allows(url, proxy):
        raise DisallowedError("robots.txt disallows this page; if the site is yours, add it with --ignore-robots")


def status_error(what: str, response: httpx.Response) -> CaptureError:
    wait = retry_after(response.headers.get("Retry-After", ""))
    return CaptureError(f"{what} answered HTTP {response.status_code}", status=response.status_code, retry_after=wait)


@lru_cache(maxsize=4096)
def _rules(url: str, proxy: str | None, _period: int) -> Protego:
    proxy = proxy if not proxy or "://" in proxy else f"http://{proxy}"
    body, deadline = b"", time.monotonic() + TIMEOUT
    try:
        with httpx.stream(
            "GET",
            url,
            proxy=proxy,
            headers={"User-Agent": AGENT},
            follow_redirects=True,
            timeout=TIMEOUT,
            verify=_tls(),
        ) as response:
            if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                raise status_error("the server, asked for /robots.txt,", response)
            for chunk in response.iter_bytes() if response.is_success else ():
                body += chunk
                if len(body) > MAX_BYTES:
                    body = _whole_lines(body[: MAX_BYTES + 1])
                    break
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("timed out")
    except httpx.TooManyRedirects:
        pass
    except httpx.TimeoutException as error:
        raise CaptureError(f"the server did not answer within {TIMEOUT} s") from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise CaptureError(f"the server could not be reached: {error}") from error
    return Protego.parse(body.decode("utf-8-sig", "replace"))


def _whole_lines(start: bytes) -> bytes:
    r"""The start of a file without its last, unfinished line, which could turn into a far wider rule.

    >>> _whole_lines(b"Disallow: /tmp/\nDisallow: /")
    b'Disallow: /tmp/\n'
    """
    return start[: max(start.rfind(b"\n"), start.rfind(b"\r")) + 1]


@cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than a request, so it is done once."""
    return httpx.create_ssl_context()
