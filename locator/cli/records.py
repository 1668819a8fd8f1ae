"""`locate records`, `learn` and `extract`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from locator.cli.listings import Reader, example_option, print_csv, print_table, shown, source_options, taught
from locator.cli.options import FILE, json_option
from locator.cli.show import show_json, warn
from locator.errors import InputError, LocatorError
from locator.privacy import without_passwords

if TYPE_CHECKING:
    from locator.records import Region

_SHOWN_COLUMNS = 6


def _share(text: str) -> float:
    """0.6 from `60`, `60%` or `0.6`."""
    try:
        number = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        number = 0
    if not 0 < number <= 100:
        raise InputError(f"the threshold {text!r} is not a similarity: write it like 60, 60% or 0.6")
    return number / 100 if number > 1 or "%" in text else number


@click.command(no_args_is_help=True)
@click.argument("source")
@click.option(
    "--threshold", metavar="PERCENT", type=_share, default="60%", show_default=True, help="How alike records must be."
)
@click.option(
    "--kind", type=click.Choice(["table", "records", "all"], case_sensitive=False), default="all", show_default=True
)
@click.option("--with-price", is_flag=True, help="Only regions whose records show a price.")
@click.option("--menus", is_flag=True, help="Keep menus and minor regions too.")
@click.option("--region", "number", metavar="N", type=click.IntRange(1), help="Only this region; 1 is the main one.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the main region, or --region, as CSV.")
@click.option("--html", "as_html", is_flag=True, help="Print a page that shows the regions and their records.")
@source_options
def records(
    source: str, number: int | None, as_json: bool, as_csv: bool, as_html: bool, read: Reader, **wanted: Any
) -> int:
    """Find the repeated records of SOURCE: an HTML or MHTML file, a URL, or - for standard input.

    Exits 1 when there are none.
    """
    from locator.records import find_records

    if as_json + as_csv + as_html > 1:
        raise InputError("choose one of --json, --csv and --html")
    regions = find_records(*read(source), **wanted)
    if number and regions:
        if number > len(regions):
            raise InputError(f"there is no region {number}: the page has {len(regions)}")
        regions = [regions[number - 1]]
    if as_json:
        show_json({"regions": [region.to_dict() for region in regions]})
    elif as_html:
        from locator.templating import environment

        template = environment.get_template("records.html")
        page = template.render(source=without_passwords(source), regions=regions, first=number or 1)
        click.echo(page.encode("utf-8", "replace"))
    elif not as_csv:
        for place, region in enumerate(regions, number or 1):
            _print_region(place, region)
    elif regions:
        print_csv(regions[0].columns, [record.fields for record in regions[0].records])
    if not regions:
        warn("No records found. Try --menus, a lower --threshold, or --render if scripts build the page.")
    return int(not regions)


def _print_region(number: int, region: Region) -> None:
    rows = [record.fields for record in region.records]
    columns = region.columns
    if len(columns) > _SHOWN_COLUMNS:
        # What tells records apart goes before addresses, and before what few records have.
        def worth(name: str) -> tuple[bool, int]:
            return not {"link", "image"} & set(name.split()), len({row[name] for row in rows if name in row})

        best = sorted(columns, key=worth, reverse=True)[:_SHOWN_COLUMNS]
        columns = tuple(name for name in columns if name in best)
    heading = f" ({shown(region.heading)})" if region.heading else ""
    click.echo(f"Region {number}{heading}: {len(rows)} {'rows' if region.kind == 'table' else 'records'}")
    print_table(columns, rows)
    if left_out := [name for name in region.columns if name not in columns]:
        click.echo(f"More columns are in --csv, --json and --html: {shown(', '.join(left_out))}")
    click.echo()


@click.command(no_args_is_help=True)
@click.argument("source")
@example_option
@click.option("-o", "--output", type=FILE, help="Save here, instead of printing.")
@source_options
def learn(source: str, examples: tuple[str, ...], output: Path | None, read: Reader) -> int:
    """Learn a wrapper from one record of SOURCE: an HTML or MHTML file, a URL, or - for standard input.

    Give the record's values with --example, or mark it in a copy of the page: (((BEGIN))) (((name))) (((END))).
    """
    if output and output.exists() and Path(source).exists() and output.samefile(source):
        raise InputError(f"{output} is the page itself; save the wrapper under another name")
    wrapper, page = taught(read(source), examples)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        wrapper.save(output)
    else:
        click.echo(wrapper.to_json().encode(), nl=False)
    warn(f"Learnt {', '.join(wrapper.fields)}. Records on this page: {len(wrapper.extract(page))}.")
    return 0


@click.command(no_args_is_help=True)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--wrapper", "wrapper_file", metavar="FILE", help="A wrapper saved by `locate learn`.")
@example_option
@click.option("--anywhere", is_flag=True, help="Take like records from all over the page, not only the example's list.")
@click.option("--with-source", is_flag=True, help="Add a column that names each record's SOURCE.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@source_options
def extract(
    sources: tuple[str, ...],
    wrapper_file: str | None,
    examples: tuple[str, ...],
    anywhere: bool,
    with_source: bool,
    as_json: bool,
    as_csv: bool,
    read: Reader,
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
        found = wrapper.extract(page, anywhere=anywhere)
        name = without_passwords(source)
        rows += (dict(zip(columns, [*record.fields.values(), name], strict=False)) for record in found)
        if not found:
            warn(f"{source}: no record is like the example")
            exit_code = max(exit_code, 1)
    if as_json:
        show_json({"records": rows})
    elif as_csv:
        print_csv(columns, rows)
    elif rows:
        print_table(columns, rows)
    return exit_code
