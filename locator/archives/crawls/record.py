"""What the index holds of one recorded response, whatever the archive's format."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from locator.archives.crawls.members import CrawlFile

# The other headers describe a transfer, which a replay does not make.
_KEPT_HEADERS = ("content-type", "location", "retry-after", "cf-mitigated", "cache-control")
_DATA_TYPE = re.compile(r"json|html|text/plain|text/x-component|(?<!svg\+)xml")

RecordKind = Literal[
    "warc",  # a response in a WARC or ARC file
    "har",  # a response in a HAR file
    "revisit",  # a response whose body is that of another record, its original
    "listed",  # no response: a page that a WACZ names in its list of pages
    "cut",  # no response: the place where a file breaks off. If it is damaged there, `size` is what follows.
]
Reached = Literal["typed", "linked", "embedded", "unknown"]


class CrawlRecord(NamedTuple):
    """Where one response lies in an archive, and what a replay needs to choose it. The body stays in the file."""

    kind: RecordKind
    member: CrawlFile
    url: str = ""
    seconds: float = 0  # when it was recorded, since 1970; 0 if the archive does not say
    offset: int = 0  # where in `member` the format's reader finds it
    size: int = 0  # of the body as stored
    status: int = 0  # 0 for a revisit that has no status and headers of its own
    headers: Mapping[str, str] = {}  # names in lower case
    digest: str = ""  # of the body
    original_url: str = ""  # of a revisit, if it says
    original_seconds: float = 0
    method: str = "GET"
    sent: tuple[int, ...] = ()  # the request's body: see `posts.signature`
    reached: Reached = "unknown"  # how the crawler or the browser came to ask for it

    def to_json(self) -> str:
        """One line, which does not name the file that holds the record."""
        return json.dumps(self._replace(member=self.member._replace(path="", version="")))

    @classmethod
    def from_json(cls, line: str, file: CrawlFile) -> CrawlRecord:
        """The record that `to_json` wrote, as one of `file`."""
        kind, (*_, steps), *others = json.loads(line)
        record = cls(kind, file._replace(steps=tuple(steps)), *others)
        return record._replace(sent=tuple(record.sent))

    @property
    def moment(self) -> datetime:
        """When it was recorded, to the second."""
        return datetime.fromtimestamp(int(self.seconds), UTC)

    @property
    def content_id(self) -> str:
        """Differs, as a rule, between records whose bodies differ. ARC and HAR files state no digest."""
        return self.digest or f"{self.size} bytes"

    @property
    def is_redirect(self) -> bool:
        """Whether it sends the browser on to another address."""
        return 300 <= self.status < 400 and "location" in self.headers

    @property
    def is_error(self) -> bool:
        """Whether the server refused or failed."""
        return self.status >= 400

    @property
    def is_page(self) -> bool:
        """Whether it is HTML that a reader could have opened. Error pages count."""
        is_html = self.method == "GET" and "html" in self.headers.get("content-type", "").lower()
        return is_html and not self.is_redirect and not self.url.endswith(("/robots.txt", "/favicon.ico"))

    @property
    def may_open_a_visit(self) -> bool:
        """Whether a reader may have got this for a page's address, unlike what a script or a frame fetched there."""
        is_shown = self.is_page or self.is_error or not self.headers.get("content-type")
        return is_shown and not self.is_redirect and self.reached != "embedded"

    @property
    def is_data(self) -> bool:
        """Whether it may hold the news of its moment, unlike a style sheet, a script, a font or a picture."""
        return bool(_DATA_TYPE.search(self.headers.get("content-type", "").lower()))


class Body(NamedTuple):
    """A response's body as the browser read it."""

    content: bytes
    is_cut: bool = False


def kept_headers(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The few response headers that still matter in a replay.

    >>> kept_headers([("Content-Type", "text/css"), ("Set-Cookie", "a=1")])
    {'content-type': 'text/css'}
    """
    return {name.lower(): value for name, value in headers if name.lower() in _KEPT_HEADERS}


def how_reached(request_headers: Iterable[tuple[str, str]]) -> Reached:
    """What a request's headers tell of why it was made.

    >>> how_reached([("Sec-Fetch-Dest", "iframe")]), how_reached([("Referer", "https://a.example/")]), how_reached([])
    ('embedded', 'linked', 'typed')
    """
    headers = {name.lower(): value for name, value in request_headers}
    if headers.get("sec-fetch-dest", "document") != "document":
        return "embedded"
    return "linked" if "referer" in headers else "typed"
