"""`locate --screenshot ...` with no `--home`: find articles in the pixels alone."""

from collections.abc import Sequence
from pathlib import Path

import click

import locator
from locator.cli.progress import ProgressLine
from locator.cli.show import plain
from locator.model.options import CaptureOptions
from locator.model.results import Result


def search_screenshot(
    image: Path, links: Path | None, articles: Sequence[str] | None, headline: str | None, options: CaptureOptions
) -> Result:
    """Find a headline, or articles, or with neither every teaser."""
    screenshot = locator.Screenshot(image, links, options=options, progress=ProgressLine())
    result = screenshot.locate(articles) if headline is None else screenshot.find(headline)
    for article in result.articles:
        if article.reason:
            click.echo(plain(f"locate: {article.reason}"), err=True)
    if not result.articles:
        click.echo("locate: the screenshot shows no news", err=True)
    return result
