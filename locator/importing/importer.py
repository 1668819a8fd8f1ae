"""Add the past to the history. `inventory` and `backfilling` say what there is to add."""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from locator import times
from locator.derive import recording
from locator.derive.derivation import reading_of
from locator.derive.sketching import NewTeasers
from locator.errors import CaptureError, InputError, NotHomepageError
from locator.model.options import CaptureOptions
from locator.model.results import RULES_VERSION, Result, timestamp
from locator.ocr.survey import ScreenshotSurvey
from locator.privacy import without_passwords
from locator.store.base import BaseStore
from locator.store.pages import captures, imports
from locator.store.pages.captures import StoredCapture
from locator.store.tracking import sites
from locator.stories.model_files import NoModelError
from locator.tracking.pace import Cores

if TYPE_CHECKING:
    from locator.records import Wrapper

SAME_PAGE = 0.9  # the share of their headlines that two looks at one page have in common
CLOCK_LEEWAY = timedelta(minutes=5)  # the machine that saved a page may be this far ahead of ours
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Import:
    """A page or a visit that is to become a capture. Only `read` renders it."""

    name: str  # for messages
    read: Callable[[], Result]  # the costly part; it runs in a thread
    options: CaptureOptions  # the device, and the settings of a site that is new
    site_url: str | None = None  # None: the address at which the page turns out to be
    at: datetime | None = None  # None: not known before it is read
    digest: str = ""  # of its content; empty for a snapshot in an online archive, which its site and time name
    count_bodies: Callable[[], int] = lambda: 0  # see RecordedVisit.count_bodies
    # What else the page is made from, such as the other files given. While that stays the same, a page that was no
    # homepage is not rendered again. None: it is always tried again.
    made_from: Callable[[], object] | None = None

    @property
    def fingerprint(self) -> str | None:
        """The same whenever this is imported again, wherever its file lies by then."""
        if not (self.site_url and self.at):
            return None
        return _hash(sites.site_key(self.site_url), self.options.device, timestamp(self.at), self.digest)

    def circumstances(self) -> str:
        """A hash of all that could make the same page come out otherwise."""
        made_from = self.made_from() if self.made_from else None
        options = replace(self.options, proxy=None)  # a file needs none, and it may hold a password
        return _hash(made_from, options, version("news-locate"), RULES_VERSION)


