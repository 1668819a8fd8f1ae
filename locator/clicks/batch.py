"""Clicks on their way into the store."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from locator.store.sites import Site

SECOND, MINUTE, HOUR, DAY = 1, 60, 3600, 86400
Source = Literal["table", "log", "redirects", "live"]

_TABLET = re.compile(r"tablet|ipad|android(?!.*mobi)", re.IGNORECASE)
_MOBILE = re.compile(r"mobi|phone", re.IGNORECASE)
_ROBOT = re.compile(r"(?<!cu)bot\b|crawl|spider|slurp|headless|lighthouse", re.IGNORECASE)


class Series(NamedTuple):
    """One way of counting one link's clicks."""

    site_id: int
    url: str
    source: Source
    span: int  # the seconds that each count covers


@dataclass
class Batch:
    """Counts by (start in seconds since 1970, mark). The mark tells a log's requests of one second apart."""

    counts: dict[Series, Counter[tuple[int, int]]] = field(default_factory=lambda: defaultdict(Counter))
    skipped: Counter[str] = field(default_factory=Counter)  # rows, by the reason
    notes: list[str] = field(default_factory=list)  # how the file was understood

    def add(self, series: Series, start: int, count: int = 1, mark: int = 0) -> None:
        self.counts[series][start, mark] += count


def layout_for(layouts: Sequence[Site], device: str) -> Site:
    """Of one homepage's tracked devices, the nearest to the reader's. `device` is a user agent or a category."""
    kind = "tablet" if _TABLET.search(device) else "mobile" if _MOBILE.search(device) else "desktop"
    liking = [kind, "desktop", "tablet", "mobile"]
    return min(layouts, key=lambda site: liking.index(site.device))


def is_robot(agent: str) -> bool:
    return bool(_ROBOT.search(agent))
