"""The HTML of any source as it was sent or saved, with no browser."""

import email
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from locator import saved_html
from locator.archives import resolve
from locator.archives.given import parse
from locator.archives.kinds import HEAD_BYTES, is_html, kind_of
from locator.archives.source import Source
from locator.errors import CaptureError, InputError
from locator.limits import MAX_HTML_BYTES, MAX_MHTML_BYTES, MEGABYTE, check_size
from locator.model.options import AGENT

_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible) {AGENT}", "Accept": "text/html,*/*;q=0.5"}


class Document(NamedTuple):
    """A page's decoded HTML, and its address."""

    html: str
    url: str  # empty where a file does not say where it came from


class _Body(NamedTuple):
    content: bytes
    content_type: str | None = None
    url: str = ""


def read_document(
    given: str, *, encoding: str | None = None, timeout: float = 60, proxy: str | None = None
) -> Document:
    """`given` is anything that `resolve` takes, or `-` for standard input. `encoding` overrules the page's own."""
    if given == "-":
        body = _piped(sys.stdin.buffer, "standard input")
    elif isinstance(named := parse(given), str):
        body = _downloaded(resolve(named), timeout, proxy)
    elif Path(given).is_fifo():  # such as a shell's <(curl ...)
        with Path(given).open("rb") as pipe:
            body = _piped(pipe, "the pipe")
    else:
        body = _stored(given, named.path)
    content_type = f"text/html; charset={encoding}" if encoding else body.content_type
    html = saved_html.decode(body.content, content_type, body.url)
    return Document(html, body.url or next(iter(saved_html.own_addresses(html)), ""))


def _stored(given: str | os.PathLike[str], path: Path) -> _Body:
    if kind_of(path) == "html":
        check_size(path, MAX_HTML_BYTES)
        return _Body(path.read_bytes())
    source = resolve(given)
    with source.files:
        if source.is_snapshot:
            raise InputError(f"{source.name} is a capture's folder, whose page only a browser can build: add --render")
        if source.mhtml:
            return _page_in_mhtml(source.mhtml.read_bytes(), source.name)
        reply = source.replay("GET", source.location, b"") if source.replay else None
    if not reply or reply.status >= 300:
        raise InputError(f"{source.name} does not hold the HTML of its page; try --render")
    return _Body(reply.body, reply.headers.get("content-type"), source.url or source.location)


def _piped(stream: IO[bytes], name: str) -> _Body:
    """A stream is read as a file of the same content would be."""
    with TemporaryDirectory(prefix="locator-") as folder:
        path = Path(folder, name)
        path.write_bytes(stream.read(MAX_MHTML_BYTES + 1))
        return _stored(path, path)


def _page_in_mhtml(data: bytes, name: str) -> _Body:
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(content := part.get_payload(decode=True), bytes):
            location = "".join(str(part.get("Content-Location", "")).split())
            is_web_address = location.lower().startswith(("http://", "https://"))
            return _Body(content, str(part["Content-Type"]), location if is_web_address else "")
    raise InputError(f"{name} is a web archive with no HTML page in it")


def _downloaded(source: Source, timeout: float, proxy: str | None) -> _Body:
    body = download(source, timeout, proxy)
    if not is_html(body.content[:HEAD_BYTES]):
        raise InputError(f"{source.name} is not an HTML page")
    return body


def download(source: Source, timeout: float, proxy: str | None) -> _Body:
    """Whatever a URL's server sends, within the limit of a page's size. Raises CaptureError if it sends an error."""
    import httpx

    name, deadline, content = source.name, time.monotonic() + timeout, bytearray()
    try:
        with (
            httpx.Client(
                headers=_HEADERS, auth=source.login, follow_redirects=True, timeout=timeout, proxy=proxy
            ) as client,
            client.stream("GET", source.location) as response,
        ):
            if response.is_error:
                raise CaptureError(f"{name} answered with HTTP {response.status_code}", status=response.status_code)
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_HTML_BYTES:
                    raise InputError(f"{name} is over the limit of {MAX_HTML_BYTES // MEGABYTE} MB")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("timed out")
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError) as error:
        raise InputError(f"the URL cannot be asked for: {error}") from error
    except httpx.HTTPError as error:
        raise CaptureError(f"{name} could not be loaded: {error or type(error).__name__}") from error
    return _Body(bytes(content), response.headers.get("Content-Type"), str(response.url.copy_with(userinfo=b"")))
