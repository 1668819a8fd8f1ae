"""The responses of an archive, played back to the browser in place of the network."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from w3lib.url import canonicalize_url

from locator.capture.limits import MAX_ARCHIVE_BYTES, MEGABYTE
from locator.capture.sources.source import Reply, Source, modified
from locator.errors import InputError

_MAX_REDIRECTS = 10
_KEPT_HEADERS = ("content-type", "location", "retry-after", "cf-mitigated")  # the others describe a transfer long over
_CACHE_BUSTER = re.compile(r"=(1\d{9}|1\d{12}|0\.\d{6,})(?=&|$)")  # a clock or a random number, new on each visit


class Entry(NamedTuple):
    url: str
    status: int
    headers: dict[str, str]
    moment: datetime | None
    offset: int  # of the body, in the recording's own file
    length: int

    @property
    def is_redirect(self) -> bool:
        return 300 <= self.status < 400 and "location" in self.headers


class Recording:
    """Bodies wait in a temporary file, so that a large archive takes little memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.files = ExitStack()
        self._bodies = self.files.enter_context(TemporaryFile())  # noqa: SIM115
        self._entries: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._pages: list[Entry] = []
        self._served: Counter[tuple[str, str]] = Counter()

    def store(self, body: bytes) -> tuple[int, int]:
        """Keep a body, and return its offset and length."""
        offset = self._bodies.seek(0, 2)
        if offset + len(body) > MAX_ARCHIVE_BYTES:
            raise InputError(f"{self._path.name} unpacks to more than {MAX_ARCHIVE_BYTES // MEGABYTE} MB, the limit")
        return offset, self._bodies.write(body)

    def add(
        self,
        method: str,
        url: str,
        status: int,
        headers: Iterable[tuple[str, str]],
        moment: datetime | None,
        body: tuple[int, int],
    ) -> None:
        if not url.startswith(("http://", "https://")) or status < 200:
            return
        kept = {name.lower(): value for name, value in headers if name.lower() in _KEPT_HEADERS}
        if status == 304 and not body[1]:
            return
        entry = Entry(url, 200 if status == 304 else status, kept, moment, *body)
        with suppress(ValueError):  # a URL that no browser would ask for
            for key in {_key(url), _loose_key(url)}:
                self._entries[method, key].append(entry)
            is_page = method == "GET" and "html" in kept.get("content-type", "") and not entry.is_redirect
            if is_page and not url.endswith(("/robots.txt", "/favicon.ico")):
                self._pages.append(entry)

    def source(self, url: str | None) -> Source:
        """The page at `url`; without one, the front page of the first site recorded, or else the first page."""
        if url:
            page = self._find("GET", url)
        else:
            fronts = (self._find("GET", urljoin(first.url, "/")) for first in self._pages[:1])
            page = next((each for each in fronts if each in self._pages), next(iter(self._pages), None))
        if not page:
            raise InputError(f"{self._path.name} holds no page{f' at {url}' if url else ''}")
        if page.status < 400 and not page.length:
            raise InputError(f"{self._path.name} was saved without the content of {page.url}")
        moment = page.moment or modified(self._path)
        return Source(self._path.name, page.url, captured_at=moment, replay=self._replay, files=self.files)

    def _replay(self, method: str, url: str) -> Reply | None:
        if not (entry := self._find(method, url)):
            return None
        self._bodies.seek(entry.offset)
        return Reply(self._bodies.read(entry.length), entry.headers, entry.status)

    def _find(self, method: str, url: str) -> Entry | None:
        """Redirects are followed here: the browser would take them to the network."""
        with suppress(ValueError):
            for _ in range(_MAX_REDIRECTS):
                entries = self._entries.get((method, _key(url))) or self._entries.get((method, _loose_key(url)))
                if not entries:
                    break
                if method == "GET":  # one URL may have been fetched several times, with varying luck
                    entry = min(entries, key=lambda each: (each.status // 100, not each.length))
                else:  # calls to one endpoint are answered in their recorded order
                    entry = entries[self._served[method, url] % len(entries)]
                    self._served[method, url] += 1
                if not entry.is_redirect:
                    return entry
                method, url = "GET", urljoin(entry.url, entry.headers["location"])
        return None


def _key(url: str) -> str:
    return canonicalize_url(url)


def _loose_key(url: str) -> str:
    parts = urlsplit(_key(url))
    return f"{parts.netloc}{parts.path}?{_CACHE_BUSTER.sub('=', parts.query)}"
