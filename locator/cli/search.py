"""`locate --home ...`: find articles on a homepage."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import BinaryIO

import click

import locator
from locator.archives.folder import SCREENSHOT
from locator.cli import COMMANDS
from locator.cli.options import capture_options
from locator.cli.show import show_json, show_table
from locator.errors import InputError
from locator.inputs import read_articles
from locator.model.options import CaptureOptions
from locator.model.results import METHODS, Method, Result, timestamp
from locator.spreadsheet import MAX_TABLE_BYTES, write_csv

_COMMAND_LIST = "\b\nMore commands, each with its own --help:\n" + "\n".join(
    f"  locate {name:8} {summary}" for name, summary in COMMANDS.items()
)
_CSV_COLUMNS = [
    "home",
    "captured_at",
    "url",
    "status",
    "rank",
    "x",
    "y",
    "width",
    "height",
    "above_fold",
    "score",
    "method",
    "region",
    "headline",
]
_IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")


@click.command(epilog=_COMMAND_LIST, no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--home", metavar="SOURCE", required=True, help="The homepage: a URL, a saved page or an archive.")
@click.option("--article", "urls", metavar="URL", multiple=True, help="An article to find. May be repeated.")
@click.option("--articles", "listing", type=click.File("rb"), help="A list or CSV of URLs; - for standard input.")
@click.option("--all", "everything", is_flag=True, help="Find every news item that a reader sees.")
@click.option("--method", type=click.Choice(METHODS, case_sensitive=False), default="auto", show_default=True)
@click.option(
    "--screenshot",
    metavar="IMAGE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Search this PNG, JPEG or WebP in place of our own screenshot.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, one row a placement.")
@click.option(
    "--annotate",
    metavar="IMAGE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the screenshot with the boxes drawn on it.",
)
@click.option(
    "--explain",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each template's HTML and image, and a picture of its matches.",
)
@click.option("--wrapper", type=click.Path(dir_okay=False, path_type=Path), help="Teasers as taught with locate learn.")
@capture_options
@click.version_option(package_name="news-locate")
def command(
    home: str,
    urls: tuple[str, ...],
    listing: BinaryIO | None,
    everything: bool,
    method: Method,
    screenshot: Path | None,
    as_json: bool,
    as_csv: bool,
    annotate: Path | None,
    explain: Path | None,
    wrapper: Path | None,
    options: CaptureOptions,
) -> int:
    """Find where news articles stand on a homepage.

    Exits with 0 when all were found, 1 when some were not, 2 on wrong input, and 3 when the capture failed.
    """
    if everything == bool(urls or listing):
        raise InputError("give either --all, or articles with --article URL or --articles FILE")
    if as_json and as_csv:
        raise InputError("give either --json or --csv")
    if annotate and annotate.suffix.lower() not in _IMAGE_ENDINGS:
        raise InputError(f"--annotate {annotate}: the name must end in {', '.join(_IMAGE_ENDINGS)}")
    originals = [path.resolve() for path in (screenshot, Path(home, SCREENSHOT)) if path]
    if annotate and annotate.resolve() in originals:
        raise InputError(f"--annotate {annotate} would overwrite the original screenshot")
    articles = [*urls, *(read_articles(listing.read(MAX_TABLE_BYTES + 1), listing.name) if listing else ())]

    taught = locator.Wrapper.load(wrapper) if wrapper else None

    with locator.Locator() as browser, browser.open(home, options, taught) as page:
        result = page.locate(None if everything else articles, method=method, screenshot=screenshot)
        if annotate or explain:
            from locator.pipeline import drawing

            if annotate:
                drawing.save_image(annotate, drawing.annotate(result))
            if explain:
                drawing.explain(page, result, method, screenshot, explain)
    (_print_json if as_json else _print_csv if as_csv else _print_table)(result)
    if result.cut:
        click.echo("locate: the page goes on below the capture; articles further down were not seen", err=True)
    return int(not everything and any(article.status != "found" for article in result.articles))


def _print_json(result: Result) -> None:
    show_json(result.to_dict())


def _print_csv(result: Result) -> None:
    page = {"home": result.home, "captured_at": timestamp(result.captured_at)}
    rows = (
        {**page, "url": article.url, "status": article.status, **placement}
        for article in result.articles
        for placement in [vars(each) | each.box._asdict() for each in article.placements] or [{}]
    )
    write_csv(sys.stdout, _CSV_COLUMNS, ([row.get(column) for column in _CSV_COLUMNS] for row in rows))


def _print_table(result: Result) -> None:
    rows = []
    for article in result.articles:
        for each in article.placements:
            box, fold = each.box, "above" if each.above_fold else "below"
            place = f"{box.x},{box.y} {box.width}x{box.height}"
            rows.append([article.status, each.rank, place, fold, f"{each.score:.2f}", each.headline or article.url])
        if not article.placements:
            rows.append([article.status, "", "", "", "", article.url])
    click.echo(f"{result.home} at {timestamp(result.captured_at)}, {result.width} x {result.height} px", err=True)
    show_table(["Status", "Rank", "Box", "Fold", "Score", "Headline"], rows)
