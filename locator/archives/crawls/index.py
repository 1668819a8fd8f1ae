"""An index over archive files: which response is where. It lies in a temporary database, so memory stays flat."""

import re
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from w3lib.url import canonicalize_url

from locator.archives.crawls import listing
from locator.archives.crawls.members import CrawlFile
from locator.archives.crawls.record import CrawlRecord
from locator.errors import InputError

NEARBY = 20  # records of one URL on either side of a moment; more than one visit makes
# A clock, a random number or the name of a JSONP callback is new on each visit.
_CACHE_BUSTER = re.compile(r"=(1\d{9}|1\d{12}|0\.\d{6,}|jQuery\d+_\d+)(?=&|$)")
_PARTIAL_CONTENT = 206
_SCHEMA = """
    CREATE TABLE records (file, kind, exact, loose, seconds, digest, page_host, record);
    CREATE INDEX by_exact ON records (exact, seconds);
    CREATE INDEX by_loose ON records (loose, seconds);
    CREATE INDEX by_digest ON records (digest) WHERE digest IS NOT NULL;
    CREATE INDEX by_host ON records (page_host, file) WHERE page_host IS NOT NULL;
    CREATE INDEX by_kind ON records (kind, seconds);
"""


class Keys(NamedTuple):
    """What a request is looked up by."""

    exact: bytes
    loose: bytes  # without the scheme, `www` and cache busters


class CrawlIndex:
    """Finds the records of a URL in any number of archives. Add all files first. After that, any thread may ask."""

    def __init__(self) -> None:
        self._files: list[CrawlFile] = []
        self._lock = threading.Lock()
        self._database = sqlite3.connect("", check_same_thread=False)  # "": on disk, and deleted when it closes
        self._database.executescript(_SCHEMA)
        weakref.finalize(self, self._database.close)
        listing.forget_unused()

    def add(self, path: Path) -> None:
        """Take in a file's records. Raises InputError for a file that is no archive, and then keeps nothing of it."""
        number = len(self._files)
        try:
            with self._database:
                added = self._database.executemany("INSERT INTO records VALUES (?,?,?,?,?,?,?,?)", _rows(path, number))
        except sqlite3.OperationalError as error:
            raise InputError(f"{path.name} could not be indexed in the temporary folder: {error}") from error
        if not added.rowcount:
            raise InputError(f"{path.name} holds no page: there are no WARC, ARC or HAR records in it")
        self._files.append(CrawlFile.of(path))

    @property
    def size(self) -> int:
        """The number of records in all the files."""
        with self._lock:
            return int(self._database.execute("SELECT max(rowid) FROM records").fetchone()[0] or 0)

    def nearby(self, method: str, url: str, seconds: float, *, loosely: bool, count: int = NEARBY) -> list[CrawlRecord]:
        """The last `count` records of a URL before a time and the first `count` after it, oldest first.

        With `loosely`, the scheme, `www` and cache busters need not match.
        """
        exact, loose = keys(method, url)
        column, key = ("loose", loose) if loosely else ("exact", exact)
        before = self._select(
            f"{column} = ? AND seconds < ? ORDER BY seconds DESC, rowid DESC LIMIT ?", key, seconds, count
        )
        after = self._select(f"{column} = ? AND seconds >= ? ORDER BY seconds, rowid LIMIT ?", key, seconds, count)
        return before[::-1] + after

    def all_of(self, url: str) -> list[CrawlRecord]:
        """Every record of a page, oldest first. Its site may have moved to https or dropped `www` meanwhile."""
        return self._select("loose = ? ORDER BY seconds, rowid", page_key(url))

    def original(self, revisit: CrawlRecord) -> CrawlRecord | None:
        """The record that holds the body of a revisit, in whichever file; None if it is in none."""
        named = self._named_by(revisit)
        if not revisit.digest:
            return next(iter(named), None)
        same_body = [each for each in named if each.digest == revisit.digest]
        same_body = same_body or self._select("digest = ? LIMIT 1", revisit.digest)
        # Digests of different lengths cannot be compared: an ARC file has none, and crawlers change their hash.
        maybe_same_body = [each for each in named if len(each.digest) != len(revisit.digest)]
        return next(iter(same_body + maybe_same_body), None)

    def _named_by(self, revisit: CrawlRecord) -> list[CrawlRecord]:
        """The records at the address and time that a revisit names, or else the earlier ones there. Latest first."""
        exact = keys(revisit.method, revisit.original_url or revisit.url).exact
        with_body = "exact = ? AND kind != 'revisit' AND seconds >= ? AND seconds < ? ORDER BY seconds DESC LIMIT ?"
        if revisit.original_seconds:
            second = int(revisit.original_seconds)
            return self._select(with_body, exact, second, second + 1, NEARBY)
        earlier = self._select(with_body, exact, 0, revisit.seconds + 1, NEARBY)
        return [each for each in earlier if each.status == 200 and each.sent == revisit.sent]

    def holder(self, record: CrawlRecord) -> CrawlRecord | None:
        """The record that holds a response's body: itself, or the original of a revisit."""
        return self.original(record) if record.kind == "revisit" else record

    def count_bodies(self, start: float, end: float) -> int:
        """How many records with a body of their own were recorded from `start` until before `end`."""
        query = "SELECT count(*) FROM records WHERE kind IN ('warc', 'har') AND seconds >= ? AND seconds < ?"
        with self._lock:
            return int(self._database.execute(query, (start, end)).fetchone()[0])

    def revisits(self, start: float, end: float) -> list[CrawlRecord]:
        """The revisits that were recorded from `start` until before `end`."""
        return self._select("kind = 'revisit' AND seconds >= ? AND seconds < ?", start, end)

    def first_pages(self) -> list[CrawlRecord]:
        """The first page of each host in each file, in the order of the files."""
        firsts = "SELECT min(rowid) FROM records WHERE page_host IS NOT NULL GROUP BY page_host, file"
        return self._select(f"rowid IN ({firsts}) ORDER BY rowid")

    def listed_pages(self) -> list[CrawlRecord]:
        """The pages that WACZ files name in their lists, in that order."""
        return self._select("kind = 'listed' ORDER BY rowid")

    def cuts(self) -> list[CrawlRecord]:
        """The places where files break off."""
        return self._select("kind = 'cut'")

    def _select(self, condition: str, *values: object) -> list[CrawlRecord]:
        with self._lock:
            rows = self._database.execute(f"SELECT file, record FROM records WHERE {condition}", values).fetchall()
        return [CrawlRecord.from_json(line, self._files[file]) for file, line in rows]


