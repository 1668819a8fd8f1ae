"""Tracking the simulated day: a browser captures each edition, and the readers' log goes through the importer."""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np

from locator import CaptureOptions, Locator, times
from locator.clicks import ledger
from locator.clicks.sources.logs import read_log
from locator.demo import newsroom, readers, rivals
from locator.derive import recording
from locator.files import replacing
from locator.samples import BROADSHEET, Paper, SampleStory
from locator.samples.stories import ADVERT
from locator.store.base import BaseStore
from locator.store.pages import writing
from locator.store.tracking.sites import Site, ensure_site

STEP = timedelta(minutes=30)
OUTAGE = (14, 15)  # editions that the server fails to deliver
CLICKS_AN_HOUR = {"desktop": 2500, "mobile": 1500}
RIVALS_EVERY = 4  # editions


class Edition(NamedTuple):
    """One capture to make."""

    number: int
    site: Site
    paper: Paper
    stories: Sequence[SampleStory]


def track_day(store: BaseStore, folder: Path) -> Generator[int]:
    """Fill `store` with a day that ends now, keeping its pages in `folder`. Yields how many captures are to come."""
    now = times.now()
    start = now.replace(minute=now.minute // 30 * 30, second=0) - STEP * (newsroom.EDITIONS - 1)
    day = newsroom.editions()
    ours = [ensure_site(store, f"{BROADSHEET.url}/", {"device": device}) for device in CLICKS_AN_HOUR]
    plan = sorted([*_our_editions(ours, day), *_rival_editions(store)], key=_urgency, reverse=True)
    (folder / "pictures").mkdir(parents=True)
    _fail(store, ours, [start + STEP * number for number in OUTAGE])

    with Locator() as locator, ThreadPoolExecutor(2) as pool:

        def capture(edition: Edition) -> None:
            page = _publish(folder / f"{edition.site.id}-{edition.number}.html", edition)
            result = locator.locate(page, options=CaptureOptions(device=edition.site.device))
            recording.record(store, edition.site.id, replace(result, captured_at=start + STEP * edition.number))

        captures = pool.map(capture, plan, buffersize=2)
        _click(store, ours, {start + STEP * number: stories for number, stories in enumerate(day)})
        for done, _ in enumerate(captures, 1):
            yield len(plan) - done


def _fail(store: BaseStore, sites: Sequence[Site], moments: Sequence[datetime]) -> None:
    cause = "the server answered 503 Service Unavailable (a simulated outage)"
    with store.writing() as connection:
        for site in sites:
            for moment in moments:
                writing.record_failure(connection, site.id, moment, cause)


def _our_editions(sites: Sequence[Site], day: Sequence[Sequence[SampleStory]]) -> Iterator[Edition]:
    """The broadsheet's: each on the desktop, and every second one on a phone."""
    for number, stories in enumerate(day):
        for site in sites:
            if number not in OUTAGE and (site.device == "desktop" or number % 2 == 0):
                yield Edition(number, site, BROADSHEET, stories)


def _rival_editions(store: BaseStore) -> Iterator[Edition]:
    for paper, day in rivals.editions().items():
        site = ensure_site(store, f"{paper.url}/", {"device": "desktop"})
        for number in range(0, len(day), RIVALS_EVERY):
            yield Edition(number, site, paper, day[number])


def _urgency(edition: Edition) -> tuple[float, int]:
    """First the front page that opens, then the other sites' last, then ever finer steps through the whole day."""
    if edition.number >= newsroom.EDITIONS - 2:
        return math.inf, edition.number if edition.paper == BROADSHEET and edition.site.device == "desktop" else 0
    step = math.gcd(edition.number, 8)
    return (step if edition.site.device == "desktop" else step / 3), edition.number


def _publish(page: Path, edition: Edition) -> Path:
    html = edition.paper.render(edition.stories)
    for story in (*edition.stories, ADVERT):
        picture = page.parent / story.picture_path
        if story.picture_path in html and not picture.exists():
            with replacing(picture) as stream:  # another capture may be loading the same picture
                stream.write(story.picture())
    page.write_text(html, encoding="utf-8")
    return page


def _click(store: BaseStore, sites: Sequence[Site], day: Mapping[datetime, Sequence[SampleStory]]) -> None:
    chance = np.random.default_rng(1)
    appeal = readers.draw_appeal(chance)
    log = (
        readers.log_line(at, path, device)
        for device, per_hour in CLICKS_AN_HOUR.items()
        for at, path in readers.clicks(day, appeal, per_hour, chance)
    )
    ledger.save(store, read_log(log, "the simulated log", sites))
