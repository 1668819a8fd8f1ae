"""The lines of an access log as requests, in the combined, JSON and W3C formats."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

_QUOTED = r'"([^"\\]*(?:\\.[^"\\]*)*)"'
_COMBINED = re.compile(
    rf"\[(\d\d/\w{{3}}/\d{{4}}:[\d:]{{8}} [+-]\d{{4}})\] {_QUOTED} (\d{{3}}) (\S+)(?: {_QUOTED} {_QUOTED})?"
)
_W3C_OR_JSON = re.compile(r'^(#Fields: |#Version: 1\.0| *\{\s*")', re.MULTILINE)
_ESCAPED_BYTE = re.compile(r"\\x([0-9a-fA-F]{2})")
_ADDRESS = re.compile(r"\d+(?:\.\d+){3}|[0-9a-f]{4}(?::[0-9a-f]*){2,7}")
_ESCAPED_TWICE = re.compile(r"%25(?=[0-9a-fA-F]{2})")  # CloudFront escapes the % of an address once more
# What nginx, Caddy, Traefik and Cloudflare call each field of a JSON log, in lower case.
_JSON_NAMES = {
    "time": ("time_iso8601", "time_local", "ts", "startutc", "edgestarttimestamp", "timestamp", "@timestamp", "time"),
    "method": ("request_method", "method", "requestmethod", "clientrequestmethod"),
    "target": ("request_uri", "uri", "requestpath", "clientrequesturi", "url", "path"),
    "status": ("status", "downstreamstatus", "edgeresponsestatus"),
    "size": ("body_bytes_sent", "size", "downstreamcontentsize", "edgeresponsebytes"),
    "referrer": ("http_referer", "http_referrer", "referer", "referrer", "request_referer", "clientrequestreferer"),
    "agent": ("http_user_agent", "user-agent", "user_agent", "request_user-agent", "clientrequestuseragent"),
    "client": (
        "http_x_forwarded_for",
        "x-forwarded-for",
        "client_ip",
        "clientip",
        "clienthost",
        "remote_addr",
        "remote_ip",
    ),
}
# The headers that say why a request was made, whatever a log puts round their names.
_PURPOSE_HEADER = re.compile(r"purpose|x.moz|prefetch")
_DESTINATION_HEADER = re.compile(r"sec.fetch.dest")
_PREFETCH = re.compile(r"(?<![\w./-])pre(fetch|render|view)(?![\w./-])", re.IGNORECASE)  # not preview.example.com
_EPOCH = re.compile(r"(\d{10})(\d{3}|\d{6}|\d{9}|\.\d+)?")


class Request(NamedTuple):
    """One line of a log. The time, status and size are text, as the log spells them."""

    time: str
    method: str
    target: str
    status: str
    size: str
    referrer: str | None  # None: the log's format has no referrers
    agent: str
    client: str  # its address, where the log has one
    is_prefetch: bool = False  # the browser said that it asked ahead of any click
    destination: str = ""  # what the browser wanted it for: `document`, `iframe`, `image`, or `empty` for data


def is_log(start: str) -> bool:
    """Whether a file that starts with this text is an access log. One that was just rotated is empty."""
    return not start.strip() or bool(_COMBINED.search(start) or _W3C_OR_JSON.search(start))


def read_requests(lines: Iterable[str]) -> Iterator[Request | None]:
    """One item for each line that is no comment: None where it is not in the log's format."""
    fields: list[str] = []
    for line in map(str.strip, lines):
        if line.startswith("#Fields:"):
            fields = line.lower().split()[1:]
        elif not line or line.startswith("#"):
            continue
        elif fields:
            yield _from_w3c(fields, line)
        elif line.startswith("{"):
            yield _from_json(line)
        else:
            yield _from_combined(line)


def _from_combined(line: str) -> Request | None:
    if not (found := _COMBINED.search(line)):
        return None
    time, request, status, size, referrer, agent = found.groups()
    method, target, *_ = *str(request).split(" "), ""
    if "\\" in target:
        target = _ESCAPED_BYTE.sub(r"%\1", target)
    client, added_fields, is_prefetch = line[: found.start()], line[found.end() :], False
    if added_fields:
        client += "".join(_ADDRESS.findall(added_fields))  # a proxy names the reader at the end
        is_prefetch = bool(_PREFETCH.search(added_fields))
    return Request(time, method, target, status, size, referrer, agent or "", client, is_prefetch)


def _from_w3c(fields: list[str], line: str) -> Request | None:
    """IIS and CloudFront. The format's times are UTC."""
    row = dict(zip(fields, line.split(), strict=False))
    if not row.keys() >= {"date", "time", "cs-uri-stem"}:
        return None
    query = row.get("cs-uri-query", "-")
    request = Request(
        f"{row['date']}T{row['time']}Z",
        row.get("cs-method", "GET"),
        _ESCAPED_TWICE.sub("%", row["cs-uri-stem"] + ("" if query == "-" else f"?{query}")),
        row.get("sc-status", "200"),
        row.get("sc-bytes", ""),
        row.get("cs(referer)") and _ESCAPED_TWICE.sub("%", row["cs(referer)"]),
        unquote(row.get("cs(user-agent)", "")),
        row.get("c-ip", ""),
    )
    return _with_headers(request, row)


def _from_json(line: str) -> Request | None:
    try:
        flat = dict(_flattened(json.loads(line)))
    except ValueError, RecursionError:
        return None
    values: list[Any] = [next((flat[name] for name in names if name in flat), "") for names in _JSON_NAMES.values()]
    request = Request(*values)
    method, target, *_ = *flat.get("request", "GET").split(" "), ""
    request = request._replace(
        method=request.method or method, target=request.target or target, status=request.status or "200"
    )
    return _with_headers(request, flat) if request.time and request.target else None


def _with_headers(request: Request, fields: dict[str, str]) -> Request:
    purposes, destinations = _header_names(tuple(fields))
    is_prefetch = any(fields[name] == "1" or _PREFETCH.search(fields[name]) for name in purposes)
    destination = next((fields[name].strip("-") for name in destinations), "")
    return request._replace(is_prefetch=is_prefetch, destination=destination)


@lru_cache(maxsize=1024)
def _header_names(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
    return list(filter(_PURPOSE_HEADER.search, names)), list(filter(_DESTINATION_HEADER.search, names))


def _flattened(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value)
        elif value:
            yield name.lower(), str(value[0] if isinstance(value, list) else value)


@lru_cache(maxsize=1024)  # a busy log has many lines a second
def seconds_of(text: str) -> int | None:
    """A log's time as seconds since 1970. None when it is no time, or names no zone.

    >>> seconds_of("04/Jan/2027:09:00:01 +0100"), seconds_of("1799049601.5"), seconds_of("2027-01-04T08:00:01")
    (1799049601, 1799049601, None)
    """
    try:
        if found := _EPOCH.fullmatch(text):
            return int(found[1])
        if text[2:3] == "/":
            return _hour(text[:14] + text[20:]) + 60 * int(text[15:17]) + int(text[18:20])
        moment = datetime.fromisoformat(text)
        return int(moment.astimezone(UTC).timestamp()) if moment.tzinfo else None
    except ValueError, OverflowError:
        return None


@cache
def _hour(text: str) -> int:
    return int(datetime.strptime(text, "%d/%b/%Y:%H %z").timestamp())
