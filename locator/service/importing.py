"""Adding the past: saved pages, archives and Wayback Machine snapshots, each at its own time."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from locator.api import Locator
from locator.archives import snapshots as snapshots_in
from locator.archives.source import UNKNOWN_SITE
from locator.errors import CaptureError, InputError
from locator.history import recording
from locator.model.options import CaptureOptions
from locator.model.results import Result, timestamp
from locator.privacy import without_passwords
from locator.records import Wrapper
from locator.service import cdx
from locator.store import captures, sites
from locator.store.base import BaseStore
from locator.urls import on_site

SAME_PAGE = 0.9  # the share of headlines
log = logging.getLogger(__name__)


@dataclass
class Importer:
    """One bad source is reported, and does not end the batch."""

    store: BaseStore
    locator: Locator
    options: CaptureOptions
    site_url: str | None = None  # None: each page's own address
    wrapper: Wrapper | None = None
    at: datetime | None = None  # None: each page's own time
    imported: int = 0
    known: int = 0
    failed: list[InputError | CaptureError] = field(default_factory=list)

    def add_sources(self, sources: Iterable[str]) -> None:
        for source in sources:
            try:
                visits = self._visits(source)
            except (InputError, OSError) as error:
                self._report(source, InputError(str(error)))
                continue
            if self.at and len(visits) > 1:
                raise InputError(f"{source} holds {len(visits)} visits, each with its own time; leave out --at")
            for visit in visits:
                self._try(visit)

    def add_snapshots(self, snapshots: Iterable[cdx.Snapshot]) -> None:
        """Those that the store has are not fetched again, so an interrupted backfill goes on where it stopped."""
        assert self.site_url
        for snapshot in snapshots:
            if self._has(self.site_url, snapshot.at):
                self.known += 1
            elif isinstance(error := self._try(snapshot.url), CaptureError) and cdx.is_busy(error):
                raise CaptureError(f"the archive stays busy ({error}); run the same command later to go on")

    def _visits(self, source: str) -> list[str]:
        """An archive may hold many visits: to the site named, if it has that address, or else to its own homepage."""
        with suppress(InputError):
            return snapshots_in(source, self.site_url)
        return snapshots_in(source)

    def _try(self, source: str) -> InputError | CaptureError | None:
        try:
            cdx.patiently(partial(self._add, source))
        except (InputError, CaptureError) as error:
            self._report(source, error)
            return error
        return None

    def _report(self, source: str, error: InputError | CaptureError) -> None:
        self.failed.append(error)
        log.warning("%s", without_passwords(f"{source}: {str(error).removeprefix(f'{source}: ')}"))

    def _add(self, source: str) -> None:
        with self.locator.open(source, self.options, self.wrapper) as page:
            url = self.site_url or page.tab.url
            if url.startswith(UNKNOWN_SITE):
                raise InputError("the page does not say where it is from; name its site with --site URL")
            result, options = _rebased(page.locate(), url), page.tab.options
        result = replace(result, captured_at=self.at or result.captured_at)
        if not result.articles:
            raise CaptureError("the page shows no articles")
        site, at = sites.ensure_site(self.store, url, options.to_dict()), timestamp(result.captured_at)
        if recording.record(self.store, site.id, result):
            self.imported += 1
            log.info("%s at %s: %d articles", site.label, at, len(result.articles))
        elif self._is_stored(site, result):
            self.known += 1
            log.info("%s at %s: already there", site.label, at)
        else:
            raise InputError(
                f"{site.label} already has a different page at {at}; "
                "a page that states no time takes its file's, unless you give --at TIME"
            )

    def _is_stored(self, site: sites.Site, result: Result) -> bool:
        """Whether the capture of that second shows the same stories, give or take what a second look finds."""
        (capture,) = captures.captures_between(self.store, site.id, result.captured_at, result.captured_at)
        old = {each.headline for each in captures.sightings(self.store, capture.id)}
        new = {each.headline for article in result.articles for each in article.placements}
        return len(old & new) >= SAME_PAGE * len(old | new)

    def _has(self, url: str, at: datetime) -> bool:
        site = sites.known_site(self.store, url, self.options.device)
        return bool(site and captures.captures_between(self.store, site.id, at, at))


def _rebased(result: Result, site_url: str) -> Result:
    """A saved page that names no address has relative links, which belong to the site that the user named."""

    def rebased(url: str) -> str:
        return on_site(url, site_url) if url.startswith(UNKNOWN_SITE) else url

    return replace(
        result, articles=tuple(replace(each, url=each.url and rebased(each.url)) for each in result.articles)
    )
