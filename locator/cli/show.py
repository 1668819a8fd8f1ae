"""Results, messages and progress on the terminal."""

import json
import logging
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import click

from locator.privacy import safe_json, without_controls, without_passwords

QUIET_SECONDS = 2  # work that is done by then shows nothing
LOG_SECONDS = 5  # between two lines, where they cannot overwrite each other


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
    click.echo(safe_json(json.dumps(value, indent=2, ensure_ascii=False)))


def say(text: str) -> None:
    click.echo(plain(without_passwords(text)))


def when(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else "-"


class _LogLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a closed log must not end the tracking
            warn(f"{datetime.fromtimestamp(record.created, UTC):%Y-%m-%dT%H:%M:%SZ} {record.getMessage()}")


@contextmanager
def shown_log() -> Iterator[None]:
    """Show the tracking log on standard error."""
    handler, log = _LogLines(), logging.getLogger("locator")
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


class ProgressLine:
    """Progress of long work, on standard error. Call it with a task's name, the steps done and the steps in all."""

    def __init__(self) -> None:
        self._next_at = time.monotonic() + QUIET_SECONDS

    def __call__(self, task: str, done: int, total: int) -> None:
        if time.monotonic() < self._next_at:
            return
        line = f"{task}: {done} of {total}"
        if sys.stderr.isatty():
            click.echo(f"\r\x1b[K{line if done < total else ''}", err=True, nl=False)
        else:
            warn(line)
            self._next_at = time.monotonic() + LOG_SECONDS
