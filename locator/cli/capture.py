"""`locate capture`: save a live page, to search it later offline."""

from pathlib import Path

import click

from locator.cli.options import capture_options
from locator.cli.show import warn
from locator.model.options import CaptureOptions


@click.command()
@click.argument("source")
@click.option("-o", "--output", "folder", required=True, type=click.Path(path_type=Path), help="The folder to write.")
@capture_options
def command(source: str, folder: Path, options: CaptureOptions) -> int:
    """Save a homepage with its screenshot and settings, so that `locate --home FOLDER` gives the same boxes offline.

    SOURCE is anything that --home takes. No login or proxy is written to the folder.
    """
    from locator.browser.browser import Browser
    from locator.browser.saving.folder import capture

    with Browser() as browser:
        moved, links = capture(browser, source, folder, options)
    if moved:
        warn(f"locate: {moved} of {links} links stand elsewhere in the saved page than in its screenshot")
    click.echo(folder)
    return 0
