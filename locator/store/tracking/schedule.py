"""When a site is next due: `daily`, an interval such as `15m`, or a cron expression."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from locator.errors import InputError
from locator.times import duration

NEVER = "never"  # in place of a schedule
CLOCK_SLACK = timedelta(minutes=10)  # a time further ahead than this was told by a wrong clock
SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=366)
RETRIES = 3
FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(minutes=15)
_NAMED = {"hourly": "1h", "daily": "1d", "weekly": "1w"}


def is_cron(every: str) -> bool:
    return len(every.split()) == 5


def next_slot(every: str, timezone: str, anchor: datetime, after: datetime) -> datetime:
    """The first slot later than `after`. Intervals count elapsed time from `anchor`; cron follows the zone's clock."""
    name = every.strip().lower().removeprefix("@")
    if interval := duration(_NAMED.get(name, name)):
        if not SHORTEST <= interval <= LONGEST:
            raise InputError(f"a schedule runs from once a minute to once a year, not every {every}")
        # A slot just after the full minute would race with a `run --once` that cron starts then.
        anchor -= timedelta(seconds=anchor.second % 15)
        return anchor + ((after - anchor) // interval + 1) * interval
    try:
        if not is_cron(name):
            raise CronSimError
        slots = (slot.astimezone(UTC) for slot in CronSim(name, after.astimezone(ZoneInfo(timezone))))
        return next(slot for slot in slots if slot > after)  # in a repeated hour, the first may lie in the past
    except (CronSimError, StopIteration) as error:
        reason = f" ({str(error).lower()})" if str(error) else ""
        raise InputError(
            f"{every!r} is not a schedule{reason}; use daily, an interval such as 15m, or cron such as '0 6 * * *'"
        ) from None


def next_try(failed_at: datetime, slot: datetime, failures_in_a_row: int, *, may_pass: bool) -> datetime:
    """When to come back after a failure, `slot` being the next regular one.

    A fault that may pass is retried a few times before that slot. The wait doubles each time, so a site that is
    captured every minute is visited less often while it is down.
    """
    retries_made = (failures_in_a_row - 1) % (RETRIES + 1)
    if may_pass and retries_made < RETRIES:
        slot = min(slot, failed_at + FIRST_WAIT * (1 << retries_made))
    back_off = FIRST_WAIT * (1 << min(failures_in_a_row - 1, 10))
    return max(slot, failed_at + min(back_off, LONGEST_WAIT))
