"""`track history`."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from pathlib import Path

import click

from locator.cli.show import json_option, show_json, show_table, warn
from locator.cli.track import db_option, search
from locator.cli.track.common import device_option, say, when
from locator.errors import InputError
from locator.history.life import History
from locator.history.spells import Spell
from locator.limits import MAX_ID
from locator.privacy import without_passwords
from locator.store.captures import Sighting
from locator.store_api import Store
from locator.times import length

NEVER_SEEN = 1


@click.command()
@click.argument("typed", metavar="[ARTICLE_URL | WORDS...]", nargs=-1)
@click.option(
    "--id",
    "article_id",
    type=click.IntRange(1, MAX_ID),
    help="An article_id from the export or from changes --json, for an article that has no URL.",
)
@click.option("--site", "site_name", metavar="SITE", help="Only this homepage. Default: all that showed it.")
@device_option
@json_option
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw it into a PNG, SVG or PDF file.")
@db_option
def command(
    typed: Sequence[str],
    article_id: int | None,
    site_name: str | None,
    device: str | None,
    as_json: bool,
    plot: Path | None,
    db: str | None,
) -> int:
    """Show where an article stood, and for how long. Exits 1 if no capture shows it.

    Given words in place of a URL, it answers as `locate track search` does.
    """
    if typed and not article_id and not any(map(search.is_url, typed)):
        asked = {"words": typed, "site": site_name, "device": device, "as_json": as_json, "plot": plot, "db": db}
        return int(click.get_current_context().invoke(search.command, **asked))
    url = typed[0] if typed else None
    wanted = url or article_id
    if not wanted or (url and article_id) or len(typed) > 1:
        raise InputError("give an article's URL, or else its --id, or else words")
    with Store(db) as store:
        found = store.history(wanted, site_name, device)
    if plot and found:
        from locator.reports.article_plot import plot as draw

        draw(found, plot)
    if as_json:
        show_json({"url": url and without_passwords(url), "sites": [life.to_dict() for life in found]})
    else:
        for life in found:
            _show(life)
    if not found:
        warn(f"No capture shows {url or f'article {article_id}'}")
    return 0 if found else NEVER_SEEN


def _show(life: History) -> None:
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
