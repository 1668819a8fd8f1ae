"""Clicks in an analytics export: a time, a URL and a count in each row, among whatever else the tool wrote."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, tzinfo
from functools import cache

from locator import times
from locator.clicks.batch import (
    CLOCK_LEEWAY,
    DAY,
    DEVICE_MARKS,
    HOUR,
    MINUTE,
    SECOND,
    Batch,
    ClickSource,
    Series,
    device_of,
    layout_for,
)
from locator.clicks.sources import cells
from locator.clicks.sources.columns import Header, TableOptions, is_header
from locator.clicks.sources.table_times import Spelling, read_times
from locator.errors import InputError
from locator.spreadsheet import read_rows
from locator.store.tracking.sites import Site
from locator.urls import with_scheme

Row = tuple[int, list[str]]
MAX_COLUMNS = 500
SPANS = {"second": SECOND, "minute": MINUTE, "hour": HOUR, "day": DAY}
_STATED_ZONE = re.compile(r"time ?zone\W+((?:UTC|GMT) ?[+-][\d:]+|\w+/[\w/-]+|UTC)", re.IGNORECASE)


def read_table(data: bytes, name: str, sites: Sequence[Site], options: TableOptions) -> Iterator[Batch]:
    """One batch for each export in the file: a header that comes again starts another, which may overlap."""
    rows = read_rows(data, name)
    first = next((at for at, (_, row) in enumerate(rows) if _is_data(row, options)), None)
    if first is None:
        _refuse_unless_empty(rows, name)
        yield Batch(notes=["it has a header, but no rows"])
        return
    width = max(len(row) for _, row in rows[: first + 100])
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has {width:,} columns, and the limit is {MAX_COLUMNS}")
    above = [row for _, row in rows[:first]]
    filled = sum(map(bool, rows[first][1]))
    titles = [row for row in above if not row[0].startswith("# ") and not any(map(_is_value, row))]
    header = next((row for row in reversed(titles) if len(row) >= filled and any(row[1:])), [])
    stated = _STATED_ZONE.search("\n".join(" ".join(row) for row in above))
    start = above.index(header) + 1 if header else first
    for part in filter(None, _exports(rows[start:], header, width, name, options)):
        table = _Table(name, _padded(header, width), part, options)
        yield table.read(sites, options.timezone or (stated[1] if stated else None), len(header) or width)


def _refuse_unless_empty(rows: list[Row], name: str) -> None:
    """For a file with no row of clicks. The export of an hour that had none is only a header, and is no error."""
    if any(cells.is_url(cell) for _, row in rows for cell in row):
        advice = "export it with the date and hour, or name its day with --day and --timezone"
        raise InputError(f"{name} has no column of times such as 2027-01-04 09:30; {advice}")
    table = [row for _, row in rows if not row[0].startswith("#")]
    if len(table) != 1 or not is_header(table[0]):
        raise InputError(f"{name} has no rows with a time and a URL")


def _exports(rows: list[Row], header: list[str], width: int, name: str, options: TableOptions) -> list[list[Row]]:
    """The rows of each export in the file, without comments. Raises InputError for a table of other columns."""
    exports: list[list[Row]] = [[]]
    after_comment = is_other_table = False
    for line, row in rows:
        if row == header:
            exports.append([])
            after_comment = is_other_table = False
        elif row[0].startswith("#"):
            after_comment = bool(exports[-1])
        elif is_other_table and _is_data(row, options):
            raise InputError(f"{name}, line {line}: a second table, with other columns; keep only that of the clicks")
        elif is_other_table or (after_comment and not any(map(_is_value, row))):
            is_other_table = True
        else:
            exports[-1].append((line, _padded(row, width)))
            after_comment = False
    return exports


def _is_data(row: list[str], options: TableOptions) -> bool:
    has_time = options.day is not None or any(map(cells.is_time, row))
    return not row[0].startswith("#") and any(map(cells.is_url, row)) and has_time


def _is_value(cell: str) -> bool:
    return cells.is_url(cell) or cells.is_time(cell) or cells.count_of(cell) is not None


def _padded(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else (row + [""] * width)[:width]


class _Table:
    """One export. Its columns are chosen when it is made, and `read` counts its clicks."""

    def __init__(self, name: str, header: list[str], rows: list[Row], options: TableOptions) -> None:
        self._name, self._options, self._batch = name, options, Batch()
        self._header = Header(name, header, [row for _, row in rows if any(map(cells.is_url, row))] or [rows[0][1]])
        self._at = self._header.columns(options)
        self._rows = rows

    def read(self, sites: Sequence[Site], zone_name: str | None, width: int) -> Batch:
        at, batch = self._at, self._batch
        layouts = self._layouts(sites)
        rows = list(self._wanted(layouts[0]))
        lines = {self._time_of(row): line for line, row, _ in reversed(rows)}
        zone = times.zone_named(zone_name) if zone_name else self._zone_of_column()
        starts, span = read_times(self._name, lines, zone, self._options.day_first)
        span = self._options.span or span
        self._check(rows, width)
        latest = times.now().timestamp() + CLOCK_LEEWAY
        counted_as = cache(lambda device: self._counted_as(layouts, device))
        seen = set()
        for line, row, url in rows:
            if span >= HOUR and at.clicks is not None:  # a tool writes each total once, so a twin was pasted in
                if tuple(row) in seen:
                    batch.skipped["exact repeats"] += 1
                    continue
                seen.add(tuple(row))
            count, time = self._count(line, row), self._time_of(row)
            if not count:
                batch.skipped["without clicks"] += 1
            elif starts[time] > latest:
                raise InputError(f"{self._name}, line {line}: {time} is in the future; check its date and --timezone")
            else:
                site, source, mark = counted_as(self._options.device if at.device is None else row[at.device])
                batch.add(Series(site.id, url, source, span), starts[time], count, mark)
        if any(count > cells.MAX_COUNT for counts in batch.counts.values() for count in counts.values()):
            raise InputError(f"{self._name} has a count over the limit of {cells.MAX_COUNT:,}; check --count-column")
        self._describe(span)
        return batch

    def _counted_as(self, layouts: Sequence[Site], device: str | None) -> tuple[Site, ClickSource, int]:
        """The layout, source and mark of a device's counts. The mark lets several devices add up on one layout."""
        if device is None:
            return layouts[0], "table", 0
        kind, site = device_of(device), layout_for(layouts, device)
        if site.device != kind:
            self._batch.notes.append(f"{kind} is not tracked, so its clicks are added to those of {site.device}")
        return site, "table by device", DEVICE_MARKS[kind]

    def _describe(self, span: int) -> None:
        """Tell the user how the file was understood."""
        at, notes = self._at, self._batch.notes
        counted = "one click a row" if at.clicks is None else f"the counts in {self._header.label(at.clicks)}"
        unit = next(name for name, seconds in SPANS.items() if seconds == span)
        notes.insert(0, f"read {counted} for the URLs in {self._header.label(at.url)}, by the {unit}")
        if span == DAY:
            notes.append("a whole day's clicks count for the article but for no position; export by the hour")
        if at.referrer is None and re.search(r"view|visit|session|user|hits", counted, re.IGNORECASE):
            notes.append("there is no referrer column, so all of these are taken to come from the homepage")

    def _layouts(self, sites: Sequence[Site]) -> list[Site]:
        """The tracked devices of the one homepage that the file is about."""
        if len({site.key for site in sites}) > 1:
            hosts = self._hosts()
            sites = [site for site in sites if site.host in hosts]
            if len({site.key for site in sites}) != 1:
                raise InputError(f"{self._name} doesn't show which homepage its clicks are from; name it with --site")
        if self._at.device is None and self._options.device is None and len(sites) > 1:
            choices = " or ".join(f"--device {site.device}" for site in sites)
            raise InputError(f"{self._name} has no device column, and the site has several; add {choices}")
        return list(sites)

    def _hosts(self) -> set[str]:
        """The hosts that the rows name: in their referrers, or else their URLs, and in a column of hosts."""
        at = self._at
        columns = [at.url if at.referrer is None else at.referrer]
        if at.host is not None:
            columns.append(at.host)
        named = {row[column] for _, row in self._rows for column in columns}
        keys = {cells.page_key(with_scheme(each)) or "" for each in named}
        return {key.partition("/")[0] for key in keys}

    def _wanted(self, site: Site) -> Iterator[tuple[int, list[str], str]]:
        """The line, the cells and the URL of each row that has clicks from the homepage. Counts the others."""
        at, skipped = self._at, self._batch.skipped
        filters = [(self._header.given(name), value.casefold()) for name, value in self._options.where]
        for line, row in self._rows:
            address = row[at.url]
            if at.host is not None and address.startswith("/") and "." in row[at.host]:
                address = f"https://{row[at.host]}{address}"
            if any(row[column].casefold() != value for column, value in filters):
                skipped["left out by --where"] += 1
            elif not re.search(r"\d", self._time_of(row).date) or not (cells.is_url(address) or "/" in address):
                skipped["totals, or without a time or URL"] += 1
            elif at.referrer is not None and not _is_homepage(row[at.referrer], site):
                skipped["not from the homepage"] += 1
            elif url := cells.clicked_url(address, site.url):
                yield line, row, url
            else:
                skipped["not for an article"] += 1

    def _check(self, rows: list[tuple[int, list[str], str]], width: int) -> None:
        """Refuse rows that mix events, have counts that can be read in two ways, or are wider than the header."""
        at = self._at
        if at.event is not None and len(events := Counter(row[at.event] for _, row, _ in rows)) > 1:
            names = ", ".join(name[:40] for name, _ in events.most_common(5))
            example = f"{self._header.label(at.event)[1:-1]}={events.most_common(1)[0][0][:40]}"
            raise InputError(f"{self._name} mixes events ({names}); choose one, as in --where {example!r}")
        if at.clicks is not None and rows and all(re.fullmatch(r"\d+[.,]000", row[at.clicks]) for _, row, _ in rows):
            line, row, _ = rows[0]
            raise InputError(f"{self._name}, line {line}: {row[at.clicks]} may be thousands; save it without decimals")
        for line, row, _ in rows:
            if any(row[width:]):
                raise InputError(f"{self._name}, line {line}: more cells than the header has; quote those with commas")

    def _count(self, line: int, row: list[str]) -> int:
        cell = "1" if self._at.clicks is None else row[self._at.clicks]
        count = 0 if cell in ("", "-") else cells.count_of(cell)
        if count is None:
            raise InputError(f"{self._name}, line {line}: {cell[:40]!r} is not a whole number of clicks")
        return count

    def _time_of(self, row: list[str]) -> Spelling:
        at = self._at
        date, hour, minute = ("" if column is None else row[column] for column in (at.time, at.hour, at.minute))
        return Spelling(self._options.day or date, hour, minute)

    def _zone_of_column(self) -> tzinfo | None:
        labels = " ".join(self._header.label(at) for at in (self._at.time, self._at.hour) if at is not None)
        return UTC if re.search(r"(?<![a-z])(utc|gmt)(?![a-z]| ?[+-])", labels, re.IGNORECASE) else None


def _is_homepage(referrer: str, site: Site) -> bool:
    url = f"{site.host}{referrer}" if referrer.startswith("/") else referrer
    return cells.page_key(with_scheme(url)) == site.key
