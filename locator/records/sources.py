"""The HTML of a file, a web archive (MHTML), a URL or standard input, with no browser."""

from __future__ import annotations

import email
import re
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from locator import saved_html
from locator.errors import CaptureError, InputError

MAX_BYTES = 50_000_000
_MIME = re.compile(rb"(?:\xef\xbb\xbf)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE)
_NOT_PAGES = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"bplist")


class Document(NamedTuple):
    html: str
    url: str  # empty where a file does not say where it came from


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def read_source(source: str, *, encoding: str | None = None, timeout: float = 60, proxy: str | None = None) -> Document:
    """`source` is a path, an http(s) URL, or `-`. `encoding` overrides what the page declares."""
    if is_url(source):
        data, content_type, url = _download(source, timeout, proxy)
    else:
        data, content_type, url = _read(source), None, ""
    name = url or ("standard input" if source == "-" else source)
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB")
    if _MIME.match(data[:4096]):
        data, content_type, url = _unpack(data, name)
    if not data.strip() or data.startswith(_NOT_PAGES):
        raise InputError(f"{name} is {'not an HTML page' if data.strip() else 'empty'}")
    html = saved_html.decode(data, f"text/html; charset={encoding}" if encoding else content_type, url)
    return Document(html, url or next(iter(saved_html.own_addresses(html)), ""))


def _read(source: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from error


def _unpack(data: bytes, name: str) -> tuple[bytes, str, str]:
    for part in email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk():
        if part.get_content_type() == "text/html" and isinstance(body := part.get_payload(decode=True), bytes):
            location = "".join(str(part.get("Content-Location", "")).split())
            return body, str(part["Content-Type"]), location if is_url(location) else ""
    raise InputError(f"{name} is a web archive with no HTML page in it")


def _download(url: str, timeout: float, proxy: str | None) -> tuple[bytes, str | None, str]:
    """The body, its type, and the address that it came from. A login in `url` is sent, and shown nowhere."""
    import httpx

    deadline, data = time.monotonic() + timeout, bytearray()
    headers = {"User-Agent": "Mozilla/5.0 (compatible; locate)", "Accept": "text/html,*/*;q=0.5"}
    try:
        name = httpx.URL(url).copy_with(userinfo=b"")
        with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=timeout, proxy=proxy) as response:
            if response.is_error:
                raise CaptureError(f"{name} answered with HTTP {response.status_code}", status=response.status_code)
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    break
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("timed out")
            return bytes(data), response.headers.get("Content-Type"), str(response.url.copy_with(userinfo=b""))
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError) as error:
        raise InputError(f"the URL cannot be asked for: {error}") from error
    except httpx.HTTPError as error:
        raise CaptureError(f"{name} could not be loaded: {error or type(error).__name__}") from error
