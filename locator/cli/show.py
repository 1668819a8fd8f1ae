"""Results on the terminal."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence

import click

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(value: object) -> str:
    """A value as one line of text, without the control characters that would steer a terminal."""
    return "" if value is None else _CONTROLS.sub(" ", str(value))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns, one line a row. Nothing is cut, so the longest text belongs in the last column."""
    from wcwidth import wcswidth

    lines = [list(map(plain, row)) for row in (header, *rows)]
    widths = [max(map(wcswidth, column)) for column in list(zip(*lines, strict=True))[:-1]]
    for number, (*cells, last) in enumerate(lines):
        padded = [cell + " " * (width - wcswidth(cell)) for cell, width in zip(cells, widths, strict=True)]
        click.secho("  ".join([*padded, last]).rstrip(), bold=number == 0 or None)


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))
