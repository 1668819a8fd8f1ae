"""The options that every command which opens a page shares."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from locator.model.options import DEVICES, CaptureOptions, parse_viewport

_OPTIONS = (
    click.option(
        "--device",
        type=click.Choice(list(DEVICES), case_sensitive=False),
        default=CaptureOptions.device,
        show_default=True,
        help="The reader's screen and browser.",
    ),
    click.option("--viewport", metavar="WxH", type=parse_viewport, help="The window's size, if not the device's."),
    click.option("--locale", metavar="TAG", help="The reader's language, such as de-DE."),
    click.option("--timezone", metavar="ZONE", help="The reader's time zone, such as Europe/Berlin."),
    click.option("--proxy", metavar="URL", envvar="LOCATOR_PROXY", show_envvar=True, help="Load through this proxy."),
    click.option(
        "--storage-state",
        type=click.Path(exists=True, dir_okay=False, resolve_path=True),
        help="A saved login (Playwright's storage state).",
    ),
    click.option("--hide", metavar="SELECTOR", multiple=True, help="Hide these elements. May be repeated."),
    click.option("--click", metavar="SELECTOR", multiple=True, help="Click this element first. May be repeated."),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=CaptureOptions.timeout,
        show_default=True,
        help="The deadline for the whole capture.",
    ),
)


def capture_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the capture's options to a command, which receives them as `options: CaptureOptions`."""

    @wraps(command)
    def with_options(*args: Any, **values: Any) -> Any:
        chosen = {field.name: values.pop(field.name) for field in fields(CaptureOptions) if field.name in values}
        return command(*args, options=CaptureOptions(**chosen), **values)

    for option in reversed(_OPTIONS):
        option(with_options)
    return with_options
