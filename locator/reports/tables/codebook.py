"""What each table and column means. The exports, the data package and docs/codebook.md all follow codebook.toml."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

PANEL = ("site_name", "country", "language", "groups")  # each table with a `site` ends in these columns of `sites`


class Column(NamedTuple):
    kind: str  # text, time, date, boolean, integer, id, seconds or number
    meaning: str  # in Markdown


class TableDescription(NamedTuple):
    """The description of one table."""

    row: str  # what one row is
    notes: str
    columns: dict[str, Column]


# In the file, a key may name several columns. Its value is their kind and meaning, or the table that describes them.
SOURCE = tomllib.loads(files(__package__).joinpath("codebook.toml").read_text(encoding="utf-8"))


def _columns(table: str) -> dict[str, Column]:
    columns = {}
    for names, described in SOURCE[table]["columns"].items():
        for name in names.split():
            columns[name] = _column(described, name) if isinstance(described, str) else Column(*described)
    if "site" in columns:
        columns |= {name: _column("sites", name) for name in PANEL}
    return columns


def _column(table: str, name: str) -> Column:
    return next(Column(*each) for names, each in SOURCE[table]["columns"].items() if name in names.split())


CODEBOOK = {
    name: TableDescription(each["row"], each.get("notes", "").strip(), _columns(name)) for name, each in SOURCE.items()
}
