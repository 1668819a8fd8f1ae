"""`locate stories`."""

from __future__ import annotations

from typing import BinaryIO

import click

from locator.cli.show import json_option, plain, show_json


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
def command(file: BinaryIO, as_json: bool) -> None:
    """Group the articles of a CSV file with the columns site, url and headline by the event that they report."""
    from locator.stories.table import table_stories

    stories = table_stories(file.read(), file.name)
    if as_json:
        show_json({"stories": [story.to_dict() for story in stories]})
        return
    for story in stories:
        for article in story.articles:
            click.echo(plain(f"{article.site}: {article.headline}"))
        click.echo()
