"""A line of progress on standard error, for work that turns out to take long."""

import sys
from time import monotonic

import click

QUIET_SECONDS = 2  # work that is done by then shows nothing
LOG_SECONDS = 5  # between two lines, where they cannot overwrite each other


class ProgressLine:
    """Call it with a task's name, the steps done and the steps in all."""

    def __init__(self) -> None:
        self._next_at = monotonic() + QUIET_SECONDS

    def __call__(self, task: str, done: int, total: int) -> None:
        if monotonic() < self._next_at:
            return
        line = f"{task}: {done} of {total}"
        if sys.stderr.isatty():
            click.echo(f"\r\x1b[K{line if done < total else ''}", err=True, nl=False)
        else:
            click.echo(line, err=True)
            self._next_at = monotonic() + LOG_SECONDS
