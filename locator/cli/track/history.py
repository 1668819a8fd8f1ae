"""`track history`, `search` and `changes`."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from locator.cli.options import json_option
from locator.cli.show import say, show_json, show_table, warn, when
from locator.cli.track import db_option
from locator.cli.track.options import (
    NUMBER,
    SiteSelection,
    device_option,
    period_options,
    plot_option,
    selection_options,
    sites_option,
)
from locator.errors import InputError
from locator.history.article.life import History
from locator.history.article.spells import Spell
from locator.history.changes import Change, changes
from locator.history.coverage import Gap, gaps_between
from locator.history.outlets.appearances import standing_name
from locator.history.outlets.subjects import LISTED, MAX_LISTED, Subject
from locator.model.results import timestamp
from locator.privacy import without_passwords
from locator.store.pages.captures import Sighting
from locator.store_api import Store, default_start
from locator.text.plurals import counted
from locator.times import check_order, length

if TYPE_CHECKING:
    from locator.history.outlets.attention import Attention

NEVER_SEEN = 1
# A scheme, a path from the root, or a host with more after it. "Amazon.com", "AC/DC" and "9/11" are words.
_URL = re.compile(r"[\s<\"']*(\w+://|/\S|(([\w-]+\.)+[^\W\d]{2,}|localhost|\d+(\.\d+){3})(:\d+)?(/|[?#]\S))")


@click.command()
@click.argument("typed", metavar="[ARTICLE_URL | WORDS...]", nargs=-1)
@click.option(
    "--id",
    "article_id",
    type=NUMBER,
    help="An article_id from the export or from changes --json, for an article that has no URL.",
)
@sites_option
@device_option
@json_option
@plot_option
@db_option
def history(
    typed: Sequence[str],
    article_id: int | None,
    names: Sequence[str],
    device: str | None,
    as_json: bool,
    plot: Path | None,
    db: str | None,
) -> int:
    """Show where an article stood, and for how long. Exits 1 if no capture shows it.

    Given words in place of a URL, it answers as `locate track search` does.
    """
    if typed and not article_id and not any(map(is_url, typed)):
        asked = {"words": typed, "names": names, "device": device, "as_json": as_json, "plot": plot, "db": db}
        return int(click.get_current_context().invoke(search, **asked))
    url = typed[0] if typed else None
    wanted = url or article_id
    if not wanted or (url and article_id) or len(typed) > 1:
        raise InputError("give an article's URL, or else its --id, or else words")
    with Store(db) as store:
        found = store.history(wanted, names or None, device)
    if plot and found:
        from locator.reports.article_plot import plot as draw

        draw(found, plot)
    if as_json:
        show_json({"url": url and without_passwords(url), "sites": [life.to_dict() for life in found]})
    else:
        for life in found:
            _show_history(life)
    if not found:
        warn(f"No capture shows {url or f'article {article_id}'}")
    return 0 if found else NEVER_SEEN


def _show_history(life: History) -> None:
    say(life.points[-1].sighting.title)
    say(f"{life.site.label}: first seen {when(life.first_seen)}, last seen {when(life.last_seen)} (UTC)")
    kinds = ("on the page", life.on_page), ("above the fold", life.above_fold), ("the lead", life.lead)
    spells = [(name, *_spell_cells(each)) for name, some in kinds for each in some]
    _section(("Spell", "First", "Last", "Observed", "Unobserved", "At most"), spells)
    for title, versions in (("Headline", life.headlines), ("Picture", life.pictures)):
        marks = {True: "[possible test] ", False: ""}
        _section(("From", title), [(when(each.first), marks[each.possible_test] + each.value) for each in versions])
    _section(("No coverage from", "To", "Cause"), [(when(gap.start), when(gap.end), gap.cause) for gap in life.gaps])
    runs = groupby(life.points, lambda point: (point.sighting.place, point.sighting.box, point.sighting.lead))
    positions = [_position_cells(*next(run)) for _, run in runs]
    _section(("From", "No.", "x", "y", "Width", "Height", "Prominence", ""), positions)
    say("")


def _section(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        say("")
        show_table(header, rows)


def _spell_cells(spell: Spell) -> tuple[str, ...]:
    observed = "one capture" if spell.first == spell.last else length(spell.min_seconds)
    unobserved = length(spell.unobserved_seconds) if spell.unobserved_seconds else "-"
    unseen = " and ".join(name for name, bound in (("start", spell.after), ("end", spell.before)) if not bound)
    most = f"{unseen} not seen" if spell.max_seconds is None else length(spell.max_seconds)
    return when(spell.first), when(spell.last), observed, unobserved, most


def _position_cells(at: datetime, seen: Sighting) -> tuple[object, ...]:
    place = ""
    if seen.lead:
        place = "lead"
    elif seen.above_fold:
        place = "above the fold"
    position = [*seen.box, f"{seen.prominence:.1f}"] if seen.has_box else ["-"] * 5
    return when(at), seen.place, *position, place


def is_url(typed: str) -> bool:
    """Whether an argument that may be an article's URL or words is the first.

    >>> is_url("example.com/news/1"), is_url("Amazon.com"), is_url("U.S./China")
    (True, False, False)
    """
    return bool(_URL.match(typed))


@click.command()
@click.argument("words", nargs=-1, required=True)
@selection_options
@click.option("--limit", type=click.IntRange(0, MAX_LISTED), default=LISTED, show_default=True, help="Articles listed.")
@json_option
@plot_option
@db_option
def search(
    words: Sequence[str], chosen: SiteSelection, limit: int, as_json: bool, plot: Path | None, db: str | None
) -> int:
    """Show who had a subject: first when, how long as the lead, and at what share of the page.

    A teaser must hold all WORDS in its headline, kicker or summary. Write '"sea wall"' for a phrase, 'tariff*' for
    any ending, and '(ukraine OR russia) NOT football' to combine them. Exits 1 if no capture shows them.
    """
    with Store(db) as store:
        subject = store.search(" ".join(words), chosen.sites(store), chosen.since, chosen.until, limit=limit)
    if plot and subject.outlets:
        from locator.reports.subject_plot import plot as draw

        draw(subject, plot)
    if as_json:
        show_json(subject.to_dict())
    elif subject.outlets:
        _show_subject(subject)
    if not subject.outlets:
        warn(f"No capture shows {subject.words}. Whole words count; end one with * to allow any ending.")
    return 0 if subject.outlets else NEVER_SEEN


def _show_subject(subject: Subject) -> None:
    say(f"{subject.words}, in the captures from {when(subject.scope.since)} to {when(subject.scope.until)} (UTC)")
    say("")
    show_table(
        ("Site", "First seen", "Last seen", "Articles", "As the lead", "Share"), map(_outlet_row, subject.outlets)
    )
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


def _outlet_row(outlet: Attention) -> tuple[object, ...]:
    if outlet.lead_seconds:
        as_lead = f"at least {length(outlet.lead_seconds)}"
    else:
        as_lead = "in single captures" if outlet.lead_captures else "in no capture"
    seen = when(outlet.first_seen), when(outlet.last_seen)
    share = "unknown" if outlet.share is None else f"{outlet.share:.1%}"
    return outlet.site.title, *seen, outlet.article_count, as_lead, share


@click.command()
@click.argument("name", metavar="SITE")
@period_options
@device_option
@json_option
@db_option
def changes_(
    name: str, since: datetime | None, until: datetime | None, device: str | None, as_json: bool, db: str | None
) -> None:
    """Show what entered, left, was promoted, demoted or retitled. By default, in the last captured 24 hours."""
    check_order(since, until)
    reports = []
    with Store(db) as store:
        for site in store.sites(name, device):
            start = since or default_start(store, site, until)
            found = list(changes(store, site.id, start, until))
            reports.append((site, start, found, gaps_between(store, site.id, start, until)))
    if as_json:
        sites = [
            {
                "site": site.url,
                "device": site.device,
                "since": start and timestamp(start),
                "changes": [change.to_dict() for change in found],
                "gaps": [gap.to_dict() for gap in gaps],
            }
            for site, start, found, gaps in reports
        ]
        show_json({"sites": sites})
        return
    for site, start, found, gaps in reports:
        if start:
            say(f"{site.label}: {counted(len(found), 'change')} since {when(start)} UTC")
        else:
            say(f"{site.label}: no captures yet")
        _show_changes(found, gaps)


def _show_changes(found: Sequence[Change], gaps: Sequence[Gap]) -> None:
    for gap in gaps:
        say(f"No coverage from {when(gap.start)} to {when(gap.end) if gap.end else 'now'}: {gap.cause}")
    if found:
        show_table(("Seen (UTC)", "Change", "Place", "Headline"), map(_change_row, _weightiest_first(found)))


def _weightiest_first(found: Sequence[Change]) -> list[Change]:
    """Within each capture."""
    return sorted(sorted(found, key=lambda change: change.weight, reverse=True), key=lambda change: change.at)


def _change_row(change: Change) -> tuple[str, str, str, str]:
    text = change.sighting.title
    place = " -> ".join(_place(each) for each in (change.before, change.after) if each)
    if change.kind == "retitled" and change.before:
        place, text = _place(change.sighting), f"{text} (was: {change.before.headline})"
    if change.resized:
        place += f", {change.resized}"
    if change.possible_test:
        place += ", possible test"
    return when(change.at), change.kind, place, text


def _place(sighting: Sighting) -> str:
    return "lead" if sighting.lead else f"no. {sighting.place}"
