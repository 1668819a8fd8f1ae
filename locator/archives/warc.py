"""WARC files, packed or not, and WACZ files, which are ZIP files of WARCs with a list of pages."""

from __future__ import annotations

import gzip
import json
import zlib
from contextlib import suppress
from datetime import datetime
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import IO, Any, cast
from zipfile import BadZipFile, ZipFile

from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from locator.archives.replay import Recording
from locator.archives.source import in_utc
from locator.errors import InputError
from locator.limits import MAX_ARCHIVE_BYTES, MAX_RESOURCE_BYTES, MEGABYTE, check_size

_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, BadZipFile, gzip.BadGzipFile, zlib.error, EOFError)


def read(path: Path) -> Recording:
    check_size(path, MAX_ARCHIVE_BYTES)
    recording = Recording(path)
    reader = _Reader(recording, path.name)
    try:
        with path.open("rb") as file:
            if file.peek(2).startswith(b"PK"):
                with ZipFile(file) as package:
                    for name in sorted(package.namelist()):
                        if name.endswith((".warc", ".warc.gz")):
                            with package.open(name) as member:
                                reader.read(member)
                    recording.first_listed = _first_page(package)
            else:
                reader.read(file)
    except (*_DAMAGE, ValueError, RuntimeError) as error:  # the last is zipfile's, for a locked file
        raise InputError(f"{path.name} is cut off, damaged, or not a WARC or WACZ file") from error
    return recording


def _first_page(package: ZipFile) -> str | None:
    """The first line of `pages/pages.jsonl` is a header; each other one is a page."""
    with suppress(KeyError), package.open("pages/pages.jsonl") as file:
        pages = (json.loads(line) for line in file.read(MEGABYTE).splitlines()[:10] if line.strip())
        return next((str(page["url"]) for page in pages if isinstance(page, dict) and "url" in page), None)
    return None


class _Unpacked(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        try:
            return super().read(-1 if size is None else size)
        except EOFError as error:  # warcio would take it for the archive's regular end
            raise gzip.BadGzipFile from error


class _Reader:
    def __init__(self, recording: Recording, name: str) -> None:
        self._recording, self._name = recording, name
        self._bodies: dict[str, tuple[int, int]] = {}  # by digest, for the records that repeat an earlier one
        self._unpacked = 0

    def read(self, file: IO[bytes]) -> None:
        # warcio reads only files that were packed record by record; people also pack them whole.
        is_packed = cast(BufferedReader, file).peek(2).startswith(b"\x1f\x8b")
        methods: dict[str, str] = {}  # by the id of either record: a request may stand before or after its response
        responses = []
        for record in ArchiveIterator(_Unpacked(fileobj=file) if is_packed else file):
            self._unpacked += record.length or 0
            if self._unpacked > MAX_ARCHIVE_BYTES:
                raise InputError(f"{self._name} unpacks to more than {MAX_ARCHIVE_BYTES // MEGABYTE} MB, the limit")
            ids = [each for name in ("WARC-Record-ID", "WARC-Concurrent-To") if (each := record.rec_headers[name])]
            if record.rec_type == "request" and record.http_headers:
                methods |= dict.fromkeys(ids, record.http_headers.protocol)
            elif record.rec_type in ("response", "revisit", "resource") and (response := self._response(record)):
                responses.append((ids, response))
        for ids, response in responses:
            self._recording.add(next((methods[each] for each in ids if each in methods), "GET"), *response)

    def _response(self, record: Any) -> tuple[str, int, list[tuple[str, str]], datetime | None, tuple[int, int]] | None:
        about, http = record.rec_headers, record.http_headers
        digest = about["WARC-Payload-Digest"]
        if record.rec_type == "revisit":
            body = self._bodies.get(digest) if http and digest else None
        elif (content := _content(record)) is not None:
            body = self._bodies[digest] = self._recording.store(content)
        else:
            body = None
        if not body or (http and not http.get_statuscode().isdigit()):
            return None
        status, headers = (
            (int(http.get_statuscode()), http.headers) if http else (200, [("content-type", record.content_type or "")])
        )
        moment = in_utc(datetime.fromisoformat(about["WARC-Date"])) if about["WARC-Date"] else None
        return about["WARC-Target-URI"] or "", status, headers, moment, body


def _content(record: Any) -> bytes | None:
    """A record's body as the browser would have read it; None if it is too large."""
    if (record.length or 0) > MAX_RESOURCE_BYTES:
        return None
    raw: bytes = record.raw_stream.read()
    if getattr(record.raw_stream, "limit", 0):
        raise ValueError("the record is cut off")
    if not (http := record.http_headers):
        return raw
    if "chunked" in http.get_header("Transfer-Encoding", "").lower():
        raw = ChunkedDataReader(BytesIO(raw)).read()
    encoding = {"content-encoding": http.get_header("Content-Encoding", "")}
    try:
        content = HTTPResponse(BytesIO(raw), encoding, preload_content=False).read(MAX_RESOURCE_BYTES + 1)
    except HTTPError:  # recorders that run in a browser store the unpacked body under the original headers
        return raw
    return content if len(content) <= MAX_RESOURCE_BYTES else None
