"""`track history`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from locator.cli.show import json_option, show_json, show_table, warn
from locator.cli.track import db_option
from locator.cli.track.common import device_option, length, say, when
from locator.history.life import History, Spell, history
from locator.history.store import Store
from locator.store.identity import find_articles
from locator.store.sites import Site, find_sites, get_site

NEVER_SEEN = 1


@click.command()
@click.argument("url", metavar="ARTICLE_URL")
@click.option("--site", "site_name", metavar="SITE", help="Only this homepage. Default: all that showed it.")
@device_option
@json_option
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw it into a PNG, SVG or PDF file.")
@db_option
def command(
    url: str, site_name: str | None, device: str | None, as_json: bool, plot: Path | None, db: str | None
) -> int:
    """Show where an article stood, and for how long. Exits 1 if no capture shows it."""
    found = []
    with Store(db) as store:
        chosen = find_sites(store, site_name, device) if site_name else None
        for article in find_articles(store, url):
            site = get_site(store, article.site_id)
            wanted = site and device in (None, site.device) and (not chosen or site.id in {each.id for each in chosen})
            if site and wanted and (life := history(store, article)):
                found.append((site, life))
    if plot and found:
        from locator.history.plot import plot as draw

        draw(found, plot)
    if as_json:
        show_json(
            {"url": url, "sites": [{"site": site.url, "device": site.device, **life.to_dict()} for site, life in found]}
        )
    else:
        for site, life in found:
            _show(site, life)
    if not found:
        warn(f"No capture shows {url}")
    return 0 if found else NEVER_SEEN


def _show(site: Site, life: History) -> None:
    say(life.points[-1].sighting.title)
    say(f"{site.label}: first seen {when(life.first_seen)}, last seen {when(life.last_seen)} (UTC)")
    kinds = ("on the page", life.on_page), ("above the fold", life.above_fold), ("the lead", life.lead)
    spells = [(name, when(each.first), when(each.last), _length(each)) for name, some in kinds for each in some]
    _section(("Spell", "First", "Last", "Length"), spells)
    for title, versions in (("Headline", life.headlines), ("Picture", life.pictures)):
        marks = {True: "[possible test] ", False: ""}
        _section(("From", title), [(when(each.first), marks[each.possible_test] + each.value) for each in versions])
    _section(("No coverage from", "To", "Cause"), [(when(gap.start), when(gap.end), gap.cause) for gap in life.gaps])
    positions = []
    for _, run in groupby(life.points, lambda point: (point.sighting.rank, point.sighting.box, point.sighting.lead)):
        at, seen = next(run)
        place = "lead" if seen.lead else "above the fold" if seen.above_fold else ""
        positions.append((when(at), seen.rank, *seen.box, f"{seen.prominence:.1f}", place))
    _section(("From", "Rank", "x", "y", "Width", "Height", "Prominence", ""), positions)
    say("")


def _section(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        say("")
        show_table(header, rows)


def _length(spell: Spell) -> str:
    if spell.max_seconds is not None:
        return f"between {length(spell.min_seconds)} and {length(spell.max_seconds)}"
    unseen = " and ".join(name for name, bound in (("start", spell.after), ("end", spell.before)) if not bound)
    least = f"at least {length(spell.min_seconds)}" if spell.min_seconds else "one capture"
    return f"{least} ({unseen} not seen)"
