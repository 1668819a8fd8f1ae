"""`locate learn`: a wrapper from one example record."""

from pathlib import Path

import click

from locator.cli.listings import example_option, reader, source_options, taught
from locator.errors import InputError
from locator.model.options import CaptureOptions


@click.command(no_args_is_help=True)
@click.argument("source")
@example_option
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save here, instead of printing.")
@source_options
def command(
    source: str,
    examples: tuple[str, ...],
    output: Path | None,
    render: bool,
    encoding: str | None,
    options: CaptureOptions,
) -> int:
    """Learn a wrapper from one record of SOURCE: an HTML or MHTML file, a URL, or - for standard input.

    Give the record's values with --example, or mark it in a copy of the page: (((BEGIN))) (((name))) (((END))).
    """
    if output and output.exists() and Path(source).exists() and output.samefile(source):
        raise InputError(f"{output} is the page itself; save the wrapper under another name")
    with reader(render, encoding, options) as read:
        document = read(source)
    wrapper, page = taught(document, examples)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        wrapper.save(output)
    else:
        click.echo(wrapper.to_json().encode(), nl=False)
    click.echo(f"Learnt {', '.join(wrapper.fields)}. Records on this page: {len(wrapper.extract(page))}.", err=True)
    return 0
