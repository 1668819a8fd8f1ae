"""What the subcommands share: options, and how times and progress are shown."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import wraps
from typing import Any

import click

from locator import times
from locator.cli.show import plain
from locator.model.options import DEVICES
from locator.privacy import without_passwords
from locator.store.sites import Panel

device_option = click.option(
    "--device", type=click.Choice(list(DEVICES), case_sensitive=False), help="Only this device. Default: all."
)
outlet_device_option = click.option(
    "--device",
    type=click.Choice(list(DEVICES), case_sensitive=False),
    help="Of each outlet. Default: desktop.",
)
against_option = click.option(
    "--against",
    metavar="SITE",
    multiple=True,
    help="A rival. May be repeated. Default: its own rivals, or all others.",
)
wrapper_option = click.option(
    "--wrapper",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    help="Teasers as taught with locate learn.",
)
since_option = click.option(
    "--since", metavar="TIME", type=times.moment, help="A date or time (UTC), or how long ago: 6h, 2d."
)
until_option = click.option("--until", metavar="TIME", type=times.last_moment, help="Likewise; a date counts in full.")


def panel_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --country, --language and --group to a command, which receives them as `panel: Panel`."""

    @wraps(command)
    def with_panel(*args: Any, **values: Any) -> Any:
        panel = Panel(values.pop("country"), values.pop("language"), values.pop("group"))
        return command(*args, panel=panel, **values)

    for name in ("group", "language", "country"):
        click.option(f"--{name}", multiple=True, help=f"Only the sites of this {name}. May be repeated.")(with_panel)
    return with_panel


def say(text: str) -> None:
    click.echo(plain(without_passwords(text)))


def when(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else "-"


class _SafeFormatter(logging.Formatter):
    """The log quotes addresses and pages' titles."""

    def format(self, record: logging.LogRecord) -> str:
        return plain(without_passwords(super().format(record)))


@contextmanager
def progress() -> Iterator[None]:
    """Show the tracking log on standard error."""
    formatter = _SafeFormatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler, log = logging.StreamHandler(), logging.getLogger("locator")
    handler.setFormatter(formatter)
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
