"""Which pages of an archive are homepages, among its articles, frames and adverts, and when each was visited."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from html import unescape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from locator.archives.crawls.index import CrawlIndex, host_of, page_key
from locator.archives.crawls.record import CrawlRecord
from locator.archives.crawls.replay import MAX_REDIRECTS, read_body, source_of
from locator.archives.given import GivenFile
from locator.archives.source import Source
from locator.errors import InputError
from locator.urls import names_story

_FEWEST_LINKS = 3  # an advert or a widget has fewer
_DEEPEST_PATH = 2  # as in /news/world
_LINK = re.compile(r"<a\s[^<>]*href", re.IGNORECASE)
_FRAME = re.compile(r"""<iframe\s[^<>]*?src=["']?([^\s"'<>]+)""", re.IGNORECASE)


def open_visit(given: GivenFile, archives: list[Path]) -> Source:
    """The visit that the user named in these archives; by default the first one to the first homepage."""
    index = CrawlIndex()
    for path in archives:
        index.add(path)
    page = page_at(index, given.url) if given.url else next(homepages(index), None)
    if not page:
        raise missing_page(index, given.path, given.url)
    return source_of(index, nearest_visit(index, page, given.moment))


def missing_page(index: CrawlIndex, path: Path, url: str | None) -> InputError:
    """The error for an archive that lacks the page at `url`, or any page."""
    if any(cut.member.path == str(path) for cut in index.cuts()):
        return InputError(f"{path.name} is cut off or damaged before its page")
    return InputError(f"{path.name} holds no page at {url}" if url else f"{path.name} holds no page")


def nearest_visit(index: CrawlIndex, page: CrawlRecord, moment: datetime | None) -> CrawlRecord:
    """The successful visit to a page that is nearest to `moment`, or else the first."""
    seconds = moment.timestamp() if moment else 0
    return min(visits(index, page), key=lambda each: (each.is_error, abs(each.seconds - seconds)))


def homepages(index: CrawlIndex) -> Iterator[CrawlRecord]:
    """A record of each site's homepage, in the order of the files. An archive without any gives its first page."""
    seen = set()
    for page in _candidates(index):
        if (key := page_key(page.url)) not in seen:
            seen.add(key)
            yield page
    if not seen:
        listed = (page_at(index, each.url) for each in index.listed_pages())
        yield from [*filter(None, listed), *index.first_pages()][:1]


def page_at(index: CrawlIndex, url: str) -> CrawlRecord | None:
    """The first record of the page that `url` leads to, a successful one if there is any."""
    with suppress(ValueError):
        for _ in range(MAX_REDIRECTS):
            records = index.all_of(url)
            if not records:
                break
            best = min(records, key=lambda each: (each.is_error, each.is_redirect, not each.may_open_a_visit))
            if not best.is_redirect:
                return best
            onward = urljoin(best.url, best.headers["location"])
            if page_key(onward) == page_key(url):  # to https or www, where an error awaited
                return next((each for each in records if each.is_error), None)
            url = onward
    return None


def visits(index: CrawlIndex, page: CrawlRecord) -> list[CrawlRecord]:
    """Each recording of a page, oldest first, with those that got an error. A copy in another file counts once."""
    answers = [each for each in index.all_of(page.url) if each.may_open_a_visit] or [page]
    # Of the records that share a key, each of these keeps the last.
    one_a_second = {(each.moment, each.member, each.is_error): each for each in answers}
    without_copies = {(each.moment, each.content_id): each for each in one_a_second.values()}
    return list(without_copies.values())


def _candidates(index: CrawlIndex) -> Iterator[CrawlRecord]:
    """The pages that may be homepages: by a WACZ's list where there is one, or else by each host's first page."""
    listed = index.listed_pages()
    yield from _listed_homepages(index, listed)
    files_with_list = {each.member.path for each in listed}
    framed: set[bytes] = set()
    for first in index.first_pages():
        if first.member.path not in files_with_list:
            front = _front_page(index, first.url)
            page = front or first
            if page_key(page.url) not in framed and _was_visited(index, page, is_front=bool(front)):
                yield page
            framed |= _frames(index, page)


def _listed_homepages(index: CrawlIndex, listed: list[CrawlRecord]) -> Iterator[CrawlRecord]:
    """For each site in each list: its first page that is no article, or else its front page."""
    done = set()
    for entry in listed:
        with suppress(ValueError):
            site = entry.member, host_of(entry.url)
            if site not in done:
                is_article = names_story(urlsplit(entry.url).path)
                page = _front_page(index, entry.url) if is_article else page_at(index, entry.url)
                if page:
                    done.add(site)
                    yield page


def _front_page(index: CrawlIndex, url: str) -> CrawlRecord | None:
    page = page_at(index, urljoin(url, "/"))
    if not page or page.status in (404, 410):
        return None
    return page if (index.holder(page) or page).is_page else None


def _was_visited(index: CrawlIndex, page: CrawlRecord, is_front: bool) -> bool:
    """Whether the crawl came for this page, and did not just pick it up on the way."""
    if page.reached == "embedded":
        return False
    if not is_front:
        parts = urlsplit(page.url)
        is_section = parts.path.strip("/").count("/") < _DEEPEST_PATH and not names_story(parts.path)
        if page.reached == "linked" or page.is_error or parts.query or not is_section:
            return False
    if page.reached == "typed":
        return True
    text = _text(index, page)
    if len(_LINK.findall(text)) >= _FEWEST_LINKS:
        return True
    may_hide_links = page.is_error or not text or "<script" in text.lower()
    return is_front and page.reached == "unknown" and may_hide_links


def _frames(index: CrawlIndex, page: CrawlRecord) -> set[bytes]:
    found = set()
    for address in _FRAME.findall(_text(index, page)):
        with suppress(ValueError):
            found.add(page_key(urljoin(page.url, unescape(address))))
    return found


def _text(index: CrawlIndex, page: CrawlRecord) -> str:
    holder = index.holder(page)
    body = holder and read_body(holder)
    return body.content.decode("latin-1") if body else ""
