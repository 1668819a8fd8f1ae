"""Adding the past: saved pages, archives and Wayback Machine snapshots, each at its own time."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from locator.capture.options import CaptureOptions
from locator.capture.sources.html import UNKNOWN_SITE
from locator.errors import CaptureError, InputError
from locator.results import timestamp
from locator.tracking import captures, recording, sites, wayback
from locator.tracking.privacy import without_passwords
from locator.tracking.store import Store
from locator.tracking.warm import WarmBrowser

log = logging.getLogger(__name__)


@dataclass
class Importer:
    """One bad source is reported, and does not end the batch."""

    store: Store
    browser: WarmBrowser
    options: CaptureOptions
    site_url: str | None = None  # None: each page's own address
    imported: int = 0
    known: int = 0
    failed: list[InputError | CaptureError] = field(default_factory=list)

    def add_sources(self, sources: Iterable[str]) -> None:
        for source in sources:
            self._try(source)

    def add_snapshots(self, snapshots: Iterable[wayback.Snapshot]) -> None:
        """Those that the store has are not fetched again, so an interrupted backfill goes on where it stopped."""
        assert self.site_url
        for snapshot in snapshots:
            if self._has(self.site_url, snapshot.at):
                self.known += 1
            elif isinstance(error := self._try(snapshot.url), CaptureError) and wayback.is_busy(error):
                raise CaptureError(f"the archive stays busy ({error}); run the same command later to go on")

    def _try(self, source: str) -> InputError | CaptureError | None:
        try:
            wayback.patiently(partial(self._add, source))
        except (InputError, CaptureError) as error:
            self.failed.append(error)
            log.warning("%s", without_passwords(f"{source}: {str(error).removeprefix(f'{source}: ')}"))
            return error
        return None

    def _add(self, source: str) -> None:
        with self.browser.borrow() as locator, locator.open(source, self.options) as page:
            url, at = self.site_url or page.tab.url, page.tab.captured_at
            if url.startswith(UNKNOWN_SITE):
                raise InputError("the page does not say where it is from; name its site with --site URL")
            result = None if self._has(url, at) else page.locate()
        if result and not result.articles:
            raise CaptureError("the page shows no articles")
        site = sites.ensure_site(self.store, url, self.options.to_dict())
        if result and recording.record(self.store, site.id, result):
            self.imported += 1
            log.info("%s at %s: %d articles", site.label, timestamp(at), len(result.articles))
        else:
            self.known += 1
            log.info("%s at %s: already there", site.label, timestamp(at))

    def _has(self, url: str, at: datetime) -> bool:
        site = sites.known_site(self.store, url, self.options.device)
        return bool(site and captures.captures_between(self.store, site.id, at, at))