@lru_cache(maxsize=4096)  # every visit asks for much the same
def keys(method: str, url: str) -> Keys:
    """The exact and the loose key of a request. Raises ValueError for a URL that no browser would ask for.

    >>> first, second = keys("GET", "http://www.a.example/f?_=1709280000"), keys("GET", "https://a.example/f?_=1709366400")
    >>> first.exact == second.exact, first.loose == second.loose
    (False, True)
    """
    exact = canonicalize_url(url)
    parts = urlsplit(exact)
    loose = f"{parts.netloc.removeprefix('www.')}{parts.path}?{_CACHE_BUSTER.sub('=', parts.query)}"
    return Keys(_hash(f"{method} {exact}"), _hash(f"{method} {loose}"))


def page_key(url: str) -> bytes:
    """Equal for all recordings of one page."""
    return keys("GET", url).loose


def host_of(url: str) -> str:
    """The host that stands for a site.

    >>> host_of("https://WWW.Courier.example/world")
    'courier.example'
    """
    return urlsplit(url).netloc.lower().removeprefix("www.")


def _hash(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=12).digest()


def _rows(path: Path, file: int) -> Iterator[tuple[object, ...]]:
    for record in listing.records_of(path):
        is_whole_response = record.status != _PARTIAL_CONTENT and not 100 <= record.status < 200
        if record.kind in ("listed", "cut"):
            yield file, record.kind, None, None, record.seconds, None, None, record.to_json()
        elif is_whole_response and record.url.startswith(("http://", "https://")):
            digest = record.digest if record.digest and record.kind != "revisit" else None
            with suppress(ValueError):
                page_host = host_of(record.url) if record.is_page else None
                exact, loose = keys(record.method, record.url)
                yield file, record.kind, exact, loose, record.seconds, digest, page_host, record.to_json()
