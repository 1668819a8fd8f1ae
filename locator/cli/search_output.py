"""The answer of a search as a table, as CSV or as JSON."""

import sys

import click

from locator.cli.show import plain, show_json, show_table, warn
from locator.model.results import ROW_COLUMNS, Article, Placement, Result, timestamp
from locator.spreadsheet import write_csv

_TABLE_COLUMNS = ["Status", "Place", "Prominence", "Share", "Box", "Fold", "Score", "Kind", "Headline"]


def print_result(result: Result, *, as_json: bool, as_csv: bool, from_page: bool = True) -> None:
    """The answer on standard output. What part of the page was not seen goes to standard error.

    `from_page` is False for a screenshot alone, of which we cannot know where the page ends.
    """
    if as_json:
        show_json(result.to_dict())
    elif as_csv:
        write_csv(sys.stdout, ROW_COLUMNS, (list(row.values()) for row in result.rows()))
    else:
        name = result.home if from_page else result.source
        heading = f"{name} at {timestamp(result.captured_at)}, {result.width} x {result.height} px"
        click.echo(plain(heading), err=True)
        show_table(_TABLE_COLUMNS, [row for article in result.articles for row in _table_rows(article)])
    if result.partial:
        warn(f"locate: the page is partial: {result.partial}")
    if result.cut and from_page:
        warn("locate: the page goes on below the capture; articles further down were not seen")


def _table_rows(article: Article) -> list[list[object]]:
    if article.placements:
        return [_placement_row(article, placement) for placement in article.placements]
    blanks = [""] * (len(_TABLE_COLUMNS) - 2)
    reason = f" ({article.reason})" if article.reason else ""
    return [[article.status, *blanks, f"{article.url or ''}{reason}"]]


def _placement_row(article: Article, placement: Placement) -> list[object]:
    box = placement.box
    kicker = f"[{placement.kicker}] " if placement.kicker else ""
    return [
        article.status,
        placement.place or "",
        f"{placement.prominence:.1f}" + (" lead" if placement.lead else ""),
        f"{placement.share:.1%}",
        f"{box.x},{box.y} {box.width}x{box.height}",
        "above" if placement.above_fold else "below",
        f"{placement.score:.2f}",
        placement.kind + (", external" if placement.external else ""),
        kicker + (placement.headline or article.url or ""),
    ]
