"""WARC files and their forerunner, ARC, gzipped or not. warcio parses them."""

import base64
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from locator.archives.crawls import posts
from locator.archives.crawls.members import UNPACK, CrawlFile
from locator.archives.crawls.record import Body, CrawlRecord, Reached, how_reached, kept_headers
from locator.archives.saved_pages.dates import in_utc
from locator.limits import MAX_RESOURCE_BYTES, MEGABYTE

_PAIRING_DISTANCE = 200  # in responses. Crawlers write a request right before or after its response.
_MOST_LINKS = 10 * _PAIRING_DISTANCE  # of requests, that are remembered
_TAIL_BYTES = 1000  # of a chunked body, in which its last chunk stands
_HEADER_BYTES = 4096  # more than a record's own headers take
_BLOCK_BYTES = 65536
_BREAKS_OFF = (ArchiveLoadFailed, AttributeError, ValueError)  # what warcio raises on half a header
_CHUNK = re.compile(rb"[0-9a-fA-F]+\r\n")
_LAST_CHUNK = re.compile(rb"(?:^|\n)0+\r?\n")


class _Request(NamedTuple):
    method: str
    sent: posts.Signature
    reached: Reached


class _Parsed(NamedTuple):
    value: CrawlRecord | _Request | None  # None for a record that a replay has no use for
    links: tuple[str, ...] = ()  # a request and its response share one of these


def records(member: CrawlFile) -> Iterator[CrawlRecord]:
    """Each response in the file, with what its request sent. A file that breaks off ends with a record "cut"."""
    waiting: deque[tuple[CrawlRecord, tuple[str, ...]]] = deque()
    requests: dict[str, list[_Request]] = {}

    def paired(response: CrawlRecord, links: tuple[str, ...]) -> CrawlRecord:
        request = next((requests[link].pop(0) for link in links if requests.get(link)), None)
        return response._replace(**request._asdict()) if request else response

    for value, links in _parse(member):
        if isinstance(value, CrawlRecord):
            waiting.append((value, links))
        elif value:
            for link in links:
                requests.setdefault(link, []).append(value)
        if len(waiting) > _PAIRING_DISTANCE:
            yield paired(*waiting.popleft())
        while len(requests) > _MOST_LINKS:
            del requests[next(iter(requests))]
    for response, links in waiting:
        yield paired(response, links)


def body(record: CrawlRecord) -> Body | None:
    """The body of a record, unpacked. None if it is larger than `MAX_RESOURCE_BYTES`."""
    if record.size > MAX_RESOURCE_BYTES:
        return None
    with record.member.open() as file:
        file.seek(record.offset)
        stored = next(ArchiveIterator(file, arc2warc=True, block_size=_BLOCK_BYTES))
        raw: bytes = stored.raw_stream.read()
    about, http = stored.rec_headers, stored.http_headers
    is_cut = bool(stored.raw_stream.limit or about["WARC-Truncated"] or about["WARC-Segment-Number"])
    if not http:
        return Body(raw, is_cut)
    length = http.get_header("Content-Length", "")
    is_short = length.isdecimal() and len(raw) < int(length)
    if "chunked" in http.get_header("Transfer-Encoding", "").lower():
        is_short = bool(_CHUNK.match(raw)) and not _LAST_CHUNK.search(raw[-_TAIL_BYTES:])
        raw = ChunkedDataReader(io.BytesIO(raw)).read()
    encoding = {"content-encoding": http.get_header("Content-Encoding", "")}
    try:
        content = HTTPResponse(io.BytesIO(raw), encoding, preload_content=False).read(MAX_RESOURCE_BYTES + 1)
    except HTTPError:  # recorders that run in a browser store the unpacked body under the original headers
        return Body(raw, is_cut)
    return Body(content, is_cut or is_short) if len(content) <= MAX_RESOURCE_BYTES else None


def _parse(member: CrawlFile) -> Iterator[_Parsed]:
    count = 0  # of the records so far
    whole_until = 0  # the offset after the last whole one
    broken_length = 0  # the length that a record which breaks off should have
    latest = 0.0  # the time of the last response
    with member.open() as file:
        reader = ArchiveIterator(file, arc2warc=True, block_size=_BLOCK_BYTES)
        try:
            for stored in reader:
                if not stored.rec_headers["Content-Length"]:  # cut before its value, which warcio takes for 0
                    break
                parsed = _read(stored, member, reader.offset)
                reader.read_to_end()
                if isinstance(parsed.value, CrawlRecord):
                    latest = parsed.value.seconds
                count += 1
                yield parsed
                gunzip = reader.reader.decompressor
                if stored.raw_stream.limit or (gunzip and not gunzip.eof):
                    broken_length = stored.length
                else:
                    whole_until = reader.offset
        except _BREAKS_OFF as error:
            if "non-chunked gzip" in str(error):  # gzipped as a whole, where crawlers gzip each record
                yield from islice(_parse(member.inner(UNPACK)), count, None)
                return
        file.seek(whole_until)
        if file.read(_HEADER_BYTES).strip(b"\0\r\n") or member.is_cut:
            unread = max(file.seek(0, io.SEEK_END) - whole_until - broken_length - _HEADER_BYTES, 0)
            yield _Parsed(CrawlRecord("cut", member, seconds=latest, offset=whole_until, size=unread))


def _read(stored: Any, member: CrawlFile, offset: int) -> _Parsed:
    about, http = stored.rec_headers, stored.http_headers
    url = about["WARC-Target-URI"] or ""
    ids = (about["WARC-Record-ID"], about["WARC-Concurrent-To"])
    links = (*filter(None, ids), f"{about['WARC-Date']} {url}")  # the last is for crawlers that link by no id
    if stored.rec_type == "request" and http:
        sent = posts.signature(stored.raw_stream.read(MEGABYTE))
        return _Parsed(_Request(http.protocol.upper(), sent, how_reached(http.headers)), links)
    if http and http.get_statuscode().isdecimal():
        status, headers = int(http.get_statuscode()), kept_headers(http.headers)
    elif stored.rec_type == "resource":
        status, headers = 200, {"content-type": stored.content_type or ""}
    elif stored.rec_type == "revisit":
        status, headers = 0, {}
    else:
        return _Parsed(None)
    size = stored.payload_length if http else stored.length
    is_unchanged = status == 304 and not size
    record = CrawlRecord(
        "revisit" if stored.rec_type == "revisit" or is_unchanged else "warc",
        member,
        url,
        _seconds(about["WARC-Date"]),
        offset,
        size,
        status,
        headers,
        digest="" if is_unchanged else _digest(about["WARC-Payload-Digest"] or ""),
        original_url=(about["WARC-Refers-To-Target-URI"] or "").strip("<>"),
        original_seconds=_seconds(about["WARC-Refers-To-Date"]),
    )
    return _Parsed(record, links)


def _seconds(date: str | None) -> float:
    with suppress(ValueError, OverflowError):
        return in_utc(datetime.fromisoformat(date or "")).timestamp()
    return 0


def _digest(written: str) -> str:
    """One spelling for what crawlers write as `sha1:BASE32`, `sha-256:HEX` and the like."""
    value = written.rpartition(":")[2]
    with suppress(ValueError):
        value = base64.b32encode(bytes.fromhex(value)).decode()
    return value.upper().rstrip("=")
