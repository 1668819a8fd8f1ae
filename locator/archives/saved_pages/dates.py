"""When a page was saved, as the page itself or its file's name tells."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from locator import times
from locator.archives.saved_pages.day_periods import hour_of_day

_FIRST_YEAR = 1993  # no newspaper had a homepage before
_HEAD_CHARACTERS = 200_000  # tools leave their note at the top of a page, or in its first tags

_GAP = r"[-_. ]"
_CLOCK_GAP = r"[-_.:：꞉h]"  # with the look-alikes that stand in for a colon where a file's name may hold none
_DAYS = (
    r"(?P<year>\d{4})(?P<gap>[-_. ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)",
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?P<first>\d\d?)[-_](?P<second>\d\d?)[-_](?P<year>\d{4})",
    rf"(?P<day>\d\d?){_GAP}(?P<month_name>[a-z]{{3,9}}),?{_GAP}(?P<year>\d{{4}})",
    rf"(?P<month_name>[a-z]{{3,9}}){_GAP}(?P<day>\d\d?),?{_GAP}(?P<year>\d{{4}})",
)
# Words in any language, as in "à 08.00.12" and "오후 8.00.12". After them, only digits with marks between are a clock.
_WORDS = rf"(?P<before>\D{{1,16}}?)(?=\d\d?{_CLOCK_GAP}\d\d(?:\D|$))"
_CLOCK = (
    rf"(?:T|,?{_GAP}*(?:at{_GAP})?|{_WORDS})"
    rf"(?P<hour>\d\d|\d(?={_CLOCK_GAP})){_CLOCK_GAP}?(?P<minute>\d\d)"
    rf"(?:[-_.:：꞉m]?(?P<seconds>\d\d)(?:[.,]\d{{1,9}}|\d{{3}})?)?"
    r"(?=[\s_]?(?P<after>[^\W\d_][^-_(]*)?)(?:[\s_]?[ap]m(?![a-z]))?"
    rf"(?:[ _]?(?P<utc>z|utc|gmt)(?![a-z]))?(?P<offset>[+-][01]\d{_CLOCK_GAP}?(?:00|30|45))?"
)
_IN_NAME = [re.compile(rf"(?<!\d){day}(?:{_CLOCK})?(?!\d)", re.IGNORECASE) for day in _DAYS]
_ANY_CLOCK = re.compile(
    r"(?<!\d)\d\d?(?:[.:：꞉h]\d\d|[-_ ]\d\d[-_ ]\d\d)(?!\d)|\d[\s_]?[ap]\.?m\b|\d[時时시]", re.IGNORECASE
)
_ENDING = re.compile(r"\.[a-z]\w{1,4}$", re.IGNORECASE)
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?(?:\.[\w.]+)?")  # only as the whole name: elsewhere it may be a story's id
_MONTHS = "january february march april may june july august september october november december".split()

# What each tool that saves pages writes into them.
_JAVASCRIPT_DATE = r"(\w{3} \w{3} \d\d? \d{4} [\d:]{8} GMT[+-]\d{4})"
_NOTES = {
    "SingleFile": rf"Page saved with SingleFile\s[^>]*?saved date: {_JAVASCRIPT_DATE}",
    "Save Page WE": rf'<meta name="savepage-date" content="{_JAVASCRIPT_DATE}',
    "HTTrack": r"<!-- Mirrored from \S+ by HTTrack[^>]*?, (\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT)",
    "monolith": r"<!-- Saved from \S+ at (\d{4}-\d\d-\d\dT[\d:]{8}Z) using monolith",
    "WebScrapBook": r'data-scrapbook-create="(\d{14})',
}


def time_in_page(html: str) -> datetime | None:
    """The time that the tool which saved a page noted in it; None if none did.

    >>> str(time_in_page("<!-- Page saved with SingleFile  saved date: Fri Mar 01 2024 09:00:00 GMT+0100 (CET) -->"))
    '2024-03-01 08:00:00+00:00'
    """
    for pattern in _NOTES.values():
        if note := re.search(pattern, html[:_HEAD_CHARACTERS]):
            written = re.sub("GMT(?=[+-])", "", note[1])
            return time_in_header(written) or time_in_name(written)
    return None


def time_in_header(value: str) -> datetime | None:
    """The time in a mail or HTTP header, such as `Fri, 01 Mar 2024 08:00:00 GMT`; None if it holds none."""
    with suppress(ValueError, OverflowError):
        return in_utc(parsedate_to_datetime(value))
    return None


def time_in_name(name: str, zone: str = "UTC") -> datetime | None:
    """The time in a file's name, in UTC. None if it holds none, or one that cannot be read for sure.

    A time without an offset is in the time zone `zone`. A day without a time means its midnight.

    >>> str(time_in_name("courier-2022-10-11T07:15:58.864583-07:00.jpg"))
    '2022-10-11 14:15:58+00:00'
    >>> str(time_in_name("Screenshot 2024-03-01 at 9.30.00 PM.png", "Europe/Berlin"))
    '2024-03-01 20:30:00+00:00'
    >>> time_in_name("Courier (3_1_2024).html") is None  # March or January
    True
    """
    if seconds := _UNIX_TIME.fullmatch(name):
        return _if_possible(datetime.fromtimestamp(int(seconds[1]), UTC))
    name = "".join(each for each in _ENDING.sub("", name) if unicodedata.category(each) != "Cf")  # marks of direction
    for pattern in _IN_NAME:
        for found in pattern.finditer(name):
            if not found["hour"] and _ANY_CLOCK.search(f"{name[: found.start()]} / {name[found.end() :]}"):
                continue  # the time of day is there, but not in a form that we know
            with suppress(ValueError, OverflowError):
                if moment := _if_possible(_moment(found.groupdict(), ZoneInfo(times.zone_name(zone)))):
                    return moment
    return None


def guessed_time(path: Path) -> datetime:
    """For a page that states no time: that in its file's name, or else when the file was last changed."""
    return time_in_name(path.name) or datetime.fromtimestamp(path.stat().st_mtime, UTC)


def in_utc(moment: datetime) -> datetime:
    """The same time in UTC. One without a zone is taken as UTC."""
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)


def _if_possible(moment: datetime) -> datetime | None:
    latest = times.now() + timedelta(days=1)  # the name may be in a zone ahead of ours
    return moment if moment.year >= _FIRST_YEAR and moment <= latest else None


def _moment(parts: dict[str, str], zone: tzinfo) -> datetime:
    """Raises ValueError where the parts make no time."""
    month, day = _month_and_day(parts)
    hour = hour_of_day(int(parts["hour"] or 0), parts["before"] or "", parts["after"] or "")
    if parts["offset"]:
        zone = datetime.strptime(parts["offset"][:3] + parts["offset"][-2:], "%z").tzinfo or zone
    elif parts["utc"]:
        zone = UTC
    minute, second = int(parts["minute"] or 0), int(parts["seconds"] or 0)
    return datetime(int(parts["year"]), month, day, hour, minute, second, tzinfo=zone).astimezone(UTC)


def _month_and_day(parts: dict[str, str]) -> tuple[int, int]:
    if name := parts.get("month_name"):
        matches = [month.startswith(name.lower()) for month in _MONTHS]
        return matches.index(True) + 1, int(parts["day"])
    if parts.get("month"):
        return int(parts["month"]), int(parts["day"])
    smaller, larger = sorted([int(parts["first"]), int(parts["second"])])
    if smaller < larger <= len(_MONTHS):
        raise ValueError("either number may be the month")
    return smaller, larger
