"""Saved HTML pages. The browser sees one at its site's address, with the files beside it as that site."""

from __future__ import annotations

import mimetypes
import re
from datetime import UTC, datetime
from pathlib import Path
from posixpath import relpath
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode
from w3lib.url import safe_url_string

from locator.capture.sources.source import Reply, Source

UNKNOWN_SITE = "https://saved.invalid/"  # stands in for the address of a page that names none
_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+?)(?:\s|-->)"
)
_ADDRESSES = (("base[href]", "href"), ("link[rel~=canonical i]", "href"), ("meta[property='og:url']", "content"))


def read(path: Path) -> Source:
    _, text = html_to_unicode(None, path.read_bytes())
    tree = LexborHTMLParser(text)
    saved_from = _SAVED_FROM.search(text)
    named = (node.attributes.get(name) or "" for selector, name in _ADDRESSES for node in tree.css(selector))
    absolute = (each.strip() for each in named if re.match(r"\s*https?://[^/\s]", each))
    url = saved_from[1] if saved_from else next(absolute, UNKNOWN_SITE + quote(path.name))
    url = safe_url_string(urldefrag(url).url)
    base = urlsplit(urljoin(url, "."))
    first = [Reply(text.encode(), {"content-type": "text/html; charset=utf-8"})]

    def replay(method: str, asked: str) -> Reply | None:
        if first:
            return first.pop()
        parts = urlsplit(asked)
        for name in (relpath(parts.path, base.path), parts.path.lstrip("/")):
            file = (path.parent / unquote(name)).resolve()
            if file.is_relative_to(path.parent) and file.is_file():
                return Reply(file.read_bytes(), {"content-type": mimetypes.guess_type(file)[0] or ""})
        return None

    return Source(url, url, datetime.fromtimestamp(path.stat().st_mtime, UTC), replay=replay)
