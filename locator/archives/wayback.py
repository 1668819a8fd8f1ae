"""Archives that replay a page at `https://HOST/COLLECTION/TIMESTAMP[FLAG_]/URL`: the Wayback Machine and pywb."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from html import unescape
from urllib.parse import urljoin, urlsplit

from locator.errors import CaptureError
from locator.urls import names_story, original

STAMP = "%Y%m%d%H%M%S"
BUSY_STATUSES = (429, 502, 503, 504)
# Chromium's words for it.
CONNECTION_DROPPED = re.compile(r"ERR_(CONNECTION_\w+|EMPTY_RESPONSE|HTTP2_\w+|SOCKET_NOT_CONNECTED)")
_STAMP_IN_URL = re.compile(r"/(\d{4,14})(?:[a-z]{2}_)?/(?=https?:|[^/]+\.\w+(?:/|$))", re.IGNORECASE)
_BEFORE_THE_ORIGINAL = re.compile(r"(?:/(?P<stamp>\d{1,14})(?:[a-z]{2}_)?)?/(?=https?:/)", re.IGNORECASE)
_PYWB_FRAME = re.compile(r"""<iframe\s[^<>]*id=["']?replay_iframe""")
_REDIRECT_NOTICE = re.compile(r"Got an HTTP 30\d response at crawl time")
_ONWARD = re.compile(r"""(?:href\s*=\s*|url=|location\s*=\s*|replace\()["']?([^\s"'<>]+)""", re.IGNORECASE)
_ARCHIVE_PREFIX = re.compile(r"""(?<=["'])[^\s"']{0,200}?/\d{14}(?:[a-z]{2}_)?/(?=https?:)""")
_QUOTED_PAGE = re.compile(r"""["'](?:https?://[^/"']+)?(/[^\s"'?#.]+)(?:\.s?html?)?["'?#]""")  # no picture or script
_FEWEST_STORIES = 3
_NOTICE_REACH = 1500  # characters on either side of the notice's words, within which its link or script stands


def is_replay(url: str) -> bool:
    """Whether this is an archive's URL. pywb also takes the beginning of a timestamp, or none.

    >>> is_replay("http://localhost:8080/news/https://courier.example/"), is_replay("https://courier.example/2024/")
    (True, False)
    """
    return original(url) != url or bool(_BEFORE_THE_ORIGINAL.search(urlsplit(url).path))


def replayable(url: str) -> str:
    """Without the flag `id_`: the unrewritten page would take its styles and pictures from today's site.

    >>> replayable("https://web.archive.org/web/2024id_/https://courier.example/")
    'https://web.archive.org/web/2024/https://courier.example/'
    """
    return re.sub(r"(/\d+)id_/", r"\1/", url, count=1) if is_replay(url) else url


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


def lists_news(data: bytes) -> bool:
    """Whether JSON or HTML links several articles, unlike a menu or a site's settings.

    >>> lists_news(b'["/news/1000001", "/news/1000002", "/news/1000003"]'), lists_news(b'["/news", "/sport", "/arts"]')
    (True, False)
    """
    text = data.decode(errors="replace").replace("\\", "")
    text = _ARCHIVE_PREFIX.sub("", text)
    return sum(map(names_story, set(_QUOTED_PAGE.findall(text)))) >= _FEWEST_STORIES


def page_behind(url: str, html: str, served: datetime | None = None) -> str | None:
    """Where the archived page is, if `url` gave a page of the archive's own. `served` is its `Memento-Datetime`.

    pywb wraps a page in a frame. The Wayback Machine shows a notice for five seconds where the site had redirected.

    >>> page_behind("http://localhost/news/2024/https://courier.example/", '<iframe id="replay_iframe">')
    'http://localhost/news/2024mp_/https://courier.example/'
    """
    if _PYWB_FRAME.search(html):
        return _BEFORE_THE_ORIGINAL.sub(lambda found: f"/{found['stamp'] or ''}mp_/", url, count=1)
    if notice := _REDIRECT_NOTICE.search(html):
        after, before = html[notice.end() :][:_NOTICE_REACH], html[: notice.start()][-_NOTICE_REACH:]
        targets = (urljoin(url, unescape(each)) for each in _ONWARD.findall(after + before))
        if target := next((each for each in targets if moment(each)), None):
            return target
        raise CaptureError("the archive recorded a redirect there, and does not say where to")
    if served and original(url) == url:  # only with a whole timestamp can its links be told from a site's own
        return _BEFORE_THE_ORIGINAL.sub(f"/{served.strftime(STAMP)}/", url, count=1)
    return None
