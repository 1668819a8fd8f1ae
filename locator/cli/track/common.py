"""What the subcommands share: options, and how times and progress are shown."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import click

from locator import times
from locator.cli.show import plain
from locator.model.options import DEVICES
from locator.privacy import without_passwords

device_option = click.option(
    "--device", type=click.Choice(list(DEVICES), case_sensitive=False), help="Only this device. Default: all."
)
outlet_device_option = click.option(
    "--device",
    type=click.Choice(list(DEVICES), case_sensitive=False),
    help="Of each outlet. Default: desktop.",
)
against_option = click.option(
    "--against", metavar="SITE", multiple=True, help="A rival. May be repeated. Default: all other sites."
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
