"""Saved HTML pages. The browser sees one at its site's address, with the files of its folder as that site."""

import mimetypes
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from posixpath import relpath
from urllib.parse import quote, unquote, urljoin, urlsplit

from locator import saved_html
from locator.archives import wayback
from locator.archives.saved_pages import dates
from locator.archives.source import UNKNOWN_SITE, Reply, Source
from locator.limits import MAX_HTML_BYTES, MAX_RESOURCE_BYTES, check_size
from locator.model.faults import NO_FAULTS, Mishap

FileReader = Callable[[str], bytes | None]  # gives a file by its name relative to the page, or None


def read(path: Path) -> Source:
    """The page at the address that it names, or else at `UNKNOWN_SITE`."""
    check_size(path, MAX_HTML_BYTES)
    text = saved_html.decode(path.read_bytes())
    return source_of(path, text, partial(_read_beside, path.parent))


def source_of(path: Path, text: str, read_file: FileReader, saved_from: str = "") -> Source:
    """The page `text` of the file at `path`. `saved_from` is its address, where that is noted outside the text."""
    named = [saved_from] if saved_from else saved_html.own_addresses(text)
    url = named[0] if named else UNKNOWN_SITE + quote(path.name)
    stated_time = wayback.moment(url) or dates.time_in_page(text)
    is_cut_off = saved_html.is_cut_off(text)
    if saved_from or saved_html.saved_from(text):
        # A browser saves what the scripts have built. Run again, and offline, they would take it down.
        text = re.sub(r"(?i)<script(?=[\s>])", '<script type="text/plain"', text)
    page = Reply(text.encode(), {"content-type": "text/html; charset=utf-8"})
    bases = [urljoin(each, ".") for each in named or [url]]
    location = ""  # as the browser spells it

    def replay(method: str, url: str, sent: bytes = b"") -> Reply | None:
        nonlocal location
        location = location or url
        return page if url == location else _file_for(url, bases, read_file)

    return Source(
        path.name,
        url,
        url,
        stated_time or dates.guessed_time(path),
        is_dated=bool(stated_time),
        replay=replay,
        faults=NO_FAULTS.with_mishap(Mishap.FILE_CUT_OFF) if is_cut_off else NO_FAULTS,
    )


def _file_for(url: str, bases: list[str], read_file: FileReader) -> Reply | None:
    """The file that `url` stands for: relative to the page, or to the site's root."""
    asked = urlsplit(url)
    for base in map(urlsplit, bases):
        for name in (relpath(asked.path or "/", base.path or "/"), asked.path.lstrip("/")):
            if asked.netloc == base.netloc and (content := read_file(unquote(name))) is not None:
                return Reply(content, {"content-type": _content_type(name)})
    return None


def _read_beside(folder: Path, name: str) -> bytes | None:
    with suppress(OSError, ValueError, RuntimeError):
        file = (folder / name).resolve()  # follows symbolic links, which may lead outside
        if file.is_relative_to(folder) and file.is_file() and file.stat().st_size <= MAX_RESOURCE_BYTES:
            return file.read_bytes()
    return None


def _content_type(name: str) -> str:
    """Chrome saves scripts as `NAME.js.download`, and some style sheets with no extension."""
    return mimetypes.guess_file_type(name.removesuffix(".download"))[0] or "text/css"
