"""HAR files, as the developer tools of browsers save them, and as Playwright does, with the bodies beside them."""

import base64
import json
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from io import SEEK_END
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlencode

from locator.archives.crawls import posts
from locator.archives.crawls.members import UNPACK, CrawlFile, SharedFile, scratch_file
from locator.archives.crawls.record import Body, CrawlRecord, how_reached, kept_headers
from locator.archives.saved_pages.dates import in_utc
from locator.errors import InputError
from locator.limits import MAX_HAR_BYTES, MAX_RESOURCE_BYTES, MEGABYTE

_FIREFOX_LIMIT = MEGABYTE  # where it cuts a body, unless told otherwise
_DECODING_LOSS = 16  # bytes by which a text may fall short of its stated size, as by a byte order mark
_OPEN_FILES = 8


def records(member: CrawlFile) -> Iterator[CrawlRecord]:
    """Each response in the file. Raises InputError for a file that is no HAR."""
    for record, _ in _entries(member):
        yield record


def body(record: CrawlRecord) -> Body | None:
    """The body of a record."""
    file, cut_offsets = _bodies(record.member)
    return Body(file.read(record.offset, record.size), bool(record.size) and record.offset in cut_offsets)


@lru_cache(maxsize=_OPEN_FILES)
def _bodies(member: CrawlFile) -> tuple[SharedFile, set[int]]:
    """JSON cannot be read in the middle, so the bodies are copied out, end to end. With the offsets of the cut ones."""
    file, cut_offsets = scratch_file(), set()
    for record, stored in _entries(member):
        file.write(stored.content)
        if stored.is_cut:
            cut_offsets.add(record.offset)
    return SharedFile(file), cut_offsets


def _entries(member: CrawlFile) -> Iterator[tuple[CrawlRecord, Body]]:
    with member.open() as file:
        if (size := file.seek(0, SEEK_END)) > MAX_HAR_BYTES:
            limit = MAX_HAR_BYTES // MEGABYTE
            raise InputError(f"{member.name} has {size // MEGABYTE} MB; the limit for HAR is {limit} MB")
        file.seek(0)
        offset = 0
        try:
            for entry in json.load(file)["log"]["entries"]:
                if (entry.get("response") or {}).get("status", 0) > 0:  # one that got no answer has 0, -1 or none
                    record, stored = _entry(entry, member, offset)
                    offset += record.size
                    yield record, stored
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"{member.name} is cut off, damaged, or not a HAR file") from error


def _entry(entry: dict[str, Any], member: CrawlFile, offset: int) -> tuple[CrawlRecord, Body]:
    request, response = entry["request"], entry["response"]
    content = response.get("content") or {}
    headers = kept_headers(_pairs(response.get("headers")))
    headers["content-type"] = declared_type = headers.get("content-type") or content.get("mimeType", "")
    if response.get("redirectURL"):
        headers["location"] = response["redirectURL"]
    if content.get("text") and content.get("encoding") != "base64":  # stored decoded, whatever its charset was
        headers["content-type"] = f"{declared_type.partition(';')[0]}; charset=utf-8"
    data = _stored_bytes(content, member)
    stated_size = content.get("size") or 0
    lacks_body = not data and (response["status"] == 304 or stated_size > 0)
    is_short = len(data) + _DECODING_LOSS < stated_size and "utf-16" not in declared_type.lower()
    is_at_limit = _FIREFOX_LIMIT in (len(data), len(content.get("text") or ""))

    form = request.get("postData") or {}
    sent = _stored_bytes(form, member) or urlencode(_pairs(form.get("params"))).encode()
    started = entry.get("startedDateTime")
    record = CrawlRecord(
        "revisit" if lacks_body else "har",  # the browser took it from its cache, so an earlier entry may hold it
        member,
        request["url"].partition("#")[0],
        in_utc(datetime.fromisoformat(started)).timestamp() if started else 0,
        offset,
        len(data),
        response["status"],
        headers,
        method=request.get("method", "GET"),
        sent=posts.signature(sent),
        reached=how_reached(_pairs(request["headers"])) if request.get("headers") else "unknown",
    )
    return record, Body(data, bool(data) and (is_short or is_at_limit))


def _pairs(named: list[dict[str, str]] | None) -> list[tuple[str, str]]:
    return [(each["name"], each.get("value", "")) for each in named or ()]


def _stored_bytes(content: dict[str, Any], member: CrawlFile) -> bytes:
    if name := content.get("_file"):
        return _attachment(name, member)
    text: str = content.get("text") or ""
    if content.get("encoding") == "base64":
        whole_bytes = text[:-1] if len(text) % 4 == 1 else text  # a text that was cut may end anywhere
        return base64.b64decode(whole_bytes + "==")
    return text.encode(errors="replace")


def _attachment(name: str, har: CrawlFile) -> bytes:
    """A body that Playwright keeps in a file beside the HAR. Empty if it is missing, too large or somewhere else."""
    try:
        if har.steps and har.steps[-1] != UNPACK:
            stream = har.outer.as_zip().open(str(PurePosixPath(har.steps[-1]).parent / name))
        else:
            folder = Path(har.path).parent.resolve()
            path = (folder / name).resolve()
            if not path.is_relative_to(folder) or not path.is_file():
                return b""
            stream = path.open("rb")
        with stream:
            data = stream.read(MAX_RESOURCE_BYTES + 1)
    except KeyError, OSError:
        return b""
    return data if len(data) <= MAX_RESOURCE_BYTES else b""
