"""`track topics`."""

from datetime import tzinfo
from pathlib import Path

import click

from locator import times
from locator.cli.options import EXISTING_FILE, json_option
from locator.cli.show import say, show_json, show_table, warn
from locator.cli.track import db_option
from locator.cli.track.options import SiteSelection, plot_option, selection_options
from locator.errors import InputError
from locator.history.outlets.scope import whole_record
from locator.history.outlets.topics import TopicDay, topics
from locator.importing.topic_files import import_codebook, import_codes
from locator.store.research.topics import forget_codes
from locator.store_api import Store
from locator.text.plurals import counted

_HEADER = "Day", "Site", "Share", "As the lead", "Observed", "Captures", "Left out", "Failed", "Topic"


@click.command()
@click.option(
    "--codebook", type=EXISTING_FILE, help="A CSV with the columns topic and query. It replaces the stored one."
)
@click.option("--codes", type=EXISTING_FILE, help="Add your own: a CSV with the columns topic, and article_id or url.")
@click.option("--forget-codes", "forget", is_flag=True, help="Delete all your own codes first.")
@selection_options
@click.option("--timezone", "zone", metavar="ZONE", type=times.zone_named, default="UTC", help="Of the days.")
@json_option
@plot_option
@db_option
def command(
    codebook: Path | None,
    codes: Path | None,
    forget: bool,
    chosen: SiteSelection,
    zone: tzinfo,
    as_json: bool,
    plot: Path | None,
    db: str | None,
) -> None:
    """Show each topic's share of prominence and its time as the lead, by outlet and day.

    The store remembers the codebook and your codes. `locate track export --table topics` writes the same figures.
    """
    with Store(db) as store:
        if codebook:
            for topic, query in import_codebook(store, codebook):
                warn(f"{topic}: {query}")
        if codes:
            _import_codes(store, codes, forget)
        elif forget:
            forget_codes(store)
        found = topics(store, whole_record(store, chosen.sites(store), chosen.since, chosen.until), zone)
    if not found.names and not (codes or forget):
        raise InputError("there are no topics yet; give a CSV with the columns topic and query with --codebook")
    if plot and found.days:
        from locator.reports.subject_plot import plot_topics

        plot_topics(found, plot)
    if as_json:
        show_json(found.to_dict())
    elif found.days:
        show_table(_HEADER, map(_row, sorted(found.days, key=lambda each: each.day)))
        if found.note:
            say(found.note)
    if found.names and not found.days:
        warn("There is no capture of these sites in this period.")


def _import_codes(store: Store, path: Path, replace: bool) -> None:
    count, unseen = import_codes(store, path, replace=replace)
    warn(f"Stored {counted(count, 'code')}.")
    if unseen:
        warn(f"No site has shown {len(unseen):,} of the URLs yet, such as {unseen[0]}")


def _row(each: TopicDay) -> tuple[object, ...]:
    share = "-" if each.share is None else f"{each.share:.1%}"
    as_lead = counted(each.lead_captures, "capture") if each.lead_captures else "-"
    if each.lead_seconds:
        as_lead = times.length(each.lead_seconds)
    coverage = times.length(each.observed_seconds), each.captures, each.left_out, each.failures
    return each.day, each.site.title, share, as_lead, *coverage, each.topic
