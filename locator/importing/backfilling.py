"""Add a homepage's past from an online archive, one snapshot at a time."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from locator.api import Locator
from locator.errors import CaptureError, InputError
from locator.importing import cdx
from locator.importing.backoff import is_busy, patiently
from locator.importing.importer import Import, Importer
from locator.model.options import CaptureOptions
from locator.model.results import timestamp
from locator.store.tracking.schedule import next_slot

if TYPE_CHECKING:
    from locator.records import Wrapper

_TRIES_PER_PERIOD = 3  # snapshots; a site that the archive could not record stays so for long
_MIDNIGHT = datetime(1990, 1, 1, tzinfo=UTC)  # periods such as 6h count from here
log = logging.getLogger(__name__)


@dataclass
class Backfill:
    """The snapshots of one homepage from `since` to `until`."""

    importer: Importer
    locator: Locator
    options: CaptureOptions
    wrapper: Wrapper | None
    url: str
    since: datetime
    until: datetime
    _was_unavailable: bool = field(default=False, init=False)

    def run(self, archive: str, every: str | None) -> None:
        """Import all snapshots, or the first good one in each period of the schedule `every`.

        What the store has is not fetched again, so an interrupted backfill goes on where it stopped.
        """
        for period in _by_period(cdx.snapshots(archive, self.url, self.since, self.until), every):
            items = [self._item(snapshot) for snapshot in period[:_TRIES_PER_PERIOD]]
            if any(map(self.importer.has, items)):
                self.importer.known += 1
                continue
            for item in items:
                if self._add(item):
                    break

    def _item(self, snapshot: cdx.Snapshot) -> Import:
        read = partial(self.locator.locate, snapshot.url, options=self.options, wrapper=self.wrapper)
        return Import(snapshot.url, read, self.options, self.url, snapshot.at)

    def _add(self, item: Import) -> bool:
        try:
            result = patiently(item.read)
            if not self.since <= result.captured_at <= self.until:
                log.info("%s: left out: it leads to %s, outside the range", item.name, timestamp(result.captured_at))
                return False
            self.importer.record(item, result)
        except (InputError, CaptureError) as error:
            if isinstance(error, CaptureError) and is_busy(error):
                self._stop_if_blocked(error)
            self.importer.report(item.name, error)
            return False
        self._was_unavailable = False
        return True

    def _stop_if_blocked(self, error: CaptureError) -> None:
        """A server error may concern one snapshot, which must not keep the later ones out for ever."""
        is_server_error = error.status is not None and error.status >= 500 and error.retry_after is None
        if self._was_unavailable or not is_server_error:
            raise CaptureError(f"the archive stays busy ({error}); run the same command later to go on") from error
        self._was_unavailable = True


def _by_period(snapshots: Iterable[cdx.Snapshot], every: str | None) -> Iterator[list[cdx.Snapshot]]:
    def period_end(snapshot: cdx.Snapshot) -> datetime:
        return next_slot(every, "UTC", _MIDNIGHT, snapshot.at) if every else snapshot.at

    return (list(period) for _, period in groupby(snapshots, period_end))
