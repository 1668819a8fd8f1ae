"""The index (CDX server) of an online archive: the Wayback Machine's, or pywb's."""

import json
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote_plus, urlsplit

import httpx

from locator.archives.wayback import STAMP, parse_stamp
from locator.browser.requests.robots import status_error
from locator.errors import CaptureError
from locator.importing.backoff import DROPPED, patiently
from locator.model.options import AGENT

PAGE_SIZE = 5000
_TIMEOUT = 120
_REVISIT = ("-", "0", "")  # the statuses of a snapshot whose content is that of an earlier one
_PAST_THE_BASE = re.compile(r"(/cdx/search/cdx|/cdx|/\*)?/*$")  # users also give the index's own address

Row = dict[str, str]


class Snapshot(NamedTuple):
    at: datetime
    url: str  # where the archive replays it


class _Server(NamedTuple):
    cdx: str
    replay: str  # followed by /TIMESTAMP/URL


class _NoIndexError(CaptureError):
    def __init__(self) -> None:
        super().__init__("the archive answered with something other than its index")


def snapshots(archive: str, url: str, since: datetime, until: datetime) -> Iterator[Snapshot]:
    """The snapshots of `url` in a range that got the page, oldest first. Rows that make no sense are left out.

    `archive` is a Wayback Machine, such as `https://web.archive.org`, or a collection of pywb, such as `http://host/news`.
    """
    query = {
        "url": url,
        "from": since.strftime(STAMP),
        "to": until.strftime(STAMP),
        "output": "json",
        "limit": str(PAGE_SIZE),
        "showResumeKey": "true",
    }
    server, rows = _find_index(archive, query)
    statuses: dict[str, str] = {}  # by digest: a revisit has the status of the snapshot that it repeats
    latest = since - timedelta(seconds=1)
    for row in rows:
        status, digest = row.get("statuscode") or row.get("status", ""), row.get("digest")
        if digest and status in _REVISIT:
            status = statuses.get(digest, status)
        elif digest:
            statuses[digest] = status
        stamp = row.get("timestamp", "")
        at = parse_stamp(stamp)
        if at and latest < at <= until and status in ("200", *_REVISIT):
            latest = at
            yield Snapshot(at, f"{server.replay}/{stamp}/{row.get('original') or row.get('url') or url}")


def _find_index(archive: str, query: dict[str, str]) -> tuple[_Server, Iterator[Row]]:
    """Try both kinds of server, the likelier first: a pywb collection always has a path."""
    base = _PAST_THE_BASE.sub("", archive, count=1)
    wayback_base = base.removesuffix("/web")
    wayback, pywb = _Server(f"{wayback_base}/cdx/search/cdx", f"{wayback_base}/web"), _Server(f"{base}/cdx", base)
    for server in (pywb, wayback) if urlsplit(wayback_base).path else (wayback, pywb):
        try:
            first_page = patiently(partial(_page, server.cdx, query, is_first=True))
        except _NoIndexError:
            continue
        return server, _rows(server.cdx, query, *first_page)
    raise _NoIndexError


def _rows(index: str, query: dict[str, str], rows: list[Row], resume_key: str | None) -> Iterator[Row]:
    while True:
        yield from rows
        if resume_key:
            following = query | {"resumeKey": resume_key}
        elif len(rows) >= PAGE_SIZE and "resumeKey" not in query:  # pywb stops at the limit without a word
            following = query | {"from": rows[-1].get("timestamp", query["from"])}
        else:
            return
        if following == query:
            return
        query = following
        rows, resume_key = patiently(partial(_page, index, query))


def _page(index: str, query: dict[str, str], is_first: bool = False) -> tuple[list[Row], str | None]:
    try:
        response = httpx.get(
            index, params=query, headers={"User-Agent": AGENT}, timeout=_TIMEOUT, follow_redirects=True
        )
    except httpx.HTTPError as error:
        is_wrong_address = is_first and isinstance(error, httpx.ConnectError)
        is_dropped = isinstance(error, httpx.TransportError) and not is_wrong_address
        raise CaptureError(
            f"the archive's index {DROPPED if is_dropped else 'could not be reached'}: {error}"
        ) from error
    if response.status_code == httpx.codes.NOT_FOUND:
        raise _NoIndexError
    if not response.is_success:
        raise status_error("the archive's index", response)
    try:
        return _parse(response.text)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _NoIndexError from error


def _parse(answer: str) -> tuple[list[Row], str | None]:
    """The rows of one page of the index, and the key to resume from if there are more.

    pywb writes one JSON object to a line. The Wayback Machine writes one list: a header, the rows and, when there are
    more, an empty row and the key.

    >>> _parse('{"timestamp": "2024"}\\n{"timestamp": "2025"}')
    ([{'timestamp': '2024'}, {'timestamp': '2025'}], None)
    >>> _parse('[["timestamp"], ["2024"], [], ["a+key"]]')
    ([{'timestamp': '2024'}], 'a key')
    """
    if not answer.lstrip().startswith("["):
        objects = [json.loads(line) for line in answer.split("\n") if line.strip()]
        if any("timestamp" not in each for each in objects):
            raise ValueError("these are no snapshots")
        return [{name: str(value) for name, value in each.items()} for each in objects], None
    header, *rows = json.loads(answer) or [[]]
    key = unquote_plus(rows[-1][0]) if len(rows) >= 2 and not rows[-2] else None
    return [dict(zip(header, map(str, row), strict=False)) for row in (rows[:-2] if key else rows)], key
