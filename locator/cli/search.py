"""`locate --home ...` and `locate --screenshot ...`: find articles on a homepage."""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

import locator
from locator.cli.help import FirstHelp
from locator.cli.options import EXISTING_FILE, FILE, FOLDER, capture_options, json_option, wrapper_option
from locator.cli.search_output import print_result
from locator.cli.show import ProgressLine, warn
from locator.errors import InputError
from locator.model.image import check_image_name
from locator.model.options import CaptureOptions
from locator.model.results import METHODS, Method, Result
from locator.spreadsheet import MAX_TABLE_BYTES

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a survey is many small objects that all stay in use; Python's default is 700


@click.command(cls=FirstHelp, no_args_is_help=True)
@click.option("--home", metavar="SOURCE", help="The homepage: a URL, a saved page or an archive.")
@click.option("--article", "urls", metavar="URL", multiple=True, help="An article to find. May be repeated.")
@click.option(
    "--articles", "listing", metavar="FILE", type=click.File("rb"), help="A list or CSV of URLs; - for standard input."
)
@click.option("--all", "everything", is_flag=True, help="Find every news item that a reader sees.")
@click.option("--headline", metavar="WORDS", help="With only a screenshot: the teaser that has these words.")
@click.option("--method", type=click.Choice(METHODS, case_sensitive=False), default="auto", show_default=True)
@click.option(
    "--screenshot",
    metavar="IMAGE",
    type=EXISTING_FILE,
    help="Search this image in place of our own screenshot. Without --home, it is read.",
)
@click.option(
    "--links",
    metavar="FILE",
    type=EXISTING_FILE,
    help="With only a screenshot: the page's links, as JSON or CSV of text and URL.",
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, one row a placement.")
@click.option("--annotate", metavar="IMAGE", type=FILE, help="Save the screenshot with the boxes drawn on it.")
@click.option(
    "--screens",
    metavar="N",
    type=click.FloatRange(0, min_open=True),
    help="Keep only the first N screens of that picture.",
)
@click.option(
    "--explain", metavar="DIR", type=FOLDER, help="Save each template's HTML and image, and a picture of its matches."
)
@wrapper_option
@capture_options
@click.version_option(package_name="news-locate")
def command(
    home: str | None,
    urls: tuple[str, ...],
    listing: BinaryIO | None,
    everything: bool,
    headline: str | None,
    method: Method,
    screenshot: Path | None,
    links: Path | None,
    as_json: bool,
    as_csv: bool,
    annotate: Path | None,
    screens: float | None,
    explain: Path | None,
    wrapper: str | None,
    options: CaptureOptions,
) -> int:
    """Find where news articles stand on a homepage, and track how that changes."""
    if home is None and not screenshot:
        raise InputError("give the homepage with --home SOURCE, or a picture of it with --screenshot IMAGE")
    if home is not None and (links or headline is not None):
        raise InputError("--links and --headline are for a screenshot alone, so leave out --home")
    if home is None and (method != "auto" or explain or wrapper):
        raise InputError("--method, --explain and --wrapper need the page itself, so give --home too")
    if everything + bool(urls or listing) + (headline is not None) != 1:
        choices = "--all, --article URL, --articles FILE" + (", --headline WORDS" if home is None else "")
        raise InputError(f"say what to find with one of {choices}")
    if as_json and as_csv:
        raise InputError("give either --json or --csv")
    if screens and not annotate:
        raise InputError("--screens limits the picture of --annotate, so give that too")
    if annotate:
        _check_annotate(annotate, home, screenshot)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    articles = [*urls, *(_listed_articles(listing) if listing else ())]
    wanted = None if everything else articles

    if home is not None:
        with locator.Locator() as browser, browser.open(home, options, wrapper, wanted=wanted) as page:
            result = page.locate(wanted, method=method, screenshot=screenshot)
            if explain:
                from locator.pipeline.matching import explaining

                explaining.explain(page, result, method, screenshot, explain)
    else:
        assert screenshot
        result = _search_screenshot(screenshot, links, wanted, headline, options)
    if annotate:
        result.annotate(annotate, screens=screens)
    print_result(result, as_json=as_json, as_csv=as_csv, from_page=home is not None)
    return int(not everything and any(article.status != "found" for article in result.articles))


# These two import what they need themselves: whatever is imported before the browser starts delays it.


def _check_annotate(annotate: Path, home: str | None, screenshot: Path | None) -> None:
    from locator.archives.saved_pages.folder import SCREENSHOT

    check_image_name(annotate)
    originals = [path.resolve() for path in (screenshot, home and Path(home, SCREENSHOT)) if path]
    if annotate.resolve() in originals:
        raise InputError(f"--annotate {annotate} would overwrite the original screenshot")


def _listed_articles(listing: BinaryIO) -> list[str]:
    from locator.inputs import read_articles

    return read_articles(listing.read(MAX_TABLE_BYTES + 1), listing.name)


def _search_screenshot(
    image: Path, links: Path | None, articles: Sequence[str] | None, headline: str | None, options: CaptureOptions
) -> Result:
    """Find a headline, or articles, or with neither every teaser."""
    screenshot = locator.Screenshot(image, links, options=options, progress=ProgressLine())
    result = screenshot.locate(articles) if headline is None else screenshot.find(headline)
    for article in result.articles:
        if article.reason:
            warn(f"locate: {article.reason}")
    if not result.articles:
        warn("locate: the screenshot shows no news")
    return result
