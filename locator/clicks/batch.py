"""Clicks on their way into the store."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from crawlerdetect import CrawlerDetect

from locator.model.options import AGENT
from locator.store.tracking.sites import Site

SECOND, MINUTE, HOUR, DAY = 1, 60, 3600, 86400
ClickSource = Literal["table", "table by device", "log", "redirects", "live"]
FROM_LOGS = "log", "redirects"
MARKED_BY_DEVICE = "table by device", *FROM_LOGS  # no two devices' counts have the same mark
DEVICE_MARKS = {"desktop": 1, "tablet": 2, "mobile": 3}  # they are stored
COUNT = np.dtype([("second", "<u2"), ("mark", "<u2"), ("count", "<u4")])  # as stored; the second is the hour's
CLOCK_LEEWAY = 5 * MINUTE  # a server's clock may be this far ahead of ours

_TABLET = re.compile(r"tablet|ipad|android(?!.*mobi)", re.IGNORECASE)
_MOBILE = re.compile(r"mobi|phone", re.IGNORECASE)
_OWN_AGENT = re.compile(rf"(^|[ +]){AGENT}$")  # IIS writes a space as +


class Series(NamedTuple):
    """One way of counting one link's clicks."""

    site_id: int
    url: str
    source: ClickSource
    span: int  # the seconds that each count covers


@dataclass
class Batch:
    """Counts by (start in seconds since 1970, mark). The mark tells apart a log's requests, and a table's devices."""

    counts: dict[Series, Counter[tuple[int, int]]] = field(default_factory=lambda: defaultdict(Counter))
    skipped: Counter[str] = field(default_factory=Counter)  # rows, by the reason
    notes: list[str] = field(default_factory=list)  # how the file was understood

    def add(self, series: Series, start: int, count: int = 1, mark: int = 0) -> None:
        """Count clicks at `start`, in seconds since 1970."""
        self.counts[series][start, mark] += count


def device_of(description: str) -> str:
    """The device that a user agent or an analytics tool's category means.

    >>> device_of("Mozilla/5.0 (iPad; CPU OS 17_0)"), device_of("Smartphone"), device_of("smart tv")
    ('tablet', 'mobile', 'desktop')
    """
    if _TABLET.search(description):
        return "tablet"
    return "mobile" if _MOBILE.search(description) else "desktop"


def layout_for(layouts: Sequence[Site], device: str) -> Site:
    """Of one homepage's tracked devices, the nearest to the reader's. `device` is a user agent or a category."""
    liking = [device_of(device), "desktop", "tablet", "mobile"]
    return min(layouts, key=lambda site: liking.index(site.device))


def is_robot(agent: str) -> bool:
    """Whether a user agent is on the list of robots that `crawlerdetect` keeps.

    >>> is_robot("Examplebot/2.1"), is_robot("Mozilla/5.0 (Linux; Android 10; CUBOT X30)")
    (True, False)
    """
    return bool(_robot_list().is_crawler(agent))


def is_own_visit(agent: str) -> bool:
    """Whether a user agent is the tracker's own.

    >>> is_own_visit("Mozilla/5.0 (X11; Linux x86_64) Chrome/150.0.0.0 Safari/537.36 locate")
    True
    """
    return bool(_OWN_AGENT.search(agent))


@cache
def _robot_list() -> CrawlerDetect:
    return CrawlerDetect()
