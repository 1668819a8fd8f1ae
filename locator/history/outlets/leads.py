"""What was the lead, and for how long."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from locator.history.coverage import gap_causes
from locator.history.outlets.scope import Scope
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news.appearances import interruptions
from locator.store.pages.captures import Failure
from locator.store.research.leads import CapturedLead, captured_leads


class Lead(NamedTuple):
    """One article's unbroken run as a site's lead."""

    article_id: int
    headline: str  # at the end of the run
    url: str | None
    capture_id: int  # the last of the run
    first: datetime
    last: datetime
    seconds: int  # from the first capture to the last, without gaps in coverage: it stood at least this long

    def to_dict(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("article_id", "headline", "url", "seconds")}
        return {**fields, "first": timestamp(self.first), "last": timestamp(self.last)}


def leads(store: BaseStore, scope: Scope) -> dict[int, list[Lead]]:
    """Each site's leads, oldest first, by the site's id. A partial capture has no lead, and so ends no run."""
    interrupted = interruptions(store, scope.sites, scope.since, scope.until)
    by_site = groupby(captured_leads(store, list(scope.sites), scope.since, scope.until), lambda row: row.site_id)
    return {site_id: list(_runs(list(rows), interrupted[site_id])) for site_id, rows in by_site}


def _runs(rows: Sequence[CapturedLead], interrupted: Sequence[Failure]) -> Iterator[Lead]:
    moments = [row.captured_at for row in rows]
    gap_starts = {moments[index] for index in gap_causes(moments, interrupted)}
    for _, same_article in groupby(rows, lambda row: row.article_id):
        run = list(same_article)
        times, last = [row.captured_at for row in run], run[-1]
        seconds = sum((end - start).total_seconds() for start, end in pairwise(times) if start not in gap_starts)
        yield Lead(last.article_id, last.headline, last.url, last.capture_id, times[0], times[-1], int(seconds))
