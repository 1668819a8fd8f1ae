"""`track search`."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from locator.cli.show import json_option, show_json, show_table, warn
from locator.cli.track import db_option
from locator.cli.track.common import device_option, panel_options, say, since_option, until_option, when
from locator.history.outlets.appearances import standing_name
from locator.history.outlets.subjects import LISTED, MAX_LISTED, Subject
from locator.store.sites import Panel
from locator.store_api import Store
from locator.times import length

if TYPE_CHECKING:
    from locator.history.outlets.attention import Attention

NEVER_SEEN = 1
# A scheme, a path from the root, or a host with more after it. "Amazon.com", "AC/DC" and "9/11" are words.
_URL = re.compile(r"[\s<\"']*(\w+://|/\S|(([\w-]+\.)+[^\W\d]{2,}|localhost|\d+(\.\d+){3})(:\d+)?(/|[?#]\S))")


def is_url(typed: str) -> bool:
    """Whether an argument that may be an article's URL or words is the first.

    >>> is_url("example.com/news/1"), is_url("Amazon.com"), is_url("U.S./China")
    (True, False, False)
    """
    return bool(_URL.match(typed))


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--site", metavar="SITE", help="Only this homepage. Default: all.")
@device_option
@panel_options
@since_option
@until_option
@click.option("--limit", type=click.IntRange(0, MAX_LISTED), default=LISTED, show_default=True, help="Articles listed.")
@json_option
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw it into a PNG, SVG or PDF file.")
@db_option
def command(
    words: Sequence[str],
    site: str | None,
    device: str | None,
    panel: Panel,
    since: datetime | None,
    until: datetime | None,
    limit: int,
    as_json: bool,
    plot: Path | None,
    db: str | None,
) -> int:
    """Show who had a subject: first when, how long as the lead, and at what share of the page.

    A teaser must hold all WORDS in its headline, kicker or summary. Write '"sea wall"' for a phrase, 'tariff*' for
    any ending, and '(ukraine OR russia) NOT football' to combine them. Exits 1 if no capture shows them.
    """
    with Store(db) as store:
        subject = store.search(" ".join(words), panel.among(store.sites(site, device)), since, until, limit=limit)
    if plot and subject.outlets:
        from locator.reports.subject_plot import plot as draw

        draw(subject, plot)
    if as_json:
        show_json(subject.to_dict())
    elif subject.outlets:
        _show(subject)
    if not subject.outlets:
        warn(f"No capture shows {subject.words}. Whole words count; end one with * to allow any ending.")
    return 0 if subject.outlets else NEVER_SEEN


def _show(subject: Subject) -> None:
    say(f"{subject.words}, in the captures from {when(subject.scope.since)} to {when(subject.scope.until)} (UTC)")
    say("")
    show_table(("Site", "First seen", "Last seen", "Articles", "As the lead", "Share"), map(_row, subject.outlets))
    if subject.note:
        say(subject.note)
    if subject.articles:
        say("")
        rows = [
            (when(each.first_seen), each.site.title, standing_name(each.best_standing), each.title)
            for each in subject.articles
        ]
        show_table(("First seen", "Site", "At best", "Headline"), rows)
    if len(subject.articles) < subject.article_count:
        say(f"These are the latest {len(subject.articles):,} of {subject.article_count:,}; --limit lists more.")


def _row(outlet: Attention) -> tuple[object, ...]:
    if outlet.lead_seconds:
        as_lead = f"at least {length(outlet.lead_seconds)}"
    else:
        as_lead = "in single captures" if outlet.lead_captures else "in no capture"
    seen = when(outlet.first_seen), when(outlet.last_seen)
    share = "unknown" if outlet.share is None else f"{outlet.share:.1%}"
    return outlet.site.title, *seen, outlet.article_count, as_lead, share
