"""The ticks of a chart's axes."""

import math
from collections.abc import Iterator
from datetime import datetime, time, timedelta, tzinfo

MAX_TICKS = 5
_TIME_STEPS = [timedelta(minutes=minutes) for minutes in (5, 15, 30, 60, 120, 180, 360, 720)]
_TIME_STEPS += [timedelta(days=days) for days in (1, 2, 4, 7, 14, 30, 60, 90, 180, 365, 730, 1825, 3650)]


def round_numbers(top: int) -> range:
    """A few round numbers from 0 up to `top`, for an axis."""
    power = 10 ** max(0, math.floor(math.log10(top / MAX_TICKS)))
    step = next(power * each for each in (1, 2, 5, 10) if top / (power * each) <= MAX_TICKS)
    return range(0, top + 1, step)


def time_ticks(start: datetime, end: datetime, zone: tzinfo) -> Iterator[tuple[datetime, str]]:
    """A few round times between two, each with its label."""
    step = next((step for step in _TIME_STEPS if (end - start) / step <= MAX_TICKS), _TIME_STEPS[-1])
    moment = datetime.combine(start.astimezone(zone).date(), time.min, zone)
    while moment <= end:
        if moment >= start:
            date = f"{moment:%b %Y}" if step.days > 30 else f"{moment.day} {moment:%b}"
            yield moment, date if moment.time() == time.min else f"{moment:%H:%M}"
        moment += step
