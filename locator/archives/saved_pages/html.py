"""Saved HTML pages. The browser sees one at its site's address, with the files of its folder as that site."""

import mimetypes
import re
from contextlib import suppress
from pathlib import Path
from posixpath import relpath
from urllib.parse import quote, unquote, urljoin, urlsplit

from locator import saved_html
from locator.archives import wayback
from locator.archives.saved_pages import dates
from locator.archives.source import UNKNOWN_SITE, Reply, Source
from locator.limits import MAX_HTML_BYTES, MAX_RESOURCE_BYTES, check_size
from locator.model.faults import NO_FAULTS, Mishap


def read(path: Path) -> Source:
    """The page at the address that it names, or else at `UNKNOWN_SITE`."""
    check_size(path, MAX_HTML_BYTES)
    text = saved_html.decode(path.read_bytes())
    named = saved_html.own_addresses(text)
    url = named[0] if named else UNKNOWN_SITE + quote(path.name)
    stated_time = wayback.moment(url) or dates.time_in_page(text)
    is_cut_off = saved_html.is_cut_off(text)
    if saved_html.saved_from(text):
        # A browser saves what the scripts have built. Run again, and offline, they would take it down.
        text = re.sub(r"(?i)<script(?=[\s>])", '<script type="text/plain"', text)
    page = Reply(text.encode(), {"content-type": "text/html; charset=utf-8"})
    bases = [urljoin(each, ".") for each in named or [url]]
    location = ""  # as the browser spells it

    def replay(method: str, url: str, sent: bytes = b"") -> Reply | None:
        nonlocal location
        location = location or url
        return page if url == location else _file_for(url, bases, path.parent)

    return Source(
        path.name,
        url,
        url,
        stated_time or dates.guessed_time(path),
        is_dated=bool(stated_time),
        replay=replay,
        faults=NO_FAULTS.with_mishap(Mishap.FILE_CUT_OFF) if is_cut_off else NO_FAULTS,
    )


def _file_for(url: str, bases: list[str], folder: Path) -> Reply | None:
    """The file in `folder` that `url` stands for: relative to the page, or to the site's root."""
    asked = urlsplit(url)
    for base in map(urlsplit, bases):
        for name in (relpath(asked.path or "/", base.path or "/"), asked.path.lstrip("/")):
            with suppress(OSError, ValueError, RuntimeError):
                file = (folder / unquote(name)).resolve()  # follows symbolic links, which may lead outside
                is_ours = asked.netloc == base.netloc and file.is_relative_to(folder)
                if is_ours and file.is_file() and file.stat().st_size <= MAX_RESOURCE_BYTES:
                    return Reply(file.read_bytes(), {"content-type": _content_type(file)})
    return None


def _content_type(file: Path) -> str:
    """Chrome saves scripts as `NAME.js.download`, and some style sheets with no extension."""
    return mimetypes.guess_type(file.name.removesuffix(".download"))[0] or "text/css"
