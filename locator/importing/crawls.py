"""The visits that `track import` takes from archives. All share one index, since a crawler stores a file only once."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from locator.archives.crawls import homepages
from locator.archives.crawls.index import CrawlIndex, host_of
from locator.archives.crawls.record import CrawlRecord
from locator.archives.given import GivenFile
from locator.errors import InputError
from locator.limits import MEGABYTE

_PROGRESS_SECONDS = 5  # between two lines while the archives are indexed
_LARGE_BYTES = 200 * MEGABYTE  # such a file takes seconds to read, so it always gets a line
_NAMED_SITES = 5  # in a message
log = logging.getLogger(__name__)

Reporting = Callable[[str], AbstractContextManager[None]]  # reports an error under that name, and goes on


def find_visits(
    archives: Sequence[GivenFile], site_url: str | None, reporting: Reporting
) -> tuple[CrawlIndex, list[CrawlRecord]]:
    """The index over these archives, and the record of the homepage for each visit that is wanted."""
    index = CrawlIndex()
    indexed = _add_files(index, list(dict.fromkeys(each.path for each in archives)), reporting)
    wishes = {(each.url, each.moment): each for each in archives if each.path in indexed}
    visits: list[CrawlRecord] = []
    for given in wishes.values():
        with reporting(str(given.path) if len(indexed) == 1 else "the archives"):
            visits += _wanted_visits(index, given, site_url)
    for cut in index.cuts():
        with reporting(cut.member.path):
            if cut.size:
                raise InputError(f"damaged after {cut.offset:,} bytes; the rest is not read")
            log.warning("%s: its last record is cut off", cut.member.path)
    return index, visits


def _add_files(index: CrawlIndex, paths: list[Path], reporting: Reporting) -> set[Path]:
    indexed, last_line = set(), monotonic()
    for number, path in enumerate(paths, 1):
        with reporting(str(path)):
            if monotonic() > last_line + _PROGRESS_SECONDS or path.stat().st_size > _LARGE_BYTES:
                log.info("indexing %s, file %d of %d", path.name, number, len(paths))
                last_line = monotonic()
            index.add(path)
            indexed.add(path)
    return indexed


def _wanted_visits(index: CrawlIndex, given: GivenFile, site_url: str | None) -> list[CrawlRecord]:
    """Those to the page named after `#`, or else to that of `--site`, or else to every homepage."""
    url = given.url or site_url
    pages = [_page_of(index, url)] if url else list(homepages.homepages(index))
    if not pages:
        raise homepages.missing_page(index, given.path, None)
    if given.moment:
        return [homepages.nearest_visit(index, pages[0], given.moment)]
    return [visit for page in pages for visit in _worth_opening(homepages.visits(index, page))]


def _page_of(index: CrawlIndex, url: str) -> CrawlRecord:
    """The page at `url`. A bare host also means its homepage at another path, but never another outlet's."""
    if page := homepages.page_at(index, url):
        return page
    held = list(homepages.homepages(index))
    is_bare_host = not urlsplit(url).path.strip("/") and not urlsplit(url).query
    for page in held:
        if is_bare_host and host_of(page.url) == host_of(url):
            return page
    names = ", ".join(page.url for page in held[:_NAMED_SITES]) or "none"
    raise InputError(f"no page at {url} was recorded; the homepages there are: {names}")


def _worth_opening(visits: list[CrawlRecord]) -> list[CrawlRecord]:
    """Those that got the page. If none did, the first, so that its error is reported."""
    good = [visit for visit in visits if not visit.is_error]
    if good and len(good) < len(visits):
        log.info(
            "%s: left out %d of %d visits, which got an error page", good[0].url, len(visits) - len(good), len(visits)
        )
    return good or visits[:1]
