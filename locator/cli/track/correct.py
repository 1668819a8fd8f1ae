"""`track correct`."""

from datetime import datetime
from typing import Any

import click

from locator import times
from locator.cli.progress import ProgressLine
from locator.cli.show import json_option, show_json, show_table, warn
from locator.cli.track import db_option
from locator.cli.track.common import device_option, say, when
from locator.limits import MAX_ID
from locator.store.corrections import Correction
from locator.store_api import Store


@click.command()
@click.argument("name", metavar="[SITE]", required=False)
@click.option("--not-news", metavar="ARTICLE", help="Leave this link out of the news.")
@click.option("--block", "whole_block", is_flag=True, help="With --not-news: and whatever stands in its block.")
@click.option("--news", metavar="URL", help="List this link as news.")
@click.option("--lead", metavar="ARTICLE", help="Its slot leads, in every capture of that layout.")
@click.option("--headline", nargs=2, metavar="ARTICLE WORDS", help="Give a better headline than the one that was read.")
@click.option("--join", nargs=2, metavar="ARTICLE ARTICLE", help="These are one article.")
@click.option("--split", metavar="ARTICLE", help="This URL is an article of its own. With --at: from that time on.")
@click.option("--same-story", nargs=2, metavar="ARTICLE OTHER", help="They report one event. OTHER is of any site.")
@click.option("--other-story", nargs=2, metavar="ARTICLE OTHER", help="They report different events.")
@click.option("--at", metavar="TIME", type=times.moment, help="The capture that is meant. Default: the article's last.")
@click.option("--undo", metavar="NUMBER", type=click.IntRange(1, MAX_ID), help="Take a correction back.")
@device_option
@json_option
@db_option
def command(
    name: str | None,
    undo: int | None,
    at: datetime | None,
    whole_block: bool,
    device: str | None,
    as_json: bool,
    db: str | None,
    **wishes: Any,
) -> None:
    """Correct what was read from a site's pages, past and future. With no option, list the corrections.

    An ARTICLE is a URL, a path or an article_id. A correction causes no change and no alert.
    """
    wishes = {option: value for option, value in wishes.items() if value}
    if len(wishes) + bool(undo) > 1:
        raise click.UsageError("make one correction at a time")
    if (wishes and not name) or (not wishes and (whole_block or at)):
        raise click.UsageError("name the SITE and what to correct, such as: example.com --not-news URL")
    with Store(db) as store:
        if undo:
            verb, found = "Undone", [store.undo(undo, progress=ProgressLine())]
        elif name and wishes:
            made = store.correct(name, **wishes, whole_block=whole_block, at=at, device=device, progress=ProgressLine())
            verb, found = "Correction", made
        else:
            verb, found = None, store.corrections(name, device)
        labels = {site.id: site.label for site in store.sites()}
    if as_json:
        show_json({"corrections": [each.to_dict() for each in found]})
    elif verb:
        for each in found:
            say(f"{verb} {each.id}, {labels[each.site_id]}: {each}")
    else:
        _list(found, labels)


def _list(found: list[Correction], labels: dict[int, str]) -> None:
    if found:
        rows = [(each.id, when(each.made_at), labels[each.site_id], str(each)) for each in found]
        show_table(("Number", "Made (UTC)", "Site", "Correction"), rows)
    else:
        warn("There are no corrections")
