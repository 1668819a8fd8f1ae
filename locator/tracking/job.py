"""The capture job, the same under `track run` and `track worker`."""

import logging
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from locator import times, urls
from locator.alerts import alerts, digests, outbox
from locator.api import Locator
from locator.browser.requests import robots
from locator.derive import recording, sketching
from locator.derive.corrections import correcting
from locator.errors import CaptureError, FailureKind, InputError, LocatorError, NotHomepageError, UnansweredError
from locator.model.options import CaptureOptions
from locator.model.results import Result
from locator.privacy import without_passwords
from locator.store.base import BaseStore
from locator.store.database import StoreError
from locator.store.pages import retention
from locator.store.pages.captures import get_capture
from locator.store.tracking import due, schedule
from locator.store.tracking.sites import Site, load_wrapper
from locator.tracking import redirects
from locator.tracking.pace import Pace, StoppedError

if TYPE_CHECKING:
    from locator.records import Wrapper

STORE_PAUSE = timedelta(minutes=2)  # between visits to a host while its captures cannot be stored
LONGEST_RETRY_AFTER = 7 * 86400
_KIND_OF_STATUS: dict[int, FailureKind] = {401: "login", 404: "missing", 407: "proxy", 408: "slow", 410: "missing"}
log = logging.getLogger(__name__)


class DueHost(NamedTuple):
    name: str
    is_troubled: bool  # its last visit failed or got no answer, so the next may well keep a page waiting too


