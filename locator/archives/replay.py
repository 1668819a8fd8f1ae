"""The responses of an archive, played back to the browser in place of the network."""

from __future__ import annotations

import re
import threading
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from w3lib.url import canonicalize_url

from locator.archives.source import Reply, Source, modified
from locator.errors import InputError
from locator.limits import MAX_ARCHIVE_BYTES, MEGABYTE

_MAX_REDIRECTS = 10
_VISIT_SECONDS = 60
_KEPT_HEADERS = ("content-type", "location", "retry-after", "cf-mitigated")  # the others describe a transfer long over
_CACHE_BUSTER = re.compile(r"=(1\d{9}|1\d{12}|0\.\d{6,})(?=&|$)")  # a clock or a random number, new on each visit


class Entry(NamedTuple):
    url: str
    status: int
    headers: dict[str, str]
    moment: datetime  # to the second
    offset: int  # of the body, in the recording's own file
    length: int

    @property
    def is_redirect(self) -> bool:
        return 300 <= self.status < 400 and "location" in self.headers


class Recording:
    """Bodies wait in a temporary file, so that a large archive takes little memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._bodies = TemporaryFile()  # noqa: SIM115 - it lives as long as the recording
        weakref.finalize(self, self._bodies.close)
        self._reading = threading.Lock()
        self._entries: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._pages: list[Entry] = []
        self.first_listed: str | None = None  # of an archive that lists its pages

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
        moment = (moment or modified(self._path)).replace(microsecond=0)
        entry = Entry(url, 200 if status == 304 else status, kept, moment, *body)
        with suppress(ValueError):  # a URL that no browser would ask for
            for key in {_key(url), _loose_key(url)}:
                self._entries[method, key].append(entry)
            is_page = method == "GET" and "html" in kept.get("content-type", "") and not entry.is_redirect
            if is_page and not url.endswith(("/robots.txt", "/favicon.ico")):
                self._pages.append(entry)

    def source(self, url: str | None = None, moment: datetime | None = None) -> Source:
        """The page at `url` as recorded nearest to `moment`; by default the homepage's first recording."""
        page = self._page(url, moment)
        if page.status < 400 and not page.length:
            raise InputError(f"{self._path.name} was saved without the content of {page.url}")
        calls: Counter[str] = Counter()

        def replay(method: str, asked: str) -> Reply | None:
            calls[method + asked] += 1
            entry = self._find(method, asked, page.moment, calls[method + asked] - 1)
            return Reply(self._body(entry), entry.headers, entry.status) if entry else None

        return Source(self._path.name, page.url, captured_at=page.moment, replay=replay)

    def visits(self, url: str | None = None) -> list[Entry]:
        """Each successful recording of the page at `url` or of the homepage, oldest first."""
        page = self._page(url, None)
        recorded = self._entries["GET", _loose_key(page.url)]  # a site may have moved from http to https meanwhile
        by_second = {each.moment: each for each in recorded if each.status == 200}
        return [by_second[moment] for moment in sorted(by_second)] or [page]

    def _page(self, url: str | None, moment: datetime | None) -> Entry:
        """The homepage is the one the archive lists first, else its first site's front page, else its first page."""
        if url := url or self.first_listed:
            page = self._find("GET", url, moment)
        else:
            fronts = (self._find("GET", urljoin(first.url, "/"), moment) for first in self._pages[:1])
            page = next((each for each in fronts if each in self._pages), next(iter(self._pages), None))
        if not page:
            raise InputError(f"{self._path.name} holds no page{f' at {url}' if url else ''}")
        return page

    def _body(self, entry: Entry) -> bytes:
        with self._reading:
            self._bodies.seek(entry.offset)
            return self._bodies.read(entry.length)

    def _find(self, method: str, url: str, near: datetime | None, call: int = 0) -> Entry | None:
        """Redirects are followed here: the browser would take them to the network."""

        def distance(entry: Entry) -> float:
            return abs(entry.moment - near).total_seconds() if near else entry.moment.timestamp()

        with suppress(ValueError):
            for _ in range(_MAX_REDIRECTS):
                entries = self._entries.get((method, _key(url))) or self._entries.get((method, _loose_key(url)))
                if not entries:
                    break
                if method == "GET":  # one URL may have been fetched several times, with varying luck
                    entry = min(entries, key=lambda each: (each.status // 100, not each.length, distance(each)))
                else:  # calls to one endpoint are answered in the order in which that visit made them
                    nearest = min(map(distance, entries))
                    visit = [each for each in entries if distance(each) <= nearest + _VISIT_SECONDS]
                    entry = visit[call % len(visit)]
                if not entry.is_redirect:
                    return entry
                method, url = "GET", urljoin(entry.url, entry.headers["location"])
        return None


def _key(url: str) -> str:
    return canonicalize_url(url)


def _loose_key(url: str) -> str:
    parts = urlsplit(_key(url))
    return f"{parts.netloc}{parts.path}?{_CACHE_BUSTER.sub('=', parts.query)}"
