"""The lines of an access log as requests, in the combined, JSON and W3C formats."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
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
# What servers and CDNs call each field, the best name first. A name is in lower case and without punctuation, and
# may stand inside any object of a JSON log.
_NAMES = {
    "time": "timeiso8601 timelocal ts startutc edgestarttimestamp timestamp time datetime reqtimesec",
    "date": "date",
    "line": "request",  # GET /a HTTP/2
    "method": ".*method verb",
    "target": r"(client)?requesturi uri req(uest)?path (request)?url url\.original path",
    "stem": "csuristem",
    "query": "csuriquery",
    "status": "(sc|downstream|edgeresponse|response|http)?status(code)? responsecode",
    "size": "bodybytessent size downstreamcontentsize edgeresponsebytes scbytes response(body)?size",
    "referrer": ".*referr?er",
    "agent": r".*useragent(\.original)? agent ua",
    "client": r".*xforwardedfor client\.?ip clienthost remoteaddr remoteip c(li)?ip",
    "purpose": ".*(purpose|xmoz|prefetch).*",
    "destination": ".*secfetchdest",
    "headers": r"request\.headers",  # Caddy lists those that were sent, and so tells of the others too
}
_PREFETCH = re.compile(r"(?<![\w./-])pre(fetch|render|view)(?![\w./-])", re.IGNORECASE)  # not preview.example.com
_EPOCH = re.compile(r"(\d{10})(\d{3}|\d{6}|\d{9}|\.\d+)?")


class LogRequest(NamedTuple):
    """One line of a log, as text. None stands for what the line does not record."""

    time: str
    method: str | None
    target: str
    status: str | None
    size: str
    referrer: str | None
    agent: str | None
    client: str  # its address, where the log has one
    is_prefetch: bool = False  # the browser said that it asked ahead of any click
    destination: str = ""  # what the browser wanted it for: `document`, `iframe`, `image`, or `empty` for data


def is_log(start: str) -> bool:
    """Whether a file that starts with this text is an access log. One that was just rotated is empty."""
    return not start.strip() or bool(_COMBINED.search(start) or _W3C_OR_JSON.search(start))


def read_requests(lines: Iterable[str]) -> Iterator[LogRequest | None]:
    """One item for each line that is no comment: None where it is not in the log's format."""
    fields: list[str] = []
    for line in map(str.strip, lines):
        if line.startswith("#Fields:"):
            fields = line.lower().split()[1:]
        elif not line or line.startswith("#"):
            continue
        elif fields:
            yield _from_fields(dict(zip(fields, line.split(), strict=False)))
        elif line.startswith("{"):
            yield _from_json(line)
        else:
            yield _from_combined(line)


def _from_combined(line: str) -> LogRequest | None:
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
    return LogRequest(time, method, target, status, size, referrer, agent, client, is_prefetch)


def _from_json(line: str) -> LogRequest | None:
    try:
        return _from_fields(dict(_flattened(json.loads(line))))
    except ValueError, RecursionError:
        return None


def _flattened(record: dict[str, Any], within: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield within + name, ""
            yield from _flattened(value, f"{within}{name}.")
        else:
            yield within + name, str(value[0] if value and isinstance(value, list) else value or "").strip()


def _from_fields(fields: Mapping[str, str]) -> LogRequest | None:
    """For the formats that name their fields."""
    found = {
        kind: next((fields[name] for name in names if fields[name] not in ("", "-")), "")
        for kind, names in _names_by_kind(tuple(fields)).items()
    }
    if "headers" in found:
        found = {"referrer": "", "agent": ""} | found
    if " " in found.get("line", ""):
        found = dict(zip(("method", "target"), found["line"].split(" "), strict=False)) | found
    if "stem" in found:
        found |= _decoded_w3c(found)
    if not found.get("time") or not found.get("target"):
        return None
    purpose = found.get("purpose", "")
    return LogRequest(
        found["time"],
        found["method"].upper() if "method" in found else None,
        found["target"],
        found.get("status"),
        found.get("size", ""),
        found.get("referrer"),
        found.get("agent"),
        found.get("client", ""),
        is_prefetch=purpose == "1" or bool(_PREFETCH.search(purpose)),
        destination=found.get("destination", ""),
    )


def _decoded_w3c(found: Mapping[str, str]) -> dict[str, str]:
    """The fields that IIS and CloudFront write in ways of their own, also in JSON. Their times are UTC."""
    decoded = {"target": _ESCAPED_TWICE.sub("%", f"{found['stem']}?{found.get('query', '')}".removesuffix("?"))}
    if "date" in found and ":" in found.get("time", ""):
        decoded["time"] = f"{found['date']}T{found['time']}Z"
    if "referrer" in found:
        decoded["referrer"] = _ESCAPED_TWICE.sub("%", found["referrer"])
    if "agent" in found:
        decoded["agent"] = unquote(found["agent"])
    return decoded


@lru_cache(maxsize=1024)
def _names_by_kind(names: tuple[str, ...]) -> dict[str, list[str]]:
    """For each kind of field that a line has, the names that may hold it, the best first."""
    plain = {name: _plain(name) for name in sorted(names, key=lambda name: name.count("."))}
    found = {
        kind: [name for each in patterns.split() for name in plain if re.fullmatch(rf"(.*\.)?{each}", plain[name])]
        for kind, patterns in _NAMES.items()
    }
    return {kind: own for kind, own in found.items() if own}


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9.]", "", name.lower())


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