@dataclass
class Importer:
    """Stores imports and counts them. One that fails is reported, and does not end the batch."""

    store: BaseStore
    wrapper: Wrapper | None = None  # that the pages are read with
    imported: int = 0
    known: int = 0
    failed: int = 0
    exit_code: int = 0  # the highest of the failures'
    _position: str = field(default="", init=False)  # such as "[3/40] "

    def add_all(self, items: Iterable[Import]) -> None:
        """Render on all cores what the store lacks, and store it oldest first, as if it had been tracked."""
        everything = sorted(items, key=lambda item: item.at.timestamp() if item.at else float("inf"))
        lacking = [item for item in everything if not self.has(item)]
        self.known += len(everything) - len(lacking)
        new = []
        for item in lacking:
            if cause := self._earlier_failure(item):
                self.report(item.name, CaptureError(f"{cause} (as before; skipped until the files or options change)"))
            else:
                new.append(item)
        if len(everything) > 1:
            log.info("%d to import, %d already there", len(new), len(everything) - len(lacking))
        new_teasers = NewTeasers(self.store)
        self._render_and_record(new)
        try:
            deque(new_teasers.sketch(), maxlen=0)
        except NoModelError as error:  # the captures are stored all the same
            log.warning("%s", error)

    def _render_and_record(self, items: list[Import]) -> None:
        threads = Cores().count + 1  # one more than the cores, since a page also waits
        pool = ThreadPoolExecutor(threads)
        waiting, reading = deque(items), deque[Future[Result]]()
        try:
            for number, item in enumerate(items, 1):
                while waiting and len(reading) <= threads:  # no more, since each result holds a screenshot
                    reading.append(pool.submit(waiting.popleft().read))
                self._position = f"[{number}/{len(items)}] "
                try:
                    self.record(item, reading.popleft().result())
                except NotHomepageError as error:
                    self.report(item.name, error)
                    self._remember_failure(item, error)
                except (InputError, CaptureError) as error:
                    self.report(item.name, error)
        finally:
            pool.shutdown(cancel_futures=True)

    def _earlier_failure(self, item: Import) -> str | None:
        """Why this failed in an earlier run, if nothing has changed since."""
        failure = imports.find_failure(self.store, item.fingerprint) if item.fingerprint else None
        if failure and failure.circumstances == item.circumstances():
            return failure.cause
        return None

    def _remember_failure(self, item: Import, error: NotHomepageError) -> None:
        if item.fingerprint and item.made_from:
            failure = imports.FailedImport(item.circumstances(), without_passwords(str(error)))
            imports.remember_failure(self.store, item.fingerprint, failure)

    def has(self, item: Import) -> bool:
        """Whether the store has this already. It is made again with other settings, or when more parts are at hand."""
        if not (item.fingerprint and item.site_url and item.at):
            return False
        if earlier := imports.find(self.store, item.fingerprint):
            has_more = earlier.partial and item.count_bodies() > earlier.bodies
            return not has_more and earlier.settings in (None, self._settings(item))
        site = sites.known_site(self.store, item.site_url, item.options.device)
        stored = self._capture_at(site, item.at) if site else None
        # A capture without a source is from before imports were noted, so only its time can tell.
        return bool(stored and not (item.digest and stored.source))

    def record(self, item: Import, result: Result) -> None:
        """Store what `item` gave. Raises InputError if the site has another page at that second."""
        if not result.articles:
            failure = CaptureError if result.faults.losses or result.faults.mishaps else NotHomepageError
            raise failure("the page shows no articles")
        site = sites.ensure_site(self.store, item.site_url or result.home, item.options.to_dict())
        label = f"{self._position}{site.label} at {timestamp(result.captured_at)}"
        stored = self._capture_at(site, result.captured_at)
        if stored and not self._is_same_page(stored, item, result):
            at = timestamp(result.captured_at)
            raise InputError(f"{site.label} already has a different page at {at}; give this one its time with --at")
        settings = None if isinstance(result.survey, ScreenshotSurvey) else self._settings(item)
        replacing = stored if stored and _is_better(result, settings, stored) else None
        result = replace(result, source=_without_local_path(result.source, item.name))
        capture_id = recording.record(self.store, site.id, result, settings=settings, replacing=replacing)
        capture = captures.get_capture(self.store, capture_id) if capture_id else stored
        if item.fingerprint and capture:
            bodies = item.count_bodies() if capture.partial else 0
            imports.remember(self.store, site.id, item.fingerprint, capture.id, bodies)
        if not capture_id or not capture:
            self.known += 1
            log.info("%s: already there", label)
            return
        recording.require_homepage(capture)
        self.imported += 1
        log.info("%s: %s%s", label, _count(result, capture), _caveat(capture))
        if capture.captured_at > times.now() + CLOCK_LEEWAY:  # until then, it passes for the latest capture
            log.warning("that time is in the future; to correct it: locate track captures redate %d TIME", capture.id)

    def report(self, name: str, error: InputError | CaptureError) -> None:
        """Count a failure, and show it."""
        self.failed += 1
        self.exit_code = max(self.exit_code, error.exit_code)
        name, message = without_passwords(name), without_passwords(str(error))
        if not message.startswith((f"{name}: ", f"{name} ")):
            message = f"{name}: {message}"
        log.warning("%s%s", self._position, message)

    def _settings(self, item: Import) -> str:
        return recording.settings_digest(item.options, self.wrapper)

    def _capture_at(self, site: sites.Site, at: datetime) -> StoredCapture | None:
        return next(iter(captures.captures_between(self.store, site.id, at, at)), None)

    def _is_same_page(self, stored: StoredCapture, item: Import, result: Result) -> bool:
        """Whether both show the same stories, give or take what a second look finds or a partial page lacks."""
        earlier = imports.find(self.store, item.fingerprint) if item.fingerprint else None
        if earlier and earlier.capture_id == stored.id:
            return True
        with self.store.reading() as connection:
            old = {each.headline for each in reading_of(connection, stored).teasers if each.placement}
        new = {each.headline for article in result.articles for each in article.placements}
        lacks_some = stored.partial or result.partial or stored.cut != result.cut
        compared = min(len(old), len(new)) if lacks_some else len(old | new)
        return len(old & new) >= SAME_PAGE * compared


def _is_better(result: Result, settings: str | None, stored: StoredCapture) -> bool:
    """Whether a new copy of a visit is to replace the stored one: it is fuller, or the user gave other settings."""
    if None not in (settings, stored.settings) and settings != stored.settings:
        return True

    def fullness(page: Result | StoredCapture, count: int) -> tuple[bool, bool, bool, int]:
        return not page.partial, not page.cut, page.has_layout, count if page.partial or page.cut else 0

    shown = sum(bool(article.placements) for article in result.articles)
    return fullness(result, shown) > fullness(stored, stored.article_count)


def _without_local_path(source: str | None, name: str) -> str | None:
    """A file is named by its folder and itself, which tells captures apart and can be handed on."""
    path = Path(name).absolute()
    if not path.exists():
        return source
    return path.name if path.parent == Path.home() else f"{path.parent.name}/{path.name}"


def _count(result: Result, capture: StoredCapture) -> str:
    unseen = sum(not article.placements for article in result.articles) if capture.from_pixels else 0
    return f"{capture.article_count - unseen} articles" + (
        f", and {unseen} more in its list of links" if unseen else ""
    )


def _caveat(capture: StoredCapture) -> str:
    if capture.partial:
        return f"; partial: {capture.partial}"
    return "" if capture.has_layout else "; saved without its styles, so their places are not known"


def _hash(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]
