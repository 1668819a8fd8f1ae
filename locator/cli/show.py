"""Results on the terminal."""

import json
from collections.abc import Iterable, Sequence

import click

from locator.privacy import safe_json, without_controls, without_passwords

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def plain(value: object) -> str:
    """A value as one line of text, without the control characters that would steer a terminal."""
    return "" if value is None else without_controls(str(value))


def warn(message: str) -> None:
    """One line on standard error. It may quote what the user typed or a page said, but never a password."""
    click.echo(" ".join(plain(without_passwords(message)).split()), err=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns, one line a row. Nothing is cut, so the longest text belongs in the last column."""
    lines = [list(map(plain, row)) for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in list(zip(*lines, strict=True))[:-1]]
    for number, (*cells, last) in enumerate(lines):
        padded = [cell + " " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True)]
        click.secho("  ".join([*padded, last]).rstrip(), bold=number == 0 or None)


def _width(text: str) -> int:
    """How many columns of a terminal the text takes. wcwidth is slow to import, and ASCII does not need it."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def show_json(value: object) -> None:
    """Readable in any script. Only what would steer a terminal, or is no character, is escaped."""
    from pydantic_core import PydanticSerializationError, to_json

    try:
        text = to_json(value, indent=2).decode()  # ten times as fast as the standard library, when it indents
    except PydanticSerializationError:  # half of a surrogate pair
        text = json.dumps(value, indent=2, ensure_ascii=False)
    click.echo(safe_json(text))
