"""Tracking the simulated day: a browser captures each edition, and the readers' log goes through the importer."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from locator import CaptureOptions, Locator, times
from locator.clicks import ledger
from locator.clicks.logs import read_log
from locator.demo import newsroom, readers
from locator.files import replacing
from locator.history import recording
from locator.samples import BROADSHEET, Story
from locator.samples.stories import ADVERT
from locator.store import writing
from locator.store.base import BaseStore
from locator.store.sites import Site, ensure_site

STEP = timedelta(minutes=30)
OUTAGE = (14, 15)  # editions that the server fails to deliver
CLICKS_AN_HOUR = {"desktop": 2500, "mobile": 1500}
SECONDS = 35  # on a slow machine, the day gets fewer captures rather than more time
ALWAYS = 4  # captures that are made however long they take


def track_day(
    store: BaseStore, folder: Path, progress: Callable[[int, int], None], seconds: float = SECONDS
) -> dict[str, float]:
    """Fill `store` with a day that ends now, keeping its pages in `folder`. Returns the true appeal by path."""
    deadline = time.monotonic() + seconds
    now = times.now()
    start = now.replace(minute=now.minute // 30 * 30, second=0) - STEP * (newsroom.EDITIONS - 1)
    day = {start + STEP * number: stories for number, stories in enumerate(newsroom.editions())}
    sites = {device: ensure_site(store, f"{BROADSHEET.url}/", {"device": device}) for device in CLICKS_AN_HOUR}
    plan = _plan(list(sites.values()))
    (folder / "pictures").mkdir(parents=True)

    with Locator() as locator, ThreadPoolExecutor(2) as pool:
        appeal = _click(store, list(sites.values()), day)

        def capture(turn: int) -> None:
            number, site = plan[turn]
            if turn < ALWAYS or time.monotonic() < deadline:
                at = start + STEP * number
                page = _publish(folder / f"{site.device}-{number}.html", day[at])
                result = locator.locate(page, options=CaptureOptions(device=site.device))
                recording.record(store, site.id, replace(result, captured_at=at))

        for done, _ in enumerate(pool.map(capture, range(len(plan))), 1):
            progress(done, len(plan))
    with store.writing() as connection:
        for site in sites.values():
            for number in OUTAGE:
                cause = "the server answered 503 Service Unavailable (a simulated outage)"
                writing.record_failure(connection, site.id, start + STEP * number, cause)
    return appeal


def _plan(sites: Sequence[Site]) -> list[tuple[int, Site]]:
    """(edition, site), in an order that covers the whole day wherever it is cut off. Mobile is captured hourly."""
    last = newsroom.EDITIONS - 1
    wanted = [(number, site) for number in range(last, -1, -1) for site in sites if number not in OUTAGE]
    wanted = [(number, site) for number, site in wanted if site.device == "desktop" or number % 2 == 0]

    def coarseness(number: int, site: Site) -> float:
        step = next(step for step in (8, 4, 2, 1) if number % step == 0)
        return 99 if number >= last - 1 else step / (1 if site.device == "desktop" else 3)

    return sorted(wanted, key=lambda each: -coarseness(*each))


def _publish(page: Path, stories: Sequence[Story]) -> Path:
    html = BROADSHEET.render(stories)
    for story in (*stories, ADVERT):
        picture = page.parent / story.picture_path
        if story.picture_path in html and not picture.exists():
            with replacing(picture) as stream:  # another capture may be loading the same picture
                stream.write(story.picture())
    page.write_text(html, encoding="utf-8")
    return page


def _click(store: BaseStore, sites: Sequence[Site], day: Mapping[datetime, Sequence[Story]]) -> dict[str, float]:
    chance = np.random.default_rng(1)
    appeal = readers.draw_appeal(chance)
    log = (
        readers.log_line(at, path, device)
        for device, per_hour in CLICKS_AN_HOUR.items()
        for at, path in readers.clicks(day, appeal, per_hour, chance)
    )
    ledger.save(store, read_log(log, "the simulated log", sites))
    return appeal
