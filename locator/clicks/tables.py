"""Clicks in an analytics export: a time, a URL and a count in each row, among whatever else the tool wrote."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from locator import times
from locator.clicks import cells
from locator.clicks.batch import DAY, HOUR, MINUTE, SECOND, Batch, Series, layout_for
from locator.clicks.columns import Header, TableOptions
from locator.errors import InputError
from locator.spreadsheet import read_rows
from locator.store.sites import Site
from locator.urls import with_scheme

Row = tuple[int, list[str]]
MAX_COLUMNS = 500
SPANS = {"second": SECOND, "minute": MINUTE, "hour": HOUR, "day": DAY}
_STATED_ZONE = re.compile(r"time ?zone\W+((?:UTC|GMT) ?[+-][\d:]+|\w+/[\w/-]+|UTC)", re.IGNORECASE)


def read_table(data: bytes, name: str, sites: Sequence[Site], options: TableOptions) -> Iterator[Batch]:
    """One batch for each export in the file: a header that comes again starts another, which may overlap."""
    rows = read_rows(data, name)
    first = next((at for at, (_, row) in enumerate(rows) if _is_data(row)), None)
    if first is None:
        has_urls = any(cells.is_url(cell) for _, row in rows for cell in row)
        lack = (
            "no column of times such as 2027-01-04 09:30; export it with the date and hour"
            if has_urls
            else "no rows with a time and a URL"
        )
        raise InputError(f"{name} has {lack}")
    width = max(len(row) for _, row in rows[: first + 100])
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has {width:,} columns, and the limit is {MAX_COLUMNS}")
    above = [row for _, row in rows[:first]]
    filled = sum(map(bool, rows[first][1]))
    titles = [row for row in above if not row[0].startswith("# ") and not any(map(_is_value, row))]
    header = next((row for row in reversed(titles) if len(row) >= filled and any(row[1:])), [])
    stated = _STATED_ZONE.search("\n".join(" ".join(row) for row in above))
    start = above.index(header) + 1 if header else first
    for part in filter(None, _exports(rows[start:], header, width, name)):
        table = _Table(name, _padded(header, width), part, options)
        yield table.read(sites, options.timezone or (stated[1] if stated else None), len(header) or width)


def _exports(rows: list[Row], header: list[str], width: int, name: str) -> list[list[Row]]:
    exports: list[list[Row]] = [[]]
    after_comment = is_other_table = False
    for line, row in rows:
        if row == header:
            exports.append([])
            after_comment = is_other_table = False
        elif row[0].startswith("#"):
            after_comment = bool(exports[-1])
        elif is_other_table and _is_data(row):
            raise InputError(f"{name}, line {line}: a second table, with other columns; keep only that of the clicks")
        elif is_other_table or (after_comment and not any(map(_is_value, row))):
            is_other_table = True
        else:
            exports[-1].append((line, _padded(row, width)))
            after_comment = False
    return exports


def _is_data(row: list[str]) -> bool:
    return not row[0].startswith("#") and any(map(cells.is_url, row)) and any(map(cells.is_time, row))


def _is_value(cell: str) -> bool:
    return cells.is_url(cell) or cells.is_time(cell) or cells.count_of(cell) is not None


def _padded(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else (row + [""] * width)[:width]


class _Table:
    def __init__(self, name: str, header: list[str], rows: list[Row], options: TableOptions) -> None:
        self._name, self._options, self._batch = name, options, Batch()
        self._header = Header(name, header, [row for _, row in rows if any(map(cells.is_url, row))] or [rows[0][1]])
        self._at = self._header.columns(options)
        self._rows = rows

    def read(self, sites: Sequence[Site], zone: str | None, width: int) -> Batch:
        at, batch = self._at, self._batch
        layouts = self._layouts(sites)
        rows = list(self._wanted(layouts[0]))
        starts, span = self._starts({self._time_cell(row): line for line, row, _ in reversed(rows)}, zone)
        self._check(rows, width)
        devices = set() if at.device is None else {row[at.device] for _, row, _ in rows}
        by_device = {device: layout_for(layouts, device) for device in devices}
        seen = set()
        for line, row, url in rows:
            if span >= HOUR and at.clicks is not None:  # a tool writes each total once, so a twin was pasted in
                if tuple(row) in seen:
                    batch.skipped["exact repeats"] += 1
                    continue
                seen.add(tuple(row))
            site = layouts[0] if at.device is None else by_device[row[at.device]]
            if count := self._count(line, row):
                batch.add(Series(site.id, url, "table", span), starts[self._time_cell(row)], count)
            else:
                batch.skipped["without clicks"] += 1
        if any(count > cells.MAX_COUNT for counts in batch.counts.values() for count in counts.values()):
            raise InputError(f"{self._name} has a count over the limit of {cells.MAX_COUNT:,}; check --count-column")
        counted = "one click a row" if at.clicks is None else f"the counts in {self._header.label(at.clicks)}"
        unit = next(name for name, seconds in SPANS.items() if seconds == span)
        batch.notes.append(f"read {counted} for the URLs in {self._header.label(at.url)}, by the {unit}")
        if span == DAY:
            batch.notes.append("a whole day's clicks count for the article but for no position; export by the hour")
        if at.referrer is None and re.search(r"view|visit|session|user|hits", counted, re.IGNORECASE):
            batch.notes.append("there is no referrer column, so all of these are taken to come from the homepage")
        return batch

    def _layouts(self, sites: Sequence[Site]) -> list[Site]:
        """The tracked devices of the one homepage that the file is about."""
        if len({site.key for site in sites}) > 1:
            named = {row[self._at.url if self._at.referrer is None else self._at.referrer] for _, row in self._rows}
            named |= set() if self._at.host is None else {row[self._at.host] for _, row in self._rows}
            keys = {cells.page_key(with_scheme(each)) or "" for each in named}
            hosts = {key.partition("/")[0] for key in keys}
            sites = [site for site in sites if site.host in hosts]
            if len({site.key for site in sites}) != 1:
                raise InputError(f"{self._name} doesn't show which homepage its clicks are from; name it with --site")
        if self._at.device is None and len(sites) > 1:
            sites = [site for site in sites if site.device == self._options.device] or sites
            if len(sites) > 1:
                choices = " or ".join(f"--device {site.device}" for site in sites)
                raise InputError(f"{self._name} has no device column, and the site has several; add {choices}")
        return list(sites)

    def _wanted(self, site: Site) -> Iterator[tuple[int, list[str], str]]:
        at, skipped = self._at, self._batch.skipped
        filters = [(self._header.given(name), value.casefold()) for name, value in self._options.where]
        for line, row in self._rows:
            address = row[at.url]
            if at.host is not None and address.startswith("/") and "." in row[at.host]:
                address = f"https://{row[at.host]}{address}"
            if any(row[column].casefold() != value for column, value in filters):
                skipped["left out by --where"] += 1
            elif not re.search(r"\d", row[at.time]) or not (cells.is_url(address) or "/" in address):
                skipped["totals, or without a time or URL"] += 1
            elif at.referrer is not None and not _is_homepage(row[at.referrer], site):
                skipped["not from the homepage"] += 1
            elif url := cells.clicked_url(address, site.url):
                yield line, row, url
            else:
                skipped["not for an article"] += 1

    def _check(self, rows: list[tuple[int, list[str], str]], width: int) -> None:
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

    def _time_cell(self, row: list[str]) -> tuple[str, str, str]:
        at = self._at
        return row[at.time], "" if at.hour is None else row[at.hour], "" if at.minute is None else row[at.minute]

    def _starts(
        self, lines: dict[tuple[str, str, str], int], zone_name: str | None
    ) -> tuple[dict[tuple[str, str, str], int], int]:
        """Each spelling's time in seconds since 1970, and the seconds that a row covers."""
        day_first = self._day_first([date for date, _, _ in lines])
        zone = cells.zone_named(zone_name) if zone_name else self._zone_of_column()
        starts, span = {}, DAY
        limit = (times.now() + timedelta(days=2)).timestamp()
        for spelling, line in sorted(lines.items(), key=lambda item: item[1]):
            where = f"{self._name}, line {line}: {' '.join(spelling).strip()[:60]!r}"
            try:
                moment, has_clock = _joined(*spelling, day_first)
                start = moment.replace(tzinfo=moment.tzinfo or zone or UTC).timestamp()
            except (ValueError, OverflowError):
                raise InputError(f"{where} is not a time; write it like 2027-01-04 09:30") from None
            if not (moment.tzinfo or zone):
                raise InputError(
                    f"{where} names no time zone; give the report's, as in --timezone Europe/Berlin or UTC"
                )
            if not 0 < start < limit:
                raise InputError(f"{where} is {'in the future' if start > 0 else 'before 1970'}")
            starts[spelling] = int(start)
            if has_clock:
                span = min(span, SECOND if moment.second else MINUTE if moment.minute else HOUR)
        # Spreadsheets and databases write a date as its midnight.
        if span == HOUR and len(starts) > 1 and all(_is_midnight(*spelling, day_first) for spelling in starts):
            span = DAY
        return starts, self._options.span or span

    def _day_first(self, dates: list[str]) -> bool:
        try:
            return cells.day_comes_first(dates) if self._options.day_first is None else self._options.day_first
        except ValueError as error:
            raise InputError(f"{self._name}: {error} can be read two ways; add --day-first or --month-first") from None

    def _zone_of_column(self) -> tzinfo | None:
        labels = " ".join(self._header.label(at) for at in (self._at.time, self._at.hour) if at is not None)
        return UTC if re.search(r"(?<![a-z])(utc|gmt)(?![a-z]| ?[+-])", labels, re.IGNORECASE) else None


def _joined(date: str, hour: str, minute: str, day_first: bool) -> tuple[datetime, bool]:
    moment, has_clock = cells.time_of(date, day_first)
    if hour and (moment.hour, moment.minute, moment.second) == (0, 0, 0):
        clock, has_clock = cells.time_of(f"{moment:%Y-%m-%d} {hour.lower().removesuffix('h').upper()}", day_first)
        if not has_clock:
            raise ValueError(hour)
        moment = clock.replace(tzinfo=clock.tzinfo or moment.tzinfo)
    return moment.replace(minute=int(minute)) if minute else moment, has_clock


def _is_midnight(date: str, hour: str, minute: str, day_first: bool) -> bool:
    return not hour and not _joined(date, hour, minute, day_first)[0].hour


def _is_homepage(referrer: str, site: Site) -> bool:
    url = f"{site.host}{referrer}" if referrer.startswith("/") else referrer
    return cells.page_key(with_scheme(url)) == site.key
