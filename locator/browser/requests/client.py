"""Our own HTTP client. It follows no redirect by itself, and reads only the beginning of an answer."""

import ssl
import time
from functools import cache

import httpx

from locator.model.options import AGENT


def new_client(proxy: str | None, seconds: float, agent: str = AGENT) -> httpx.Client:
    return httpx.Client(proxy=proxy, headers={"User-Agent": agent}, timeout=seconds, verify=_tls())


def beginning(response: httpx.Response, size: int, seconds: float) -> bytes:
    """At most `size` bytes of a streamed answer. Raises httpx.ReadTimeout if they take longer than `seconds`."""
    body, deadline = b"", time.monotonic() + seconds
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) >= size:
            break
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("timed out")
    return body[:size]


@cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than a request, so it is done once."""
    return httpx.create_ssl_context()
