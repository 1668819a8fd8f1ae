"""Archives that replay a page at `https://HOST/COLLECTION/TIMESTAMP[FLAG_]/URL`: the Wayback Machine and pywb."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime
from html import unescape
from urllib.parse import urljoin

from locator.urls import original

STAMP = "%Y%m%d%H%M%S"
BUSY_STATUSES = (429, 502, 503, 504)
CONNECTION_DROPPED = re.compile(
    r"ERR_(CONNECTION_\w+|EMPTY_RESPONSE|HTTP2_\w+|SOCKET_NOT_CONNECTED)"
)  # Chromium's words
_STAMP_IN_URL = re.compile(r"/(\d{4,14})(?:[a-z]{2}_)?/(?=https?:|[^/]+\.\w+(?:/|$))", re.IGNORECASE)
_BEFORE_THE_ORIGINAL = re.compile(r"(?<!/)(?:(/\d{1,14})(?:[a-z]{2}_)?)?/(?=https?:/)", re.IGNORECASE)
_PYWB_FRAME = re.compile(r"""<iframe\s[^<>]*id=["']?replay_iframe""")
_REDIRECT_NOTICE = re.compile(r"Got an HTTP 30\d response at crawl time")
_ONWARD = re.compile(r"""(?:href\s*=\s*|url=|location\s*=\s*|replace\()["']?([^\s"'<>]+)""", re.IGNORECASE)
_NOTICE_REACH = 1500  # characters on either side of the notice's words, within which its link or script stands


def replayable(url: str) -> str:
    """Without the flag `id_`: the unrewritten page would take its styles and pictures from today's site.

    >>> replayable("https://web.archive.org/web/2024id_/https://courier.example/")
    'https://web.archive.org/web/2024/https://courier.example/'
    """
    return url if original(url) == url else re.sub(r"(/\d+)id_/", r"\1/", url, count=1)


def moment(url: str) -> datetime | None:
    """The time in an archive's URL; None for any other URL.

    >>> str(moment("https://web.archive.org/web/20240301080000/https://courier.example/"))
    '2024-03-01 08:00:00+00:00'
    """
    stamp = _STAMP_IN_URL.search(url) if original(url) != url else None
    return parse_stamp(stamp[1]) if stamp else None


def parse_stamp(digits: str) -> datetime | None:
    """YYYYMMDDhhmmss in UTC, or its beginning. None for an impossible one, which archives do hold.

    >>> str(parse_stamp("202403")), parse_stamp("20000800241623")
    ('2024-03-01 00:00:00+00:00', None)
    """
    with suppress(ValueError):
        return datetime.strptime(digits + "00000101000000"[len(digits) :], STAMP).replace(tzinfo=UTC)
    return None


def is_redirect_notice(html: str) -> bool:
    """Whether this is what the Wayback Machine shows for five seconds where the site had answered with a redirect."""
    return bool(_REDIRECT_NOTICE.search(html))


def page_behind(url: str, html: str) -> str | None:
    """Where the archived page is, if the archive answered `url` with a page of its own: a frame, or a redirect notice.

    >>> page_behind("http://localhost/news/2024/https://courier.example/", '<iframe id="replay_iframe">')
    'http://localhost/news/2024mp_/https://courier.example/'
    """
    if _PYWB_FRAME.search(html):
        return _BEFORE_THE_ORIGINAL.sub(lambda found: f"{found[1] or '/'}mp_/", url, count=1)
    if notice := _REDIRECT_NOTICE.search(html):
        after, before = html[notice.end() :][:_NOTICE_REACH], html[: notice.start()][-_NOTICE_REACH:]
        targets = (urljoin(url, unescape(each)) for each in _ONWARD.findall(after + before))
        return next((each for each in targets if moment(each) and each != url), None)
    return None
