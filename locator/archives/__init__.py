"""Tell what the user gave as a homepage: a URL, a saved page, an archive or a capture's folder."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from locator.archives import wayback
from locator.archives.source import Source
from locator.errors import InputError
from locator.urls import original, with_scheme

if TYPE_CHECKING:
    from locator.archives.replay import Recording

_ARCHIVES = ("warc", "har")
_HOST = re.compile(r"(?://)?(localhost|\[[0-9a-f:]+\]|[\w-]+(?:\.[\w-]+)+\.?)(:\d+)?([/?#]\S*)?", re.IGNORECASE)
_FILE_NAME = re.compile(r"\.(x?html?|mht(ml)?|warc|gz|wacz|har|json|txt|csv|png|jpe?g|webp|pdf)$", re.IGNORECASE)
_MIME_HEADER = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)


def resolve(given: str | os.PathLike[str]) -> Source:
    """Raises InputError for what cannot be a homepage. Touches no network."""
    text = os.fspath(given)
    if not os.path.lexists(text):
        text = text.strip().strip("\"'<>“”‘’")
    if re.match(r"https?://", text, re.IGNORECASE):
        return _from_url(text)
    if text.lower().startswith("file:"):
        from urllib.request import url2pathname

        text = url2pathname(urlsplit(text).path)
    elif scheme := re.match(r"([a-z][a-z+.-]+)://|(javascript|data|about|view-source):", text, re.IGNORECASE):
        raise InputError(f"cannot open a {scheme[1] or scheme[2]}: address; give an http(s) URL or a file")
    if not text:
        raise InputError("the homepage is empty: give a URL or a file")
    name, stamp, page = _split(text)
    if path := _existing(name):
        try:
            if (kind := _kind(path)) in _ARCHIVES:
                return _recording(path).source(page, wayback.parse_stamp(stamp) if stamp else None)
            source: Source = _reader(kind).read(path)
        except OSError as error:
            raise InputError(f"{error.filename or name}: {error.strerror}") from error
        return source
    if isinstance(given, str) and (host := _HOST.fullmatch(text)) and not _FILE_NAME.search(host[1]):
        return _from_url(with_scheme(text))
    raise InputError(f"{text}: no such file, and not a URL")


def snapshots(given: str | os.PathLike[str], url: str | None = None) -> list[str]:
    """One source for each time that an archive has recorded its homepage, or `url`. Any other source is itself."""
    name, stamp, page = _split(os.fspath(given))
    path = _existing(name)
    if stamp or not path or _kind(path) not in _ARCHIVES:
        return [os.fspath(given)]
    return [f"{name}#{each.moment:%Y%m%d%H%M%S}/{each.url}" for each in _recording(path).visits(page or url)]


def _from_url(url: str) -> Source:
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or " " in parts.hostname:
            raise ValueError("it has no valid host")
    except ValueError as error:
        raise InputError(f"the homepage's URL is not valid: {error}") from error
    login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
    url = url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
    return Source(url, wayback.replayable(url), online=True, live=original(url) == url, login=login)


def _split(text: str) -> tuple[str, str | None, str | None]:
    """The parts of `ARCHIVE#[TIMESTAMP/]URL`, which names one page of an archive."""
    found = None if os.path.lexists(text) else re.fullmatch(r"(.+?)#(?:(\d{4,14})/)?(https?://.+)", text)
    return (found[1], found[2], found[3]) if found else (text, None, None)


def _existing(name: str) -> Path | None:
    name = os.path.expanduser(name)  # noqa: PTH111 - unlike Path's, these never raise
    return Path(os.path.realpath(name)) if os.path.lexists(name) else None


def _reader(kind: str) -> ModuleType:
    """Each needs libraries that the others do not."""
    return import_module(f"locator.archives.{kind}")


def _recording(path: Path) -> Recording:
    status = path.stat()
    return _read_archive(path, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)  # its pages are opened one after another
def _read_archive(path: Path, _version: tuple[int, int]) -> Recording:
    recording: Recording = _reader(_kind(path)).read(path)
    return recording


def _kind(path: Path) -> str:
    """The module that reads `path`, told by content: people rename files."""
    if path.is_dir():
        return "folder"
    if not path.is_file():
        raise InputError(f"{path} is not a regular file")
    with path.open("rb") as file:
        head = file.read(4096)
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        raise InputError(f"{path.name} is empty")
    if start.startswith((b"WARC/", b"\x1f\x8b", b"PK\x03\x04")):
        return "warc"
    if start.startswith(b"{") or path.suffix.lower() == ".har":
        return "har"
    if not start.startswith(b"<") and _MIME_HEADER.search(head):
        return "mhtml"
    is_utf16 = head.startswith((b"\xff\xfe", b"\xfe\xff"))
    if b"<" in head and (is_utf16 or (b"\0" not in head[:512] and not start.startswith(b"%PDF"))):
        return "html"
    raise InputError(f"{path.name} is not a page or an archive: give HTML, MHTML, WARC, WACZ or HAR")
