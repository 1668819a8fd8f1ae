"""Play one visit of an archive back to the browser, in place of the network."""

import math
import re
import threading
from collections import Counter
from contextlib import suppress
from urllib.parse import urljoin

from locator.archives.crawls import har, posts, warc
from locator.archives.crawls.index import CrawlIndex, keys
from locator.archives.crawls.record import Body, CrawlRecord
from locator.archives.source import Reply, Source
from locator.errors import InputError
from locator.model.faults import NO_FAULTS, Mishap

MAX_REDIRECTS = 10
_EARLY_SECONDS = 5  # a crawler may date a page's first requests a little before the page
_RELOAD_SECONDS = 30  # a page that is recorded again so soon was reloaded within one visit
_LOADING_SECONDS = 600  # in which a crawler has fetched the parts of a page
_MAX_CALLS = 500  # to one address in one visit
_RECEIPT_BYTES = 64  # an answer to a POST no longer than this, such as {"ok": true}, holds no news
_MAX_AGE = re.compile(r"(?<!-)max-age=(\d+)")
_JSONP_CALLBACK = re.compile(rb"jQuery\d+_\d+")


def source_of(index: CrawlIndex, page: CrawlRecord) -> Source:
    """The visit that began with the record `page`. Raises InputError if the page's text is in none of the files."""
    visit = RecordedVisit(index, page)
    reply = visit.answer("GET", page.url)
    is_cut = bool(visit.flaws)
    if not reply or not (reply.body or page.is_error):
        hint = "; it repeats an earlier record, so give that record's file too" if page.digest and not reply else ""
        raise InputError(f"{page.member.name} was saved without the content of {page.url}{hint}")
    return Source(
        page.member.name,
        page.url,
        captured_at=page.moment,
        is_dated=bool(page.seconds),
        replay=visit.answer,
        faults=NO_FAULTS.with_mishap(Mishap.ARCHIVE_CUT_OFF) if is_cut else NO_FAULTS,
        flaws=visit.flaws,
    )


