"""`locate extract`: the records that are like an example."""

import click

from locator.cli.listings import (
    example_option,
    print_csv,
    print_table,
    reader,
    source_options,
    taught,
)
from locator.cli.show import json_option, show_json, warn
from locator.errors import InputError, LocatorError
from locator.model.options import CaptureOptions
from locator.privacy import without_passwords


@click.command(no_args_is_help=True)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--wrapper", "wrapper_file", metavar="FILE", help="A wrapper saved by `locate learn`.")
@example_option
@click.option("--anywhere", is_flag=True, help="Take like records from all over the page, not only the example's list.")
@click.option("--with-source", is_flag=True, help="Add a column that names each record's SOURCE.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@source_options
def command(
    sources: tuple[str, ...],
    wrapper_file: str | None,
    examples: tuple[str, ...],
    anywhere: bool,
    with_source: bool,
    as_json: bool,
    as_csv: bool,
    render: bool,
    encoding: str | None,
    options: CaptureOptions,
) -> int:
    """Extract records from each SOURCE: an HTML or MHTML file, a URL, or - for standard input.

    Without --wrapper, the example is taken from the first SOURCE: --example values, or marks in the page.
    Exits 1 when a SOURCE has no such record. One that cannot be read is reported, and the others are still extracted.
    """
    from locator.records import Wrapper
    from locator.records.dom.parsing import parse
    from locator.records.fields.aligned_columns import distinct

    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    if wrapper_file and examples:
        raise InputError("give --wrapper or --example, not both")
    wrapper = Wrapper.load(wrapper_file) if wrapper_file else None
    rows: list[dict[str, str]] = []
    columns: list[str] = []
    exit_code = 0
    with reader(render, encoding, options) as read:
        for source in sources:
            try:
                document = read(source)
                if wrapper:
                    page = parse(*document)
                else:
                    wrapper, page = taught(document, examples)
            except LocatorError as error:
                if wrapper is None or len(sources) == 1:
                    raise
                warn(f"locate: {error}")
                exit_code = max(exit_code, error.exit_code)
                continue
            columns = distinct([*wrapper.fields, "source"]) if with_source else wrapper.fields
            records = wrapper.extract(page, anywhere=anywhere)
            name = without_passwords(source)
            rows += (dict(zip(columns, [*record.fields.values(), name], strict=False)) for record in records)
            if not records:
                warn(f"{source}: no record is like the example")
                exit_code = max(exit_code, 1)
    if as_json:
        show_json({"records": rows})
    elif as_csv:
        print_csv(columns, rows)
    elif rows:
        print_table(columns, rows)
    return exit_code
