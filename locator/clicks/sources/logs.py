"""Clicks in a web server's access log: the requests for pages whose referrer is the homepage.

A reader's address only groups their requests while the log is read, and is never stored. In the store, a request
is told from others by 16 bits of a checksum of its other fields.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from locator import times
from locator.clicks.batch import CLOCK_LEEWAY, SECOND, Batch, ClickSource, Series, is_own_visit, is_robot, layout_for
from locator.clicks.sources.cells import clicked_url, page_key
from locator.clicks.sources.log_formats import LogRequest, read_requests, seconds_of
from locator.clicks.sources.prefetching import prefetched
from locator.errors import InputError
from locator.store.tracking.sites import Site

_FILE_TYPES = (
    "m?js css map json xml txt ico png jpe?g gif webp avif svg woff2? [ot]tf eot mp[34] webm m3u8 ts webmanifest"
)
_SERVICE_FOLDERS = "api ajax graphql wp-json _next _nuxt cdn-cgi o?embeds? iframes? widgets? img resizer thumbs?"
_NO_PAGE = re.compile(
    rf"^[^?]*(\.({'|'.join(_FILE_TYPES.split())})(\?|$)|/({'|'.join(_SERVICE_FOLDERS.split())})(/|\?|$))"
    r"|[?&](_data=|(format|output)=json)",
    re.IGNORECASE,
)
_FRAMEWORK_PREFETCH = re.compile(r"[?&]_rsc=")  # Next.js asks for each link in view in this way
_REDIRECTS = "301", "302", "303", "307", "308"
_NEEDED = {"referrer": "referrers", "status": "statuses", "agent": "user agents"}  # to tell a click from the rest
PREFETCHES = "prefetched, not clicked"


class _Click(NamedTuple):
    time: int
    series: Series
    mark: int


def read_log(lines: Iterable[str], name: str, sites: Sequence[Site]) -> Batch:
    """The clicks on any of these sites' homepages. `name` is the file's, for messages."""
    log = _Log(name, sites)
    for number, request in enumerate(read_requests(lines), 1):
        if reason := log.take(number, request):
            log.batch.skipped[reason] += 1
    return log.finish()


class _Log:
    def __init__(self, name: str, sites: Sequence[Site]) -> None:
        self.batch, self._name, self._sites = Batch(), name, sites
        self._homepages = defaultdict(list)
        for each in sites:
            self._homepages[each.key].append(each)
        self._home_paths = {urlsplit(each.url).path.rstrip("/") for each in sites}
        self._layout = lru_cache(maxsize=8192)(self._layout_of)
        self._latest = times.now().timestamp() + CLOCK_LEEWAY
        # Both by reader.
        self._clicks: dict[int, list[_Click]] = defaultdict(list)
        self._loads: dict[int, list[int]] = defaultdict(list)
        self._unrecorded: set[str] | None = None  # the fields that no request has had; None before the first

    def take(self, number: int, request: LogRequest | None) -> str | None:
        """Keep a request that may be a click. For any other, return why it is none."""
        if request is None:
            return "not in the log's format"
        if self._unrecorded != set():
            self._unrecorded = {
                each for each in self._unrecorded or LogRequest._fields if getattr(request, each) is None
            }
        reader = hash((request.client, request.agent))
        if request.target.partition("?")[0].rstrip("/") in self._home_paths:
            self._loads[reader].append(seconds_of(request.time) or 0)
        homepage = page_key(request.referrer or "")
        if homepage not in self._homepages:
            return "not from the homepage"
        if is_own_visit(request.agent or ""):
            return "from the tracker's own visits"
        if not (site := self._layout(homepage, request.agent or "-")):
            return "from robots"
        if request.is_prefetch or _FRAMEWORK_PREFETCH.search(request.target):
            return PREFETCHES
        if not (url := _page_asked_for(request, site)):
            return "not for a page, or failed"
        if (time := seconds_of(request.time)) is None:
            raise InputError(f"{self._name}, request {number}: {request.time[:40]!r} is not a time with a zone")
        if time > self._latest:
            return "in the future; check the server's clock"
        # A redirect and the request after it are one click, and the homepage may link to either address.
        source: ClickSource = "redirects" if request.status in _REDIRECTS else "log"
        mark = zlib.crc32(f"{request.size} {request.referrer} {request.agent}".encode(errors="replace")) & 0xFFFF
        self._clicks[reader].append(_Click(time, Series(site.id, url, source, SECOND), mark))
        return None

    def finish(self) -> Batch:
        """Count the requests that were kept, without the bursts of prefetches among them."""
        batch = self.batch
        self._check_fields()
        for reader, clicks in self._clicks.items():
            clicks.sort()
            loads = sorted(self._loads.get(reader, []))
            bursts = prefetched([(each.time, each.series.url) for each in clicks], loads) if loads else set()
            for index, click in enumerate(clicks):
                if index in bursts:
                    batch.skipped[PREFETCHES] += 1
                else:
                    batch.add(click.series, click.time, mark=click.mark)
        if batch.skipped[PREFETCHES]:
            batch.notes.append("a click on a prefetched link never reaches the server; to count those, use --live on")
        elif batch.skipped["not from the homepage"] and not batch.counts:
            home = self._sites[0].url
            batch.notes.append(f"a click's referrer is {home}; if that redirects, track the address where it ends")
        return batch

    def _check_fields(self) -> None:
        """Refuse a log that cannot tell a click from other requests."""
        if self._unrecorded is None:
            if self.batch.skipped:
                raise InputError(f"{self._name} has no line with a time and a path, under names that are known")
        elif lacking := [label for name, label in _NEEDED.items() if name in self._unrecorded]:
            advice = "add them to the log's fields, or have the server write the 'combined' log format"
            raise InputError(f"{self._name} records no {' and no '.join(lacking)}; {advice}")
        elif "method" in self._unrecorded:
            self.batch.notes.append("the log records no methods, so any request for an article counts")

    def _layout_of(self, homepage: str, agent: str) -> Site | None:
        """None for a robot. Every browser sends a user agent."""
        return None if agent == "-" or is_robot(agent) else layout_for(self._homepages[homepage], agent)


def _page_asked_for(request: LogRequest, site: Site) -> str | None:
    is_answered = request.method in ("GET", None) and (request.status or "").startswith(("2", "3"))
    is_page = request.destination in ("", "document") and _may_be_page(request.target)
    return clicked_url(request.target, site.url) if is_answered and is_page else None


@lru_cache(maxsize=8192)
def _may_be_page(target: str) -> bool:
    return not _NO_PAGE.search(target)
