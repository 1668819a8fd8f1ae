"""The command line. A command's module is imported only when it runs, so that start-up stays quick."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module

import click

from locator.cli.show import warn
from locator.errors import LocatorError

# name: (its module, its function, what it does). With none of these names first, the search runs.
COMMANDS = {
    "serve": ("serve", "serve", "Open the dashboard. With --track, it does all without a terminal."),
    "demo": ("serve", "demo", "Track a simulated day, and open the dashboard on it."),
    "track": ("track", "track", "Record positions on a schedule, and query their history."),
    "stories": ("track.stories", "stories", "Group articles by event, across outlets."),
    "capture": ("capture", "command", "Save a live page, to search it later offline."),
    "label": ("label", "command", "Label a page of your own."),
    "eval": ("eval", "command", "Score the methods against labelled pages."),
    "records": ("records", "records", "Find the repeated records of any page."),
    "learn": ("records", "learn", "Learn a wrapper from one example record."),
    "extract": ("records", "extract", "Extract records with a wrapper or an example."),
}
INTERRUPTED = 130
_HELP = ["-h", "--help"]


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit code. An expected failure is one line on standard error."""
    if arguments is None:
        arguments = sys.argv[1:]
        _set_up_process()
    if arguments and arguments[0] in COMMANDS:
        (module, function, _), name, arguments = COMMANDS[arguments[0]], f"locate {arguments[0]}", arguments[1:]
    else:
        module, function, name = "search", "command", "locate"
    command: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
    try:
        if module == "search" and arguments and not arguments[0].startswith("-"):
            raise unknown_command(arguments[0], COMMANDS, name)
        _refuse_repeats(command, arguments, name)
        return int(command.main(arguments, name, standalone_mode=False, help_option_names=_HELP) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return _fail(error.format_message(), LocatorError.exit_code)
    except LocatorError as error:
        return _fail(str(error), error.exit_code)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), LocatorError.exit_code)
    except click.Abort:
        return INTERRUPTED


def _set_up_process() -> None:
    """Settings for the whole process, which a program may make and a library may not."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # headlines come in every script, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    atexit.register(gc.freeze)  # or Python walks every imported library once more on its way out
    gc.set_threshold(50_000)  # a page is many small objects and few cycles: by default, it is walked again and again
    # One thread reads the browser's answers, in small pieces. By default it waits 5 ms for each while another computes.
    sys.setswitchinterval(0.0003)
    # NumPy's and OpenCV's idle threads would spin for 0.1 s after they start, just when the browser needs the cores.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # 2 ** 16 cycles


def unknown_command(typed: str, known: Iterable[str], program: str) -> click.UsageError:
    """The error for a first word that is no command, with the likeliest meaning."""
    from difflib import get_close_matches

    if close := get_close_matches(typed.lower(), list(known), n=1):
        advice = f"Did you mean {close[0]!r}?"
    elif program == "locate" and ("." in typed or "/" in typed):
        advice = "To search that homepage, put --home before it."
    else:
        advice = f"See: {program} --help"
    return click.UsageError(f"{typed!r} is not a command. {advice}")


def _refuse_repeats(command: click.Command, arguments: list[str], name: str) -> None:
    """Of an option that takes one value and is given twice, click would silently keep the last."""
    context = click.Context(command, info_name=name, resilient_parsing=True, help_option_names=_HELP)
    _, rest, given = command.make_parser(context).parse_args(list(arguments))
    for option in dict.fromkeys(given):
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if takes_one and given.count(option) > 1:
            raise click.UsageError(f"{option.opts[-1]} takes one value, but is given {given.count(option)} times")
    if isinstance(command, click.Group) and rest and rest[0] in command.list_commands(context):
        subcommand = command.get_command(context, rest[0])
        assert subcommand
        _refuse_repeats(subcommand, rest[1:], f"{name} {rest[0]}")


def _fail(message: str, exit_code: int) -> int:
    warn(f"locate: {message}")
    return exit_code