class Tracker:
    """Captures what is due. Any number of these, in any processes, may share a store."""

    def __init__(self, store: BaseStore, locator: Locator, jobs: int | None = None) -> None:
        """`jobs` is the most pages to have open at once. Without it, the machine's size decides."""
        self.store = store
        self.stopping = threading.Event()
        self.exit_code = 0  # of the latest failure
        self.pace = Pace(self.stopping, jobs)
        self.put_off: set[str] = set()  # hosts whose unanswered page made way for others; they are still due
        self._locator = locator
        self._new_teasers = sketching.NewTeasers(store)
        self._paused_until: dict[str, datetime] = {}

    def due_hosts(self) -> list[DueHost]:
        """The one that has waited longest comes first."""
        return [
            DueHost(host, is_failing or host in self.put_off)
            for host, is_failing in due.due_hosts(self.store).items()
            if not self._is_paused(host)
        ]

    def visit(self, host: str) -> None:
        """Capture the host's due sites one after the other, unless somebody else is doing so."""
        self.put_off.discard(host)
        try:
            with self.store.turns.attempt(host) as ours:
                for waiting in due.due_sites(self.store, host) if ours and not self._is_paused(host) else ():
                    # An earlier capture may have been told to wait, or the user may have paused the site since.
                    for site in due.due_sites(self.store, host):
                        if site.id == waiting.id and not self.stopping.is_set():
                            self._capture(site)
        except UnansweredError:
            self.put_off.add(host)
        except StoppedError:
            pass
        except Exception as error:  # nobody waits for this thread, so what is not logged here is lost
            self._paused_until[host] = times.now() + STORE_PAUSE
            self.exit_code = StoreError.exit_code
            log.error("%s: %s", host, _cause(error))

    def drop_unanswered(self, keep: int) -> None:
        """Make way for waiting hosts: put off the pages that have long had no answer, except the oldest `keep`."""
        self._locator.browser.drop_unanswered(keep)

    def do_chores(self, retry_all: bool = False) -> None:
        """Send the digests that are due and the alerts that wait; with `retry_all`, also those to be tried later."""
        try:
            outbox.deliver(self.store, retry_all=retry_all)
            digests.send_due(self.store)
            # Corrections wait only where the process that made one was stopped.
            sketching = () if self.pace.is_strained else self._new_teasers.sketch()  # captures cannot wait, and it can
            for _ in chain(correcting.catch_up(self.store), sketching):
                if self.stopping.is_set():
                    break
        except LocatorError as error:
            log.error("%s", error)

    def tidy(self) -> None:
        try:
            retention.tidy_daily(self.store, times.now())
        except LocatorError as error:
            log.error("%s", error)

    def _is_paused(self, host: str) -> bool:
        return host in self._paused_until and times.now() < self._paused_until[host]

    def _capture(self, site: Site) -> None:
        claim = partial(due.spend_slot, site=site)
        try:
            options, wrapper = CaptureOptions.from_dict(site.options), load_wrapper(site.options.get("wrapper"))
            result, former_urls = self._look(site, options, wrapper)
            settings = recording.settings_digest(options, wrapper)
            stored = recording.record(
                self.store, site.id, result, slot=site.due_at, former_urls=former_urls, settings=settings, claim=claim
            )
        except UnansweredError, StoppedError:  # neither is a failure, and the slot stays due
            raise
        except StoreError as error:
            with suppress(StoreError):
                self._fail(site, error)
            raise
        except Exception as error:  # whatever one page provokes, the other sites go on
            if not self.stopping.is_set():  # else the signal reached the browser too, and the slot stays due
                self._fail(site, error)
                self.exit_code = CaptureError.exit_code
        else:
            if capture := stored and get_capture(self.store, stored):
                caveat = f"; partial: {capture.partial}" if capture.partial else ""
                log.info("%s: %d articles%s", site.label, capture.article_count, caveat)
                alerts.after_capture(self.store, site, capture.id)

    def _look(self, site: Site, options: CaptureOptions, wrapper: Wrapper | None) -> tuple[Result, dict[str, str]]:
        if not site.ignore_robots:
            robots.require(site.source, options)
        with self.pace.turn(), self._locator.open(site.source, options, wrapper) as page:
            if not site.ignore_robots and page.tab.url.startswith("http"):
                robots.require(page.tab.url, options)  # after a redirect, other rules may hold
            result = redirects.all_news(self.store, page, ignore_robots=site.ignore_robots)
            if not result.articles:
                raise NotHomepageError("the page shows no articles")
            own_hosts = site.host, urls.address(page.tab.url).host

            def follow(url: str) -> list[str]:
                own = urls.address(url).host in own_hosts
                return page.tab.follow(url) if own and (site.ignore_robots or robots.allows(url, options)) else []

            return result, redirects.former_urls(self.store, site.id, result, follow)

    def _fail(self, site: Site, error: Exception) -> None:
        now, count = times.now(), site.failures_in_a_row + 1
        cause = _cause(error)
        due_at = site.due_at  # the site is not to blame for our store, so its slot stays due
        if not isinstance(error, StoreError):
            due_at = schedule.next_try(now, due.following_slot(site), count, may_pass=_may_pass(error))
            log.warning("%s: failed: %s", site.label, cause)
        wait_until = None
        if isinstance(error, CaptureError) and error.retry_after:
            wait_until = now + timedelta(seconds=max(0, min(error.retry_after, LONGEST_RETRY_AFTER)) + 1)
        due.note_failure(self.store, site, _kind(error), cause, due_at, wait_until)
        alerts.after_failure(self.store, site, count, cause)


def _cause(error: Exception) -> str:
    """As one line of plain text: a page's title may be in it."""
    text = str(error) if isinstance(error, LocatorError | OSError) else f"unexpected {error!r}"
    return without_passwords("".join(letter if letter.isprintable() else " " for letter in text))


def _kind(error: Exception) -> FailureKind:
    match error:
        case CaptureError(kind=kind) if kind != "other":
            return kind
        case CaptureError(status=int(status)):
            return "server" if status >= 500 else _KIND_OF_STATUS.get(status, "blocked")
        case robots.DisallowedError():
            return "robots"
        case NotHomepageError():
            return "not_homepage"
        case StoreError():
            return "store"
        case InputError():
            return "settings"
    return "other"


def _may_pass(error: Exception) -> bool:
    if not isinstance(error, CaptureError) or isinstance(error, robots.DisallowedError):
        return False
    return not (error.status and 400 <= error.status < 500 and error.status not in (408, 429))
