"""Times and lengths of time as users type them."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from locator.errors import InputError
from locator.model.results import timestamp

_DURATION = re.compile(r"(\d{1,6}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_DAY = re.compile(r"\d{4}-?\d\d-?\d\d")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def duration(text: str) -> timedelta | None:
    found = _DURATION.fullmatch(text.strip().lower())
    return timedelta(seconds=int(found[1]) * _SECONDS[found[2][0]]) if found else None


def moment(text: str, zone: tzinfo = UTC) -> datetime:
    """An ISO date or time, in `zone` unless it names an offset; or a length of time, meaning that long ago."""
    text = text.strip()
    try:
        if (ago := duration(text)) is not None:
            return now() - ago
        parsed = datetime.fromisoformat(text)
        return parsed.replace(tzinfo=parsed.tzinfo or zone).astimezone(UTC)
    except ValueError, OverflowError:
        raise InputError(f"{text!r} is not a time; write 2027-01-04, 2027-01-04T08:30 (UTC) or 6h") from None


def last_moment(text: str, zone: tzinfo = UTC) -> datetime:
    """The end of a range, where a date counts in full."""
    return moment(f"{text.strip()}T23:59:59" if _DAY.fullmatch(text.strip()) else text, zone)


def zone_name(typed: str) -> str:
    """A zone such as Europe/Berlin as it is properly spelt, from any letter case."""
    if found := _zones().get(typed.strip().lower()):
        return found
    raise InputError(f"{typed!r} is not a time zone; write it like Europe/Berlin or UTC")


def zone_named(name: str) -> tzinfo:
    """A zone such as Europe/Berlin, in any letter case, or an offset such as +01:00."""
    if offset := re.fullmatch(r"(?:UTC|GMT)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", name, re.IGNORECASE):
        return datetime.strptime(f"{offset[1]}{offset[2]:0>2}{offset[3] or '00'}", "%z").tzinfo or UTC
    return ZoneInfo(zone_name(name))


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def check_order(start: datetime | None, end: datetime | None) -> None:
    if start and end and end < start:
        raise InputError(f"the range ends ({timestamp(end)}) before it starts ({timestamp(start)})")


def length(seconds: int) -> str:
    """A length of time in words.

    >>> length(5400), length(20)
    ('1 h 30 min', '20 s')
    """
    minutes, hours, days = seconds // 60 % 60, seconds // 3600 % 24, seconds // 86400
    parts = [f"{count} {unit}" for count, unit in ((days, "d"), (hours, "h"), (minutes, "min")) if count]
    return " ".join(parts) or f"{seconds} s"
