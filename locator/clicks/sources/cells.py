"""Addresses, counts and times, as analytics tools and spreadsheets spell them."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache

from dateutil import parser

from locator.errors import InputError
from locator.inputs import article_url
from locator.store.tracking.sites import site_key

MAX_COUNT = 100_000_000
LONGEST_COUNT, LONGEST_TIME = 30, 80  # characters; a longer cell is text, and not worth parsing
_URL = re.compile(r"https?://\S.*|/\S.*|/|(([\w-]+\.)+[^\W\d_]{2,}(:\d+)?|[\w.-]*[a-z.][\w-]*:\d+)/\S*", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,3}(?:,\d\d)*(?:[,.'’\s]\d{3})+|\d+)(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE]\+?\d\d?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?: ?([0-2]\d)([0-5]\d)?([0-5]\d)?)?")
_EPOCH = re.compile(r"(1\d{9})(\d{3}|\d{6}|\.\d+)?")
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_DATE = re.compile(
    r"(19|20)\d\d([/.-])\d\d?\2\d|(19|20)\d{6}T"
    r"|\b[^\W\d]{3,9}\.? \d\d?(st|nd|rd|th)?,? \d{4}|\b\d\d?\.?[ /-][^\W\d]{3,9}\.?[ /-]\d\d"
)
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|T\d\d", re.IGNORECASE)
_BARE_HOUR = re.compile(r"(?:,? hour |(?<=\d{4}) |(?<=[/.-]\d\d) )(\d\d?)$", re.IGNORECASE)
_OFFSET_FROM_UTC = re.compile(r"\b(?:GMT|UTC) ?(?=[+-]\d)")


def is_url(cell: str) -> bool:
    """Whether a cell holds a URL, with or without its scheme, or a path.

    >>> [is_url(cell) for cell in ("/news/a", "example.com/a", "127.0.0.1:8000/a", "4/1/2027")]
    [True, True, True, False]
    """
    return bool(_URL.fullmatch(cell))


@lru_cache(maxsize=65536)
def clicked_url(cell: str, home: str) -> str | None:
    """The absolute URL in a cell. None for what is no web address, and for the homepage itself."""
    try:
        url = article_url(cell, home)
        url.encode()
    except InputError, UnicodeError:
        return None
    return None if page_key(url) == page_key(home) else url


@lru_cache(maxsize=8192)
def page_key(url: str) -> str | None:
    """What `Site.key` would be for this page."""
    try:
        return site_key(url)
    except ValueError:
        return None


def count_of(cell: str) -> int | None:
    """Clicks are whole, so a mark before three digits parts the thousands, whichever mark it is.

    >>> [count_of(cell) for cell in ("1.250", "1 250", "1.250E+03", "1.25", "1.25E+01")]
    [1250, 1250, 1250, None, None]
    """
    if len(cell) >= LONGEST_COUNT:
        return None
    if _SCIENTIFIC.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        return int(number) if number == int(number) else None
    found = _COUNT.fullmatch(cell)
    return int(re.sub(r"\D", "", found[1])) if found else None


def is_time(cell: str) -> bool:
    """Whether a cell looks like a date, with or without a time of day.

    >>> [is_time(cell) for cell in ("2027010409", "Jan 4, 2027", "00:01:30")]
    [True, True, False]
    """
    if len(cell) > LONGEST_TIME or is_url(cell):
        return False
    return bool(_COMPACT.fullmatch(cell) or _EPOCH.fullmatch(cell) or _DATE.search(cell) or _YEAR_LAST.search(cell))


def day_comes_first(cells: Iterable[str]) -> bool:
    """The order of dates such as 04/01/2027, where the file shows it. Raises ValueError with one that it doesn't."""
    doubtful = None
    for cell in cells:
        if found := _YEAR_LAST.search(cell):
            first, second = int(found[1]), int(found[3])
            if first > 12 or second > 12 or found[2] == ".":
                return second <= 12
            if first != second:
                doubtful = doubtful or cell
    if doubtful:
        raise ValueError(doubtful)
    return True


def time_of(cell: str, day_first: bool) -> tuple[datetime, bool]:
    """The time, naive where the cell names no zone, and whether it has a time of day. Raises ValueError."""
    if found := _COMPACT.fullmatch(cell):
        year, month, day, hour, minute, second = map(int, found.groups("0"))
        return datetime(year, month, day, hour, minute, second), found[4] is not None
    if found := _EPOCH.fullmatch(cell):
        return datetime.fromtimestamp(int(found[1]), UTC), True
    if not is_time(cell):
        raise ValueError(cell)

    def year_first(date: re.Match[str]) -> str:
        day, month = (date[1], date[3]) if day_first else (date[3], date[1])
        year = date[4] if len(date[4]) == 4 else f"20{date[4]}"
        return f"{year}-{month:0>2}-{day:0>2}"

    text = _YEAR_LAST.sub(year_first, cell)
    if not _CLOCK.search(text):
        text = _BARE_HOUR.sub(lambda hour: f" {hour[1]:0>2}:00", text)
    has_clock = bool(_CLOCK.search(text))
    if has_clock and re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?", text):
        return datetime.fromisoformat(text), True
    # dateutil reads GMT+1 as an hour behind, and drops a zone that it doesn't know.
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        try:
            return parser.parse(_OFFSET_FROM_UTC.sub("", text)), has_clock
        except (parser.UnknownTimezoneWarning, OverflowError) as error:
            raise ValueError(cell) from error
