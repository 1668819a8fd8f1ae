"""Readers who click by a story's position, its appeal and the hour, and the access log that they leave."""

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

import numpy as np

from locator.samples import BROADSHEET, SampleStory

# What each place of the broadsheet draws, against the lead: the top, opinion, the world, features, videos, briefs.
PULL = (
    *(1.0, 0.2, 0.16, 0.5, 0.33, 0.36, 0.28, 0.24, 0.19, 0.15),
    *(0.15, 0.12, 0.11, 0.1),
    *(0.2, 0.17, 0.15, 0.14),
    *(0.11, 0.1, 0.09),
    *(0.09, 0.08),
    *(0.05, 0.045, 0.04, 0.04, 0.035, 0.03, 0.03),
)
AGENTS = {"desktop": "Mozilla/5.0 (X11; Linux x86_64)", "mobile": "Mozilla/5.0 (Linux; Android 14) Mobile"}


def draw_appeal(chance: np.random.Generator) -> dict[str, float]:
    """By the story's path: how many times the usual clicks it gets, wherever it stands."""
    return {story.path: chance.lognormal(0, 0.4) for story in BROADSHEET.stories}


def clicks(
    editions: Mapping[datetime, Sequence[SampleStory]],
    appeal: Mapping[str, float],
    per_hour: float,
    chance: np.random.Generator,
    pulls: Sequence[float] = PULL,
) -> Iterator[tuple[datetime, str]]:
    """(time, path). Editions are evenly spaced; each is up until halfway to the next, and the last until its time."""
    first, second, *_, last = editions
    step = (second - first).total_seconds()
    for at, stories in editions.items():
        busy = 1 + 0.6 * math.sin((at.hour + at.minute / 60 - 8) / 24 * math.tau)
        for story, pull in zip(stories, pulls, strict=True):
            rate = per_hour * step / 3600 * busy * pull / sum(pulls) * appeal[story.path] * chance.lognormal(0, 0.15)
            for seconds in chance.uniform(-step / 2, step / 2, chance.poisson(rate)):
                if (moment := at + timedelta(seconds=int(seconds))) <= last:
                    yield moment, story.path


def log_line(at: datetime, path: str, device: str) -> str:
    request = f'[{at:%d/%b/%Y:%H:%M:%S %z}] "GET {path} HTTP/1.1" 200 -'
    return f'192.0.2.1 - - {request} "{BROADSHEET.url}/" "{AGENTS[device]}"\n'
