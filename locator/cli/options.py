"""The options and the types of values that commands share."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from locator.model.options import DEVICES, CaptureOptions, parse_viewport

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
LASTING_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True)  # the store may keep its name
DEVICE = click.Choice(list(DEVICES), case_sensitive=False)
PORT = click.IntRange(0, 65535)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
open_option = click.option("--open/--no-open", "open_browser", default=True, help="Open it in your browser.")
wrapper_option = click.option("--wrapper", type=LASTING_FILE, help="Teasers as taught with locate learn.")
_OPTIONS = (
    click.option(
        "--device",
        type=DEVICE,
        default=CaptureOptions.device,
        show_default=True,
        help="The reader's screen and browser.",
    ),
    click.option("--viewport", metavar="WxH", type=parse_viewport, help="The window's size, if not the device's."),
    click.option("--locale", metavar="TAG", help="The reader's language, such as de-DE."),
    click.option("--timezone", metavar="ZONE", help="The reader's time zone, such as Europe/Berlin."),
    click.option("--proxy", metavar="URL", envvar="LOCATOR_PROXY", show_envvar=True, help="Load through this proxy."),
    click.option("--storage-state", type=LASTING_FILE, help="A saved login (Playwright's storage state)."),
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
