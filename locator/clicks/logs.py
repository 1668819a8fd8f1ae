"""Clicks in a web server's access log: the requests for pages whose referrer is the homepage.

The reader's address is never read. A request is told from others by 16 bits of a checksum of its other fields.
"""

from __future__ import annotations

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from locator.clicks.batch import SECOND, Batch, Series, Source, is_robot, layout_for
from locator.clicks.cells import clicked_url, page_key
from locator.errors import InputError
from locator.store.sites import Site

_QUOTED = r'"([^"\\]*(?:\\.[^"\\]*)*)"'
_COMBINED = re.compile(
    rf"\[(\d\d/\w{{3}}/\d{{4}}:[\d:]{{8}} [+-]\d{{4}})\] {_QUOTED} (\d{{3}}) (\S+)(?: {_QUOTED} {_QUOTED})?"
)
_ESCAPED_BYTE = re.compile(r"\\x([0-9a-fA-F]{2})")
_ASSET = re.compile(
    r"\.(m?js|css|map|json|xml|txt|ico|png|jpe?g|gif|webp|avif|svg|woff2?|[ot]tf|eot|mp[34]|webm|m3u8|ts|webmanifest)$",
    re.IGNORECASE,
)
# What nginx, Caddy, Traefik and Cloudflare call each field of a JSON log, in lower case.
_JSON_NAMES = {
    "time": ("time_iso8601", "time_local", "ts", "startutc", "edgestarttimestamp", "timestamp", "@timestamp", "time"),
    "method": ("request_method", "method", "requestmethod", "clientrequestmethod"),
    "target": ("request_uri", "uri", "requestpath", "clientrequesturi", "url", "path"),
    "status": ("status", "downstreamstatus", "edgeresponsestatus"),
    "size": ("body_bytes_sent", "size", "downstreamcontentsize", "edgeresponsebytes"),
    "referrer": ("http_referer", "http_referrer", "referer", "referrer", "request_referer", "clientrequestreferer"),
    "agent": ("http_user_agent", "user-agent", "user_agent", "request_user-agent", "clientrequestuseragent"),
}


class Request(NamedTuple):
    time: str
    method: str
    target: str
    status: str
    size: str
    referrer: str
    agent: str


def is_log(start: str) -> bool:
    return bool(_COMBINED.search(start) or re.search(r'^(#Fields: |\{")', start, re.MULTILINE))


def read_log(lines: Iterable[str], name: str, sites: Sequence[Site]) -> Batch:
    batch = Batch()
    homepages = defaultdict(list)
    for each in sites:
        homepages[each.key].append(each)

    @lru_cache(maxsize=8192)
    def reader_of(homepage: str, agent: str) -> Site | None:
        return None if is_robot(agent) else layout_for(homepages[homepage], agent)

    has_referrers = False
    for number, request in enumerate(_requests(lines), 1):
        if request is None:
            batch.skipped["not in the log's format"] += 1
            continue
        has_referrers |= request.referrer not in ("", "-")
        homepage = page_key(request.referrer)
        if homepage not in homepages:
            batch.skipped["not from the homepage"] += 1
        elif not (site := reader_of(homepage, request.agent)):
            batch.skipped["from robots"] += 1
        elif not (url := _page_asked_for(request, site)):
            batch.skipped["not for a page, or failed"] += 1
        elif (time := _seconds(request.time)) is None:
            raise InputError(f"{name}, request {number}: {request.time[:40]!r} is not a time with a zone")
        else:
            # A redirect and the request after it are one click, and the homepage may link to either address.
            source: Source = "redirects" if request.status in ("301", "302", "303", "307", "308") else "log"
            mark = zlib.crc32(f"{request.size} {request.referrer} {request.agent}".encode(errors="replace")) & 0xFFFF
            batch.add(Series(site.id, url, source, SECOND), time, mark=mark)
    if not has_referrers:
        raise InputError(f"{name} records no referrers; have the server write the 'combined' log format")
    if not batch.counts:
        batch.notes.append(f"a click's referrer is {sites[0].url}; if that redirects, track the address where it ends")
    return batch


def _page_asked_for(request: Request, site: Site) -> str | None:
    if request.method != "GET" or not request.status.startswith(("2", "3")):
        return None
    return None if _ASSET.search(request.target.partition("?")[0]) else clicked_url(request.target, site.url)


def _requests(lines: Iterable[str]) -> Iterator[Request | None]:
    fields: list[str] = []
    for line in map(str.strip, lines):
        if line.startswith("#Fields:"):
            fields = line.lower().split()[1:]
        elif line and not line.startswith("#"):
            yield _from_w3c(fields, line) if fields else _from_json(line) if line[0] == "{" else _from_combined(line)


def _from_combined(line: str) -> Request | None:
    if not (found := _COMBINED.search(line)):
        return None
    time, request, status, size, referrer, agent = found.groups("")
    method, target, *_ = *request.split(" "), ""
    return Request(time, method, _ESCAPED_BYTE.sub(r"%\1", target), status, size, referrer, agent)


def _from_w3c(fields: list[str], line: str) -> Request | None:
    """IIS and CloudFront. The format's times are UTC."""
    row = dict(zip(fields, line.split(), strict=False))
    if not row.keys() >= {"date", "time", "cs-uri-stem"}:
        return None
    query = row.get("cs-uri-query", "-")
    return Request(
        f"{row['date']}T{row['time']}Z",
        row.get("cs-method", "GET"),
        row["cs-uri-stem"] + ("" if query == "-" else f"?{query}"),
        row.get("sc-status", "200"),
        row.get("sc-bytes", ""),
        row.get("cs(referer)", ""),
        unquote(row.get("cs(user-agent)", "")),
    )


def _from_json(line: str) -> Request | None:
    try:
        flat = dict(_flattened(json.loads(line)))
    except (ValueError, RecursionError):
        return None
    request = Request(*(next((flat[name] for name in names if name in flat), "") for names in _JSON_NAMES.values()))
    method, target, *_ = *flat.get("request", "GET").split(" "), ""
    request = request._replace(
        method=request.method or method, target=request.target or target, status=request.status or "200"
    )
    return request if request.time and request.target else None


def _flattened(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value)
        elif value:
            yield name.lower(), str(value[0] if isinstance(value, list) else value)


def _seconds(text: str) -> int | None:
    try:
        if found := re.fullmatch(r"(\d{10})(\d{3}|\d{6}|\d{9}|\.\d+)?", text):
            return int(found[1])
        if text[2:3] == "/":
            return _hour(text[:14] + text[20:]) + 60 * int(text[15:17]) + int(text[18:20])
        moment = datetime.fromisoformat(text)
        return int(moment.astimezone(UTC).timestamp()) if moment.tzinfo else None
    except (ValueError, OverflowError):
        return None


@cache
def _hour(text: str) -> int:
    return int(datetime.strptime(text, "%d/%b/%Y:%H %z").timestamp())
