"""When each row of an analytics export starts, and how long it lasts."""

from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from locator.clicks.batch import DAY, HOUR, MINUTE, SECOND
from locator.clicks.sources import cells
from locator.errors import InputError


class Spelling(NamedTuple):
    """A row's time as it is written. The hour and the minute are empty unless they have columns of their own."""

    date: str
    hour: str
    minute: str

    def __str__(self) -> str:
        return repr(" ".join(self).strip()[:60])


def read_times(
    name: str, lines: Mapping[Spelling, int], zone: tzinfo | None, day_first: bool | None
) -> tuple[dict[Spelling, int], int]:
    """Each spelling's time in seconds since 1970, and the seconds that a row covers.

    `lines` has the first line of each spelling, for messages. `zone` is that of the times that name none.
    """
    try:
        day_first = cells.day_comes_first(each.date for each in lines) if day_first is None else day_first
    except ValueError as error:
        raise InputError(f"{name}: {error} can be read two ways; add --day-first or --month-first") from None
    starts, span = {}, DAY
    for spelling, line in sorted(lines.items(), key=lambda item: item[1]):
        where = f"{name}, line {line}: {spelling}"
        try:
            moment, has_clock = _joined(spelling, day_first)
            start = moment.replace(tzinfo=moment.tzinfo or zone or UTC).timestamp()
        except ValueError, OverflowError:
            raise InputError(f"{where} is not a time; write it like 2027-01-04 09:30") from None
        if not (moment.tzinfo or zone):
            raise InputError(f"{where} names no time zone; give the report's, as in --timezone Europe/Berlin or UTC")
        if start <= 0:
            raise InputError(f"{where} is before 1970")
        starts[spelling] = int(start)
        if has_clock:
            span = min(span, _finest_unit(moment))
    # Spreadsheets and databases write a date as its midnight.
    if span == HOUR and len(starts) > 1 and all(_is_midnight(spelling, day_first) for spelling in starts):
        span = DAY
    return starts, span


def _finest_unit(moment: datetime) -> int:
    if moment.second:
        return SECOND
    return MINUTE if moment.minute else HOUR


def _joined(spelling: Spelling, day_first: bool) -> tuple[datetime, bool]:
    date, hour, minute = spelling
    moment, has_clock = cells.time_of(date, day_first)
    if hour and (moment.hour, moment.minute, moment.second) == (0, 0, 0):
        clock, has_clock = cells.time_of(f"{moment:%Y-%m-%d} {hour.lower().removesuffix('h').upper()}", day_first)
        if not has_clock:
            raise ValueError(hour)
        moment = clock.replace(tzinfo=clock.tzinfo or moment.tzinfo)
    return moment.replace(minute=int(minute)) if minute else moment, has_clock


def _is_midnight(spelling: Spelling, day_first: bool) -> bool:
    return not spelling.hour and not _joined(spelling, day_first)[0].hour
