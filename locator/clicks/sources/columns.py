"""Which column of an analytics export holds what. The cells tell the kind, and the names decide between rivals."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from locator.clicks.sources.cells import count_of, is_time, is_url
from locator.errors import InputError

SAMPLE = 500  # rows, by which the columns are judged
# Patterns of names, the best first.
_LINK = r"(link|click(ed)?|target|destination|outbound|next)( page)?( url)?|href"
_URLS = _LINK, r"(metadata )?url|(page|article|full) (url|location)", r".*(url|path|page).*"
_TIMES = r".*(minute|timestamp|datetime|date time).*", r".*(hour|time).*", r"date|day"
_COUNTS = (
    r"((link|total|outbound|homepage|number of) )?clicks?( count| throughs?)?",
    r"count|n|event count|(total |nb )?events|instances|occurrences|(custom )?link instances",
    r"(screen )?(page ?)?views|(nb )?hits",
    r"(nb )?visits|sessions|unique (page ?views|clicks)",
    r"((unique|active|total) )?(visitors|users)",
)


@dataclass(frozen=True)
class TableOptions:
    """What the user says where a file leaves it open. A column is given by its name or its number."""

    timezone: str | None = None
    day: str | None = None  # of all rows, as YYYY-MM-DD, where the file has no dates
    day_first: bool | None = None
    span: int | None = None
    device: str | None = None
    time_column: str | None = None
    url_column: str | None = None
    count_column: str | None = None
    where: tuple[tuple[str, str], ...] = ()


class ExportColumns(NamedTuple):
    """The index of each column that is read; None where the file has none."""

    url: int
    time: int | None  # None: the user gave the day
    hour: int | None  # or the whole time of day, where `time` has only the date
    minute: int | None
    clicks: int | None  # None: each row is one click
    host: int | None
    referrer: int | None
    device: int | None
    event: int | None


class Header:
    """An export's column names, with a sample of its rows. `name` is the file's, for messages."""

    def __init__(self, name: str, cells: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._file, self._cells = name, cells
        self._sample = rows[:: len(rows) // SAMPLE + 1]
        self._names = [_plain(cell) for cell in cells]

    def label(self, column: int) -> str:
        """What a message calls a column."""
        return repr(self._cells[column][:60]) if self._cells[column] else f"column {column + 1}"

    def given(self, name: str) -> int:
        """The column that a user means by a name or a number."""
        if _plain(name) in self._names:
            return self._names.index(_plain(name))
        if name.isdecimal() and 0 < int(name[:9]) <= len(self._names):
            return int(name[:9]) - 1
        raise InputError(f"{self._file} has no column {name!r}; it has {self._labels(range(len(self._names)))}")

    def columns(self, options: TableOptions) -> ExportColumns:
        """Which column holds what. Raises InputError, naming the option to add, where that is in doubt."""
        referrer = self._named(r".*referr?er( url)?|previous page.*")
        addresses = [at for at in self._holding(is_url) if at != referrer]
        url = self._choose("url", options.url_column, addresses, _URLS)
        if referrer is None and re.fullmatch(_LINK, self._names[url]):  # then the page is where the link was clicked
            referrer = next((at for at in addresses if at != url and self._names[at].startswith("page")), None)
        elif referrer not in self._holding(is_url, share=0):  # a domain alone doesn't tell the homepage from the rest
            referrer = None
        dates = self._holding(is_time, share=0.3)
        if options.day and dates:
            raise InputError(f"{self._file} has dates of its own, in {self._labels(dates)}; leave out --day")
        time = None if options.day else self._choose("time", options.time_column, dates, _TIMES)
        clocks = self._holding(lambda cell: bool(re.fullmatch(r"\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?", cell)))
        hour = self._named(
            r"hour( of( the)? day)?|time( of day)?( utc)?|stunde|(uhr)?zeit|heure|h?ora|uur|tijd", but=time
        )
        if hour is None:  # under any other name, 00:01:30 is more likely the time spent on the page
            hour = next((at for at in clocks if not self._names[at]), None)
        minute = self._named(r"minute")
        numbers = self._holding(lambda cell: bool(re.fullmatch(r"-?\d[\d,.'’\s]*([kKM]|[eE]\+?\d+)?", cell)))
        numbers = [at for at in numbers if at not in (url, time, hour, minute)]
        return ExportColumns(
            url,
            time,
            hour,
            minute,
            self._count(options.count_column, numbers),
            self._named(r"host ?(name)?"),
            referrer,
            self._named(r"(mobile )?device( category| type)?|screen size"),
            self._named(r"event( name)?"),
        )

    def _count(self, given: str | None, numbers: list[int]) -> int | None:
        if given == "none":
            return None
        named = [at for at, name in enumerate(self._names) if re.fullmatch("|".join(_COUNTS), name)]
        if not (given or named or numbers):
            return None
        if not given and not named:
            cells = [row[numbers[0]] for row in self._sample]
            is_id = re.search(r"\b(id|position|rank|status)\b", self._names[numbers[0]])
            if len(numbers) == 1 and (is_id or all(count_of(cell) is None for cell in cells)):
                raise InputError(
                    f"{self._file}: {self._labels(numbers)} is no count; name one with --count-column, "
                    "or give --count-column none if each row is one click"
                )
        return self._choose("count", given, named or numbers, _COUNTS)

    def _choose(self, kind: str, given: str | None, candidates: list[int], patterns: Sequence[str]) -> int:
        if given:
            return self.given(given)
        if not candidates:
            advice = "export it with the date and hour, or " if kind == "time" else ""
            raise InputError(
                f"{self._file} has no {kind} column that can be read; {advice}name it with --{kind}-column"
            )
        ranked = ([at for at in candidates if re.fullmatch(pattern, self._names[at])] for pattern in patterns)
        best = next(filter(None, ranked), candidates)
        if len(best) > 1:
            raise InputError(
                f"{self._file}: {self._labels(best)} could each be the {kind}; choose with --{kind}-column"
            )
        return best[0]

    def _holding(self, test: Callable[[str], bool], share: float = 0.5) -> list[int]:
        """The columns in which more than this share of the filled cells pass. Remarks like (not set) are left out."""
        filled = ([cell for cell in column if cell and cell[0] != "("] for column in zip(*self._sample, strict=True))
        return [at for at, cells in enumerate(filled) if sum(map(test, cells)) > share * len(cells)]

    def _named(self, pattern: str, but: int | None = None) -> int | None:
        return next((at for at, name in enumerate(self._names) if at != but and re.fullmatch(pattern, name)), None)

    def _labels(self, columns: Sequence[int]) -> str:
        return ", ".join(map(self.label, columns[:12]))


def is_header(cells: Sequence[str]) -> bool:
    """Whether these are an export's column names: one is that of a URL, and another that of a time or a count.

    >>> is_header(["Date + hour", "Page path", "Views"]), is_header(["name", "age"])
    (True, False)
    """
    names = [_plain(cell) for cell in cells]
    has_url = any(re.fullmatch("|".join(_URLS), name) for name in names)
    return has_url and any(re.fullmatch("|".join(_TIMES + _COUNTS), name) for name in names)


def _plain(name: str) -> str:
    """`pagePath`, `page_path` and `Page path` are one name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
