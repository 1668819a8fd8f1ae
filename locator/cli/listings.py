"""What `records`, `learn` and `extract` share: reading pages, taking an example, and printing rows."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from locator.cli.options import capture_options
from locator.cli.show import plain, show_table
from locator.errors import InputError
from locator.model.options import CaptureOptions
from locator.spreadsheet import write_csv

if TYPE_CHECKING:
    from locator.archives.document import Document
    from locator.records import Wrapper
    from locator.records.dom.page import ParsedPage

type Reader = Callable[[str], Document]  # from a SOURCE to its HTML

_SHOWN_CHARACTERS = 60  # of a value, in a table for reading


def source_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options for reading a SOURCE to a command, which receives them as `read: Reader`."""

    @click.option("--render", is_flag=True, help="Run the page in a browser first, with the options below.")
    @click.option("--encoding", metavar="NAME", callback=_known_encoding, help="If the page's own is wrong.")
    @capture_options
    @wraps(command)
    def with_reader(render: bool, encoding: str | None, options: CaptureOptions, **values: Any) -> Any:
        with _reader(render, encoding, options) as read:
            return command(read=read, **values)

    return with_reader


example_option = click.option(
    "--example",
    "examples",
    metavar="NAME=VALUE",
    multiple=True,
    help="A field of one record, as it reads on the page, or the address of a link or an image. May be repeated.",
)


def _known_encoding(_context: click.Context, _parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        from w3lib.encoding import resolve_encoding

        if resolve_encoding(name) is None:
            raise InputError(f"unknown encoding {name!r}: name one such as utf-8, windows-1252 or shift_jis")
    return name


@contextmanager
def _reader(render: bool, encoding: str | None, options: CaptureOptions) -> Iterator[Reader]:
    """With `render`, all sources share one browser."""
    from locator.archives.document import Document, read_document

    if not render:
        if options != CaptureOptions(timeout=options.timeout, proxy=options.proxy):
            raise InputError("of the browser's options, only --timeout and --proxy work without --render")
        yield lambda source: read_document(source, encoding=encoding, timeout=options.timeout, proxy=options.proxy)
        return
    if encoding:
        raise InputError("--encoding does not work with --render: the browser decodes the page")
    from locator.archives.source import UNKNOWN_SITE
    from locator.browser.browser import Browser

    def rendered(source: str) -> Document:
        if source == "-":
            raise InputError("--render needs a file or a URL, not standard input")
        with browser.open(source, options, homepage=False) as tab:
            return Document(tab.html(), "" if tab.url.startswith(UNKNOWN_SITE) else tab.url)

    with closing(Browser()) as browser:
        yield rendered


def taught(document: Document, examples: Sequence[str]) -> tuple[Wrapper, ParsedPage]:
    """A wrapper from `--example` values or else from the page's marks, and the page without marks."""
    from locator.records import learn, learn_marked
    from locator.records.dom.parsing import parse
    from locator.records.wrappers.marks import BEGIN, unmarked

    if not examples:
        if BEGIN not in document.html:
            raise InputError(f"give --example NAME=VALUE, or a page with {BEGIN} and the other marks in it")
        return learn_marked(*document), parse(unmarked(document.html), document.url)
    values: dict[str, str] = {}
    for example in examples:
        name, equals, value = example.partition("=")
        if not equals:
            raise InputError(f"--example {example!r} has no name: write it like title={example!r}")
        if name.strip() in values:
            raise InputError(f"--example names {name.strip()!r} twice; give the fields of one record")
        values[name.strip()] = value
    page = parse(*document)
    return learn(page, values), page


def print_csv(columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> None:
    """Print rows to standard output, with an empty cell for a column that one lacks."""
    write_csv(sys.stdout, columns, ([row.get(name, "") for name in columns] for row in rows))


def print_table(columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> None:
    """Aligned columns, with long values cut short."""
    show_table(list(map(shown, columns)), ([shown(row.get(name, "")) for name in columns] for row in rows))


def shown(text: str) -> str:
    """A value for the terminal, cut short if it is long."""
    return plain(text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…")
