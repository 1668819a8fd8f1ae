"""`locate eval`: score the methods against labelled pages."""

import math
from pathlib import Path
from typing import Any

import click

from locator.cli.options import capture_options
from locator.cli.show import plain, show_table
from locator.model.options import CaptureOptions
from locator.model.results import METHODS, Method


def _methods(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    names = " ".join(values).lower().replace(",", " ").split() or ["all"]
    if unknown := [name for name in names if name not in (*METHODS, "all")]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(METHODS)}")
    return list(METHODS if "all" in names else dict.fromkeys(names))


def _percentage(text: str) -> float:
    value = float(text.removesuffix("%"))
    if math.isnan(value) or not 0 <= value <= 100:
        raise ValueError(f"{text} is not a percentage from 0 to 100")
    return value


@click.command()
@click.argument("paths", metavar="DIR...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--method",
    "methods",
    metavar="M,M...",
    multiple=True,
    callback=_methods,
    help=f"Of {', '.join(METHODS)}. [default: all]",
)
@click.option(
    "-o",
    "--out",
    metavar="OUT",
    type=click.Path(file_okay=False, path_type=Path),
    default="locate-eval",
    show_default=True,
    help="The folder for results.csv, summary.json and report.html.",
)
@click.option(
    "--fail-under", metavar="PCT", type=_percentage, help="Exit 1 if a method's HIT rate on confirmed labels is lower."
)
@capture_options
def command(
    paths: tuple[Path, ...], methods: list[Method], out: Path, fail_under: float | None, options: CaptureOptions
) -> int:
    """Score the methods against the labelled pages in or under each DIR. A label file may be named instead.

    Exit 1: a page could not be scored (the others are), or --fail-under is missed. Exit 2 or 3: none could be.
    """
    from locator.evaluation.batch import score_pages
    from locator.evaluation.report.files import write_all
    from locator.evaluation.report.summary import shortfalls

    evaluation = score_pages(paths, methods, options, lambda text: click.echo(text, err=True, nl=False))
    for failure in evaluation.failures:
        click.echo(plain(f"locate: {failure.site} is not scored: {failure.error}"), err=True)
    if not evaluation.pages:
        return evaluation.failures[0].error.exit_code
    summary = write_all(evaluation, out)
    _show(summary)
    click.echo(f"Report: {out / 'report.html'}")
    reasons = [] if fail_under is None else shortfalls(summary, fail_under)
    for reason in reasons:
        click.echo(f"locate: {reason}", err=True)
    return int(bool(reasons or evaluation.failures))


def _show(summary: dict[str, Any]) -> None:
    from locator.reports.rates import Rate, rounded

    rows = [
        (
            method,
            f"{each['hits']}/{each['labels']}",
            rounded(each["hit_percent"], 1, 100),
            "{:.1f}-{:.1f}".format(*each["interval"]),
            None if each["distance"]["median"] is None else rounded(each["distance"]["median"], 1),
            f"{each['mean_iou']:.3f}",
            f"{len(each['false_finds'])}/{each['unseen']}",
            f"{1000 * each['seconds_per_article']:.1f}",
        )
        for method, each in summary["overall"].items()
    ]
    show_table(("method", "HIT", "HIT %", "95% CI", "median px", "mean IoU", "false finds", "ms/article"), rows)
    listing = [(name, Rate(**each)) for name, each in summary["listing"].items() if each]
    show_table(("--all", "right (95% CI)"), listing)
    if unmarked := summary["labels"]["pages_without_lead"]:
        click.echo(f"Pages on which no label is marked as the lead, so that any labelled article passes: {unmarked}.")
    if proposed := summary["labels"]["proposed"]:
        click.echo(f"Only proposed by the tool, and so no judge of it: {proposed} of these labels.")
    if duplicates := summary["labels"]["duplicates_left_out"]:
        click.echo(f"Left out as duplicates of another label: {duplicates}. The report lists them.")