class RecordedVisit:
    """The records from one recording of a page until the next.

    Style sheets, scripts and pictures that a visit lacks come from the nearest other one, since crawlers and browsers
    do not fetch them each time. Data never does: it would show another time's news.
    """

    def __init__(self, index: CrawlIndex, page: CrawlRecord) -> None:
        self.flaws: dict[str, str] = {}  # see Source.flaws
        self._index, self._page = index, page
        self._answered: Counter[tuple[str, posts.Signature]] = Counter()
        self._counting = threading.Lock()
        others = [each for each in index.nearby("GET", page.url, page.seconds, loosely=True) if each.may_open_a_visit]
        earlier = [each for each in others if each.seconds < page.seconds - _RELOAD_SECONDS]
        later = [each for each in others if each.seconds > page.seconds + _RELOAD_SECONDS]
        self._start = page.seconds - _EARLY_SECONDS if earlier else -math.inf
        self._end = later[0].seconds - _EARLY_SECONDS if later else math.inf
        self._opens_its_file = all(each.member != page.member for each in earlier)
        self._is_cut_off = any(self._is_ours(cut) and cut.member.path == page.member.path for cut in index.cuts())

    def answer(self, method: str, url: str, sent: bytes = b"") -> Reply | None:
        """What the visit got for a request. Where that cannot be given as it was, `flaws` gets the reason."""
        try:
            record = self._follow(method, url, posts.signature(sent))
        except _FlawError as flaw:
            self.flaws[url] = str(flaw)
            return None
        if not record:
            if self._is_cut_off:
                self.flaws[url] = "the archive is cut off"
            return None
        holder = self._index.holder(record)
        body = read_body(holder) if holder else None
        if holder and body:
            if body.is_cut:
                self.flaws[url] = "the archive holds only its beginning"
            status = holder.status if record.status in (0, 304) else record.status
            content = _with_callback(body.content, record.url, url)
            return Reply(content, {**record.headers, **holder.headers}, status)
        if record.is_error:  # its status says all
            return Reply(b"", dict(record.headers), record.status)
        is_picture_left_out = "image" in record.headers.get("content-type", "") and not record.digest  # as HARs do
        if not is_picture_left_out:
            self.flaws[url] = "its content is in none of the files given"
        return None

    def count_bodies(self) -> int:
        """How many of the visit's responses have their body in the files, and one more unless its file breaks off.

        More files, or a fuller copy, may raise the number.
        """
        start, end = self._page.seconds - _EARLY_SECONDS, min(self._end, self._page.seconds + _LOADING_SECONDS)
        originals = map(self._index.original, self._index.revisits(start, end))
        return self._index.count_bodies(start, end) + sum(map(bool, originals)) + (not self._is_cut_off)

    def _follow(self, method: str, url: str, sent: posts.Signature) -> CrawlRecord | None:
        """The record at the end of a request's redirects. The browser would follow them to the network."""
        with suppress(ValueError):
            if keys(method, url).exact == keys("GET", self._page.url).exact:
                return self._page
            for _ in range(MAX_REDIRECTS):
                record = self._fetched(url) if method == "GET" else self._posted(method, url, sent)
                if record and not record.status:  # a revisit without headers may repeat a redirect
                    record = self._index.original(record) or record
                if not record or not record.is_redirect:
                    return record
                url = urljoin(record.url, record.headers["location"])
                if record.status not in (307, 308):
                    method = "GET"
        return None

    def _fetched(self, url: str) -> CrawlRecord | None:
        """The best answer to a GET. One URL may have been fetched several times, not always with success."""
        is_known = False
        for loosely in (False, True):
            records = self._index.nearby("GET", url, self._page.seconds, loosely=loosely)
            is_known = is_known or any(map(self._may_hold_news, records))
            if usable := [each for each in records if self._is_ours(each) or self._still_holds(each)]:
                return min(usable, key=self._preference)
        if is_known:
            raise _FlawError("it was recorded only in another visit")
        return None

    def _posted(self, method: str, url: str, sent: posts.Signature) -> CrawlRecord | None:
        """The answer to a POST or the like. Calls that send the same are answered in their recorded order."""
        records = self._index.nearby(method, url, self._page.seconds, loosely=True, count=_MAX_CALLS)
        ours = [each for each in records if self._is_ours(each)]
        same = [ours[position] for position in posts.same_calls(sent, [each.sent for each in ours])]
        same = [each for each in same if not each.is_error] or same
        if not same:
            if any(map(self._may_hold_news, records)):
                raise _FlawError("the visit recorded no such call")
            return None
        with self._counting:
            earlier = self._answered[same[0].url, same[0].sent]
            self._answered[same[0].url, same[0].sent] += 1
        return same[earlier % len(same)]

    def _is_ours(self, record: CrawlRecord) -> bool:
        """Whether a record belongs to this visit.

        A crawl may fetch other pages first, and not fetch again the data that they share with this one. So for the
        first visit in a file, what that file recorded shortly before counts too.
        """
        is_of_this_crawl = self._opens_its_file and record.member == self._page.member
        is_shortly_before = is_of_this_crawl and record.seconds >= self._page.seconds - _LOADING_SECONDS
        return (record.seconds >= self._start or is_shortly_before) and record.seconds < self._end

    def _still_holds(self, record: CrawlRecord) -> bool:
        """Whether a record of another visit may stand in. Data may if the browser would have had it in its cache."""
        max_age = _MAX_AGE.search(record.headers.get("cache-control", ""))
        is_cached = bool(max_age and 0 < self._page.seconds - record.seconds < int(max_age[1]))
        return not record.is_error and (is_cached or not self._may_hold_news(record))

    def _may_hold_news(self, record: CrawlRecord) -> bool:
        if record.kind == "revisit" and not record.headers.get("content-type"):
            record = self._index.original(record) or record
        is_receipt = record.method != "GET" and record.kind != "revisit" and record.size <= _RECEIPT_BYTES
        return record.is_data and not (is_receipt or record.is_error or record.is_redirect)

    def _preference(self, record: CrawlRecord) -> tuple[bool, bool, bool, bool, bool, float]:
        """Lowest is best. A passing error is last, since a good copy of a style sheet serves better."""
        is_passing_error = record.status == 429 or record.status >= 500
        is_empty = record.kind != "revisit" and not record.size
        seconds_apart = abs(record.seconds - self._page.seconds)
        return is_passing_error, not self._is_ours(record), record.is_error, record.is_redirect, is_empty, seconds_apart


class _FlawError(Exception):
    """The archive has answers to this address, but none that is the visit's."""


def read_body(record: CrawlRecord) -> Body | None:
    """The body that a record holds itself. None for a revisit, and for a body that is too large or cannot be read."""
    read = {"har": har.body, "warc": warc.body}.get(record.kind)
    with suppress(OSError):  # the file may be gone by now
        return read(record) if read else None
    return None


def _with_callback(content: bytes, recorded_url: str, asked_url: str) -> bytes:
    """A JSONP answer calls the function that its request named, and jQuery makes up a new name each time."""
    recorded, asked = (_JSONP_CALLBACK.search(each.encode()) for each in (recorded_url, asked_url))
    return content.replace(recorded[0], asked[0], 1) if recorded and asked else content
