"""Reading many sites from a CSV file."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from locator.errors import InputError
from locator.model.options import CaptureOptions, parse_viewport
from locator.spreadsheet import read_rows
from locator.store.tracking.sites import Plan, checked

_OPTIONS = {"wrapper": "wrapper", **{field.name.replace("_", ""): field.name for field in fields(CaptureOptions)}}
_COLUMNS = {
    **_OPTIONS,
    **dict.fromkeys(("url", "urls", "homepage", "siteurl", "homepageurl", "link", "address"), "url"),
    **dict.fromkeys(("site", "website", "domain"), "site"),  # the address, or a name beside the address
    **dict.fromkeys(("every", "schedule", "interval", "frequency"), "every"),
    "ignorerobots": "ignore_robots",
    **dict.fromkeys(("name", "sitename", "outlet"), "name"),
    **dict.fromkeys(("country", "countrycode"), "country"),
    **dict.fromkeys(("language", "languagecode", "lang"), "language"),
    **dict.fromkeys(("group", "groups"), "groups"),
    **dict.fromkeys(("rival", "rivals"), "rivals"),
}
_TRUTH = {**dict.fromkeys(("yes", "y", "true", "1", "x"), True), **dict.fromkeys(("no", "n", "false", "0"), False)}


def read_plans(path: Path, defaults: Plan) -> tuple[list[Plan], list[str]]:
    """The sites in a table, and the columns that mean nothing to us. An empty cell takes the value in `defaults`."""
    rows = read_rows(path.read_bytes(), path)
    start = next((index for index, (_, cells) in enumerate(rows) if {"url", "site"} & set(map(_column, cells))), None)
    if start is not None:
        header, rows = rows[start][1], rows[start + 1 :]
    elif any(len(list(filter(None, cells))) > 1 for _, cells in rows):
        raise InputError(f"{path} needs a header row with a column named url")
    else:
        header, rows = ["url"], [(line, list(filter(None, cells))) for line, cells in rows]
    columns = [_column(cell) for cell in header]
    plans: dict[tuple[str, str], tuple[int, Plan]] = {}
    for line, cells in rows:
        if cells == header or cells[0].startswith("#"):
            continue
        try:
            if any(cells[len(header) :]):
                raise InputError("it has more cells than the header; put a value that holds a comma in quotes")
            plan = _plan([(name, cell) for name, cell in zip(columns, cells, strict=False) if name and cell], defaults)
            first, same = plans.setdefault((checked(plan)["key"], plan.device), (line, plan))
            if replace(same, url=plan.url) != plan:
                raise InputError(f"line {first} has the same site and device, with other settings")
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
    if not plans:
        raise InputError(f"{path} holds no sites")
    return [plan for _, plan in plans.values()], [cell for cell in header if cell and not _column(cell)]


def _column(title: str) -> str | None:
    return _COLUMNS.get(re.sub(r"[\s_-]", "", title.lower()))


def _plan(cells: list[tuple[str, str]], defaults: Plan) -> Plan:
    values = dict(cells)
    if len(values) < len(set(cells)):
        raise InputError("two columns of the same meaning disagree")
    url = values.get("url") or values.get("site")
    if not url:
        raise InputError("the url is missing")
    given: dict[str, Any] = {name: values[name] for name in ("every", "name", "country", "language") if name in values}
    if values.get("site", url) not in url:
        given.setdefault("name", values["site"])
    for name in values.keys() & {"groups", "rivals"}:
        given[name] = [each.strip() for each in re.split(r"[,;|\n]", values[name]) if each.strip()]
    if "ignore_robots" in values:
        given["ignore_robots"] = _TRUTH.get(values["ignore_robots"].lower())
        if given["ignore_robots"] is None:
            raise InputError(f"ignore_robots must be yes or no, not {values['ignore_robots']!r}")
    return replace(defaults, url=url, options=defaults.options | _options(values), **given)


def _options(values: Mapping[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {name: values[name] for name in _OPTIONS.values() if name in values}
    if "device" in options:
        options["device"] = options["device"].lower()
    if "viewport" in options:
        options["viewport"] = parse_viewport(options["viewport"])
    if "timeout" in options:
        if not re.fullmatch(r"\d+([.,]\d\d?)?|\d[.,]\d+[eE]\+?\d\d?", options["timeout"]):
            raise InputError(f"the timeout must be a number of seconds, not {options['timeout']!r}")
        options["timeout"] = float(options["timeout"].replace(",", "."))
    for name in options.keys() & {"storage_state", "wrapper"}:
        file = Path(options[name]).expanduser().resolve()
        if not file.is_file():
            raise InputError(f"the {name} {file} does not exist")
        options[name] = str(file)
    return options
