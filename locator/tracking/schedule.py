"""When a site is next due: `daily`, an interval such as `15m`, or a cron expression."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from locator.errors import InputError
from locator.tracking.times import duration

SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=366)
_NAMED = {"hourly": "1h", "daily": "1d", "weekly": "1w"}


def next_slot(every: str, timezone: str, anchor: datetime, after: datetime) -> datetime:
    """The first slot later than `after`. Intervals count elapsed time from `anchor`; cron follows the zone's clock."""
    name = every.strip().lower().removeprefix("@")
    if interval := duration(_NAMED.get(name, name)):
        if not SHORTEST <= interval <= LONGEST:
            raise InputError(f"a schedule runs from once a minute to once a year, not every {every}")
        return anchor + ((after - anchor) // interval + 1) * interval
    try:
        if not re.fullmatch(r"(\S+\s+){4}\S+", name):
            raise CronSimError
        slots = (slot.astimezone(UTC) for slot in CronSim(name, after.astimezone(ZoneInfo(timezone))))
        return next(slot for slot in slots if slot > after)  # in a repeated hour, the first may lie in the past
    except (CronSimError, StopIteration) as error:
        reason = f" ({str(error).lower()})" if str(error) else ""
        raise InputError(
            f"{every!r} is not a schedule{reason}; use daily, an interval such as 15m, or cron such as '0 6 * * *'"
        ) from None
